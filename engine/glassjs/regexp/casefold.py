"""Case folding for the `i` flag: simple case folding with `u` or `v`, else upper case."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache, lru_cache

from glassjs.regexp import charset
from glassjs.regexp.charset import CharSet
from glassjs.regexp.unicode import case_mapping
from glassjs.text import from_units

_LONG_S, _KELVIN_SIGN = 0x17F, 0x212A

# No character in this set is equal to one outside it, so its members can be folded without the big table.
NEAR_ASCII: CharSet = (0, 0x80, _LONG_S, _LONG_S + 1, _KELVIN_SIGN, _KELVIN_SIGN + 1)


def canonicalize(units: str, unicode: bool) -> str:
    """A form in which two strings are the same if they differ only in case."""
    if units.isascii():
        return units.lower() if unicode else units.upper()
    return (from_units(units) if unicode else units).translate(_canonical_forms(unicode, False))


@lru_cache(maxsize=512)
def with_other_cases(chars: CharSet, unicode: bool) -> CharSet:
    """The set with every character that is equal to one of its members."""
    codes, classes = _equivalence_classes(unicode, not charset.difference(chars, NEAR_ASCII))
    found = [chars]
    for start, stop in charset.ranges(chars):
        found += classes[bisect_left(codes, start) : bisect_left(codes, stop)]
    return charset.union(found)


@cache
def _canonical_forms(unicode: bool, near_ascii: bool) -> dict[int, str]:
    if near_ascii:
        letters = {code: chr(code).lower() for code in range(ord("A"), ord("Z") + 1)}
        return {**letters, _LONG_S: "s", _KELVIN_SIGN: "k"} if unicode else letters
    if unicode:
        return case_mapping("fold")
    return {
        code: upper
        for code, upper in case_mapping("upper").items()
        if code < 0x10000 and len(upper) == 1 and (code < 0x80 or not upper.isascii())
    }


@cache
def _equivalence_classes(unicode: bool, near_ascii: bool) -> tuple[list[int], list[CharSet]]:
    """The characters that are equal to another, in order, and the class of each."""
    members: dict[str, list[int]] = {}
    for code, form in _canonical_forms(unicode, near_ascii).items():
        members.setdefault(form, [ord(form)]).append(code)
    class_of: dict[int, CharSet] = {}
    for equals in members.values():
        class_of.update(dict.fromkeys(equals, charset.from_codes(equals)))
    codes = sorted(class_of)
    return codes, [class_of[code] for code in codes]
