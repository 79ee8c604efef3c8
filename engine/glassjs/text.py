"""Python strings hold code points; JavaScript strings hold UTF-16 code units, one Python character each."""

from __future__ import annotations

import re
from codecs import utf_16_le_decode, utf_16_le_encode  # `str.encode` looks a codec up by name, which takes longer
from collections.abc import Callable
from functools import lru_cache

from glassjs.interruption import poll

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_PIECE_LENGTH = 1 << 16


def to_units(text: str) -> str:
    """Split each astral character into its surrogate pair."""
    if text.isascii():
        return text
    return _split_astral(text) if len(text) <= _PIECE_LENGTH else in_pieces(_split_astral, text)


def astral_offsets(text: str) -> list[int]:
    """Where the characters are that take two code units."""
    return [] if text.isascii() else [match.start() for match in _ASTRAL.finditer(text)]


def from_units(units: str) -> str:
    """Join surrogate pairs into characters. Lone surrogates stay."""
    if units.isascii():
        return units
    return _join_pairs(units) if len(units) <= _PIECE_LENGTH else in_pieces(_join_pairs, units)


def to_well_formed(units: str) -> str:
    """Join surrogate pairs and replace lone surrogates with U+FFFD, so the text can be written out."""
    return units if units.isascii() else in_pieces(_join_or_replace, units)


def in_pieces(convert: Callable[[str], str], text: str) -> str:
    """For a conversion that is slow for each character: it polls between pieces, and never splits a surrogate pair."""
    if len(text) <= _PIECE_LENGTH:
        return convert(text)
    pieces, start = [], 0
    while start < len(text):
        poll()
        end = min(start + _PIECE_LENGTH, len(text))
        end += end < len(text) and "\ud800" <= text[end - 1] <= "\udbff" and "\udc00" <= text[end] <= "\udfff"
        pieces.append(convert(text[start:end]))
        start = end
    return "".join(pieces)


def _split_astral(text: str) -> str:
    data, length = utf_16_le_encode(text, "surrogatepass")
    if len(data) == 2 * length:
        return text
    return _ASTRAL.sub(_surrogate_pair, text)


def _join_pairs(units: str) -> str:
    return utf_16_le_decode(utf_16_le_encode(units, "surrogatepass")[0], "surrogatepass", True)[0]


def _join_or_replace(units: str) -> str:
    return utf_16_le_decode(utf_16_le_encode(units, "surrogatepass")[0], "replace", True)[0]


def _surrogate_pair(match: re.Match[str]) -> str:
    return _pair_of(match[0])


@lru_cache(1024)
def _pair_of(character: str) -> str:
    offset = ord(character) - 0x10000
    return chr(0xD800 + (offset >> 10)) + chr(0xDC00 + (offset & 0x3FF))
