"""Number (ECMA-262, "Number Objects")."""

from __future__ import annotations

import sys
from math import isfinite

from glassjs.builtins.number.formats import to_exponential_text, to_fixed_text, to_precision_text, to_radix_text
from glassjs.runtime.conversions import to_integer_or_infinity, to_number, to_numeric
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.numerals import from_integer, number_to_string
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.values import INFINITY, MAX_SAFE_INTEGER, NAN, BigInt, Value
from glassjs.runtime.wrappers import NumberObject

prototype = Intrinsic("Number.prototype", make=lambda realm, proto: NumberObject(proto, 0))
constructor = Constructor("Number", 1, prototype=prototype)

_INTEGER_FORMATS = {2: "b", 8: "o", 10: "d", 16: "x"}


@constructor.call
def call_number(fn: NativeFunction, this: Value, value: Value = 0, *_: Value) -> Value:
    number = to_number(value) if type(value) is str else to_numeric(value)
    return from_integer(number.value) if type(number) is BigInt else number


@constructor.construct
def construct_number(fn: NativeFunction, new_target: JSObject, value: Value = 0, *_: Value) -> Value:
    number = call_number(fn, None, value)
    return NumberObject(prototype_from_constructor(new_target, "Number.prototype"), number)


@constructor.method("isFinite", 1)
def is_finite(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return type(value) is int or (type(value) is float and isfinite(value))


@constructor.method("isInteger", 1)
def is_integer(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return type(value) is int or (type(value) is float and value.is_integer())


@constructor.method("isNaN", 1)
def is_nan(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return type(value) is float and value != value


@constructor.method("isSafeInteger", 1)
def is_safe_integer(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return is_integer(fn, this, value) and abs(value) <= MAX_SAFE_INTEGER


constructor.lazy("parseFloat", lambda realm: realm.builtin("GlobalFunctions", "parseFloat"))
constructor.lazy("parseInt", lambda realm: realm.builtin("GlobalFunctions", "parseInt"))
constructor.constant("MAX_VALUE", sys.float_info.max)
constructor.constant("MIN_VALUE", 5e-324)
constructor.constant("NaN", NAN)
constructor.constant("NEGATIVE_INFINITY", -INFINITY)
constructor.constant("POSITIVE_INFINITY", INFINITY)
constructor.constant("MAX_SAFE_INTEGER", MAX_SAFE_INTEGER)
constructor.constant("MIN_SAFE_INTEGER", -MAX_SAFE_INTEGER)
constructor.constant("EPSILON", sys.float_info.epsilon)


@prototype.method("toExponential", 1)
def to_exponential(fn: NativeFunction, this: Value, fraction_digits: Value = None, *_: Value) -> Value:
    number, count = _this_number(fn, this), to_integer_or_infinity(fraction_digits)
    if not isfinite(number):
        return number_to_string(number)
    if not 0 <= count <= 100:
        raise range_error("toExponential() argument must be between 0 and 100")
    return to_exponential_text(number, None if fraction_digits is None else count)


@prototype.method("toFixed", 1)
def to_fixed(fn: NativeFunction, this: Value, fraction_digits: Value = None, *_: Value) -> Value:
    number, count = _this_number(fn, this), to_integer_or_infinity(fraction_digits)
    if not 0 <= count <= 100:
        raise range_error("toFixed() digits argument must be between 0 and 100")
    return to_fixed_text(number, count) if abs(number) < 1e21 else number_to_string(number)


@prototype.method("toPrecision", 1)
def to_precision(fn: NativeFunction, this: Value, precision: Value = None, *_: Value) -> Value:
    number, count = _this_number(fn, this), to_integer_or_infinity(precision)
    if precision is None or not isfinite(number):
        return number_to_string(number)
    if not 1 <= count <= 100:
        raise range_error("toPrecision() argument must be between 1 and 100")
    return to_precision_text(number, count)


@prototype.method("toString", 1)
def to_string(fn: NativeFunction, this: Value, radix: Value = None, *_: Value) -> Value:
    if type(this) is int and radix is None:
        return str(this)
    if type(this) is int and type(radix) is int and 2 <= radix <= 36:
        return format(this, _INTEGER_FORMATS[radix]) if radix in _INTEGER_FORMATS else to_radix_text(this, radix)
    number, base = _this_number(fn, this), to_radix(radix)
    return to_radix_text(number, base) if base != 10 and isfinite(number) else number_to_string(number)


@prototype.method("valueOf", 0)
def value_of(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_number(fn, this)


@prototype.method("toLocaleString", 0)
def to_locale_string(fn: NativeFunction, this: Value, locales: Value = None, options: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.number_format import number_to_locale_string

    return number_to_locale_string(fn.realm, _this_number(fn, this), locales, options)


def to_radix(radix: Value) -> int:
    base: int = 10 if radix is None else to_integer_or_infinity(radix)
    if not 2 <= base <= 36:
        raise range_error("toString() radix argument must be between 2 and 36")
    return base


def _this_number(fn: NativeFunction, this: Value) -> int | float:
    value = this.value if isinstance(this, NumberObject) else this
    if type(value) is int or type(value) is float:
        return value
    raise type_error(f"Number.prototype.{fn.name} requires that 'this' be a Number")
