"""Time zones, for Date, Intl and Temporal. Only a program that asks for local time pays for importing this."""

from __future__ import annotations

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import cache, lru_cache

from glassjs.builtins.date.calendar import DAY, DAYS_IN_400_YEARS
from glassjs.runtime.effects import effect

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_CYCLE = DAYS_IN_400_YEARS * DAY  # after which dates and weekdays repeat, and so do the rules of daylight saving
_EARLIEST = -2 * _CYCLE  # before any zone's first change
_WEEK = 7 * DAY
_LONG_YEAR = 53 * _WEEK


class Zone:
    """Times and offsets are in milliseconds. `primary` is the one name that all names of this zone share."""

    def __init__(self, name: str, rules: tzinfo, primary: str | None = None, listed: Sequence[int] = ()) -> None:
        self.name = name
        self.primary = primary or name
        self._rules = rules
        self._listed = listed  # when the zone's rules changed; after the last, they repeat each year
        fixed = rules.utcoffset(None)
        self._fixed_offset = None if fixed is None else fixed // _MILLISECOND
        self.offset_at = lru_cache(maxsize=64)(self._offset_at)

    def moment(self, time: int) -> datetime:
        """A moment to which the same rule applies as to the time value."""
        return self._rules.fromutc(_within_reach(time).replace(tzinfo=self._rules))

    def _offset_at(self, time: int) -> int:
        return _offset_of(self.moment(time)) if self._fixed_offset is None else self._fixed_offset

    def offset_of_local(self, local: int, fold: int = 0) -> int:
        """A time that a transition skips or repeats has two offsets: from before it (0), and from after it (1)."""
        if self._fixed_offset is not None:
            return self._fixed_offset
        return _offset_of(_within_reach(local).replace(tzinfo=self._rules, fold=fold))

    def to_utc(self, local: int) -> int:
        return local - self.offset_of_local(local)

    def next_transition(self, time: int) -> int | None:
        """The first time after this one at which the offset changes."""
        listed = self._listed
        found = next(filter(self._is_transition, listed[bisect_right(listed, time) :]), None)
        if found is not None or not listed:
            return found
        start = max(time, listed[-1])
        return next(self._transitions_between(start, start + _LONG_YEAR), None)

    def previous_transition(self, time: int) -> int | None:
        """The last time, up to and including this one, at which the offset changed."""
        listed = self._listed
        yearly = self._transitions_between(max(time - _LONG_YEAR, listed[-1]), time) if listed else ()
        earlier = filter(self._is_transition, reversed(listed[: bisect_right(listed, time)]))
        return max(yearly, default=next(earlier, None))

    def _is_transition(self, time: int) -> bool:
        return self._offset_at(time - 1) != self._offset_at(time)

    def _transitions_between(self, start: int, end: int) -> Iterator[int]:
        """By bisection, since `zoneinfo` tells only offsets. Yearly transitions are always more than a week apart."""
        for first in range(start, end, _WEEK):
            week, before = range(first, min(first + _WEEK, end) + 1), self._offset_at(first)
            if self._offset_at(week[-1]) != before:
                yield week[bisect_left(week, True, key=lambda time: self._offset_at(time) != before)]


def _within_reach(time: int) -> datetime:
    return _EPOCH + _MILLISECOND * (max(time, _EARLIEST) if time < _CYCLE else _CYCLE + time % _CYCLE)


def _offset_of(moment: datetime) -> int:
    return (moment.utcoffset() or timedelta()) // _MILLISECOND


def named_zone(name: str) -> Zone | None:
    """The zone of an IANA name in any case."""
    if name.isascii() and name.upper() == "UTC":
        return UTC_ZONE
    from glassjs.builtins.date.zone_database import proper_name

    proper = proper_name(name)
    return None if proper is None else _load(proper)


@cache
def _load(name: str) -> Zone:
    from glassjs.builtins.date.zone_database import primary_names, read_zone

    rules, listed = read_zone(name)
    return Zone(name, rules, primary_names()[name], listed)


@cache
def offset_zone(minutes: int) -> Zone:
    """The zone that is always this far east of Greenwich, named as in `+05:30`."""
    name = f"{'-' if minutes < 0 else '+'}{abs(minutes) // 60:02}:{abs(minutes) % 60:02}"
    return Zone(name, timezone(timedelta(minutes=minutes)))


UTC_ZONE = Zone("UTC", UTC)


def zone_of_setting(setting: str) -> Zone:
    """A zone as TZ gives it: by name, or as a fixed offset west of Greenwich such as `JST-9`. Anything else is UTC."""
    fixed = re.fullmatch(r"[A-Za-z]{3,}([+-]?(?:2[0-3]|[01]?[0-9]))", setting)
    if named := named_zone(setting):
        return named_zone(named.primary) or named  # the system's zone goes by its primary name
    return offset_zone(-60 * int(fixed[1])) if fixed else UTC_ZONE


@effect("clock.zone", is_harmless=True)
def system_zone_setting(variable: str | None = None) -> str:
    """Given the value of TZ, if the program has changed it. A path stands for the system's own zone."""
    setting = (os.environ.get("TZ", "/") if variable is None else variable).removeprefix(":")
    if not setting.startswith("/"):
        return setting
    import tzlocal

    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (LookupError, ValueError, OSError):  # a system whose settings are missing or contradict each other
        return "UTC"
