"""Temporal.ZonedDateTime."""

from __future__ import annotations

from fractions import Fraction

from glassjs.builtins.temporal.conversions import to_plain_time, to_zoned_date_time, zoned_from, zoned_options
from glassjs.builtins.temporal.declaring import (
    TemporalType,
    calendar_argument,
    declare_date_getters,
    declare_epoch_getters,
    declare_time_getters,
)
from glassjs.builtins.temporal.fields import (
    DATE_TIME_FIELDS,
    date_fields,
    merged,
    read_changes,
    require_string,
    time_fields,
    to_calendar,
    to_zone,
)
from glassjs.builtins.temporal.iso_parser import Offset
from glassjs.builtins.temporal.iso_text import offset_text
from glassjs.builtins.temporal.local_time import (
    next_transition,
    previous_transition,
    start_of_day,
    to_epoch,
    to_epoch_by_offset,
    zone_named,
)
from glassjs.builtins.temporal.objects import Duration, Instant, PlainDate, PlainDateTime, PlainTime, ZonedDateTime
from glassjs.builtins.temporal.options import Options, check_increment, to_precision
from glassjs.builtins.temporal.units import ALL_UNITS, DAY, HOUR, Rounding, Unit, checked_epoch
from glassjs.runtime.conversions import to_bigint
from glassjs.runtime.errors import range_error
from glassjs.runtime.numerals import from_float
from glassjs.runtime.values import NULL, Value

kind = TemporalType(ZonedDateTime, 2, to_zoned_date_time)
kind.from_with_options()
kind.compared_by(lambda value: value.epoch)
kind.equal_by(lambda value: (value.epoch, value.zone.primary, value.calendar))
declare_date_getters(kind)
declare_time_getters(kind)
declare_epoch_getters(kind)
kind.getter("timeZoneId", lambda this: this.zone.name)
kind.getter("offset", lambda this: _offset_of(this).text)
kind.getter("offsetNanoseconds", lambda this: this.local - this.epoch)
kind.getter("hoursInDay", lambda this: from_float((_day_start(this, 1) - _day_start(this)) / HOUR))
kind.method("startOfDay", 0)(lambda this, *_: _moved(this, _day_start(this)))
kind.method("toInstant", 0)(lambda this, *_: Instant(this.epoch))
kind.method("toPlainDate", 0)(lambda this, *_: PlainDate(this.days, this.calendar))
kind.method("toPlainTime", 0)(lambda this, *_: PlainTime(this.time))
kind.method("toPlainDateTime", 0)(lambda this, *_: PlainDateTime(this.local, this.calendar))


def _moved(this: ZonedDateTime, epoch: int) -> ZonedDateTime:
    return ZonedDateTime(epoch, this.zone, this.calendar)


def _offset_of(this: ZonedDateTime) -> Offset:
    offset = this.local - this.epoch
    return Offset(offset_text(offset), offset, has_seconds=True)


def _day_start(this: ZonedDateTime, days_later: int = 0) -> int:
    return start_of_day(this.zone, this.days + days_later)


@kind.constructor
def construct(epoch: Value = None, zone: Value = None, calendar: Value = None, *_: Value) -> ZonedDateTime:
    checked = checked_epoch(to_bigint(epoch).value)
    return ZonedDateTime(checked, zone_named(require_string(zone, "The time zone")), calendar_argument(calendar))


@kind.adding
def add(this: ZonedDateTime, duration: Duration, options: Value) -> Value:
    return _moved(this, this.origin.after(duration.span, Options(options).constrains()))


@kind.measuring
def until(this: ZonedDateTime, other: ZonedDateTime, options: Value, sign: int) -> Duration:
    difference = Options(options).difference(ALL_UNITS, Unit.HOUR, sign)
    if difference.largest <= Unit.DAY and this.zone.primary != other.zone.primary:
        raise range_error(f"Days cannot be counted between the time zones {this.zone.name} and {other.zone.name}")
    if this.epoch == other.epoch:
        return Duration([0] * len(Unit))
    return Duration.balanced(this.origin.until(other.epoch, difference), max(difference.largest, Unit.HOUR), sign)


@kind.method("with", 1)
def with_fields(this: ZonedDateTime, changes: Value = None, options: Value = None, *_: Value) -> Value:
    fields = date_fields(this) | time_fields(this.time) | {"offset": _offset_of(this), "timeZone": this.zone}
    fields = merged(fields, read_changes(changes, this.calendar, (*DATE_TIME_FIELDS, "offset")))
    return zoned_from(this.calendar, fields, *zoned_options(options, "prefer"))


@kind.method("withPlainTime", 0)
def with_plain_time(this: ZonedDateTime, time: Value = None, *_: Value) -> Value:
    if time is None:
        return _moved(this, _day_start(this))
    return _moved(this, to_epoch(this.zone, this.days * DAY + to_plain_time(time).time))


@kind.method("withTimeZone", 1)
def with_time_zone(this: ZonedDateTime, zone: Value = None, *_: Value) -> Value:
    return ZonedDateTime(this.epoch, to_zone(zone), this.calendar)


@kind.method("withCalendar", 1)
def with_calendar(this: ZonedDateTime, calendar: Value = None, *_: Value) -> Value:
    return ZonedDateTime(this.epoch, this.zone, to_calendar(calendar))


@kind.method("round", 1)
def round_time(this: ZonedDateTime, options: Value = None, *_: Value) -> Value:
    rounding = check_increment(Options.required(options, "smallestUnit").rounding(ALL_UNITS[Unit.DAY :]))
    if rounding.unit is Unit.DAY:
        return _moved(this, _nearest_day_start(this, rounding))
    if rounding.is_exact:
        return _moved(this, this.epoch)
    local = rounding.apply_to_local(this.local)
    return _moved(this, to_epoch_by_offset(this.zone, local, _offset_of(this), "prefer", "compatible"))


def _nearest_day_start(this: ZonedDateTime, rounding: Rounding) -> int:
    start, end = _day_start(this), _day_start(this, 1)
    epoch = min(this.epoch, end - 1)  # where clocks go back over midnight, a day goes on after the next has started
    return end if rounding.goes_up(0, Fraction(epoch - start, end - start), False) else start


@kind.method("getTimeZoneTransition", 1)
def get_time_zone_transition(this: ZonedDateTime, options: Value = None, *_: Value) -> Value:
    direction = Options.required(options, "direction").choice("direction", ("next", "previous"), None)
    epoch = (next_transition if direction == "next" else previous_transition)(this.zone, this.epoch)
    return NULL if epoch is None else _moved(this, epoch)


@kind.method("toString", 0)
def to_string(this: ZonedDateTime, given: Value = None, *_: Value) -> Value:
    options = Options(given)
    show_calendar, digits = options.calendar_name(), options.digits()
    show_offset = options.choice("offset", ("auto", "never"), "auto")
    mode, smallest = options.mode("trunc"), options.unit("smallestUnit")
    show_zone = options.choice("timeZoneName", ("auto", "never", "critical"), "auto")
    return this.text(show_calendar, to_precision(digits, mode, smallest), show_zone, show_offset)
