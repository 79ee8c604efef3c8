"""The recording of a run: checkpoints, the host's answers, and the user's changes. Any past moment follows from them.

Every checkpoint lies before the present: going back drops the later ones, and a replay takes new ones. So an object
that a checkpoint holds is the very object that the program has now.
"""

from __future__ import annotations

from _random import Random
from collections import deque
from collections.abc import Callable
from itertools import repeat
from sys import getallocatedblocks
from time import thread_time
from typing import Any, Final, NamedTuple

from glassjs.debug.replay_log import ReplayLog
from glassjs.debug.routes import Route
from glassjs.debug.snapshot import Snapshot
from glassjs.record import record
from glassjs.runtime.agent import Agent

MOST_CHECKPOINTS = 128
MOST_CHECKPOINT_BYTES = 256 << 20
MOST_LOG_BYTES = 64 << 20

_SHORTEST_GAP = 0.015  # seconds of running between checkpoints
_GAP_PER_COST = 4  # so checkpoints add at most a quarter to the running time
_COST_PER_BLOCK = 4e-7  # seconds for each block that Python has allocated, until it has been measured
_TELLING_COUNT = 20_000  # of objects, for that measure

INSIDE_BUILT_IN: Final = -1  # no replay can find this moment again
WRITTEN: Final = 1 << 30
BOUNDARY: Final = WRITTEN + 1


class Moment(NamedTuple):
    """`clock` instructions have started. Then come the throws and rejections of the last, as phases 0, 1 and so on;
    then WRITTEN, for data breakpoints; then the BOUNDARY before the next instruction."""

    clock: int
    phase: int


@record
class Checkpoint:
    moment: Moment
    snapshot: Snapshot
    log_position: int
    chance: Any


@record
class Change:
    """Something that the user did. Among its operands, an object of the program's stands as its route."""

    deed: Callable[..., Any]
    operands: list[Any]
    routes: dict[int, Route]
    log: ReplayLog


class History:
    def __init__(self, agent: Agent) -> None:
        self._agent = agent
        self._world = agent.host.effect_handler
        self._kept: dict[int, object] = {}
        agent.host.weak_targets = self._kept
        self._chance = agent.host.chance = agent.host.chance or Random()
        self._log = self.new_log()
        agent.host.effect_handler = self._log.handle
        self.checkpoints: list[Checkpoint] = []
        self.changes: dict[Moment, list[Change]] = {}
        self._last_time = 0.0  # when the state was last saved or restored
        self._last_blocks = 0
        self._cost = 0.0
        self._gap = _SHORTEST_GAP
        self._costs_per_block = deque([_COST_PER_BLOCK], 2)  # one alone may include a pause of the collector

    def new_log(self) -> ReplayLog:
        return ReplayLog(self._world)

    def save(self) -> Checkpoint:
        snapshot = Snapshot([self._agent, self._kept])
        return Checkpoint(Moment(self._agent.clock, WRITTEN), snapshot, self._log.position, self._chance.getstate())

    def load(self, checkpoint: Checkpoint) -> None:
        checkpoint.snapshot.restore()
        self._agent.granted, self._agent.fuel = checkpoint.moment.clock, repeat(None, 0)
        self._log.position = checkpoint.log_position
        self._chance.setstate(checkpoint.chance)

    def go_back_to(self, checkpoint: Checkpoint) -> None:
        self.checkpoints = [*(each for each in self.checkpoints if each.moment < checkpoint.moment), checkpoint]
        self._last_time = thread_time()  # a nearer checkpoint would save most of this restore too
        self._gap = self._usual_gap()
        self.load(checkpoint)

    def latest(self, moment: Moment) -> Checkpoint:
        """The last checkpoint that is not after a moment; or the first of all."""
        return next((each for each in reversed(self.checkpoints) if each.moment <= moment), self.checkpoints[0])

    def offer(self, is_near_goal: bool = False) -> None:
        """At a safepoint: take a checkpoint if it is worth its cost."""
        elapsed = thread_time() - self._last_time
        if self.checkpoints and elapsed < (self._cost if is_near_goal else self._gap):
            return
        if self._agent.native_depth > 1 or Moment(self._agent.clock, WRITTEN) in self.changes:
            return
        if self.checkpoints and not is_near_goal and elapsed < (gap := _GAP_PER_COST * self._expected_cost()):
            self._gap = max(gap, elapsed + _SHORTEST_GAP)  # counting blocks is too slow for every safepoint
        else:
            self._take()

    def _usual_gap(self) -> float:
        return _SHORTEST_GAP + _GAP_PER_COST * self._cost

    def _expected_cost(self) -> float:
        """A heap that grows quickly would otherwise make each checkpoint dearer than all the running before it."""
        return self._cost + max(getallocatedblocks() - self._last_blocks, 0) * min(self._costs_per_block)

    def _take(self) -> None:
        started = thread_time()
        checkpoint = self.save()
        self.checkpoints.append(checkpoint)
        self._thin()
        self._last_time, self._last_blocks = thread_time(), getallocatedblocks()
        self._cost = self._last_time - started
        self._gap = self._usual_gap()
        if checkpoint.snapshot.count > _TELLING_COUNT:
            self._costs_per_block.append(self._cost / checkpoint.snapshot.count / 2)  # an object is about two blocks

    def _thin(self) -> None:
        kept = self.checkpoints
        while len(kept) > 2 and (
            len(kept) > MOST_CHECKPOINTS or sum(each.snapshot.size for each in kept) > MOST_CHECKPOINT_BYTES
        ):
            del kept[min(range(1, len(kept) - 1), key=self._loss)]
        while len(kept) > 1 and self._log.size > MOST_LOG_BYTES:
            del kept[0]
            self._log.start_at(kept[0].log_position)

    def _loss(self, index: int) -> float:
        """The gap that dropping a checkpoint leaves, against its age: the recent past keeps the most."""
        before, after, now = (self.checkpoints[each].moment.clock for each in (index - 1, index + 1, -1))
        return (after - before) / (now - before + 1)

    def next_change(self, clock: int) -> int | None:
        return min((moment.clock for moment in self.changes if moment.clock > clock), default=None)

    def branch(self, moment: Moment, change: Change) -> None:
        """Start a new future. After a change that no replay could repeat, the past starts anew too."""
        self._log.cut()
        if moment.phase == INSIDE_BUILT_IN:
            self.checkpoints, self.changes = [], {}
            self._log.start_at(self._log.position)
        else:
            self.changes = {when: made for when, made in self.changes.items() if when <= moment}
            self.changes.setdefault(moment, []).append(change)
