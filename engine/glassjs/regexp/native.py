"""A term compiled by `re`, and the check whether it is safe to run where a match must be interruptible."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.recursion import deep
from glassjs.regexp.captures import Match, Regex
from glassjs.regexp.terms import Term, is_anchored
from glassjs.regexp.work import bound_work

MAX_UNINTERRUPTED_STEPS = 20_000_000  # a step of `re` takes some nanoseconds
_BRIEF_STEPS = 1000  # as quick as a few instructions, so not even worth a poll

# How much may be left to `re` in one call.
NOTHING, ONE_ATTEMPT, WHOLE_SCAN = range(3)


class NativeMatcher:
    def __init__(self, term: Term, regex: Regex) -> None:
        self.term = term
        self.regex = regex
        self.match: Callable[[str, int], Match | None] = regex.match
        self.search: Callable[[str, int], Match | None] = regex.match if is_anchored(term) else regex.search
        self.brief_below = 0  # a scan of a shorter subject is known to be over at once
        self._reach_by_magnitude: dict[int, int] = {}

    def reach(self, length: int) -> int:
        """How much matching is sure to be quick on a subject of this length."""
        magnitude = length.bit_length()
        reach = self._reach_by_magnitude.get(magnitude)
        if reach is None:
            reach = self._reach_by_magnitude[magnitude] = self._compute_reach(1 << magnitude)
        return reach

    @deep
    def _compute_reach(self, length: int) -> int:
        work = bound_work(self.term, length)
        if not work.of_one_attempt(length) <= MAX_UNINTERRUPTED_STEPS:
            return NOTHING
        scan = length * len(self.regex.pattern) if is_anchored(self.term) else work.of_whole_scan(length)
        if scan + work.of_one_attempt(length) <= _BRIEF_STEPS:
            self.brief_below = max(self.brief_below, length)
        return WHOLE_SCAN if scan <= MAX_UNINTERRUPTED_STEPS else ONE_ATTEMPT
