"""Exact instruction counts for the JIT's debug mode (`vm/debug_mode.py`).

Each resume point has a constant *offset*, and there a call has run `offset + n` instructions that it has not yet
charged to the budget. Straight-line code therefore counts nothing. Where paths of different lengths meet, all but the
first add their difference to the local `n`, as back edges do. The sum is charged when the call ends, and a loop
charges `n` whenever it has grown. The passes of chosen instructions are counted at the same points
(`vm/pass_counts.py`).
"""

from __future__ import annotations

from typing import Final, NamedTuple

from glassjs.vm.jit.namespace import Namespace
from glassjs.vm.pass_counts import PassCounts

# Invalidation raises the floor.
CHECK_BUDGET: Final = "assert agent.jit_budget > budget_floor or agent.debug_mode.top_up(budget_floor)"
_MOST_IN_LOOP = 200  # for `n`; CPython does not allocate integers so small
CHARGE_LOOP: Final = f"if n > {_MOST_IN_LOOP}: agent.jit_budget -= n; n = 0; {CHECK_BUDGET}"


class Count(NamedTuple):
    """The instructions that have started on one path: a constant, plus locals that the arms of inlined calls set."""

    constant: int = 0
    terms: tuple[str, ...] = ()
    most: int = 0  # an upper bound of the whole, with `n`
    passed: tuple[str, ...] = ()  # since the resume point: the items of a path, each a number or `*local`

    def plus(self, instructions: int) -> Count:
        return Count(self.constant + instructions, self.terms, self.most + instructions, self.passed)

    def followed_by(self, other: Count) -> Count:
        return Count(
            self.constant + other.constant, self.terms + other.terms, self.most + other.most, self.passed + other.passed
        )

    def path(self) -> str:
        return f"({''.join(f'{item}, ' for item in self.passed)})"

    def __str__(self) -> str:
        return " + ".join((*self.terms, str(self.constant)) if self.constant or not self.terms else self.terms)


def one_instruction(number: int | None) -> Count:
    """With the number under which its passes are counted, if they are."""
    return Count(1, (), 1, () if number is None else (str(number),))


class Waiting(NamedTuple):
    """The state of a call while one of its lines runs other JavaScript."""

    started: Count
    moves: tuple[tuple[int, str], ...]  # the live registers that are not in their locals, each with its expression


class InstructionCounter:
    """Follows the count along the path that is being written."""

    def __init__(self, start: int, passes: PassCounts, names: Namespace) -> None:
        self.count = Count()
        self._passes, self._names = passes, names
        self._current: tuple[str, ...] = ()  # what the current instruction has added to the path
        self.offsets = {start: 0}  # by resume point
        self.span = 0  # the most instructions that can be pending
        self.uses_local = False  # whether `n` may be other than 0 in the code from here on
        self._most = {start: 0}
        self._terms = 0

    def add(self, count: Count) -> None:
        self.count = self.count.followed_by(count)
        self.span = max(self.span, self.count.most)

    def begin_instruction(self, number: int | None) -> None:
        self.add(own := one_instruction(number))
        self._current = own.passed

    def _count_path(self, is_begun: bool) -> list[str]:
        passed = self.count.passed[: len(self.count.passed) - len(self._current) * is_begun]
        if not passed:
            return []
        if all(map(str.isdigit, passed)):
            index = self._passes.index_of(tuple(map(int, passed)))
            return [f"{self._names.add(self._passes.times, 'times')}[{index}] += 1"]
        return [f"{self._names.add(self._passes.paths, 'paths')}[{Count(passed=passed).path()}] += 1"]

    def new_term(self) -> str:
        self._terms += 1
        return f"n{self._terms}"

    def arrive(self, pc: int, is_begun: bool) -> str:
        """Reach a resume point, whose own instruction may be counted already. Returns the line that counts, if any."""
        count, statements = self.count.plus(-is_begun), self._count_path(is_begun)
        offset = self.offsets.setdefault(pc, count.constant)
        self._most[pc] = max(self._most.get(pc, 0), count.most)
        self.count = Count(offset, (), count.most, self._current * is_begun).plus(is_begun)
        if offset != count.constant or count.terms:
            self.uses_local = True
            statements.append(f"n += {count.plus(-offset)}")
        return "; ".join(statements)

    def start_block(self, pc: int) -> None:
        self.count = Count(self.offsets[pc], (), self._most[pc])

    def start_loop(self) -> None:
        """After `CHARGE_LOOP`."""
        self.uses_local = True
        self.count = Count(self.count.constant, (), self.count.constant + _MOST_IN_LOOP)

    def charge(self, is_begun: bool = False) -> str:
        """The line for the end of the call. `is_begun` leaves the current instruction to the interpreter."""
        charge = f"agent.jit_budget -= {'n + ' * self.uses_local}{self.count.plus(-is_begun)}"
        return "; ".join([*self._count_path(is_begun), charge])
