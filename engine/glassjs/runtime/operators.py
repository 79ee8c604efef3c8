"""The generic operators, for any operands: the slow path behind both tiers' inline handling of common types."""

from __future__ import annotations

import math
from collections.abc import Callable

from glassjs.limits import MAX_BIGINT_BITS, MAX_STRING_LENGTH
from glassjs.runtime import bigints
from glassjs.runtime.conversions import to_int32, to_number, to_numeric, to_primitive, to_string, to_uint32
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.numerals import from_float, from_integer, string_to_integer
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import (
    INFINITY,
    NAN,
    BigInt,
    Rope,
    Symbol,
    Value,
    flat,
    is_nullish,
    is_number,
    is_string,
    strict_equals,
)

ROPE_LENGTH = 512  # shorter strings are joined at once

_new = object.__new__  # much faster than calling the class


def concatenate(left: Value, right: Value) -> Value:
    """Join two strings, either of which may be a rope."""
    length = (len(left) if type(left) is str else left.length) + (len(right) if type(right) is str else right.length)
    if length < ROPE_LENGTH:
        return left + right
    if length > MAX_STRING_LENGTH:
        raise range_error("Invalid string length")
    if not left or not right:
        return left or right
    rope = Rope()
    rope.length = length
    if type(left) is str:
        if type(right) is Rope and type(head := right.left) is str and len(left) + len(head) < ROPE_LENGTH:
            left, right = left + head, right.right
    elif type(tail := left.right) is str and length - left.length + len(tail) < ROPE_LENGTH:
        left, right = left.left, tail + right
    rope.left = left
    rope.right = right
    return rope


def add(left: Value, right: Value) -> Value:
    if type(right) is str and (type(left) is str or type(left) is Rope):
        return concatenate(left, right)
    if isinstance(left, JSObject):
        left = to_primitive(left)
    if isinstance(right, JSObject):
        right = to_primitive(right)
    if type(left) is str or type(left) is Rope:
        return concatenate(left, right if type(right) is str or type(right) is Rope else to_string(right))
    if type(right) is str or type(right) is Rope:
        return concatenate(to_string(left), right)
    return _add_numerics(left, right)


def _numeric(
    on_numbers: Callable[[Value, Value], Value], on_bigints: Callable[[int, int], int]
) -> Callable[..., Value]:
    """An operator that takes two numbers or two BigInts."""

    def operate(left: Value, right: Value) -> Value:
        if type(left) is not BigInt or type(right) is not BigInt:
            if type(left) is not int and type(left) is not float:
                left = to_numeric(left)
            if type(right) is not int and type(right) is not float:
                right = to_numeric(right)
            if type(left) is not BigInt and type(right) is not BigInt:
                return on_numbers(left, right)
            if type(left) is not type(right):
                raise type_error("Cannot mix BigInt and other types, use explicit conversions")
        result = _new(BigInt)
        whole = result.value = on_bigints(left.value, right.value)
        if whole.bit_length() > MAX_BIGINT_BITS:
            raise bigints.too_big()
        return result

    return operate


def _rounded(number: Value) -> Value:
    """Python's integers are exact; a JavaScript number has 53 bits."""
    return from_integer(number) if type(number) is int else number


def multiply_numbers(left: Value, right: Value) -> Value:
    product = left * right
    if type(product) is not int:
        return product
    return from_integer(product) if product or (left >= 0 and right >= 0) else -0.0


def divide_numbers(left: Value, right: Value) -> Value:
    if right:
        return from_float(left / right)
    return math.copysign(INFINITY, left) * math.copysign(1, right) if left and left == left else NAN


def remainder_numbers(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int and left >= 0 and right > 0:
        return left % right
    return from_float(math.fmod(left, right)) if right and abs(left) != INFINITY else NAN


def power_numbers(base: Value, exponent: Value) -> Value:
    if type(base) is int and type(exponent) is int and exponent >= 0 and base.bit_length() * exponent <= 53:
        return base**exponent
    if exponent != exponent or (abs(base) == 1 and abs(exponent) == INFINITY):
        return NAN
    try:
        return from_float(math.pow(base, exponent))
    except (OverflowError, ValueError):  # too large, zero to a negative power, or the root of a negative number
        if base < 0 and exponent % 1:
            return NAN
        return math.copysign(INFINITY, base) if exponent % 2 == 1 else INFINITY


def _no_unsigned_shift(left: int, right: int) -> int:
    raise type_error("BigInts have no unsigned right shift, use >> instead")


_add_numerics = _numeric(lambda a, b: _rounded(a + b), int.__add__)
subtract = _numeric(lambda a, b: _rounded(a - b), int.__sub__)
multiply = _numeric(multiply_numbers, bigints.multiply)
divide = _numeric(divide_numbers, bigints.divide)
remainder = _numeric(remainder_numbers, bigints.remainder)
power = _numeric(power_numbers, bigints.power)
bit_and = _numeric(lambda a, b: to_int32(a) & to_int32(b), int.__and__)
bit_or = _numeric(lambda a, b: to_int32(a) | to_int32(b), int.__or__)
bit_xor = _numeric(lambda a, b: to_int32(a) ^ to_int32(b), int.__xor__)
shift_left = _numeric(lambda a, b: to_int32(to_int32(a) << (to_int32(b) & 31)), bigints.shift_left)
shift_right = _numeric(lambda a, b: to_int32(a) >> (to_int32(b) & 31), lambda a, b: bigints.shift_left(a, -b))
shift_right_unsigned = _numeric(lambda a, b: to_uint32(a) >> (to_int32(b) & 31), _no_unsigned_shift)


def negate(value: Value) -> Value:
    value = to_numeric(value)
    if type(value) is BigInt:
        return BigInt(-value.value)
    return -value if value or type(value) is float else -0.0


def bit_not(value: Value) -> Value:
    value = to_numeric(value)
    return BigInt(~value.value) if type(value) is BigInt else ~to_int32(value)


def increment(value: Value) -> Value:
    value = to_numeric(value)
    return BigInt(value.value + 1) if type(value) is BigInt else _rounded(value + 1)


def decrement(value: Value) -> Value:
    value = to_numeric(value)
    return BigInt(value.value - 1) if type(value) is BigInt else _rounded(value - 1)


def _comparable(left: Value, right: Value) -> tuple[Value, Value]:
    """Two strings or two Python numbers that compare as the values do. NaN stands for "no order"."""
    if type(left) is BigInt and type(right) is BigInt:
        return left.value, right.value
    if (type(left) is int or type(left) is float) and (type(right) is int or type(right) is float):
        return left, right
    if type(left) is str and type(right) is str:
        return left, right
    left, right = flat(to_primitive(left, "number")), flat(to_primitive(right, "number"))
    if type(left) is str and type(right) is str:
        return left, right
    return _comparable_number(left, right), _comparable_number(right, left)


def _comparable_number(value: Value, other: Value) -> int | float:
    if type(value) is BigInt:
        return value.value
    if type(value) is str and type(other) is BigInt:
        whole = string_to_integer(value)
        return NAN if whole is None else whole
    return to_number(value)


def less_than(left: Value, right: Value) -> Value:
    left, right = _comparable(left, right)
    return left < right


def less_equal(left: Value, right: Value) -> Value:
    left, right = _comparable(left, right)
    return left <= right


def greater_than(left: Value, right: Value) -> Value:
    left, right = _comparable(left, right)
    return left > right


def greater_equal(left: Value, right: Value) -> Value:
    left, right = _comparable(left, right)
    return left >= right


def loose_equals(left: Value, right: Value) -> Value:
    if type(left) is type(right) or (is_number(left) and is_number(right)):
        return left == right
    if is_nullish(left) or is_nullish(right):
        return is_nullish(left) and is_nullish(right)
    if isinstance(left, JSObject):
        return left is right if isinstance(right, JSObject) else loose_equals(to_primitive(left), right)
    if isinstance(right, JSObject):
        return loose_equals(left, to_primitive(right))
    if type(left) is Symbol or type(right) is Symbol or (is_string(left) and is_string(right)):
        return strict_equals(left, right)
    left, right = _comparable(left, right)
    return left == right
