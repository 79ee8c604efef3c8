"""Temporal.Duration."""

from __future__ import annotations

from fractions import Fraction

from glassjs.builtins.temporal.conversions import (
    DURATION_FIELDS,
    changed_duration,
    relative_to,
    to_duration,
    to_integral,
)
from glassjs.builtins.temporal.declaring import TemporalType
from glassjs.builtins.temporal.differences import NO_DAYS, Origin, Span
from glassjs.builtins.temporal.objects import Duration
from glassjs.builtins.temporal.options import Options, allowed_unit, to_difference, to_precision
from glassjs.builtins.temporal.units import ALL_UNITS, DAY, Rounding, Unit, sign_of
from glassjs.runtime.errors import range_error
from glassjs.runtime.numerals import from_float
from glassjs.runtime.values import MAX_SAFE_INTEGER, Value

kind = TemporalType(Duration, 0, to_duration)
kind.static("from", 1)(lambda item=None, *_: to_duration(item))
kind.getter("sign", lambda this: this.sign)
kind.getter("blank", lambda this: not this.sign)
kind.method("with", 1)(lambda this, changes=None, *_: changed_duration(this.fields, changes))
kind.method("negated", 0)(lambda this, *_: this.times(-1))
kind.method("abs", 0)(lambda this, *_: Duration([abs(field) for field in this.fields]))


def _declare_field(name: str, unit: Unit) -> None:
    kind.getter(name, lambda this: field if abs(field := this.fields[unit]) <= MAX_SAFE_INTEGER else float(field))


for _name, _unit in DURATION_FIELDS.items():
    _declare_field(_name, _unit)


@kind.constructor
def construct(*values: Value) -> Duration:
    given = dict(zip(DURATION_FIELDS, values, strict=False))
    return Duration([0 if given.get(name) is None else to_integral(given[name], name) for name in DURATION_FIELDS])


def _refuse_calendar_units(*units: Unit) -> None:
    if min(units) < Unit.DAY:
        raise range_error("Years, months and weeks have no fixed length: give a date as the option relativeTo")


@kind.static("compare", 2)
def compare(one: Value = None, two: Value = None, options: Value = None, *_: Value) -> Value:
    first, second, origin = to_duration(one), to_duration(two), relative_to(Options(options))
    if first.fields == second.fields:
        return 0
    largest = min(first.largest, second.largest)
    if origin is not None and origin.zone is not None and largest <= Unit.DAY:
        return sign_of(origin.after(first.span) - origin.after(second.span))
    if origin is None:
        _refuse_calendar_units(largest)
    return sign_of(_nanoseconds(first, origin) - _nanoseconds(second, origin))


def _nanoseconds(duration: Duration, origin: Origin | None) -> int:
    """With days of 24 hours."""
    span = duration.span
    if origin is None or duration.largest >= Unit.DAY:
        return span.exact
    days = origin.calendar.add(origin.days, span.date._replace(days=0)) - origin.days
    return Duration.balanced(Span(NO_DAYS, days * DAY + span.exact), Unit.DAY).span.exact  # which checks the range


@kind.adding
def add(this: Duration, other: Duration, options: Value) -> Value:
    largest = min(this.largest, other.largest)
    if largest < Unit.DAY:
        raise range_error("Years, months and weeks have no fixed length: add each duration to a date instead")
    return Duration.balanced(Span(NO_DAYS, this.span.exact + other.span.exact), largest)


@kind.method("round", 1)
def round_duration(this: Duration, given: Value = None, *_: Value) -> Value:
    options = Options.required(given, "smallestUnit")
    asked_largest, origin = options.unit("largestUnit"), relative_to(options)
    increment, mode, smallest = options.increment(), options.mode("halfExpand"), options.unit("smallestUnit")
    if smallest is None and asked_largest is None:
        raise range_error("The option smallestUnit or largestUnit is required")
    rounding = Rounding(allowed_unit(smallest, "smallestUnit", ALL_UNITS, Unit.NANOSECOND), increment, mode)
    difference = to_difference(asked_largest, rounding, ALL_UNITS, this.largest)
    largest = difference.largest
    if increment > 1 and largest != rounding.unit <= Unit.DAY:
        raise range_error("With a roundingIncrement of days or more, largestUnit must be the same as smallestUnit")
    if origin is None:
        _refuse_calendar_units(this.largest, largest)
        return Duration.balanced(Span(NO_DAYS, rounding.apply(this.span.exact)), largest)
    span = origin.until(origin.after(this.span), difference)
    return Duration.balanced(span, largest if origin.zone is None else max(largest, Unit.HOUR))


@kind.method("total", 1)
def total(this: Duration, given: Value = None, *_: Value) -> Value:
    options = Options.required(given, "unit")
    origin, unit = relative_to(options), allowed_unit(options.unit("unit"), "unit", ALL_UNITS)
    if origin is None:
        _refuse_calendar_units(this.largest, unit)
    exact = Fraction(this.span.exact, unit.length) if origin is None else origin.total(origin.after(this.span), unit)
    return from_float(float(exact))


@kind.method("toString", 0)
def to_string(this: Duration, given: Value = None, *_: Value) -> Value:
    options = Options(given)
    return this.text(to_precision(options.digits(), options.mode("trunc"), options.unit("smallestUnit"), Unit.SECOND))
