"""Seeded random tags and roundings, against Node; and what the specification says of parts and durations."""

import random

from glassjs.builtins.intl.data import available_locales
from tests.builtins.differential import differences, in_glassjs

SUBTAGS = (
    ["en", "DE", "iw", "sh", "cmn", "zh", "und", "sr", "hy", "e", "abcd", "123"],
    ["", "", "latn", "HANT", "Cyrl", "qaai"],
    ["", "", "us", "DD", "SU", "419", "276", "TW", "1a"],
    ["", "", "", "1996", "fonipa-1901", "1996-1996", "polytoni"],
    ["", "", "u-nu-thai-ca-islamicc", "u-kn-true", "u-attr-ms-imperial", "t-EN-us-m0-names", "a-foo", "u", "t", "b-x"],
    ["", "", "", "x-Private-1", "x", "a-bar"],
)
MODES = "ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven"


def test_tags_are_checked_and_canonicalized_as_in_node():
    chance = random.Random(1)
    tags = ["-".join(filter(None, map(chance.choice, SUBTAGS))) for _ in range(1500)]
    function = "(tag) => { try { return `${new Intl.Locale(tag)}`; } catch (error) { return error.name; } }"
    assert differences(function, tags) == []


def test_likely_subtags_are_nodes():
    tags = ["en", "zh-TW", "zh-Hant", "sr-ME", "und", "und-Cyrl", "und-BR", "de-Latn-AT-u-hc-h12", "xyz", "pa-Arab"]
    assert differences("(tag) => ['maximize', 'minimize'].map((how) => `${new Intl.Locale(tag)[how]()}`)", tags) == []


def test_numbers_round_as_in_node():
    chance = random.Random(2)

    def case():
        places = chance.randint(0, 3)
        fixed = {"minimumFractionDigits": places, "maximumFractionDigits": places}
        significant = {"maximumSignificantDigits": chance.randint(1, 5)}
        digits = chance.choice([fixed, significant, {**fixed, "roundingIncrement": chance.choice([2, 5, 25, 500])}])
        number = f"{chance.choice('+-')}{chance.randrange(10 ** chance.randint(1, 12))}5e-{chance.randint(0, 7)}"
        return number, {**digits, "roundingMode": chance.choice(MODES)}

    function = "([number, options]) => new Intl.NumberFormat('en', options).format(number)"
    assert differences(function, [case() for _ in range(1000)]) == []


def test_the_parts_make_up_the_text_in_any_locale():
    locales = random.Random(3).sample(sorted(available_locales()), 40)
    function = """(locale) => [
      [new Intl.DateTimeFormat(locale, { dateStyle: "full", timeStyle: "full", timeZone: "Europe/Paris" }), 1e12],
      [new Intl.NumberFormat(locale, { style: "currency", currency: "EUR", notation: "compact" }), -1234567],
      ...[-1234567.891, 1234, -0, 0.5].flatMap((number) => [
        [new Intl.NumberFormat(locale), number],
        [new Intl.NumberFormat(locale, { style: "currency", currency: "CHF", currencySign: "accounting" }), number],
      ]),
      [new Intl.RelativeTimeFormat(locale), -3, "days"],
      [new Intl.DurationFormat(locale), { hours: 1, minutes: 20 }],
    ].every(([format, ...input]) =>
      format.formatToParts(...input).map((part) => part.value).join("") === format.format(...input))"""
    assert in_glassjs(function, locales) == [True] * len(locales)


def test_a_duration_is_a_list_of_units():
    """Node 20 has no DurationFormat, but has what the specification builds it from."""
    function = """([locale, style]) => {
      const duration = { days: -2, hours: -1, seconds: -1234 };
      if (Intl.DurationFormat) return new Intl.DurationFormat(locale, { style }).format(duration);
      const units = Object.entries(duration).map(([name, count], index) =>
        (index ? -count : count).toLocaleString(locale,
          { style: "unit", unit: name.slice(0, -1), unitDisplay: style }));
      return new Intl.ListFormat(locale, { type: "unit", style }).format(units);
    }"""
    assert (
        differences(function, [[locale, style] for locale in ("en", "de", "ru") for style in ("long", "short")]) == []
    )


def test_a_digital_duration_is_a_clock():
    function = "([locale, duration]) => new Intl.DurationFormat(locale, { style: 'digital' }).format(duration)"
    cases = [["en", {"hours": 1, "seconds": 3, "milliseconds": 40}], ["fi", {"minutes": 5}], ["en", "-P2DT9S"]]
    assert in_glassjs(function, cases) == ["1:00:03.04", "0.05.00", "-2 days, 0:00:09"]
