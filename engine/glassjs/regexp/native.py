"""A term compiled by `re`, and the check whether it is safe to run where a match must be interruptible."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.recursion import deep
from glassjs.regexp.captures import Match
from glassjs.regexp.memo import NO_MEMO, Memo
from glassjs.regexp.terms import Term
from glassjs.regexp.translation import Translated
from glassjs.regexp.work import bound_work

MAX_UNINTERRUPTED_STEPS = 20_000_000  # a step of `re` takes some nanoseconds
_BRIEF_STEPS = 1000  # as quick as a few instructions, so not even worth a poll

# How much may be left to `re` in one call.
NOTHING, ONE_ATTEMPT, WHOLE_SCAN = range(3)


class NativeMatcher:
    def __init__(
        self, translated: Translated, get_term: Callable[[], Term], memo: Memo = NO_MEMO, kind: bool = False
    ) -> None:
        self.regex = regex = translated.compile()
        self._is_anchored = translated.is_anchored
        self._get_term = get_term  # with a memo, the term may never have to be built
        self._memo, self._kind = memo, kind  # the matchers for the two kinds of subject share a memo
        self.match: Callable[[str, int], Match | None] = regex.match
        self.search: Callable[[str, int], Match | None] = regex.match if self._is_anchored else regex.search
        self.brief_below = 0  # a scan of a shorter subject is known to be over at once
        self._reach_by_magnitude: dict[int, int] = {}

    def reach(self, length: int) -> int:
        """How much matching is sure to be quick on a subject of this length."""
        magnitude = length.bit_length()
        reach = self._reach_by_magnitude.get(magnitude)
        if reach is None:
            name = "reach", self._kind, magnitude
            reach, is_brief = self._memo.recall(name, lambda: self._compute_reach(1 << magnitude))
            self._reach_by_magnitude[magnitude] = reach
            if is_brief:
                self.brief_below = max(self.brief_below, 1 << magnitude)
        return reach

    @deep
    def _compute_reach(self, length: int) -> tuple[int, bool]:
        """The reach, and whether a whole scan is brief."""
        work = bound_work(self._get_term(), length)
        if not work.of_one_attempt(length) <= MAX_UNINTERRUPTED_STEPS:
            return NOTHING, False
        scan = length * len(self.regex.pattern) if self._is_anchored else work.of_whole_scan(length)
        is_brief = scan + work.of_one_attempt(length) <= _BRIEF_STEPS
        return WHOLE_SCAN if scan <= MAX_UNINTERRUPTED_STEPS else ONE_ATTEMPT, is_brief
