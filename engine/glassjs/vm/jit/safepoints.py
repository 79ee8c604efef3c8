"""Safepoints in JIT code, which are emitted only if the agent has supervisors.

A loop is written `for _ in fuel`, and a function has `next(fuel)` before it calls others. `fuel` is an endless iterator
that runs in C, and comes back to Python after a portion of instructions to charge them to the clock.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, repeat

from glassjs.vm.jit.namespace import Namespace


class FuelCounter:
    """Supplies the `fuel` of one safepoint. One item stands for `weight` instructions."""

    def __init__(self, names: Namespace, weight: int) -> None:
        self.globals = names.values
        self.weight = max(weight, 1)
        self.name = names.fresh("fuel")
        self._reset()

    def _reset(self) -> None:
        self.portion = 0
        self.unused: list[None] = []  # what `Agent.drain_jit_fuel` has taken from the portion
        self.globals[self.name] = chain.from_iterable(iter(self._next_portion, None))

    def _next_portion(self) -> Iterator[None] | None:
        """Returning None ends the iterator, which makes the JIT code bail out."""
        agent = self.globals["agent"]
        if not self.globals["valid"]:
            return None
        try:
            allowance = agent.charge((self.portion - len(self.unused)) * self.weight)
        except BaseException:
            self._reset()  # a chain does not outlive an exception
            raise
        self.portion, self.unused = max(allowance // self.weight, 1), []
        portion = repeat(None, self.portion)
        agent.jit_fuel.append((portion, self.unused))
        return portion if self.globals["valid"] else None
