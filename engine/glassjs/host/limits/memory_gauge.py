"""The memory gauge, which decides when to measure the heap against the memory limit.

A heap walk is slow. So the gauge samples the size of the process, which is quick, and walks when the process has grown
by the program's remaining allowance; otherwise only often enough to take a small share of the time. That share is
larger where the size of the process cannot be read. Only a walk decides, so the host's own memory never counts.
"""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, MutableMapping
from types import FrameType

from glassjs.clocks import monotonic
from glassjs.host.limits.heap_size import heap_size, stack_roots
from glassjs.host.limits.process_size import size_reader
from glassjs.host.limits.ticker import thread_time
from glassjs.runtime.agent import Agent

_BLOCK = 64  # bytes in a typical small object

_LOOK_INTERVAL = 0.005
_WALK_INTERVAL = 0.5
_PATIENCE = 40  # the program runs this many times as long as a sample or a walk took, before the next one
_BLIND_PATIENCE = 1  # the same for walks, where nothing else shows growth
_SLACK = 16  # growth by less than this part of the limit is not worth a walk


class MemoryGauge:
    def __init__(self, agent: Agent, limit: int, interrupt: Callable[[], None]) -> None:
        self.agent = agent
        self.limit = limit
        self.allowed: float = limit  # a little more while what an earlier run has left behind is past the limit
        self.ceiling: float | None = None  # what a run may leave behind, from when that margin has been passed too
        self.extra_roots: MutableMapping[int, object] = {}
        self.interrupt = interrupt
        self.used = 0  # at the last walk
        self.was_exceeded = False
        self.needs_recovery = False  # the last walk has found too much, or was cut short
        self._read_size = size_reader()
        self.next_look = self._next_count = 0.0
        self._blocks = 0
        self._announced = 0  # bytes since the last sample
        self._uncollected = 0  # bytes announced since young garbage was collected
        self._growth = 0  # of the process since the last walk
        self._least_resident = self._least_blocks = self._least_unexplained = sys.maxsize
        self._time_to_walk = _WALK_INTERVAL if self._read_size else 0

    def admits(self, size: int, base: FrameType) -> bool:
        """Whether the program is within its limit, and would be with that many bytes more."""
        self._announced += size
        self._uncollected += size
        if size > self.allowed:
            return False
        if self._uncollected > self.limit:
            self._uncollected = 0
            gc.collect(1)  # the young objects, which is quick; see `_collect_garbage`
        if monotonic() >= self.next_look or self._announced > self.limit / _SLACK:
            self._look()
        room = self.allowed - self.used - size
        if room < 0 or self._time_to_walk < 0 or self._growth > max(room, self.limit / _SLACK):
            self.needs_recovery = True
            self._walk(stack_roots(base), self.allowed, self.interrupt)
            self.needs_recovery = self.was_exceeded = self.used + size > self.allowed
        return not self.was_exceeded

    def roots(self) -> list[object]:
        return [self.agent, *self.extra_roots.values()]

    def recover(self) -> None:
        """What the failed run has left behind still counts, but must leave room to work, and to free it.

        The allowance grows twice at most. The second time sets a ceiling, to which the embedder holds each run.
        """
        self._walk([], sys.maxsize, bool)
        self.needs_recovery = self.was_exceeded = False
        margin = self.limit / _SLACK
        if self.allowed == self.limit:
            self.allowed = max(self.limit, self.used + margin)
        elif self.ceiling is None:
            self.ceiling = self.used + margin
            self.allowed = self.ceiling + margin

    def is_past(self, most: float) -> bool:
        """Whether a run under a ceiling has passed the limit, or has left more than the ceiling or that."""
        if not self.was_exceeded:
            self._walk([], sys.maxsize, bool)
        return self.ceiling is not None and (self.was_exceeded or self.used > min(self.ceiling, most))

    def rolled_back(self, used: int) -> None:
        self.needs_recovery = self.was_exceeded = False
        self.used = used

    def _resident_bytes(self) -> int:
        return self._read_size() if self._read_size else _BLOCK * self._blocks

    def _look(self) -> None:
        now, started = monotonic(), thread_time()
        resident = self._resident_bytes()
        if now >= self.next_look:
            interval = max(_LOOK_INTERVAL, _PATIENCE * (thread_time() - started))
            self._time_to_walk -= interval
            self.next_look = now + interval
        if now >= self._next_count:  # blocks also grow in memory that is reused, but are slow to count in a large host
            started, self._blocks = thread_time(), sys.getallocatedblocks()
            self._next_count = now + _PATIENCE * (thread_time() - started)
        self._least_resident = min(self._least_resident, resident)
        self._least_blocks = min(self._least_blocks, self._blocks)
        self._least_unexplained = min(self._least_unexplained, resident - self.used)
        self._growth = max(resident - self._least_resident, _BLOCK * (self._blocks - self._least_blocks))
        self._announced = 0

    def _walk(self, roots: list[object], enough: float, interrupt: Callable[[], object]) -> None:
        started, self.next_look = thread_time(), 0  # if Python's stack is too full to walk, try again at once
        self.used = heap_size([*self.roots(), *roots], enough, interrupt)
        seconds = thread_time() - started
        self._time_to_walk = _WALK_INTERVAL + _PATIENCE * seconds if self._read_size else _BLIND_PATIENCE * seconds
        if self.used + self.limit / _SLACK <= self.limit:
            self.allowed, self.ceiling = self.limit, None
        if self.used <= enough:
            self._collect_garbage()
        self._least_resident = self._least_blocks = sys.maxsize
        self._next_count = 0
        self._look()

    def _collect_garbage(self) -> None:
        """Python's collector counts objects and not bytes, so it lets large buffers in dead cycles pile up."""
        resident = self._resident_bytes()
        if resident - self.used - self._least_unexplained > max(self.limit, resident / 4):
            gc.collect()
            self._least_unexplained = sys.maxsize
