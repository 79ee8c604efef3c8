"""Parsing of REPL input: a command or code, complete or to be continued."""

from __future__ import annotations

import re

from glassjs.compiler.pipeline import Compilation
from glassjs.syntax.goal import Surroundings
from glassjs.syntax.parser import parse
from glassjs.syntax.source import Source

_COMMAND = re.compile(r"\s*(\.[a-zA-Z]+)(?:\s+|\Z)")


def split_command(text: str) -> tuple[str, str]:
    """The leading command, such as `.dis`, if there is one; and the code after it."""
    command = _COMMAND.match(text)
    return (command[1], text[command.end() :]) if command else ("", text)


def compile_input(code: str, name: str) -> Compilation:
    """As a classic script. People who type `{ a: 1 }` mean an object, not a block with a label."""
    if _may_be_object(code):
        expression = _compile(f"({code}\n)", name)
        if not expression.diagnostics:
            return expression
    return _compile(code, name)


def is_unfinished(text: str) -> bool:
    """Whether the input's only syntax error is that it ends too soon."""
    return unfinished_statements(text) > 0


def unfinished_statements(text: str) -> int:
    """How many statements an unfinished input has so far; 0 for any other input."""
    code = split_command(text)[1]
    for reading in [f"({code}\n)", code, f"({code}"] if _may_be_object(code) else [code]:
        parsed = parse(Source(f"{reading}\n"), surroundings=Surroundings(top_level_await=True))
        faults = {diagnostic.code for diagnostic in parsed.diagnostics}
        if faults <= {"unexpected-end"}:
            return max(len(parsed.program.body), 1) if faults else 0
    return 0


def _may_be_object(code: str) -> bool:
    return code.lstrip().startswith("{") and not code.rstrip().endswith(";")


def _compile(code: str, name: str) -> Compilation:
    return Compilation(Source(code, name), top_level_await=True)
