"""The digits of a finite number, for the methods of Number.

Python's own formats round a tie to even and JavaScript's away from zero, so a tie is worked out on the exact
fraction.
"""

from __future__ import annotations

import math

from glassjs.runtime.numerals import DIGITS
from glassjs.runtime.values import MAX_SAFE_INTEGER


def to_fixed_text(number: float, places: int) -> str:
    if number * (2 << places) % 2 != 1:  # a tie is an odd multiple of 2**-(places + 1)
        return f"{number or 0:.{places}f}"
    digits = str(_scaled(abs(number), places)).zfill(places + 1)
    return _sign(number) + _with_point(digits, len(digits) - places)


def to_exponential_text(number: float, places: int | None) -> str:
    digits, exponent = _shortest(abs(number)) if places is None else _significant(abs(number), places + 1)
    return f"{_sign(number)}{_with_point(digits, 1)}e{exponent:+}"


def to_precision_text(number: float, precision: int) -> str:
    digits, exponent = _significant(abs(number), precision)
    if not -6 <= exponent < precision:
        return to_exponential_text(number, precision - 1)
    return _sign(number) + _with_point("0" * -exponent + digits, max(exponent, 0) + 1)


def _sign(number: float) -> str:
    return "-" if number < 0 else ""


def _with_point(digits: str, position: int) -> str:
    return f"{digits[:position]}.{digits[position:]}" if position < len(digits) else digits


def _scaled(number: float, power: int) -> int:
    """`number * 10**power`, rounded half up."""
    numerator, denominator = number.as_integer_ratio()
    if power < 0:
        denominator *= 10**-power
    else:
        numerator *= 10**power
    return (2 * numerator + denominator) // (2 * denominator)


def _significant(number: float, count: int) -> tuple[str, int]:
    """That many digits, and the power of ten of the first."""
    if "5e" not in f"{number:.{count}e}":  # so it is no tie
        mantissa, _, power = f"{number:.{count - 1}e}".partition("e")
        return mantissa.replace(".", ""), int(power)
    exponent = int(f"{number:.30e}".partition("e")[2])  # no double is close enough to a power of ten to round up to it
    digits = str(_scaled(number, count - 1 - exponent)).zfill(count)
    return digits[:count], exponent + len(digits) - count


def _shortest(number: float) -> tuple[str, int]:
    """As `_significant`, with just enough digits to tell the number from its neighbours."""
    if not number:
        return "0", 0
    mantissa, _, exponent = repr(number).partition("e")
    whole, _, fraction = mantissa.partition(".")
    digits = (whole + fraction).lstrip("0")
    return digits.rstrip("0"), int(exponent or 0) + len(digits) - len(fraction) - 1


def to_radix_text(number: float, radix: int) -> str:
    """The specification leaves the last digits open. These are V8's, so the arithmetic is in floating point."""
    if type(number) is int:
        text, rest = "", abs(number)
        while rest:
            text, rest = DIGITS[rest % radix] + text, rest // radix
        return "-" + text if number < 0 else text or "0"
    fraction, whole = math.modf(abs(number))
    digits, carry = _fraction_digits(fraction, max(math.ulp(number) / 2, math.ulp(0)), radix)
    text = _sign(number) + _whole_digits(whole + carry, radix)
    return f"{text}.{''.join([DIGITS[digit] for digit in digits])}" if digits else text


def _fraction_digits(fraction: float, tolerance: float, radix: int) -> tuple[list[int], bool]:
    """Digits until the rest is within the tolerance, and whether rounding carried into the whole part."""
    digits: list[int] = []
    while fraction >= tolerance:
        tolerance *= radix
        fraction, digit = math.modf(fraction * radix)
        digits.append(int(digit))
        if (fraction > 0.5 or (fraction == 0.5 and digit % 2)) and fraction + tolerance > 1:
            while digits and digits[-1] == radix - 1:
                digits.pop()
            if digits:
                digits[-1] += 1
            return digits, not digits
    return digits, False


def _whole_digits(whole: float, radix: int) -> str:
    text = ""
    while whole / radix > MAX_SAFE_INTEGER:
        whole /= radix
        text += "0"
    while whole or not text:
        digit = math.fmod(whole, radix)
        text = DIGITS[int(digit)] + text
        whole = (whole - digit) / radix
    return text
