"""Intl.Segmenter and Intl.DisplayNames, against Node."""

import random

import pytest

from tests.builtins.differential import differences, in_glassjs
from tests.host.running import run_code, run_node
from tests.intl.test_locales_as_in_node import require_cldr_48

# One or two characters of each class that a rule names.
CHARACTERS = [
    *"abAB  ..,:;'\"!?()_-12\r\n\u0301\u200d\u200c\xad\u2029א😀👍🏽🇩🇪ℹ각\u1100\u1161\u11a8क्षिカー漢あ\u0600。\ud83d"
]
SEGMENTS = """([granularity, text]) =>
  Array.from(new Intl.Segmenter("en", { granularity }).segment(text), (each) => [each.segment, each.isWordLike])"""
SENTENCES = [
    "The quick (“brown”) fox can't jump 32.3 feet, right? Mr. Smith, e.g. he, said so.\r\nU.S.A. is_big 3,000.",
    "吾輩は猫である。名前はたぬき。",
    "今日は天気がいいので、コンピューターを持ってスターバックスコーヒーに行きました。ｶﾀｶﾅﾃﾞｽ",
    "中华人民共和国是位于东亚的社会主义国家，首都为北京。𠮷野家で𠮟る",
    "สวัสดีครับวันนี้อากาศดีมากๆเราไปเที่ยวกรุงเทพฯกันเถอะ",
    "ພາສາລາວເປັນພາສາທາງການຂອງປະເທດລາວ",
    "ភាសាខ្មែរគឺជាភាសាកំណើតរបស់ជនជាតិខ្មែរ",
    "မြန်မာဘာသာစကားသည်မြန်မာနိုင်ငံ၏ရုံးသုံးဘာသာစကားဖြစ်သည်",
    "한국어를 배우고 있어요 👨‍👩‍👧🇩🇪🇫🇷",
]
GRANULARITIES = "grapheme", "word", "sentence"


@pytest.mark.parametrize("granularity", GRANULARITIES)
def test_text_is_divided_as_in_node(granularity):
    require_cldr_48()
    chance = random.Random(1)
    texts = ["漢あ"]  # Node leaves a run that starts with ー whole, until other text has loaded its dictionary
    texts += ["".join(chance.choices(CHARACTERS, k=chance.randint(0, 7))) for _ in range(1500)]
    starts = f"(each) => ({SEGMENTS})(each).map(([segment]) => segment.length)"
    assert differences(starts, [[granularity, text] for text in texts]) == []
    assert differences(SEGMENTS, [[granularity, text] for text in SENTENCES]) == []


def test_containing_agrees_with_iteration():
    function = """([granularity, text]) => {
      const segments = new Intl.Segmenter("en", { granularity }).segment(text);
      return [...segments].every((each) => each.segment.split("").every((_, offset) =>
        JSON.stringify(segments.containing(each.index + offset)) === JSON.stringify(each)));
    }"""
    assert all(in_glassjs(function, [[granularity, text] for granularity in GRANULARITIES for text in SENTENCES]))


def test_names_are_nodes():
    require_cldr_48()
    codes = {
        "language": "en en-GB zh-Hant zh-Hans-CN de-CH es-419 sr-Latn-RS xx xx-US en-XY de-1996 iw fr-MM e",
        "region": "US HK 419 ZZ XY DD USA",
        "script": "Latn Hans Abcd La",
        "currency": "USD eur XYZ EURO",
        "calendar": "gregory ethioaa iso8601 roc abc a",
        "dateTimeField": "era year quarter month weekOfYear weekday day dayPeriod hour second timeZoneName week",
    }
    styles = {}, {"style": "short", "fallback": "none"}, {"style": "narrow", "languageDisplay": "standard"}
    cases = [
        [locale, {"type": kind, **style}, listed.split()]
        for locale in ("en", "de", "fr", "es", "ru", "zh")
        for kind, listed in codes.items()
        for style in styles
    ]
    function = """([locale, options, codes]) => codes.map((code) => {
      try { return new Intl.DisplayNames(locale, options).of(code); } catch (error) { return error.name; }
    })"""
    assert differences(function, cases) == []


def test_the_objects_print_as_in_node():
    code = """const segments = new Intl.Segmenter("en", { granularity: "word" }).segment("a b");
      console.log(new Intl.Collator(), new Intl.Collator().compare, new Intl.DisplayNames("en", { type: "region" }));
      console.log(new Intl.Segmenter(), segments, segments[Symbol.iterator](), segments.containing(0));
      console.log(new Intl.Locale("de"), new Intl.NumberFormat(), new Intl.DateTimeFormat())"""
    assert run_code(code) == run_node("-e", code)
