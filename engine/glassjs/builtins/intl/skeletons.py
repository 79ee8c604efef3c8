"""Skeleton matching: the locale's best pattern for a set of fields (UTS #35, "Matching Skeletons")."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from glassjs.builtins.intl.data import extra_data
from glassjs.builtins.intl.date_patterns import (
    DATE_FIELDS,
    FIELDS,
    TIME_FIELDS,
    Field,
    Pattern,
    Skeleton,
    calendar_data,
    combined,
    date_time_template,
    merged,
    parse,
    skeleton_of,
    style_pattern,
)

_EXTRA_FIELD, _MISSING_FIELD = 0x10000, 0x1000  # what these cost a candidate
# How far a letter is from the usual one for its field.
_REMOTENESS = {"Y": 1, "u": 2, "r": 3, "L": 1, "e": 1, "c": 2, "b": 1, "B": 3, "K": 1, "H": 10, "k": 11, "O": 1, "v": 2}
# For a field that must be appended: CLDR's key for how, and for the field's name.
_APPENDED = {
    "era": ("Era", "era"), "year": ("Year", "year"), "month": ("Month", "month"), "weekday": ("Day-Of-Week", "weekday"),
    "day": ("Day", "day"), "dayPeriod": ("Hour", "dayperiod"), "hour": ("Hour", "hour"), "minute": ("Minute", "minute"),
    "second": ("Second", "second"), "fractionalSecondDigits": ("Second", "second"),
    "timeZoneName": ("Timezone", "zone"),
}  # fmt: skip


class _Candidate(NamedTuple):
    skeleton: Skeleton
    pattern: Pattern
    is_listed: bool  # whether the locale gave the skeleton, and so chose the pattern's widths for it


class PatternGenerator:
    def __init__(self, locale: str, calendar: str, decimal_point: str) -> None:
        self._locale = locale
        self._calendar = calendar
        self._data = calendar_data(locale, calendar)
        self._decimal_point = decimal_point
        by_skeleton = {frozenset(map(_normal, each.skeleton.values())): each for each in self._all_candidates()}
        ordered = sorted(by_skeleton.values(), key=lambda each: each.skeleton[min(each.skeleton, key=FIELDS.index)][0])
        self._candidates = [(each, _positions(each.skeleton)) for each in ordered]

    def best_pattern(self, asked: Skeleton, pads_hour: bool = True) -> Pattern:
        """Unless `pads_hour`, the hour has as many digits as the locale likes, whatever the skeleton says."""
        asked = _completed(asked)
        fixed = ("minute", "second") if pads_hour else ("hour", "minute", "second")
        best = self._nearest(asked, asked)
        if best.skeleton.keys() == asked.keys():
            return _adjusted(best, asked, fixed)
        date, time = (self._assembled(asked, asked.keys() & group, fixed) for group in (DATE_FIELDS, TIME_FIELDS))
        if not date or not time:
            return date or time
        width = asked["month"].width if "month" in asked else 0
        style = {4: "full" if "weekday" in asked else "long", 3: "medium"}.get(width, "short")
        return combined(date_time_template(self._locale, self._calendar, style), time, date)

    def _all_candidates(self) -> Iterator[_Candidate]:
        """A later one replaces an earlier one with the same skeleton."""
        kinds = set()
        for pattern in *map(parse, "GyMEdaHmsSv"), *(style_pattern(self._data, index) for index in range(8)):
            skeleton = _completed(skeleton_of(pattern))
            kind = frozenset((each.letter, each.is_numeric or _normal(each).width) for each in skeleton.values())
            if kind not in kinds:
                kinds.add(kind)
                yield _Candidate(skeleton, pattern, False)
        for name, text in self._data["availableFormats"].items():
            if isinstance(text, str) and name.isalpha():
                yield _Candidate(_completed(skeleton_of(parse(name))), parse(text), True)

    def _nearest(self, asked: Skeleton, names: Collection[str]) -> _Candidate:
        wanted = {name: _position(asked[name]) for name in names}

        def distance(entry: tuple[_Candidate, dict[str, int]]) -> tuple[int, int]:
            offered = entry[1]
            missing = wanted.keys() - offered.keys()
            cost = sum(abs(at - wanted[name]) if name in wanted else _EXTRA_FIELD for name, at in offered.items())
            return cost + _MISSING_FIELD * len(missing), -sum(1 << FIELDS.index(name) for name in missing)

        return min(self._candidates, key=distance)[0]

    def _assembled(self, asked: Skeleton, missing: set[str], fixed: Collection[str]) -> Pattern:
        """The nearest pattern, with the fields that it lacks appended."""
        pattern: Pattern = ()
        while missing:
            if "fractionalSecondDigits" in missing and "second" in skeleton_of(pattern):
                pattern = self._with_fraction(pattern, asked["fractionalSecondDigits"])
                missing = missing - {"fractionalSecondDigits"}
                continue
            best = self._nearest(asked, missing)
            found = missing & best.skeleton.keys() or missing
            addition = _adjusted(best, asked, fixed)
            pattern = self._appended(pattern, addition, max(found, key=FIELDS.index)) if pattern else addition
            missing = missing - found
        return pattern

    def _with_fraction(self, pattern: Pattern, fraction: Field) -> Pattern:
        end = pattern.index(skeleton_of(pattern)["second"]) + 1
        return merged((*pattern[:end], self._decimal_point, fraction, *pattern[end:]))

    def _appended(self, pattern: Pattern, addition: Pattern, name: str) -> Pattern:
        how, field = _APPENDED[name]
        label = extra_data(self._locale).at("fields", field, "dn") or name
        return combined(self._data["appendItems"][how], pattern, addition, (label,))


pattern_generator = lru_cache(maxsize=32)(PatternGenerator)


def _completed(skeleton: Skeleton) -> Skeleton:
    """A twelve-hour clock needs a day period and the other has none; a minute and a fraction need the second."""
    skeleton = dict(skeleton)
    if "hour" in skeleton and skeleton["hour"].letter in "hK":
        skeleton.setdefault("dayPeriod", Field("a", 1))
    elif "hour" in skeleton:
        skeleton.pop("dayPeriod", None)
    if "minute" in skeleton and "fractionalSecondDigits" in skeleton:
        skeleton.setdefault("second", Field("s", 1))
    return skeleton


def _normal(field: Field) -> Field:
    return field if field.is_numeric else Field(field.letter, max(field.width, 3))


def _position(field: Field) -> int:
    """On a line where the nearer two forms of a field are, the better one stands in for the other."""
    remoteness = 0x100 + 0x10 * _REMOTENESS.get(field.letter, 0)
    return remoteness + field.width if field.is_numeric else -remoteness - {5: 1, 6: 2, 4: 4}.get(field.width, 3)


def _positions(skeleton: Skeleton) -> dict[str, int]:
    return {name: _position(field) for name, field in skeleton.items()}


def _adjusted(candidate: _Candidate, asked: Skeleton, fixed: Collection[str]) -> Pattern:
    """The pattern with the widths that were asked for, but for fixed ones and those that the locale chose."""

    def adjust(field: Field) -> Field:
        wanted = asked.get(field.name)
        if wanted is None or field.name in fixed or field.letter == "r":
            return field
        width = max(wanted.width, 3) if wanted.letter == "E" else wanted.width
        listed = candidate.skeleton.get(field.name) if candidate.is_listed else None
        if listed is not None and (listed.width == width or listed.is_numeric != field.is_numeric):
            width = field.width
        keeps_letter = field.name in ("year", "month", "weekday", "hour")
        return Field(field.letter if keeps_letter else wanted.letter, width)

    return tuple(adjust(token) if isinstance(token, Field) else token for token in candidate.pattern)
