"""Intl.DurationFormat (ECMA-402, "DurationFormat Objects")."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from glassjs.builtins.intl.data import extra_data
from glassjs.builtins.intl.list_format import list_formatter
from glassjs.builtins.intl.negotiation import requested_locales
from glassjs.builtins.intl.number_formatter import NumberStyle, number_formatter
from glassjs.builtins.intl.number_patterns import resolve_for_numbers
from glassjs.builtins.intl.options import WIDTHS, Options
from glassjs.builtins.intl.rounding import EXACT, Digits
from glassjs.builtins.intl.service import Resolved, Service, joined, parts_array
from glassjs.builtins.temporal.conversions import DURATION_FIELDS, to_duration
from glassjs.builtins.temporal.objects import Duration
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

_NAMES = tuple(DURATION_FIELDS)
_HOURS, _MINUTES, _SECONDS = map(_NAMES.index, ("hours", "minutes", "seconds"))
_ON_A_CLOCK = "numeric", "2-digit"


class _UnitStyle(NamedTuple):
    style: str  # a width, a style of a clock, or "fractional"
    display: str


class DurationFormatter:
    def __init__(self, numbers: NumberStyle, style: str, units: list[_UnitStyle], places: int | None) -> None:
        self._numbers = numbers
        self._units = units
        self._fraction = Digits(1, places or 0, 9 if places is None else places, mode="trunc")
        self._list = list_formatter(numbers.locale, "unit", "short" if style == "digital" else style)
        self._separator = extra_data(numbers.locale)["durationUnits"]["hm"].strip("hm")

    def parts(self, duration: Duration) -> list[tuple[str, ...]]:
        elements: list[list[tuple[str, ...]]] = []
        for index, (style, display) in enumerate(self._units):
            if style in _ON_A_CLOCK:
                elements += filter(None, [self._clock(duration, index, is_first=not elements)])
                break
            value, digits = self._value(duration.fields, index)
            if value or display == "always":
                numbers = self._numbers._replace(
                    style="unit", unit=_NAMES[index][:-1], unit_display=style, digits=digits
                )
                elements.append(_number_parts(numbers, value, index, duration.sign < 0 and not elements))
            if digits is self._fraction:
                break
        return self._list.parts(elements)

    def _value(self, fields: Sequence[int], index: int) -> tuple[Decimal, Digits]:
        """The size of a unit, with the smaller ones if they are shown as its fraction."""
        if index + 1 == len(fields) or self._units[index + 1].style != "fractional":
            return Decimal(abs(fields[index])), Digits()
        total = 0
        for field in fields[index:]:
            total = 1000 * total + abs(field)
        return Decimal(total).scaleb(-3 * (len(fields) - index - 1), EXACT), self._fraction

    def _clock(self, duration: Duration, first: int, is_first: bool) -> list[tuple[str, ...]]:
        values = {index: self._value(duration.fields, index) for index in range(first, _SECONDS + 1)}
        shown = [index for index, (value, _) in values.items() if value or self._units[index].display == "always"]
        parts: list[tuple[str, ...]] = []
        for index in range(shown[0], shown[-1] + 1) if shown else ():
            value, digits = values[index]
            digits = digits._replace(min_integer=2 if self._units[index].style == "2-digit" else 1)
            numbers = self._numbers._replace(digits=digits, grouping=False)
            has_sign = duration.sign < 0 and is_first and not parts
            parts += [("literal", self._separator)] if parts else []
            parts += _number_parts(numbers, value, index, has_sign)
        return parts


def _number_parts(numbers: NumberStyle, size: Decimal, index: int, has_sign: bool) -> list[tuple[str, ...]]:
    parts = number_formatter(numbers).parts(size.copy_negate() if has_sign else size)
    return [(*part, _NAMES[index][:-1]) for part in parts]


def _read_unit(options: Options, index: int, base: str, previous: str) -> _UnitStyle:
    """GetDurationUnitOptions."""
    name, is_clock_unit = _NAMES[index], _HOURS <= index <= _SECONDS
    follows_clock = previous in (*_ON_A_CLOCK, "fractional")
    allowed = WIDTHS if index < _HOURS else (*WIDTHS, *_ON_A_CLOCK) if is_clock_unit else (*WIDTHS, "numeric")
    style, display = options.choice(name, allowed, None), "always"
    if style is None:
        if base == "digital":
            style, is_shown = "short" if index < _HOURS else "numeric", is_clock_unit
        else:
            style, is_shown = "numeric" if follows_clock else base, follows_clock and is_clock_unit
        display = "always" if is_shown else "auto"
    if style == "numeric" and index > _SECONDS:
        style, display = "fractional", "auto"
    display = options.choice(f"{name}Display", ("auto", "always"), display)
    if style == "fractional" and display == "always":
        raise range_error(f"{name} cannot always be displayed when they are numeric")
    if follows_clock and style in WIDTHS:
        raise range_error(f"{name} must be numeric, as the unit before them is")
    return _UnitStyle("2-digit" if follows_clock and is_clock_unit else style, display)


def _create(realm: Realm, locales: Value, given: Value) -> tuple[Resolved, DurationFormatter]:
    requested = requested_locales(locales)
    options = Options(given, "Intl.DurationFormat")
    resolution, system = resolve_for_numbers(realm, requested, options)
    base = options.choice("style", (*WIDTHS, "digital"), "short")
    resolved: Resolved = {"locale": resolution.tag, "numberingSystem": system, "style": base}
    units: list[_UnitStyle] = []
    for index, name in enumerate(_NAMES):
        units.append(unit := _read_unit(options, index, base, units[-1].style if units else ""))
        resolved |= {name: "numeric" if unit.style == "fractional" else unit.style, f"{name}Display": unit.display}
    places = resolved["fractionalDigits"] = options.integer("fractionalDigits", 0, 9, None)
    return resolved, DurationFormatter(NumberStyle(resolution.locale, system), base, units, places)


service = Service("DurationFormat", _create)


@service.prototype.method("format", 1)
def format_duration(fn: NativeFunction, this: Value, duration: Value = None, *_: Value) -> Value:
    return joined(service.formatter(fn, this).parts(to_duration(duration)))


@service.prototype.method("formatToParts", 1)
def format_to_parts(fn: NativeFunction, this: Value, duration: Value = None, *_: Value) -> Value:
    return parts_array(fn.realm, service.formatter(fn, this).parts(to_duration(duration)), "unit")


def duration_to_locale_string(realm: Realm, duration: Duration, locales: Value, options: Value) -> str:
    return joined(_create(realm, locales, options)[1].parts(duration))
