"""Patterns for a range of dates, such as `MMM d – d, y` (UTS #35, "Interval Formats").

A range's pattern depends on the greatest field in which its ends differ. Where a field occurs for the second time,
the part for the second date begins.
"""

from __future__ import annotations

from glassjs.builtins.intl.data import Table
from glassjs.builtins.intl.date_patterns import (
    DATE_FIELDS,
    Field,
    Pattern,
    Skeleton,
    combined,
    parse,
    skeleton_of,
)
from glassjs.builtins.intl.skeletons import PatternGenerator

# The fields that may differ, from the greatest, each with its letters in CLDR's keys.
DIFFERENCES = {
    "era": "G", "year": "y", "month": "M", "day": "d", "dayPeriod": "BahH", "hour": "hH", "minute": "m", "second": "s",
    "fractionalSecondDigits": "S",
}  # fmt: skip
_LEVELS = {**{name: level for level, name in enumerate(DIFFERENCES)}, "weekday": 3}
_STAND_ALONE = "Lce"  # no key has these letters, so as in ICU such a date is written twice in full
_IN_KEYS = str.maketrans("KkzO", "hHvv")


class Intervals:
    def __init__(self, data: Table, template: str, generator: PatternGenerator, pattern: Pattern) -> None:
        """`template` joins a date to a range of times."""
        self._formats = data["intervalFormats"]
        self._offers = {key: dict(skeleton_of(parse(key)).values()) for key in self._formats if key != "fallback"}
        self._template = template
        self._generator = generator
        self._asked = {name: field for name, field in skeleton_of(pattern).items() if field.letter != "a"}
        self._date = {name: field for name, field in self._asked.items() if name in DATE_FIELDS}
        self._time = {name: field for name, field in self._asked.items() if name not in DATE_FIELDS}

    def pattern(self, difference: str) -> Pattern | None:
        """None if the difference is too small to show."""
        if all(_LEVELS.get(name, -1) < _LEVELS[difference] for name in self._asked):
            return None
        if difference not in DATE_FIELDS:
            return self._within_a_day(difference)
        if self._time and not self._date:
            return self._twice(_widened(self._time, "era" if difference == "era" else "year"))
        if self._nearest_key(self._time or self._date) is None:
            return self._twice(self._asked)
        if self._time:
            is_shown = difference in self._asked and self._asked[difference].letter not in _STAND_ALONE
            return self._twice(self._asked if is_shown else _widened(self._asked, difference))
        return (
            self._listed(self._date, difference)
            or self._listed({difference: Field(DIFFERENCES[difference], 1), **self._date}, difference)
            or self._listed(_widened(self._date, difference), difference)
            or self._twice(self._date)
        )

    def _within_a_day(self, difference: str) -> Pattern:
        date, times = self._date, self._listed(self._time, difference)
        if times is None:
            date, times = _simplified(date), self._twice(_simplified(self._time) if date else self._time)
        return combined(self._template, times, self._generator.best_pattern(date)) if date else times

    def _twice(self, skeleton: Skeleton) -> Pattern:
        pattern = self._generator.best_pattern(skeleton, pads_hour=False)
        before, dash, after = self._formats["fallback"].replace("{1}", "{0}").split("{0}")
        return combined("{0}{1}{2}{1}{3}", (before,), pattern, (dash,), (after,))

    def _nearest_key(self, asked: Skeleton) -> str | None:
        """That of the locale's patterns for just these fields, in the nearest widths."""
        wanted = _key_widths(asked)
        keys = [key for key, widths in self._offers.items() if widths.keys() == wanted.keys()]
        return min(keys, key=lambda key: _distance(self._offers[key], wanted), default=None)

    def _listed(self, asked: Skeleton, difference: str) -> Pattern | None:
        key, wanted = self._nearest_key(asked), _key_widths(asked)
        if key is None:
            return None
        text = next(filter(None, map(self._formats[key].get, DIFFERENCES[difference])), None)
        if text is None:
            return None

        def adjust(field: Field) -> Field:
            if field.name not in asked:
                return field
            letter = field.letter.translate(_IN_KEYS)
            width = max(field.width, wanted[letter]) if field.width == self._offers[key].get(letter) else field.width
            return Field(asked[field.name].letter if field.name in ("hour", "timeZoneName") else field.letter, width)

        return tuple(adjust(token) if isinstance(token, Field) else token for token in parse(text))


def _widened(skeleton: Skeleton, difference: str) -> Skeleton:
    """With each field of a date from the day up to the one that differs."""
    names = [name for name in ("era", "year", "month", "day") if _LEVELS[name] >= _LEVELS[difference]]
    return {**{name: Field(DIFFERENCES[name], 1) for name in names}, **skeleton}


def _simplified(skeleton: Skeleton) -> Skeleton:
    """Without the widths that CLDR's keys do not tell apart."""
    least = {"year": 0, "era": 0, "dayPeriod": 0, "second": 0, "fractionalSecondDigits": 0, "month": 3, "weekday": 4}
    return {
        name: field if field.width >= least.get(name, 9) or field.letter in _STAND_ALONE else Field(field.letter, 1)
        for name, field in skeleton.items()
    }


def _key_widths(skeleton: Skeleton) -> dict[str, int]:
    return {letter.translate(_IN_KEYS): width for letter, width in _simplified(skeleton).values()}


def _distance(offered: dict[str, int], wanted: dict[str, int]) -> int:
    changes_kind = (offered.get("M", 0) < 3) != (wanted.get("M", 0) < 3)  # between a month's number and its name
    return 0x100 * changes_kind + sum(abs(offered[letter] - width) for letter, width in wanted.items())


def sources(pattern: Pattern) -> tuple[int, list[str]]:
    """Where the second date begins, and for each token whether it is "shared" or belongs to one end."""
    firsts: dict[str, int] = {}
    pairs = [
        (firsts[name], index)
        for index, token in enumerate(pattern)
        if isinstance(token, Field)
        and firsts.setdefault(name := token.letter if token.name == "year" else token.name, index) != index
    ]
    labels = ["shared"] * len(pattern)
    for label, indices in zip(("startRange", "endRange"), zip(*pairs, strict=True), strict=False):
        labels[min(indices) : max(indices) + 1] = [label] * (max(indices) + 1 - min(indices))
    return (pairs[0][1] if pairs else len(pattern)), labels
