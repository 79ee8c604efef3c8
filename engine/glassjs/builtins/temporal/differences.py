"""Durations between two points in time, and their rounding, where months and even days differ in length."""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple

from glassjs.builtins.date.zones import Zone
from glassjs.builtins.temporal.calendars import Calendar, DateDuration
from glassjs.builtins.temporal.local_time import to_epoch, to_local
from glassjs.builtins.temporal.options import Difference
from glassjs.builtins.temporal.units import (
    DAY,
    Rounding,
    Unit,
    checked_epoch,
    checked_local,
    sign_of,
    truncated_divide,
)

NO_DAYS = DateDuration()


class Span(NamedTuple):
    """The specification's Internal Duration Record: a part for the calendar, and exact nanoseconds."""

    date: DateDuration
    time: int

    @property
    def sign(self) -> int:
        return sign_of(next(filter(None, (*self.date, self.time)), 0))

    @property
    def exact(self) -> int:
        """The days, taken as 24 hours each, and the time."""
        return self.date.days * DAY + self.time

    def with_whole_days(self) -> Span:
        days, time = truncated_divide(self.exact, DAY)
        return Span(self.date._replace(days=days), time)


class _Nudge(NamedTuple):
    span: Span
    end: int
    has_grown: bool  # whether rounding has reached the next unit, which may then carry into a larger one


class _Window(NamedTuple):
    """The two multiples of an increment between which a duration ends."""

    whole: int  # how many of the unit, at the nearer end
    progress: Fraction
    near: _Nudge
    far: _Nudge


def _truncated(date: DateDuration, unit: Unit, count: int) -> DateDuration:
    """The larger units as they are, `count` of this one, and none of the smaller ones."""
    return DateDuration._make([*date[:unit], count, 0, 0, 0][:4])


class Origin:
    """The point from which a duration is measured: an instant in a zone, or with no zone a local time."""

    def __init__(self, point: int, zone: Zone | None, calendar: Calendar) -> None:
        self.point = point
        self.zone = zone
        self.calendar = calendar
        self.days, self.time = divmod(point if zone is None else to_local(zone, point), DAY)

    def _on_day(self, days: int) -> int:
        """The same time on the clock, on another day."""
        local = days * DAY + self.time
        return local if self.zone is None else to_epoch(self.zone, local)

    def _after_date(self, date: DateDuration, constrains: bool = True) -> int:
        return self._on_day(self.calendar.add(self.days, date, constrains)) if any(date) else self.point

    def after(self, span: Span, constrains: bool = True) -> int:
        """The date moves the clock's reading, and the time is then exact."""
        if self.zone is not None:
            return checked_epoch(self._after_date(span.date, constrains) + span.time)
        days, time = divmod(self.time + span.exact, DAY)
        return self.calendar.add(self.days, span.date._replace(days=days), constrains) * DAY + time

    def _until(self, end: int, largest: Unit) -> Span:
        """DifferenceISODateTime and DifferenceZonedDateTime."""
        if self.zone is None:
            checked_local(self.point), checked_local(end)
        days, time = divmod(end if self.zone is None else to_local(self.zone, end), DAY)
        if largest > Unit.DAY or days == self.days:
            return Span(NO_DAYS, end - self.point)
        sign = sign_of(end - self.point)
        if sign_of(time - self.time) == -sign:
            days -= sign
        while sign_of(time := end - self._on_day(days)) == -sign:
            days -= sign
        return Span(self.calendar.until(self.days, days, largest), time)

    def until(self, end: int, difference: Difference) -> Span:
        if end == self.point and self.zone is None:
            return Span(NO_DAYS, 0)
        span = self._until(end, difference.largest)
        return span if difference.rounding.is_exact else self.rounded(span, end, difference)

    def total(self, end: int, unit: Unit) -> Fraction:
        if end == self.point and self.zone is None:
            return Fraction(0)
        span = self._until(end, unit)
        if not self._is_uneven(unit):
            return Fraction(span.exact, unit.length)
        window = self._window(span, end, unit, 1)
        return window.whole + (span.sign or 1) * window.progress

    def _is_uneven(self, unit: Unit) -> bool:
        return unit < Unit.DAY or (unit is Unit.DAY and self.zone is not None)

    def rounded(self, span: Span, end: int, difference: Difference) -> Span:
        """RoundRelativeDuration."""
        largest, rounding = difference
        if self._is_uneven(rounding.unit):
            nudge = self._nudge_to_uneven_unit(span, end, rounding)
        elif self.zone is not None and largest <= Unit.DAY:
            nudge = self._nudge_within_zoned_day(span, rounding)
        else:
            nudge = _nudge_evenly(span, end, difference)
        if nudge.has_grown and rounding.unit is not Unit.WEEK:
            return self._carried(nudge, span.sign or 1, min(rounding.unit, Unit.DAY), largest)
        return nudge.span

    def _window(self, span: Span, end: int, unit: Unit, increment: int) -> _Window:
        sign, date = span.sign or 1, span.date
        count = date[unit] + (truncated_divide(date.days, 7)[0] if unit is Unit.WEEK else 0)
        count = truncated_divide(count, increment)[0] * increment
        near, far = self._multiple(date, unit, count, False), self._multiple(date, unit, count + sign * increment, True)
        if sign * (end - far.end) > 0:  # a constrained day of the month can leave the end beyond the next multiple
            count += sign * increment
            near, far = far, self._multiple(date, unit, count + sign * increment, True)
        return _Window(count, Fraction(end - near.end, far.end - near.end or 1), near, far)

    def _multiple(self, date: DateDuration, unit: Unit, count: int, has_grown: bool) -> _Nudge:
        date = _truncated(date, unit, count)
        return _Nudge(Span(date, 0), self._after_date(date), has_grown)

    def _nudge_to_uneven_unit(self, span: Span, end: int, rounding: Rounding) -> _Nudge:
        window = self._window(span, end, rounding.unit, rounding.increment)
        goes_up = rounding.goes_up(abs(window.whole) // rounding.increment, window.progress, span.sign < 0)
        return window.far if goes_up else window.near

    def _nudge_within_zoned_day(self, span: Span, rounding: Rounding) -> _Nudge:
        """What rounding takes past the end of the day, of whatever length, is rounded again in the next."""
        sign, days = span.sign or 1, self.calendar.add(self.days, span.date)
        start, end = self._on_day(days), self._on_day(days + sign)
        time = rounding.apply(span.time)
        if sign_of(start + time - end) == -sign:
            return _Nudge(Span(span.date, time), start + time, False)
        time = rounding.apply(start + time - end)
        return _Nudge(Span(span.date._replace(days=span.date.days + sign), time), end + time, True)

    def _carried(self, nudge: _Nudge, sign: int, smallest: Unit, largest: Unit) -> Span:
        """BubbleRelativeDuration: twelve months become a year, and so on. Weeks appear only if they are asked for."""
        span = nudge.span
        for unit in map(Unit, range(smallest - 1, largest - 1, -1)):
            if unit is not Unit.WEEK or largest is Unit.WEEK:
                larger = self._multiple(span.date, unit, span.date[unit] + sign, True)
                if sign_of(nudge.end - larger.end) == -sign:
                    break
                span = larger.span
        return span


def _nudge_evenly(span: Span, end: int, difference: Difference) -> _Nudge:
    """NudgeToDayOrTime."""
    time = difference.rounding.apply(span.exact)
    new_days = truncated_divide(time, DAY)[0] - truncated_divide(span.exact, DAY)[0]
    rounded = Span(span.date._replace(days=0), time)
    if difference.largest <= Unit.DAY:
        rounded = rounded.with_whole_days()
    return _Nudge(rounded, end + time - span.exact, sign_of(new_days) == sign_of(span.exact))
