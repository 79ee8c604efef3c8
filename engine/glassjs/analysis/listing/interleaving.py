"""Interleaves source lines with the instructions. Of a very long line, only the relevant part is shown."""

from __future__ import annotations

import os
from collections.abc import Iterator

from glassjs.analysis.listing.lines import Line, Span, clip, dim, place
from glassjs.bytecode.debug_info import Position
from glassjs.bytecode.disassembler import Piece
from glassjs.bytecode.opcodes import Opcode
from glassjs.syntax.excerpt import visible
from glassjs.syntax.source import Source

_LONGEST_LINE = 140
_FRAGMENT = 90


def file_boundary(source: Source, position: Position, opcode: Opcode, has_begun: bool) -> str:
    """Returns "start" or "end" for the top level's prologue and epilogue, and otherwise nothing.

    Those instructions have the file's first or last character as their source, but do not come from that character.
    `has_begun` says whether a statement has started.
    """
    if position.end <= 1 and not has_begun:
        return "start"
    return "end" if position.start >= len(source.text) - 1 and opcode.completes else ""


class Interleaver:
    """Follows the instructions of one function."""

    def __init__(self, source: Source, function: int) -> None:
        self.source = source
        self.function = function
        self.line = -1
        self._shown: Span = -1, -1  # both ends count as shown
        self._shown_original: tuple[Source, int] | None = None  # a line that a source map has led to
        self._statement: Span = 0, 0
        self._boundary = ""

    def before(self, position: Position, opcode: Opcode) -> Iterator[Line]:
        """The source to show above an instruction: the start of a statement that it begins, and its own position."""
        if not self.source.text:
            return
        if position.statement is not None:
            self._statement = position.statement
            yield from self.at(position.statement[0], position.statement)
        start, end = self._statement
        if self.function == 0 and (boundary := file_boundary(self.source, position, opcode, end > 0)):
            yield from self.at_boundary(boundary)
            return
        is_within = start <= position.start and position.end <= end
        yield from self.at(position.point, (position.start, end if is_within else position.end))

    def at_boundary(self, boundary: str) -> Iterator[Line]:
        """What stands for the source at the "start" or the "end" of the file."""
        self.line, self._shown = -1, (-1, -1)
        if boundary != self._boundary:
            self._boundary = boundary
            yield Line("source", [dim(f"      | ({boundary} of the file)")], self.function)

    def at(self, point: int, span: Span) -> Iterator[Line]:
        """The source line of a point, unless that was the last to be shown."""
        self._boundary = ""
        if not self.source.text:
            return
        point = min(point, len(self.source.text) - 1)
        original, offset, _ = self.source.original(point, point)
        if original is not self.source:
            yield from self._show_original(original, original.line_of(offset))
        elif not self._shown[0] <= point <= self._shown[1]:
            yield from self._show_own(point, span)

    def _show_original(self, original: Source, line: int) -> Iterator[Line]:
        if self._shown_original != (original, line):
            self._shown_original, self._shown = (original, line), (-1, -1)
            where = visible(f"{os.path.basename(original.name)}:{line + 1}")
            text = visible(clip(original.line_text(line).expandtabs(4), _LONGEST_LINE)).rstrip()
            yield Line("source", [dim(f"{where} |"), Piece(f" {text}", "source")], self.function)

    def _show_own(self, point: int, span: Span) -> Iterator[Line]:
        self._shown_original = None
        self.line = self.source.line_of(point)
        start, end = self._shown = self.source.line_span(self.line)
        if end - start <= _LONGEST_LINE:
            yield self._source_line(str(self.line + 1), start, end)
            return
        first = max(span[0], start) if 0 <= point - span[0] < _FRAGMENT // 2 else point
        wanted = min(max(span[1], point + 1), end)
        last = min(wanted, first + _FRAGMENT)
        self._shown = first, max(last - 1, point)
        yield self._source_line(place(self.source, first).rjust(9), first, last, "…" if last < wanted else "")

    def _source_line(self, where: str, start: int, end: int, ellipsis: str = "") -> Line:
        text = visible(self.source.text[start:end].removeprefix("\ufeff").expandtabs(4)).rstrip()
        pieces = [dim(f"{where:>5} |"), Piece(f" {text}{ellipsis}".rstrip(), "source")]
        return Line("source", pieces, self.function, (start, end), source_line=self.line)
