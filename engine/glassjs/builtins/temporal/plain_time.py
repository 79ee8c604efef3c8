"""Temporal.PlainTime."""

from __future__ import annotations

from glassjs.builtins.temporal.calendar_systems import ISO
from glassjs.builtins.temporal.conversions import to_plain_time
from glassjs.builtins.temporal.declaring import TemporalType, declare_time_getters, time_arguments
from glassjs.builtins.temporal.differences import NO_DAYS, Span
from glassjs.builtins.temporal.fields import read_changes, time_fields, time_from
from glassjs.builtins.temporal.objects import Duration, PlainTime
from glassjs.builtins.temporal.options import Options, check_increment
from glassjs.builtins.temporal.units import TIME_FIELDS, TIME_UNITS, Unit
from glassjs.runtime.values import Value

kind = TemporalType(PlainTime, 0, to_plain_time)
kind.from_with_options()
kind.compared_by(lambda time: time.time)
kind.equal_by(lambda time: time.time)
declare_time_getters(kind)


@kind.constructor
def construct(*values: Value) -> PlainTime:
    return PlainTime(time_from(time_arguments(values), constrains=False))


@kind.adding
def add(this: PlainTime, duration: Duration, options: Value) -> Value:
    return PlainTime(this.time + duration.span.time)


@kind.measuring
def until(this: PlainTime, other: PlainTime, options: Value, sign: int) -> Duration:
    largest, rounding = Options(options).difference(TIME_UNITS, Unit.HOUR, sign)
    return Duration.balanced(Span(NO_DAYS, rounding.apply(other.time - this.time)), largest, sign)


@kind.method("with", 1)
def with_fields(this: PlainTime, changes: Value = None, options: Value = None, *_: Value) -> Value:
    fields = time_fields(this.time) | read_changes(changes, ISO, TIME_FIELDS)
    return PlainTime(time_from(fields, Options(options).constrains()))


@kind.method("round", 1)
def round_time(this: PlainTime, options: Value = None, *_: Value) -> Value:
    rounding = check_increment(Options.required(options, "smallestUnit").rounding(TIME_UNITS))
    return PlainTime(rounding.apply_to_local(this.time))


@kind.method("toString", 0)
def to_string(this: PlainTime, options: Value = None, *_: Value) -> Value:
    return this.text(Options(options).precision())
