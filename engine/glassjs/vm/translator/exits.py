"""From translated code back to the interpreter.

Translated code keeps no books. When it fails or throws, Python's traceback tells the line, the line tells the pc, and
the locals are the registers.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping
from itertools import islice
from types import FrameType, TracebackType
from typing import TYPE_CHECKING, Any

from glassjs.limits import MAX_CALL_DEPTH
from glassjs.runtime.agent import Agent
from glassjs.runtime.errors import Throw, range_error, stack_overflow
from glassjs.runtime.stack import DEFAULT_TRACE_LIMIT, CallSite, call_sites
from glassjs.runtime.values import Value
from glassjs.vm.arguments import Arguments, SloppyArguments
from glassjs.vm.closures import new_this
from glassjs.vm.frames import TO_NATIVE, Frame, NativeFrame, new_registers
from glassjs.vm.interpreter import ALREADY_STARTED, enter, run_frames, unwind
from glassjs.vm.translator.functions import Translation
from glassjs.vm.translator.prelude import Leave
from glassjs.vm.translator.structure import START, Line

if TYPE_CHECKING:
    from glassjs.vm.translator.entries import Entry

Locals = Mapping[str, Any]

# What the lines of translated code raise themselves when a speculation fails.
_FAILURES = (
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ArithmeticError,
    ValueError,
    NameError,
    StopIteration,
)


def entry_of(python_frame: FrameType) -> Entry | None:
    entry: Entry | None = python_frame.f_globals.get("__entry__")
    return entry if entry is not None and id(python_frame.f_code) in entry.versions else None


def translation_of(python_frame: FrameType) -> Translation:
    translation: Translation = python_frame.f_globals["__entry__"].versions[id(python_frame.f_code)][1]
    return translation


def is_failure(error: BaseException, traceback: TracebackType) -> bool:
    """An exception that comes from further in is none of ours, unless a helper has asked to leave."""
    return type(error) is Leave or (traceback.tb_next is None and isinstance(error, _FAILURES))


def store_locals(frame: Frame, variables: Locals) -> None:
    registers, template = frame.registers, frame.template
    for name, value in variables.items():
        if name[1:].isdigit() and name[0] != "t":
            registers[int(name[1:]) if name[0] == "r" else template.slot_position(int(name[1:]))] = value


def frame_from(python_frame: FrameType, line: Line) -> Frame:
    """The frame that the interpreter would have for a translated call. It is not on any stack yet."""
    variables, frame = python_frame.f_locals, Frame()
    function = frame.function = variables["fn"]
    template = frame.template = function.template
    frame.new_target, frame.link, frame.pc = variables.get("new_target"), TO_NATIVE, line.restart
    is_unmade = line.role is START and frame.new_target is not None
    this = new_this(function, frame.new_target) if is_unmade else variables["r0"]
    parameters = (variables[f"r{index}"] for index in range(1, template.incoming))
    frame.arguments = this, *variables.get("arguments", parameters)
    frame.registers = new_registers(function, frame.arguments)
    if line.role is not START:
        store_locals(frame, variables)
        lazy = translation_of(python_frame).lazy_arguments
        if lazy is not None and line.restart > lazy.pc:
            kind = SloppyArguments if lazy.instruction.operands[1] else Arguments
            frame.registers[lazy.out] = kind(function, variables["arguments"])
    return frame


def call_site(python_frame: FrameType, line: Line) -> CallSite:
    variables = python_frame.f_locals
    if "frame" in variables:
        frame = variables["frame"]
        return CallSite(frame.function, line.pc, frame.arguments[0], frame.new_target is not None)
    return CallSite(variables["fn"], line.pc, variables.get("r0"), "new_target" in variables)


def rebuild_frame() -> tuple[Frame, Throw | None]:
    """The handler around a translated call. It raises what the function itself has no say about."""
    _, error, traceback = sys.exc_info()
    assert error is not None and traceback is not None
    python_frame = traceback.tb_frame
    entry: Entry = python_frame.f_globals["__entry__"]
    line = translation_of(python_frame).lines[traceback.tb_lineno - 1][1]
    adopted = entry.translations.release(python_frame)
    if is_failure(error, traceback):
        entry.note_exit(python_frame.f_code, line)
        frame = adopted or frame_from(python_frame, line)
        frame.pc = line.restart
        return frame, None
    throw = _as_throw(error)
    if throw.trace is None and adopted is None:
        _set_trace(entry.agent, throw, call_site(python_frame, line))
    if adopted is None and (line.role is START or entry.template.code.handler_at(line.pc) is None):
        raise throw.with_traceback(None)
    frame = adopted or frame_from(python_frame, line)
    frame.pc = line.pc
    return frame, throw


def _as_throw(error: BaseException) -> Throw:
    if isinstance(error, Throw):
        return error
    if isinstance(error, RecursionError):
        return stack_overflow()
    if isinstance(error, MemoryError):
        return range_error("Out of memory")
    raise error


def _set_trace(agent: Agent, throw: Throw, top: CallSite) -> None:
    throw.trace = top, *islice(call_sites(agent), DEFAULT_TRACE_LIMIT - 1)
    for supervisor in agent.supervisors:
        supervisor.thrown(throw)


def interpret(state: tuple[Frame, Throw | None]) -> Value:
    """Finish a call that translated code has given up."""
    frame, throw = state
    agent = frame.template.realm.agent
    if agent.frame is frame:  # it was adopted
        base = frame.caller
        agent.native_depth += 1
    else:
        base = frame.caller = enter(agent)
        frame.depth = base.depth + 1
    try:
        if frame.pc == 0 and frame.depth + agent.depth > MAX_CALL_DEPTH:
            raise stack_overflow()
        agent.frame = frame
        if throw is not None:
            unwind(agent, throw)
            if agent.frame is base:
                raise throw
        return run_frames(agent, base, ALREADY_STARTED, throw)
    finally:
        agent.frame = base.caller
        agent.native_depth -= 1


def may_descend(agent: Agent) -> bool:
    """Deep down, only translated code may call translated code: any other caller might be using the C stack."""
    below: NativeFrame | None = agent.frame
    return "__entry__" in sys._getframe(2).f_globals and agent.depth + (below.depth if below else 0) < MAX_CALL_DEPTH
