"""The Chinese and Korean calendars, which follow the true sun and moon.

A month starts on the day of a new moon, and the eleventh holds the winter solstice. If thirteen months lie between
two eleventh ones, the first in which the sun enters no new sign of the zodiac is a leap month. The series are the
usual truncated ones (Meeus, "Astronomical Algorithms", chapters 25 and 49).
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, floor, radians, sin

from glassjs.builtins.date.calendar import join_days
from glassjs.builtins.temporal.calendars import PLAIN_CODES, Calendar, Year

_LUNATION = 29.530588861  # in days
_J2000 = 10957.5  # noon on 1 January 2000, in days since 1970
_FIRST_NEW_MOON = _J2000 + 5.09766
_CENTURY = 36525
_SOLSTICE = 9  # the sign that the sun enters in December

# The correction of a mean new moon, in days: an amplitude, and multiples of the anomaly of the sun, the anomaly of
# the moon, and the moon's argument of latitude.
_LUNAR_TERMS = (
    (-0.40720, 0, 1, 0), (0.17241, 1, 0, 0), (0.01608, 0, 2, 0), (0.01039, 0, 0, 2), (0.00739, -1, 1, 0),
    (-0.00514, 1, 1, 0), (0.00208, 2, 0, 0), (-0.00111, 0, 1, -2), (-0.00057, 0, 1, 2), (0.00056, 1, 2, 0),
    (-0.00042, 0, 3, 0), (0.00042, 1, 0, 2), (0.00038, 1, 0, -2), (-0.00024, -1, 2, 0), (-0.00007, 2, 1, 0),
    (0.00004, 0, 2, -2), (0.00004, 3, 0, 0), (0.00003, 1, 1, -2), (0.00003, 0, 2, 2), (-0.00003, 1, 1, 2),
    (0.00003, -1, 1, 2), (-0.00002, -1, 1, -2), (-0.00002, 1, 3, 0), (0.00002, 0, 4, 0),
)  # fmt: skip
# The pull of the planets, and the turning of the moon's orbit: days, a phase, and degrees for each lunation.
_SLOW_TERMS = (
    (-0.00017, 124.7746, -1.56375588), (0.000325, 299.77, 0.107408), (0.000165, 251.88, 0.016321),
    (0.000164, 251.83, 26.651886), (0.000126, 349.42, 36.412478), (0.000110, 84.66, 18.206239),
    (0.000062, 141.74, 53.303771), (0.000060, 207.14, 2.453732), (0.000056, 154.84, 7.306860),
    (0.000047, 34.52, 27.261239), (0.000042, 207.19, 0.121824), (0.000040, 291.34, 1.844379),
    (0.000037, 161.72, 24.198154), (0.000035, 239.56, 25.513099), (0.000023, 331.55, 3.592518),
)  # fmt: skip
# Nutation, and the pull of Venus, Jupiter and the moon on the earth: degrees, a phase, and degrees for each century.
_SOLAR_TERMS = (
    (0.00478, 214.96, 1934.136), (0.00134, 351.98, 22518.7541), (0.00154, 254.08, 45037.5082),
    (0.00200, 157.05, 32964.3577), (0.00179, 207.85, 445267.1142), (0.00178, 161.39, 20.20),
)  # fmt: skip


def _bounded(centuries: float) -> float:
    """Squares of the time hold for some thousands of years. Further out they are kept constant, or would run away."""
    return min(max(centuries, -30), 30)


def _clock_lag(centuries: float) -> float:
    """ΔT in days: how far the earth's turning lags behind even time. It is a parabola but for the recent past."""
    near = 64 + 65 * centuries
    far = -20 + 32 * (_bounded(centuries) + 1.8) ** 2
    return (max(near, 0) if -3 < centuries < 1 else far) / 86400


def _new_moon(lunation: int) -> float:
    """In days since 1970, counting lunations from January 2000."""
    centuries = lunation * _LUNATION / _CENTURY
    squared = _bounded(centuries) ** 2
    sun = radians(2.5534 + 29.1053567 * lunation)
    moon = radians(201.5643 + 385.81693528 * lunation + 0.0107582 * squared)
    latitude = radians(160.7108 + 390.67050284 * lunation - 0.0016118 * squared)
    eccentricity = 1 - 0.002516 * _bounded(centuries)
    time = _FIRST_NEW_MOON + _LUNATION * lunation + 0.00015437 * squared
    time += sum(
        size * eccentricity ** abs(a) * sin(a * sun + b * moon + c * latitude) for size, a, b, c in _LUNAR_TERMS
    )
    time += sum(size * sin(radians(phase + rate * lunation)) for size, phase, rate in _SLOW_TERMS)
    return time - _clock_lag(centuries)


def _solar_sign(time: float) -> int:
    """How many signs of 30 degrees the sun has passed since the spring equinox of 1999."""
    centuries = (time - _J2000) / _CENTURY
    centuries += _clock_lag(centuries) / _CENTURY
    bounded = _bounded(centuries)
    anomaly = radians(357.52911 + 35999.05029 * centuries)
    longitude = 280.46077 + 36000.76983 * centuries + 0.0003032 * bounded**2  # less the aberration
    longitude += (1.914602 - 0.004817 * bounded) * sin(anomaly)
    longitude += 0.019993 * sin(2 * anomaly) + 0.000289 * sin(3 * anomaly)
    longitude += sum(size * cos(radians(phase + rate * centuries)) for size, phase, rate in _SOLAR_TERMS)
    return floor(longitude / 30)


class Lunisolar(Calendar):
    mean_year = 365.2422
    mean_months = mean_year / _LUNATION
    common_year = 356
    codes = tuple(code + leap for code in PLAIN_CODES[:12] for leap in ("", "L"))

    def __init__(self, name: str, meridians: Sequence[tuple[int | None, float]]) -> None:
        """`meridians` are the hours east of Greenwich at which days start, each from a year on, latest first."""
        super().__init__(name)
        self._meridians = meridians
        self._first_day = lru_cache(maxsize=64)(self._day_of_new_moon)

    def lay_out(self, number: int) -> Year:
        first, leap = self._new_year(number)
        end, next_leap = self._new_year(number + 1)
        starts = [self._first_day(lunation) for lunation in range(first, end + 1)]
        leap_month = next((each - first for each in (leap, next_leap) if each is not None and first < each < end), None)
        return Year(number, starts[0], [end - start for start, end in pairwise(starts)], first, leap_month)

    def _new_year(self, number: int) -> tuple[int, int | None]:
        """The year's first lunation, and the leap month, if any, between the solstices before and after it."""
        eleventh, following = self._eleventh_month(number - 1), self._eleventh_month(number)
        leap = None
        if following - eleventh == 13:
            months = range(eleventh + 1, following)
            leap = next((month for month in months if self._sign_at(month) == self._sign_at(month + 1)), months[-1])
        return eleventh + 2 + (leap is not None and leap <= eleventh + 2), leap

    def _eleventh_month(self, number: int) -> int:
        lunation = floor((join_days(number, 11, 21) - _FIRST_NEW_MOON) / _LUNATION)
        solstice = _SOLSTICE + 12 * (number - 1999)
        while self._sign_at(lunation) >= solstice:
            lunation -= 1
        while self._sign_at(lunation + 1) < solstice:
            lunation += 1
        return lunation

    def _sign_at(self, lunation: int) -> int:
        """Where the sun is at the midnight that starts a month."""
        day = self._first_day(lunation)
        return _solar_sign(day - self._meridian(day))

    def _day_of_new_moon(self, lunation: int) -> int:
        time = _new_moon(lunation)
        return floor(time + self._meridian(time))

    def _meridian(self, time: float) -> float:
        return next(hours for year, hours in self._meridians if year is None or time >= join_days(year, 0, 1)) / 24
