"""Intl.RelativeTimeFormat (ECMA-402, "RelativeTimeFormat Objects")."""

from __future__ import annotations

from math import isfinite

from glassjs.builtins.intl.data import babel_data
from glassjs.builtins.intl.negotiation import requested_locales
from glassjs.builtins.intl.number_formatter import NumberStyle, number_formatter
from glassjs.builtins.intl.number_patterns import resolve_for_numbers
from glassjs.builtins.intl.options import WIDTHS, Options
from glassjs.builtins.intl.rounding import to_decimal
from glassjs.builtins.intl.service import Resolved, Service, joined, parts_array, substitute
from glassjs.runtime.conversions import to_number, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

_UNITS = "second", "minute", "hour", "day", "week", "month", "quarter", "year"


class RelativeTimeFormatter:
    def __init__(self, locale: str, system: str, style: str, numeric: str) -> None:
        self._locale = locale
        self._suffix = "" if style == "long" else f"-{style}"
        self._numbers = number_formatter(NumberStyle(locale, system))
        self._uses_words = numeric == "auto"

    def parts(self, count: float, unit: str) -> list[tuple[str, ...]]:
        field = babel_data(self._locale)["date_fields"][unit + self._suffix]
        if self._uses_words and (word := field.at("relative", count)):
            return [("literal", word)]
        number = to_decimal(count)
        size = number.copy_abs()
        pattern = field["past" if number.is_signed() else "future"].nearest(self._numbers.category(size), "other")
        return substitute(pattern, [(*part, unit) for part in self._numbers.parts(size)])


def _create(realm: Realm, locales: Value, given: Value) -> tuple[Resolved, RelativeTimeFormatter]:
    requested = requested_locales(locales)
    options = Options(given, "Intl.RelativeTimeFormat", coerce=True)
    resolution, system = resolve_for_numbers(realm, requested, options)
    style, numeric = options.choice("style", WIDTHS, "long"), options.choice("numeric", ("always", "auto"), "always")
    resolved = {"locale": resolution.tag, "style": style, "numeric": numeric, "numberingSystem": system}
    return resolved, RelativeTimeFormatter(resolution.locale, system, style, numeric)


service = Service("RelativeTimeFormat", _create)


@service.prototype.method("format", 2)
def format_time(fn: NativeFunction, this: Value, value: Value = None, unit: Value = None, *_: Value) -> Value:
    return joined(_parts(fn, this, value, unit))


@service.prototype.method("formatToParts", 2)
def format_to_parts(fn: NativeFunction, this: Value, value: Value = None, unit: Value = None, *_: Value) -> Value:
    return parts_array(fn.realm, _parts(fn, this, value, unit), "unit")


def _parts(fn: NativeFunction, this: Value, value: Value, unit: Value) -> list[tuple[str, ...]]:
    formatter = service.formatter(fn, this)
    count, name = to_number(value), to_string(unit)
    if not isfinite(count):
        raise range_error(f"Value need to be finite number for Intl.RelativeTimeFormat.prototype.{fn.name}()")
    if name.removesuffix("s") not in _UNITS:
        raise range_error(f"Invalid unit argument for Intl.RelativeTimeFormat.prototype.{fn.name}() '{describe(name)}'")
    return formatter.parts(count, name.removesuffix("s"))
