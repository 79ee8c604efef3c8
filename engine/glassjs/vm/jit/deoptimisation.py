"""Deoptimisation: rebuilding an interpreter frame from running JIT code, and continuing in the interpreter.

JIT code maintains no state for this. On a bailout or a throw, Python's traceback gives the line, a table maps the line
to a pc, and the Python locals are the registers.
"""

from __future__ import annotations

import sys
from collections.abc import Mapping, Sequence
from types import FrameType, TracebackType
from typing import TYPE_CHECKING

from glassjs.bytecode.opcodes import Op
from glassjs.limits import MAX_CALL_DEPTH
from glassjs.runtime.agent import Agent
from glassjs.runtime.errors import Throw, stack_overflow
from glassjs.runtime.stack import CallSite
from glassjs.runtime.values import Value
from glassjs.vm.closures import new_this
from glassjs.vm.debug_mode import OPTIMISED_OUT
from glassjs.vm.frames import TO_NATIVE, DroppedFrames, Frame, NativeFrame, new_frame
from glassjs.vm.interpreter.loop import ALREADY_STARTED, as_throw, enter, run_frames
from glassjs.vm.jit.flow import members
from glassjs.vm.jit.functions import JitCode
from glassjs.vm.jit.runtime_helpers import Bailout, without_missing
from glassjs.vm.jit.structuring import START, Line
from glassjs.vm.jit.writer import CONSTRUCT, OSR, RESUME

if TYPE_CHECKING:
    from glassjs.vm.jit.tiering import EntryPoint

FILENAME = "<JavaScript from the JIT>"

# The exceptions that a line of JIT code raises directly when a speculation fails.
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


class JitFrame:
    """A Python frame of JIT code, at one of its lines."""

    __slots__ = ("python_frame", "entry", "jit_code", "line", "has_begun")

    def __init__(self, python_frame: FrameType, line_number: int) -> None:
        self.python_frame = python_frame
        self.entry: EntryPoint = python_frame.f_globals["__entry__"]
        self.jit_code: JitCode = self.entry.versions[id(python_frame.f_code)][1]
        line: Line = self.jit_code.lines[line_number]
        self.line = line
        # false in the prologue, and also once the call has passed to the interpreter
        self.has_begun = line.pc >= 0 and line.role is not START

    def call_site(self) -> CallSite:
        variables, mode = self.python_frame.f_locals, self.jit_code.mode
        if mode is OSR or mode is RESUME:
            frame = variables["frame" if mode is OSR else "suspended"]
            return CallSite(frame.function, self.line.pc, frame.arguments[0], frame.new_target is not None)
        return CallSite(variables["fn"], self.line.pc, variables["r0"], mode is CONSTRUCT)

    def pending_instructions(self, is_waiting: bool) -> int:
        """In debug mode, how many the call has not yet charged: up to the resume point, or with the one under way."""
        debug, waiting = self.jit_code.debug, self.line.waiting
        if debug is None or not self.has_begun:
            return 0
        variables = self.python_frame.f_locals
        counted: int = variables.get("n", 0)
        if waiting is None or not is_waiting:
            return counted + debug.counter.offsets[self.line.resume_pc]
        return counted + waiting.started.constant + sum([int(variables[term]) for term in waiting.started.terms])

    def path_under_way(self) -> tuple[int, ...]:
        """In debug mode, the passes that it has not yet counted, while the line's call is under way."""
        waiting, variables = self.line.waiting, self.python_frame.f_locals
        items = waiting.started.passed if waiting is not None and self.has_begun else ()
        return tuple([each for item in items for each in (variables[item[1:]] if item[0] == "*" else [int(item)])])

    def interpreter_frame(self, is_waiting: bool = False) -> Frame:
        """The frame that the interpreter would have at the last resume point, or while the line's call is under way."""
        variables, mode = self.python_frame.f_locals, self.jit_code.mode
        frame: Frame = (
            variables["frame" if mode is OSR else "suspended"] if mode in (OSR, RESUME) else self._new_frame()
        )
        frame.pc = self.line.pc if is_waiting else self.line.resume_pc
        if self.has_begun:
            if mode is not OSR and mode is not RESUME and "environment" in variables:
                frame.registers = variables["registers"]  # open environments read this very list
            self.store(frame, variables, is_waiting)
            if mode is not OSR and mode is not RESUME and frame.loaded.info.is_async:
                for instruction in self.entry.warm.feedback_vector.flow.named(Op.START_ASYNC):
                    frame.owner = frame.registers[instruction.out]
            if self.jit_code.debug is not None:
                for register in members(self.jit_code.debug.written & ~self._kept(frame.pc, is_waiting)):
                    frame.registers[register] = OPTIMISED_OUT
        return frame

    def _kept(self, pc: int, is_waiting: bool) -> int:
        """The registers whose values JIT code is sure to have."""
        flow = self.entry.warm.feedback_vector.flow
        instruction = flow.instructions[pc]
        return (
            flow.pinned_at(pc) | instruction.live_after & ~instruction.writes | (0 if is_waiting else instruction.reads)
        )

    def _new_frame(self) -> Frame:
        variables = self.python_frame.f_locals
        function, new_target = variables["fn"], variables.get("new_target")
        this = variables["r0"] if new_target is None or self.has_begun else new_this(function, new_target)
        this, *arguments = variables.get("given") or (this, *self.arguments())
        return new_frame(function, this, arguments, new_target)

    def arguments(self) -> Sequence[Value]:
        """Of a call that began in JIT code. Outside debug mode they may be only the parameters, as they are now."""
        variables = self.python_frame.f_locals
        if "given" in variables or "arguments" in variables:
            return tuple(variables["given"][1:] if "given" in variables else variables["arguments"])
        parameters = [variables[f"r{index}"] for index in range(1, self.entry.loaded.incoming)]
        return *without_missing(None, *parameters)[1:], *variables.get("rest", ())

    def store(self, frame: Frame, variables: Mapping[str, Value], is_waiting: bool = False) -> None:
        registers, places = frame.registers, self.entry.warm.places
        for name, value in variables.items():
            if name in places:
                registers[places[name]] = value
        waiting = self.line.waiting if is_waiting else None
        for register, atom in waiting.moves if waiting else ():
            registers[register] = variables[atom] if atom in variables else eval(atom, self.python_frame.f_globals)
        self.jit_code.virtual.materialise_cells(frame, variables)
        self.jit_code.virtual.materialise(frame, self.line.pc if waiting else self.line.resume_pc, frame.arguments[1:])

    def store_result(self, frame: Frame, pc: int) -> None:
        """The instruction at `pc` has ended, and the frame has all but its result."""
        flow, variables = self.entry.warm.feedback_vector.flow, self.python_frame.f_locals
        instruction = flow.instructions[pc]
        for register in members(instruction.writes):
            is_kept = (instruction.live_after | flow.pinned_at(pc)) >> register & 1
            frame.registers[register] = variables[f"r{register}"] if is_kept else OPTIMISED_OUT

    def has_bailed_out(self, error: BaseException, traceback: TracebackType) -> bool:
        """A bailout is an exception that a line of JIT code raises directly, or a `Bailout` from a runtime helper.

        In debug mode so is a throw from a line that runs no JavaScript: the interpreter will throw again, more exactly.
        """
        if type(error) is Throw:
            return self.jit_code.debug is not None and self.line.waiting is None
        return isinstance(error, Bailout) or (traceback.tb_next is None and isinstance(error, _FAILURES))


def rebuild_frame() -> tuple[Frame, Throw | None]:
    """Called by the `except` clause of JIT code. Raises again any error that the function has no handler for."""
    _, error, traceback = sys.exc_info()
    assert error is not None and traceback is not None
    jit_frame = JitFrame(traceback.tb_frame, traceback.tb_lineno)
    entry, line = jit_frame.entry, jit_frame.line
    is_bailout = jit_frame.has_bailed_out(error, traceback)
    lazy_frame = entry.jit.release(jit_frame, is_bailout)
    if is_bailout:
        entry.note_deoptimisation(jit_frame, error)
        frame = lazy_frame or jit_frame.interpreter_frame()
        frame.pc = line.resume_pc
        return frame, None
    if type(error) is DroppedFrames and lazy_frame is not None and error.spares(lazy_frame):
        entry.agent.frame = error.top
        return lazy_frame, None
    wants_throw = jit_frame.jit_code.debug is not None or entry.loaded.code.handler_at(line.pc)
    if lazy_frame is None and not (jit_frame.has_begun and wants_throw):
        raise error
    throw = as_throw(error.with_traceback(traceback.tb_next))
    return lazy_frame or jit_frame.interpreter_frame(is_waiting=True), throw


def interpret(state: tuple[Frame, Throw | None]) -> Value:
    """Finish a deoptimised call in the interpreter."""
    frame, throw = state
    agent = frame.loaded.realm.agent
    is_on_stack = frame.caller is not None
    if is_on_stack:  # lazy deoptimisation has put the frame on the stack already
        base = frame.caller
        assert type(base) is NativeFrame
        agent.native_depth += 1
        agent.depth = 0  # the calls below it have frames too
    else:
        base = frame.caller = enter(agent)
        frame.link, frame.depth = TO_NATIVE, base.depth + 1
    try:
        if not is_on_stack:
            if frame.depth + agent.depth > MAX_CALL_DEPTH:
                raise stack_overflow()
            agent.frame = frame
        return run_frames(agent, base, ALREADY_STARTED, throw)
    finally:
        agent.frame = base.caller
        agent.native_depth -= 1


def may_descend(agent: Agent) -> bool:
    """Check the call depth. Past `agent.deep` only JIT code may call JIT code: other callers may use the C stack."""
    if agent.debug_mode is not None:
        return agent.debug_mode.may_descend()
    if agent.depth < agent.deep:
        agent.raise_call_mark()
        return True
    if not agent.depth & 127 or agent.call_mark < agent.deep:
        agent.raise_call_mark()
    below = 0 if agent.frame is None else agent.frame.depth
    return "__entry__" in sys._getframe(2).f_globals and agent.depth + below < MAX_CALL_DEPTH
