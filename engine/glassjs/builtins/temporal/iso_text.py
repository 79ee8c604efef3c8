"""Writing dates, times, offsets and durations as in RFC 9557."""

from __future__ import annotations

from collections.abc import Sequence

from glassjs.builtins.date.calendar import split_days
from glassjs.builtins.temporal.calendar_systems import ISO
from glassjs.builtins.temporal.calendars import Calendar
from glassjs.builtins.temporal.options import FULL_PRECISION, Precision
from glassjs.builtins.temporal.units import DAY, HOUR, MINUTE, SECOND, TIME_UNITS, Rounding, Unit

TO_MINUTES = Precision("minute", Rounding(Unit.MINUTE, 1, "halfExpand"))


def date_text(days: int) -> str:
    year, month, day = split_days(days)
    return f"{year:{'04' if 0 <= year <= 9999 else '+07'}}-{month + 1:02}-{day:02}"


def _fraction_text(nanoseconds: int, digits: int | None) -> str:
    text = f"{nanoseconds % SECOND:09}"
    text = text.rstrip("0") if digits is None else text[:digits]
    return text and f".{text}"


def time_text(time: int, precision: Precision) -> str:
    text = f"{time // HOUR % 24:02}:{time // MINUTE % 60:02}"
    if precision.digits == "minute":
        return text
    return f"{text}:{time // SECOND % 60:02}{_fraction_text(time, precision.digits)}"


def local_text(local: int, precision: Precision) -> str:
    return f"{date_text(local // DAY)}T{time_text(local, precision)}"


def offset_text(offset: int) -> str:
    return ("-" if offset < 0 else "+") + time_text(abs(offset), FULL_PRECISION if offset % MINUTE else TO_MINUTES)


def rounded_offset_text(offset: int) -> str:
    """The standard has no seconds in an offset, although old local mean times have them."""
    return offset_text(TO_MINUTES.rounding.apply(offset))


def annotation(content: str, show: str) -> str:
    return "" if show == "never" else f"[{'!' if show == 'critical' else ''}{content}]"


def calendar_annotation(calendar: Calendar, show: str) -> str:
    return "" if show == "auto" and calendar is ISO else annotation(f"u-ca={calendar.name}", show)


def duration_text(fields: Sequence[int], precision: Precision) -> str:
    sizes = list(map(abs, fields))
    date = "".join(f"{size}{letter}" for size, letter in zip(sizes[: Unit.HOUR], "YMWD", strict=True) if size)
    time = "".join(f"{size}{letter}" for size, letter in zip(sizes[Unit.HOUR : Unit.SECOND], "HM", strict=True) if size)
    rest = sum(sizes[unit] * unit.length for unit in TIME_UNITS if unit >= Unit.SECOND)
    digits = precision.digits
    assert digits != "minute"
    if rest or digits is not None or not (date or time):
        time += f"{rest // SECOND}{_fraction_text(rest, digits)}S"
    return f"{'-' if min(fields) < 0 else ''}P{date}{time and 'T'}{time}"
