"""Python strings hold code points; JavaScript strings hold UTF-16 code units, one Python character each."""

from __future__ import annotations

import re
from codecs import utf_16_le_encode  # `str.encode` looks a codec up by name, which takes longer
from collections.abc import Callable
from functools import lru_cache

from glassjs.interruption import poll

_ASTRAL = re.compile("([\U00010000-\U0010ffff])")
_PAIR = re.compile("([\ud800-\udbff][\udc00-\udfff])")
_PIECE_LENGTH = 1 << 16


def to_units(text: str) -> str:
    """Split each astral character into its surrogate pair."""
    if text.isascii():
        return text
    if len(text) > _PIECE_LENGTH + 1:
        return in_pieces(to_units, text)
    if len(utf_16_le_encode(text, "surrogatepass")[0]) == 2 * len(text):
        return text
    parts = _ASTRAL.split(text)
    if len(parts) == 3:
        return parts[0] + _pair_of(parts[1]) + parts[2]
    parts[1::2] = map(_pair_of, parts[1::2])
    return "".join(parts)


def astral_offsets(text: str) -> list[int]:
    """Where the characters are that take two code units."""
    return [] if text.isascii() else [match.start() for match in _ASTRAL.finditer(text)]


def from_units(units: str) -> str:
    """Join surrogate pairs into characters. Lone surrogates stay."""
    if units.isascii():
        return units
    if len(units) > _PIECE_LENGTH + 1:
        return in_pieces(from_units, units)
    if units.isprintable():  # which no surrogate is
        return units
    parts = _PAIR.split(units)
    if len(parts) == 3:
        return parts[0] + _character_of(parts[1]) + parts[2]
    parts[1::2] = map(_character_of, parts[1::2])
    return "".join(parts)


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


def _join_or_replace(units: str) -> str:
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


@lru_cache(1024)
def _pair_of(character: str) -> str:
    offset = ord(character) - 0x10000
    return chr(0xD800 + (offset >> 10)) + chr(0xDC00 + (offset & 0x3FF))


@lru_cache(1024)
def _character_of(pair: str) -> str:
    return pair.encode("utf-16-le", "surrogatepass").decode("utf-16-le")
