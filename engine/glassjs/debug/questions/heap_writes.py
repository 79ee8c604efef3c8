"""Noticing the writes to one place in the heap while a replay runs.

To notice a write of the same value takes the instruction's operands, which JIT code does not keep while it calls
a built-in. If such a call leaves the value as it was, there is a *doubt*, and the interpreter runs that part again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from glassjs.builtins.collections.weak_table import WEAK_ENTRIES
from glassjs.bytecode import opcodes
from glassjs.debug.breakpoints.registry import Breakpoint, BreakpointSpec
from glassjs.debug.breakpoints.watch_targets import Watchpoint
from glassjs.debug.questions.excursion import SHORT, Past, Search, at
from glassjs.debug.questions.places import Place, WeakEntry, same
from glassjs.debug.questions.rows import shown_frame
from glassjs.debug.questions.stores import Site
from glassjs.debug.replay.history import BOUNDARY, WRITTEN, Checkpoint, Moment
from glassjs.debug.replay.identity import Identity, holds
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import Value
from glassjs.vm.arguments import MappedArguments
from glassjs.vm.frames import Frame

_QUIET = 50_000  # instructions with no doubt, which are worth running as JIT code
_FIRST_SPAN = 256  # instructions to interpret after a doubt


class HeapWrites(Watchpoint):
    """Calls `found` just after each write, also if that leaves the value as it was."""

    def __init__(self, past: Past, place: Place, found: Callable[[Moment], None], changes_only: bool = False) -> None:
        super().__init__("", Identity(place.holder), Identity(place.key))
        self._past = past
        self._place = place
        self._found = found
        self._changes_only = changes_only
        self.value: Value = place.read()
        self.writer: tuple[Frame | None, int] = None, 0  # the user's frame and the pc of the last write
        self._rewritten_at = self._unknown_at = -1
        self._doubt: int | None = None  # the time before its instruction
        self._is_stopped = False

    def read(self) -> Value:
        return self._place.read()

    def owners(self) -> list[object]:
        return [*super().owners(), _owner(self._place)]

    def may_change(self, where: Any = None, detail: Any = None) -> bool:
        return type(self.key) not in (str, int) or super().may_change(where, detail)

    def signalled(self) -> None:
        self._look_ahead(self._past.agent.clock)

    def _look_ahead(self, clock_after: int) -> None:
        frame = self._past.agent.top_frame
        is_leaving = frame.loaded is not None and Site(frame).opcode is opcodes.Op.RETURN  # to a built-in, which writes
        writer = shown_frame(self._past.workspace, frame.caller if is_leaving else frame)
        self.writer = writer, writer.pc if writer else 0
        if self._changes_only or frame.loaded is None:
            return
        site = Site(frame)
        if not site.has_operands:
            self._unknown_at = clock_after
        elif site.rewrites(self._place):
            self._rewritten_at = clock_after

    def observe(self, moment: Moment) -> None:
        if self._doubt is not None:
            return
        before, self.value = self.value, self.read()
        if moment.clock == self._rewritten_at or not same(before, self.value):
            self._rewritten_at = self._unknown_at = -1
            self._found(moment)
        elif moment.clock == self._unknown_at and not self.needs_interpreter:
            self._doubt, self._unknown_at = moment.clock - 1, -1
            self._past.stop_early()
        if moment.phase == BOUNDARY:
            self._look_ahead(moment.clock + 1)

    def stop(self) -> None:
        self._is_stopped = True
        self._past.stop_early()

    def run_to(self, end: Moment) -> Search[None]:
        """The more often JIT code leaves a doubt, the longer the interpreter runs after each."""
        past, span = self._past, _FIRST_SPAN
        if end.clock - past.now.clock <= SHORT:
            yield from self._run(end, needs_interpreter=True, is_slow=True)
            return
        while not self._is_stopped and past.now < end:
            past.history.insist()
            first = past.now.clock
            if holds(past.history.latest(past.now), self._place.holder):  # or there would be no going back
                yield from self._run(end, needs_interpreter=False)
            if self._doubt is not None:
                yield from past.go(self._doubt, WRITTEN)
                self._doubt, self.value = None, self.read()
            span = _FIRST_SPAN if past.now.clock - first > _QUIET else span * 2
            if not self._is_stopped and past.now < end:
                yield from self._run(min(Moment(past.now.clock + span, WRITTEN), end), needs_interpreter=True)

    def _run(self, goal: Moment, needs_interpreter: bool, is_slow: bool = False) -> Search[None]:
        self.needs_interpreter = needs_interpreter
        with self._armed():
            yield from self._past.run_to(goal, self.observe, is_slow)

    @contextmanager
    def _armed(self) -> Iterator[None]:
        past = self._past
        breakpoints, known = past.workspace.breakpoints, past.execution.watchpoints.known
        known[""], breakpoints.on_data = self, [Breakpoint(0, "data breakpoint", BreakpointSpec(""))]
        try:
            yield
        finally:
            breakpoints.on_data = []
            past.execution.watchpoints.prepare([])
            del known[""]


def _has_no_shelf(place: Place) -> bool:
    """A key's first entry in a WeakMap makes the shelf that holds it, so nothing can be watched before."""
    return type(place.key) is WeakEntry and WEAK_ENTRIES not in place.holder.props


def _owner(place: Place) -> object:
    """What takes the write barrier."""
    holder, key = place
    if type(key) is WeakEntry and not _has_no_shelf(place):
        return holder.props[WEAK_ENTRIES]
    return holder.buffer if isinstance(holder, TypedArray) and type(key) is int else holder


def may_be_written_since(checkpoint: Checkpoint, place: Place) -> bool:
    """Whether the undo log has saved a place, between a checkpoint and the next."""
    if isinstance(place.holder, MappedArguments) or type(place.key) is WeakEntry:
        return True  # the value is in a cell or a shelf, which may be younger than the holder
    return checkpoint.epoch.may_have_written(_owner(place), place.key)


def next_write(past: Past, place: Place, latest: int) -> Search[int]:
    """Run forward until a place is written, and give the time just after that."""
    times = []

    def note(moment: Moment) -> None:
        times.append(moment.clock)
        writes.stop()

    writes = HeapWrites(past, place, note)
    yield from writes.run_to(at(latest))
    return min(times, default=latest)
