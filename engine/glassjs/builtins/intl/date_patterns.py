"""Date patterns, such as `d MMM y`, and skeletons, which name only the fields (UTS #35, "Date Format Patterns")."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from glassjs.builtins.intl.data import Table, extra_data

# The letters of each field, by its name in ECMA-402, from the most significant to the least.
_LETTERS = {
    "era": "G", "year": "yYurU", "quarter": "Qq", "month": "ML", "week": "wW", "weekday": "Ece", "day": "dDF",
    "dayPeriod": "abB", "hour": "hHkK", "minute": "m", "second": "s", "fractionalSecondDigits": "S",
    "timeZoneName": "zvOZV",
}  # fmt: skip
_FIELD_OF = {letter: name for name, letters in _LETTERS.items() for letter in letters}
FIELDS = tuple(_LETTERS)
DATE_FIELDS, TIME_FIELDS = FIELDS[:7], FIELDS[7:]
HOUR_LETTERS = {"h11": "K", "h12": "h", "h23": "H", "h24": "k"}
STYLES = "full", "long", "medium", "short"

_NUMBERS = {"2-digit": 2, "numeric": 1}
_NAMES = {"narrow": 5, "short": 1, "long": 4}
# The options for fields, in the order in which they are read, with what each value is in a skeleton.
COMPONENTS: dict[str, dict[str | int, str]] = {
    "weekday": {width: "E" * count for width, count in _NAMES.items()},
    "era": {width: "G" * count for width, count in _NAMES.items()},
    "year": {width: "y" * count for width, count in _NUMBERS.items()},
    "month": {width: "M" * count for width, count in {**_NUMBERS, **_NAMES, "short": 3}.items()},
    "day": {width: "d" * count for width, count in _NUMBERS.items()},
    "dayPeriod": {width: "B" * count for width, count in _NAMES.items()},
    "hour": {width: "h" * count for width, count in _NUMBERS.items()},
    "minute": {width: "m" * count for width, count in _NUMBERS.items()},
    "second": {width: "s" * count for width, count in _NUMBERS.items()},
    "fractionalSecondDigits": {count: "S" * count for count in (1, 2, 3)},
    "timeZoneName": {
        "short": "z", "long": "zzzz", "shortOffset": "O", "longOffset": "OOOO", "shortGeneric": "v",
        "longGeneric": "vvvv",
    },
}  # fmt: skip
_CLDR_CALENDARS = {"gregory": "gregorian", "ethioaa": "ethiopic-amete-alem"}
_TOKEN = re.compile(r"(([A-Za-z])\2*)|'((?:[^']|'')+)'|('')|([^A-Za-z']+)")


class Field(NamedTuple):
    letter: str
    width: int

    @property
    def name(self) -> str:
        return _FIELD_OF[self.letter]

    @property
    def is_numeric(self) -> bool:
        return self.width < 3 if self.letter in "MLQqce" else self.letter not in "GUEabBzvOZV"


Pattern: TypeAlias = tuple[Field | str, ...]  # a string is literal text
Skeleton: TypeAlias = dict[str, Field]  # by the field's name
Components: TypeAlias = Mapping[str, str | int]  # values of the options for fields


def calendar_data(locale: str, calendar: str) -> Table:
    table: Table = extra_data(locale)["calendar"][_CLDR_CALENDARS.get(calendar, calendar)]
    return table


@lru_cache(maxsize=1024)
def parse(text: str) -> Pattern:
    return merged(
        Field(letter, len(run)) if run else (quoted or quote or plain).replace("''", "'")
        for run, letter, quoted, quote, plain in _TOKEN.findall(text)
    )


def merged(tokens: Iterable[Field | str]) -> Pattern:
    result: list[Field | str] = []
    for token in tokens:
        if isinstance(token, str) and result and isinstance(result[-1], str):
            result[-1] += token
        elif token:
            result.append(token)
    return tuple(result)


def combined(template: str, *patterns: Pattern) -> Pattern:
    """Fill a template such as `{1} 'at' {0}`."""
    pieces = re.split(r"\{(\d)\}", template)
    return merged(
        token for index, piece in enumerate(pieces) for token in (patterns[int(piece)] if index % 2 else parse(piece))
    )


def style_pattern(data: Table, index: int) -> Pattern:
    """There are four for times, and then four for dates."""
    pattern = data["DateTimePatterns"][index]
    return parse(pattern if isinstance(pattern, str) else pattern[0])


def style_numerals(data: Table, index: int) -> dict[str, str]:
    """The numbering system of each letter of that pattern for which the locale names one."""
    pattern = data["DateTimePatterns"][index]
    rules = [] if isinstance(pattern, str) else [rule.rpartition("=") for rule in pattern[1].split(";")]
    return {letter: system for letters, _, system in rules for letter in letters or "yMd"}


def date_time_template(locale: str, calendar: str, style: str) -> str:
    """What joins a date of that style, `{1}`, to a time."""
    data, key = calendar_data(locale, calendar), "DateTimePatterns%atTime"
    at_time = data.get(key) or calendar_data(locale, "gregory").get(key)
    return str((at_time or data["DateTimePatterns"][9:])[STYLES.index(style)])


def skeleton_of(pattern: Pattern) -> Skeleton:
    return {token.name: token for token in pattern if isinstance(token, Field)}


def with_hour_cycle(pattern: Pattern, cycle: str) -> Pattern:
    return tuple(
        Field(HOUR_LETTERS[cycle], token.width) if isinstance(token, Field) and token.name == "hour" else token
        for token in pattern
    )


def requested_skeleton(components: Components, cycle: str) -> Skeleton:
    text = "".join(COMPONENTS[name][value] for name, value in components.items())
    return skeleton_of(with_hour_cycle(parse(text), cycle))


def components_of(pattern: Pattern) -> Components:
    """The options that describe what a pattern shows."""
    fields = skeleton_of(pattern)
    return {name: _component(fields[name]) for name in COMPONENTS if name in fields and fields[name].letter not in "ab"}


def _component(field: Field) -> str | int:
    if field.letter == "S":
        return field.width
    if field.is_numeric or field.name == "year":
        return "2-digit" if field.width == 2 else "numeric"
    return {4: "long", 5: "narrow"}.get(field.width, "short") + {"O": "Offset", "v": "Generic"}.get(field.letter, "")
