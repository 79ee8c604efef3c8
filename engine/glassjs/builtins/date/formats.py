"""The fixed ways to write a valid time value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.builtins.date.calendar import MONTHS, WEEKDAYS, Fields, split_time

if TYPE_CHECKING:
    from glassjs.builtins.date.zones import Zone


def iso_text(time: int) -> str:
    """Such as `2020-01-02T03:04:05.006Z`."""
    at = split_time(time)
    layout = "%04d-%02d-%02dT%02d:%02d:%02d.%03dZ" if 0 <= at[0] <= 9999 else "%+07d-%02d-%02dT%02d:%02d:%02d.%03dZ"
    return layout % (at[0], at[1] + 1, *at[2:7])


def utc_text(time: int) -> str:
    """Such as `Thu, 02 Jan 2020 03:04:05 GMT`."""
    at = split_time(time)
    return f"{WEEKDAYS[at.weekday][:3]}, {at.day:02} {MONTHS[at.month][:3]} {_year(at)} {_clock(at)} GMT"


def date_text(time: int, zone: Zone) -> str:
    """Such as `Thu Jan 02 2020`."""
    at = split_time(time + zone.offset_at(time))
    return f"{WEEKDAYS[at.weekday][:3]} {MONTHS[at.month][:3]} {at.day:02} {_year(at)}"


def time_text(time: int, zone: Zone) -> str:
    """Such as `03:04:05 GMT-0500 (Eastern Standard Time)`."""
    from glassjs.builtins.date.zone_names import long_zone_name, offset_text

    offset = zone.offset_at(time)
    return f"{_clock(split_time(time + offset))} GMT{offset_text(offset)} ({long_zone_name(zone, time)})"


def full_text(time: int, zone: Zone) -> str:
    return f"{date_text(time, zone)} {time_text(time, zone)}"


def _clock(at: Fields) -> str:
    return f"{at.hour:02}:{at.minute:02}:{at.second:02}"


def _year(at: Fields) -> str:
    return f"{'-' if at.year < 0 else ''}{abs(at.year):04}"
