"""Generated dates are read, changed and written as in Node, in zones with awkward rules."""

import random

import pytest

from glassjs import Context
from tests.builtins.differential import differences

YEAR = 31_556_952_000
ZONES = [
    "UTC", "America/New_York", "America/Sao_Paulo", "America/St_Johns", "Europe/London", "Europe/Dublin",
    "Europe/Berlin", "Asia/Kolkata", "Asia/Tokyo", "Australia/Lord_Howe", "Australia/Sydney", "Pacific/Auckland",
]  # fmt: skip
TOKENS = [
    "Jan", "september", "DEC", "Tue", "Thursday,", "1", "02", "12", "13", "31", "32", "49", "99", "1999", "2020", "0",
    "2020-03-08", "2020-13", "1/2/2003", "3.4.05", "10:20", "23:59:59", "1:2:3.45", "24:00", "12:30", "am", "PM", "GMT",
    "UTC", "Z", "EST", "pdt", "+0530", "-08:00", "+1", "GMT-0700", "(a (nested) comment)", "T", "T10:20",
    "T24:00:00.000", "T01:02:03.45678", "-", ":", ",", ".", ")", "+012345", "-000001-01-01", "at", "é",
]  # fmt: skip
LOCALE_OPTIONS = [
    {},
    {"year": "numeric", "month": "long", "day": "numeric"},
    {"weekday": "long", "year": "numeric", "month": "long", "day": "numeric"},
    {"weekday": "short", "month": "short", "day": "numeric"},
    {"year": "numeric", "month": "2-digit", "day": "2-digit"},
    {"year": "2-digit", "month": "short"},
    {"month": "long"},
    {"weekday": "long"},
    {"year": "numeric"},
]
LOCALE_CLOCKS = [
    {},
    {"hour": "numeric"},
    {"hour": "2-digit", "minute": "2-digit"},
    {"hour": "numeric", "minute": "numeric", "second": "numeric", "hourCycle": "h23"},
    {"hour": "numeric", "minute": "2-digit", "timeZoneName": "short"},
    {"hour": "numeric", "minute": "2-digit", "second": "2-digit", "fractionalSecondDigits": 2},
    {"minute": "2-digit", "second": "2-digit"},
]


def test_the_calendar_over_its_whole_range():
    chance = random.Random(1)
    times = [chance.randint(-(10**digits), 10**digits) for digits in range(8, 17) for _ in range(40)]
    leap_days = [[year, 1, day] for year in (-400, -1, 100, 1900, 2000, 2024, 2100) for day in (28, 29, 30)]
    overflowing = [[chance.randint(-3000, 3000) for _ in range(7)] for _ in range(100)]
    function = """(given) => {
      const date = new Date(Array.isArray(given) ? Date.UTC(...given) : given);
      return [date.toJSON(), date.toUTCString(), Date.parse(date.toJSON())];
    }"""
    assert differences(function, [*times, *leap_days, *overflowing]) == []


@pytest.mark.parametrize("zone", ZONES)
def test_local_time(zone, monkeypatch):
    monkeypatch.setenv("TZ", zone)
    chance = random.Random(zone)
    sundays = [[2021, month, day] for month, day in ((2, 14), (2, 28), (3, 4), (8, 26), (9, 3), (9, 31), (10, 7))]
    cases = [[*day, hour, 15] for day in sundays for hour in range(4)]
    cases += [[chance.randint(1975, 2036), *(chance.randint(0, 40) for _ in range(4))] for _ in range(30)]
    function = """(fields) => {
      const date = new Date(...fields);
      return [+date, `${date}`, date.getTimezoneOffset(), date.toLocaleString(), date.setMonth(6, 31), date.getDay()];
    }"""
    assert differences(function, cases) == []


@pytest.mark.parametrize(("zone", "primary"), [("Etc/UTC", "UTC"), ("GMT", "UTC"), ("US/Eastern", "America/New_York")])
def test_the_systems_zone_goes_by_its_primary_name(zone, primary, monkeypatch):
    monkeypatch.setenv("TZ", zone)
    names = "[Temporal.Now.timeZoneId(), Temporal.Now.zonedDateTimeISO().timeZoneId].join()"
    assert Context().eval(names) == f"{primary},{primary}"


def test_loose_formats(monkeypatch):
    monkeypatch.setenv("TZ", "Etc/GMT+3")
    chance = random.Random(2)
    texts = [
        "".join(chance.choice(TOKENS) + chance.choice(("", " ", " ")) for _ in range(chance.randint(1, 6))).strip()
        for _ in range(3000)
    ]
    assert differences("(text) => Date.parse(text)", texts) == []


def test_locale_options():
    chance = random.Random(3)
    styles = "full", "long", "medium", "short"
    choices = [{**date, **clock} for date in LOCALE_OPTIONS for clock in LOCALE_CLOCKS]
    choices += [{"dateStyle": date, "timeStyle": time} for date in styles for time in styles]
    zones = "UTC", "America/Los_Angeles", "Asia/Kolkata", "Europe/Paris"
    cases = [
        [chance.randint(20 * YEAR, 60 * YEAR), {**options, "timeZone": chance.choice(zones)}] for options in choices
    ]
    function = """([time, options]) => ["", ...(options.dateStyle ? [] : ["Date", "Time"])].map(
      (part) => new Date(time)[`toLocale${part}String`]("en-US", options).replaceAll("\\u202f", " "))"""
    assert differences(function, cases) == []
