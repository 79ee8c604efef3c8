"""What the engine's Python functions will do with the result of the JavaScript that they have called, as continuations.

A function that is not listed here has no known rest, so no checkpoint is taken while it is on Python's stack.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain
from types import CodeType, FrameType
from typing import Any, TypeAlias

from glassjs.builtins.array import sorting
from glassjs.builtins.function import constructor as function_methods
from glassjs.builtins.function.generator import next_directly
from glassjs.builtins.promise.constructor import construct_promise
from glassjs.builtins.regexp import scanning
from glassjs.builtins.regexp import symbols as regexp_methods
from glassjs.builtins.string import patterns
from glassjs.builtins.string.substitution import splice
from glassjs.builtins.typed_array import sorting as typed_sorting
from glassjs.debug import environments
from glassjs.debug.breakpoints.patching import BreakpointPatches
from glassjs.debug.inspect.call_stack import note_main_frame
from glassjs.debug.questions import probes
from glassjs.record import record
from glassjs.runtime import access, functions, inline_caches, layouts
from glassjs.runtime.agent import running_agent
from glassjs.runtime.conversions import to_string
from glassjs.runtime.errors import Throw
from glassjs.runtime.iteration import IteratorRecord, NativeRecord
from glassjs.runtime.jobs import DrainJobs
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import RejectOnThrow
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call, Continuation, Outcome, Then, perform
from glassjs.runtime.values import Value
from glassjs.vm import classes, closures, hotness, semantics
from glassjs.vm.frames import Resume
from glassjs.vm.generators import Awaiting, Generator, GeneratorResumption
from glassjs.vm.interpreter import decoder, loop
from glassjs.vm.interpreter.handlers import calls, decoding, iteration, objects

Locals: TypeAlias = Mapping[str, Any]
Rests: TypeAlias = "tuple[Continuation, ...] | None"  # empty for a tail call; None if the rest is not known
FindRest: TypeAlias = Callable[[Locals, FrameType], Rests]  # from a frame's locals, and the frame that it has called
Replacements: TypeAlias = Callable[..., Iterator[tuple[int, int, str]]]


def rest_of(python_frame: FrameType, callee: FrameType) -> Rests:
    code = python_frame.f_code
    if code in _RESTS:
        return _RESTS[code](python_frame.f_locals, callee)
    has_bailed_out = "__entry__" in python_frame.f_globals  # all other JIT frames are on the heap by now
    is_jits = has_bailed_out or (running_agent().jit is not None and code in _tail_callers_of_jit())
    return () if code in _TAIL_CALLERS or is_jits else None


@record
class _CallWith:
    """Pass the result to a function, after other arguments."""

    function: Callable[..., Outcome]
    arguments: tuple[Any, ...]

    catches = False

    def returned(self, value: Value) -> Outcome:
        return self.function(*self.arguments, value)

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def _after(awaited: Callable[..., Any], rest: Callable[[Locals], Continuation] | None = None) -> FindRest:
    """The rest of a function while it waits for this one; by default, it returns the result."""
    return lambda held, callee: None if callee.f_code is not awaited.__code__ else (rest(held),) if rest else ()


def _with_inner_functions(*found: Callable[..., Any]) -> frozenset[CodeType]:
    codes = [each.__code__ for each in found]
    for code in codes:
        codes += (each for each in code.co_consts if type(each) is CodeType)
    return frozenset(codes)


# Generators


def _generator_next(held: Locals, callee: FrameType) -> Rests:
    return (GeneratorResumption(held["self"], None),) if callee.f_code is Generator._run_jit_code.__code__ else ()


def _generator_step(held: Locals, callee: FrameType) -> Rests:
    caller = callee.f_back and callee.f_back.f_back
    if caller is None or caller.f_code is not NativeRecord.step.__code__:
        return None
    iterated = caller.f_locals["self"]
    if callee.f_code is Generator._run_jit_code.__code__:
        return (GeneratorResumption(held["self"], iterated),)
    return (_CallWith(_end_step, (held["loop"], iterated)),) if callee.f_code is perform.__code__ else None


def _end_step(own: IteratorRecord, iterated: IteratorRecord, value: Value) -> Value:
    """`Generator.step` learns from an iterator record of its own whether the generator has ended."""
    iterated.done = own.done
    return value


# Replacing in strings


def _splicing(held: Locals, callee: FrameType) -> Rests:
    """`splice` takes its replacements from a generator, which has called the replacer."""
    inner = callee.f_locals
    more: tuple[Replacements, tuple[Any, ...]]
    if callee.f_code is scanning._by_function.__code__:
        start, end, matches = inner["start"], inner["end"], inner["matches"]
        index = next(index for index, each in enumerate(matches) if each is inner["found"])
        more = scanning._by_function, (inner["pattern"], matches[index + 1 :], inner["function"])
    elif callee.f_code is patterns._replacements.__code__:
        text, needle, start, positions = inner["text"], inner["needle"], inner["position"], inner["positions"]
        later = [
            each
            for each in (positions if type(positions) is list else patterns._occurrences(text, needle))
            if each > start
        ]
        end, more = start + len(needle), (patterns._replacements, (text, needle, later, inner["replacer"]))
    else:
        return None
    before = "".join(held["pieces"]) + held["subject"][held["position"] : start]
    return (_CallWith(_resume_splice, (held["subject"], before, end, *more)),)


def _resume_splice(subject: str, before: str, end: int, more: Replacements, arguments: Any, result: Value) -> str:
    return splice(subject, chain([(0, end, before + to_string(result))], more(*arguments)))


def _new_array(realm: Realm, values: list[Value]) -> Value:
    return realm.new_array(values)


# Whenever one of these calls JavaScript, or another function of these tables, it does no more than return the result.
# A setter's result is dropped. What a handler does with a result, its instruction tells.
_TAIL_CALLERS = _with_inner_functions(
    loop.run, loop.run_function, closures.call_closure, closures.construct_closure,
    perform, Call.perform, Resume.perform, functions.forward, functions.nested, functions.call_delegate,
    function_methods.call_directly, function_methods.apply_directly, function_methods.apply,
    function_methods.call_thunk, function_methods._call_bound, function_methods._construct_bound,
    next_directly, Generator._run_jit_code, Awaiting.run, DrainJobs.returned, semantics.iterator_next,
    access.get_value, access.get_property, access.get_element, inline_caches.get_named, layouts.get_fast,
    access.set_property, access.set_element, inline_caches.set_named, layouts.set_fast,
    JSObject.get, JSObject.set, classes.get_private, classes.set_private,
    sorting.sorted_resumably, sorting.resume_sort, typed_sorting.sort, typed_sorting.to_sorted,
    patterns.replace, patterns.replace_all, patterns._replacements, scanning._by_function,
    _CallWith.returned, _resume_splice,
    # handlers, and their wrappers
    decoder.Decoder._decode_and_run,
    calls._calling, calls._constructing, iteration.iterator_next, decoding.generic_handler,
    objects.get_property, objects.set_property, objects.get_element, objects.set_element,
    hotness._counting, BreakpointPatches._patch, environments._arriving, note_main_frame, probes._before,
)  # fmt: skip


@cache
def _tail_callers_of_jit() -> frozenset[CodeType]:
    from glassjs.vm.jit import deoptimisation, on_stack_replacement, runtime_helpers, type_feedback

    return _with_inner_functions(
        deoptimisation.interpret,
        on_stack_replacement.osr_entry,
        runtime_helpers.call_list,
        runtime_helpers.construct_list,
        type_feedback.FeedbackVector._run_first,
        type_feedback.Recorder.record,
    )


_FINDERS: dict[Callable[..., Any], FindRest] = {
    Then.perform: lambda held, callee: (held["self"].continuation,) if callee.f_code is perform.__code__ else (),
    DrainJobs.perform: lambda held, _: (held["self"],),
    IteratorRecord.step: lambda held, _: (held["self"],),
    NativeRecord.step: _after(Generator.step),
    Generator.step: _generator_step,
    Generator.next_result: _generator_next,
    construct_promise: lambda held, _: (RejectOnThrow(held["reject"], held["promise"]),) if "reject" in held else None,
    sorting.sort: _after(
        sorting.sorted_elements, lambda held: _CallWith(sorting.store_sorted, (held["target"], held["length"]))
    ),
    sorting.to_sorted: _after(sorting.sorted_elements, lambda held: _CallWith(_new_array, (held["fn"].realm,))),
    sorting.sorted_elements: _after(
        sorting.sorted_by_comparator, lambda held: _CallWith(sorting.with_undefined, (len(held["values"]),))
    ),
    typed_sorting._sort: _after(
        sorting.sorted_by_comparator, lambda held: _CallWith(typed_sorting.store_sorted, (held["array"],))
    ),
    sorting.sorted_by_comparator: _after(sorting.sorted_resumably),
    sorting.sorted_resumably: lambda held, _: (
        _CallWith(sorting.resume_sort, (held["values"], held["comparator"], bytes(held["answers"]))),
    ),
    regexp_methods.replace: _after(scanning.replace),
    scanning.replace: _after(splice),
    splice: _splicing,
}
_RESTS = {function.__code__: find for function, find in _FINDERS.items()}
