"""Continuations for what is on Python's stack, so that a checkpoint can be taken under JIT code and built-ins.

A checkpoint holds only the heap. Lazy deoptimisation moves the JIT frames there. Between two runs of the interpreter
there remain Python frames, such as those that call a getter. Their *rest* is what they will do with the result, and
`known_rests.py` can tell it for the common ones. It becomes the continuation of the run's base frame. While the Python
frames live, the continuation is unused; after a restore it takes their place.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import pairwise
from types import FrameType
from typing import Any, Final

from glassjs.bytecode.opcodes import OPCODES, Op
from glassjs.debug.replay.known_rests import rest_of
from glassjs.record import record
from glassjs.runtime import trampoline
from glassjs.runtime.agent import Agent
from glassjs.runtime.errors import Throw
from glassjs.runtime.trampoline import Continuation, Outcome, Then
from glassjs.runtime.values import Value
from glassjs.vm.frames import DroppedFrames, Frame, Link, NativeFrame
from glassjs.vm.interpreter import loop

_RUN_FRAMES = loop.run_frames.__code__
_RESULT_IS_KEPT: Final = frozenset(
    (*(each for each in OPCODES if each.calls), Op.GET_PROPERTY, Op.GET_ELEMENT, Op.GET_PRIVATE, Op.ITERATOR_NEXT)
)
_RESULT_IS_DROPPED: Final = frozenset((Op.SET_PROPERTY, Op.SET_ELEMENT, Op.SET_PRIVATE))


@record
class Rest:
    """The continuation of a base frame: those of the Python frames below it, innermost first."""

    continuations: tuple[Continuation, ...]

    @property
    def catches(self) -> bool:
        return any(each.catches for each in self.continuations)

    def returned(self, value: Value) -> Outcome:
        for continuation in self.continuations:
            value = Then(value, continuation)
        return value

    def threw(self, throw: Throw) -> Outcome:
        return self.returned(_Raise(throw))


class _Raise(trampoline.Thunk):
    __slots__ = ("throw",)

    def __init__(self, throw: Throw) -> None:
        self.throw = throw

    def perform(self) -> Outcome:
        raise self.throw


@record
class _KeepFirstRegister:
    """For an instruction without a result: a link must write a register, so it writes the value that is there."""

    frame: Frame

    catches = False

    def returned(self, value: Value) -> Outcome:
        return self.frame.registers[0]

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def is_mere_call(frame: NativeFrame) -> bool:
    """Whether a base frame only hands a result on, so that a call across it can be dropped."""
    rest = frame.continuation
    return type(rest) is Rest and all(type(each) is _KeepFirstRegister for each in rest.continuations)


def move_stack_to_heap(agent: Agent) -> bool:
    """Returns whether the program could now go on without the Python frames above its outermost run."""
    if agent.debug_mode is not None:
        agent.debug_mode.deoptimise_stack()
    return False not in [_bridge(*gap) for gap in _gaps(agent)]  # each that can be bridged is


def leave_dropped_runs(agent: Agent) -> None:
    """Frames have been dropped from the interpreter's stack. Unwind Python's stack to match, if it no longer does."""
    python_frame = sys._getframe()
    while python_frame.f_code is not _RUN_FRAMES and python_frame.f_back is not None:
        python_frame = python_frame.f_back
    dropped = DroppedFrames(agent.top_frame)
    if not dropped.spares(python_frame.f_locals["base"]):
        raise dropped


def _gaps(agent: Agent) -> Iterator[tuple[NativeFrame, list[FrameType]]]:
    """Each base frame but the outermost, with the Python frames from its own down to the one that runs its caller."""
    base: Any = None
    passed: list[FrameType] = []
    python_frame: FrameType | None = sys._getframe()
    while python_frame is not None:
        passed.append(python_frame)
        jit_frame = None if agent.jit is None else agent.jit.deoptimised_frame(python_frame)
        is_run = python_frame.f_code is _RUN_FRAMES and python_frame.f_locals["agent"] is agent
        if jit_frame or is_run:
            if base is not None:
                yield base, passed
            passed = [python_frame]
            if jit_frame is None:
                base = python_frame.f_locals["base"]
            else:  # an OSR frame is part of the run below it
                base = None if python_frame.f_locals.get("frame") is jit_frame else jit_frame.caller
            if base is not None and base.caller is None:
                return
        python_frame = python_frame.f_back


def _bridge(base: NativeFrame, python_frames: list[FrameType]) -> bool:
    if base.continuation is not None:
        return True
    rests: list[Continuation] = []
    link: Link | None = None
    for callee, python_frame in pairwise(python_frames[:-1]):
        if python_frame.f_code is loop.dispatch.__code__:
            link = python_frame.f_locals["link"]
            break
        rest = rest_of(python_frame, callee)
        if rest is None:
            return False
        rests += rest
    owner = python_frames[-1]
    if link is None and owner.f_code is _RUN_FRAMES and (top := owner.f_locals["frame"]).loaded is None:
        link = top.link  # its continuation is running
    if link is None:
        caller = base.caller
        assert type(caller) is Frame
        instruction = caller.loaded.code.instruction_at(caller.pc)
        if instruction.opcode in _RESULT_IS_DROPPED:
            rests.append(_KeepFirstRegister(caller))
        elif instruction.opcode not in _RESULT_IS_KEPT:
            return False
        link = instruction.operands[0] if instruction.opcode in _RESULT_IS_KEPT else 0, instruction.next_pc
    base.continuation, base.link = Rest(tuple(rests)), link
    return True
