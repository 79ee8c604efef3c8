"""The calendars that Temporal and Intl know, by name (ECMA-402, "Calendar Types")."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from glassjs.builtins.date.calendar import join_days
from glassjs.builtins.temporal.calendars import PLAIN_CODES, Calendar, Era, Year
from glassjs.builtins.temporal.lunisolar import Lunisolar
from glassjs.builtins.temporal.umm_al_qura import LONG_MONTHS
from glassjs.runtime.errors import range_error


class Gregorian(Calendar):
    """Also the calendars that differ from it only in how they number the years."""

    era_aliases = {"ad": "ce", "bc": "bce"}  # noqa: RUF012

    def __init__(self, name: str, eras: Sequence[Era], years_ahead: int = 0) -> None:
        super().__init__(name)
        self.eras = eras
        self._years_ahead = years_ahead

    def lay_out(self, number: int) -> Year:
        starts = [join_days(number - self._years_ahead, month, 1) for month in range(13)]
        return Year(number, starts[0], [end - start for start, end in pairwise(starts)], 12 * number)


class Alexandrian(Calendar):
    """The Coptic and Ethiopic calendars: twelve months of 30 days, and one of five or six."""

    mean_year = 365.25
    mean_months = 13
    codes = PLAIN_CODES

    def __init__(self, name: str, eras: Sequence[Era], epoch: int) -> None:
        super().__init__(name)
        self.eras = eras
        self._epoch = epoch

    def lay_out(self, number: int) -> Year:
        start = self._epoch + 365 * (number - 1) + number // 4
        return Year(number, start, [*[30] * 12, 5 + (number % 4 == 3)], 13 * number)


class Indian(Calendar):
    eras = (Era("shaka"),)

    def lay_out(self, number: int) -> Year:
        is_leap = ISO.year(number + 78).length == 366
        start = join_days(number + 78, 2, 22 - is_leap)
        return Year(number, start, [30 + is_leap, *[31] * 5, *[30] * 6], 12 * number)


class Persian(Calendar):
    """By the rule of eight leap years in 33, as in ICU. It agrees with the equinoxes until the year 1501 (2122 CE)."""

    mean_year = 365 + 8 / 33
    eras = (Era("ap"),)

    def lay_out(self, number: int) -> Year:
        start, end = (_PERSIAN_EPOCH + 365 * (year - 1) + (8 * year + 21) // 33 for year in (number, number + 1))
        return Year(number, start, [*[31] * 6, *[30] * 5, end - start - 336], 12 * number)


class TabularIslamic(Calendar):
    mean_year = 354 + 11 / 30
    common_year = 354
    eras = Era("ah"), Era("bh", 0, -1)

    def __init__(self, name: str, epoch: int) -> None:
        super().__init__(name)
        self._epoch = epoch

    def lay_out(self, number: int) -> Year:
        start, end = (self._epoch + 354 * (year - 1) + (11 * year + 3) // 30 for year in (number, number + 1))
        return Year(number, start, [*[30, 29] * 5, 30, end - start - 325], 12 * number)


class UmmAlQura(TabularIslamic):
    """Saudi Arabia's calendar, by its published table. Outside the table's years it is the tabular one, as in ICU."""

    _TABLE_YEARS = range(1300, 1601)

    def lay_out(self, number: int) -> Year:
        if number not in self._TABLE_YEARS:
            return super().lay_out(number)
        *earlier, bits = (int(year, 16) for year in LONG_MONTHS.split()[: number - self._TABLE_YEARS[0] + 1])
        start = super().lay_out(self._TABLE_YEARS[0]).starts[0] + sum(12 * 29 + year.bit_count() for year in earlier)
        return Year(number, start, [29 + (bits >> month & 1) for month in range(12)], 12 * number)


class Hebrew(Calendar):
    mean_year = 365.2468
    mean_months = 235 / 19
    common_year = 355
    codes = (*PLAIN_CODES[:12], "M05L")
    eras = (Era("am"),)

    def stand_in(self, leap_code: str) -> str:
        return "M06"  # both months of Adar become the one

    def lay_out(self, number: int) -> Year:
        start = self._new_year(number)
        length = self._new_year(number + 1) - start
        is_leap = length > self.common_year
        lengths = [30, 29 + (length % 10 == 5), 30 - (length % 10 == 3), 29, 30, *[30] * is_leap, 29, *[30, 29] * 3]
        return Year(number, _HEBREW_EPOCH + start, lengths, self._months_before(number), 5 if is_leap else None)

    @staticmethod
    def _months_before(number: int) -> int:
        return (235 * number - 234) // 19

    def _new_year(self, number: int) -> int:
        """The year is put off where it, or the one before, would otherwise have a forbidden length."""
        before, this, after = map(self._day_of_new_moon, range(number - 1, number + 2))
        return this + (2 if after - this == 356 else this - before == 382)

    def _day_of_new_moon(self, number: int) -> int:
        """The mean new moon, or the day after if it is past noon; and never a Sunday, Wednesday or Friday."""
        parts = 12_084 + 765_433 * self._months_before(number)  # a day has 25,920
        day = parts // 25_920
        return day + (day % 7 in (2, 4, 6))


_PERSIAN_EPOCH = join_days(622, 2, 21)
_HEBREW_EPOCH = join_days(-3760, 8, 7)
_COMMON_ERAS = Era("ce"), Era("bce", 0, -1)
_JAPANESE_ERAS = (
    Era("reiwa", 2019, start=join_days(2019, 4, 1)),
    Era("heisei", 1989, start=join_days(1989, 0, 8)),
    Era("showa", 1926, start=join_days(1926, 11, 25)),
    Era("taisho", 1912, start=join_days(1912, 6, 30)),
    Era("meiji", 1868, start=join_days(1873, 0, 1)),  # when Japan took up the Gregorian calendar
)

ISO = Gregorian("iso8601", ())
CALENDARS: dict[str, Calendar] = {
    calendar.name: calendar
    for calendar in (
        Gregorian("buddhist", [Era("be")], years_ahead=543),
        Lunisolar("chinese", [(1929, 8.0), (None, 7 + 45 / 60 + 40 / 3600)]),
        Alexandrian("coptic", [Era("am")], join_days(284, 7, 29)),
        Lunisolar("dangi", [(1962, 9.0), (1954, 8.5), (1912, 9.0), (None, 8.0)]),
        Alexandrian("ethioaa", [Era("aa")], join_days(-5492, 6, 17)),
        Alexandrian("ethiopic", [Era("am"), Era("aa", -5499)], join_days(8, 7, 27)),
        Gregorian("gregory", _COMMON_ERAS),
        Hebrew("hebrew"),
        Indian("indian"),
        TabularIslamic("islamic-civil", join_days(622, 6, 19)),
        TabularIslamic("islamic-tbla", join_days(622, 6, 18)),
        UmmAlQura("islamic-umalqura", join_days(622, 6, 19)),
        ISO,
        Gregorian("japanese", (*_JAPANESE_ERAS, *_COMMON_ERAS)),
        Persian("persian"),
        Gregorian("roc", [Era("roc"), Era("broc", 0, -1)], years_ahead=-1911),
    )
}
_ALIASES = {"ethiopic-amete-alem": "ethioaa", "islamicc": "islamic-civil"}


def calendar_named(name: str) -> Calendar:
    """CanonicalizeCalendar."""
    key = name.lower() if name.isascii() else name
    calendar = CALENDARS.get(_ALIASES.get(key, key))
    if calendar is None:
        raise range_error(f"The calendar {name} is not supported")
    return calendar
