"""Temporal.PlainMonthDay."""

from __future__ import annotations

from glassjs.builtins.temporal.conversions import to_plain_month_day
from glassjs.builtins.temporal.declaring import TemporalType, calendar_argument, declare_date_getters, iso_days
from glassjs.builtins.temporal.fields import (
    DATE_FIELDS,
    date_fields,
    date_from,
    merged,
    month_day_from,
    read_changes,
    read_fields,
)
from glassjs.builtins.temporal.iso_parser import REFERENCE_YEAR
from glassjs.builtins.temporal.objects import PlainDate, PlainMonthDay
from glassjs.builtins.temporal.options import Options, to_truncated
from glassjs.runtime.operations import require_object
from glassjs.runtime.values import Value

_OWN_FIELDS = "monthCode", "day"

kind = TemporalType(PlainMonthDay, 2, to_plain_month_day)
kind.from_with_options()
kind.equal_by(lambda day: (day.days, day.calendar))
declare_date_getters(kind, ("calendarId", *_OWN_FIELDS))


@kind.constructor
def construct(
    month: Value = None, day: Value = None, calendar: Value = None, year: Value = None, *_: Value
) -> PlainMonthDay:
    date = to_truncated(month, "month"), to_truncated(day, "day")
    chosen = calendar_argument(calendar)
    return PlainMonthDay(iso_days(REFERENCE_YEAR if year is None else to_truncated(year, "year"), *date), chosen)


@kind.method("with", 1)
def with_fields(this: PlainMonthDay, changes: Value = None, options: Value = None, *_: Value) -> Value:
    fields = merged(date_fields(this, _OWN_FIELDS), read_changes(changes, this.calendar, DATE_FIELDS))
    return PlainMonthDay(month_day_from(this.calendar, fields, Options(options).constrains()), this.calendar)


@kind.method("toPlainDate", 1)
def to_plain_date(this: PlainMonthDay, item: Value = None, *_: Value) -> Value:
    year = read_fields(require_object(item, "The argument"), this.calendar, ("year",))
    return PlainDate(date_from(this.calendar, date_fields(this, _OWN_FIELDS) | year), this.calendar)


@kind.method("toString", 0)
def to_string(this: PlainMonthDay, options: Value = None, *_: Value) -> Value:
    return this.text(Options(options).calendar_name())
