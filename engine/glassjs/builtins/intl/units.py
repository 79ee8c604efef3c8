"""The units that ECMA-402 sanctions, and each locale's patterns for them (UTS #35, "Unit Elements")."""

from __future__ import annotations

from functools import cache

from glassjs.builtins.intl.data import Table, babel_data

UNITS = (
    "acre", "bit", "byte", "celsius", "centimeter", "day", "degree", "fahrenheit", "fluid-ounce", "foot", "gallon",
    "gigabit", "gigabyte", "gram", "hectare", "hour", "inch", "kilobit", "kilobyte", "kilogram", "kilometer", "liter",
    "megabit", "megabyte", "meter", "microsecond", "mile", "mile-scandinavian", "milliliter", "millimeter",
    "millisecond", "minute", "month", "nanosecond", "ounce", "percent", "petabyte", "pound", "second", "stone",
    "terabit", "terabyte", "week", "yard", "year",
)  # fmt: skip


def is_unit(name: str) -> bool:
    numerator, per, denominator = name.partition("-per-")
    return numerator in UNITS and (not per or denominator in UNITS)


def unit_pattern(locale: str, unit: str, width: str, category: str) -> str:
    """Such as "{0} km/h"."""
    data = babel_data(locale)
    if patterns := _patterns(data, unit, width):
        return _for_category(patterns, category)
    numerator, _, denominator = unit.partition("-per-")
    above, below = unit_pattern(locale, numerator, width, category), _patterns(data, denominator, width)
    assert below is not None
    quotient = below.get("per")
    if quotient is None:
        name = _for_category(below, "one").replace("{0}", "").strip()
        quotient = data["compound_unit_patterns"]["per"][width]["compound"].replace("{1}", name)
    return str(quotient.replace("{0}", above))


def _patterns(data: Table, unit: str, width: str) -> Table | None:
    patterns: Table | None = data["unit_patterns"].at(_keys().get(unit), width)
    return patterns


def _for_category(patterns: Table, category: str) -> str:
    """A locale's own "other" comes before the right category of a shorter width."""
    return str(patterns.nearest(category, "other"))


@cache
def _keys() -> dict[str, str]:
    """CLDR's key starts with the kind of quantity: `length-meter`."""
    return {key.partition("-")[2]: key for key in babel_data("root")["unit_patterns"]}
