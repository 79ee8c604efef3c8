"""An upper bound on the steps that a backtracking matcher takes, from the pattern and the subject's length alone.

`re` cannot be interrupted, so under a time limit or a debugger it gets only the jobs that this bound shows to be short.
The bound is computed from right to left: the `Work` of a term includes that of all that follows it. Two facts keep it
low for ordinary patterns: a choice that the next character decides needs no backtracking, and nothing backtracks out of
a remainder that cannot fail.
"""

from __future__ import annotations

from math import inf

from glassjs.record import record
from glassjs.regexp import terms
from glassjs.regexp.masks import ANYTHING, Mask
from glassjs.regexp.terms import Anchor, Choice, CodePoint, Group, Look, Reference, Repeat, Sequence, Term, Unit

_MAX_VISITS = 50_000
_MAX_UNROLLED = 32


@record
class Work:
    """The cost of trying to match at one position."""

    first: Mask  # unless the next character is one of these,
    quick: float  # the attempt fails within this many steps
    failure: float  # the most steps in any attempt that fails; 0 if none can
    rate: float  # a success takes at most this many steps for each character it consumes,
    waste: float  # and this many more

    def of_one_attempt(self, length: int) -> float:
        return max(self.failure, self.rate * length + self.waste)

    def of_whole_scan(self, length: int) -> float:
        """The steps to find every match, one after the other."""
        return (length + 1) * (self.failure + self.rate + self.waste)


_ACCEPT = Work(ANYTHING, 0.0, 0.0, 0.0, 0.0)


class _NoBoundError(Exception):
    """The work may be exponential, or the pattern is too large to tell."""


def bound_work(term: Term, length: int) -> Work:
    """The bound for subjects up to `length`. The term must be one that `translate` accepts."""
    try:
        return _Analysis(length).work(term, _ACCEPT)
    except _NoBoundError:
        return Work(ANYTHING, inf, inf, inf, inf)


class _Analysis:
    def __init__(self, length: int) -> None:
        self.length = length
        self.visits = 0

    def visit(self) -> None:
        self.visits += 1
        if self.visits > _MAX_VISITS:
            raise _NoBoundError

    def work(self, term: Term, rest: Work) -> Work:
        self.visit()
        match term:
            case Unit() | CodePoint():
                cost = self.step_cost(term)
                return Work(term.first, cost, cost + rest.failure, max(cost, rest.rate), rest.waste)
            case Sequence():
                for item in reversed(term.items):
                    rest = self.work(item, rest)
                return rest
            case Choice():
                return _first_success([self.work(option, rest) for option in term.options])
            case Group():
                return self.work(term.body, rest)
            case Repeat():
                return self.repeat(term, rest)
            case Look() if not term.behind and term.body.shortest:
                return self.lookahead(term, rest)
        cost = self.step_cost(term)
        return Work(term.starts(rest.first), cost + rest.quick, cost + rest.failure, rest.rate, cost + rest.waste)

    def lookahead(self, term: Look, rest: Work) -> Work:
        inner = self.work(term.body, _ACCEPT)
        success = inner.rate * min(term.body.longest, self.length) + inner.waste
        failure = max(success, inner.failure) + rest.failure
        if term.negated:
            first, quick = inner.first | rest.first, inner.quick + rest.quick
            return Work(first, quick, failure, rest.rate, inner.failure + rest.waste)
        if not rest.failure:
            failure = inner.failure
        return Work(inner.first, inner.quick, failure, rest.rate, success + rest.waste)

    def repeat(self, term: Repeat, rest: Work) -> Work:
        if term.maximum <= 1:
            return self.unrolled(term, rest)
        if not rest.failure and term.minimum <= 1:
            return self.loop_before_success(term, rest)
        if not rest.failure and term.minimum < term.maximum:
            tail = Repeat(term.body, 1, term.maximum - term.minimum + 1, term.greedy)
            head = Repeat(term.body, term.minimum - 1, term.minimum - 1, term.greedy)
            return self.work(head, self.work(tail, rest))
        if self.is_deterministic(term.body, term.body.first):
            return self.deterministic_loop(term, rest)
        return self.unrolled(term, rest)

    def unrolled(self, term: Repeat, rest: Work) -> Work:
        count = min(term.maximum, self.length // term.body.shortest + 1)
        if count > _MAX_UNROLLED:
            raise _NoBoundError
        work = rest
        for done in reversed(range(count)):
            work = self.work(term.body, work)
            if done >= term.minimum:
                work = _first_success([work, rest] if term.greedy else [rest, work])
        return work

    def loop_before_success(self, term: Repeat, rest: Work) -> Work:
        """The work of a loop in which an iteration that has ended is never backtracked into."""
        body = self.work(term.body, _ACCEPT)
        rate, waste = max(rest.rate, body.rate + body.waste), body.failure + rest.waste
        if term.minimum:
            return Work(body.first, body.quick, body.failure, rate, waste)
        return Work(ANYTHING, 0.0, 0.0, rate, waste)

    def deterministic_loop(self, term: Repeat, rest: Work) -> Work:
        """The work of a loop that has one way through the subject, and is left at most once at each position."""
        body, step = term.body, self.step_cost(term.body)
        is_fixed = body.shortest == body.longest or type(body) is CodePoint
        positions = min(term.longest, self.length) + 1
        exits = min(positions, term.maximum - term.minimum + 1) if is_fixed else positions
        has_one_exit = not body.first & rest.first and self.is_deterministic(body, body.first | rest.first)
        retry = rest.quick if has_one_exit else rest.failure
        scan = positions * step + (exits - 1) * retry
        first, quick = term.starts(rest.first), step + (0 if term.minimum else rest.quick)
        if has_one_exit or (is_fixed and not term.greedy):  # a success has looked no further than it consumed
            return Work(first, quick, scan + rest.failure, max(rest.rate, step + retry), step + rest.waste)
        return Work(first, quick, scan + rest.failure, rest.rate, scan + rest.waste)

    def is_deterministic(self, term: Term, follow: Mask) -> bool:
        """Whether the next character decides every choice in the term."""
        self.visit()
        match term:
            case Sequence():
                for item in reversed(term.items):
                    if not self.is_deterministic(item, follow):
                        return False
                    follow = item.starts(follow)
            case Choice():
                seen = 0
                for option in term.options:
                    if seen & option.starts(follow) or not self.is_deterministic(option, follow):
                        return False
                    seen |= option.starts(follow)
                return [option.shortest for option in term.options].count(0) <= 1
            case Group():
                return self.is_deterministic(term.body, follow)
            case Repeat():
                if term.minimum < term.maximum and term.body.first & follow:
                    return False
                return self.is_deterministic(term.body, follow | term.body.first if term.maximum > 1 else follow)
        return True

    def step_cost(self, term: Term) -> float:
        """The steps to try each part of the term once."""
        self.visit()
        match term:
            case CodePoint():
                return 4.0 + len(term.chars) // 32
            case Sequence():
                return sum([self.step_cost(item) for item in term.items], 1.0)
            case Choice():
                return sum([self.step_cost(option) for option in term.options], 1.0)
            case Group() | Repeat():
                return 1.0 + self.step_cost(term.body)
            case Look():
                return 1.0 + self.work(term.body, _ACCEPT).of_one_attempt(min(term.body.longest, self.length))
            case Reference():
                return 1.0 + min(term.longest, self.length)
            case Anchor() if term.kind == terms.CODE_POINT_BOUNDARY:
                return 3.0
        return 1.0


def _first_success(options: list[Work]) -> Work:
    """Options are tried in order. Those that the next character rules out cost only their `quick`."""
    first, quick, failure, rate, waste = 0, 0.0, 0.0, 0.0, 0.0
    for option in options:
        spent = failure if first & option.first else 0.0
        rate, waste = max(rate, option.rate), max(waste, spent + option.waste)
        if not option.failure:
            return Work(ANYTHING, 0.0, 0.0, rate, waste + quick + 1)
        first, quick, failure = first | option.first, quick + option.quick, max(failure, spent + option.failure)
    return Work(first, quick, failure + quick, rate, waste + quick)
