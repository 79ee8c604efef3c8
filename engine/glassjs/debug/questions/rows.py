"""The rows of an answer. A *time* is a value of the instruction clock: the moment before the next instruction."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from glassjs.bytecode.disassembler import printable
from glassjs.debug.inspect.call_stack import user_frames
from glassjs.debug.inspect.previews import preview
from glassjs.debug.reports import Location
from glassjs.debug.sources.disassembly import row_at
from glassjs.debug.workspace import Workspace
from glassjs.record import record
from glassjs.runtime.values import Value
from glassjs.vm.frames import Frame, StackFrame

_LONGEST_TEXT = 100


@record
class Operand:
    """A register at a past time, whose value can be followed in turn."""

    name: str
    value: str
    time: int
    depth: int  # of its frame
    register: int


@record
class Row:
    kind: str
    time: int
    text: str
    value: str = ""
    location: Location | None = None
    function: str = ""
    instruction: str = ""
    operands: Sequence[Operand] = ()
    end_time: int | None = None  # of a call that has returned
    has_children: bool = False


class Page:
    """Collects rows, and hands each on as soon as it is found."""

    def __init__(self, size: int, found: Callable[[Row], None] | None = None) -> None:
        self.size = size
        self.rows: list[Row] = []
        self.has_more = False
        self._found = found

    def add(self, row: Row) -> None:
        """A row past the page's end is dropped, and sets `has_more`."""
        if len(self.rows) == self.size:
            self.has_more = True
            return
        self.rows.append(row)
        if self._found is not None:
            self._found(row)


def shown(value: Value) -> str:
    return preview(value, longest=_LONGEST_TEXT)


def one_line(text: str) -> str:
    joined = " ".join(text[: 4 * _LONGEST_TEXT].split())
    return printable(joined if len(joined) <= _LONGEST_TEXT else joined[:_LONGEST_TEXT] + "…")


def source_text(frame: Frame, pc: int) -> str:
    """The expression that an instruction belongs to, as the user wrote it."""
    position = frame.loaded.code.debug.position(pc)
    source, start, end = frame.loaded.artifact.source.original(position.start, max(position.start, position.end))
    return one_line(source.text[start : min(end, start + 4 * _LONGEST_TEXT)])


def shown_frame(workspace: Workspace, top: StackFrame | None) -> Frame | None:
    """The frame at which to show what happens in the top one: the nearest that is no built-in's, nor skipped."""
    return next(filter(workspace.scripts.is_visible, user_frames(top)), None) or next(user_frames(top), None)


def row_in(workspace: Workspace, top: StackFrame | None, kind: str, time: int, text: str, value: str = "") -> Row:
    frame = shown_frame(workspace, top)
    if frame is None:
        return Row(kind, time, text, value)
    return row_at_pc(workspace, frame, frame.pc, Row(kind, time, text, value))


def row_at_pc(workspace: Workspace, frame: Frame, pc: int, row: Row) -> Row:
    code_location = workspace.scripts.code_location(frame, pc)
    position = code_location.code.debug.position(pc)
    row.location = workspace.locations.locate(code_location.script, position.point, position.end)
    row.function = printable(frame.loaded.info.title)
    row.instruction = " ".join(row_at(code_location).text.split(None, 1))
    return row
