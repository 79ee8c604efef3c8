"""`glassjs compile`: store a program, with the modules that it imports, as bytecode."""

from __future__ import annotations

import argparse
import os
import sys

from glassjs.atomic_files import is_same_file, write_atomically
from glassjs.bundle import EXTENSION, SIGNATURE, is_stored_file
from glassjs.bundle.bundler import Bundler
from glassjs.bundle.opened import read_contents
from glassjs.bundle.wrappers import executable, is_executable, is_python_module, python_module
from glassjs.bytecode.file.contents import Contents
from glassjs.bytecode.file.writer import write
from glassjs.cli.output_files import OutputKind, check_writable, may_replace, starting_with
from glassjs.cli.terminal import add_goal_options, on_terminal, read_source, report_failure
from glassjs.syntax.source import SourceError, read_bytes

EXAMPLES = """examples:
  glassjs compile app.js                 writes app.gjb, for `glassjs run app.gjb`
  glassjs compile app.js --strip -o small.gjb
  glassjs compile app.js --exe -o app    runs wherever there is Python
  glassjs compile rules.mjs --py -o rules.py
  glassjs compile app.js --add locales/de.js --add locales/fr.js"""

_BYTECODE = OutputKind("a compiled program", starting_with(SIGNATURE))
_EXECUTABLE = OutputKind("an executable from `glassjs compile --exe`", is_executable)
_PYTHON_MODULE = OutputKind("a module from `glassjs compile --py`", is_python_module)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="JavaScript, TypeScript or a .gjb file; - is standard input")
    parser.add_argument(
        "-o", "--output", metavar="OUT", help="what to write (default: FILE with .gjb); - is standard output"
    )
    parser.add_argument("--strip", action="store_true", help="leave out the source and the debugInfo")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--exe", action="store_true", help="write an executable that needs only Python")
    form.add_argument("--py", action="store_true", help="write a Python module that holds the program")
    parser.add_argument(
        "--add", action="append", default=[], metavar="FILE", help="store this module too; may be repeated"
    )
    add_goal_options(parser)


def execute(options: argparse.Namespace) -> int:
    if options.output is None and (options.exe or options.py or options.file == "-"):
        options.usage_error("say what to write with -o")
    if options.output == "-" and on_terminal(sys.stdout) and not options.py:
        options.usage_error("bytecode is not for a terminal; name a file with -o")
    contents, inputs = _gather(options)
    output = options.output or os.path.splitext(inputs[0])[0] + EXTENSION
    data = write(contents, options.strip)
    read_contents(data, "the result")  # never write what could not be loaded
    data = executable(data) if options.exe else python_module(data) if options.py else data
    if output == "-":
        sys.stdout.buffer.write(data)
    else:
        _write(output, data, inputs, _EXECUTABLE if options.exe else _PYTHON_MODULE if options.py else _BYTECODE)
    return 0


def _write(path: str, data: bytes, inputs: list[str], kind: OutputKind) -> None:
    if any(is_same_file(path, each) for each in inputs):
        raise SourceError(f"will not write over {path}: it is a part of the program")
    try:
        check_writable(path)
        if not may_replace(path, kind):
            raise SourceError(f"will not write over {path}: it is not {kind.description}")
        write_atomically(path, data)
        if kind is _EXECUTABLE and os.path.isfile(path):
            mode = os.stat(path).st_mode
            os.chmod(path, mode | (mode & 0o444) >> 2)  # whoever may read it may run it
    except OSError as error:
        raise SourceError(f"cannot write {path}: {error.strerror}") from None


def _gather(options: argparse.Namespace) -> tuple[Contents, list[str]]:
    """The bundle's contents, and the paths of all the files that were read."""
    if is_stored_file(options.file):
        if options.add or options.goal:
            options.usage_error("--add, --module and --script need the source, not a .gjb file")
        return read_contents(read_bytes(options.file), options.file), [options.file]
    bundler = Bundler(read_source("-") if options.file == "-" else options.file, options.goal, options.add)
    for warning in bundler.warnings:
        report_failure(f"warning: {warning}")
    return bundler.contents, bundler.paths
