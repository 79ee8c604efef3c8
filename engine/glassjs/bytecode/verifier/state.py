"""The abstract state at one pc: the kinds that each register and slot may hold there."""

from __future__ import annotations

from operator import or_
from typing import TypeAlias

from glassjs.bytecode.verifier.kinds import VALUE

# A `finally` block runs with a number in one register that says what a second holds: a throw, a value or nothing
# useful. For such a pair of registers, this has each number that the first can be, and the second's kinds in that case.
Cases: TypeAlias = dict[tuple[int, int], dict[int, int]]


class State:
    """The kinds lie in copy-on-write pages that states share, since a large function has many places and labels."""

    __slots__ = ("pages", "shift", "mask", "cases", "changed")

    def __init__(self, pages: list[tuple[int, ...]], shift: int, cases: Cases) -> None:
        self.pages = pages
        self.shift = shift
        self.mask = (1 << shift) - 1
        self.cases = cases  # replaced, never changed
        self.changed = True

    @staticmethod
    def of_values(size: int) -> State:
        shift = size.bit_length() // 2 + 1
        return State([(VALUE,) * (1 << shift)] * ((size >> shift) + 1), shift, {})

    def copy(self) -> State:
        return State(self.pages.copy(), self.shift, self.cases)

    def get(self, place: int) -> int:
        return self.pages[place >> self.shift][place & self.mask]

    def narrow(self, place: int, kinds: int) -> None:
        """Narrow the kinds of a place whose value has not changed."""
        page, offset = self.pages[place >> self.shift], place & self.mask
        if page[offset] != kinds:
            self.pages[place >> self.shift] = (*page[:offset], kinds, *page[offset + 1 :])
            self.changed = True

    def set(self, place: int, kinds: int) -> None:
        """Give a place a new value, of these kinds."""
        self.narrow(place, kinds)
        if self.cases:
            self.set_cases({
                pair: dict.fromkeys(cases, kinds) if pair[1] == place else cases
                for pair, cases in self.cases.items()
                if pair[0] != place
            })  # fmt: skip

    def set_cases(self, cases: Cases) -> None:
        if cases != self.cases:
            self.cases, self.changed = cases, True

    def absorb(self, other: State) -> bool:
        """Join the state from another path into this one. Returns whether this state changed."""
        self.changed = False
        if self.pages != other.pages:
            for index, (mine, theirs) in enumerate(zip(self.pages, other.pages, strict=True)):
                if mine is not theirs and (union := tuple(map(or_, mine, theirs))) != mine:
                    self.pages[index], self.changed = union, True
        if self.cases:
            common = self.cases.keys() & other.cases.keys()
            self.set_cases({pair: _union(self.cases[pair], other.cases[pair]) for pair in common})
        return self.changed


def _union(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    return {number: first.get(number, 0) | second.get(number, 0) for number in first.keys() | second.keys()}
