"""Temporal.PlainDate."""

from __future__ import annotations

from glassjs.builtins.temporal.conversions import month_day_of, to_plain_date, to_plain_time
from glassjs.builtins.temporal.declaring import TemporalType, calendar_argument, declare_date_getters, iso_days
from glassjs.builtins.temporal.differences import Origin, Span
from glassjs.builtins.temporal.fields import (
    DATE_FIELDS,
    date_fields,
    date_from,
    merged,
    read_changes,
    to_calendar,
    to_zone,
    year_month_from,
)
from glassjs.builtins.temporal.local_time import start_of_day, to_epoch
from glassjs.builtins.temporal.objects import Duration, PlainDate, PlainDateTime, PlainYearMonth, ZonedDateTime
from glassjs.builtins.temporal.options import Options, to_truncated
from glassjs.builtins.temporal.units import DATE_UNITS, DAY, Unit, checked_local
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

kind = TemporalType(PlainDate, 3, to_plain_date)
kind.from_with_options()
kind.compared_by(lambda date: date.days)
kind.equal_by(lambda date: (date.days, date.calendar))
declare_date_getters(kind)


@kind.constructor
def construct(
    year: Value = None, month: Value = None, day: Value = None, calendar: Value = None, *_: Value
) -> PlainDate:
    date = to_truncated(year, "year"), to_truncated(month, "month"), to_truncated(day, "day")
    chosen = calendar_argument(calendar)
    return PlainDate(iso_days(*date), chosen)


@kind.adding
def add(this: PlainDate, duration: Duration, options: Value) -> Value:
    days = this.calendar.add(this.days, duration.span.with_whole_days().date, Options(options).constrains())
    return PlainDate(days, this.calendar)


@kind.measuring
def until(this: PlainDate, other: PlainDate, options: Value, sign: int) -> Duration:
    difference = Options(options).difference(DATE_UNITS, Unit.DAY, sign)
    span = Span(this.calendar.until(this.days, other.days, difference.largest), 0)
    if span.sign and difference.rounding[:2] != (Unit.DAY, 1):
        span = Origin(this.days * DAY, None, this.calendar).rounded(span, other.days * DAY, difference)
    return Duration.balanced(span, Unit.DAY, sign)


@kind.method("with", 1)
def with_fields(this: PlainDate, changes: Value = None, options: Value = None, *_: Value) -> Value:
    fields = merged(date_fields(this), read_changes(changes, this.calendar, DATE_FIELDS))
    return PlainDate(date_from(this.calendar, fields, Options(options).constrains()), this.calendar)


@kind.method("withCalendar", 1)
def with_calendar(this: PlainDate, calendar: Value = None, *_: Value) -> Value:
    return PlainDate(this.days, to_calendar(calendar))


@kind.method("toPlainYearMonth", 0)
def to_plain_year_month(this: PlainDate, *_: Value) -> Value:
    return PlainYearMonth(year_month_from(this.calendar, date_fields(this)), this.calendar)


@kind.method("toPlainMonthDay", 0)
def to_plain_month_day(this: PlainDate, *_: Value) -> Value:
    return month_day_of(this.days, this.calendar)


@kind.method("toPlainDateTime", 0)
def to_plain_date_time(this: PlainDate, time: Value = None, *_: Value) -> Value:
    return PlainDateTime(this.days * DAY + (0 if time is None else to_plain_time(time).time), this.calendar)


@kind.method("toZonedDateTime", 1)
def to_zoned_date_time(this: PlainDate, item: Value = None, *_: Value) -> Value:
    named = item.get("timeZone") if isinstance(item, JSObject) else None
    zone = to_zone(item if named is None else named)
    time = None if named is None else item.get("plainTime")
    if time is None:
        return ZonedDateTime(start_of_day(zone, this.days), zone, this.calendar)
    local = checked_local(this.days * DAY + to_plain_time(time).time)
    return ZonedDateTime(to_epoch(zone, local), zone, this.calendar)


@kind.method("toString", 0)
def to_string(this: PlainDate, options: Value = None, *_: Value) -> Value:
    return this.text(Options(options).calendar_name())
