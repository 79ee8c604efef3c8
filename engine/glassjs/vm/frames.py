"""The interpreter's stack: frames on the heap, each linked to its caller, with `agent.frame` on top."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Final, TypeAlias

from glassjs import trashcan
from glassjs.limits import MAX_CALL_DEPTH
from glassjs.record import record
from glassjs.runtime.errors import stack_overflow
from glassjs.runtime.trampoline import Continuation, Outcome, Thunk
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.bytecode.opcodes import Opcode
    from glassjs.runtime.agent import Agent
    from glassjs.runtime.promises import Promise
    from glassjs.vm.async_generators import AsyncGenerator
    from glassjs.vm.closures import Closure, LoadedFunction
    from glassjs.vm.generators import Generator

SWITCH: Final = -1  # returned by a handler in place of a pc: another frame is on top now

# How a frame returns: the caller's register for the result, and the pc at which the caller goes on.
Link: TypeAlias = tuple[int, int]
TO_NATIVE: Final[Link] = (0, 0)

# JIT code that resumes a frame; it takes the sent value
Resumption: TypeAlias = "Callable[[Closure, Frame, Value], Value]"

NEXT: Final = "next"
RETURN: Final = "return"
THROW: Final = "throw"


@record
class SuspendPoint:
    """An instruction that suspends a frame, and how the frame resumes from there."""

    opcode: Opcode  # of the instruction that suspended it
    out: int | None  # the register for the value that is sent in
    next_pc: int
    return_pc: int = -1  # where a generator goes when it is told to return
    resume: Resumption | None = None  # JIT code that resumes from here

    is_undone = False


class Frame:
    """While a frame waits for a call, or is suspended, its pc stays on that instruction."""

    __slots__ = (
        "function", "loaded", "arguments", "new_target", "registers", "pc",
        "caller", "link", "depth", "owner", "suspend_point",
    )  # fmt: skip
    if trashcan.IS_NEEDED:
        __del__ = trashcan.defer_parts

    function: Closure
    loaded: LoadedFunction
    arguments: Sequence[Value]  # `this` first
    new_target: Value
    registers: list[Value]
    pc: int
    caller: StackFrame | None  # None while it is on no stack
    link: Link
    depth: int
    owner: Generator | AsyncGenerator | Promise | None  # the frame's generator, or the promise of its async call
    suspend_point: SuspendPoint | None  # None unless it is suspended


class NativeFrame:
    """A built-in that waits for a result. Without a continuation, it marks where Python entered the interpreter."""

    __slots__ = ("continuation", "registers", "pc", "caller", "link", "depth")
    if trashcan.IS_NEEDED:
        __del__ = trashcan.defer_parts

    loaded: Final = None

    def __init__(self, caller: StackFrame | None, continuation: Continuation | None, link: Link) -> None:
        self.continuation = continuation
        self.registers: list[Value] = [None]
        self.pc = 0
        self.caller = caller
        self.link = link
        self.depth: int = 0 if caller is None else caller.depth


StackFrame: TypeAlias = Frame | NativeFrame  # told apart by `loaded`, which is None in a native frame


class DroppedFrames(Exception):
    """A debugger has dropped the frames above `top`. This unwinds the runs of the interpreter that began with them."""

    def __init__(self, top: StackFrame) -> None:
        self.top = top

    def spares(self, frame: StackFrame) -> bool:
        kept: StackFrame | None = self.top
        while kept is not None and kept is not frame:
            kept = kept.caller
        return kept is frame


_new = object.__new__  # much faster than calling the class


def push_frame(agent: Agent, function: Closure, arguments: Sequence[Value], new_target: Value, link: Link) -> int:
    frame = _new(Frame)
    loaded = frame.loaded = function.loaded
    if len(arguments) == loaded.incoming:
        frame.registers = [*arguments, *loaded.blank, *function.cells]
    else:
        frame.registers = new_registers(function, arguments)
    caller = frame.caller = agent.top_frame
    depth = frame.depth = caller.depth + 1
    if depth + agent.depth > MAX_CALL_DEPTH:
        raise stack_overflow()
    frame.function = function
    frame.arguments = arguments
    frame.new_target = new_target
    frame.link = link
    frame.pc = 0
    frame.owner = frame.suspend_point = None
    agent.frame = frame
    return SWITCH


def new_frame(function: Closure, this: Value, arguments: Iterable[Value], new_target: Value = None) -> Frame:
    """An interpreter frame for a call that began in JIT code. The frame is on no stack yet."""
    frame = _new(Frame)
    frame.function, frame.loaded, frame.new_target, frame.caller = function, function.loaded, new_target, None
    frame.arguments = this, *arguments
    frame.owner = frame.suspend_point = None
    frame.registers = new_registers(function, frame.arguments)
    return frame


def interpreted_arguments(
    frame: StackFrame | None, function: Closure, last: StackFrame | None = None
) -> Sequence[Value] | None:
    """Those of the function's innermost call, from one frame down to, but not including, another."""
    while frame is not None and frame is not last:
        if frame.loaded is not None and frame.function is function:
            return frame.arguments[1:]
        frame = frame.caller
    return None


def new_registers(function: Closure, arguments: Sequence[Value]) -> list[Value]:
    loaded = function.loaded
    if loaded.incoming < 0:
        from glassjs.vm.interpreter.decoder import decode

        decode(loaded)
    missing = loaded.incoming - len(arguments)
    return [*arguments[: loaded.incoming], *[None] * missing, *loaded.blank, *function.cells]


def suspend(agent: Agent, suspend_point: SuspendPoint, result: Value) -> int:
    """Take the top frame off the stack unfinished, and give its caller a result."""
    frame = agent.running_frame
    frame.suspend_point = suspend_point
    caller = agent.frame = frame.caller
    assert caller is not None
    frame.caller = None
    out, caller.pc = frame.link
    caller.registers[out] = result
    return SWITCH


class Resume(Thunk):
    """A thunk that puts a suspended frame back on the stack. For THROW, the value is a `Throw`."""

    __slots__ = ("frame", "mode", "value")

    def __init__(self, frame: Frame, mode: str, value: Value) -> None:
        self.frame = frame
        self.mode = mode
        self.value = value

    def enter(self, agent: Agent, link: Link) -> None:
        frame = self.frame
        suspend_point, frame.suspend_point = frame.suspend_point, None
        assert suspend_point is not None
        frame.depth = agent.top_frame.depth + 1
        if frame.depth + agent.depth > MAX_CALL_DEPTH:
            raise stack_overflow()
        frame.caller, frame.link, agent.frame = agent.frame, link, frame
        if self.mode is THROW:
            raise self.value
        if suspend_point.out is not None:
            frame.registers[suspend_point.out] = self.value
        frame.pc = suspend_point.next_pc if self.mode is NEXT else suspend_point.return_pc

    def perform(self) -> Outcome:
        from glassjs.vm.interpreter.loop import run

        return run(self.frame.loaded.realm.agent, self)
