"""Retained size: the garbage that only the undo log keeps alive, and when to look for it.

An entry of the log knows its own size, but not whether the program still uses the values in it. Only a walk of the
live heap can tell. So a walk is made when it is cheap for the work since the last one, when garbage has been piling up
at a rate that will reach the bound, or when the process has grown by as much.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from glassjs.host.limits.heap_size import Tally
from glassjs.host.limits.process_size import size_reader
from glassjs.runtime.epochs import Epoch
from glassjs.runtime.heap import waves

_FREE_OBJECTS = 5_000  # that any walk may visit
_WORK_PER_OBJECT = 1_000  # that pays for visiting one more, unless the walk is known to be needed
_SHORTEST_WAIT = 100_000  # of work between two walks
_BACK_OFF = 6  # the most by which the work between two walks grows
_LEAST_SHARE = 8  # the process must grow by at least this part of the bound, to cause a walk


class OverBudget(Exception):
    """The walk would visit more objects than it may."""


class Census:
    """The live heap, against which epochs are measured."""

    def __init__(self, roots: list[object], budget: float) -> None:
        self._budget = budget
        self._live: set[int] = set()
        self._tally = Tally()
        self._walk(roots, self._live, self._tally)

    def _walk(self, roots: list[object], known: set[int], tally: Tally) -> int:
        before = tally.total
        objects: list[object] = []
        leaves: list[object] = []
        for wave, referents in waves(roots, known=known):
            self._budget -= len(wave)
            if self._budget < len(referents) // 4:
                raise OverBudget
            objects += wave
            leaves += referents
        return tally.add(objects, leaves) - before

    def retained(self, epochs: Sequence[Epoch]) -> list[int]:
        """For each epoch, the bytes beyond its own size. What several keep alive counts for the latest."""
        known, tally = self._live.copy(), Tally()
        tally.counted = self._tally.counted.copy()
        sizes = [self._walk(each.contents(), known, tally) for each in reversed(epochs)]
        return [max(size - each.size, 0) for size, each in zip(reversed(sizes), epochs, strict=True)]


class CensusSchedule:
    def __init__(self) -> None:
        self.work = 0.0  # since the last walk
        self._wait: float = _SHORTEST_WAIT
        self._is_needed = False  # at the end of the wait, whatever it costs
        self._process_size = size_reader() or (lambda: 0)
        self._unexplained = self._process_size()
        self._retained = 0

    def budget(self, entries_size: int, bound: int, may_guess: bool) -> float:
        """How many objects a walk may visit now; 0 if none is due."""
        growth = self._process_size() - entries_size - self._unexplained
        if growth > max(bound - entries_size - self._retained, bound // _LEAST_SHARE):
            return inf
        if self.work < self._wait or not (may_guess or self._is_needed):
            return 0
        return inf if self._is_needed else _FREE_OBJECTS + self.work / _WORK_PER_OBJECT

    def abandoned(self) -> None:
        self._wait, self.work = _BACK_OFF * self.work, 0.0

    def measured(self, found: int, kept: int, entries_size: int, bound: int) -> None:
        """`found` is the garbage that the walk has found, and `kept` what is left of it after thinning."""
        rate = (found - self._retained) / max(self.work, 1)
        until_full = max(bound - entries_size - kept, bound // _LEAST_SHARE) / rate if rate > 0 else inf
        self._is_needed = until_full < _BACK_OFF * self.work
        self._wait, self.work = max(min(until_full, _BACK_OFF * self.work), _SHORTEST_WAIT), 0.0
        self._retained, self._unexplained = kept, self._process_size() - entries_size
