"""Time values and the proleptic Gregorian calendar (ECMA-262, "Time Values and Time Range").

A valid time value is an `int` of milliseconds since 1970, and an invalid one is NaN. Python's `datetime` ends at the
year 9999, and these go to 275760.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import isfinite
from typing import NamedTuple

from glassjs.runtime.values import NAN, Value

MINUTE = 60_000
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MAX_TIME = 100_000_000 * DAY
DAYS_IN_400_YEARS = 146_097

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
WEEKDAYS = "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"

_MAX_YEAR = 1_000_000  # as in V8: beyond it, no count of days can bring a date back into range


class Fields(NamedTuple):
    year: int
    month: int  # from 0
    day: int
    hour: int
    minute: int
    second: int
    millisecond: int
    weekday: int  # from 0, for Sunday


def _first_of_march(year: int) -> int:
    """In days since 1970. Years that start in March have their leap day last, which makes the months regular."""
    return 365 * year + year // 4 - year // 100 + year // 400 - 719_468


_MARCH_OF_YEAR_ZERO = _first_of_march(0)


def _days_before(months_since_march: int) -> int:
    return (153 * months_since_march + 2) // 5


def join_days(year: int, month: int, day: int) -> int:
    """Days since 1970. The month counts from 0, and it and the day may overflow."""
    carry, months = divmod(month - 2, 12)
    return _first_of_march(year + carry) + _days_before(months) + day - 1


@lru_cache(maxsize=64)  # programs read several fields of one date in a row
def split_time(time: int) -> Fields:
    days, in_day = time // DAY, time % DAY
    clock = in_day // HOUR, in_day // MINUTE % 60, in_day // 1000 % 60, in_day % 1000
    return tuple.__new__(Fields, (*split_days(days), *clock, (days + 4) % 7))


@lru_cache(maxsize=256)
def split_days(days: int) -> tuple[int, int, int]:
    """The year, the month from 0, and the day."""
    year = (days - _MARCH_OF_YEAR_ZERO + 2) * 400 // DAYS_IN_400_YEARS
    in_year = days - _first_of_march(year)
    if in_year < 0:
        year -= 1
        in_year = days - _first_of_march(year)
    months = (5 * in_year + 2) // 153
    return year + (months + 2) // 12, (months + 2) % 12, in_year - _days_before(months) + 1


@lru_cache(maxsize=256)
def _first_of_month(year: int, month: int) -> float:
    return float(join_days(year, month, 1)) if abs(year + (month - 2) // 12) <= _MAX_YEAR else NAN


def join_time(fields: Sequence[float]) -> Value:
    """The time of a year, month, day, hour, minute, second and millisecond, each of which may overflow into the next.

    This is MakeDay, MakeTime and MakeDate, which round as floating point does. The result is not clipped yet.
    """
    try:
        year, month, day, hour, minute, second, millisecond = map(int, fields)
    except (OverflowError, ValueError):  # an infinity or NaN
        return NAN
    days = _first_of_month(year, month) + day - 1
    time = days * DAY + (float(hour) * HOUR + float(minute) * MINUTE + float(second) * 1000 + millisecond)
    return int(time) if isfinite(time) else NAN


def clip_time(time: float) -> Value:
    """TimeClip."""
    return int(time) if -MAX_TIME <= time <= MAX_TIME else NAN


def full_year(year: float) -> float:
    """MakeFullYear: two digits mean the twentieth century."""
    return 1900 + int(year) if -1 < year < 100 else year
