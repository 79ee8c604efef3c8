"""Line maps between the text that runs and the file on disk, which may have been edited since, or was its original."""

from __future__ import annotations

import os
from bisect import bisect_left
from difflib import SequenceMatcher
from functools import lru_cache

from glassjs.syntax.source import Source, SourceError


class LineMap:
    """A line that was changed in place still corresponds to its old self. Lines count from 1."""

    def __init__(self, running: Source, on_disk: Source) -> None:
        old, new = _lines(running), _lines(on_disk)
        self._to_running: dict[int, int] = {}
        self._to_disk: list[int] = []
        shared = 0
        for kind, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            if old_end - old_start == new_end - new_start:
                self._to_running.update(
                    zip(range(new_start + 1, new_end + 1), range(old_start + 1, old_end + 1), strict=True)
                )
                self._to_disk += range(new_start + 1, new_end + 1)
            else:
                self._to_disk += [min(new_start + 1, len(new))] * (old_end - old_start)
            shared += sum(map(bool, new[new_start:new_end])) if kind == "equal" else 0
        self.is_alike = 3 * shared >= sum(map(bool, new)) > 0

    def to_disk(self, line: int) -> int:
        """A line that is gone is shown where it was."""
        return self._to_disk[line - 1]

    def to_running(self, line: int) -> int | None:
        return self._to_running.get(line)

    def next_running(self, line: int) -> int:
        """The first running line that is shown at or after a line on disk."""
        return bisect_left(self._to_disk, line) + 1


def _lines(source: Source) -> list[str]:
    return [source.line_text(line).strip() for line in range(len(source.line_starts))]


def line_map(running: Source, path: str | None) -> LineMap | None:
    """None if the file has the same text, or cannot be read."""
    try:
        status = os.stat(path or "")
    except (OSError, ValueError):
        return None
    return _line_map(running, path, (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=256)
def _line_map(running: Source, path: str, version: object) -> LineMap | None:
    try:
        on_disk = Source.read(path)
    except SourceError:
        return None
    return None if on_disk.text == running.text else LineMap(running, on_disk)
