"""Overflows of the C stack, which a replay has to repeat by their clocks.

How much of that stack a recursion through getters or built-ins takes depends on the tiers, and on the checkpoint from
which the run has started. So a replay has more room than the recording had, and overflows just where that did.
"""

from __future__ import annotations

from glassjs import native_stack
from glassjs.runtime.agent import Agent, most_native_depth


class Overflows:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._clocks: set[int] = set()

    def may_nest(self, depth: int, replays_until: int) -> bool:
        """Whether Python may call back into JavaScript at this native depth."""
        clock = self._agent.clock
        if clock < replays_until:
            return clock not in self._clocks and depth < native_stack.usable_bytes() // native_stack.BYTES_PER_LEVEL
        if depth >= most_native_depth():
            self._clocks.add(clock)
        return clock not in self._clocks

    def prepare(self, clock: int) -> int | None:
        """At a safepoint. Returns the next clock at which there must be one."""
        if clock + 1 in self._clocks:
            self._agent.native_mark = 0  # so that `may_nest` is asked
        return min((each - 1 for each in self._clocks if each - 1 > clock), default=None)

    def forget_after(self, clock: int) -> None:
        self._clocks = {each for each in self._clocks if each <= clock}
