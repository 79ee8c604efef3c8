"""Numbers and BigInts to text and back."""

from __future__ import annotations

import re
from math import log2

from glassjs.limits import MAX_BIGINT_BITS
from glassjs.runtime import bigints
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.values import INFINITY, MAX_SAFE_INTEGER, NAN

WHITESPACE = (
    "\t\n\v\f\r \u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
DECIMAL = r"[+-]?(?:Infinity|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
_PREFIXED = r"0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+"
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_CHUNK_DIGITS = 600  # below any limit that `sys.set_int_max_str_digits` can set
_LINEAR_FORMATS = {2: "b", 8: "o", 16: "x"}


def from_integer(whole: int) -> int | float:
    """The number nearest to any Python integer."""
    if -MAX_SAFE_INTEGER <= whole <= MAX_SAFE_INTEGER:
        return whole
    try:
        return float(whole)
    except OverflowError:
        return INFINITY if whole > 0 else -INFINITY


def from_float(number: float) -> int | float:
    """The same number, as an `int` if it is whole: an `int` indexes arrays faster."""
    if number.is_integer() and -MAX_SAFE_INTEGER <= number <= MAX_SAFE_INTEGER and (number or str(number) == "0.0"):
        return int(number)
    return number


def number_to_string(number: int | float) -> str:
    """`repr` finds the same shortest digits as JavaScript, but lays out large and small numbers its own way."""
    text = repr(number)
    if "e" not in text:
        if text.endswith(".0"):
            return "0" if number == 0 else text[:-2]
        return {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}[text] if "n" in text else text
    mantissa, _, exponent_text = text.partition("e")
    exponent = int(exponent_text)
    sign, digits = "-" if number < 0 else "", mantissa.lstrip("-").replace(".", "")
    if 0 < exponent < 21:
        return sign + digits.ljust(exponent + 1, "0")
    if -7 < exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{digits}"
    return f"{mantissa}e{exponent:+}"


def string_to_number(text: str) -> int | float:
    if len(text) < 16 and text.isascii() and text.isdigit():
        return int(text)
    if len(text) > _CHUNK_DIGITS:
        poll()  # a built-in may convert many numbers
    text = text.strip(WHITESPACE)
    if text[:1] > "I":  # a word
        return NAN
    if (text.isascii() and text.removeprefix("-").replace(".", "", 1).isdigit()) or re.fullmatch(DECIMAL, text):
        return from_float(float(text))
    if re.fullmatch(_PREFIXED, text):
        return from_integer(int(text, 0))
    return NAN if text else 0


def string_to_integer(text: str) -> int | None:
    """The value of a BigInt in text, or None: StringToBigInt."""
    text = text.strip(WHITESPACE)
    if re.fullmatch(r"[+-]?[0-9]+", text):
        digits = text.lstrip("+-0") or "0"
        if (len(digits) - 1) * log2(10) > MAX_BIGINT_BITS:
            raise bigints.too_big()
        magnitude = _parse_digits(digits, {})
        return bigints.checked(-magnitude if text[0] == "-" else magnitude)
    if re.fullmatch(_PREFIXED, text):
        return bigints.checked(int(text, 0))
    return None if text else 0


def integer_to_string(whole: int, radix: int = 10) -> str:
    """As `str`, which refuses long integers, and for any radix."""
    if radix == 10 and whole.bit_length() <= 3 * _CHUNK_DIGITS:
        return str(whole)
    count = int(whole.bit_length() / log2(radix)) + 2
    reserve(count)
    if radix in _LINEAR_FORMATS:
        return format(whole, _LINEAR_FORMATS[radix])
    return ("-" if whole < 0 else "") + (_print_digits(abs(whole), count, radix, {}).lstrip("0") or "0")


# Long numerals are split in halves. That is quicker than digit by digit, and can be interrupted.


def _parse_digits(digits: str, powers: dict[int, int]) -> int:
    if len(digits) <= _CHUNK_DIGITS:
        return int(digits)
    poll()
    half = len(digits) // 2
    high, low = _parse_digits(digits[:-half], powers), _parse_digits(digits[-half:], powers)
    return bigints.multiply(high, _power(10, half, powers)) + low


def _print_digits(whole: int, count: int, radix: int, powers: dict[int, int]) -> str:
    """Exactly that many digits, with leading zeros."""
    if radix == 10 and count <= _CHUNK_DIGITS:
        return str(whole).zfill(count)
    if count <= 64:
        text = ""
        while whole:
            whole, digit = divmod(whole, radix)
            text = DIGITS[digit] + text
        return text.zfill(count)
    poll()
    half = count // 2
    high, low = bigints.divide_magnitudes(whole, _power(radix, half, powers))
    return _print_digits(high, count - half, radix, powers) + _print_digits(low, half, radix, powers)


def _power(radix: int, exponent: int, known: dict[int, int]) -> int:
    if exponent not in known:
        known[exponent] = bigints.power(radix, exponent)
    return known[exponent]
