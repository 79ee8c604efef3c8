"""The `toLocale…` methods of Date. There is one locale, en-US, with the common options of Intl.DateTimeFormat."""

from __future__ import annotations

from typing import TypeAlias

from glassjs.builtins.date.calendar import MONTHS, WEEKDAYS, Fields, split_time
from glassjs.builtins.date.zone_names import long_zone_name, short_zone_name
from glassjs.builtins.date.zones import Zone, named_zone
from glassjs.builtins.locale_options import LocaleOptions
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error

Parts: TypeAlias = dict[str, str]  # the parts to show, by the name of their option, each with its width

_NUMERIC = "numeric", "2-digit"
_NAME_LENGTHS = {"long": None, "short": 3, "narrow": 1}
_WIDTHS = {
    "weekday": (*_NAME_LENGTHS,), "year": _NUMERIC, "month": (*_NUMERIC, *_NAME_LENGTHS), "day": _NUMERIC,
    "hour": _NUMERIC, "minute": _NUMERIC, "second": _NUMERIC, "timeZoneName": ("long", "short"),
}  # fmt: skip
_DATE = dict.fromkeys(("year", "month", "day"), "numeric")
_TIME = dict.fromkeys(("hour", "minute", "second"), "numeric")
_ANY_DATE, _ANY_TIME = {*_DATE, "weekday"}, {*_TIME, "fractionalSecondDigits"}
_STYLES = {
    "dateStyle": {
        "full": {**_DATE, "month": "long", "weekday": "long"},
        "long": {**_DATE, "month": "long"},
        "medium": {**_DATE, "month": "short"},
        "short": {**_DATE, "year": "2-digit"},
    },
    "timeStyle": {
        "full": {**_TIME, "timeZoneName": "long"},
        "long": {**_TIME, "timeZoneName": "short"},
        "medium": _TIME,
        "short": {"hour": "numeric", "minute": "numeric"},
    },
}


def format_for_locale(time: int, local_zone: Zone, options: LocaleOptions, of_date: bool, of_time: bool) -> str:
    """The flags say what the method shows unless it is told otherwise."""
    cycle, zone = _hour_cycle(options), _requested_zone(options) or local_zone
    parts = _requested_parts(options, of_date, of_time)
    at = split_time(time + zone.offset_at(time))
    date, clock = _date_text(at, parts), _clock_text(at, parts, cycle)
    if "timeZoneName" in parts:
        name = (long_zone_name if parts["timeZoneName"] == "long" else short_zone_name)(zone, time)
        clock = f"{clock} {name}".lstrip()
    is_day_and_hour = "hour" in parts and parts.keys() <= {"weekday", *_TIME}
    link = " at " if parts.get("month") == "long" else " " if is_day_and_hour else ", "
    return link.join(filter(None, (date, clock)))


def _hour_cycle(options: LocaleOptions) -> str:
    twelve, cycle = options.get("hour12"), options.choice("hourCycle", ("h11", "h12", "h23", "h24"))
    if twelve is None:
        return cycle or "h12"
    return "h12" if to_boolean(twelve) else "h23"


def _requested_zone(options: LocaleOptions) -> Zone | None:
    name = options.text("timeZone")
    if name is not None and named_zone(name) is None:
        raise range_error(f"Invalid time zone specified: {describe(name)}")
    return None if name is None else named_zone(name)


def _requested_parts(options: LocaleOptions, of_date: bool, of_time: bool) -> Parts:
    parts = {name: width for name, widths in _WIDTHS.items() if (width := options.choice(name, widths))}
    if digits := options.count("fractionalSecondDigits", 1, 3):
        parts["fractionalSecondDigits"] = str(digits)
    styled: Parts = {}
    for option, is_allowed in ("dateStyle", of_date), ("timeStyle", of_time):
        if style := options.choice(option, _STYLES[option]):
            if parts or not is_allowed:
                raise type_error(f"Invalid option : {option}")
            styled |= _STYLES[option][style]
    if styled or (of_date and parts.keys() & _ANY_DATE) or (of_time and parts.keys() & _ANY_TIME):
        return styled or parts
    return parts | (_DATE if of_date else {}) | (_TIME if of_time else {})


def _date_text(at: Fields, parts: Parts) -> str:
    weekday = _name(WEEKDAYS[at.weekday], parts.get("weekday"))
    year = _number(at.year if at.year > 0 else 1 - at.year, parts.get("year"))
    day = _number(at.day, parts.get("day"))
    if "month" not in parts:
        return " ".join(filter(None, (year, day, weekday)))
    if parts["month"] in _NUMERIC:
        date = "/".join(filter(None, (_number(at.month + 1, parts["month"]), day, year)))
    else:
        date = " ".join(
            filter(None, (_name(MONTHS[at.month], parts["month"]), day + "," if day and year else day, year))
        )
    if not weekday:
        return date
    return f"{weekday}, {date}" if day else f"{date} {weekday}"


def _clock_text(at: Fields, parts: Parts, cycle: str) -> str:
    period = 12 if cycle in ("h11", "h12") else 24
    hour = at.hour % period or (period if cycle in ("h12", "h24") else 0)
    shown = [(name, number) for name, number in zip(_TIME, (hour, at.minute, at.second), strict=True) if name in parts]
    text = ":".join([f"{number:02}" for _, number in shown])
    has_period = "hour" in parts and period == 12
    if parts["hour"] == "numeric" if has_period else len(shown) == 1 and "hour" not in parts:
        text = text.removeprefix("0")
    fraction = f"{at.millisecond:03}"[: int(parts.get("fractionalSecondDigits", 0))]
    text = ".".join(filter(None, (text, fraction)))
    return f"{text} {'AM' if at.hour < 12 else 'PM'}" if has_period else text


def _name(name: str, width: str | None) -> str:
    return name[: _NAME_LENGTHS[width]] if width else ""


def _number(number: int, width: str | None) -> str:
    return f"{number % 100:02}" if width == "2-digit" else str(number) if width else ""
