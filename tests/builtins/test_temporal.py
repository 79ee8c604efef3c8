"""Temporal on generated dates: against Node's Date and ICU, which know the same facts, and against its own laws."""

import random
import subprocess
import sys

import pytest

import glassjs
from tests.builtins.differential import in_glassjs, in_node

DAY = 86_400_000
ARITHMETIC_CALENDARS = [
    "buddhist", "coptic", "ethioaa", "gregory", "indian", "islamic-civil", "islamic-tbla", "islamic-umalqura",
    "persian",
]  # fmt: skip
CALENDARS = [*ARITHMETIC_CALENDARS, "chinese", "dangi", "ethiopic", "hebrew", "iso8601", "japanese", "roc"]
ZONES = ["America/New_York", "America/Sao_Paulo", "Australia/Lord_Howe", "Europe/Dublin", "Pacific/Apia", "Asia/Tehran"]
DATE_OF = "Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO('UTC').withCalendar(calendar).toPlainDate()"
PARTS_OF = """Object.fromEntries(new Intl.DateTimeFormat('en', {calendar, timeZone: 'UTC'}).formatToParts(time)
    .map(part => [part.type, parseInt(part.value)]))"""


def times(count, first_year, last_year, seed=1):
    rng = random.Random(seed)
    return [rng.randrange((first_year - 1970) * 365 * DAY, (last_year - 1970) * 365 * DAY) for _ in range(count)]


def test_instants_print_as_dates_do():
    cases = times(200, -270_000, 275_000) + times(100, -1, 10_001)
    ours = in_glassjs("t => Temporal.Instant.fromEpochMilliseconds(t).toString({smallestUnit: 'millisecond'})", cases)
    assert ours == in_node("t => new Date(t).toISOString()", cases)


def test_calendars_agree_with_icu():
    cases = [(calendar, time) for calendar in ARITHMETIC_CALENDARS for time in times(40, 1700, 2100)]
    ours = in_glassjs(f"([calendar, time]) => {{ const d = {DATE_OF}; return [d.year, d.month, d.day] }}", cases)
    assert ours == in_node(f"([calendar, time]) => {{ const d = {PARTS_OF}; return [d.year, d.month, d.day] }}", cases)


def test_months_of_lunisolar_calendars_start_as_in_icu():
    cases = [(calendar, time) for calendar in ("hebrew", "chinese", "dangi") for time in times(40, 2000, 2012)]
    ours = in_glassjs(f"([calendar, time]) => {DATE_OF}.day", cases)
    assert ours == in_node(f"([calendar, time]) => {PARTS_OF}.day", cases)


def test_a_transition_is_where_icu_changes_the_offset():
    cases = [(zone, time, way) for zone in ZONES for time in times(8, 1972, 2010) for way in ("next", "previous")]
    cases += [("America/New_York", time, way) for time in times(8, 2040, 9000) for way in ("next", "previous")]
    found = in_glassjs(
        """([zone, time, way]) => {
            const at = Temporal.Instant.fromEpochMilliseconds(time).toZonedDateTimeISO(zone).getTimeZoneTransition(way);
            return [zone, at.epochMilliseconds, at.subtract({milliseconds: 1}).offset, at.offset];
        }""",
        cases,
    )
    assert all(before != after for _, _, before, after in found)
    assert found == in_node(
        """([timeZone, time]) => [timeZone, time, ...[time - 1, time].map(at => new Date(at)
            .toLocaleString("en", {timeZone, timeZoneName: "longOffset"}).split("GMT")[1] || "+00:00")]""",
        found,
    )


@pytest.mark.parametrize("calendar", CALENDARS)
def test_adding_a_difference_arrives_and_text_and_fields_read_back(calendar):
    rng = random.Random(calendar)
    cases = [
        (calendar, rng.choice(ZONES), start, end, rng.choice(["year", "month", "week", "day", "hour"]))
        for start, end in zip(times(30, 1900, 2100, rng.random()), times(30, 1900, 2100, rng.random()), strict=True)
    ]
    cases.append((calendar, "UTC", -8_600_000_000_000_000, 8_600_000_000_000_000, "month"))
    broken = in_glassjs(
        """([calendar, timeZone, first, last, largestUnit]) => {
            const [start, end] = [first, last]
                .map(time => new Temporal.ZonedDateTime(BigInt(time) * 1000000n, timeZone, calendar));
            const between = Temporal.Duration.from(String(start.until(end, {largestUnit})));
            const {year, monthCode, day, era, eraYear, month} = end, date = end.toPlainDate();
            const laws = {
                arrives: start.add(between).equals(end),
                text: Temporal.ZonedDateTime.from(String(end)).equals(end),
                fields: date.equals({calendar, year, monthCode, day}),
                eras: !era || date.equals({calendar, era, eraYear, month, day}),
            };
            return Object.keys(laws).filter(law => !laws[law]).map(law => `${law}: ${start} ${end}`);
        }""",
        cases,
    )
    assert not any(broken), broken


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("Temporal.PlainDate.from('2023-02-29')", "is not a valid ISO 8601 date"),
        ("Temporal.PlainDate.from('2023-02-01[u-ca=julian]')", "The calendar julian is not supported"),
        ("Temporal.Now.zonedDateTimeISO('../../etc/passwd')", "Invalid time zone specified"),
        ("Temporal.Duration.from('P' + '9'.repeat(50000) + 'D')", "outside the supported range"),
        ("Temporal.PlainDate.from({year: 1e300, month: 1, day: 1, calendar: 'chinese'})", "supported range"),
        ("Temporal.Duration.from({days: 1.7e308, hours: 1.7e308})", "outside the supported range"),
        ("Temporal.ZonedDateTime.from('2024-03-10T02:30[America/New_York]', {disambiguation: 'reject'})", "not exist"),
    ],
)
def test_bad_input_is_a_range_error_that_names_the_cause(source, message):
    with pytest.raises(glassjs.JSError, match=f"RangeError: .*{message}"):
        glassjs.Context().eval(source)


def test_the_console_shows_the_value_and_assertions_compare_it():
    source = """
        const util = require("util"), day = (text) => Temporal.PlainDate.from(text);
        console.log([day("2024-02-29"), new (class Span extends Temporal.Duration {})(1)]);
        console.log(["2024-02-29", "2024-03-01"].map((text) => util.isDeepStrictEqual(day(text), day("2024-02-29"))));
    """
    assert subprocess.check_output([sys.executable, "-m", "glassjs", "run", "-e", source], text=True).splitlines() == [
        "[ Temporal.PlainDate 2024-02-29, Span [Temporal.Duration] P1Y ]",
        "[ true, false ]",
    ]
