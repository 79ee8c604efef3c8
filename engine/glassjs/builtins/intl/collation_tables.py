"""CLDR's root collation and its tailorings, from collation.zip, which scripts/generate_collation_tables.py writes.

A table maps a character or a *contraction* (characters that sort as one, such as Czech "ch") to its collation elements.
All text in it is decomposed. `others` has three weights for each element. Most characters have one element with the
common secondary and tertiary weight: these are listed in `letters`, and `steps` has the differences between their
primary weights. A tailoring holds only what differs from root, whose table is in three parts so that few are loaded.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from glassjs.builtins.intl.data import lineage, read_table

COMMON = 0x500  # the secondary and tertiary weight of a plain small letter


class Element(NamedTuple):
    """A weight of "" or 0 is ignored at its level."""

    primary: str  # the base letter
    secondary: int = COMMON  # the accent
    tertiary: int = COMMON  # the variant; its top two bits are the case: lower, mixed or upper
    is_variable: bool = False  # a space or punctuation


class _Table:
    def __init__(self, data: dict[str, Any]) -> None:
        self._letters: str = data["letters"]
        self._primaries: list[int] = list(accumulate(data["steps"]))
        self._others: dict[str, list[int]] = data["others"]
        self.contractions = {text for text in self._others if len(text) > 1}

    def weights(self, text: str) -> list[int] | None:
        if text in self._others:
            return self._others[text]
        index = self._letters.find(text) if len(text) == 1 else -1
        return None if index < 0 else [self._primaries[index], COMMON, COMMON]


class Tailoring:
    """The order of one language."""

    def __init__(self, name: str) -> None:
        data = read_table("collation.zip", f"tailorings/{name}")
        self._table = _Table(data)
        self._shifts: list[list[int]] = [[0, 0], *data["reordering"]]  # from which primary weight, and by how much
        self.has_backward_accents: bool = data["backwards"]
        self.has_upper_first: bool = data["upperFirst"]
        self.ignores_punctuation: bool = data["ignorePunctuation"]
        self.contractions = self._table.contractions | _root("latin").contractions
        self.stems = {text[:end] for text in self.contractions for end in range(1, len(text))}
        self.followers = {char for text in self.contractions for char in text[1:]}
        self.number_primary = self._reordered(_index()["numbers"])

    def elements(self, text: str) -> list[Element]:
        """Of a character or a contraction."""
        for table in self._tables():
            if (weights := table.weights(text)) is not None:
                return [self._element(*weights[start : start + 3]) for start in range(0, len(weights), 3)]
        return [Element(self._reordered(_index()["unassigned"]) + text)]

    def _tables(self) -> Iterator[_Table]:
        yield self._table
        yield from map(_root, ("latin", "scripts", "han"))

    def _element(self, primary: int, secondary: int, tertiary: int) -> Element:
        is_variable = 1 < primary <= _index()["lastVariable"]  # 1 is U+FFFE, which separates fields
        return Element(self._reordered(primary) if primary else "", secondary, tertiary, is_variable)

    def _reordered(self, primary: int) -> str:
        """A language may put its own script first."""
        return chr(primary + self._shifts[bisect_right(self._shifts, primary, key=lambda shift: shift[0]) - 1][1])


load_tailoring = lru_cache(maxsize=16)(Tailoring)


def tailorings_of(locale: str) -> Mapping[str, str]:
    """The name of the tailoring for "default", for "search", and for each other type of collation of the locale."""
    locales: dict[str, dict[str, str]] = _index()["locales"]
    return next(locales[name] for name in lineage(locale) if name in locales)


def collations_of(locale: str) -> list[str]:
    """The types that a program may ask for, in order."""
    return sorted(tailorings_of(locale).keys() - {"default", "search"})


def all_collations() -> set[str]:
    return {name for locale in _index()["locales"] for name in collations_of(locale)}


@cache
def _index() -> Any:
    return read_table("collation.zip", "index")


@cache
def _root(part: str) -> _Table:
    return _Table(read_table("collation.zip", f"root/{part}"))
