"""Finds where a halted parser can go on."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.state import Parser


def resume_list(p: Parser, opener: int, start: int) -> None:
    p.unexpected("',' or a closing bracket", opener)


def resume_group(p: Parser, opener: int) -> None:
    p.unexpected("a closing bracket", opener)


def resume_members(p: Parser, opener: int, start: int) -> None:
    resume_statements(p, opener, start)


def resume_statements(p: Parser, opener: int, start: int) -> list[ast.Node]:
    if p.stopped or not p.halted_at or p.halted_at[0] == "end":
        return []
    p.restore(p.halted_at)
    p.halted_at = None
    first = p.start
    while p.kind != "end" and (p.start == start or not (p.on_new_line() or p.kind == "}")):
        p.advance()
    return [ast.Invalid(first, max(first, p.last_end))]
