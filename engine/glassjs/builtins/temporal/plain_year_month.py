"""Temporal.PlainYearMonth."""

from __future__ import annotations

from glassjs.builtins.temporal.conversions import to_plain_year_month
from glassjs.builtins.temporal.declaring import TemporalType, calendar_argument, declare_date_getters, iso_days
from glassjs.builtins.temporal.differences import NO_DAYS, Origin, Span
from glassjs.builtins.temporal.fields import (
    YEAR_MONTH_FIELDS,
    date_fields,
    date_from,
    merged,
    read_changes,
    read_fields,
    year_month_from,
)
from glassjs.builtins.temporal.objects import Duration, PlainDate, PlainYearMonth
from glassjs.builtins.temporal.options import Options, to_truncated
from glassjs.builtins.temporal.units import DAY, Unit
from glassjs.runtime.errors import range_error
from glassjs.runtime.operations import require_object
from glassjs.runtime.values import Value

_GETTERS = "calendarId era eraYear year month monthCode daysInYear daysInMonth monthsInYear inLeapYear"

kind = TemporalType(PlainYearMonth, 2, to_plain_year_month)
kind.from_with_options()
kind.compared_by(lambda month: month.days)
kind.equal_by(lambda month: (month.days, month.calendar))
declare_date_getters(kind, _GETTERS.split())


@kind.constructor
def construct(
    year: Value = None, month: Value = None, calendar: Value = None, day: Value = None, *_: Value
) -> PlainYearMonth:
    date = to_truncated(year, "year"), to_truncated(month, "month")
    chosen = calendar_argument(calendar)
    return PlainYearMonth(iso_days(*date, 1 if day is None else to_truncated(day, "day")), chosen)


def _first_day(month: PlainYearMonth) -> int:
    """The constructor accepts any day of the month as its reference."""
    return date_from(month.calendar, date_fields(month) | {"day": 1})


@kind.adding
def add(this: PlainYearMonth, duration: Duration, options: Value) -> Value:
    constrains = Options(options).constrains()
    if any(duration.fields[Unit.WEEK :]):
        raise range_error("Only years and months can be added to a year and month")
    return PlainYearMonth(this.calendar.add(_first_day(this), duration.span.date, constrains), this.calendar)


@kind.measuring
def until(this: PlainYearMonth, other: PlainYearMonth, options: Value, sign: int) -> Duration:
    difference = Options(options).difference((Unit.YEAR, Unit.MONTH), Unit.YEAR, sign)
    if this.days == other.days:
        return Duration.balanced(Span(NO_DAYS, 0), Unit.DAY)
    start, end = _first_day(this), _first_day(other)
    span = Span(this.calendar.until(start, end, difference.largest), 0)
    if difference.rounding[:2] != (Unit.MONTH, 1):
        span = Origin(start * DAY, None, this.calendar).rounded(span, end * DAY, difference)
    return Duration.balanced(span, Unit.DAY, sign)


@kind.method("with", 1)
def with_fields(this: PlainYearMonth, changes: Value = None, options: Value = None, *_: Value) -> Value:
    fields = merged(date_fields(this), read_changes(changes, this.calendar, YEAR_MONTH_FIELDS))
    return PlainYearMonth(year_month_from(this.calendar, fields, Options(options).constrains()), this.calendar)


@kind.method("toPlainDate", 1)
def to_plain_date(this: PlainYearMonth, item: Value = None, *_: Value) -> Value:
    day = read_fields(require_object(item, "The argument"), this.calendar, ("day",))
    return PlainDate(date_from(this.calendar, date_fields(this, YEAR_MONTH_FIELDS) | day), this.calendar)


@kind.method("toString", 0)
def to_string(this: PlainYearMonth, options: Value = None, *_: Value) -> Value:
    return this.text(Options(options).calendar_name())
