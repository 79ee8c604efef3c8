"""Indentation heuristics that find a missing or extra brace, and a statement that was left unfinished.

Pairing braces by count alone blames the wrong one: after a missing `}`, each later `}` closes the block inside its own,
and the outermost stays open. But those wrong pairs show, because their two ends are not indented alike.
"""

from __future__ import annotations

import re
from itertools import islice

from glassjs.record import record
from glassjs.syntax.lexer import Lexer
from glassjs.syntax.source import Source
from glassjs.syntax.tokens import words

_MAX_BRACES = 4
MAX_CUTS = 20
_OPERAND_ENDS = words("name private number string regex template ) ] } ++ -- this true false null")
_match_indentation = re.compile(r"[ \t]{0,400}").match
_find_code_lines = re.compile(r"\n([ \t]*+)(?![/*\r\n]|\Z)([\w$]*)").finditer


@record
class Mark:
    """A bracket, or the first token of a line."""

    kind: str
    start: int
    indent: int
    starts_line: bool
    previous: tuple[int, int]  # the span of the token before


@record
class Pair:
    opener: Mark
    indent: int  # of the line where the head of the block begins
    inner: list[Pair]
    lines: list[Mark]  # the starts of the lines directly inside
    closer: Mark | None = None


Fault = tuple[str, Mark, Mark]  # the action of a `Repair`, its place, and the brace that had no other half


@record
class Repair:
    action: str  # insert "{" or "}", "drop" the `}` at the offset, or "cut" the statement off before it
    offset: int
    after: tuple[int, int] = (0, 0)  # the span of the token before
    brace: int = 0  # where the brace stands that had no other half


def indentation(source: Source, offset: int) -> int:
    """The width of the blank at the start of the line that holds the offset."""
    blank = _match_indentation(source.text, source.line_starts[source.line_of(offset)])
    assert blank
    return len(blank[0].expandtabs(4))


def find_cuts(source: Source, damaged: dict[int, int]) -> list[Repair]:
    """A half-typed line runs on into the next statement. Find such statements between each start and its error."""
    cuts = set()
    for start, error in islice(damaged.items(), MAX_CUTS):
        indent = indentation(source, start)
        for line in _find_code_lines(source.text, start, error):
            if len(line[1].expandtabs(4)) <= indent:
                if line[2] and line[2] not in ("else", "catch", "finally"):
                    cuts.add(line.start(2))
                break
    return [Repair("cut", offset) for offset in cuts]


def find_brace_repairs(source: Source, html_comments: bool) -> list[Repair]:
    marks = _find_marks(source, html_comments)
    repairs: list[Repair] = []
    while len(repairs) < _MAX_BRACES and (fault := _find_fault(marks)):
        action, place, brace = fault
        if action == "{" and sum((mark.kind == "(") - (mark.kind == ")") for mark in marks) > 0:
            repairs.append(Repair("cut", place.start))  # the head of the block is unfinished too
        repairs.append(Repair(action, place.start, place.previous, brace.start))
        index = marks.index(place)
        if action == "drop":
            del marks[index]
        else:
            marks.insert(index, Mark(action, place.start, brace.indent, action == "}", place.previous))
    return repairs


def _find_marks(source: Source, html_comments: bool) -> list[Mark]:
    """Without a parser, only the token before a `/` can say whether it divides. That is seldom wrong."""
    lexer = Lexer(source.text, html_comments)
    marks = []
    substitutions: list[bool] = []  # for each open brace, whether it is a template's
    indent, last_kind, previous = indentation(source, 0), "", (0, 0)
    lexer.advance()
    while lexer.kind != "end":
        if lexer.kind in ("/", "/=") and last_kind not in _OPERAND_ENDS and last_kind != "<":  # as in `</a>`
            lexer.scan_regex()
        elif lexer.kind == "`" or (lexer.kind == "}" and substitutions and substitutions.pop()):
            lexer.scan_template()
        if lexer.raw.endswith("{") and lexer.kind in ("{", "template"):
            substitutions.append(lexer.kind == "template")
        if starts_line := lexer.on_new_line():
            indent = indentation(source, lexer.start)
        if starts_line or lexer.kind in ("{", "}", "(", ")"):
            marks.append(Mark(lexer.kind, lexer.start, indent, starts_line, previous))
        last_kind, previous = lexer.kind, (lexer.start, lexer.end)
        lexer.advance()
    return marks


def _find_fault(marks: list[Mark]) -> Fault | None:
    top = Pair(Mark("", 0, -1, False, (0, 0)), -1, [], [])
    open_pairs, parentheses = [top], []
    indent = marks[0].indent if marks else 0
    for mark in marks:
        pair = open_pairs[-1]
        indent = mark.indent if mark.starts_line else indent
        if mark.kind == "}":
            pair.closer = mark
            if pair is top:
                return _locate_extra_closer(top, marks)
            open_pairs.pop()
            indent = indent if mark.starts_line else min(indent, pair.indent)
            continue
        if mark.starts_line:
            pair.lines.append(mark)
        if mark.kind == "(":
            parentheses.append(indent)
        elif mark.kind == ")" and parentheses:
            indent = min(indent, parentheses.pop())
        elif mark.kind == "{":
            open_pairs.append(Pair(mark, indent, [], []))
            pair.inner.append(open_pairs[-1])
    return _locate_missing_closer(open_pairs[-1]) if len(open_pairs) > 1 else None


def _locate_missing_closer(pair: Pair) -> Fault | None:
    while suspect := next((inner for inner in pair.inner if _ends_late(inner)), None):
        pair = suspect
    place = _first_outdented(pair) or pair.closer
    return ("}", place, pair.opener) if place else None


def _first_outdented(pair: Pair) -> Mark | None:
    is_switch = bool(pair.lines) and pair.lines[0].kind == "case"  # its cases need not be indented
    for line in pair.lines:
        if line.indent + (is_switch and line.kind in ("case", "default")) <= pair.indent:
            return line
    return None


def _ends_late(pair: Pair) -> bool:
    if pair.closer and pair.closer.starts_line and pair.closer.indent < pair.indent:
        return True
    return _first_outdented(pair) is not None and pair.lines[0].indent > pair.indent


def _locate_extra_closer(pair: Pair, marks: list[Mark]) -> Fault:
    while suspect := next((inner for inner in reversed(pair.inner) if _ends_early(inner)), None):
        pair = suspect
    closer = pair.closer
    assert closer
    body = []
    for mark in reversed(marks[: marks.index(closer)] if closer.starts_line else []):
        if mark.starts_line and mark.indent <= closer.indent:
            break
        if mark.starts_line:
            body.append(mark)
    first_line = min(reversed(body), key=lambda line: line.indent, default=None)
    return ("{", first_line, closer) if first_line else ("drop", closer, closer)


def _ends_early(pair: Pair) -> bool:
    return bool(pair.closer and pair.closer.indent > pair.indent)
