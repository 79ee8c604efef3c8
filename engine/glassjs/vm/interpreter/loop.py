"""The dispatch loop and trampoline. A JavaScript call pushes a frame, and does not recurse in Python."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, islice
from types import TracebackType
from typing import TYPE_CHECKING

from glassjs.bytecode.artifact import CATCH
from glassjs.limits import MAX_CALL_DEPTH
from glassjs.runtime.agent import Agent, deep_at
from glassjs.runtime.errors import ErrorObject, Throw, range_error, stack_overflow
from glassjs.runtime.execution_contexts import interprets
from glassjs.runtime.stack import DEFAULT_TRACE_LIMIT, call_sites
from glassjs.runtime.trampoline import Call, Outcome, Then, Thunk, stop
from glassjs.runtime.values import Value
from glassjs.vm.frames import NEXT, SWITCH, TO_NATIVE, DroppedFrames, Link, NativeFrame, Resume, StackFrame, push_frame
from glassjs.vm.hotness import jit_resumption, runs_jit_code

if TYPE_CHECKING:
    from glassjs.vm.closures import Closure


def run(agent: Agent, outcome: Outcome) -> Value:
    """Evaluate a thunk on the interpreter's stack. A throw that nothing catches is raised."""
    if agent.frame is None:
        agent.job = None  # a limit may have cut a job short
        agent.deep = deep_at(agent.native_depth)
        if agent.jit is not None:
            agent.jit.apply_invalidations()
    base = enter(agent)
    try:
        return run_frames(agent, base, outcome)
    finally:
        agent.frame = base.caller
        agent.native_depth -= 1


def run_function(function: Closure, arguments: Sequence[Value], new_target: Value) -> Value:
    agent = function.loaded.realm.agent
    base = enter(agent)
    try:
        push_frame(agent, function, arguments, new_target, TO_NATIVE)
        return run_frames(agent, base, ALREADY_STARTED)
    finally:
        agent.frame = base.caller
        agent.native_depth -= 1


ALREADY_STARTED = Thunk()


def enter(agent: Agent) -> NativeFrame:
    levels = agent.stack_levels if agent.depth else agent.native_depth
    if levels >= agent.native_mark and not agent.raise_native_mark(levels):
        raise stack_overflow()
    agent.native_depth += 1
    base = agent.frame = NativeFrame(agent.frame, None, TO_NATIVE)
    return base


@interprets
def run_frames(agent: Agent, base: NativeFrame, outcome: Outcome, throw: Throw | None = None) -> Value:
    """Run until `base` is on top again. `throw`, if given, is thrown at the top frame's current instruction."""
    while True:
        if throw is not None:
            unwind(agent, throw)
            if agent.frame is base:
                raise throw
        try:
            if throw is not None:
                _deliver_throw(agent, throw)
            elif outcome is not ALREADY_STARTED:
                dispatch(agent, outcome, TO_NATIVE)
            while True:
                frame = agent.top_frame
                if frame.loaded is None:
                    if frame is base:
                        return frame.registers[0]
                    agent.frame = frame.caller
                    assert frame.continuation is not None
                    dispatch(agent, frame.continuation.returned(frame.registers[0]), frame.link)
                    continue
                handlers, registers, pc = frame.loaded.handlers, frame.registers, frame.pc
                for _ in agent.fuel:
                    frame.pc = pc
                    pc = handlers[pc](registers)
                    if pc < 0:
                        break
                else:
                    frame.pc = pc
                    agent.refuel()
        except (Throw, RecursionError, MemoryError) as error:
            try:
                throw = as_throw(error)
            except RecursionError:  # no room even to make the error
                _stop_frames(agent.frame, base)
                raise
        except DroppedFrames as dropped:
            if not dropped.spares(base):
                raise
            agent.frame, outcome, throw = dropped.top, ALREADY_STARTED, None
        except BaseException:
            _stop_frames(agent.frame, base)
            raise


def _stop_frames(frame: StackFrame | None, base: NativeFrame) -> None:
    while frame is not None and frame is not base:
        if frame.loaded is None:
            stop(frame.continuation)
        frame = frame.caller


def as_throw(error: BaseException) -> Throw:
    """Convert an exception that JavaScript may catch. Any other exception is raised again."""
    if isinstance(error, Throw):
        return error
    if isinstance(error, RecursionError):
        return stack_overflow()
    if isinstance(error, MemoryError):
        return range_error("Out of memory")
    raise error


def dispatch(agent: Agent, outcome: Outcome, link: Link) -> int:
    """The trampoline: push the frames that a thunk needs, or hand its value to the top frame."""
    for _ in range(MAX_CALL_DEPTH):
        if type(outcome) is Then:
            agent.frame = NativeFrame(agent.frame, outcome.continuation, link)
            outcome, link = outcome.first, TO_NATIVE
        elif type(outcome) is Call:
            callee: Value = outcome.callee
            if callee.loaded is not None and not runs_jit_code(callee, False):
                return push_frame(agent, callee, (outcome.this, *outcome.arguments), None, link)
            outcome = (callee.delegate or callee.call)(callee, outcome.this, *outcome.arguments)
        elif type(outcome) is Resume:
            frame = outcome.frame
            resume = jit_resumption(frame) if outcome.mode is NEXT else None
            if resume is None:
                outcome.enter(agent, link)
                return SWITCH
            frame.suspend_point = None
            outcome = resume(frame.function, frame, outcome.value)
        elif isinstance(outcome, Thunk):
            outcome = outcome.perform()
        else:
            out, agent.top_frame.pc = link
            agent.top_frame.registers[out] = outcome
            return SWITCH
    raise stack_overflow()  # built-ins that forward to one another for ever


def unwind(agent: Agent, throw: Throw) -> None:
    """Pop frames until the top one has an exception handler for its pc, or is native."""
    if throw.trace is None and (agent.supervisors or not _catches(agent.top_frame)):
        note_trace(agent, throw, throw.__traceback__)
        for supervisor in agent.supervisors:
            supervisor.thrown(throw)
    throw.__traceback__ = None
    frame = agent.top_frame
    while frame.loaded is not None and frame.loaded.code.handler_at(frame.pc) is None:
        agent.frame = frame.caller
        frame = agent.top_frame


def note_trace(agent: Agent, throw: Throw, traceback: TracebackType | None) -> None:
    """Capture a throw's stack trace. The traceback has the JIT frames that the throw has unwound already."""
    left = () if agent.jit is None else agent.jit.unwound_sites(traceback)
    sites = chain(left, call_sites(agent))
    # an error has its own stack trace, so the throw needs only the place
    if isinstance(throw.value, ErrorObject) and not agent.supervisors:
        throw.trace = tuple(islice((site for site in sites if not site.is_builtin), 1))
    else:
        throw.trace = tuple(islice(sites, DEFAULT_TRACE_LIMIT))


def _catches(frame: StackFrame) -> bool:
    handler = None if frame.loaded is None else frame.loaded.code.handler_at(frame.pc)
    return handler is not None and handler.kind == CATCH


def _deliver_throw(agent: Agent, throw: Throw) -> None:
    frame = agent.top_frame
    if frame.loaded is None:
        agent.frame = frame.caller
        assert frame.continuation is not None
        dispatch(agent, frame.continuation.threw(throw), frame.link)
    else:
        handler = frame.loaded.code.handler_at(frame.pc)
        assert handler is not None
        frame.registers[handler.register] = throw.value if handler.kind == CATCH else throw
        frame.pc = handler.target
