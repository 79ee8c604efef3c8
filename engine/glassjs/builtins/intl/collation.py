"""The Unicode Collation Algorithm (UTS #10), with the options that CLDR adds to it.

Each string gets a *sort key*: the weights of all its base letters, then those of its accents, then those of case. A key
is a Python string with a character for each weight, so Python's own comparison does the rest.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from sys import getsizeof
from typing import NamedTuple
from unicodedata import combining, decimal

from glassjs.builtins.intl.collation_tables import Element, Tailoring, load_tailoring
from glassjs.builtins.string.normalization import normalized
from glassjs.interruption import STRIDE, poll
from glassjs.runtime.agent import reserve
from glassjs.text import from_units

_CASE_BITS = 0xC000
_MOST_MARKS = 30  # that a contraction may skip; Unicode's "stream-safe" text has no longer run
_MOST_DIGITS = 254  # as in ICU, a longer number counts as several
_NUMBER = re.compile(r"\d+")
_CACHE_BYTES = 8 << 20
_MOST_CACHED_UNITS = 8192
_BYTES_OF_A_CHARACTER = 32


class Settings(NamedTuple):
    tailoring: str
    sensitivity: str
    ignore_punctuation: bool
    numeric: bool
    case_first: str


class Collation:
    """Equal settings mostly share an instance, and so their cached keys."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.keys: dict[str, str] = {}  # a sort meets each string many times

    def compare(self, left: str, right: str) -> int:
        first = self.keys.get(left) or _key_cache.add(self, left)
        second = self.keys.get(right) or _key_cache.add(self, right)
        return -1 if first < second else 1 if first > second else 0


class _KeyCache:
    """No memory limit sees the cached keys, so those of all collations share one budget."""

    def __init__(self) -> None:
        self._owners: set[Collation] = set()
        self._size = 0

    def add(self, collation: Collation, text: str) -> str:
        key = _sort_key(collation, text)
        size = getsizeof(text) + getsizeof(key)
        if size <= _CACHE_BYTES:
            if self._size + size > _CACHE_BYTES:
                self._clear()
            collation.keys[text] = key
            self._owners.add(collation)
            self._size += size
        return key

    def _clear(self) -> None:
        owners, self._owners, self._size = self._owners, set(), 0
        for owner in list(owners):
            owner.keys.clear()


_key_cache = _KeyCache()
collation_for = lru_cache(maxsize=64)(Collation)


class _Weights(NamedTuple):
    """What a unit adds to each level of a key."""

    primary: str
    secondary: str
    tertiary: str
    is_skipped: bool | None  # whether it ends in punctuation that is ignored; None for an accent


class _WeightsOfUnits(dict[str, _Weights]):
    """Filled on demand. A *unit* is a character, a contraction, or in numeric order a number."""

    def __init__(self, collation: Collation) -> None:
        self.settings = collation.settings
        self.tailoring = load_tailoring(self.settings.tailoring)

    def __missing__(self, unit: str) -> _Weights:
        if len(self) > _MOST_CACHED_UNITS:
            self.clear()
        if self.settings.numeric and unit.isdecimal():
            digits = "".join([str(decimal(digit)) for digit in unit])
            elements = [Element(self.tailoring.number_primary + chr(len(digits)) + digits)]
        else:
            elements = self.tailoring.elements(unit)
        weights = self[unit] = self._weigh(elements)
        return weights

    def _weigh(self, elements: list[Element]) -> _Weights:
        kept, is_skipped = [], None
        for element in elements:
            if element.primary:
                is_skipped = element.is_variable and self.settings.ignore_punctuation
            if not is_skipped:
                kept.append(element)
        has_accents = self.settings.sensitivity in ("accent", "variant")
        return _Weights(
            "".join([each.primary for each in kept]),
            "".join([chr(each.secondary) for each in kept if each.secondary and has_accents]),
            "".join([chr(weight) for each in kept if (weight := self._third_level(each))]),
            is_skipped,
        )

    def _third_level(self, element: Element) -> int:
        case, variant = element.tertiary & _CASE_BITS, element.tertiary & ~_CASE_BITS
        if self.settings.case_first == "upper" and element.secondary:
            case ^= _CASE_BITS
        elif self.settings.case_first == "upper":
            case = _CASE_BITS  # an element that has only a tertiary weight stays last
        if self.settings.sensitivity == "case":
            return case + 1 if element.primary else 0
        if self.settings.sensitivity != "variant" or not variant:
            return 0
        return variant if self.settings.case_first == "false" else case | variant


_weights_of_units = lru_cache(maxsize=8)(_WeightsOfUnits)


def _sort_key(collation: Collation, text: str) -> str:
    table = _weights_of_units(collation)
    tailoring, settings = table.tailoring, collation.settings
    reserve(_BYTES_OF_A_CHARACTER * len(text))
    if not text.isascii():
        text = normalized("NFD", from_units(text))
    units = _units_and_numbers(tailoring, text) if settings.numeric else _units(tailoring, text)
    weights: Iterator[_Weights] = map(table.__getitem__, units)
    if settings.ignore_punctuation:
        weights = _without_skipped_accents(weights)
    primary = secondary = tertiary = ""
    while piece := list(islice(weights, STRIDE)):
        letters, accents, variants, _ = zip(*piece, strict=True)
        primary += "".join(letters)
        secondary += "".join(accents)
        tertiary += "".join(variants)
        if len(piece) < STRIDE:
            break
        poll()
        if len(primary) > 2 * len(text):  # a ligature may stand for a whole phrase
            reserve(_BYTES_OF_A_CHARACTER * len(primary))
    return f"{primary}\0{secondary[::-1] if tailoring.has_backward_accents else secondary}\0{tertiary}"


def _without_skipped_accents(weights: Iterable[_Weights]) -> Iterator[_Weights]:
    """An accent on punctuation is ignored with it."""
    is_skipping = False
    for each in weights:
        if each.is_skipped is not None:
            is_skipping = each.is_skipped
        yield _Weights("", "", "", None) if is_skipping and each.is_skipped is None else each


def _units_and_numbers(tailoring: Tailoring, text: str) -> Iterator[str]:
    """A number has no leading zeros."""
    end = 0
    for match in _NUMBER.finditer(text):
        yield from _units(tailoring, text[end : match.start()])
        start, end = match.span()
        while start < end:
            while start < end - 1 and not decimal(text[start]):
                start += 1
                if not start % STRIDE:
                    poll()
            yield text[start : min(end, start + _MOST_DIGITS)]
            start += _MOST_DIGITS
    yield from _units(tailoring, text[end:])


def _units(tailoring: Tailoring, text: str) -> Iterable[str]:
    is_plain = len(text) <= STRIDE and tailoring.followers.isdisjoint(text)
    return text if is_plain else _with_contractions(tailoring, list(text))


def _with_contractions(tailoring: Tailoring, chars: list[str]) -> Iterator[str]:
    """Take the longest match at each place. A character that a contraction has taken is replaced by ""."""
    for index, char in enumerate(chars):
        if char in tailoring.stems:
            yield _take_contraction(tailoring, chars, index)
        elif char:
            yield char


def _take_contraction(tailoring: Tailoring, chars: list[str], start: int) -> str:
    unit = stem = chars[start]
    end = following = start + 1
    while stem in tailoring.stems and following < len(chars):
        stem += chars[following]
        following += 1
        if stem in tailoring.contractions:
            unit, end = stem, following
    chars[start:end] = [""] * (end - start)
    # A combining mark may join from further off, unless a mark of its own class stands between.
    skipped_class = 0
    for index in range(end, min(len(chars), end + _MOST_MARKS)):
        if not (mark := chars[index]):
            continue
        if not combining(mark):
            break
        if combining(mark) > skipped_class and unit + mark in tailoring.contractions:
            unit += mark
            chars[index] = ""
        else:
            skipped_class = combining(mark)
    return unit
