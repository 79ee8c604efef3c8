"""Exact decimal values and their rounding (ECMA-402, "SetNumberFormatDigitOptions", "FormatNumericToString")."""

from __future__ import annotations

import decimal
import re
from decimal import Decimal
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from glassjs.builtins.intl.options import Options, integer_option
from glassjs.builtins.intl.service import Resolved
from glassjs.runtime.conversions import to_number, to_primitive
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.numerals import integer_to_string
from glassjs.runtime.values import BigInt, Value, flat, is_string

EXACT = decimal.Context(prec=decimal.MAX_PREC, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN, traps=[])

_INCREMENTS = 1, 2, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 2500, 5000
# For a positive number, and for a negative one.
_MODES = {
    "ceil": (decimal.ROUND_CEILING,) * 2,
    "floor": (decimal.ROUND_FLOOR,) * 2,
    "expand": (decimal.ROUND_UP,) * 2,
    "trunc": (decimal.ROUND_DOWN,) * 2,
    "halfCeil": (decimal.ROUND_HALF_UP, decimal.ROUND_HALF_DOWN),
    "halfFloor": (decimal.ROUND_HALF_DOWN, decimal.ROUND_HALF_UP),
    "halfExpand": (decimal.ROUND_HALF_UP,) * 2,
    "halfTrunc": (decimal.ROUND_HALF_DOWN,) * 2,
    "halfEven": (decimal.ROUND_HALF_EVEN,) * 2,
}


def to_decimal(value: Value) -> Decimal:
    """ToIntlMathematicalValue. A number counts as the digits that it prints, and a string keeps all its digits."""
    if type(value) is float or type(value) is int:
        return Decimal(repr(value))
    value = to_primitive(value, "number")
    if type(value) is BigInt:
        return Decimal(integer_to_string(value.value))
    number = to_number(value)
    if is_string(value) and number and isfinite(number):
        text = re.search(r"[-+.0-9][-+.\w]*", flat(value), re.ASCII)
        assert text is not None
        return Decimal(int(text[0], 0) if text[0][1:2].lower() in ("x", "o", "b") else text[0])
    return Decimal(repr(number))


class Rounded(NamedTuple):
    value: Decimal
    whole: str  # the digits before the point
    fraction: str


class Digits(NamedTuple):
    """How to round a number. Fraction digits or significant digits are None if they play no part."""

    min_integer: int = 1
    min_fraction: int | None = 0
    max_fraction: int | None = 3
    min_significant: int | None = None
    max_significant: int | None = None
    increment: int = 1
    mode: str = "halfExpand"
    priority: str = "auto"
    trailing_zeros: str = "auto"

    def resolved_counts(self) -> Resolved:
        return {
            "minimumIntegerDigits": self.min_integer,
            "minimumFractionDigits": self.min_fraction,
            "maximumFractionDigits": self.max_fraction,
            "minimumSignificantDigits": self.min_significant,
            "maximumSignificantDigits": self.max_significant,
        }

    def resolved_rounding(self) -> Resolved:
        return {
            "roundingIncrement": self.increment,
            "roundingMode": self.mode,
            "roundingPriority": self.priority,
            "trailingZeroDisplay": self.trailing_zeros,
        }

    def round(self, number: Decimal) -> Rounded:
        """The number is finite."""
        mode = _MODES[self.mode][number.is_signed()]
        places, least = self.max_fraction, self.min_fraction or 0
        if self.max_significant is not None:
            rounded = number.quantize(_unit(self.max_significant - 1 - magnitude(number)), mode, EXACT)
            significant_places = self.max_significant - 1 - magnitude(rounded)
            if places is None or (places > significant_places) != (self.priority == "morePrecision"):
                return self._written(rounded, (self.min_significant or 1) - 1 - magnitude(rounded))
        if self.increment == 1:
            return self._written(number.quantize(_unit(places), mode, EXACT), least)
        steps = EXACT.multiply(number, Decimal(10_000 // self.increment).scaleb(-4, EXACT))
        return self._written(EXACT.multiply(steps.quantize(_unit(places), mode, EXACT), self.increment), least)

    def _written(self, rounded: Decimal, least_places: int) -> Rounded:
        whole, _, fraction = f"{rounded.copy_abs():f}".partition(".")
        fraction = fraction.rstrip("0")
        if fraction or self.trailing_zeros == "auto":
            fraction = fraction.ljust(least_places, "0")
        return tuple.__new__(Rounded, (rounded, whole.zfill(self.min_integer), fraction))


def magnitude(number: Decimal) -> int:
    """The power of ten of the first digit."""
    return number.adjusted() if number else 0


@lru_cache(maxsize=256)
def _unit(places: int) -> Decimal:
    return Decimal((0, (1,), -places))


def read_digits(options: Options, usual_min: int, usual_max: int, notation: str) -> Digits:
    """Given the fraction digits that the style has by default."""
    min_integer = options.integer("minimumIntegerDigits", 1, 21, 1)
    fraction = options.get("minimumFractionDigits"), options.get("maximumFractionDigits")
    significant = options.get("minimumSignificantDigits"), options.get("maximumSignificantDigits")
    increment = options.integer("roundingIncrement", 1, 5000, 1)
    if increment not in _INCREMENTS:
        raise range_error("roundingIncrement value is out of range.")
    mode = options.choice("roundingMode", _MODES, "halfExpand")
    priority = options.choice("roundingPriority", ("auto", "morePrecision", "lessPrecision"), "auto")
    zeros = options.choice("trailingZeroDisplay", ("auto", "stripIfInteger"), "auto")
    has_fraction, has_significant = (pair[0] is not None or pair[1] is not None for pair in (fraction, significant))
    min_fraction = max_fraction = min_significant = max_significant = None
    if has_significant or priority != "auto":
        min_significant = integer_option(significant[0], "minimumSignificantDigits", 1, 21, 1)
        max_significant = integer_option(significant[1], "maximumSignificantDigits", min_significant, 21, 21)
    if priority != "auto" or not (has_significant or (notation == "compact" and not has_fraction)):
        min_fraction, max_fraction = _fraction_digits(*fraction, usual_min, usual_max if increment == 1 else usual_min)
    elif not has_significant:
        min_fraction, max_fraction, min_significant, max_significant, priority = 0, 0, 1, 2, "morePrecision"
    if increment != 1 and max_significant is not None:
        raise type_error("RoundingType is not fractionDigits")
    if increment != 1 and min_fraction != max_fraction:
        raise range_error("maximumFractionDigits value is out of range.")
    counts = min_integer, min_fraction, max_fraction, min_significant, max_significant
    return Digits(*counts, increment, mode, priority, zeros)


def _fraction_digits(given_min: Value, given_max: Value, usual_min: int, usual_max: int) -> tuple[int, int]:
    least = integer_option(given_min, "minimumFractionDigits", 0, 100, None)
    most = integer_option(given_max, "maximumFractionDigits", 0, 100, None)
    if least is None:
        return (usual_min, usual_max) if most is None else (min(usual_min, most), most)
    if most is not None and least > most:
        raise range_error("maximumFractionDigits value is out of range.")
    return least, max(usual_max, least) if most is None else most
