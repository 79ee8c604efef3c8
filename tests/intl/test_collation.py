"""Words sort as in Node, in each locale and under each option."""

import random
import unicodedata

import pytest

from glassjs.builtins.intl import collation
from tests.builtins.differential import differences, in_glassjs, in_node
from tests.intl.test_locales_as_in_node import LOCALES, require_cldr_48

# Real words of a language: its names for months, countries and languages.
WORDS_OF = """(locale) => [
  ...Array.from({ length: 12 }, (_, month) => new Date(2020, month, 9).toLocaleString(locale, { month: "long" })),
  ...["region", "language"].flatMap((type) => {
    const names = new Intl.DisplayNames(locale, { type, fallback: "none" }), letters = [..."ACEHILSTZ"];
    return letters.flatMap((first) => [..."ABEHILORSTZ"].flatMap((second) => names.of(first + second) ?? []));
  }),
]"""
# The sorted words, with the relation between each and the next.
SORTED = """([locale, options, words]) => {
  const { compare } = new Intl.Collator(locale, options);
  return words.sort(compare).map((word, index) => (index && compare(words[index - 1], word) ? "< " : "= ") + word);
}"""
LATIN = [*"aAbcCdhHiIlnosSuvwyzZ åäöæøÅÄüßñčřšžłąıİçőơăđệáéè-_.$+019·\u0301\u0323\u030a", "ch", "aa", "dz", "sz", "ll"]
ALPHABETS = {
    "en sv da es de-u-co-phonebk es-u-co-trad cs pl tr lt hu vi fr-CA": LATIN,
    "ru uk sr": [*"аАгґеЁёєиіїйЙья aZ\u0306"],
    "ja": [*"かがカガｶﾞあぁアーゝゞヽ々亜日本a"],
    "zh zh-TW zh-u-co-zhuyin ko": [*"中文重庆长阿一丁𠀀가각한あaā"],
    "th": [*"กขเแไาำ่้ๆฯ -a"],
    "en-u-co-emoji el": [*"😀👍🏽🇩🇪❤#1αΆa\ud800\U0003ffff\ue000\ufffd\0"],
}
OPTIONS = [
    {},
    *({"sensitivity": sensitivity} for sensitivity in ("base", "accent", "case")),
    {"caseFirst": "upper"},
    {"caseFirst": "lower", "numeric": True},
    {"ignorePunctuation": True},
    {"usage": "search"},
]


def test_real_words_sort_as_in_node():
    require_cldr_48()
    locales = [*LOCALES, "hu", "lt", "nb", "sk", "ro"]
    cases = [[locale, {}, words] for locale, words in zip(locales, in_node(WORDS_OF, locales), strict=True)]
    assert all(len(words) > 80 for _, _, words in cases)
    assert differences(SORTED, cases) == []


@pytest.mark.parametrize("locales", ALPHABETS)
def test_random_words_sort_as_in_node(locales):
    require_cldr_48()
    chance = random.Random(1)

    def words():
        made = ["".join(chance.choices(ALPHABETS[locales], k=chance.randint(1, 3))) for _ in range(60)]
        return made + [word.swapcase() for word in made[:20]]

    assert differences(SORTED, [[locale, options, words()] for locale in locales.split() for options in OPTIONS]) == []


def test_canonically_equivalent_strings_are_equal():
    chance = random.Random(2)
    texts = ["".join(chance.choices("aåoôệи한\u0323\u030a\u0306\u0328", k=5)) for _ in range(100)]
    cases = [[text, unicodedata.normalize(form, text)] for text in texts for form in ("NFC", "NFD")]
    function = "([one, other]) => ['en', 'sv', 'vi', 'ru'].some((locale) => one.localeCompare(other, locale))"
    assert not any(in_glassjs(function, cases))


def test_long_strings_and_long_numbers_compare_as_in_node():
    pairs = [
        ["ch" * 5000 + "a", "ch" * 5000 + "B"],
        ["a" * 4095 + "ch", "a" * 4095 + "d"],
        ["é" + "a" * 9000, "e" + "a" * 8999 + "á"],
        ["0" * 5000 + "7", "7"],
        ["9" * 254, "1" + "0" * 253],
        ["v٠١٢", "v9"],
    ]
    function = "([a, b]) => ['cs', 'fr-CA', 'en-u-kn'].map((locale) => a.localeCompare(b, locale))"
    assert differences(function, pairs) == []


def test_case_follows_the_language_as_in_node():
    chance = random.Random(3)
    texts = ["".join(chance.choices("IiİıJjĮÌĨaß Σ\u0307\u0301\u0323", k=4)) for _ in range(150)]
    texts += ["άδικος, κείμενο, ίριδα", "Μαΐου, Πόρος, Ρύθμιση", "ρωμέικα ή νεράιδα", "ᾠδὴ ᾳ"]
    function = """(text) => ["en", "tr", "az-Latn", "lt", "el"].flatMap((locale) =>
      [text.toLocaleUpperCase(locale), text.toLocaleLowerCase([locale, "tr"])])"""
    assert differences(function, texts) == []


def test_cached_keys_stay_within_their_budget(monkeypatch):
    monkeypatch.setattr(collation, "_CACHE_BYTES", 2000)
    orders = [
        collation.Collation(collation.Settings(name, "variant", False, False, "false")) for name in ("sv", "root")
    ]
    for number in range(200):
        assert [order.compare(f"{number}ä", f"{number}z") for order in orders] == [1, -1]
        assert sum(len(order.keys) for order in orders) < 20
