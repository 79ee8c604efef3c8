"""The backward search for the last write to a place.

It goes from checkpoint to checkpoint, and replays only the intervals that may hold a write. A long interval that surely
holds one is first divided by new checkpoints, so that only a short one has to be observed.
"""

from __future__ import annotations

from typing import Any

from glassjs.debug.questions.excursion import SHORT, Past, Search
from glassjs.debug.questions.heap_writes import HeapWrites, may_be_written_since
from glassjs.debug.questions.places import NOTHING, Place, same
from glassjs.debug.questions.register_writes import USER, FrameEvent, RegisterWriters, RegisterWrites
from glassjs.debug.replay.heap_paths import HeapPath
from glassjs.debug.replay.history import BOUNDARY, WRITTEN, Checkpoint, Moment
from glassjs.debug.replay.identity import Birth, holds
from glassjs.debug.reports import DebuggerError
from glassjs.record import record
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame


@record
class Allocation:
    birth: Birth
    register: int = -1  # of the top frame, if the instruction has put the object or the cell there

    @property
    def time(self) -> int:
        return self.birth.moment.clock


@record
class Write:
    time: int  # just after it
    key: Any
    holder: Any = None  # if the checkpoint before has it
    birth: Allocation | None = None  # if not; at `time` itself, if the holder was made with this value
    event: FrameEvent | None = None  # for a register, whose frame is on top at `time` unless the user wrote it
    is_users: bool = False  # a change made in the debugger


class _Lost(DebuggerError):
    def __init__(self) -> None:
        super().__init__("This value cannot be found again in a replay; step to the next statement, and ask there")


class LastWrite:
    """One search, from the current moment backward."""

    def __init__(self, past: Past, place: Place, changes_only: bool = False) -> None:
        """With `changes_only`, it may pass over writes that leave the value as it is."""
        self._past = past
        self._place = place
        self._changes_only = changes_only
        holder, key = place
        self.writers = RegisterWriters(holder.loaded, key) if isinstance(holder, Frame) else None
        self._divided: set[tuple[int, int]] = set()

    def find(self) -> Search[Write | None]:
        """None if there has been none since the recording began; the search then ends at that time."""
        past, end = self._past, self._past.now
        while (start := past.checkpoint_before(end.clock)) is not None:
            span = start.moment.clock, end.clock
            can_divide = end.clock - start.moment.clock > SHORT and span not in self._divided
            if holds(start, self._place.holder):
                is_changed, may_be_written = yield from self._compare_with(start)
                if can_divide and may_be_written and (is_changed or not self._divided):
                    self._divided.add(span)
                    yield from past.subdivide(end)
                    continue
                if may_be_written and (write := (yield from self._scan_held(start, end))):
                    return write
                end = start.moment
            elif can_divide:
                self._divided.add(span)
                path = past.path_to(self._place.holder)
                yield from past.restore(start)
                yield from past.subdivide(end)
                self._place = Place(self._found_again(path), self._place.key)
            elif write := (yield from self._scan_new(start, end)):
                return write
            else:
                end = start.moment
        return None

    @property
    def holder(self) -> Any:
        return self._place.holder

    def _found_again(self, path: HeapPath) -> Any:
        found = self._past.follow(path)
        if not isinstance(found, next(kind for kind in (JSObject, Cell, Frame) if isinstance(self.holder, kind))):
            raise _Lost
        return found

    def _compare_with(self, start: Checkpoint) -> Search[tuple[bool, bool]]:
        """Restore a checkpoint. Whether the value was another one then, and whether it may have been written since."""
        past, place, writers = self._past, self._place, self.writers
        value, pc = place.read(), place.holder.pc if writers else 0
        is_saved = writers is None and may_be_written_since(start, place)
        yield from past.restore(start)
        if not same(value, place.read()):
            return True, True
        if self._changes_only or place.key is NOTHING:
            return False, False
        if writers is not None:
            return False, place.holder.pc == 0 or writers.may_run_between(place.holder.pc, pc)
        return False, is_saved

    def _scan_held(self, start: Checkpoint, end: Moment) -> Search[Write | None]:
        """From the checkpoint, which has the holder. If there is no write, it ends at the checkpoint again."""
        place = self._place
        if self.writers is not None:
            events = yield from self._scan_frames(self.writers, end, {place.holder: place.read()})
            write = self._register_write(events.get(place.holder))
        else:
            write = yield from self._scan_heap(place, end)
        if write is None:
            yield from self._past.restore(start)
        else:
            write.holder = place.holder
        return write

    def _scan_new(self, start: Checkpoint, end: Moment) -> Search[Write | None]:
        """The holder is younger than the checkpoint; or it is a frame that turns out not to be, and has no write."""
        past, key = self._past, self._place.key
        path = past.path_to(self.holder)
        if self.writers is not None:
            yield from past.restore(start)
            events = yield from self._scan_frames(self.writers, end, {})
            self._place = Place(self._found_again(path), key)
            if self.holder not in events:
                yield from past.restore(start)
            return self._register_write(events.get(self.holder))
        with past.execution.identities.noting_births() as birth_of:
            yield from past.restore(start)
            yield from past.run_to(end)
        if (birth := birth_of(self._found_again(path))) is None:
            raise _Lost
        holder = yield from run_to_birth(past, birth, start)
        registers = () if birth.is_users else past.agent.top_frame.registers
        made = Allocation(birth, next((index for index, value in enumerate(registers) if value is holder), -1))
        found = None if key is NOTHING else (yield from self._scan_heap(Place(holder, key), end))
        write = found or Write(made.time, key, is_users=birth.is_users)
        write.birth = made
        return write

    def _register_write(self, event: FrameEvent | None) -> Write | None:
        return event and Write(event.time, self._place.key, event=event, is_users=event.pc == USER)

    def _scan_frames(
        self, writers: RegisterWriters, end: Moment, values: dict[Frame, Value]
    ) -> Search[dict[Frame, FrameEvent]]:
        events: dict[Frame, FrameEvent] = {}

        def note(frame: Frame, event: FrameEvent) -> None:
            before, values[frame] = values.get(frame, EMPTY), Place(frame, writers.key).read()
            if not (self._changes_only and same(before, values[frame])):
                events[frame] = event

        writes = RegisterWrites(self._past, writers, note)
        with writes.armed():
            yield from self._past.run_to(end, writes.observe)
        return events

    def _scan_heap(self, place: Place, end: Moment) -> Search[Write | None]:
        moments: list[Moment] = []
        yield from HeapWrites(self._past, place, moments.append, self._changes_only).run_to(end)
        return (
            Write(moments[-1].clock, place.key, is_users=moments[-1] in self._past.history.changes) if moments else None
        )


def run_to_birth(past: Past, birth: Birth, start: Checkpoint | None = None) -> Search[Any]:
    """From a checkpoint, or else from here. Gives what is allocated."""
    with past.execution.identities.awaiting(birth) as identity:
        if start is not None:
            yield from past.restore(start)
        yield from past.run_to(birth.moment)
    if identity.value is EMPTY:
        raise _Lost
    return identity.value


def go_with_holder(past: Past, write: Write, time: int, phase: int = BOUNDARY) -> Search[Any]:
    """Go to a time near a write, and give the holder as that replay has it; None if it does not exist yet."""
    made = write.birth
    if made is None or Moment(time, phase) < made.birth.moment:
        yield from past.go(time, phase)
        return write.holder
    yield from past.go(max(made.time - 1, past.start), WRITTEN)
    holder = yield from run_to_birth(past, made.birth, past.history.latest(past.now))
    yield from past.run_to(Moment(time, phase))
    return holder
