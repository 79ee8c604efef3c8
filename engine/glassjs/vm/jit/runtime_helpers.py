"""Runtime helpers: the functions and classes that JIT code may name, in place of Python's built-ins."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Final, NoReturn

from glassjs.runtime import (
    access,
    conversions,
    describe,
    inline_caches,
    iteration,
    layouts,
    numerals,
    operators,
    values,
)
from glassjs.runtime.agent import Agent
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import forward
from glassjs.runtime.objects import ExoticObject, JSObject, is_callable, is_constructor
from glassjs.runtime.promises import Promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, NULL, Rope, Value
from glassjs.vm import arguments, calling, classes, enumeration, environment, generators
from glassjs.vm.closures import Closure
from glassjs.vm.frames import new_frame
from glassjs.vm.interpreter.loop import note_trace
from glassjs.vm.semantics import OPERATIONS


class Bailout(Exception):
    """Leaves JIT code for the interpreter. Nothing has had a side effect since the last resume point."""


class Interruption(Bailout):
    """A bailout for the debugger's sake: no speculation has failed."""


def bail_out() -> NoReturn:
    raise Bailout


def without_missing(this: Value, *parameters: Value) -> tuple[Value, ...]:
    """In debug mode, a parameter for which the call has no argument starts as EMPTY."""
    return this, *[each for each in parameters if each is not EMPTY]


def whole(number: Value) -> int:
    """An index that may have come as a `float`."""
    if type(number) is float and number.is_integer():
        return int(number)
    return number if type(number) is int else bail_out()


def quotient(number: float) -> Value:
    return numerals.from_float(number) if number.is_integer() else number


def loosely_equal(left: Value, right: Value) -> bool:
    """The slow path of `==`. Bails out where the comparison could run JavaScript."""
    if left is None or left is NULL or right is None or right is NULL:
        return not left and not right and values.is_nullish(left) and values.is_nullish(right)
    if isinstance(left, JSObject):
        return left is right if isinstance(right, JSObject) else bail_out()
    return bail_out() if isinstance(right, JSObject) else bool(operators.loose_equals(left, right))


def string_part(value: Value) -> Value:
    """A primitive as an operand of a concatenation."""
    if type(value) is str or type(value) is Rope:
        return value
    return bail_out() if isinstance(value, JSObject | values.Symbol) else conversions.to_string(value)


def has_ancestor(value: JSObject, proto: Value) -> bool:
    """The slow path of `instanceof`, for a prototype chain without proxies."""
    while (parent := value.shape.proto) is not None:
        if parent is proto:
            return True
        value = parent
    return bail_out() if value.class_name == "Proxy" else False


def find_named(base: Value, name: str, realm: Realm) -> Value:
    """`base.name`, for any name but `length`. EMPTY if the read might throw or run JavaScript."""
    wrapper = conversions.WRAPPERS.get(type(base))
    if wrapper is not None:
        return access.find_data(realm.intrinsics.get(wrapper[1]) or realm.intrinsic(wrapper[1]), name)
    if base is None or base is NULL:
        return EMPTY
    if base.is_fast:
        return getattr(base, layouts.attribute_name(layouts.VALUE, name), EMPTY)
    return base.props[name] if name in base.props else base.shape.inherited.get(name, EMPTY)


def has_own(target: JSObject, index: Value) -> bool:
    """The slow path of `hasOwnProperty`. Bails out where it could run JavaScript."""
    if isinstance(index, JSObject) or (target.is_exotic and not isinstance(target, JSArray | arguments.Arguments)):
        bail_out()
    return target.has_own(conversions.to_key(index))


def with_trace(agent: Agent, throw: Throw) -> Throw:
    """Capture a throw's stack trace before a `finally` block runs: at the rethrow, its origin would be lost."""
    if throw.trace is None:
        note_trace(agent, throw, throw.__traceback__ and throw.__traceback__.tb_next)
    return throw.with_traceback(None)


def call_list(callee: Value, this: Value, listed: Sequence[Value], operand_text: str = "") -> Value:
    if not is_callable(callee):
        raise calling.not_a_function(callee, operand_text)
    return forward(callee.call, callee, this, listed)


def construct_list(callee: Value, new_target: Value, listed: Sequence[Value], operand_text: str) -> Value:
    if not is_constructor(callee):
        raise calling.not_a_constructor(callee, operand_text)
    return forward(callee.construct, callee, new_target, listed)


# The keys are the names in the text that the rules write, and in listings.
RUNTIME_HELPERS: Final[dict[str, object]] = {
    **{f"op_{name}": operation.function for name, operation in OPERATIONS.items()},
    "int": int,
    "float": float,
    "bool": bool,
    "str": str,
    "type": type,
    "len": len,
    "ord": ord,
    "chr": chr,
    "abs": abs,
    "next": next,
    "enumerate": enumerate,
    "isinstance": isinstance,
    "Exception": Exception,
    "AttributeError": AttributeError,
    "trunc": math.trunc,
    "floor": math.floor,
    "ceil": math.ceil,
    "sqrt": math.sqrt,
    "sin": math.sin,
    "cos": math.cos,
    "exp": math.exp,
    "log": math.log,
    "isnan": math.isnan,
    "isfinite": math.isfinite,
    "JSObject": JSObject,
    "ExoticObject": ExoticObject,
    "JSArray": JSArray,
    "TypedArray": TypedArray,
    "Rope": Rope,
    "Closure": Closure,
    "Promise": Promise,
    "Throw": Throw,
    "Cell": environment.Cell,
    "ArrayRecord": iteration.ArrayRecord,
    "KeyRecord": enumeration.KeyRecord,
    "Symbol": values.Symbol,
    "BigInt": values.BigInt,
    "Arguments": arguments.Arguments,
    "SloppyArguments": arguments.SloppyArguments,
    "MappedArguments": arguments.MappedArguments,
    "Bailout": Bailout,
    "bail_out": bail_out,
    "whole": whole,
    "without_missing": without_missing,
    "quotient": quotient,
    "loosely_equal": loosely_equal,
    "string_part": string_part,
    "call_list": call_list,
    "construct_list": construct_list,
    "forward": forward,
    "to_int32": conversions.to_int32,
    "from_integer": numerals.from_integer,
    "type_of": describe.type_of,
    "property_key": conversions.to_key,
    "find_data": access.find_data,
    "find_named": find_named,
    "is_plain_store": access.is_plain_store,
    "has_own": has_own,
    "get_fast": layouts.get_fast,
    "get_named": inline_caches.get_named,
    "concatenate": operators.concatenate,
    "multiply_numbers": operators.multiply_numbers,
    "divide_numbers": operators.divide_numbers,
    "remainder_numbers": operators.remainder_numbers,
    "power_numbers": operators.power_numbers,
    "spread_arguments": calling.spread_arguments,
    "class_called": classes.class_called,
    "uninitialized": environment.uninitialized,
    "Awaiting": generators.Awaiting,
    "has_ancestor": has_ancestor,
    "with_trace": with_trace,
    "NativeRecord": iteration.NativeRecord,
    "new_frame": new_frame,
    "new": object.__new__,
    "NULL": NULL,
    "EMPTY": EMPTY,
    "ABSENT": object(),
    "WHITESPACE": numerals.WHITESPACE,
    "ELEMENTS": ELEMENTS,
    "NAN": values.NAN,
}
