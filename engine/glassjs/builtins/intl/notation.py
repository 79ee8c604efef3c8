"""Choosing a number's exponent for scientific, engineering and compact notation (ECMA-402, "ComputeExponent")."""

from __future__ import annotations

from decimal import Decimal

from glassjs.builtins.intl.data import Table, babel_data
from glassjs.builtins.intl.rounding import EXACT, Digits, Rounded, magnitude

NOTATIONS = "standard", "scientific", "engineering", "compact"


class Notation:
    def __init__(self, locale: str, name: str, display: str | None, digits: Digits, is_currency: bool = False) -> None:
        self._name = name
        self._digits = digits
        self._compact: dict[int, dict[str, str]] = {}  # by magnitude and plural category
        if name == "compact":
            data = babel_data(locale)
            table = (
                data["compact_currency_formats"]["short"] if is_currency else data["compact_decimal_formats"][display]
            )
            self._compact = _by_magnitude(table)
        self._largest = max(self._compact, default=0)

    def scale(self, number: Decimal) -> tuple[Rounded, int]:
        """The rounded mantissa of a finite number, and the exponent."""
        if self._name == "standard" or not number:
            return self._digits.round(number), 0
        power = magnitude(number)
        exponent = self._exponent(power)
        rounded = self._digits.round(number.scaleb(-exponent, EXACT))
        if rounded.value and magnitude(rounded.value) != power - exponent:  # rounding has carried
            exponent = self._exponent(power + 1)
            rounded = self._digits.round(number.scaleb(-exponent, EXACT))
        return rounded, exponent

    def compact_patterns(self, power: int) -> dict[str, str]:
        """By plural category. Empty where the locale writes such a number in full."""
        return self._compact.get(min(power, self._largest), {})

    def _exponent(self, power: int) -> int:
        if self._name != "compact":
            return power if self._name == "scientific" else power // 3 * 3
        patterns = self.compact_patterns(power)
        return min(power, self._largest) + 1 - patterns["other"].partition(";")[0].count("0") if patterns else 0


def _by_magnitude(table: Table) -> dict[int, dict[str, str]]:
    return {
        len(least) - 1: {category: each[least] for category, each in table.items() if each.get(least, "0") != "0"}
        for least, other in table["other"].items()
        if other != "0"
    }
