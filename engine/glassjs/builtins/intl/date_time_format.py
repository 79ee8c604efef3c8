"""Intl.DateTimeFormat (ECMA-402, "DateTimeFormat Objects"), and the `toLocale…` methods of Date."""

from __future__ import annotations

from glassjs.builtins.date.calendar import clip_time
from glassjs.builtins.date.constructor import DateObject
from glassjs.builtins.date.zones import UTC_ZONE, Zone
from glassjs.builtins.intl.date_formatter import ANY, DATE, INSTANT, TIME, DateFormatter, Kind, date_formatter
from glassjs.builtins.intl.date_options import DateSettings, read_settings
from glassjs.builtins.intl.date_patterns import components_of
from glassjs.builtins.intl.service import BoundMethod, Resolved, Service, joined, parts_array
from glassjs.runtime.conversions import to_number
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

_KIND_OF_METHOD = {"toLocaleString": INSTANT, "toLocaleDateString": DATE, "toLocaleTimeString": TIME}


def formatter_for(settings: DateSettings, kind: Kind) -> tuple[DateFormatter, Zone]:
    formatter = date_formatter(settings.style, kind)
    if formatter is None:
        raise type_error("The format has none of the fields of this kind of Temporal object")
    return formatter, UTC_ZONE if kind.is_plain else settings.zone


def _create(realm: Realm, locales: Value, options: Value) -> tuple[Resolved, DateSettings]:
    settings = read_settings(realm, locales, options, ANY)
    style, components = settings.style, components_of(formatter_for(settings, ANY)[0].pattern)
    resolved = {
        "locale": settings.tag,
        "calendar": style.calendar,
        "numberingSystem": style.numbering_system,
        "timeZone": settings.zone.name,
        "hourCycle": style.hour_cycle if "hour" in components else None,
        "hour12": style.hour_cycle in ("h11", "h12") if "hour" in components else None,
        **({} if style.date_style or style.time_style else components),
        "dateStyle": style.date_style,
        "timeStyle": style.time_style,
    }
    return resolved, settings


service = Service("DateTimeFormat", _create, has_legacy_call=True)


@service.bound_method("format", 1)
def format_date(fn: BoundMethod, this: Value, value: Value = None, *_: Value) -> Value:
    kind, time = _time_of(fn.formatter, _operand_or_now(fn.realm, value))
    formatter, zone = formatter_for(fn.formatter, kind)
    return formatter.format(time, zone)


@service.prototype.method("formatToParts", 1)
def format_to_parts(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    settings = service.formatter(fn, this)
    kind, time = _time_of(settings, _operand_or_now(fn.realm, value))
    formatter, zone = formatter_for(settings, kind)
    return parts_array(fn.realm, formatter.parts(time, zone))


@service.prototype.method("formatRange", 2)
def format_range(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    return joined(_range_parts(service.formatter(fn, this), start, end))


@service.prototype.method("formatRangeToParts", 2)
def format_range_to_parts(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    return parts_array(fn.realm, _range_parts(service.formatter(fn, this), start, end), "source")


def _range_parts(settings: DateSettings, start: Value, end: Value) -> list[tuple[str, ...]]:
    if start is None or end is None:
        raise type_error(f"Invalid {'startDate' if start is None else 'endDate'} : undefined")
    start, end = _operand(start), _operand(end)
    if type(start) is not type(end) and (isinstance(start, JSObject) or isinstance(end, JSObject)):
        raise type_error("The ends of a range must be of one kind")
    (kind, first), (_, last) = _time_of(settings, start), _time_of(settings, end)
    formatter, zone = formatter_for(settings, kind)
    return formatter.range_parts(first, last, zone)


def _operand_or_now(realm: Realm, value: Value) -> Value:
    return realm.agent.host.now() if value is None else _operand(value)


def _operand(value: Value) -> Value:
    """A Temporal object, or a number."""
    if isinstance(value, JSObject) and type(value) is not DateObject:
        from glassjs.builtins.intl.temporal_values import is_formattable

        if is_formattable(value):
            return value
    return to_number(value)


def _time_of(settings: DateSettings, operand: Value) -> tuple[Kind, int]:
    if isinstance(operand, JSObject):
        from glassjs.builtins.intl.temporal_values import time_of_temporal

        return time_of_temporal(operand, settings.style.calendar)
    time = clip_time(operand)
    if time != time:
        raise range_error("Invalid time value")
    return ANY, time


def date_to_locale_string(realm: Realm, method: str, time: int, locales: Value, options: Value) -> str:
    kind = _KIND_OF_METHOD[method]
    formatter, zone = formatter_for(read_settings(realm, locales, options, kind), kind)
    return formatter.format(time, zone)
