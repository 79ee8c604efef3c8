"""Temporal's objects as DateTimeFormat sees them (ECMA-402, "HandleDateTimeValue"), and their `toLocaleString`."""

from __future__ import annotations

from glassjs.builtins.intl import date_formatter as kinds
from glassjs.builtins.intl.date_options import read_settings
from glassjs.builtins.intl.date_time_format import formatter_for
from glassjs.builtins.temporal import objects
from glassjs.builtins.temporal.calendar_systems import ISO
from glassjs.builtins.temporal.units import DAY, MILLISECOND
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

_KINDS: dict[type, kinds.Kind] = {
    objects.PlainDate: kinds.PLAIN_DATE,
    objects.PlainYearMonth: kinds.PLAIN_YEAR_MONTH,
    objects.PlainMonthDay: kinds.PLAIN_MONTH_DAY,
    objects.PlainTime: kinds.PLAIN_TIME,
    objects.PlainDateTime: kinds.PLAIN_DATE_TIME,
    objects.Instant: kinds.INSTANT,
    objects.ZonedDateTime: kinds.ZONED,
}


def is_formattable(value: Value) -> bool:
    return type(value) in _KINDS


def time_of_temporal(value: Value, calendar: str) -> tuple[kinds.Kind, int]:
    if type(value) is objects.ZonedDateTime:
        raise type_error("A DateTimeFormat cannot format a Temporal.ZonedDateTime: use its toLocaleString()")
    return _KINDS[type(value)], _milliseconds(value, calendar)


def temporal_to_locale_string(realm: Realm, value: Value, locales: Value, options: Value) -> str:
    if type(value) is objects.Duration:
        from glassjs.builtins.intl.duration_format import duration_to_locale_string

        return duration_to_locale_string(realm, value, locales, options)
    kind = _KINDS[type(value)]
    settings = read_settings(realm, locales, options, kind, value.zone if kind is kinds.ZONED else None)
    time = _milliseconds(value, settings.style.calendar)
    formatter, zone = formatter_for(settings, kind)
    return formatter.format(time, zone)


def _milliseconds(value: Value, calendar: str) -> int:
    """Since 1970. A plain value counts as if it were in UTC."""
    if isinstance(value, objects.InCalendar) and value.calendar.name != calendar:
        is_partial = isinstance(value, objects.PlainYearMonth | objects.PlainMonthDay)
        if is_partial or value.calendar is not ISO:
            raise range_error(f"Cannot format a date of the calendar {value.calendar.name} in the calendar {calendar}")
    if isinstance(value, objects.Instant | objects.ZonedDateTime):
        return value.epoch // MILLISECOND
    if isinstance(value, objects.PlainDateTime):
        return value.local // MILLISECOND
    return int(value.time if isinstance(value, objects.PlainTime) else value.days * DAY) // MILLISECOND
