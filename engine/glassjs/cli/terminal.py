"""What all commands share: reading their input, colour, and reporting errors."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, TextIO

from glassjs.bundle import is_stored
from glassjs.standard_streams import enable_escape_sequences, is_terminal
from glassjs.syntax.diagnostic import CompileError
from glassjs.syntax.excerpt import excerpt, visible
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source, read_bytes

if TYPE_CHECKING:
    from glassjs.bundle.opened import Bundle

_STYLES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}


def on_terminal(stream: TextIO) -> bool:
    return stream.isatty() and is_terminal(stream.fileno())


def wants_colour(stream: TextIO) -> bool:
    is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return not is_refused and stream.isatty() and enable_escape_sequences(stream.fileno())


def coloured_streams() -> tuple[str, ...]:
    return tuple(name for name in ("stdout", "stderr") if wants_colour(getattr(sys, name)))


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if colour and text else text


def write_lines(lines: Iterable[str]) -> None:
    """To standard output in UTF-8, which a pipe on Windows would not get by itself."""
    sys.stdout.buffer.writelines(f"{line}\n".encode(errors="replace") for line in lines)
    sys.stdout.buffer.flush()


def read_source(path: str) -> Source:
    """`-` is standard input."""
    return Source.decode(sys.stdin.buffer.read(), "[stdin]") if path == "-" else Source.read(path)


def read_program(path: str) -> Source | Bundle:
    """As `read_source`, but it may be a .gjb file too."""
    name, data = ("[stdin]", sys.stdin.buffer.read()) if path == "-" else (path, read_bytes(path))
    if not is_stored(name, data):
        return Source.decode(data, name)
    from glassjs.bundle.opened import Bundle

    return Bundle(data, name)


def add_goal_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--module", dest="goal", action="store_const", const=Goal.MODULE, help="read it as an ES module")
    group.add_argument(
        "--script", dest="goal", action="store_const", const=Goal.SCRIPT, help="read it as a classic, global script"
    )


def report_failure(message: str) -> None:
    print(f"glassjs: {visible(message)}", file=sys.stderr)


def report_compile_error(error: CompileError) -> None:
    source, first = error.source, error.diagnostics[0]
    line, column = source.position(first.start)
    where, shown = visible(f"{source.name}:{line}:{column}"), excerpt(source, first.start, first.end)
    headline = paint(f"SyntaxError: {visible(first.message)}", "red", wants_colour(sys.stderr))
    print(f"{where}\n{shown}\n\n{headline}", file=sys.stderr)
