"""All the writes to one variable, property or entry, in the order of time."""

from __future__ import annotations

from glassjs.debug.questions.excursion import Past, Search
from glassjs.debug.questions.heap_writes import HeapWrites
from glassjs.debug.questions.last_write import LastWrite, go_with_holder
from glassjs.debug.questions.places import NOTHING, Argument, Place
from glassjs.debug.questions.register_writes import CALL, USER, FrameEvent, RegisterWriters, RegisterWrites
from glassjs.debug.questions.rows import Page, Row, row_at_pc, row_in, shown, shown_frame, source_text
from glassjs.debug.replay.history import WRITTEN, Moment
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.frames import Frame


def all_writes(past: Past, place: Place, pcs: range | None, page: Page, after: int) -> Search[None]:
    """The rows whose times are later than `after`. `pcs` is the scope of a variable in a register."""
    is_register = isinstance(place.holder, Frame)
    search = LastWrite(past, Place(place.holder, Argument(0) if is_register else NOTHING))
    made = yield from search.find()
    if made is None:
        holder = search.holder
    elif is_register:
        yield from past.go(made.time, WRITTEN)
        holder = past.agent.running_frame
    else:
        holder = yield from go_with_holder(past, made, made.time, WRITTEN)
    listing = _Listing(past, Place(holder, place.key), page, after)
    yield from listing.in_frame(pcs) if is_register else listing.in_heap(made is not None)


class _Listing:
    """A row's time is the one just before its write."""

    def __init__(self, past: Past, place: Place, page: Page, after: int) -> None:
        self._past = past
        self._place = place
        self._page = page
        self._after = after

    def _add(self, row: Row) -> None:
        self._page.add(row)
        if self._page.has_more:
            self._past.stop_early()

    def _is_wanted(self, time: int) -> bool:
        return max(time, self._past.start) > self._after and not self._page.has_more

    def in_frame(self, pcs: range | None) -> Search[None]:
        past, (own, register) = self._past, self._place

        def note(frame: Frame, event: FrameEvent) -> None:
            if frame is own and self._is_wanted(event.time - 1):
                pc = event.pc if event.pc >= 0 else frame.pc
                text = {CALL: "the argument", USER: "set in the debugger"}.get(event.pc) or source_text(frame, pc)
                time = event.time - 1 if event.pc >= 0 else event.time
                self._add(row_at_pc(past.workspace, frame, pc, Row("write", time, text, shown(self._place.read()))))

        if type(register) is Argument or register <= own.loaded.code.parameter_count:
            note(own, FrameEvent(past.now.clock, CALL))
        writes = RegisterWrites(past, RegisterWriters(own.loaded, register, pcs), note)
        with writes.armed():
            yield from past.run_to(past.end, writes.observe)

    def in_heap(self, is_new: bool) -> Search[None]:
        past = self._past
        first = self._place.read()
        if first is not EMPTY and self._is_wanted(past.now.clock - 1):
            self._page.add(
                self._first_row(first) if is_new else Row("start", past.start, "its first value", shown(first))
            )

        def note(moment: Moment) -> None:
            if self._is_wanted(moment.clock - 1):
                value, (frame, pc) = writes.value, writes.writer
                if moment in past.history.changes:
                    row = row_in(past.workspace, past.agent.frame, "write", moment.clock, "set in the debugger")
                elif frame is None:
                    row = Row("write", moment.clock - 1, "a built-in")
                else:
                    row = row_at_pc(past.workspace, frame, pc, Row("write", moment.clock - 1, source_text(frame, pc)))
                row.value = "(deleted)" if value is EMPTY else shown(value)
                self._page.add(row)
            if self._page.has_more:
                writes.stop()

        writes = HeapWrites(past, self._place, note)
        yield from writes.run_to(past.end)

    def _first_row(self, value: Value) -> Row:
        """Just after the instruction that has made the holder."""
        past, frame = self._past, self._past.agent.running_frame
        row = Row("write", past.now.clock - 1, "its first value", shown(value))
        makers = [each.pc for each in frame.loaded.code.instructions() if each.next_pc == frame.pc]
        if makers and shown_frame(past.workspace, frame) is frame:
            return row_at_pc(past.workspace, frame, makers[0], row)
        return row_in(past.workspace, frame, row.kind, row.time, row.text, row.value)
