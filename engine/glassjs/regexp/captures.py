"""The captures of a match, and their correction where `re` keeps one that JavaScript forgets."""

from __future__ import annotations

import re
from typing import Any

UNSET = -1  # the position of a group that has not matched, as in `re`
_NOWHERE = UNSET, UNSET


class Captures:
    """A match, with the part of the interface of `re.Match` that the engine uses."""

    __slots__ = ("string", "regs")

    is_program_state = False

    def __init__(self, string: str, regs: tuple[tuple[int, int], ...]) -> None:
        self.string = string
        self.regs = regs

    def span(self) -> tuple[int, int]:
        return self.regs[0]

    def start(self) -> int:
        return self.regs[0][0]

    def end(self) -> int:
        return self.regs[0][1]

    def __getitem__(self, group: int) -> Any:
        start, end = self.regs[group]
        return None if start == UNSET else self.string[start:end]

    def groups(self, default: Any = None) -> tuple[Any, ...]:
        return tuple([default if start == UNSET else self.string[start:end] for start, end in self.regs[1:]])


class CorrectedRegex:
    """A regex of `re` with a loop such as `(?:(a)|b)*`, whose every iteration must start with its captures unset.

    A group around the loop's body tells where the last iteration began, and a capture from before that is stale.
    `loops` has that group and the groups inside it. `visible` has the groups that the pattern itself declares.
    """

    def __init__(self, regex: re.Pattern[str], loops: list[tuple[int, range]], visible: list[int]) -> None:
        self.pattern = regex.pattern
        self._regex = regex
        self._loops = loops
        self._visible = visible

    def match(self, subject: str, start: int) -> re.Match[str] | Captures | None:
        found = self._regex.match(subject, start)
        return found and self._corrected(found)

    def search(self, subject: str, start: int) -> re.Match[str] | Captures | None:
        found = self._regex.search(subject, start)
        return found and self._corrected(found)

    def _corrected(self, found: re.Match[str]) -> re.Match[str] | Captures:
        stale = [
            group
            for iteration, inner in self._loops
            if (start := found.start(iteration)) > 0
            for group in inner
            if 0 <= found.start(group) < start
        ]
        if not stale and len(self._visible) > self._regex.groups:
            return found
        spans = list(found.regs)
        for group in stale:
            spans[group] = _NOWHERE
        return Captures(found.string, tuple(map(spans.__getitem__, self._visible)))


Match = re.Match[str] | Captures
Regex = re.Pattern[str] | CorrectedRegex
