"""Record and replay: checkpoints, the effect log and the user's changes, from which any past moment is rebuilt.

A checkpoint is an epoch of the undo log. Every checkpoint lies before the present: going back drops the later ones, and
a replay takes new ones. So an object that a checkpoint holds is the very object that the program has now.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain, repeat
from time import thread_time
from typing import Any, Final, NamedTuple

from glassjs.debug.replay.children import redeliver_child_events
from glassjs.debug.replay.heap_paths import HeapPath
from glassjs.debug.replay.log import Diverged, ReplayLog
from glassjs.debug.replay.overflows import Overflows
from glassjs.debug.replay.python_stack import move_stack_to_heap
from glassjs.debug.replay.retained_size import GarbageGauge
from glassjs.record import record
from glassjs.runtime.agent import QUANTUM, Agent
from glassjs.runtime.effects import Effect
from glassjs.runtime.epochs import Epoch
from glassjs.runtime.undo_log import undo_log

MOST_CHECKPOINTS = 128
MOST_CHECKPOINT_BYTES = 256 << 20
MOST_LOG_BYTES = 64 << 20

# Work is measured in instructions; and by CPU time where they are slow, as when each calls a built-in.
_SHORTEST_GAP = 100_000  # of work between checkpoints
LONGEST_GAP_SECONDS = 0.05
_WORK_PER_SECOND = 1.1 * _SHORTEST_GAP / LONGEST_GAP_SECONDS
_GAP_PER_COST = 4  # so checkpoints add a quarter to the work, unless that would make a step back slow
_GAPS_IN_RUN = 60  # a step back replays a gap about twice, so a long gap is at most this part of the run
_JIT_SPEED = 10  # instructions of JIT code that are one unit of work
_ENTRY_WORK, _ROW_WORK, _SAVED_BYTE_WORK = 25, 1.5, 0.002  # of saving to the undo log
_FRAME_WORK = 200  # of saving a running call, and of deoptimising it
_ENTRIES_PER_JOB = 4
POLL_WORK = 500  # what a built-in does between two polls
_EFFECT_WORK = 30
BYTE_WORK = 0.005  # the work of allocating or logging one byte

INSIDE_BUILT_IN: Final = -1  # no replay can find this moment again
WRITTEN: Final = 1 << 30
BOUNDARY: Final = WRITTEN + 1


class Moment(NamedTuple):
    """A point in a run, after `clock` instructions have started.

    The phases 0, 1 and so on are the throws and rejections of the last instruction. Then comes WRITTEN, where
    watchpoints fire, and then the BOUNDARY before the next instruction.
    """

    clock: int
    phase: int


_NO_FUTURE: Final = Moment(-1, BOUNDARY)


@record
class Checkpoint:
    moment: Moment
    epoch: Epoch
    log_position: int
    rng: Any
    work: float  # since the start of the recording
    retained: int = 0  # the bytes of garbage that the epoch is thought to keep alive


@record
class Change:
    """A state-changing action of the user's, for replays to repeat.

    Operands that are objects are kept as heap paths.
    """

    action: Callable[..., Any]
    operands: list[Any]
    paths: dict[int, HeapPath | None]
    log: ReplayLog
    seed: int  # of the random numbers that it gets


class History:
    def __init__(self, agent: Agent, diverged: Callable[[str], None]) -> None:
        """`diverged` is told why a replay cannot go on. If it returns, the recording starts anew from there."""
        self._agent = agent
        self._diverged = diverged
        self.world = agent.host.effect_handler
        self._kept: dict[int, object] = {}
        self._rng = agent.host.rng or agent.host.seed_rng()
        self._log = self.new_log()
        self._undo_log = undo_log(agent)
        self._is_on_excursion = False
        self._gauge = GarbageGauge()
        agent.host.effect_handler, agent.host.weak_targets = self._handle_effect, self._kept
        self.checkpoints: list[Checkpoint] = []
        self.changes: dict[Moment, list[Change]] = {}
        self.overflows = Overflows(agent)
        self.horizon = _NO_FUTURE  # the latest moment that the program has gone back from
        self.other_work = 0.0  # work other than instructions, since the last checkpoint or restore
        self._work = 0.0  # that of instructions, up to `_last_clock`
        self._last_clock, self._last_time = 0, thread_time()
        self._gap: float = _SHORTEST_GAP

    def new_log(self) -> ReplayLog:
        return ReplayLog(self.world)

    @property
    def effect_count(self) -> int:
        return self._log.position

    def _handle_effect(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        log, size = self._log, self._log.size
        clock = 0 if self.horizon is _NO_FUTURE else self._agent.clock  # reading the clock may walk the stack
        log.is_closed = clock < self.horizon.clock
        try:
            if clock > self.horizon.clock and not log.is_at_end:
                raise Diverged("it has left out effects that the recording has")
            return log.handle(effect, arguments)
        except Diverged as divergence:
            reason = str(divergence)
        finally:
            self.other_work += _EFFECT_WORK + BYTE_WORK * (log.size - size)
            if log.size > MOST_LOG_BYTES:
                self._agent.request_safepoint()
        self._diverged(reason)
        self.start_anew()
        return self._handle_effect(effect, arguments)

    def go_back_to(self, checkpoint: Checkpoint, now: Moment) -> None:
        self.horizon = max(self.horizon, now, Moment(self._agent.clock, INSIDE_BUILT_IN))
        cost = self._cost()
        self.checkpoints = self.checkpoints[: self.checkpoints.index(checkpoint) + 1]
        checkpoint.retained = 0
        self._undo_log.undo(checkpoint.epoch)
        self._agent.set_clock(checkpoint.moment.clock)
        self._log.position = checkpoint.log_position
        self._rng.setstate(checkpoint.rng)
        self._start_gap()
        self.other_work = cost / 2  # a nearer checkpoint would save most of this restore too

    @contextmanager
    def excursion(self) -> Iterator[None]:
        """Allow going back and replaying, with no new effect; then put the present back, in the very same objects."""
        host, log, present = self._agent.host, self._log, vars(self) | {"checkpoints": [*self.checkpoints]}
        saved, clock = (host.effect_handler, log.position, log.is_closed), self._agent.clock
        rng, retained = self._rng.getstate(), [each.retained for each in self.checkpoints]
        host.effect_handler, log.is_closed = log.handle, True
        self._is_on_excursion = True
        try:
            with self._undo_log.excursion(self._kept):
                yield
        finally:
            self._agent.set_clock(clock)
            self._rng.setstate(rng)
            host.effect_handler, log.position, log.is_closed = saved
            vars(self).update(present)
            for checkpoint, size in zip(self.checkpoints, retained, strict=True):
                checkpoint.retained = size

    def insist(self) -> None:
        """At a safepoint: take a checkpoint whatever it costs, if one can be taken here."""
        if self.checkpoints[-1].moment.clock < self._agent.clock:
            self.other_work += self._cost() + _FRAME_WORK * (self._agent.top_frame.depth + self._agent.depth)
            self.offer(is_near_goal=True)

    def latest(self, moment: Moment) -> Checkpoint:
        """The last checkpoint that is not after a moment; or the first of all."""
        return next((each for each in reversed(self.checkpoints) if each.moment <= moment), self.checkpoints[0])

    def offer(self, is_near_goal: bool = False) -> None:
        """At a safepoint: take a checkpoint if it is worth its cost, or if the log can be cut only with one."""
        self._add_work()
        work = self._work + self.other_work
        is_needed = not self.checkpoints or (self._log.size > MOST_LOG_BYTES and self._log.is_at_end)
        stack_work = _FRAME_WORK * (self._agent.top_frame.depth + self._agent.depth)
        if not (is_needed or work >= (stack_work if is_near_goal else self._gap + _GAP_PER_COST * stack_work)):
            return
        if not is_needed and work < (self._cost() if is_near_goal else self._worthwhile_gap()):
            return
        if (
            Moment(self._agent.clock, WRITTEN) in self.changes
            or self._undo_log.in_transaction
            or not self._can_restore()
        ):
            return
        self._take(work)

    def _add_work(self) -> None:
        clock = self._agent.clock
        count, self._last_clock = clock - self._last_clock, clock
        interpreted = min(count, QUANTUM)  # only JIT code goes further between safepoints
        work = interpreted + (count - interpreted) / _JIT_SPEED
        if count > 1:  # a single step is not worth a system call
            before, self._last_time = self._last_time, thread_time()
            work = max(work, (self._last_time - before) * _WORK_PER_SECOND)
        self._work += work

    def instructions_per_second(self) -> float:
        """Roughly, over all of the recording."""
        first, last = self.checkpoints[0], self.checkpoints[-1]
        work = last.work - first.work + self._work
        return (self._agent.clock - first.moment.clock) * _WORK_PER_SECOND / max(work, 1)

    def _can_restore(self) -> bool:
        """If not, the next attempt waits a while: each one walks Python's stack."""
        if move_stack_to_heap(self._agent):
            return True
        self._gap += _SHORTEST_GAP
        return False

    def _worthwhile_gap(self) -> float:
        """However dear checkpoints are, they get an eighth of the gap that they are worth."""
        gap = _GAP_PER_COST * self._cost()
        return max(min(gap, (self.checkpoints[-1].work + self._work) / _GAPS_IN_RUN), gap / 8)

    def _cost(self) -> float:
        """The work of saving what the last epoch holds. The next one is likely to save much the same again."""
        if not self.checkpoints:
            return 0
        epoch = self.checkpoints[-1].epoch
        rows = epoch.row_count + sum([each.writes for each in epoch.pieces.values()])
        entries = max(epoch.entry_count, _ENTRIES_PER_JOB * len(self._agent.jobs))  # the queue is saved whole
        return _ENTRY_WORK * entries + _ROW_WORK * rows + _SAVED_BYTE_WORK * epoch.size

    def _take(self, work: float) -> None:
        moment, epoch = Moment(self._agent.clock, WRITTEN), self._undo_log.begin(self._kept)
        total = work + (self.checkpoints[-1].work if self.checkpoints else 0)
        self.checkpoints.append(Checkpoint(moment, epoch, self._log.position, self._rng.getstate(), total))
        self._estimate_garbage(work)
        self._thin()
        while len(self.checkpoints) > 1 and self._log.size > MOST_LOG_BYTES and not self._is_on_excursion:
            self._drop(0)
            self._log.start_at(self.checkpoints[0].log_position)
            self.changes = {when: made for when, made in self.changes.items() if when >= self.checkpoints[0].moment}
        self._start_gap()

    def _start_gap(self) -> None:
        self._last_clock, self._gap = self._agent.clock, _SHORTEST_GAP
        self._work, self.other_work, self._last_time = 0.0, 0.0, thread_time()

    def checkpoint_bytes(self) -> int:
        return sum(each.epoch.size + each.retained for each in self.checkpoints)

    def _thin(self) -> None:
        kept = self.checkpoints
        first = 1 + sum(self._undo_log.is_set_aside(each.epoch) for each in kept)
        while len(kept) > first + 1 and (
            len(kept) > MOST_CHECKPOINTS or self.checkpoint_bytes() > MOST_CHECKPOINT_BYTES
        ):
            self._drop(min(range(first, len(kept) - 1), key=self._loss))

    def _drop(self, index: int) -> None:
        """Its garbage is taken to go with it, since the epoch before has older values of the same variables."""
        self._undo_log.end(self.checkpoints.pop(index).epoch)

    def _estimate_garbage(self, work: float) -> None:
        """For the checkpoints before the one that has just been taken."""
        gauge, closed = self._gauge, self.checkpoints[:-1]
        if not closed:
            return
        gauge.work += work
        closed[-1].retained = gauge.typical
        if self._is_on_excursion:
            return
        roots, epochs = [self._agent, self._kept], [each.epoch for each in closed]
        is_replay = self._agent.clock < self.horizon.clock
        if sizes := gauge.measure(roots, epochs, self.checkpoint_bytes(), MOST_CHECKPOINT_BYTES, not is_replay):
            for checkpoint, size in zip(reversed(closed), chain(sizes, repeat(gauge.typical)), strict=False):
                checkpoint.retained = size

    def _loss(self, index: int) -> float:
        """The gap that dropping a checkpoint would leave, relative to its age, so recent checkpoints stay dense."""
        before, after, now = (self.checkpoints[each].moment.clock for each in (index - 1, index + 1, -1))
        return (after - before) / (now - before + 1)

    def next_change(self, clock: int) -> int | None:
        return min((moment.clock for moment in self.changes if moment.clock > clock), default=None)

    def branch(self, moment: Moment, change: Change) -> None:
        """Discard the recorded future and log a change. A change that no replay could repeat restarts the recording."""
        if moment.phase == INSIDE_BUILT_IN:
            self.start_anew()
            return
        self._discard_future()
        self.overflows.forget_after(moment.clock)
        self.horizon = _NO_FUTURE
        self.changes = {when: made for when, made in self.changes.items() if when <= moment}
        self.changes.setdefault(moment, []).append(change)

    def _discard_future(self) -> None:
        redeliver_child_events(self._agent, self._log.cut())

    def start_anew(self) -> None:
        self._discard_future()
        self._log.start_at(self._log.position)
        while self.checkpoints:
            self._drop(0)
        self.overflows.forget_after(-1)
        self.changes, self.horizon = {}, _NO_FUTURE
