"""Source text, and the conversion of offsets to lines and columns.

An offset is an index into the Python string, so it counts code points.
"""

from __future__ import annotations

import os
import re
from bisect import bisect_left, bisect_right
from typing import TYPE_CHECKING, NamedTuple

from glassjs.text import astral_offsets

if TYPE_CHECKING:
    from collections.abc import Callable

    from glassjs.syntax.source_map import SourceMap

MAP_MARKER = "sourceMappingURL="
_SOURCE_URL = r"""(?m)//[#@] sourceURL=([^\s'"`]++)[ \t\r]*+$"""

# Editors do not break lines at U+2028 and U+2029, and a position is for finding a place in an editor.
_LINE_END = re.compile(r"\r\n?|\n")


class SourceError(Exception):
    """A file cannot be used as source. The message names the file and the cause."""


def read_bytes(path: str) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read()
    except OSError as error:
        reason = "Is a directory" if os.path.isdir(path) else error.strerror  # Windows says "Permission denied"
        raise SourceError(f"cannot read {path}: {reason}") from None


class Edit(NamedTuple):
    """The one stretch of text in which two versions differ."""

    start: int
    old_end: int
    new_end: int

    @property
    def growth(self) -> int:
        return self.new_end - self.old_end


def find_edit(old: str, new: str) -> Edit:
    most = min(len(old), len(new))
    start = _matching_length(most, lambda done, to: old[done:to] == new[done:to])
    tail = _matching_length(most - start, lambda done, to: old[-to : -done or None] == new[-to : -done or None])
    return Edit(start, len(old) - tail, len(new) - tail)


def _matching_length(most: int, agree: Callable[[int, int], bool]) -> int:
    """By bisection, so that the comparing is done in C."""
    done = 0
    while done < most:
        middle = (done + most + 1) // 2
        done, most = (middle, most) if agree(done, middle) else (done, middle - 1)
    return done


class Source:
    __slots__ = ("text", "name", "map", "shift", "_url", "_line_starts", "_astral")

    is_program_state = False

    def __init__(self, text: str, name: str = "<anonymous>") -> None:
        self.text = text
        self.name = name
        self.map: SourceMap | None = None  # only a host that grants files sets one
        self.shift = 0, 0  # the lines before the text, and the columns before its first line, for stack traces
        self._url: str | None = None
        self._line_starts: list[int] | None = None
        self._astral: list[int] | None = None

    @staticmethod
    def read(path: str) -> Source:
        return Source.decode(read_bytes(path), path)

    @staticmethod
    def decode(data: bytes, name: str) -> Source:
        try:
            return Source(data.decode("utf-8-sig"), name)
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            byte = error.object[error.start]
            raise SourceError(f"{name}:{line}: the file is not UTF-8 (byte 0x{byte:02x}); save it as UTF-8") from None

    def edited(self, text: str) -> Source:
        """The next version, which takes over what is known of the lines before and after the edit."""
        source, starts = Source(text, self.name), self._line_starts
        if starts is not None:
            edit = find_edit(self.text, text)
            # The characters next to the edit are read again, since a CR and an LF may have met or parted.
            before, after = max(bisect_left(starts, edit.start), 1), bisect_right(starts, edit.old_end + 1)
            found = (match.end() for match in _LINE_END.finditer(text, starts[before - 1], edit.new_end + 2))
            within, growth = [start for start in found if start <= edit.new_end + 1], edit.growth
            source._line_starts = [*starts[:before], *within, *[start + growth for start in starts[after:]]]
        return source

    @property
    def line_starts(self) -> list[int]:
        if self._line_starts is None:
            self._line_starts = [0, *(match.end() for match in _LINE_END.finditer(self.text))]
        return self._line_starts

    def line_of(self, offset: int) -> int:
        """The line that holds the offset, counted from 0."""
        return bisect_right(self.line_starts, offset) - 1

    def line_span(self, line: int) -> tuple[int, int]:
        """Where a line starts and ends, without its line break."""
        starts = self.line_starts
        if line + 1 == len(starts):
            return starts[line], len(self.text)
        following = starts[line + 1]
        return starts[line], following - (2 if self.text.endswith("\r\n", starts[line], following) else 1)

    def line_text(self, line: int) -> str:
        start, end = self.line_span(line)
        return self.text[start:end]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column as a stack trace shows them: counted from 1, the column in UTF-16 code units."""
        line = self.line_of(offset)
        start = self.line_starts[line]
        if self._astral is None:
            self._astral = astral_offsets(self.text)
        return line + 1, offset - start + bisect_left(self._astral, offset) - bisect_left(self._astral, start) + 1

    def offset(self, line: int, column: int) -> int:
        """The inverse of `position`. A column past the end of the line means its end."""
        start, end = self.line_span(line - 1)
        return start + bisect_left(range(start, end), column, key=lambda offset: self.position(offset)[1])

    def place(self, offset: int) -> tuple[str, int, int]:
        """File, line and column for a person: in the original, if a source map leads to one."""
        origin = self.map and self.map.origin(offset)
        return (origin.original.name, origin.line, origin.column) if origin else (self.name, *self.position(offset))

    def shifted_position(self, offset: int) -> tuple[int, int]:
        line, column = self.position(offset)
        return line + self.shift[0], column + (self.shift[1] if line == 1 else 0)

    @property
    def url(self) -> str:
        """The name that a `//# sourceURL=` comment gives it, or else its own."""
        if self._url is None:
            found = re.findall(_SOURCE_URL, self.text) if "sourceURL=" in self.text else ()
            self._url = found[-1] if found else ""
        return self._url or self.name

    def stack_place(self, offset: int) -> tuple[str, int, int]:
        """As `place`, but with the name and the position that the program asked for."""
        return self.place(offset) if self.map else (self.url, *self.shifted_position(offset))

    def original(self, start: int, end: int) -> tuple[Source, int, int]:
        """The text to show a person for a span, and the span in it."""
        return (self.map and self.map.span(start, end)) or (self, start, end)
