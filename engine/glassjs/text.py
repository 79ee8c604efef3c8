"""Python strings hold code points; JavaScript strings hold UTF-16 code units, one Python character each."""

from __future__ import annotations

import re

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def to_units(text: str) -> str:
    """Split each astral character into its surrogate pair."""
    return text if text.isascii() else _ASTRAL.sub(_surrogate_pair, text)


def astral_offsets(text: str) -> list[int]:
    """Where the characters are that take two code units."""
    return [] if text.isascii() else [match.start() for match in _ASTRAL.finditer(text)]


def from_units(units: str) -> str:
    """Join surrogate pairs into characters. Lone surrogates stay."""
    return units if units.isascii() else units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def to_well_formed(units: str) -> str:
    """Join surrogate pairs and replace lone surrogates with U+FFFD, so the text can be written out."""
    return units if units.isascii() else units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _surrogate_pair(match: re.Match[str]) -> str:
    offset = ord(match[0]) - 0x10000
    return chr(0xD800 + (offset >> 10)) + chr(0xDC00 + (offset & 0x3FF))
