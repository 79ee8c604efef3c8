"""The eight kinds of Temporal object. Each is immutable, and checks its range when it is made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from glassjs.builtins.date.zones import Zone
from glassjs.builtins.temporal import iso_text
from glassjs.builtins.temporal.calendar_systems import ISO
from glassjs.builtins.temporal.calendars import Calendar, DateDuration
from glassjs.builtins.temporal.differences import Origin, Span
from glassjs.builtins.temporal.local_time import offset_at, to_local
from glassjs.builtins.temporal.options import FULL_PRECISION, Precision
from glassjs.builtins.temporal.units import (
    ALL_UNITS,
    DAY,
    SECOND,
    Unit,
    checked_days,
    checked_epoch,
    checked_local,
    checked_month,
    sign_of,
    truncated_divide,
)
from glassjs.runtime.agent import current_realm
from glassjs.runtime.errors import range_error
from glassjs.runtime.objects import JSObject

_MOST_OF_A_CALENDAR_UNIT = 2**32
_LONGEST_TIME = 2**53 * SECOND


class TemporalObject(JSObject):
    __slots__ = ()

    inspected_as = "temporal"
    title: ClassVar[str]

    def __init__(self) -> None:
        JSObject.__init__(self, current_realm().intrinsic(f"{self.title}.prototype"))

    def text(self) -> str:
        """What `toString` gives with no options."""
        raise NotImplementedError


class InCalendar(TemporalObject):
    """An object that stands for a day: a year and month keeps its first, and a month and day one in a past year."""

    __slots__ = ("days", "calendar")

    def __init__(self, days: int, calendar: Calendar) -> None:
        super().__init__()
        self.days = days
        self.calendar = calendar

    def text(self, show_calendar: str = "auto") -> str:
        date = iso_text.date_text(self.days)
        if self.calendar is ISO and show_calendar in ("auto", "never"):
            return self._shortened(date)
        return date + iso_text.calendar_annotation(self.calendar, show_calendar)

    def _shortened(self, date: str) -> str:
        return date


class PlainDate(InCalendar):
    __slots__ = ()
    title = "Temporal.PlainDate"

    def __init__(self, days: int, calendar: Calendar) -> None:
        super().__init__(checked_days(days), calendar)


class PlainYearMonth(InCalendar):
    __slots__ = ()
    title = "Temporal.PlainYearMonth"

    def __init__(self, days: int, calendar: Calendar) -> None:
        super().__init__(checked_month(days), calendar)

    def _shortened(self, date: str) -> str:
        return date[:-3]


class PlainMonthDay(InCalendar):
    __slots__ = ()
    title = "Temporal.PlainMonthDay"

    def __init__(self, days: int, calendar: Calendar) -> None:
        super().__init__(checked_days(days), calendar)

    def _shortened(self, date: str) -> str:
        return date[-5:]


class PlainTime(TemporalObject):
    __slots__ = ("time",)
    title = "Temporal.PlainTime"

    def __init__(self, time: int) -> None:
        super().__init__()
        self.time = time % DAY

    def text(self, precision: Precision = FULL_PRECISION) -> str:
        return iso_text.time_text(precision.rounding.apply_to_local(self.time), precision)


class WithTime(InCalendar):
    __slots__ = ("time",)

    def __init__(self, local: int, calendar: Calendar) -> None:
        super().__init__(local // DAY, calendar)
        self.time = local % DAY

    @property
    def local(self) -> int:
        return self.days * DAY + self.time


class PlainDateTime(WithTime):
    __slots__ = ()
    title = "Temporal.PlainDateTime"

    def __init__(self, local: int, calendar: Calendar) -> None:
        super().__init__(checked_local(local), calendar)

    @property
    def origin(self) -> Origin:
        return Origin(self.local, None, self.calendar)

    def text(self, show_calendar: str = "auto", precision: Precision = FULL_PRECISION) -> str:
        local = checked_local(precision.rounding.apply_to_local(self.local))
        return iso_text.local_text(local, precision) + iso_text.calendar_annotation(self.calendar, show_calendar)


class ZonedDateTime(WithTime):
    __slots__ = ("epoch", "zone")
    title = "Temporal.ZonedDateTime"

    def __init__(self, epoch: int, zone: Zone, calendar: Calendar) -> None:
        super().__init__(to_local(zone, checked_epoch(epoch)), calendar)
        self.epoch = epoch
        self.zone = zone

    @property
    def origin(self) -> Origin:
        return Origin(self.epoch, self.zone, self.calendar)

    def text(
        self,
        show_calendar: str = "auto",
        precision: Precision = FULL_PRECISION,
        show_zone: str = "auto",
        show_offset: str = "auto",
    ) -> str:
        epoch = precision.rounding.apply_to_epoch(self.epoch)
        offset = offset_at(self.zone, epoch)
        return (
            iso_text.local_text(epoch + offset, precision)
            + ("" if show_offset == "never" else iso_text.rounded_offset_text(offset))
            + iso_text.annotation(self.zone.name, show_zone)
            + iso_text.calendar_annotation(self.calendar, show_calendar)
        )


class Instant(TemporalObject):
    __slots__ = ("epoch",)
    title = "Temporal.Instant"

    def __init__(self, epoch: int) -> None:
        super().__init__()
        self.epoch = checked_epoch(epoch)

    def text(self, precision: Precision = FULL_PRECISION, zone: Zone | None = None) -> str:
        epoch = precision.rounding.apply_to_epoch(self.epoch)
        offset = 0 if zone is None else offset_at(zone, epoch)
        ending = "Z" if zone is None else iso_text.rounded_offset_text(offset)
        return iso_text.local_text(epoch + offset, precision) + ending


class Duration(TemporalObject):
    __slots__ = ("fields",)
    title = "Temporal.Duration"

    def __init__(self, fields: Sequence[int]) -> None:
        """One field for each `Unit`. They are Numbers, so a very large one loses its last digits."""
        super().__init__()
        self.fields = tuple(int(float(field)) for field in fields)
        if min(self.fields) < 0 < max(self.fields):
            raise range_error("The fields of a duration must not have mixed signs")
        span = self.span
        if max(map(abs, span.date[: Unit.DAY])) >= _MOST_OF_A_CALENDAR_UNIT or abs(span.exact) >= _LONGEST_TIME:
            raise range_error("The duration is outside the supported range")

    @classmethod
    def balanced(cls, span: Span, largest: Unit, sign: int = 1) -> Duration:
        """TemporalDurationFromInternal: the time is spread over the units up to the largest, or to days."""
        fields, rest = [*span.date, 0, 0, 0, 0, 0, 0], span.time
        for unit in ALL_UNITS[max(largest, Unit.DAY) :]:
            whole, rest = truncated_divide(rest, unit.length)
            fields[unit] += whole
        return cls([sign * field for field in fields])

    @property
    def span(self) -> Span:
        years, months, weeks, days, hours, minutes, seconds, milli, micro, nano = self.fields
        time = ((((hours * 60 + minutes) * 60 + seconds) * 1000 + milli) * 1000 + micro) * 1000 + nano
        return Span(DateDuration(years, months, weeks, days), time)

    @property
    def sign(self) -> int:
        return sign_of(sum(self.fields))

    @property
    def largest(self) -> Unit:
        return next((unit for unit in ALL_UNITS if self.fields[unit]), Unit.NANOSECOND)

    def times(self, sign: int) -> Duration:
        return self if sign > 0 else Duration([-field for field in self.fields])

    def text(self, precision: Precision = FULL_PRECISION) -> str:
        shown = self
        if not precision.rounding.is_exact:
            date, time = self.span
            shown = Duration.balanced(Span(date, precision.rounding.apply(time)), min(self.largest, Unit.SECOND))
        return iso_text.duration_text(shown.fields, precision)
