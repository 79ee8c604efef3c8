"""BigInt arithmetic where it differs from Python's: rounding towards zero, and a limit on size."""

from __future__ import annotations

from glassjs.limits import MAX_BIGINT_BITS
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.errors import Throw, range_error

_STEP_BITS = 1 << 17  # Python cannot be interrupted inside one operation, so larger ones are done in steps
_SHORT_BITS = 1 << 12


def too_big() -> Throw:
    return range_error("Maximum BigInt size exceeded")


def _make_room(bits: int) -> None:
    if bits > MAX_BIGINT_BITS + 1:
        raise too_big()
    reserve(bits // 8)


def checked(whole: int) -> int:
    if whole.bit_length() > MAX_BIGINT_BITS:
        raise too_big()
    return whole


def multiply(left: int, right: int) -> int:
    if left.bit_length() > _STEP_BITS or right.bit_length() > _STEP_BITS:
        _make_room(left.bit_length() + right.bit_length())
        return _multiply_in_steps(left, right)
    return left * right


def _multiply_in_steps(left: int, right: int) -> int:
    """Karatsuba's method."""
    poll()
    bits = max(left.bit_length(), right.bit_length())
    if bits <= _STEP_BITS or min(left.bit_length(), right.bit_length()) <= 1024:
        return left * right
    half = bits // 2
    left_high, left_low = left >> half, left & ((1 << half) - 1)
    right_high, right_low = right >> half, right & ((1 << half) - 1)
    high, low = _multiply_in_steps(left_high, right_high), _multiply_in_steps(left_low, right_low)
    middle = _multiply_in_steps(left_high + left_low, right_high + right_low) - high - low
    return (high << 2 * half) + (middle << half) + low


def divide_magnitudes(dividend: int, divisor: int) -> tuple[int, int]:
    """`divmod` of positive numbers, by divide and conquer. Python's own division takes quadratic time."""
    quotient_bits = dividend.bit_length() - divisor.bit_length()
    if quotient_bits <= _SHORT_BITS or divisor.bit_length() <= _SHORT_BITS:
        return divmod(dividend, divisor)
    poll()
    ignored = divisor.bit_length() - quotient_bits - 2
    if ignored > 0:  # the low bits of a long divisor change a short quotient by one at most
        quotient, rest = divide_magnitudes(dividend >> ignored, divisor >> ignored)
        mask = (1 << ignored) - 1
        rest = (rest << ignored | dividend & mask) - _multiply_in_steps(quotient, divisor & mask)
        return (quotient - 1, rest + divisor) if rest < 0 else (quotient, rest)
    half = quotient_bits // 2
    high, rest = divide_magnitudes(dividend >> half, divisor)
    low, rest = divide_magnitudes(rest << half | dividend & ((1 << half) - 1), divisor)
    return (high << half) + low, rest


def _divide(left: int, right: int) -> tuple[int, int]:
    if not right:
        raise range_error("Division by zero")
    return divide_magnitudes(abs(left), abs(right))


def divide(left: int, right: int) -> int:
    quotient = _divide(left, right)[0]
    return -quotient if (left < 0) != (right < 0) else quotient


def remainder(left: int, right: int) -> int:
    rest = _divide(left, right)[1]
    return -rest if left < 0 else rest


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise range_error("Exponent must be non-negative")
    if abs(base) <= 1:
        return base if exponent & 1 else abs(base) if exponent else 1
    _make_room((base.bit_length() - 1) * exponent)
    result = 1
    for bit in bin(exponent)[2:]:
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, base)
    return result


def shift_left(whole: int, count: int) -> int:
    if count < 0 or not whole:
        return whole >> min(abs(count), whole.bit_length())
    _make_room(whole.bit_length() + count)
    return whole << count
