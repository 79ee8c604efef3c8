"""Time zones, from the IANA database. Only a program that asks for local time pays for importing this."""

from __future__ import annotations

import os
import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from glassjs.builtins.date.calendar import DAY, DAYS_IN_400_YEARS
from glassjs.runtime.effects import effect

_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_CYCLE = DAYS_IN_400_YEARS * DAY  # after which dates and weekdays repeat, and so do the rules of daylight saving
_EARLIEST = -2 * _CYCLE  # before any zone's first change


class Zone:
    def __init__(self, name: str, rules: tzinfo) -> None:
        self.name = name
        self._rules = rules
        fixed = rules.utcoffset(None)
        self._fixed_offset = None if fixed is None else fixed // _MILLISECOND
        self.offset_at = lru_cache(maxsize=64)(self._offset_at)

    def moment(self, time: int) -> datetime:
        """A moment to which the same rule applies as to the time value."""
        return self._rules.fromutc(_within_reach(time).replace(tzinfo=self._rules))

    def _offset_at(self, time: int) -> int:
        return _offset_of(self.moment(time)) if self._fixed_offset is None else self._fixed_offset

    def to_utc(self, local: int) -> int:
        """A time that a change of the clocks skips or repeats takes the offset from before the change."""
        if self._fixed_offset is not None:
            return local - self._fixed_offset
        return local - _offset_of(_within_reach(local).replace(tzinfo=self._rules))


def _within_reach(time: int) -> datetime:
    return _EPOCH + _MILLISECOND * (max(time, _EARLIEST) if time < _CYCLE else _CYCLE + time % _CYCLE)


def _offset_of(moment: datetime) -> int:
    return (moment.utcoffset() or timedelta()) // _MILLISECOND


@lru_cache(maxsize=64)
def named_zone(name: str) -> Zone | None:
    if name.upper() == "UTC":
        return Zone("UTC", UTC)
    try:
        return Zone(name, ZoneInfo(name))
    except (KeyError, ValueError, OSError):
        return None


def zone_of_setting(setting: str) -> Zone:
    """A zone as TZ gives it: by name, or as a fixed offset west of Greenwich such as `JST-9`. Anything else is UTC."""
    fixed = re.fullmatch(r"[A-Za-z]{3,}([+-]?(?:2[0-3]|[01]?[0-9]))", setting)
    return named_zone(setting) or (Zone("", timezone(timedelta(hours=-int(fixed[1])))) if fixed else Zone("UTC", UTC))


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
