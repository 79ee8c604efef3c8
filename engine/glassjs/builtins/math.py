"""Math (ECMA-262, "The Math Object"). Python's functions raise where IEEE 754 gives NaN or an infinity."""

from __future__ import annotations

import math
from collections.abc import Callable
from math import ceil, copysign, floor, sqrt

from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.conversions import to_int32, to_number, to_uint32
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import type_error
from glassjs.runtime.floats import to_float16, to_float32
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import get_iterator
from glassjs.runtime.numerals import from_float
from glassjs.runtime.operators import power_numbers
from glassjs.runtime.values import EMPTY, INFINITY, MAX_SAFE_INTEGER, NAN, Value, is_negative_zero, is_number

namespace = Intrinsic("Math")

_ALL_WHOLE = 2.0**52  # from here on a float has no fraction
_FINEST_BIT = 1074  # every float is a multiple of 2**-1074


def _unary(name: str, compute: Callable[[float], float], beyond: Callable[[float], float] = lambda x: NAN) -> None:
    """Declare a function of one number. `beyond` gives the result where Python raises."""

    def apply(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
        if type(x) is not float and type(x) is not int:
            x = to_number(x)
        try:
            result = compute(x)
        except (ValueError, OverflowError):
            return beyond(x)
        return from_float(result) if result.is_integer() else result

    namespace.method(name, 1)(apply)


def _cube_root(x: float) -> float:
    """The C library may miss the root of a perfect cube by one bit."""
    root = math.cbrt(x)
    return float(round(root)) if 1 < abs(root) < _ALL_WHOLE and round(root) ** 3 == x else root


def _beyond_logarithm(x: float) -> float:
    return -INFINITY if x == 0 else NAN


_unary("acos", math.acos)
_unary("acosh", math.acosh)
_unary("asin", math.asin)
_unary("asinh", math.asinh)
_unary("atan", math.atan)
_unary("atanh", math.atanh, lambda x: x * INFINITY if abs(x) == 1 else NAN)
_unary("cbrt", _cube_root)
_unary("cos", math.cos)
_unary("cosh", math.cosh, lambda x: INFINITY)
_unary("exp", math.exp, lambda x: INFINITY)
_unary("expm1", math.expm1, lambda x: INFINITY)
_unary("f16round", to_float16)
_unary("fround", to_float32)
_unary("log", math.log, _beyond_logarithm)
_unary("log1p", math.log1p, lambda x: _beyond_logarithm(x + 1))
_unary("log10", math.log10, _beyond_logarithm)
_unary("log2", math.log2, _beyond_logarithm)
_unary("sin", math.sin)
_unary("sinh", math.sinh, lambda x: x * INFINITY)
_unary("tan", math.tan)
_unary("tanh", math.tanh)


@namespace.method("abs", 1)
def math_abs(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    if type(x) is int:
        return x if x >= 0 else -x
    x = abs(x if type(x) is float else float(to_number(x)))
    return floor(x) if x.is_integer() and x <= MAX_SAFE_INTEGER else x


@namespace.method("atan2", 2)
def math_atan2(fn: NativeFunction, this: Value, y: Value = None, x: Value = None, *_: Value) -> Value:
    return from_float(math.atan2(to_number(y), to_number(x)))


@namespace.method("ceil", 1)
def math_ceil(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    if type(x) is not float:
        return x if type(x) is int else math_ceil(fn, this, to_number(x))
    return (ceil(x) or _zero_like(x)) if -_ALL_WHOLE < x < _ALL_WHOLE else from_float(x)


@namespace.method("clz32", 1)
def math_clz32(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    return 32 - to_uint32(x).bit_length()


@namespace.method("floor", 1)
def math_floor(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    if type(x) is not float:
        return x if type(x) is int else math_floor(fn, this, to_number(x))
    return floor(x) if x and -_ALL_WHOLE < x < _ALL_WHOLE else from_float(x)


@namespace.method("hypot", 2)
def math_hypot(fn: NativeFunction, this: Value, *values: Value) -> Value:
    return from_float(math.hypot(*[to_number(value) for value in values]))


@namespace.method("imul", 2)
def math_imul(fn: NativeFunction, this: Value, x: Value = None, y: Value = None, *_: Value) -> Value:
    product = x * y if type(x) is int and type(y) is int else to_int32(x) * to_int32(y)
    return (product + 0x80000000 & 0xFFFFFFFF) - 0x80000000


@namespace.method("max", 2)
def math_max(fn: NativeFunction, this: Value, x: Value = -INFINITY, y: Value = -INFINITY, *more: Value) -> Value:
    if type(x) is int and type(y) is int:
        most = x if x > y else y
    else:
        x, y = x if type(x) is float else to_number(x), y if type(y) is float else to_number(y)
        most = x if x > y else y if y > x else _break_tie(x, y, 1)
    for z in more:
        most = math_max(fn, this, most, z)
    return most


@namespace.method("min", 2)
def math_min(fn: NativeFunction, this: Value, x: Value = INFINITY, y: Value = INFINITY, *more: Value) -> Value:
    if type(x) is int and type(y) is int:
        least = x if x < y else y
    else:
        x, y = x if type(x) is float else to_number(x), y if type(y) is float else to_number(y)
        least = x if x < y else y if y < x else _break_tie(x, y, -1)
    for z in more:
        least = math_min(fn, this, least, z)
    return least


def _break_tie(x: float, y: float, sign: int) -> Value:
    """Neither is greater: one is NaN, or they are equal but perhaps for the sign of zero."""
    return NAN if x != y else x if copysign(1, x) == sign else y


@namespace.method("pow", 2)
def math_pow(fn: NativeFunction, this: Value, base: Value = None, exponent: Value = None, *_: Value) -> Value:
    return power_numbers(to_number(base), to_number(exponent))


@namespace.method("random", 0)
def math_random(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return fn.realm.agent.host.random()


@namespace.method("round", 1)
def math_round(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    if type(x) is not float:
        return x if type(x) is int else math_round(fn, this, to_number(x))
    if not -_ALL_WHOLE < x < _ALL_WHOLE:
        return from_float(x)
    below = floor(x)  # `floor(x + 0.5)` would round twice
    return (below + 1 if x >= below + 0.5 else below) or _zero_like(x)


@namespace.method("sign", 1)
def math_sign(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    x = to_number(x)
    return 1 if x > 0 else -1 if x < 0 else x


@namespace.method("sqrt", 1)
def math_sqrt(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    if type(x) is not float and type(x) is not int:
        x = to_number(x)
    if x < 0:
        return NAN
    root = sqrt(x)
    return from_float(root) if root.is_integer() else root


@namespace.method("sumPrecise", 1)
def math_sum_precise(fn: NativeFunction, this: Value, items: Value = None, *_: Value) -> Value:
    """Finite numbers add up exactly as one long integer; `math.fsum` gives up when a partial sum overflows."""
    iterator = get_iterator(items, fn.realm)
    total, special, count = 0, -0.0, 0  # `special` sums what the integer cannot hold: infinities, NaN, signed zeros
    while (number := iterator.step()) is not EMPTY:
        if not is_number(number):
            iterator.abandon()
            raise type_error(f"Math.sumPrecise expects numbers, not {quote(number)}")
        if math.isfinite(number) and not is_negative_zero(number):
            numerator, denominator = number.as_integer_ratio()
            total += numerator << _FINEST_BIT + 1 - denominator.bit_length()
            number = 0.0
        special += number
        count += 1
        if not count & POLL_MASK:
            poll()
    try:
        return from_float(special if special or not total else total / (1 << _FINEST_BIT))
    except OverflowError:
        return INFINITY if total > 0 else -INFINITY


@namespace.method("trunc", 1)
def math_trunc(fn: NativeFunction, this: Value, x: Value = None, *_: Value) -> Value:
    if type(x) is not float:
        return x if type(x) is int else math_trunc(fn, this, to_number(x))
    return (int(x) or _zero_like(x)) if -_ALL_WHOLE < x < _ALL_WHOLE else from_float(x)


def _zero_like(x: float) -> int | float:
    return 0 if copysign(1, x) > 0 else -0.0


namespace.constant("E", math.e)
namespace.constant("LN10", 2.302585092994046)
namespace.constant("LN2", 0.6931471805599453)
namespace.constant("LOG10E", 0.4342944819032518)
namespace.constant("LOG2E", 1.4426950408889634)
namespace.constant("PI", math.pi)
namespace.constant("SQRT1_2", sqrt(0.5))
namespace.constant("SQRT2", sqrt(2))
namespace.tag("Math")
