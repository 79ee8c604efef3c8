"""Continuations for what is on Python's stack, so that a checkpoint can be taken under JIT code and built-ins.

A checkpoint holds only the heap. Lazy deoptimisation moves the JIT frames there. Between two runs of the interpreter
there remain Python frames, such as those that call a getter. Each function in the tables below has a known *rest*: what
it will do with its callee's result. That becomes the continuation of the run's base frame. While the Python frames
live, the continuation is unused; after a restore it takes their place.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import pairwise
from types import CodeType, FrameType
from typing import Any, Final, TypeAlias

from glassjs.builtins.function import constructor as function_methods
from glassjs.builtins.function import generator as generator_methods
from glassjs.builtins.promise.constructor import construct_promise
from glassjs.bytecode.opcodes import OPCODES, Op
from glassjs.debug import environments
from glassjs.debug.breakpoints.patching import BreakpointPatches
from glassjs.debug.inspect.call_stack import note_main_frame
from glassjs.debug.questions import probes
from glassjs.record import record
from glassjs.runtime import access, functions, inline_caches, layouts, trampoline
from glassjs.runtime.agent import Agent
from glassjs.runtime.errors import Throw
from glassjs.runtime.iteration import IteratorRecord, NativeRecord
from glassjs.runtime.jobs import DrainJobs
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import RejectOnThrow
from glassjs.runtime.trampoline import Call, Continuation, Outcome, Then
from glassjs.runtime.values import Value
from glassjs.vm import classes, closures, hotness, semantics
from glassjs.vm.frames import Frame, Link, NativeFrame, Resume
from glassjs.vm.generators import Awaiting, Generator, GeneratorResumption
from glassjs.vm.interpreter import loop
from glassjs.vm.interpreter.handlers import calls, decoding, iteration, objects

Locals: TypeAlias = Mapping[str, Any]
# From the locals of a Python frame, and of the one that it has called, to its rest. None: it cannot be resumed now.
FindRest: TypeAlias = Callable[[Locals, FrameType], "tuple[Continuation, ...] | None"]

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


@record
class _EndOfStep:
    """`Generator.step` learns from an iterator record of its own whether the generator has ended."""

    own: IteratorRecord
    record: IteratorRecord

    catches = False

    def returned(self, value: Value) -> Outcome:
        self.record.done = self.own.done
        return value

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
        rest = _rest_of(python_frame, callee)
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


def _rest_of(python_frame: FrameType, callee: FrameType) -> tuple[Continuation, ...] | None:
    code = python_frame.f_code
    if code in _RESTS:
        return _RESTS[code](python_frame.f_locals, callee)
    if code in _TAIL_CALLERS:
        return ()
    if "glassjs.vm.jit.tiering" in sys.modules and (
        code in _tail_callers_of_jit() or "__entry__" in python_frame.f_globals
    ):
        return ()  # JIT code that is still running has been deoptimised; so this has bailed out
    return None


def _with_inner_functions(*found: Callable[..., Any]) -> frozenset[CodeType]:
    codes = [each.__code__ for each in found]
    for code in codes:
        codes += (each for each in code.co_consts if type(each) is CodeType)
    return frozenset(codes)


@cache
def _tail_callers_of_jit() -> frozenset[CodeType]:
    from glassjs.vm.jit import deoptimisation, on_stack_replacement, runtime_helpers, tiering, type_feedback

    return _with_inner_functions(
        deoptimisation.interpret,
        on_stack_replacement.osr_entry,
        runtime_helpers.call_list,
        runtime_helpers.construct_list,
        tiering._invalidated_call,
        tiering._invalidated_construct,
        type_feedback.Recorder.mark,
        type_feedback.Recorder.record,
    )


def _then(variables: Locals, callee: FrameType) -> tuple[Continuation, ...] | None:
    """Once the continuation has been called, its result is the result."""
    return (variables["self"].continuation,) if callee.f_code is trampoline.perform.__code__ else ()


def _promise_executor(variables: Locals, callee: FrameType) -> tuple[Continuation, ...] | None:
    return (RejectOnThrow(variables["reject"], variables["promise"]),) if "reject" in variables else None


def _generator_step(variables: Locals, callee: FrameType) -> tuple[Continuation, ...] | None:
    """For a loop. JIT code leaves out the step of the iterator record, which then is in a register."""
    caller = callee.f_back and callee.f_back.f_back
    assert caller is not None
    if caller.f_code is NativeRecord.step.__code__:
        record = caller.f_locals["self"]
    elif (agent := variables["self"].realm.agent).jit and (frame := agent.jit.deoptimised_frame(caller)):
        record = frame.registers[frame.loaded.code.instruction_at(frame.pc).operands[1]]
    else:
        return None
    if callee.f_code is Generator._run_jit_code.__code__:
        return (GeneratorResumption(variables["self"], record),)
    return (_EndOfStep(variables["loop"], record),) if callee.f_code is trampoline.perform.__code__ else None


def _generator_next(variables: Locals, callee: FrameType) -> tuple[Continuation, ...]:
    return (GeneratorResumption(variables["self"], None),) if callee.f_code is Generator._run_jit_code.__code__ else ()


_RUN_FRAMES = loop.run_frames.__code__

# Whenever one of these calls JavaScript, or another function of these tables, the result is its own result. Among them
# are the interpreter's handlers, and their wrappers; what those do with a result, `_bridge` reads from the instruction.
_TAIL_CALLERS = _with_inner_functions(
    loop.run, loop.run_function, closures.call_closure, closures.construct_closure,
    trampoline.perform, Call.perform, Resume.perform, functions.forward, functions.nested, functions.call_delegate,
    function_methods.call_directly, function_methods.apply_directly, function_methods._call_bound,
    function_methods._construct_bound, function_methods.call_thunk, function_methods.apply,
    generator_methods.next_directly, Generator._run_jit_code, Awaiting.run, DrainJobs.returned,
    access.get_value, access.get_property, access.get_element, inline_caches.get_named, layouts.get_fast,
    JSObject.get, classes.get_private,
    access.set_property, access.set_element, inline_caches.set_named, layouts.set_fast, JSObject.set,
    classes.set_private, semantics.iterator_next,
    calls._calling, calls._constructing, objects.get_property, objects.set_property, objects.get_element,
    objects.set_element, iteration.iterator_next, decoding.generic_handler,
    hotness._counting, BreakpointPatches._patch, environments._arriving, note_main_frame, probes._before,
)  # fmt: skip

_RESTS: dict[CodeType, FindRest] = {
    Then.perform.__code__: _then,
    DrainJobs.perform.__code__: lambda variables, callee: (variables["self"],),
    Generator.step.__code__: _generator_step,
    Generator.next_result.__code__: _generator_next,
    NativeRecord.step.__code__: lambda variables, callee: () if callee.f_code is Generator.step.__code__ else None,
    construct_promise.__code__: _promise_executor,
    IteratorRecord.step.__code__: lambda variables, callee: None if "result" in variables else (variables["self"],),
}
