"""The fixed ways to write a valid time value."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.builtins.date.calendar import MINUTE, MONTHS, WEEKDAYS, Fields, split_time

if TYPE_CHECKING:
    from glassjs.builtins.date.zones import Zone

_RECENTLY = 1_767_225_600_000  # the start of 2026: as in V8, a zone goes by the name that it has these days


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
    from glassjs.builtins.intl.zone_names import zone_names

    offset = zone.offset_at(time)
    hours, minutes = divmod(abs(offset) // MINUTE, 60)
    name = zone_names("en", "latn", zone).specific(time, "long", _RECENTLY)
    return f"{_clock(split_time(time + offset))} GMT{'-' if offset < 0 else '+'}{hours:02}{minutes:02} ({name})"


def full_text(time: int, zone: Zone) -> str:
    return f"{date_text(time, zone)} {time_text(time, zone)}"


def _clock(at: Fields) -> str:
    return f"{at.hour:02}:{at.minute:02}:{at.second:02}"


def _year(at: Fields) -> str:
    return f"{'-' if at.year < 0 else ''}{abs(at.year):04}"
