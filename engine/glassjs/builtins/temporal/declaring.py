"""Declaring a Temporal type, with the members that several types have in common."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any, Generic, TypeVar

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.builtins.temporal.calendar_systems import ISO, calendar_named
from glassjs.builtins.temporal.calendars import Calendar
from glassjs.builtins.temporal.conversions import to_duration
from glassjs.builtins.temporal.fields import require_string
from glassjs.builtins.temporal.objects import Duration, InCalendar, TemporalObject
from glassjs.builtins.temporal.options import to_truncated
from glassjs.builtins.temporal.units import MILLISECOND, TIME_FIELDS, TIME_UNITS, sign_of
from glassjs.runtime.agent import current_realm
from glassjs.runtime.declare import Constructor
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.values import BigInt, Value

T = TypeVar("T", bound=TemporalObject)
F = TypeVar("F", bound=Callable[..., Value])


class TemporalType(Generic[T]):
    """Its methods are plain functions of the checked receiver and the arguments, without the callee."""

    def __init__(self, cls: type[T], length: int, convert: Callable[..., T]) -> None:
        self.title = cls.title
        self._cls = cls
        self._convert = convert
        self._constructor = Constructor(cls.title, length)
        self.prototype = self._constructor.prototype
        self.prototype.tag(cls.title)
        self.method("toJSON", 0)(lambda this, *_: this.text())
        self.method("toLocaleString", 0)(_to_locale_string)
        self.prototype.method("valueOf", 0)(self._refuse_value)

    def _refuse_value(self, *_: Value) -> Value:
        raise type_error(f"A {self.title} is no primitive value: use compare(), equals() or toString()")

    def constructor(self, make: Callable[..., T]) -> None:
        @self._constructor.construct
        def construct(fn: NativeFunction, new_target: JSObject, *arguments: Value) -> Value:
            made = make(*arguments)
            made.set_prototype(prototype_from_constructor(new_target, self.prototype.name))
            return made

    def static(self, name: str, length: int) -> Callable[[F], F]:
        def declare(body: F) -> F:
            self._constructor.method(name, length)(lambda fn, this, *arguments: body(*arguments))
            return body

        return declare

    def method(self, name: str, length: int) -> Callable[[F], F]:
        def declare(body: F) -> F:
            self.prototype.method(name, length)(self._checking(name, body))
            return body

        return declare

    def getter(self, name: str, get: Callable[[T], Value]) -> None:
        self.prototype.getter(name)(self._checking(name, lambda this, *_: get(this)))

    def _checking(self, name: str, body: Callable[..., Value]) -> Callable[..., Value]:
        def call(fn: NativeFunction, this: Value, *arguments: Value) -> Value:
            if type(this) is not self._cls:
                raise incompatible_receiver(f"{self.prototype.name}.{name}", this)
            return body(this, *arguments)

        return call

    def from_with_options(self) -> None:
        self.static("from", 1)(lambda item=None, options=None, *_: self._convert(item, options))

    def compared_by(self, key: Callable[[T], int]) -> None:
        @self.static("compare", 2)
        def compare(one: Value = None, two: Value = None, *_: Value) -> Value:
            return sign_of(key(self._convert(one)) - key(self._convert(two)))

    def equal_by(self, key: Callable[[T], object]) -> None:
        self.method("equals", 1)(lambda this, other=None, *_: key(this) == key(self._convert(other)))

    def adding(self, add: Callable[[T, Duration, Value], Value]) -> None:
        """`add` and `subtract`, from a function of the receiver, a duration and the options."""

        def with_sign(sign: int) -> Callable[..., Value]:
            return lambda this, duration=None, options=None, *_: add(this, to_duration(duration).times(sign), options)

        self.method("add", 1)(with_sign(1))
        self.method("subtract", 1)(with_sign(-1))

    def measuring(self, until: Callable[[T, T, Value, int], Duration]) -> None:
        """`until` and `since`, from a function of the receiver, the other, the options and the sign of the result."""

        def with_sign(sign: int) -> Callable[..., Value]:
            def measure(this: T, other: Value = None, options: Value = None, *_: Value) -> Value:
                end = self._convert(other)
                if isinstance(this, InCalendar) and isinstance(end, InCalendar) and this.calendar is not end.calendar:
                    raise range_error(
                        f"Cannot measure between the calendars {this.calendar.name} and {end.calendar.name}"
                    )
                return until(this, end, options, sign)

            return measure

        self.method("until", 1)(with_sign(1))
        self.method("since", 1)(with_sign(-1))


def _to_locale_string(this: TemporalObject, locales: Value = None, options: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.temporal_values import temporal_to_locale_string

    return temporal_to_locale_string(current_realm(), this, locales, options)


def _iso_week(this: InCalendar) -> tuple[int | None, int | None]:
    """The year and the number of the week, which are those of its Thursday. Other calendars have no such rule."""
    if this.calendar is not ISO:
        return None, None
    thursday = this.days - (this.days + 3) % 7 + 3
    year = ISO.date_of(thursday).year
    return year.number, (thursday - year.starts[0]) // 7 + 1


def _era(this: InCalendar) -> tuple[str | None, int | None]:
    return this.calendar.era_of(this.days) or (None, None)


_DATE_GETTERS: dict[str, Callable[[Any, Any], Value]] = {
    "calendarId": lambda this, date: this.calendar.name,
    "era": lambda this, date: _era(this)[0],
    "eraYear": lambda this, date: _era(this)[1],
    "year": lambda this, date: date.year.number,
    "month": lambda this, date: date.month,
    "monthCode": lambda this, date: date.code,
    "day": lambda this, date: date.day,
    "dayOfWeek": lambda this, date: (this.days + 3) % 7 + 1,
    "dayOfYear": lambda this, date: this.days - date.year.starts[0] + 1,
    "weekOfYear": lambda this, date: _iso_week(this)[1],
    "yearOfWeek": lambda this, date: _iso_week(this)[0],
    "daysInWeek": lambda this, date: 7,
    "daysInMonth": lambda this, date: date.year.lengths[date.month - 1],
    "daysInYear": lambda this, date: date.year.length,
    "monthsInYear": lambda this, date: len(date.year.lengths),
    "inLeapYear": lambda this, date: date.year.length > this.calendar.common_year,
}


def declare_date_getters(kind: TemporalType[Any], names: Collection[str] = _DATE_GETTERS) -> None:
    def declare(name: str, get: Callable[[Any, Any], Value]) -> None:
        kind.getter(name, lambda this: get(this, this.calendar.date_of(this.days)))

    for name in names:
        declare(name, _DATE_GETTERS[name])


def declare_time_getters(kind: TemporalType[Any]) -> None:
    def declare(name: str, length: int, count: int) -> None:
        kind.getter(name, lambda this: this.time // length % count)

    for name, unit in zip(TIME_FIELDS, TIME_UNITS, strict=True):
        declare(name, unit.length, unit.per_larger)


def declare_epoch_getters(kind: TemporalType[Any]) -> None:
    kind.getter("epochMilliseconds", lambda this: this.epoch // MILLISECOND)
    kind.getter("epochNanoseconds", lambda this: BigInt(this.epoch))


# The arguments of constructors


def calendar_argument(value: Value) -> Calendar:
    return ISO if value is None else calendar_named(require_string(value, "The calendar"))


def time_arguments(values: Sequence[Value]) -> dict[str, int]:
    pairs = zip(TIME_FIELDS, values, strict=False)
    return {name: to_truncated(value, name) for name, value in pairs if value is not None}


def iso_days(year: int, month: int, day: int) -> int:
    return ISO.checked_year(year).days_of(month, day, constrains=False)
