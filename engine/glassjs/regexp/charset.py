"""Sets of characters as inversion lists: the sorted codes at which membership flips. `[a-c]` is `(97, 100)`."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator

CharSet = tuple[int, ...]

EMPTY: CharSet = ()
EVERYTHING: CharSet = (0, 0x110000)
ASCII: CharSet = (0, 0x80)
CODE_UNITS: CharSet = (0, 0x10000)
ASTRAL: CharSet = (0x10000, 0x110000)
SURROGATES: CharSet = (0xD800, 0xE000)
LEAD_SURROGATES: CharSet = (0xD800, 0xDC00)
TRAIL_SURROGATES: CharSet = (0xDC00, 0xE000)

DIGITS: CharSet = (0x30, 0x3A)
WORD: CharSet = (0x30, 0x3A, 0x41, 0x5B, 0x5F, 0x60, 0x61, 0x7B)
LINE_TERMINATORS: CharSet = (0x0A, 0x0B, 0x0D, 0x0E, 0x2028, 0x202A)
WHITE_SPACE: CharSet = (
    *(0x09, 0x0E, 0x20, 0x21, 0xA0, 0xA1, 0x1680, 0x1681, 0x2000, 0x200B),
    *(0x2028, 0x202A, 0x202F, 0x2030, 0x205F, 0x2060, 0x3000, 0x3001, 0xFEFF, 0xFF00),
)


def contains(chars: CharSet, code: int) -> bool:
    return bisect_right(chars, code) & 1 == 1


def ranges(chars: CharSet) -> Iterator[tuple[int, int]]:
    """Each run of members, as its first code and the code after its last."""
    return zip(chars[::2], chars[1::2], strict=True)


def size(chars: CharSet) -> int:
    return sum(chars[1::2]) - sum(chars[::2])


def from_codes(codes: Iterable[int]) -> CharSet:
    return union((code, code + 1) for code in codes)


def union(sets: Iterable[CharSet]) -> CharSet:
    edges: list[int] = []
    for start, stop in sorted([run for chars in set(sets) for run in ranges(chars)]):
        if not edges or start > edges[-1]:
            edges += start, stop
        elif stop > edges[-1]:
            edges[-1] = stop
    return tuple(edges)


def complement(chars: CharSet) -> CharSet:
    chars = chars[1:] if chars[:1] == (0,) else (0, *chars)
    return chars[:-1] if chars[-1:] == (0x110000,) else (*chars, 0x110000)


def intersection(left: CharSet, right: CharSet) -> CharSet:
    edges: list[int] = []
    for start, stop in ranges(right):
        low, high = bisect_right(left, start), bisect_right(left, stop - 1)
        if low & 1:
            edges.append(start)
        edges += left[low:high]
        if high & 1:
            edges.append(stop)
    return tuple(edges)


def difference(left: CharSet, right: CharSet) -> CharSet:
    return intersection(left, complement(right))
