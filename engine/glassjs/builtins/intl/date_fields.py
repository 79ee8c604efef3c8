"""Writing the fields of a date pattern (ECMA-402, "FormatDateTimePattern")."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from glassjs.builtins.date.calendar import DAY, split_time
from glassjs.builtins.date.zones import Zone
from glassjs.builtins.intl.data import supplemental
from glassjs.builtins.intl.date_patterns import Field, Pattern, calendar_data, skeleton_of
from glassjs.builtins.intl.number_patterns import digit_translation
from glassjs.builtins.intl.traditional_numerals import NUMERALS
from glassjs.builtins.intl.zone_names import zone_names

GREGORIAN_CALENDARS = "gregory", "iso8601"

_WIDTHS = {4: "wide", 5: "narrow", 6: "short"}
_PART_TYPES = {"r": "relatedYear", "U": "yearName", "S": "fractionalSecond"}
# CLDR's number for an era, where it is not 0.
_ERA_NUMBERS = {"ce": 1, "roc": 1, "bh": 1, "meiji": 232, "taisho": 233, "showa": 234, "heisei": 235, "reiwa": 236}
_FIRST_CYCLIC_YEAR = 4


class Moment(NamedTuple):
    """A time as a calendar and a zone see it. The fields up to the millisecond are ordered by significance."""

    era: str
    year: int  # within the era
    month: int  # from 1, counting a leap month
    day: int
    is_afternoon: bool
    hour: int
    minute: int
    second: int
    millisecond: int
    weekday: int  # from 0, for Sunday
    month_code: str  # such as "M05L"; empty in the Gregorian calendar
    months_in_year: int
    time: int
    zone: Zone


Writer: TypeAlias = Callable[[Moment], str]


def moment_of(time: int, zone: Zone, calendar: str) -> Moment:
    local = time + zone.offset_at(time)
    year, month, day, hour, *rest = split_time(local)
    if calendar in GREGORIAN_CALENDARS:
        era, year = ("ce", year) if year > 0 else ("bce", 1 - year)
        return tuple.__new__(Moment, (era, year, month + 1, day, hour >= 12, hour, *rest, "", 12, time, zone))
    from glassjs.builtins.temporal.calendar_systems import CALENDARS

    date = CALENDARS[calendar].date_of(local // DAY)
    era, year = CALENDARS[calendar].era_of(local // DAY) or ("", date.year.number)
    clock = hour >= 12, hour, *rest
    return Moment._make((era, year, date.month, date.day, *clock, date.code, len(date.year.codes), time, zone))


class FieldWriters:
    def __init__(self, locale: str, calendar: str, system: str, numerals: dict[str, str]) -> None:
        """`numerals` names another numbering system for some letters."""
        self._numerals = numerals
        self._locale = locale
        self._calendar = calendar
        self._system = system
        self._data = calendar_data(locale, calendar)
        self._digits = digit_translation(system)
        self._is_cyclic = "cyclicNameSets" in self._data

    def compile(self, pattern: Pattern) -> list[tuple[str, Writer]]:
        """For each token, the type of its part and what writes it."""
        return [
            ("literal", partial(_literal, token))
            if isinstance(token, str)
            else (_PART_TYPES.get(token.letter, token.name), self._writer(token, pattern))
            for token in pattern
        ]

    def _writer(self, field: Field, pattern: Pattern) -> Writer:
        letter, width = field
        match field.name:
            case "era":
                return partial(self._era, _WIDTHS.get(width, "abbreviated"))
            case "year":
                return self._year(field, pattern)
            case "month":
                return self._month(field)
            case "weekday":
                names = self._names("dayNames", field)
                return lambda at: names[at.weekday]
            case "dayPeriod":
                return self._day_period(field, pattern)
            case "hour":
                period, first = 12 if letter in "hK" else 24, letter in "hk"
                return self._number(lambda at: at.hour % period or period * first, field)
            case "fractionalSecondDigits":
                return self._number(lambda at: at.millisecond // 10 ** (3 - width), field)
            case "timeZoneName":
                return partial(self._zone, letter, "long" if width == 4 else "short")
            case _:
                return self._number(attrgetter(field.name), field)

    def _number(self, read: Callable[[Moment], int], field: Field) -> Writer:
        if traditional := NUMERALS.get(self._numerals.get(field.letter, "")):
            return lambda at: traditional(read(at))
        digits, width = self._digits, field.width
        if digits:
            return lambda at: str(read(at)).zfill(width).translate(digits)
        return lambda at: str(read(at)).zfill(width)

    def _names(self, kind: str, field: Field) -> list[str]:
        context = "stand-alone" if field.letter in "Lc" else "format"
        return list(self._data[kind][context][_WIDTHS.get(field.width, "abbreviated")])

    def _era(self, width: str, at: Moment) -> str:
        data = calendar_data(self._locale, "gregory") if at.era in ("ce", "bce") else self._data
        is_second = at.era == "am" and self._calendar in ("coptic", "ethiopic")
        return data.at("eras", width, str(_ERA_NUMBERS.get(at.era, int(is_second)))) or ""

    def _year(self, field: Field, pattern: Pattern) -> Writer:
        if self._is_cyclic and field.letter == "U":
            names = self._data["cyclicNameSets"]["years"]["format"]["abbreviated"]
            return lambda at: str(names[(at.year - _FIRST_CYCLIC_YEAR) % 60])
        if self._is_cyclic and field.letter != "r":
            return self._number(lambda at: (at.year - _FIRST_CYCLIC_YEAR) % 60 + 1, field)
        write = self._number((lambda at: at.year % 100) if field.width == 2 else attrgetter("year"), field)
        in_kanji = any(isinstance(token, str) and "年" in token for token in pattern)
        if self._calendar == "japanese" and self._locale.startswith("ja") and in_kanji:
            return lambda at: "元" if at.year == 1 else write(at)  # the first year of an era has a name
        return write

    def _month(self, field: Field) -> Writer:
        number: Callable[[Moment], int] = attrgetter("month")
        if self._is_cyclic:
            number = _number_in_code
        elif self._calendar == "hebrew" and not field.is_numeric:
            number = _hebrew_name_number
        names = [] if field.is_numeric else self._names("monthNames", field)
        write = self._number(number, field) if field.is_numeric else lambda at: names[number(at) - 1]
        if not self._is_cyclic:
            return write
        form = "stand-alone" if field.letter == "L" else "format", _WIDTHS.get(field.width, "abbreviated")
        leap = self._data["monthPatterns"].at(*(("numeric", "all") if field.is_numeric else form), "leap")
        return lambda at: leap.replace("{0}", write(at)) if at.month_code.endswith("L") else write(at)

    def _day_period(self, field: Field, pattern: Pattern) -> Writer:
        data = calendar_data(self._locale, "gregory")
        halves = data[{4: "AmPmMarkers", 5: "AmPmMarkersNarrow"}.get(field.width, "AmPmMarkersAbbr")]
        if field.letter == "a":
            return lambda at: str(halves[at.is_afternoon])
        names: dict[str | None, str] = {}
        for width in "abbreviated", _WIDTHS.get(field.width):
            names.update(data.at("dayPeriod", "format", width) or {})
        *periods, noon = _day_periods(self._locale)
        shown = skeleton_of(pattern)

        def write(at: Moment) -> str:
            is_sharp = not (at.minute and "minute" in shown) and not (at.second and "second" in shown)
            period = noon if at.hour == 12 and is_sharp and noon in names else periods[at.hour]
            return str(names.get(period) or halves[at.is_afternoon])

        return write

    def _zone(self, letter: str, width: str, at: Moment) -> str:
        names = zone_names(self._locale, self._system, at.zone)
        return (names.specific if letter == "z" else names.generic if letter == "v" else names.offset)(at.time, width)


def _literal(text: str, at: Moment) -> str:
    return text


def _number_in_code(at: Moment) -> int:
    return int(at.month_code[1:3])


def _hebrew_name_number(at: Moment) -> int:
    """CLDR lists Adar I sixth, Adar seventh and Adar II last."""
    if at.months_in_year == 13:
        return 14 if at.month == 7 else at.month
    return at.month + (at.month >= 6)


def _day_periods(locale: str) -> list[str | None]:
    """The period of each hour, and that of noon."""
    table = supplemental("dayPeriods")
    while locale and locale not in table:
        locale = locale.rpartition("-")[0]
    return list(table[locale or "root"])
