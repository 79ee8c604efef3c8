"""The questions as commands of the debug console, whose rows are numbered for `.goto`."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from glassjs.debug.questions.asking import Questions
from glassjs.debug.questions.rows import Operand, Page, Row
from glassjs.debug.reports import DebuggerError, Document, Location

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

Say: TypeAlias = Callable[[str, Location | None], None]  # takes a line, as soon as it is found
_Question: TypeAlias = Callable[[Page, list[Row]], None]  # fills the page that follows these rows

_PAGE = 50
_COMMAND = re.compile(r"\s*\.(why|writes|hits|log|counts|calls|output|events|more|goto)(?:\s+(.*?))?\s*", re.DOTALL)
_LINE = re.compile(r"(?:(?P<file>[^{]+?):)?(?P<line>\d{1,9})(?:\s+(?P<rest>.*))?", re.DOTALL)
_LABELS = {
    "store": "stored by", "copy": "copied by", "argument": "passed by", "computation": "computed by",
    "built-in": "made by", "new": "made by", "literal": "a literal in", "missing": "missing in",
    "deletion": "deleted by",
}  # fmt: skip


def is_question(text: str) -> bool:
    return _COMMAND.fullmatch(text) is not None


def _last_time(rows: list[Row]) -> int:
    return rows[-1].time if rows else -1


class Commands:
    """The numbers of the last answer hold until the next, also after the program has moved."""

    def __init__(self) -> None:
        self._numbered: list[Row | Operand] = []
        self._unfinished: tuple[Paused, _Question] | None = None  # with the pause at which it was asked

    def run(self, paused: Paused, text: str, frame_id: int | None, say: Say) -> str:
        """Returns a last line."""
        command = _COMMAND.fullmatch(text)
        assert command is not None
        name, rest = command[1], command[2] or ""
        if name == "goto":
            Questions(paused).go_to(self._row(rest).time)
            return f"Going to row {rest}"
        if name == "counts":
            document = _document(paused, rest, frame_id)
            counts = sorted(Questions(paused).line_counts(document).items())
            return "\n".join(f"{document.name}:{line}  {count:,}" for line, count in counts) or "No line has run"
        if name == "more":
            if self._unfinished is None or self._unfinished[0] is not paused:
                raise DebuggerError(
                    "There are no more rows" if self._unfinished is None else "The program has moved; ask again"
                )
            return self._answer(*self._unfinished, say)
        question = self._question(paused, name, rest, frame_id)
        self._numbered = []
        return self._answer(paused, question, say)

    def _row(self, number: str) -> Row | Operand:
        if not (number.isascii() and number.isdigit() and len(number) < 10 and 1 <= int(number) <= len(self._numbered)):
            known = f"from 1 to {len(self._numbered)}" if self._numbered else "of an answer; there is none yet"
            raise DebuggerError(f"Give the number of a row {known}")
        return self._numbered[int(number) - 1]

    def _question(self, paused: Paused, name: str, rest: str, frame_id: int | None) -> _Question:
        ask = Questions(paused)
        if name == "why" and rest.isdigit():
            if not isinstance(operand := self._row(rest), Operand):
                raise DebuggerError(f"Row {rest} is no operand")
            return lambda page, rows: ask.why_operand(operand.time, operand.depth, operand.register, page, len(rows))
        if name in ("why", "writes"):
            subject = ask.expression(rest, frame_id)
            if name == "why":
                return lambda page, rows: ask.why(subject, page, len(rows))
            return lambda page, rows: ask.writes(subject, page, _last_time(rows))
        if name == "calls":
            parent = self._row(rest).time if rest else None
            return lambda page, rows: ask.calls(parent, page, _last_time(rows))
        if name in ("output", "events"):
            return lambda page, rows: ask.events(["output"] if name == "output" else [], rest, page, len(rows))
        document, line, message = _line(paused, rest, frame_id)
        if bool(message) != (name == "log"):
            raise DebuggerError("Write .log [FILE:]LINE MESSAGE" if name == "log" else "Write .hits [FILE:]LINE")
        return lambda page, rows: ask.passes(document, line, message, page, _last_time(rows))

    def _answer(self, paused: Paused, question: _Question, say: Say) -> str:
        earlier = [each for each in self._numbered if isinstance(each, Row)]
        page = Page(_PAGE, partial(self._show, say))
        self._unfinished = None
        question(page, earlier)
        if page.has_more:
            self._unfinished = paused, question
        if not self._numbered:
            return "Nothing was found"
        hints = [".goto N goes to a row"]
        hints += [".why N follows an operand"] * any(isinstance(each, Operand) for each in self._numbered)
        hints += [".calls N opens a call"] * any(each.kind == "call" for each in page.rows)
        return "; ".join([".more shows the next rows"] * page.has_more + hints)

    def _show(self, say: Say, row: Row) -> None:
        self._numbered.append(row)
        where = f"{os.path.basename(row.location.document.name)}:{row.location.line}" if row.location else ""
        instruction = f"  [{row.instruction}]" if row.instruction and row.kind not in ("pass", "call") else ""
        say(f"{len(self._numbered):>3}  {where:<16} {summary(row)}{instruction}".rstrip(), row.location)
        for operand in row.operands:
            self._numbered.append(operand)
            say(f"{len(self._numbered):>3}  {'':<16}   {operand.name} = {operand.value}", row.location)


def summary(row: Row) -> str:
    """One line for the user."""
    if row.kind == "call" and row.value:
        return f"{row.text} → {row.value}"
    if row.kind in ("pass", "call", "output"):
        return row.text
    if row.kind in ("exception", "breakpoint"):
        return row.text if row.text == row.kind else f"{row.kind}: {row.text}"
    text = " ".join(filter(None, [_LABELS.get(row.kind), row.text]))
    return f"{row.value}  {text}"


def _here(paused: Paused, frame_id: int | None) -> Location:
    stack_frame = paused.top if frame_id is None else paused.stack_frame(frame_id)
    if stack_frame is None:
        raise DebuggerError("No JavaScript is running; name a file")
    return paused.workspace.locations.of_stop(paused.code_location(stack_frame), stack_frame.has_started)


def _line(paused: Paused, text: str, frame_id: int | None) -> tuple[Document, int, str]:
    """The file, the line and the rest of `[FILE:]LINE REST`; by default, those of the frame."""
    if (given := _LINE.fullmatch(text)) is None:
        here = _here(paused, frame_id)
        return here.document, here.line, text
    return _document(paused, given["file"] or "", frame_id), int(given["line"]), given["rest"] or ""


def _document(paused: Paused, name: str, frame_id: int | None) -> Document:
    """A loaded file is known by the end of its path."""
    if not name:
        return _here(paused, frame_id).document
    workspace, wanted = paused.workspace, os.path.normpath(name)
    loaded = (
        each for script in workspace.scripts.all() if script.is_loaded for each in workspace.locations.documents(script)
    )
    by_path = {each.path or each.name: each for each in loaded}
    exact = [each for path, each in by_path.items() if path in (wanted, os.path.abspath(wanted))]
    found = exact or [each for path, each in by_path.items() if path.endswith(os.sep + wanted)]
    if len(found) != 1:
        raise DebuggerError(
            f"{len(found)} loaded files are named {name}; give more of the path"
            if found
            else f"No loaded file is named {name}"
        )
    return found[0]
