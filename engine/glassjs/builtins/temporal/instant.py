"""Temporal.Instant."""

from __future__ import annotations

from glassjs.builtins.temporal.calendar_systems import ISO
from glassjs.builtins.temporal.conversions import to_instant, to_integral
from glassjs.builtins.temporal.declaring import TemporalType, declare_epoch_getters
from glassjs.builtins.temporal.differences import NO_DAYS, Span
from glassjs.builtins.temporal.fields import to_zone
from glassjs.builtins.temporal.objects import Duration, Instant, ZonedDateTime
from glassjs.builtins.temporal.options import Options, out_of_range, to_precision
from glassjs.builtins.temporal.units import DAY, MILLISECOND, TIME_UNITS, Unit
from glassjs.runtime.conversions import to_bigint
from glassjs.runtime.errors import range_error
from glassjs.runtime.values import Value

kind = TemporalType(Instant, 1, to_instant)
kind.static("from", 1)(lambda item=None, *_: to_instant(item))
kind.compared_by(lambda instant: instant.epoch)
kind.equal_by(lambda instant: instant.epoch)
declare_epoch_getters(kind)


@kind.static("fromEpochNanoseconds", 1)
def from_nanoseconds(epoch: Value = None, *_: Value) -> Instant:
    return Instant(to_bigint(epoch).value)


kind.constructor(from_nanoseconds)


@kind.static("fromEpochMilliseconds", 1)
def from_milliseconds(time: Value = None, *_: Value) -> Instant:
    return Instant(to_integral(time, "epochMilliseconds") * MILLISECOND)


@kind.adding
def add(this: Instant, duration: Duration, options: Value) -> Value:
    date, time = duration.span
    if any(date):
        raise range_error("An instant has no days, weeks, months or years to add to: use a ZonedDateTime")
    return Instant(this.epoch + time)


@kind.measuring
def until(this: Instant, other: Instant, options: Value, sign: int) -> Duration:
    largest, rounding = Options(options).difference(TIME_UNITS, Unit.SECOND, sign)
    return Duration.balanced(Span(NO_DAYS, rounding.apply(other.epoch - this.epoch)), largest, sign)


@kind.method("round", 1)
def round_instant(this: Instant, options: Value = None, *_: Value) -> Value:
    rounding = Options.required(options, "smallestUnit").rounding(TIME_UNITS)
    if DAY % (rounding.increment * rounding.unit.length):
        raise out_of_range("roundingIncrement", rounding.increment)
    return Instant(rounding.apply_to_epoch(this.epoch))


@kind.method("toZonedDateTimeISO", 1)
def to_zoned_date_time(this: Instant, zone: Value = None, *_: Value) -> Value:
    return ZonedDateTime(this.epoch, to_zone(zone), ISO)


@kind.method("toString", 0)
def to_string(this: Instant, given: Value = None, *_: Value) -> Value:
    options = Options(given)
    digits, mode, smallest = options.digits(), options.mode("trunc"), options.unit("smallestUnit")
    zone = options.get("timeZone")
    return this.text(to_precision(digits, mode, smallest), None if zone is None else to_zone(zone))
