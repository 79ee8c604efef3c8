"""Temporal.PlainDateTime."""

from __future__ import annotations

from glassjs.builtins.temporal.conversions import local_from, to_plain_date_time, to_plain_time
from glassjs.builtins.temporal.declaring import (
    TemporalType,
    calendar_argument,
    declare_date_getters,
    declare_time_getters,
    iso_days,
    time_arguments,
)
from glassjs.builtins.temporal.fields import (
    DATE_TIME_FIELDS,
    date_fields,
    merged,
    read_changes,
    time_fields,
    time_from,
    to_calendar,
    to_zone,
)
from glassjs.builtins.temporal.local_time import to_epoch
from glassjs.builtins.temporal.objects import Duration, PlainDate, PlainDateTime, PlainTime, ZonedDateTime
from glassjs.builtins.temporal.options import Options, check_increment, to_truncated
from glassjs.builtins.temporal.units import ALL_UNITS, DAY, TIME_UNITS, Unit
from glassjs.runtime.values import Value

kind = TemporalType(PlainDateTime, 3, to_plain_date_time)
kind.from_with_options()
kind.compared_by(lambda value: value.local)
kind.equal_by(lambda value: (value.local, value.calendar))
declare_date_getters(kind)
declare_time_getters(kind)
kind.method("toPlainDate", 0)(lambda this, *_: PlainDate(this.days, this.calendar))
kind.method("toPlainTime", 0)(lambda this, *_: PlainTime(this.time))


@kind.constructor
def construct(year: Value = None, month: Value = None, day: Value = None, *rest: Value) -> PlainDateTime:
    date = to_truncated(year, "year"), to_truncated(month, "month"), to_truncated(day, "day")
    time = time_arguments(rest)
    calendar = calendar_argument(rest[len(TIME_UNITS)] if len(rest) > len(TIME_UNITS) else None)
    return PlainDateTime(iso_days(*date) * DAY + time_from(time, constrains=False), calendar)


@kind.adding
def add(this: PlainDateTime, duration: Duration, options: Value) -> Value:
    return PlainDateTime(this.origin.after(duration.span, Options(options).constrains()), this.calendar)


@kind.measuring
def until(this: PlainDateTime, other: PlainDateTime, options: Value, sign: int) -> Duration:
    difference = Options(options).difference(ALL_UNITS, Unit.DAY, sign)
    return Duration.balanced(this.origin.until(other.local, difference), difference.largest, sign)


@kind.method("with", 1)
def with_fields(this: PlainDateTime, changes: Value = None, options: Value = None, *_: Value) -> Value:
    fields = merged(date_fields(this) | time_fields(this.time), read_changes(changes, this.calendar, DATE_TIME_FIELDS))
    return PlainDateTime(local_from(this.calendar, fields, Options(options).constrains()), this.calendar)


@kind.method("withPlainTime", 0)
def with_plain_time(this: PlainDateTime, time: Value = None, *_: Value) -> Value:
    return PlainDateTime(this.days * DAY + (0 if time is None else to_plain_time(time).time), this.calendar)


@kind.method("withCalendar", 1)
def with_calendar(this: PlainDateTime, calendar: Value = None, *_: Value) -> Value:
    return PlainDateTime(this.local, to_calendar(calendar))


@kind.method("round", 1)
def round_time(this: PlainDateTime, options: Value = None, *_: Value) -> Value:
    rounding = check_increment(Options.required(options, "smallestUnit").rounding(ALL_UNITS[Unit.DAY :]))
    return PlainDateTime(rounding.apply_to_local(this.local), this.calendar)


@kind.method("toZonedDateTime", 1)
def to_zoned_date_time(this: PlainDateTime, zone: Value = None, options: Value = None, *_: Value) -> Value:
    chosen = to_zone(zone)
    return ZonedDateTime(to_epoch(chosen, this.local, Options(options).disambiguation()), chosen, this.calendar)


@kind.method("toString", 0)
def to_string(this: PlainDateTime, given: Value = None, *_: Value) -> Value:
    options = Options(given)
    return this.text(options.calendar_name(), options.precision())
