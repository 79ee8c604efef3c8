"""BigInt (ECMA-262, "BigInt Objects"). The operators are in runtime/bigints.py."""

from __future__ import annotations

from glassjs.builtins.number.constructor import to_radix
from glassjs.limits import MAX_BIGINT_BITS
from glassjs.runtime.bigints import too_big
from glassjs.runtime.conversions import to_bigint, to_index, to_primitive
from glassjs.runtime.declare import Constructor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.numerals import integer_to_string
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import BigInt, Value, is_number
from glassjs.runtime.wrappers import Wrapper

constructor = Constructor("BigInt", 1)
prototype = constructor.prototype


@constructor.call
def call_bigint(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    value = to_primitive(value, "number")
    if not is_number(value):
        return to_bigint(value)
    if type(value) is float and not value.is_integer():
        raise range_error(f"The number {describe(value)} cannot be converted to a BigInt because it is not an integer")
    return BigInt(int(value))


@constructor.construct
def construct_bigint(fn: NativeFunction, new_target: JSObject, *_: Value) -> Value:
    raise type_error("BigInt is not a constructor")


@constructor.method("asUintN", 2)
def as_uint_n(fn: NativeFunction, this: Value, bits: Value = None, value: Value = None, *_: Value) -> Value:
    width, whole = to_index(bits, "number of bits"), to_bigint(value).value
    if whole >= 0 and whole.bit_length() <= width:
        return BigInt(whole)
    if width > MAX_BIGINT_BITS:
        raise too_big()
    return BigInt(whole & (1 << width) - 1)


@constructor.method("asIntN", 2)
def as_int_n(fn: NativeFunction, this: Value, bits: Value = None, value: Value = None, *_: Value) -> Value:
    width, whole = to_index(bits, "number of bits"), to_bigint(value).value
    if whole.bit_length() < width:
        return BigInt(whole)
    half = 1 << width >> 1
    return BigInt((whole + half & (1 << width) - 1) - half)


@prototype.method("toLocaleString", 0)
def to_locale_string(fn: NativeFunction, this: Value, locales: Value = None, options: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.number_format import number_to_locale_string

    return number_to_locale_string(fn.realm, _this_bigint(fn, this), locales, options)


@prototype.method("toString", 0)
def to_string(fn: NativeFunction, this: Value, radix: Value = None, *_: Value) -> Value:
    return integer_to_string(_this_bigint(fn, this).value, to_radix(radix))


@prototype.method("valueOf", 0)
def value_of(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_bigint(fn, this)


prototype.tag("BigInt")


def _this_bigint(fn: NativeFunction, this: Value) -> BigInt:
    value = this.value if isinstance(this, Wrapper) else this
    if type(value) is not BigInt:
        raise type_error(f"BigInt.prototype.{fn.name} requires that 'this' be a BigInt")
    return value
