"""The `glassjs` command. Each subcommand is a module with `configure(parser)` and `execute(options)`."""

from __future__ import annotations

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from glassjs import __version__
from glassjs.cli.terminal import on_terminal, report_compile_error, report_failure
from glassjs.limits import YOUNG_OBJECTS
from glassjs.recursion import in_one_chunk
from glassjs.standard_streams import is_closed_pipe
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.source import SourceError

COMMANDS = {
    "run": "run a JavaScript or TypeScript program",
    "test": "find and run the files that use node:test",
    "replay": "repeat a recorded run, with no effect on the world",
    "dis": "show a file's bytecode, or an earlier stage of compiling it",
    "check": "report errors and warnings without running anything",
    "compile": "store a program as bytecode, as an executable or as a Python module",
    "repl": "evaluate JavaScript as you type it",
}

_EXAMPLES = """examples:
  glassjs run app.js
  glassjs run --trace -e '1 + 2'
  glassjs dis app.js --function main
  glassjs dis --help"""


def main(arguments: Sequence[str] | None = None) -> int:
    if arguments is None:  # the process is ours
        gc.set_threshold(YOUNG_OBJECTS)
        atexit.register(gc.freeze)  # or Python traces and frees the whole heap as it exits
    words = list(sys.argv[1:] if arguments is None else arguments)
    return guarded(lambda: _execute(words or (["repl"] if on_terminal(sys.stdin) else [])))


def guarded(command: Callable[[], int]) -> int:
    """Turn each way for a command to fail into a message and an exit code."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # it was closed when we started
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDWR), "r" if name == "stdin" else "w"))
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="replace", newline="\n")  # like a program's output, everywhere
    try:
        try:
            return in_one_chunk(command)
        finally:
            sys.stdout.flush()  # also after --help, which leaves by SystemExit
    except CompileError as error:
        report_compile_error(error)
        return 1
    except SourceError as error:
        report_failure(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        if is_closed_pipe(error):
            return 141
        report_failure(f"{error.filename or 'input or output failed'}: {error.strerror}")
        return 1


def _execute(words: list[str]) -> int:
    """Only the chosen command is imported, which keeps start-up short."""
    if words and words[0] not in COMMANDS and _is_for_node(words[0]):
        from glassjs.cli.as_node import execute

        return execute(words)
    if not words or words[0] not in COMMANDS:
        parser = _parser("glassjs", "A JavaScript engine you can see through.", _EXAMPLES)
        commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
        for name, summary in COMMANDS.items():
            commands.add_parser(name, help=summary)
        parser.parse_args(words)
        parser.error("the command must come first")
    command = import_module(f"glassjs.cli.{words[0]}")
    parser = _parser(
        f"glassjs {words[0]}", f"{COMMANDS[words[0]][0].upper()}{COMMANDS[words[0]][1:]}.", command.EXAMPLES
    )
    command.configure(parser)
    parser.set_defaults(usage_error=parser.error)
    status: int = command.execute(parser.parse_args(words[1:]))
    return status


def _is_for_node(word: str) -> bool:
    """The command is also `process.execPath`, which a program may put in a shell's command line."""
    from glassjs.cli.node_options import is_node_option

    return word == "-" or (word not in ("-v", "--version") and is_node_option(word)) or os.path.isfile(word)


class _Formatter(argparse.RawDescriptionHelpFormatter):
    """argparse makes one for every option. Its own asks `shutil` for the width at once, which is slow to import."""

    def __init__(self, prog: str) -> None:
        try:
            columns = os.get_terminal_size().columns
        except OSError:
            columns = 0
        given = os.environ.get("COLUMNS", "")
        super().__init__(prog, width=((int(given) if given.isdecimal() else 0) or columns or 80) - 2)


def _parser(name: str, description: str, examples: str) -> argparse.ArgumentParser:
    """With abbreviations, an option that is meant for the program could be refused as an ambiguous one of ours."""
    parser = argparse.ArgumentParser(name, None, description, examples, formatter_class=_Formatter, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"glassjs {__version__}")
    return parser
