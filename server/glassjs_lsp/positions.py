"""Position encoding: the one conversion between the engine's offsets and the client's lines and columns."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate

from lsprotocol import types

from glassjs.analysis import Source, Span

_BOM = "\ufeff"
_WIDE = {"utf-8": re.compile("[^\x00-\x7f]"), "utf-16": re.compile("[\U00010000-\U0010ffff]")}


def width(text: str, encoding: str) -> int:
    """The length of a text in the client's position encoding."""
    if text.isascii() or encoding == "utf-32":
        return len(text)
    if encoding == "utf-8":
        return len(text.encode("utf-8", "surrogatepass"))
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class Positions:
    """A BOM that the client sends counts in its columns, but is no part of the source."""

    def __init__(self, text: str, name: str, encoding: str, earlier: Positions | None = None) -> None:
        """The lines of an `earlier` version need not be found again."""
        self.text = text
        self.source: Source = (
            earlier.source.edited(text.removeprefix(_BOM)) if earlier else Source(text.removeprefix(_BOM), name)
        )
        self.encoding = encoding
        self._bom = width(_BOM, encoding) if text.startswith(_BOM) else 0
        # With an index of the characters that take several units, a long line costs no more than a short one.
        has_wide = not text.isascii() and width(text, encoding) > len(text)
        wide = [*_WIDE[encoding].finditer(self.source.text)] if has_wide else []
        self._wide = [match.start() for match in wide]
        self._extra = [0, *accumulate(width(match[0], encoding) - 1 for match in wide)]

    def _units(self, offset: int) -> int:
        return offset + self._extra[bisect_left(self._wide, offset)]

    def _line_origin(self, line: int) -> int:
        return self._units(self.source.line_starts[line]) - (0 if line else self._bom)

    def offset(self, position: types.Position) -> int:
        """Past the end of its line or of the text, a position means that end; inside a character, that character."""
        if position.line >= len(self.source.line_starts):
            return len(self.source.text)
        start, end = self.source.line_span(position.line)
        wanted = self._line_origin(position.line) + position.character
        return start + max(bisect_right(range(start, end + 1), wanted, key=self._units) - 1, 0)

    def span(self, range_: types.Range) -> Span:
        return self.offset(range_.start), self.offset(range_.end)

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = self.source.line_of(offset)
        return line, self._units(offset) - self._line_origin(line)

    def position(self, offset: int) -> types.Position:
        return types.Position(*self.line_and_column(offset))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span[0]), self.position(span[1]))

    def plain_position(self, offset: int) -> dict[str, int]:
        line, character = self.line_and_column(offset)
        return {"line": line, "character": character}

    def plain_range(self, span: Span) -> dict[str, dict[str, int]]:
        """For the long answers, where typed objects would cost more than the analysis."""
        return {"start": self.plain_position(span[0]), "end": self.plain_position(span[1])}

    def edited(self, range_: types.Range, replacement: str) -> Positions:
        (start, end), text = self.span(range_), self.source.text
        return self.replaced(f"{_BOM if self._bom else ''}{text[:start]}{replacement}{text[end:]}")

    def replaced(self, text: str) -> Positions:
        return Positions(text, self.source.name, self.encoding, self)
