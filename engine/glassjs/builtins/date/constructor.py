"""Date (ECMA-262, "Date Objects", and its part of Annex B)."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from math import isfinite
from typing import TYPE_CHECKING

from glassjs.builtins.date import formats
from glassjs.builtins.date.calendar import DAY, MAX_TIME, MINUTE, Fields, clip_time, full_year, join_time, split_time
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime import symbols
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import ordinary_to_primitive, to_number, to_object, to_primitive, to_string
from glassjs.runtime.declare import Constructor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.numerals import from_float
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import invoke, prototype_from_constructor
from glassjs.runtime.properties import CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.values import NAN, NULL, Value, is_string

if TYPE_CHECKING:
    from glassjs.builtins.date.zones import Zone

constructor = Constructor("Date", 7)
prototype = constructor.prototype

_INVALID = "Invalid Date"
_DEFAULT_FIELDS = NAN, 0, 1, 0, 0, 0, 0

TIME_ZONE: StateKey[str] = StateKey("time zone", is_incidental=True)


class DateObject(JSObject):
    __slots__ = ("time",)

    inspected_as = "date"
    class_name = "Date"

    def __init__(self, proto: JSObject | None, time: Value) -> None:
        JSObject.__init__(self, proto)
        self.time = time  # an `int`, or NaN


def local_zone(realm: Realm) -> Zone:
    return _zone_of_setting(realm.state.get(TIME_ZONE) or _zone_setting(realm))


def _zone_setting(realm: Realm) -> str:
    """The realm keeps only the name, which it asks for once."""
    if TIME_ZONE not in realm.state:
        from glassjs.builtins.date.zones import system_zone_setting

        realm.state[TIME_ZONE] = realm.agent.host.effect(system_zone_setting)
    return realm.state[TIME_ZONE]


@lru_cache(maxsize=8)
def _zone_of_setting(setting: str) -> Zone:
    from glassjs.builtins.date.zones import zone_of_setting

    return zone_of_setting(setting)


def _to_local(realm: Realm, time: int) -> int:
    return time + local_zone(realm).offset_at(time)


@lru_cache(maxsize=64)  # programs read several fields of one date in a row
def _local_fields(setting: str, time: int) -> Fields:
    return split_time(time + _zone_of_setting(setting).offset_at(time))


def _time_value(realm: Realm, time: Value, is_local: bool) -> Value:
    return clip_time(local_zone(realm).to_utc(time) if is_local and abs(time) < MAX_TIME + DAY else time)


@constructor.call
def call_date(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return formats.full_text(now(fn, this), local_zone(fn.realm))


@constructor.construct
def construct_date(fn: NativeFunction, new_target: JSObject, *values: Value) -> Value:
    if len(values) > 1:
        time = _time_value(fn.realm, _from_arguments(values), is_local=True)
    else:
        time = _from_value(fn, values[0]) if values else now(fn, None)
    return DateObject(prototype_from_constructor(new_target, "Date.prototype"), time)


def _from_value(fn: NativeFunction, value: Value) -> Value:
    if type(value) is int or type(value) is float:
        return clip_time(value)
    if isinstance(value, DateObject):
        return value.time
    value = to_primitive(value)
    return parse(fn, None, value) if is_string(value) else clip_time(to_number(value))


def _from_arguments(values: tuple[Value, ...]) -> Value:
    fields = [*values[:7], *_DEFAULT_FIELDS[len(values) :]]
    for index, value in enumerate(fields):
        if type(value) is not int:
            fields[index] = to_number(value)
    fields[0] = full_year(fields[0])
    return join_time(fields)


@constructor.method("now", 0)
def now(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return clip_time(fn.realm.agent.host.now())


@constructor.method("parse", 1)
def parse(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> Value:
    time, is_local = _parser()(to_string(text))
    return _time_value(fn.realm, time, is_local)


@cache
def _parser() -> Callable[[str], tuple[Value, bool]]:
    """Imports the parser on first use, and not again for each date."""
    from glassjs.builtins.date.parser import parse_date

    return parse_date


@constructor.method("UTC", 7)
def utc(fn: NativeFunction, this: Value, *values: Value) -> Value:
    return clip_time(_from_arguments(values))


def _declare_getter(name: str, field: int, is_local: bool, base: int = 0) -> None:
    @prototype.method(name, 0)
    def get_field(fn: NativeFunction, this: Value, *_: Value) -> Value:
        time = this.time if type(this) is DateObject else _this_time(this)
        if time != time:
            return NAN
        if is_local:
            return _local_fields(fn.realm.state.get(TIME_ZONE) or _zone_setting(fn.realm), time)[field] - base
        return split_time(time)[field]


def _declare_setter(name: str, field: int, count: int, is_local: bool) -> None:
    """A setter takes its own field and, if they are given, the smaller ones of the date or of the time."""

    @prototype.method(name, count)
    def set_fields(fn: NativeFunction, this: Value, first: Value = None, *more: Value) -> Value:
        time = _this_time(this)
        numbers = [first if type(first) is int else to_number(first)]
        for value in more[: count - 1]:
            numbers.append(to_number(value))
        return _change_fields(fn.realm, this, time, field, numbers, is_local)


def _change_fields(
    realm: Realm, date: DateObject, time: Value, field: int, numbers: list[float], is_local: bool
) -> Value:
    """The time is the one from before the arguments were converted. Only setting the year revives an invalid date."""
    if time == time:
        time = _to_local(realm, time) if is_local else time
    elif field == 0:
        time = 0
    else:
        return NAN
    fields: list[float] = [*split_time(time)[:7]]
    fields[field : field + len(numbers)] = numbers
    write_barrier(date)
    date.time = _time_value(realm, join_time(fields), is_local)
    return date.time


# In the order of `Fields`, with the number of arguments that each setter takes.
_FIELDS = {"FullYear": 3, "Month": 2, "Date": 1, "Hours": 4, "Minutes": 3, "Seconds": 2, "Milliseconds": 1, "Day": 0}

for _field, (_name, _count) in enumerate(_FIELDS.items()):
    for _infix in "", "UTC":
        _declare_getter(f"get{_infix}{_name}", _field, is_local=not _infix)
        if _count:
            _declare_setter(f"set{_infix}{_name}", _field, _count, is_local=not _infix)
_declare_getter("getYear", 0, is_local=True, base=1900)


@prototype.method("setYear", 1)
def set_year(fn: NativeFunction, this: Value, year: Value = None, *_: Value) -> Value:
    return _change_fields(fn.realm, this, _this_time(this), 0, [full_year(to_number(year))], is_local=True)


@prototype.method("valueOf", 0)
@prototype.method("getTime", 0)
def get_time(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return this.time if type(this) is DateObject else _this_time(this)


@prototype.method("setTime", 1)
def set_time(fn: NativeFunction, this: Value, time: Value = None, *_: Value) -> Value:
    _this_time(this)
    time = clip_time(to_number(time))
    write_barrier(this)
    this.time = time
    return this.time


@prototype.method("getTimezoneOffset", 0)
def get_timezone_offset(fn: NativeFunction, this: Value, *_: Value) -> Value:
    time = _this_time(this)
    return from_float((time - _to_local(fn.realm, time)) / MINUTE) if time == time else NAN


def _declare_local_text(name: str, write: Callable[[int, Zone], str]) -> None:
    @prototype.method(name, 0)
    def to_text(fn: NativeFunction, this: Value, *_: Value) -> Value:
        time = _this_time(this)
        return write(time, local_zone(fn.realm)) if time == time else _INVALID


_declare_local_text("toString", formats.full_text)
_declare_local_text("toDateString", formats.date_text)
_declare_local_text("toTimeString", formats.time_text)


@prototype.method("toISOString", 0)
def to_iso_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    time = _this_time(this)
    if time != time:
        raise range_error("Invalid time value")
    return formats.iso_text(time)


@prototype.method("toUTCString", 0)
def to_utc_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    time = _this_time(this)
    return formats.utc_text(time) if time == time else _INVALID


prototype.alias("toGMTString", "toUTCString")


@prototype.method("toJSON", 1)
def to_json(fn: NativeFunction, this: Value, *_: Value) -> Value:
    target = to_object(this)
    time = to_primitive(target, "number")
    return NULL if type(time) is float and not isfinite(time) else invoke(target, "toISOString")


@prototype.method("toTemporalInstant", 0)
def to_temporal_instant(fn: NativeFunction, this: Value, *_: Value) -> Value:
    from glassjs.builtins.temporal.instant import from_milliseconds

    return from_milliseconds(_this_time(this))


def _declare_locale_text(name: str) -> None:
    @prototype.method(name, 0)
    def to_text(fn: NativeFunction, this: Value, locales: Value = None, options: Value = None, *_: Value) -> Value:
        from glassjs.builtins.intl.date_time_format import date_to_locale_string

        time = _this_time(this)
        if time != time:
            return _INVALID
        return date_to_locale_string(fn.realm, name, time, locales, options)


_declare_locale_text("toLocaleString")
_declare_locale_text("toLocaleDateString")
_declare_locale_text("toLocaleTimeString")


@prototype.method(symbols.TO_PRIMITIVE, 1, CONFIGURABLE)
def date_to_primitive(fn: NativeFunction, this: Value, hint: Value = None, *_: Value) -> Value:
    if not isinstance(this, JSObject):
        raise incompatible_receiver("Date.prototype [ @@toPrimitive ]", this)
    if hint not in ("default", "string", "number"):
        raise type_error(f"Invalid hint: {describe(hint)}")
    return ordinary_to_primitive(this, "number" if hint == "number" else "string")


def _this_time(this: Value) -> Value:
    if not isinstance(this, DateObject):
        raise type_error("this is not a Date object.")
    return this.time
