"""Property bags, such as `{ year: 2024, monthCode: "M02", day: 29 }`: reading them, and finding the date they mean."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeAlias

from glassjs.builtins.date.calendar import join_days
from glassjs.builtins.date.zones import Zone
from glassjs.builtins.temporal.calendar_systems import ISO, calendar_named
from glassjs.builtins.temporal.calendars import Calendar, Year, regulated
from glassjs.builtins.temporal.iso_parser import REFERENCE_YEAR, calendar_name_in, parse_offset, zone_name_in
from glassjs.builtins.temporal.local_time import zone_named
from glassjs.builtins.temporal.objects import InCalendar, PlainTime, ZonedDateTime
from glassjs.builtins.temporal.options import out_of_range, to_truncated
from glassjs.builtins.temporal.units import TIME_FIELDS, TIME_UNITS, checked_days, checked_month, split_clock
from glassjs.runtime.conversions import to_primitive, to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value, flat, is_string

Fields: TypeAlias = dict[str, Any]  # those that are given, already converted

YEAR_MONTH_FIELDS = "year", "month", "monthCode"
DATE_FIELDS = *YEAR_MONTH_FIELDS, "day"
DATE_TIME_FIELDS = *DATE_FIELDS, *TIME_FIELDS
_YEAR_FIELDS = "year", "era", "eraYear"
_MONTH_FIELDS = "month", "monthCode"
_MONTH_CODE = re.compile(r"M(?!00\Z)[0-9]{2}L?")

# Where the reference date of a month and day is looked for: back from the first day, and then on from the second.
_LAST_REFERENCE_DAY = join_days(REFERENCE_YEAR, 11, 31)
_YEARS_BACK, _YEARS_ON = REFERENCE_YEAR - 1900, 2035 - REFERENCE_YEAR


def require_string(value: Value, what: str) -> str:
    if not is_string(value):
        raise type_error(f"{what} must be a string, not {describe(value)}")
    text: str = flat(value)
    return text


def to_calendar(value: Value) -> Calendar:
    if isinstance(value, InCalendar):
        return value.calendar
    return calendar_named(calendar_name_in(require_string(value, "The calendar")))


def to_zone(value: Value) -> Zone:
    if isinstance(value, ZonedDateTime):
        return value.zone
    return zone_named(zone_name_in(require_string(value, "The time zone")))


def calendar_of(bag: JSObject) -> Calendar:
    given = bag if isinstance(bag, InCalendar) else bag.get("calendar")
    return ISO if given is None else to_calendar(given)


def _to_positive(value: Value, name: str) -> int:
    if (whole := to_truncated(value, name)) < 1:
        raise out_of_range(name, whole)
    return whole


def _to_month_code(value: Value, name: str) -> str:
    code = require_string(to_primitive(value, "string"), name)
    if not _MONTH_CODE.fullmatch(code):
        raise out_of_range(name, code)
    return code


_CONVERSIONS: dict[str, Callable[[Value, str], Any]] = {
    "day": _to_positive,
    "era": lambda value, name: to_string(value),
    "month": _to_positive,
    "monthCode": _to_month_code,
    "offset": lambda value, name: parse_offset(require_string(to_primitive(value, "string"), name))._replace(
        has_seconds=True  # only in a string may an offset be rounded to minutes
    ),
    "timeZone": lambda value, name: to_zone(value),
}


def read_fields(bag: JSObject, calendar: Calendar, names: Collection[str], required: Collection[str] = ()) -> Fields:
    """PrepareCalendarFields."""
    fields: Fields = {}
    for name in sorted({*names, *_YEAR_FIELDS} if calendar.eras and "year" in names else names):
        if (value := bag.get(name)) is not None:
            fields[name] = _CONVERSIONS.get(name, to_truncated)(value, name)
        elif name in required:
            _require(fields, name)
    return fields


def read_some_fields(bag: JSObject, calendar: Calendar, names: Collection[str]) -> Fields:
    if not (fields := read_fields(bag, calendar, names)):
        raise type_error(f"The object needs at least one of {', '.join(names)}")
    return fields


def read_changes(bag: Value, calendar: Calendar, names: Collection[str]) -> Fields:
    """The argument of `with`."""
    if not isinstance(bag, JSObject) or isinstance(bag, InCalendar | PlainTime):
        raise type_error(f"The argument must be a plain object of fields, not {describe(bag)}")
    for name in "calendar", "timeZone":
        if bag.get(name) is not None:
            raise type_error(f"The {name} cannot be changed together with other fields")
    return read_some_fields(bag, calendar, names)


def date_fields(value: InCalendar, names: Collection[str] = DATE_FIELDS) -> Fields:
    date = value.calendar.date_of(value.days)
    fields = {"year": date.year.number, "monthCode": date.code, "day": date.day}
    return {name: field for name, field in fields.items() if name in names}


def time_fields(time: int) -> Fields:
    return dict(zip(TIME_FIELDS, split_clock(time), strict=True))


def merged(fields: Fields, changes: Fields) -> Fields:
    """A change replaces every other way of saying the same thing."""
    replaced = {name for group in (_YEAR_FIELDS, _MONTH_FIELDS) if changes.keys() & group for name in group}
    return {name: value for name, value in fields.items() if name not in replaced} | changes


def _require(fields: Fields, *alternatives: str) -> None:
    if fields.keys().isdisjoint(alternatives):
        raise type_error(f"The field {' or '.join(alternatives)} is required")


def _check_presence(fields: Fields, needs_year: bool) -> None:
    """All missing fields are reported, as a TypeError, before any that is out of range."""
    if ("era" in fields) != ("eraYear" in fields):
        raise type_error("The fields era and eraYear must be given together")
    if needs_year:
        _require(fields, "year", "era")
    _require(fields, "day")
    _require(fields, *_MONTH_FIELDS)


def _year(calendar: Calendar, fields: Fields) -> Year:
    number = calendar.year_in_era(fields["era"], fields["eraYear"]) if "era" in fields else fields["year"]
    if fields.get("year", number) != number:
        raise range_error("The year disagrees with era and eraYear")
    return calendar.checked_year(number)


def _month_code(calendar: Calendar, fields: Fields) -> str:
    code: str = fields["monthCode"]
    if code not in calendar.codes:
        raise range_error(f"The calendar {calendar.name} has no month {code}")
    return code


def _days_in(year: Year, calendar: Calendar, fields: Fields, constrains: bool) -> int:
    month = fields.get("month")
    if "monthCode" in fields:
        by_code = calendar.month_of(year, _month_code(calendar, fields), constrains)
        if month not in (None, by_code):
            raise range_error("The month disagrees with monthCode")
        month = by_code
    assert month is not None
    return year.days_of(month, fields["day"], constrains)


def _to_days(calendar: Calendar, fields: Fields, constrains: bool) -> int:
    _check_presence(fields, needs_year=True)
    return _days_in(_year(calendar, fields), calendar, fields, constrains)


def date_from(calendar: Calendar, fields: Fields, constrains: bool = True) -> int:
    return checked_days(_to_days(calendar, fields, constrains))


def year_month_from(calendar: Calendar, fields: Fields, constrains: bool = True) -> int:
    """The first day of the month."""
    return checked_month(_to_days(calendar, fields | {"day": 1}, constrains))


def month_day_from(calendar: Calendar, fields: Fields, constrains: bool = True) -> int:
    """A reference date with that month and day. A year, if there is one, only decides how they are regulated."""
    _check_presence(fields, needs_year=calendar is not ISO and "month" in fields)
    if calendar is ISO:
        year = ISO.year(fields.get("year", REFERENCE_YEAR) % 400)  # any year will do, however far out of range
    elif fields.keys() & _YEAR_FIELDS:
        year = _year(calendar, fields)
    else:
        return _reference_date(calendar, _month_code(calendar, fields), fields["day"], constrains)
    date = calendar.date_of(checked_days(_days_in(year, calendar, fields, constrains)))
    return _reference_date(calendar, date.code, date.day, constrains)


def _reference_date(calendar: Calendar, code: str, day: int, constrains: bool) -> int:
    last = calendar.date_of(_LAST_REFERENCE_DAY).year.number
    longest = 0
    for numbers, latest in (
        (range(last, last - _YEARS_BACK - 1, -1), _LAST_REFERENCE_DAY),
        (range(last, last + _YEARS_ON), None),
    ):
        for start, length in _months_with(code, map(calendar.year, numbers)):
            longest = max(longest, length)
            if day <= length and (latest is None or start + day - 1 <= latest):
                return start + day - 1
    if not constrains:
        raise range_error(f"The calendar {calendar.name} has no day {day} in the month {code}")
    if code.endswith("L") and longest < 30:  # a leap month that is too rare gives way to the usual one
        return _reference_date(calendar, calendar.stand_in(code), day, constrains)
    return _reference_date(calendar, code, longest, constrains)


def _months_with(code: str, years: Iterable[Year]) -> Iterable[tuple[int, int]]:
    """The start and the length of that month, in each year that has it."""
    return ((year.starts[(at := year.codes.index(code))], year.lengths[at]) for year in years if code in year.codes)


def time_from(fields: Fields, constrains: bool = True) -> int:
    return sum(
        regulated(fields.get(name, 0), name, 0, unit.per_larger - 1, constrains) * unit.length
        for name, unit in zip(TIME_FIELDS, TIME_UNITS, strict=True)
    )
