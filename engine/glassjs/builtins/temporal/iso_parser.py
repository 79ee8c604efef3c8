"""Parsing the strings of RFC 9557, which extends ISO 8601 with annotations in brackets."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from glassjs.builtins.temporal.calendar_systems import ISO, calendar_named
from glassjs.builtins.temporal.calendars import Calendar
from glassjs.builtins.temporal.units import HOUR, MINUTE, SECOND, Unit
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import Throw, range_error

REFERENCE_YEAR = 1972  # the first leap year after 1970, in which every month and day exists
_LONGEST = 1 << 16  # no real string comes near this, and matching one cannot be interrupted


def _clock(name: str, last_second: str) -> str:
    """Hours, then optionally minutes, seconds and a fraction, with colons throughout or with none."""
    seconds = rf"(?P={name}_colon)(?P<{name}_second>{last_second})(?:[.,](?P<{name}_fraction>\d{{1,9}}))?"
    return rf"(?P<{name}_hour>[01]\d|2[0-3])(?:(?P<{name}_colon>:?)(?P<{name}_minute>[0-5]\d)(?:{seconds})?)?"


_YEAR = r"(?P<year>\d{4}|(?!-0{6})[+-]\d{6})"
_MONTH = r"(?P<month>0[1-9]|1[0-2])"
_DAY = r"(?P<day>0[1-9]|[12]\d|3[01])"
_OFFSET = r"(?P<offset>[+-]" + _clock("offset", r"[0-5]\d") + ")"
_TIME = _clock("time", r"[0-5]\d|60") + rf"(?:(?P<z>[zZ])|{_OFFSET})?"
_ZONE = r"[+-](?:[01]\d|2[0-3])(?::?[0-5]\d)?|[A-Za-z._][\w.+-]*(?:/[A-Za-z._][\w.+-]*)*"
_VALUE = r"[A-Za-z\d]+(?:-[A-Za-z\d]+)*"
_ANNOTATION = re.compile(rf"\[(!?)([a-z_][a-z\d_-]*)=({_VALUE})\]", re.ASCII)
_SUFFIX = rf"(?:\[!?(?P<zone>{_ZONE})\])?(?P<annotations>(?:{_ANNOTATION.pattern})*)"

_DATE_TIME, _TIME_ONLY, _YEAR_MONTH, _MONTH_DAY = (
    re.compile(form + _SUFFIX, re.ASCII)
    for form in (
        rf"{_YEAR}(?P<dash>-?){_MONTH}(?P=dash){_DAY}(?:[ tT]{_TIME})?",
        rf"[tT]?{_TIME}",
        rf"{_YEAR}-?{_MONTH}",
        rf"(?:--)?{_MONTH}-?{_DAY}",
    )
)
_OFFSET_ONLY = re.compile(_OFFSET, re.ASCII)
_ZONE_ONLY = re.compile(_ZONE, re.ASCII)
_PART = r"(?:(\d+)(?:[.,](\d{{1,9}})(?=.\Z))?{})?"  # only the last part may have a fraction
_DURATION = re.compile(
    r"([+-]?)P(?!\Z)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?!\Z)" + "".join(map(_PART.format, "HMS")) + ")?",
    re.ASCII | re.IGNORECASE,
)


class Offset(NamedTuple):
    text: str
    nanoseconds: int
    has_seconds: bool


class Parsed(NamedTuple):
    days: int
    time: int | None
    is_utc: bool  # whether the time ends in `Z`
    offset: Offset | None
    zone: str | None
    calendar_name: str

    @property
    def calendar(self) -> Calendar:
        return calendar_named(self.calendar_name)


def _invalid(text: str, what: str) -> Throw:
    return range_error(f"{quote(text)} is not a valid ISO 8601 {what}")


def _billionths(fraction: str | None) -> int:
    return int((fraction or "").ljust(9, "0"))


def _nanoseconds(groups: dict[str, str | None], name: str) -> int:
    hour, minute, second = (int(groups[f"{name}_{part}"] or 0) for part in ("hour", "minute", "second"))
    return hour * HOUR + minute * MINUTE + min(second, 59) * SECOND + _billionths(groups[f"{name}_fraction"])


def _offset(groups: dict[str, str | None]) -> Offset | None:
    if not (text := groups.get("offset")):
        return None
    sign = -1 if text[0] == "-" else 1
    return Offset(text, sign * _nanoseconds(groups, "offset"), groups["offset_second"] is not None)


def _calendar_name(annotations: str) -> str | None:
    """None if an annotation that is marked as critical cannot be honoured."""
    found = _ANNOTATION.findall(annotations)
    calendars = [value for _, key, value in found if key == "u-ca"]
    if any(is_critical and (key != "u-ca" or len(calendars) > 1) for is_critical, key, _ in found):
        return None
    return calendars[0] if calendars else ISO.name


def _match(form: re.Pattern[str], text: str) -> Parsed | None:
    if len(text) > _LONGEST or not (match := form.fullmatch(text)):
        return None
    groups = match.groupdict()
    year = ISO.year(int(groups.get("year", REFERENCE_YEAR)))
    month, day = int(groups.get("month", 1)), int(groups.get("day", 1))
    calendar = _calendar_name(groups["annotations"])
    if day > year.lengths[month - 1] or calendar is None:
        return None
    time = _nanoseconds(groups, "time") if groups.get("time_hour") else None
    return Parsed(
        year.days_of(month, day, False), time, bool(groups.get("z")), _offset(groups), groups["zone"], calendar
    )


def _match_part_of_date(form: re.Pattern[str], text: str) -> Parsed | None:
    """In another calendar, a month and a day would not say which date is meant."""
    parsed = _match(form, text)
    return parsed if parsed and parsed.calendar_name.lower() == ISO.name else None


def _match_time(text: str) -> Parsed | None:
    """A time that could be read as part of a date, such as `1214`, needs its `T`."""
    return None if _match(_YEAR_MONTH, text) or _match(_MONTH_DAY, text) else _match(_TIME_ONLY, text)


def _match_any(text: str) -> Parsed | None:
    parsed = _match(_DATE_TIME, text) or _match_time(text)
    return parsed or _match_part_of_date(_YEAR_MONTH, text) or _match_part_of_date(_MONTH_DAY, text)


def _require(parsed: Parsed | None, text: str, what: str, suits: Callable[[Parsed], object]) -> Parsed:
    if parsed is None or not suits(parsed):
        raise _invalid(text, what)
    return parsed


def _is_plain(parsed: Parsed) -> bool:
    """`Z` names an instant and no local time, so dropping it would be a mistake."""
    return not parsed.is_utc


def parse_date_time(text: str) -> Parsed:
    return _require(_match(_DATE_TIME, text), text, "date without a Z", _is_plain)


def parse_zoned(text: str) -> Parsed:
    return _require(_match(_DATE_TIME, text), text, "date with a time zone in brackets", lambda parsed: parsed.zone)


def parse_plain_or_zoned(text: str) -> Parsed:
    return _require(_match(_DATE_TIME, text), text, "date", lambda parsed: parsed.zone or _is_plain(parsed))


def parse_instant(text: str) -> Parsed:
    what = "date and time with a Z or an offset"
    return _require(_match(_DATE_TIME, text), text, what, lambda parsed: parsed.is_utc or parsed.offset)


def parse_time(text: str) -> int:
    parsed = _match(_DATE_TIME, text) or _match_time(text)
    if parsed is None or parsed.time is None or parsed.is_utc:
        raise _invalid(text, "time without a Z")
    return parsed.time


def parse_year_month(text: str) -> Parsed:
    parsed = _match_part_of_date(_YEAR_MONTH, text) or _match(_DATE_TIME, text)
    return _require(parsed, text, "year and month", _is_plain)


def parse_month_day(text: str) -> Parsed:
    parsed = _match_part_of_date(_MONTH_DAY, text) or _match(_DATE_TIME, text)
    return _require(parsed, text, "month and day", _is_plain)


def parse_offset(text: str) -> Offset:
    match = _OFFSET_ONLY.fullmatch(text)
    offset = _offset(match.groupdict()) if match else None
    if offset is None:
        raise _invalid(text, "offset")
    return offset


def calendar_name_in(text: str) -> str:
    """A calendar is given by its name, or by any string that could have it as an annotation."""
    parsed = _match_any(text)
    return text if parsed is None else parsed.calendar_name


def zone_name_in(text: str) -> str:
    """A time zone is given by its name or offset, or by any string that has one."""
    if len(text) > _LONGEST or _ZONE_ONLY.fullmatch(text) or not (parsed := _match_any(text)):
        return text
    return parsed.zone or ("UTC" if parsed.is_utc else parsed.offset.text if parsed.offset else text)


def parse_duration(text: str) -> list[int]:
    """The ten fields. A fraction of an hour, a minute or a second is spread over the smaller units."""
    if len(text) > _LONGEST or not (match := _DURATION.fullmatch(text)):
        raise _invalid(text, "duration")
    sign, *parts = match.groups("")
    wholes = [part.lstrip("0") for part in (*parts[:4], *parts[4::2])]
    if max(map(len, wholes)) > 20:  # too long for any valid duration, and perhaps for `int`
        raise range_error("The duration is outside the supported range")
    fields = [*(int(whole or 0) for whole in wholes), 0, 0, 0]
    fractions = zip((Unit.HOUR, Unit.MINUTE, Unit.SECOND), parts[5::2], strict=True)
    rest = sum(_billionths(fraction) * unit.length // SECOND for unit, fraction in fractions)
    for unit in tuple(Unit)[Unit.MINUTE :]:
        whole, rest = divmod(rest, unit.length)
        fields[unit] += whole
    return [-field for field in fields] if sign == "-" else fields
