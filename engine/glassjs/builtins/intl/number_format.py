"""Intl.NumberFormat (ECMA-402, "NumberFormat Objects"), and the `toLocaleString` of numbers and BigInts."""

from __future__ import annotations

from decimal import Decimal
from functools import lru_cache

from glassjs.builtins.intl.data import supplemental
from glassjs.builtins.intl.negotiation import Match, Resolution, match_locales, requested_locales
from glassjs.builtins.intl.notation import NOTATIONS
from glassjs.builtins.intl.number_formatter import NumberFormatter, NumberStyle, number_formatter
from glassjs.builtins.intl.number_patterns import numbering_system, resolve_for_numbers
from glassjs.builtins.intl.options import WIDTHS, Options
from glassjs.builtins.intl.rounding import read_digits, to_decimal
from glassjs.builtins.intl.service import BoundMethod, Resolved, Service, joined, parts_array
from glassjs.builtins.intl.tags import matches
from glassjs.builtins.intl.units import is_unit
from glassjs.runtime.conversions import to_boolean, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value


def _read_style(realm: Realm, locales: Value, given: Value) -> tuple[str, NumberStyle]:
    """With the resolved locale."""
    requested = requested_locales(locales)
    options = Options(given, "Intl.NumberFormat", coerce=True)
    resolution, system = resolve_for_numbers(realm, requested, options)
    style = options.choice("style", ("decimal", "percent", "currency", "unit"), "decimal")
    currency, unit = _read_currency(options, style), _read_unit(options, style)
    notation = options.choice("notation", NOTATIONS, "standard")
    least, most = 0, 0 if style == "percent" else 3
    if style == "currency" and notation == "standard":
        least = most = supplemental("numbers")["currencyDigits"].get(currency[0], 2)
    digits = read_digits(options, least, most, notation)
    compact_display = options.choice("compactDisplay", ("short", "long"), "short")
    grouping = _read_grouping(options, "min2" if notation == "compact" else "auto")
    sign = options.choice("signDisplay", ("auto", "never", "always", "exceptZero", "negative"), "auto")
    display = compact_display if notation == "compact" else None
    return resolution.tag, NumberStyle(
        resolution.locale, system, style, *currency, *unit, digits, grouping, notation, display, sign
    )


def _read_currency(options: Options, style: str) -> tuple[str | None, str | None, str | None]:
    code = options.text("currency")
    if code is None and style == "currency":
        raise type_error("Currency code is required with currency style.")
    if code is not None and not matches("[a-z]{3}", code):
        raise range_error(f"Invalid currency code : {describe(code)}")
    display = options.choice("currencyDisplay", ("code", "symbol", "narrowSymbol", "name"), "symbol")
    sign = options.choice("currencySign", ("standard", "accounting"), "standard")
    return (code.upper(), display, sign) if code and style == "currency" else (None, None, None)


def _read_unit(options: Options, style: str) -> tuple[str | None, str | None]:
    unit = options.text("unit")
    if unit is None and style == "unit":
        raise type_error("Unit is required with unit style.")
    if unit is not None and not is_unit(unit):
        raise range_error(f"Invalid unit argument for Intl.NumberFormat() '{describe(unit)}'")
    display = options.choice("unitDisplay", WIDTHS, "short")
    return (unit, display) if style == "unit" else (None, None)


def _read_grouping(options: Options, default: str) -> str | bool:
    value = options.get("useGrouping")
    if value is None or value is True:
        return "always" if value else default
    if not to_boolean(value):
        return False
    if (text := to_string(value)) not in ("min2", "auto", "always", "true", "false"):
        raise options.out_of_range("useGrouping", text)
    return default if text in ("true", "false") else text


def _create(realm: Realm, locales: Value, options: Value) -> tuple[Resolved, NumberFormatter]:
    tag, style = _read_style(realm, locales, options)
    resolved = {
        "locale": tag,
        "numberingSystem": style.numbering_system,
        "style": style.style,
        "currency": style.currency,
        "currencyDisplay": style.currency_display,
        "currencySign": style.currency_sign,
        "unit": style.unit,
        "unitDisplay": style.unit_display,
        **style.digits.resolved_counts(),
        "useGrouping": style.grouping,
        "notation": style.notation,
        "compactDisplay": style.compact_display,
        "signDisplay": style.sign_display,
        **style.digits.resolved_rounding(),
    }
    return resolved, number_formatter(style)


service = Service("NumberFormat", _create, has_legacy_call=True)


@service.bound_method("format", 1)
def format_number(fn: BoundMethod, this: Value, value: Value = None, *_: Value) -> Value:
    return fn.formatter.format(to_decimal(value))


@service.prototype.method("formatToParts", 1)
def format_to_parts(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return parts_array(fn.realm, service.formatter(fn, this).parts(to_decimal(value)))


@service.prototype.method("formatRange", 2)
def format_range(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    return joined(service.formatter(fn, this).range_parts(*range_ends(start, end)))


@service.prototype.method("formatRangeToParts", 2)
def format_range_to_parts(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    return parts_array(fn.realm, service.formatter(fn, this).range_parts(*range_ends(start, end)), "source")


def range_ends(start: Value, end: Value) -> tuple[Decimal, Decimal]:
    if start is None or end is None:
        raise type_error(f"Invalid {'start' if start is None else 'end'} : undefined")
    first, last = to_decimal(start), to_decimal(end)
    if first.is_nan() or last.is_nan():
        raise range_error(f"Invalid {'start' if first.is_nan() else 'end'} : NaN")
    return first, last


def number_to_locale_string(realm: Realm, number: Value, locales: Value, options: Value) -> str:
    if options is None:
        return _plain_formatter(match_locales(realm, locales)).format(to_decimal(number))
    return number_formatter(_read_style(realm, locales, options)[1]).format(to_decimal(number))


@lru_cache(maxsize=32)
def _plain_formatter(match: Match) -> NumberFormatter:
    return number_formatter(NumberStyle(match.locale, numbering_system(Resolution(match), None)))
