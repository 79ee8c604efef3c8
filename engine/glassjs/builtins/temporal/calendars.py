"""Calendar arithmetic. A calendar only lays out its years (`calendar_systems.py`); all the rest follows from that."""

from __future__ import annotations

from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from glassjs.builtins.temporal.units import MAX_DAYS, Unit, checked_days, sign_of, truncated_divide
from glassjs.runtime.errors import range_error

PLAIN_CODES = tuple(f"M{month:02}" for month in range(1, 14))


class Year:
    """The months of one year. `first_month` counts all the months before it, from any fixed month."""

    def __init__(
        self, number: int, start: int, lengths: Sequence[int], first_month: int, leap_month: int | None = None
    ) -> None:
        """A leap month follows the month of that number, and shares its code."""
        self.number = number
        self.lengths = lengths
        self.starts = tuple(accumulate(lengths, initial=start))  # the last is that of the next year
        self.first_month = first_month
        codes = list(PLAIN_CODES)
        if leap_month is not None:
            codes.insert(leap_month, f"M{leap_month:02}L")
        self.codes = codes[: len(lengths)]

    @property
    def length(self) -> int:
        return self.starts[-1] - self.starts[0]

    def days_of(self, month: int, day: int, constrains: bool) -> int:
        month = regulated(month, "month", 1, len(self.lengths), constrains)
        return self.starts[month - 1] + regulated(day, "day", 1, self.lengths[month - 1], constrains) - 1


class CalendarDate(NamedTuple):
    year: Year
    month: int  # from 1, counting a leap month
    day: int

    @property
    def code(self) -> str:
        return self.year.codes[self.month - 1]


class Era(NamedTuple):
    """Its year 1 is the calendar's `first_year`, and with a `step` of -1 it counts backwards from there."""

    name: str
    first_year: int = 1
    step: int = 1
    start: int | None = None  # its first day, if that is not the start of its year 1


class DateDuration(NamedTuple):
    years: int = 0
    months: int = 0
    weeks: int = 0
    days: int = 0


def regulated(value: int, what: str, least: int, most: int, constrains: bool) -> int:
    if not constrains and not least <= value <= most:
        raise range_error(f"The {what} must be from {least} to {most}")
    return min(max(value, least), most)


class Calendar(ABC):
    mean_year = 365.2425  # in days; this and `mean_months` give the first guess of a year
    mean_months = 12.0
    common_year = 365  # the most days that a year has without being a leap year
    codes: Sequence[str] = PLAIN_CODES[:12]  # of the months that any year has
    eras: Sequence[Era] = ()  # latest first
    era_aliases: Mapping[str, str] = {}

    def __init__(self, name: str) -> None:
        self.name = name
        self.year = lru_cache(maxsize=256)(self.lay_out)
        self.date_of = lru_cache(maxsize=64)(self._date_of)  # programs read several fields of one date in a row

    @abstractmethod
    def lay_out(self, number: int) -> Year: ...

    def stand_in(self, leap_code: str) -> str:
        """The month that takes the place of a leap month in a year that lacks it."""
        return leap_code.removesuffix("L")

    def _date_of(self, days: int) -> CalendarDate:
        year = self.year(1 + int((days - self.year(1).starts[0]) // self.mean_year))
        while not year.starts[0] <= days < year.starts[-1]:
            year = self.year(year.number + (1 if days >= year.starts[0] else -1))
        month = bisect_right(year.starts, days)
        return CalendarDate(year, month, days - year.starts[month - 1] + 1)

    def checked_year(self, number: int) -> Year:
        """Refuse a year that is far out of range before laying it out. The date itself is checked later."""
        if abs(number) > MAX_DAYS // 300:
            raise range_error("The year is outside the supported range")
        return self.year(number)

    def month_of(self, year: Year, code: str, constrains: bool) -> int:
        if code not in year.codes and not constrains:
            raise range_error(f"The year {year.number} has no month {code}")
        return year.codes.index(code if code in year.codes else self.stand_in(code)) + 1

    def era_of(self, days: int) -> tuple[str, int] | None:
        """The era's name, and the year within it."""
        number = self.date_of(days).year.number
        for era in self.eras:
            if era is self.eras[-1] or (number >= era.first_year if era.start is None else days >= era.start):
                return era.name, (number - era.first_year) * era.step + 1
        return None

    def year_in_era(self, name: str, era_year: int) -> int:
        for era in self.eras:
            if era.name == self.era_aliases.get(name, name):
                return era.first_year + (era_year - 1) * era.step
        raise range_error(f"The calendar {self.name} has no era {name}")

    def add(self, days: int, duration: DateDuration, constrains: bool = True) -> int:
        """CalendarDateAdd: first the years, then the months, and the day is regulated before the rest is added."""
        if duration.years or duration.months:
            date = self.date_of(days)
            year = self.checked_year(date.year.number + duration.years)
            year, month = self._balance(year, self.month_of(year, date.code, constrains) + duration.months)
            days = year.days_of(month, date.day, constrains)
        return checked_days(days + 7 * duration.weeks + duration.days)

    def _balance(self, year: Year, month: int) -> tuple[Year, int]:
        index = year.first_month + month - 1
        year = self.checked_year(year.number + int((month - 1) // self.mean_months))
        while not 0 <= index - year.first_month < len(year.lengths):
            year = self.year(year.number + (1 if index >= year.first_month else -1))
        return year, index - year.first_month + 1

    def until(self, start: int, end: int, largest: Unit) -> DateDuration:
        """CalendarDateUntil: the most of each unit that does not pass the end, even before a day is constrained."""
        if largest is Unit.DAY or start == end:
            return DateDuration(days=end - start)
        if largest is Unit.WEEK:
            return DateDuration(0, 0, *truncated_divide(end - start, 7))
        sign, first, last = sign_of(end - start), self.date_of(start), self.date_of(end)
        years = last.year.number - first.year.number if largest is Unit.YEAR else 0
        if years and self._passes(first, last, sign):
            years -= sign
        year = self.year(first.year.number + years)
        month = self.month_of(year, first.code, True)
        months = last.year.first_month + last.month - year.first_month - month
        if sign * (first.day - last.day) > 0:
            months -= sign
        year, month = self._balance(year, month + months)
        return DateDuration(years, months, 0, end - year.days_of(month, first.day, True))

    def _passes(self, first: CalendarDate, last: CalendarDate, sign: int) -> bool:
        """Whether the first date's month and day, in the last date's year, lie beyond that date."""
        by_code = (first.code, first.day), (last.code, last.day)
        by_number = (self.month_of(last.year, first.code, True), first.day), (last.month, last.day)
        return any(moved > goal if sign > 0 else moved < goal for moved, goal in (by_code, by_number))
