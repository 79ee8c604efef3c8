"""Retained size: the garbage that only the undo log keeps alive, and when to look for it.

An epoch knows its own size, but not whether the program still uses the values in it. Only a walk of the live heap can
tell. So a walk is made when the process has grown by the bound; or by less, if it is cheap for the work since the last.
Walking garbage takes ten times as long as making it, so where there is much, a few epochs stand for all.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf

from glassjs.host.limits.heap_size import Tally
from glassjs.host.limits.process_size import size_reader
from glassjs.runtime.epochs import Epoch
from glassjs.runtime.heap import waves

_FREE_OBJECTS = 5_000  # that any walk may visit
_WORK_PER_OBJECT = 200  # that pays for visiting one more
_SAMPLED_OBJECTS = 100_000  # of garbage, after which no further epoch is walked
_SHORTEST_WAIT = 100_000  # of work between two walks
_BACK_OFF = 4  # the factor by which that grows
_LEAST_SHARE = 4  # the process must grow by at least this part of the bound, to cause a walk
_HARMLESS_GROWTH = 64 << 20  # of the process; up to this, there is too little garbage to look for


class _OverBudget(Exception):
    """The walk would visit more objects than it may."""


class _Walk:
    def __init__(self, budget: float) -> None:
        self._budget = budget
        self._known: set[int] = set()
        self._tally = Tally()

    def size_of(self, roots: list[object]) -> int:
        """The bytes of what no earlier call has met."""
        before = self._tally.total
        objects: list[object] = []
        leaves: list[object] = []
        for wave, referents in waves(roots, known=self._known):
            if len(self._known) + len(referents) // 4 > self._budget:
                raise _OverBudget
            objects += wave
            leaves += referents
        return self._tally.add(objects, leaves) - before

    def retained(self, roots: list[object], epochs: Sequence[Epoch]) -> list[int]:
        """For the latest epochs, latest first: the bytes beyond each one's own size."""
        self.size_of(roots)
        enough, sizes = len(self._known) + _SAMPLED_OBJECTS, []
        for epoch in reversed(epochs):
            sizes.append(max(self.size_of(epoch.contents()) - epoch.size, 0))
            if len(self._known) > enough:
                break
        return sizes


class GarbageGauge:
    def __init__(self) -> None:
        self.work = 0.0  # since the last walk
        self.typical = 0  # the bytes of garbage that an epoch which has not been walked is taken to keep
        self._wait: float = _SHORTEST_WAIT
        self._process_size = size_reader() or (lambda: 0)
        self._first_size = self._process_size()
        self._other_memory = self._first_size  # what the process has besides the history

    def measure(
        self, roots: list[object], epochs: Sequence[Epoch], size: int, bound: int, may_guess: bool
    ) -> list[int]:
        """The garbage of as many of the latest epochs as are walked now, if any. `size` is that of the whole history.

        Without `may_guess`, only a process that has grown causes a walk.
        """
        process_size = self._process_size()
        self._other_memory = max(min(self._other_memory, process_size - size), self._first_size)  # after thinning
        has_grown = process_size - self._other_memory - size > max(bound - size, bound // _LEAST_SHARE)
        may_guess = may_guess and (not process_size or process_size - self._first_size > _HARMLESS_GROWTH)
        if not (has_grown or (may_guess and self.work >= self._wait)):
            return []
        walk = _Walk(inf if has_grown else _FREE_OBJECTS + self.work / _WORK_PER_OBJECT)
        self._wait, self.work = max(_BACK_OFF * self.work, _SHORTEST_WAIT), 0.0
        try:
            sizes = walk.retained(roots, epochs)
        except _OverBudget:
            return []
        self.typical = sum(sizes) // max(len(sizes), 1)
        del walk
        garbage = sum(sizes) + self.typical * (len(epochs) - len(sizes))
        self._other_memory = self._process_size() - min(garbage + sum(each.size for each in epochs), bound)
        return sizes
