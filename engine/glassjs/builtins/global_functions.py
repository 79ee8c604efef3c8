"""`eval` and the global functions for numbers (ECMA-262, "Function Properties of the Global Object")."""

from __future__ import annotations

import math
import re

from glassjs.runtime.conversions import to_int32, to_number, to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.numerals import DECIMAL, WHITESPACE, from_float, from_integer
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import INFINITY, NAN, Value

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_DIGITS_OF_RADIX = {radix: _DIGITS[:radix] + _DIGITS[10:radix].upper() for radix in range(2, 37)}
_LARGEST_EXPONENT = 1024
_DECIMAL = re.compile(DECIMAL)

functions = Intrinsic("GlobalFunctions")


@functions.delegating_method("eval", 1)
def evaluate(fn: NativeFunction, this: Value, source: Value = None, *_: Value) -> Outcome:
    from glassjs.vm.scripts import indirect_eval

    return indirect_eval(fn.realm, source)


@functions.method("isFinite", 1)
def is_finite(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return math.isfinite(to_number(value))


@functions.method("isNaN", 1)
def is_nan(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return math.isnan(to_number(value))


@functions.method("parseFloat", 1)
def parse_float(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    match = _DECIMAL.match(to_string(value).lstrip(WHITESPACE))
    return from_float(float(match[0])) if match else NAN


@functions.method("parseInt", 2)
def parse_int(fn: NativeFunction, this: Value, value: Value = None, base: Value = None, *_: Value) -> Value:
    text = value if type(value) is str else to_string(value)
    radix = 0 if base is None else base if type(base) is int and 0 <= base <= 36 else to_int32(base)
    if radix in (0, 10) and len(text) < 16 and text.isascii() and text.isdigit():
        return int(text)
    if 0 < len(text) <= 10 and radix in _DIGITS_OF_RADIX and not text.strip(_DIGITS_OF_RADIX[radix]):
        return int(text, radix)
    text = text.lstrip(WHITESPACE)
    magnitude = _parse_magnitude(text[1:] if text.startswith(("+", "-")) else text, radix)
    return (-magnitude or -0.0) if text.startswith("-") else magnitude


def _parse_magnitude(text: str, radix: int) -> int | float:
    if radix in (0, 16) and text.startswith(("0x", "0X")):
        text, radix = text[2:], 16
    radix = radix or 10
    count = len(text) - len(text.lstrip(_DIGITS_OF_RADIX.get(radix, "")))
    if not count:
        return NAN
    digits = text[:count].lstrip("0") or "0"
    if (len(digits) - 1) * math.log2(radix) >= _LARGEST_EXPONENT:  # `int` is slow on long text, or refuses it
        return INFINITY
    return from_integer(int(digits, radix))
