"""Choosing the pattern for a DateTimeFormat's options and a kind of value (ECMA-402, "GetDateTimeFormat")."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import NamedTuple

from glassjs.builtins.date.zones import Zone
from glassjs.builtins.intl.date_fields import FieldWriters, moment_of
from glassjs.builtins.intl.date_intervals import DIFFERENCES, Intervals, sources
from glassjs.builtins.intl.date_patterns import (
    HOUR_LETTERS,
    STYLES,
    Components,
    Field,
    Pattern,
    calendar_data,
    combined,
    components_of,
    date_time_template,
    requested_skeleton,
    skeleton_of,
    style_numerals,
    style_pattern,
    with_hour_cycle,
)
from glassjs.builtins.intl.number_patterns import number_element
from glassjs.builtins.intl.service import Part
from glassjs.builtins.intl.skeletons import PatternGenerator, pattern_generator

_NARROW_SPACE = "\u202f"  # CLDR has it before AM and PM. V8 writes a plain one, since programs parse the text
_DAY, _CLOCK = ("year", "month", "day"), ("hour", "minute", "second")
_ANY_DATE, _ANY_TIME = ("weekday", *_DAY), ("dayPeriod", *_CLOCK, "fractionalSecondDigits")


class Kind(NamedTuple):
    """A kind of value to format."""

    required: tuple[str, ...]  # unless the options have one of these fields...
    defaults: tuple[str, ...]  # ...these are shown
    is_plain: bool = False  # whether it has only the required fields, perhaps an era, and no zone


DATE, TIME = Kind(_ANY_DATE, _DAY), Kind(_ANY_TIME, _CLOCK)
ANY = Kind((*_ANY_DATE, *_ANY_TIME), _DAY)
INSTANT = Kind(ANY.required, (*_DAY, *_CLOCK))
ZONED = Kind(ANY.required, (*_DAY, *_CLOCK, "timeZoneName"))
PLAIN_DATE, PLAIN_TIME, PLAIN_DATE_TIME = (kind._replace(is_plain=True) for kind in (DATE, TIME, INSTANT))
PLAIN_YEAR_MONTH, PLAIN_MONTH_DAY = Kind(_DAY[:2], _DAY[:2], True), Kind(_DAY[1:], _DAY[1:], True)


class DateStyle(NamedTuple):
    locale: str
    calendar: str
    numbering_system: str
    hour_cycle: str
    components: tuple[tuple[str, str | int], ...] = ()
    date_style: str | None = None
    time_style: str | None = None


class DateFormatter:
    def __init__(self, style: DateStyle, pattern: Pattern) -> None:
        self.pattern = pattern
        self._style = style
        data = calendar_data(style.locale, style.calendar)
        numerals = style_numerals(data, 4 + STYLES.index(style.date_style)) if style.date_style else {}
        self._fields = FieldWriters(style.locale, style.calendar, style.numbering_system, numerals)
        self._writers = self._fields.compile(pattern)
        self._template = "".join(token.replace("%", "%%") if isinstance(token, str) else "%s" for token in pattern)
        self._field_writers = [write for kind, write in self._writers if kind != "literal"]
        self._range_pattern = lru_cache(maxsize=None)(lambda difference: self._intervals.pattern(difference))

    def format(self, time: int, zone: Zone) -> str:
        moment = moment_of(time, zone, self._style.calendar)
        return (self._template % tuple([write(moment) for write in self._field_writers])).replace(_NARROW_SPACE, " ")

    def parts(self, time: int, zone: Zone) -> list[Part]:
        moment = moment_of(time, zone, self._style.calendar)
        return [(kind, write(moment).replace(_NARROW_SPACE, " ")) for kind, write in self._writers]

    def range_parts(self, start: int, end: int, zone: Zone) -> list[tuple[str, ...]]:
        """Each part has its source as a third member."""
        first, last = (moment_of(time, zone, self._style.calendar) for time in (start, end))
        difference = next((name for name, one, two in zip(DIFFERENCES, first, last, strict=False) if one != two), None)
        pattern = None if difference is None else self._range_pattern(difference)
        if pattern is None:
            return [(*part, "shared") for part in self.parts(start, zone)]
        split, labels = sources(pattern)
        writers = self._fields.compile(with_hour_cycle(pattern, self._style.hour_cycle))
        return [(kind, write(first if at < split else last), labels[at]) for at, (kind, write) in enumerate(writers)]

    @cached_property
    def _intervals(self) -> Intervals:
        locale = self._style.locale
        template = calendar_data(locale, "gregory")["DateTimePatterns"][8]
        return Intervals(calendar_data(locale, self._style.calendar), template, _generator(self._style), self.pattern)


@lru_cache(maxsize=128)
def date_formatter(style: DateStyle, kind: Kind) -> DateFormatter | None:
    """None if the options ask only for fields that this kind of value does not have."""
    has_styles = style.date_style or style.time_style
    pattern = _styled_pattern(style, kind) if has_styles else _matched_pattern(style, kind)
    return None if pattern is None else DateFormatter(style, pattern)


def _matched_pattern(style: DateStyle, kind: Kind) -> Pattern | None:
    given = dict(style.components)
    shown = _shown_fields(given, kind)
    if given.keys().isdisjoint(kind.required):
        if kind.is_plain and not given.keys().isdisjoint(ANY.required):
            return None
        shown = {**{name: "short" if name == "timeZoneName" else "numeric" for name in kind.defaults}, **shown}
    return _best_pattern(style, shown)


def _styled_pattern(style: DateStyle, kind: Kind) -> Pattern | None:
    data = calendar_data(style.locale, style.calendar)
    has_date, has_time = "month" in kind.required or not kind.is_plain, "hour" in kind.required or not kind.is_plain
    date = style_pattern(data, 4 + STYLES.index(style.date_style)) if style.date_style and has_date else ()
    time = style_pattern(data, STYLES.index(style.time_style)) if style.time_style and has_time else ()
    pattern = date or time
    if style.date_style and date and time:
        pattern = combined(date_time_template(style.locale, style.calendar, style.date_style), time, date)
    if not pattern:
        return None
    components, skeleton = components_of(pattern), skeleton_of(pattern)
    if (shown := _shown_fields(components, kind)) != components:
        return _best_pattern(style, shown)
    letter = HOUR_LETTERS[style.hour_cycle]
    if time and (skeleton["hour"].letter in "hK") != (letter in "hK"):
        skeleton.pop("dayPeriod", None)
        pattern = _generator(style).best_pattern({**skeleton, "hour": Field(letter, skeleton["hour"].width)})
    return with_hour_cycle(pattern, style.hour_cycle)


def _shown_fields(components: Components, kind: Kind) -> Components:
    allowed = (*kind.required, "era") if "year" in kind.required else kind.required
    return {name: value for name, value in components.items() if name in allowed or not kind.is_plain}


def _best_pattern(style: DateStyle, components: Components) -> Pattern:
    pattern = _generator(style).best_pattern(requested_skeleton(components, style.hour_cycle))
    return with_hour_cycle(pattern, style.hour_cycle)


def _generator(style: DateStyle) -> PatternGenerator:
    point = number_element(style.locale, style.numbering_system, "symbols", "decimal")
    return pattern_generator(style.locale, style.calendar, point)
