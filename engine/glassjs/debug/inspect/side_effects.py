"""The quick side-effect check: it lets an evaluation run only while every step is known to change nothing.

It knows a short list of instructions and built-ins, enough for most hovers and conditions. At anything else it gives
up before the step, and the evaluation runs again in an epoch, to be judged by `state_changes.py`.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, Final

from glassjs.builtins.function.constructor import BoundFunction
from glassjs.bytecode.artifact import Instruction
from glassjs.bytecode.opcodes import SLOT
from glassjs.runtime.agent import Agent
from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.runtime.execution_contexts import builtin_running_in
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import Accessor, Deferred
from glassjs.runtime.realm import DECLARED
from glassjs.vm.frames import Frame

# Keyed by intrinsic object. These built-ins may call their arguments, but write nothing themselves.
READING_BUILT_INS: Final = {
    "Array": "isArray",
    "Array.prototype": "at includes indexOf join lastIndexOf",
    "Function.prototype": "apply call",
    "JSON": "stringify",
    "Map.prototype": "get has size",
    "Math": "abs ceil floor max min pow round sign sqrt trunc",
    "Number": "isFinite isInteger isNaN",
    "Number.prototype": "toFixed toString",
    "Object": "hasOwn is keys",
    "Object.prototype": "hasOwnProperty",
    "Set.prototype": "has size",
    "String.prototype": (
        "at charAt charCodeAt codePointAt endsWith includes indexOf lastIndexOf slice startsWith substring "
        "toLowerCase toUpperCase trim"
    ),
    "TypedArray.prototype": "length",
}
READING_INTRINSICS: Final = "arrayReceiver", "countHoles", "lengthOf", "requireCallable"


class MayWrite(BaseException):
    """The next step is not known to be harmless. Nothing has changed so far."""


class SideEffectCheck:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._depth = agent.native_depth + 1  # the native depth of the evaluation's own interpreter loop
        self._own: dict[int, object] = {}  # objects that the evaluation has allocated, and so may write to
        self._making: tuple[Frame, int] | None = None  # the register that received the last allocation
        self._unread: list[JSObject] = []  # errors whose stack nobody had read

    @contextmanager
    def watching(self, starts_in_python: bool) -> Iterator[None]:
        """Built-ins call one another directly, so they are checked as Python enters them."""
        usual = sys.getprofile()
        if starts_in_python:
            sys.setprofile(self._entered)
        try:
            yield
        finally:
            sys.setprofile(usual)
            for error in self._unread:
                dict.pop(error.props, "stack", None)

    def built(self, owner: JSObject | None, key: object) -> None:
        """Reading `error.stack` fixes its first line, so a stack that the evaluation has built is dropped later."""
        if owner is not None and key == "stack":
            self._unread.append(owner)

    def check_instruction(self) -> None:
        frame = self._agent.running_frame
        if self._agent.native_depth > self._depth:
            raise MayWrite  # Python code lies in between, which could not be left half-way later
        sys.setprofile(self._entered)  # not earlier than need be: it slows all Python code
        if self._making is not None:
            self._adopt(self._making[0].registers[self._making[1]])
            self._making = None
        if frame.pc == 0 and frame.new_target is not None:
            self._adopt(frame.arguments[0])
        instruction = frame.loaded.code.instruction_at(frame.pc)
        opcode = instruction.opcode
        if opcode.read_only:
            return
        if opcode.allocates:
            self._making = frame, _place(frame, instruction, 0)
            return
        place = -1 if opcode.mutates is None else _place(frame, instruction, opcode.mutates)
        if place < 0 or id(frame.registers[place]) not in self._own:
            raise MayWrite

    def _adopt(self, made: object) -> None:
        self._own[id(made)] = made

    def _entered(self, python_frame: FrameType, event: str, _: object) -> None:
        function = builtin_running_in(python_frame) if event == "call" else None
        if function is not None and not isinstance(function, BoundFunction) and not _only_reads(function):
            raise MayWrite


def _only_reads(function: NativeFunction) -> bool:
    originals: Iterator[Any] = map(function.realm.members.get, _reading_members())
    return any(function is (each.getter if type(each) is Accessor else each) for each in originals)


def _reading_members() -> Iterator[Deferred]:
    """The read-only built-ins, from those modules of the standard library that have been imported."""
    for owner, keys in READING_BUILT_INS.items():
        if owner in DECLARED:
            yield from filter(None, map(DECLARED[owner].members.get, keys.split()))
    yield from filter(None, map(SELF_HOSTED_INTRINSICS.get, READING_INTRINSICS))


def _place(frame: Frame, instruction: Instruction, index: int) -> int:
    """The index of an operand in `frame.registers`; negative for a constant."""
    operand: int = instruction.operands[index]
    return frame.loaded.slot_position(operand) if instruction.opcode.kinds[index] == SLOT else operand
