"""Source maps: from a position in generated code to the original file and position."""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from glassjs.record import record
from glassjs.syntax.source import Source, SourceError
from glassjs.syntax.source_map_link import BrokenMap, local_path, map_url, read_regular_file

if TYPE_CHECKING:
    from glassjs.syntax.source_map_format import Listed, Segment

_NAME_REACH = 3  # segments on each side of a function's start, among which its name is looked for


ReadOriginal: TypeAlias = Callable[[str], bytes | None]


def read_original(path: str) -> bytes | None:
    try:
        return read_regular_file(path)
    except OSError:
        return None


def link_map(
    source: Source,
    read: Callable[[str], bytes],
    warn: Callable[[str], None],
    read_original: ReadOriginal = read_original,
) -> None:
    """Set `source.map`, if the source names one. `read` is `read_regular_file`, or an effect that calls it.

    The map's bytes are taken now, so they match the code whatever is rebuilt later, and a replay finds the same
    effects. They are decoded, and any fault is told to `warn`, only when a position is first wanted.
    """
    url = map_url(source.text)
    if url is None:
        return
    path = local_path(re.split("[?#]", url)[0], os.path.dirname(source.name))
    content: bytes | str | BrokenMap = url if url.startswith("data:") else BrokenMap(f"{url} is not a local file")
    if path is not None:
        try:
            content = read(path)
        except OSError as error:
            content = BrokenMap(f"cannot read {path}: {error.strerror}")
    source.map = SourceMap(source, path, content, warn, read_original)


class Original:
    """One of the files that a map leads to."""

    def __init__(self, listed: Listed, read: ReadOriginal) -> None:
        self.name = listed.name  # an absolute path, or a URL such as `webpack://app/main.ts`
        self.is_ignored = listed.is_ignored
        self._listed = listed
        self._read = read

    @cached_property
    def source(self) -> Source | None:
        """The original's text: the map's own copy, which is sure to fit, or else the file. Programs never see it."""
        if self._listed.content is not None:
            return Source(self._listed.content.removeprefix("\ufeff"), self.name)
        data = self._read(self.name) if self._listed.is_local else None
        try:
            return None if data is None else Source.decode(data, self.name)
        except SourceError:
            return None

    @cached_property
    def _lines(self) -> Source | None:
        return self.source and _with_language_lines(self.source)

    def offset(self, line: int, column: int) -> int | None:
        """The offset of a position. None if there is no text, or the text has no such line."""
        lines = self._lines
        return lines.offset(line, column) if lines and line <= len(lines.line_starts) else None


@record
class Origin:
    """Line and column count from 1, as in `Source.position`."""

    original: Original
    line: int
    column: int


class SourceMap:
    """A map that turns out to be missing or broken maps nothing, and says so once."""

    def __init__(
        self,
        generated: Source,
        path: str | None,
        content: bytes | str | BrokenMap,
        warn: Callable[[str], None],
        read_original: ReadOriginal = read_original,
    ) -> None:
        self.generated = generated
        self.path = path  # None for an inline map
        self._content = content
        self._warn = warn
        self._read_original = read_original

    def read_originals(self) -> None:
        """Read now the files that the map names and has no copy of, for a recording to keep."""
        from glassjs.syntax.source_map_format import Listing

        with suppress(BrokenMap):
            if not isinstance(self._content, BrokenMap):
                for each in Listing(self._content, os.path.dirname(self.path or self.generated.name)).sources.values():
                    if each.is_local and each.content is None:
                        self._read_original(each.name)

    @cached_property
    def _decoded(self) -> tuple[list[Original], list[Segment]]:
        from glassjs.syntax.source_map_format import Decoded

        content, self._content = self._content, b""
        try:
            if isinstance(content, BrokenMap):
                raise content
            decoded = Decoded(content, os.path.dirname(self.path or self.generated.name))
        except BrokenMap as error:
            self._warn(f"ignoring the source map of {self.generated.name}: {error}")
            return [], []
        return [Original(each, self._read_original) for each in decoded.sources.values()], decoded.segments

    @cached_property
    def _lines(self) -> Source:
        return _with_language_lines(self.generated)

    @property
    def originals(self) -> list[Original]:
        return self._decoded[0]

    def origin(self, offset: int) -> Origin | None:
        """The original position of an offset. None for code that has no original, such as a bundler's own."""
        originals, segments = self._decoded
        line, index = self._find(offset)
        if index < 0 or segments[index][0] != line or segments[index][2] < 0:
            return None
        _, _, source, line, column, _ = segments[index]
        return Origin(originals[source], line + 1, column + 1)

    def span(self, start: int, end: int) -> tuple[Source, int, int] | None:
        """A span as offsets in the original's text; None if that is unavailable. A map gives the end only roughly."""
        first, last = self.origin(start), self.origin(end)
        begins = first.original.offset(first.line, first.column) if first else None
        if first is None or begins is None or (source := first.original.source) is None:
            return None
        ends = last.original.offset(last.line, last.column) if last and last.original is first.original else None
        if end > start and (ends is None or ends <= begins):
            ends = source.line_span(source.line_of(begins))[1]
        return source, begins, max(begins, ends or 0)

    def extent(self, source: Source) -> tuple[int, int]:
        """Offsets between which lies all the code that comes from an original."""
        originals, segments = self._decoded
        index, lines = [each.name for each in originals].index(source.name), len(self._lines.line_starts)
        own = [segment for segment in segments if segment[2] == index and 0 <= segment[0] < lines]
        first, last = (self._lines.offset(each[0] + 1, each[1] + 1) for each in (own[0], own[-1])) if own else (0, -1)
        return first, last

    def generated_offset(self, source: Source, line: int) -> int | None:
        """The first code that comes from a line of an original, which counts from 1."""
        originals, segments = self._decoded
        wanted = [each.name for each in originals].index(source.name), line - 1
        lines = len(self._lines.line_starts)
        found = next((each for each in segments if each[2:4] == wanted and 0 <= each[0] < lines), None)
        return found and self._lines.offset(found[0] + 1, found[1] + 1)

    def original_name(self, name: str, near: int, reach: int = _NAME_REACH) -> str:
        """What an identifier was called before a minifier renamed it. It is at most `reach` segments from `near`."""
        segments, text, (_, index) = self._decoded[1], self.generated.text, self._find(near)
        around = range(max(index - reach, 0), min(index + reach + 1, len(segments)))
        for line, column, *_, original in (segments[at] for at in sorted(around, key=lambda at: abs(at - index))):
            if name and original and 0 <= line < len(self._lines.line_starts):
                start = self._lines.offset(line + 1, column + 1)
                following = text[start + len(name) : start + len(name) + 1]
                if text.startswith(name, start) and not (following.isalnum() or following in ("_", "$")):
                    return original
        return name

    def _find(self, offset: int) -> tuple[int, int]:
        """The generated line, from 0, and the index of the last segment that starts at or before the offset."""
        line, column = self._lines.position(offset)
        return line - 1, bisect_right(self._decoded[1], (line - 1, column - 1), key=lambda segment: segment[:2]) - 1


def _with_language_lines(source: Source) -> Source:
    """Maps count lines as JavaScript does, which also ends them at U+2028 and U+2029. Offsets stay the same."""
    text = source.text.replace("\u2028", "\n").replace("\u2029", "\n")
    return source if text == source.text else Source(text)
