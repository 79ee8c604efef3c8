"""Plural categories, by CLDR's rules (UTS #35, "Language Plural Rules")."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeAlias

from glassjs.builtins.intl.data import babel_data, supplemental

_Operands: TypeAlias = dict[str, float]
_Test: TypeAlias = Callable[[_Operands], Any]
_ORDER = "zero", "one", "two", "few", "many", "other"
_DIGITS_THAT_MATTER = 18


class Plurals:
    def __init__(self, locale: str, kind: str = "cardinal") -> None:
        rule = babel_data(locale).get("plural_form" if kind == "cardinal" else "ordinal_form")
        self._conditions: dict[str, _Test] = {name: _compile(tree) for name, tree in (rule.conditions if rule else ())}
        self._ranges = supplemental("numbers")["pluralRanges"].get(locale.partition("-")[0], {})
        self.categories = tuple(name for name in _ORDER if name in self._conditions or name == "other")

    def select(self, whole: str, fraction: str, exponent: int = 0) -> str:
        """For a number as it is shown. The exponent is that of a compact or scientific form."""
        if exponent > 0:
            shift = min(exponent, len(fraction) + _DIGITS_THAT_MATTER)
            whole, fraction = whole + fraction[:shift].ljust(shift, "0"), fraction[shift:]
        elif exponent < 0:
            whole = whole.zfill(1 - exponent)
            whole, fraction = whole[:exponent], whole[exponent:] + fraction
        trimmed, integer = fraction.rstrip("0"), _integer(whole)
        operands: _Operands = {
            "n": integer % 10**9 + 0.5 if trimmed else integer,  # the rules only ask whether it is a certain integer
            "i": integer,
            "v": len(fraction),
            "w": len(trimmed),
            "f": _integer(fraction),
            "t": _integer(trimmed),
            "c": exponent,
            "e": exponent,
        }
        for name, holds in self._conditions.items():
            if holds(operands):
                return name
        return "other"

    def select_range(self, start: str, end: str) -> str:
        return str(self._ranges.get(f"{start} {end}", "other"))


plurals_of = lru_cache(maxsize=64)(Plurals)


def _integer(digits: str) -> int:
    """Of a long number, the rules see only its last digits, and that it is large."""
    digits = digits.lstrip("0")
    return int("1" + digits[-_DIGITS_THAT_MATTER:] if len(digits) > _DIGITS_THAT_MATTER else digits or "0")


def _compile(tree: Any) -> _Test:
    """Turn Babel's syntax tree into closures."""
    kind, parts = tree
    if kind == "relation":
        operand = _compile(parts[1])
        members = {each for low, high in parts[2][1] for each in range(low[1][0], high[1][0] + 1)}
        return lambda operands: operand(operands) in members
    if not parts:
        return lambda operands: operands[kind]
    left = _compile(parts[0])
    if kind == "not":
        return lambda operands: not left(operands)
    if kind == "mod":
        modulus = parts[1][1][0]
        return lambda operands: left(operands) % modulus
    right = _compile(parts[1])
    if kind == "and":
        return lambda operands: left(operands) and right(operands)
    return lambda operands: left(operands) or right(operands)
