"""Limits on the time, the instructions and the memory that a run may take."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from types import FrameType
from typing import TYPE_CHECKING

from glassjs.clocks import monotonic
from glassjs.host.limits import ticker
from glassjs.runtime.agent import LONG_QUANTUM, QUANTUM, Agent, Supervisor
from glassjs.runtime.stack import DEFAULT_TRACE_LIMIT, call_sites, format_stack
from glassjs.runtime.values import INFINITY
from glassjs.syntax.excerpt import visible_lines
from glassjs.text import from_units

if TYPE_CHECKING:
    from glassjs.host.limits.memory_gauge import MemoryGauge

# Built-ins run no instructions, so the budget charges them for their work. Only one that runs long is charged by the
# clock, so that the budget of an ordinary program does not depend on the machine.
_INSTRUCTIONS_PER_POLL = 10
_BYTES_PER_INSTRUCTION = 256
_UNTIMED_SECONDS = 0.1
_INSTRUCTIONS_PER_SECOND = 5_000_000

_UNTICKED_QUANTUM = 200  # where no thread brings safepoints forward
_PORTIONS = 64  # translated code pays after each portion of the budget, which may be in the next call


class LimitError(Exception):
    """A limit has ended the run. JavaScript cannot catch it, and no `finally` block runs.

    `limit` is "timeout", "memory_limit" or "instruction_limit", and `stack` says where JavaScript was.
    """

    def __init__(self, message: str, limit: str = "", stack: str = "") -> None:
        super().__init__(message, limit, stack)
        self.message = message
        self.limit = limit
        self.stack = stack

    def __str__(self) -> str:
        return visible_lines(self.message + self.stack)


class Limits(Supervisor):
    """A supervisor that installs itself, and enforces the limits between `start` and `stop`.

    After a breach it raises `LimitError` at every safepoint and poll.
    """

    def __init__(self, agent: Agent, timeout: float | None, memory: int | None, instructions: int | None) -> None:
        for name, amount in ("timeout", timeout), ("memory_limit", memory), ("instruction_limit", instructions):
            check_amount(name, amount)
        self.agent = agent
        self.timeout = INFINITY if timeout is None else timeout
        self.instructions = instructions
        quantum = QUANTUM if ticker.HAS_THREADS else _UNTICKED_QUANTUM
        self._quantum = quantum if instructions is None else min(max(instructions / _PORTIONS, 1), quantum)
        self.gauge: MemoryGauge | None = None
        if memory is not None:
            from glassjs.host.limits import memory_gauge  # which imports every class that it measures

            self.gauge = memory_gauge.MemoryGauge(agent, memory, self._check_time)
        self.burnt: list[None] = []  # fuel that the ticker has taken, and no instruction
        self.keeps_clock_exact = False  # at every moment, which a debugger relies on
        self.breach: tuple[str, str, str] | None = None
        self.deadline = INFINITY
        self._last_instruction: float = INFINITY
        self._has_ticked = not ticker.HAS_THREADS
        self._polled_at = -1
        self._charged_until = INFINITY  # by the thread's CPU time
        self._base: FrameType | None = None  # the Python frame that has started the run
        agent.supervisors.append(self)
        agent.request_safepoint()

    def start(self) -> None:
        if self.gauge is not None:
            self._base = sys._getframe(1)
            if self.gauge.needs_recovery:
                self.gauge.recover()
        if self.instructions is not None:
            self._last_instruction = self._clock() + self.instructions
            self._polled_at = -1
        self.deadline = monotonic() + self.timeout
        ticker.watch(self)

    def stop(self) -> None:
        self.breach = self._base = None
        self.deadline = self._last_instruction = INFINITY
        ticker.watched.discard(self)

    @contextmanager
    def resting(self) -> Iterator[None]:
        """Suspend the limits: the time and the instructions that a debugger takes do not count."""
        seconds, instructions = self.deadline - monotonic(), self._last_instruction - self._clock()
        self.deadline = self._last_instruction = INFINITY
        try:
            yield
        finally:
            self.deadline, self._last_instruction = monotonic() + seconds, self._clock() + instructions
            self._polled_at = -1

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Let other runs start and stop in the middle of this one, which then goes on with what it had left."""
        base = self._base
        with self.resting():
            self.stop()
            try:
                yield
            finally:
                self._base = base
                ticker.watch(self)

    @contextmanager
    def lent(self) -> Iterator[None]:
        """Give a timeout of its own to a run that another thread nests in this one."""
        extra, base = 0 if self.deadline == INFINITY else monotonic() + self.timeout - self.deadline, self._base
        self.deadline, self._base = self.deadline + extra, base and sys._getframe(2)
        try:
            yield
        finally:
            self.deadline, self._base = self.deadline - extra, base

    def forgive(self) -> None:
        """Clear a breach of the memory limit that a debugger's evaluation caused, so that the program can go on."""
        self.breach = None
        if self.gauge is not None:
            self.gauge.recover()

    def tick(self) -> None:
        """On the ticker's thread: bring the next safepoint forward. The one call into C is atomic."""
        if not self.keeps_clock_exact:
            self.burnt.extend(self.agent.fuel)
        self.agent.drain_jit_fuel()
        self._has_ticked = True
        self.agent.drain_jit_fuel()

    def safepoint(self) -> int:
        unused = len(self.burnt)
        del self.burnt[:unused]
        self.agent.granted -= unused
        self.check()
        left = self._last_instruction - self._clock()
        if left <= 0:
            self._exhausted()
        return int(min(left, LONG_QUANTUM if self.keeps_clock_exact and ticker.HAS_THREADS else self._quantum))

    def poll(self) -> None:
        self._last_instruction -= _INSTRUCTIONS_PER_POLL
        if self._has_ticked:
            self._has_ticked = self.breach is not None or not ticker.HAS_THREADS
            self.check()
            if self.instructions is not None:
                self._charge_built_in()

    def reserve(self, size: int) -> None:
        self._check_time()
        if self.gauge is not None and self._base is not None and not self.gauge.admits(size, self._base):
            self.out_of_memory(self.gauge)
        if self.instructions is not None:
            self._charge(min(size // _BYTES_PER_INSTRUCTION, QUANTUM))

    def check(self) -> None:
        self._check_time()
        self.check_memory()

    def check_memory(self) -> None:
        gauge = self.gauge
        if gauge and self._base and monotonic() >= gauge.next_look and not gauge.admits(0, self._base):
            self.out_of_memory(gauge)

    def _clock(self) -> int:
        return self.agent.clock - len(self.burnt)

    def _check_time(self) -> None:
        if self.breach is not None:
            raise LimitError(*self.breach)
        if monotonic() >= self.deadline:
            self._strike("timeout", f"JavaScript ran past its timeout of {self.timeout:g} seconds")

    def _charge_built_in(self) -> None:
        clock, now = self._clock(), ticker.thread_time()
        if clock != self._polled_at:
            self._polled_at, self._charged_until = clock, now + _UNTIMED_SECONDS
        seconds = max(now - self._charged_until, 0)
        self._charged_until += seconds
        self._charge(int(seconds * _INSTRUCTIONS_PER_SECOND))

    def _charge(self, instructions: int) -> None:
        self._last_instruction -= instructions
        if self._last_instruction < self._clock():
            self._exhausted()

    def _exhausted(self) -> None:
        self._strike("instruction_limit", f"JavaScript ran past its instruction limit of {self.instructions:,}")

    def out_of_memory(self, gauge: MemoryGauge) -> None:
        self._strike("memory_limit", f"JavaScript needed more than its memory limit of {gauge.limit:,} bytes")

    def _strike(self, limit: str, message: str) -> None:
        self.breach = message, limit, ""  # describing the stack may fail: a function's name can be a huge string
        self.agent.request_safepoint()
        self.tick()
        trace = tuple(islice(call_sites(self.agent), DEFAULT_TRACE_LIMIT))
        self.breach = message, limit, from_units(format_stack("", trace))
        raise LimitError(*self.breach)


def check_amount(name: str, amount: float | None) -> None:
    if amount is not None and (isinstance(amount, bool) or not isinstance(amount, int | float)):
        raise TypeError(f"{name} must be a number or None, not {type(amount).__name__}")
    if amount is not None and not amount > 0:
        raise ValueError(f"{name} must be more than 0, not {amount}; None means no limit")
