"""Noticing the writes to one place while a replay runs: by a watchpoint in the heap, and by probes in a frame."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from glassjs.builtins.collections.ordered_table import Table
from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode, Instruction
from glassjs.bytecode.control_flow import normal_edges
from glassjs.debug.breakpoints.registry import Breakpoint, BreakpointSpec
from glassjs.debug.breakpoints.watchpoints import Watchpoint
from glassjs.debug.flow import successors, written
from glassjs.debug.inspect.call_stack import all_frames
from glassjs.debug.questions.excursion import Past, Search, at
from glassjs.debug.questions.places import Argument, Arrival, Named, Place, WeakEntry, child, same
from glassjs.debug.questions.probes import Probes, started_at
from glassjs.debug.questions.rows import shown_frame
from glassjs.debug.questions.stores import Site
from glassjs.debug.replay.history import BOUNDARY, WRITTEN, Checkpoint, Moment
from glassjs.runtime.promises import Promise
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import Value
from glassjs.vm.arguments import MappedArguments
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.frames import Frame

# What writes a register, other than an instruction at a pc.
CALL: Final = -1
CATCH: Final = -2
USER: Final = -3


class HeapWrites(Watchpoint):
    """An observer that calls `found` just after each write, also if that leaves the value as it was."""

    def __init__(self, past: Past, place: Place, found: Callable[[Moment], None], changes_only: bool = False) -> None:
        super().__init__("", place.holder, place.key)
        self._past = past
        self._place = place
        self._found = found
        self._changes_only = changes_only
        self.value: Value = place.read()
        self.writer: tuple[Frame | None, int] = None, 0  # the user's frame and the pc of the last write
        self._rewritten_at = -1

    def read(self) -> Value:
        return self._place.read()

    def signalled(self) -> None:
        self._look_ahead(self._past.agent.clock)

    def _look_ahead(self, clock_after: int) -> None:
        frame = self._past.agent.top_frame
        is_leaving = frame.loaded is not None and Site(frame).opcode is opcodes.Op.RETURN  # to a built-in, which writes
        writer = shown_frame(self._past.workspace, frame.caller if is_leaving else frame)
        self.writer = writer, writer.pc if writer else 0
        if not self._changes_only and frame.loaded is not None and Site(frame).rewrites(self._place):
            self._rewritten_at = clock_after

    def observe(self, moment: Moment) -> None:
        before, self.value = self.value, self.read()
        if moment.clock == self._rewritten_at or not same(before, self.value):
            self._rewritten_at = -1
            self._found(moment)
        if moment.phase == BOUNDARY:
            self._look_ahead(moment.clock + 1)

    @contextmanager
    def armed(self) -> Iterator[None]:
        breakpoints, known = self._past.workspace.breakpoints, self._past.execution.watchpoints.known
        known[""], breakpoints.on_data = self, [Breakpoint(0, "data breakpoint", BreakpointSpec(""))]
        try:
            yield
        finally:
            breakpoints.on_data = []
            self._past.execution.watchpoints.prepare([])
            del known[""]


def has_barrier(place: Place) -> bool:
    """Whether a write to a place in the heap requests a safepoint. If not, it takes single steps to notice one."""
    return not isinstance(place.holder, Table | Promise) and type(place.key) not in (Named, WeakEntry)


def may_be_written_since(checkpoint: Checkpoint, place: Place) -> bool:
    """Whether the undo log has saved a place in the heap, between a checkpoint and the next."""
    holder, key = place
    if isinstance(holder, MappedArguments):
        return True  # its elements are in cells
    is_element = isinstance(holder, TypedArray) and type(key) is int
    return checkpoint.epoch.may_have_written(holder.buffer if is_element else holder, key)


def next_write(past: Past, place: Place, latest: int) -> Search[int]:
    """Run forward until just after a place in the heap is written, and give that time."""
    times = []

    def note(moment: Moment) -> None:
        times.append(moment.clock)
        past.stop_early()

    writes = HeapWrites(past, place, note)
    with writes.armed():
        yield from past.run_to(at(latest), writes.observe, not has_barrier(place))
    return min(times, default=latest)


class FrameEvent(NamedTuple):
    time: int  # just after the write
    pc: int  # of the instruction that wrote; or CALL, CATCH or USER


class RegisterWriters:
    """The instructions of a function that write one item of its register file, and the handlers that catch into it."""

    def __init__(self, loaded: LoadedFunction, key: int | Argument | Arrival, pcs: range | None = None) -> None:
        self.code: FunctionCode = loaded.code
        self.key = key
        self._text = loaded.artifact.source.text
        instructions = [each for each in self.code.instructions() if pcs is None or each.pc in pcs]
        self.instructions = [each for each in instructions if key in _outputs(loaded, each)]
        handlers = (each for each in self.code.handlers if pcs is None or each.target in pcs)
        self.catches = {each.target for each in handlers if each.register == key}

    def covers(self, loaded: LoadedFunction | None) -> bool:
        """A replay may load the function anew."""
        return (
            loaded is not None
            and loaded.info.index == self.code.info.index
            and loaded.artifact.source.text == self._text
        )

    def may_run_between(self, first_pc: int, last_pc: int) -> bool:
        """Whether one lies on a path through the control-flow graph."""
        if type(self.key) is Arrival:
            return self.key.pc in self._reached(set(successors(self.code, first_pc)))
        after_first = self._reached({first_pc})
        starts = {each.next_pc for each in self.instructions if each.pc in after_first} | (self.catches & after_first)
        return last_pc in self._reached(starts)

    def may_run_after(self, pc: int) -> bool:
        return not self._reached({pc}).isdisjoint([*(each.pc for each in self.instructions), *self.catches])

    def _reached(self, starts: set[int]) -> set[int]:
        seen, pending = set(starts), list(starts)
        while pending:
            following = set(successors(self.code, pending.pop())) - seen
            seen |= following
            pending += following
        return seen


def _outputs(loaded: LoadedFunction, instruction: Instruction) -> list[int]:
    if instruction.opcode.allocates and instruction.opcode.kinds[0] == opcodes.SLOT:
        return [loaded.slot_position(instruction.operands[0])]
    return written(instruction)


class RegisterWrites:
    """Calls `found` just after each write to a register, in any call of its function.

    An instruction has written when its successor is reached, unless a jump has led there.
    """

    def __init__(self, past: Past, writers: RegisterWriters, found: Callable[[Frame, FrameEvent], None]) -> None:
        self._past = past
        self._writers = writers
        self._found = found
        self._arrivals = {0: CALL} | dict.fromkeys(writers.catches, CATCH)
        self._arrivals |= {pc: each.pc for each in writers.instructions for pc, _ in normal_edges(each)}
        others = (each for each in writers.code.instructions() if not each.opcode.out_count)
        self._jumps = {each.pc: each.target for each in others if each.target in self._arrivals}
        if type(writers.key) is Arrival:
            self._arrivals[writers.key.pc] = writers.key.pc
        self._jumped: tuple[int, int | None] = -1, None  # when the last jump ended, and where it may have led
        self._seen = past.now.clock  # a write that ends at the start belongs to the range before
        self._before_change: list[tuple[Frame, Value]] = []

    def armed(self) -> Probes:
        pcs = self._arrivals.keys() | self._jumps.keys()
        return Probes(
            self._past.agent, lambda loaded: [(pc, self._probe) for pc in pcs if self._writers.covers(loaded)]
        )

    def _probe(self) -> None:
        agent = self._past.agent
        self._reach(agent.running_frame, started_at(agent))

    def _reach(self, frame: Frame, time: int) -> None:
        if time > self._seen and frame.pc in self._arrivals and self._jumped != (time, frame.pc):
            self._found(frame, FrameEvent(time, self._arrivals[frame.pc]))
        self._seen = time
        if frame.pc in self._jumps:
            self._jumped = time + 1, self._jumps[frame.pc]

    def observe(self, moment: Moment) -> None:
        """Notices a write at the range's end, where no probe runs any more, and what the user has changed."""
        top, key = self._past.agent.top_frame, self._writers.key
        if moment.phase >= WRITTEN and self._writers.covers(top.loaded):
            self._reach(self._past.agent.running_frame, moment.clock)
        for frame, value in self._before_change:
            if child(frame, key) is not value:
                self._found(frame, FrameEvent(moment.clock, USER))
        frames = all_frames(top) if moment.phase == WRITTEN and at(moment.clock) in self._past.history.changes else ()
        self._before_change = [(each, child(each, key)) for each in frames if self._writers.covers(each.loaded)]
