"""Numbering systems without place values, which some locales use in the dates of their own calendars."""

from __future__ import annotations

from collections.abc import Callable

_HEBREW_UNITS, _HEBREW_TENS, _HEBREW_HUNDREDS = "אבגדהוזחט", "יכלמנסעפצ", "קרשת"
_GERESH, _GERSHAYIM = "\u05f3", "\u05f4"
_HAN_DIGITS = "〇一二三四五六七八九十"
_ROMAN_UNITS = "", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"


def _hebrew(number: int) -> str:
    """The thousands of the present millennium go without saying."""
    if not (0 < number < 1000 or 5000 < number < 6000):
        return str(number)
    hundreds, rest = divmod(number % 1000, 100)
    tens, units = (0, rest - 9) if rest in (15, 16) else divmod(rest, 10)  # those two would spell a name of God
    letters = _HEBREW_HUNDREDS[-1] * (hundreds // 4) + _letter(_HEBREW_HUNDREDS, hundreds % 4)
    letters += "ט" if rest in (15, 16) else "ף" if hundreds and rest == 80 else _letter(_HEBREW_TENS, tens)
    letters += _letter(_HEBREW_UNITS, units)
    return letters + _GERESH if len(letters) == 1 else letters[:-1] + _GERSHAYIM + letters[-1]


def _letter(letters: str, value: int) -> str:
    return letters[value - 1] if value else ""


def _han_digits(number: int) -> str:
    return "".join(_HAN_DIGITS[int(digit)] for digit in str(number))


def _han_day(day: int) -> str:
    tens, units = divmod(day, 10)
    if day <= 10:
        return "初" + _HAN_DIGITS[day]
    return "十廿卅"[tens - 1] + _HAN_DIGITS[units] if units else _HAN_DIGITS[tens] + "十"


# By CLDR's name.
NUMERALS: dict[str, Callable[[int], str]] = {
    "hebr": _hebrew,
    "hanidec": _han_digits,
    "hanidays": _han_day,
    "romanlow": lambda month: "x" * (month // 10) + _ROMAN_UNITS[month % 10],
}
