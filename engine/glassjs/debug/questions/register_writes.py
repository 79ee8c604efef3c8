"""Noticing the writes to one register while a replay runs, by probes after the instructions that write it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, NamedTuple

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode, Instruction
from glassjs.bytecode.control_flow import normal_edges
from glassjs.debug.flow import successors, written
from glassjs.debug.inspect.call_stack import all_frames
from glassjs.debug.questions.excursion import Past, at
from glassjs.debug.questions.places import Argument, Arrival, child
from glassjs.debug.questions.probes import Probes, started_at
from glassjs.debug.replay.history import WRITTEN, Moment
from glassjs.runtime.values import Value
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.frames import Frame

# What writes a register, other than an instruction at a pc.
CALL: Final = -1
CATCH: Final = -2
USER: Final = -3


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
