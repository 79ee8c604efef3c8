"""A reader of the word lists that ICU breaks text with. Each is a trie, of bytes or of UTF-16 code units.

The binary formats are described in ICU's `dictionarydata.h`, `bytestrie.h` and `ucharstrie.h`.
"""

from __future__ import annotations

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from icu_bundles import Icu

Entries: TypeAlias = Iterator[tuple[tuple[int, ...], int]]

LONGEST_LIST = 5  # a larger branch is a binary search
JOINERS = {0xFE: "\u200c", 0xFF: "\u200d"}


def dictionary(icu: Icu, name: str) -> dict[str, int]:
    """Each word with its cost."""
    address = icu.address_of("brkitr", name, "dict")
    start, _, _, end, kind, transform = (ctypes.c_int32 * 6).from_address(address)
    data = ctypes.string_at(address + start, end - start)
    if kind & 1:
        entries = _UnitTrie(memoryview(data).cast("H")).entries(0, ())
        return {b"".join(unit.to_bytes(2) for unit in word).decode("utf-16-be"): cost for word, cost in entries}
    first = transform & 0x1FFFFF  # the script's first code point
    entries = _ByteTrie(data).entries(0, ())
    return {"".join(JOINERS.get(byte, chr(first + byte)) for byte in word): cost for word, cost in entries}


class _Trie(ABC):
    bits: int
    first_run: int  # a node below it is a branch; from it on, a run of units that must all match

    def __init__(self, data: Sequence[int]) -> None:
        self.data = data

    @abstractmethod
    def node(self, at: int) -> tuple[int | None, int | None, int]:
        """The value of the word that ends here, the node unless the word is a leaf, and the next position."""

    @abstractmethod
    def value(self, at: int) -> tuple[int, bool, int]:
        """A value or a jump, whether it is a leaf's value, and the next position."""

    @abstractmethod
    def jump(self, at: int) -> tuple[int, int]:
        """A distance, and the next position."""

    def number(self, high: int, at: int, count: int) -> tuple[int, int]:
        for unit in self.data[at : at + count]:
            high = high << self.bits | unit
        return high, at + count

    def entries(self, at: int, word: tuple[int, ...]) -> Entries:
        value, node, at = self.node(at)
        if value is not None:
            yield word, value
        if node is None:
            return
        if node >= self.first_run:
            end = at + node - self.first_run + 1
            yield from self.entries(end, (*word, *self.data[at:end]))
        else:
            yield from self._branch(at + (not node), (node or self.data[at]) + 1, word)

    def _branch(self, at: int, count: int, word: tuple[int, ...]) -> Entries:
        while count > LONGEST_LIST:
            distance, at = self.jump(at + 1)
            yield from self._branch(at + distance, count // 2, word)
            count -= count // 2
        for _ in range(count - 1):
            longer = (*word, self.data[at])
            value, is_leaf, at = self.value(at + 1)
            yield from [(longer, value)] if is_leaf else self.entries(at + value, longer)
        yield from self.entries(at + 1, (*word, self.data[at]))


class _UnitTrie(_Trie):
    bits, first_run = 16, 0x30

    def node(self, at: int) -> tuple[int | None, int | None, int]:
        lead = self.data[at]
        if lead & 0x8000:
            return self.value(at)[0], None, at
        if lead < 0x4040:
            return None if lead < 0x40 else (lead >> 6) - 1, lead & 0x3F, at + 1
        value, at = self.number((lead >> 6) - 0x101, at + 1, 1) if lead < 0x7FC0 else self.number(0, at + 1, 2)
        return value, lead & 0x3F, at

    def value(self, at: int) -> tuple[int, bool, int]:
        is_leaf, lead = divmod(self.data[at], 0x8000)
        high, count = (lead, 0) if lead < 0x4000 else (lead - 0x4000, 1) if lead < 0x7FFF else (0, 2)
        value, at = self.number(high, at + 1, count)
        return value, bool(is_leaf), at

    def jump(self, at: int) -> tuple[int, int]:
        lead = self.data[at]
        high, count = (lead, 0) if lead < 0xFC00 else (lead - 0xFC00, 1) if lead < 0xFFFF else (0, 2)
        return self.number(high, at + 1, count)


class _ByteTrie(_Trie):
    bits, first_run = 8, 0x10

    def node(self, at: int) -> tuple[int | None, int | None, int]:
        if self.data[at] < 0x20:
            return None, self.data[at], at + 1
        value, is_leaf, at = self.value(at)
        return (value, None, at) if is_leaf else (value, self.data[at], at + 1)

    def value(self, at: int) -> tuple[int, bool, int]:
        lead, is_leaf = divmod(self.data[at], 2)
        value, at = self._sized(lead, at + 1, (0x10, 0x51, 0x6C, 0x7E, 0x7F))
        return value, bool(is_leaf), at

    def jump(self, at: int) -> tuple[int, int]:
        return self._sized(self.data[at], at + 1, (0, 0xC0, 0xF0, 0xFE, 0xFF))

    def _sized(self, lead: int, at: int, first_leads: tuple[int, ...]) -> tuple[int, int]:
        """The range that the lead byte is in tells how many bytes follow."""
        count = sum(lead >= first for first in first_leads) - 1
        return self.number(lead - first_leads[count], at, count)
