"""What translated code may name: it has these in place of Python's built-ins."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Final, NoReturn

from glassjs.runtime import conversions, describe, iteration, lookup, numerals, operators, values
from glassjs.runtime.agent import Agent
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import forward
from glassjs.runtime.lineage import ELEMENTS
from glassjs.runtime.objects import JSObject, is_callable, is_constructor
from glassjs.runtime.promises import Promise
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, NULL, Rope, Value
from glassjs.vm import arguments, calling, classes, environment, generators
from glassjs.vm.closures import Closure
from glassjs.vm.frames import new_frame
from glassjs.vm.interpreter import note_trace
from glassjs.vm.operations import OPERATIONS


class Leave(Exception):
    """Translated code gives up, having changed nothing since its last checkpoint."""


def leave() -> NoReturn:
    raise Leave


def whole(number: Value) -> int:
    """An index that may have come as a `float`."""
    if type(number) is float and number.is_integer():
        return int(number)
    return number if type(number) is int else leave()


def quotient(number: float) -> Value:
    return numerals.from_float(number) if number.is_integer() else number


def loosely_equal(left: Value, right: Value) -> bool:
    """`==` for operands of two classes, where it runs no JavaScript."""
    if left is None or left is NULL or right is None or right is NULL:
        return not left and not right and values.is_nullish(left) and values.is_nullish(right)
    if isinstance(left, JSObject):
        return False if isinstance(right, JSObject) else leave()
    return leave() if isinstance(right, JSObject) else bool(operators.loose_equals(left, right))


def string_part(value: Value) -> Value:
    """A primitive as an operand of a concatenation."""
    if type(value) is str or type(value) is Rope:
        return value
    return leave() if isinstance(value, JSObject | values.Symbol) else conversions.to_string(value)


def has_ancestor(value: JSObject, proto: Value) -> bool:
    """The rest of `instanceof`, for a chain without proxies."""
    while (parent := value.lineage.proto) is not None:
        if parent is proto:
            return True
        value = parent
    return leave() if value.class_name == "Proxy" or not isinstance(proto, JSObject) else False


def put_on_hold(agent: Agent, throw: Throw) -> Throw:
    """For a `finally` block. By the time that the throw goes on, nothing else would tell where it came from."""
    if throw.trace is None:
        note_trace(agent, throw, throw.__traceback__ and throw.__traceback__.tb_next)
    return throw.with_traceback(None)


def call_list(callee: Value, this: Value, listed: Sequence[Value], culprit: str = "") -> Value:
    if not is_callable(callee):
        raise calling.not_a_function(callee, culprit)
    return forward(callee.call, callee, this, listed)


def construct_list(callee: Value, new_target: Value, listed: Sequence[Value], culprit: str) -> Value:
    if not is_constructor(callee):
        raise calling.not_a_constructor(callee, culprit)
    return forward(callee.construct, callee, new_target, listed)


def _by_name(*things: Any) -> dict[str, Any]:
    return {thing.__name__: thing for thing in things}


PRELUDE: Final[dict[str, Any]] = {
    **{f"op_{name}": operation.function for name, operation in OPERATIONS.items()},
    **_by_name(int, float, bool, str, type, len, ord, chr, abs, next, isinstance, Exception),
    **_by_name(math.trunc, math.floor, math.ceil, math.sqrt, math.sin, math.cos, math.exp, math.log),
    **_by_name(JSObject, JSArray, TypedArray, Rope, Closure, Promise, Throw, environment.Cell, iteration.ArrayRecord),
    **_by_name(arguments.Arguments, arguments.SloppyArguments, arguments.MappedArguments),
    **_by_name(Leave, leave, whole, quotient, loosely_equal, string_part, call_list, construct_list, forward),
    **_by_name(conversions.to_int32, numerals.from_integer, describe.type_of, lookup.get_named),
    **_by_name(operators.concatenate, operators.multiply_numbers, operators.divide_numbers),
    **_by_name(operators.remainder_numbers, operators.power_numbers, calling.spread_arguments, classes.class_called),
    **_by_name(environment.uninitialized, generators.Awaiting, has_ancestor, put_on_hold),
    **_by_name(iteration.NativeRecord, new_frame),
    "new": object.__new__,
    "NULL": NULL,
    "EMPTY": EMPTY,
    "ELEMENTS": ELEMENTS,
    "NAN": values.NAN,
}
