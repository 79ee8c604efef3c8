"""Excursions: replays that only look, and that end with the present put back.

An excursion runs on top of the paused program's Python stack, and afterwards the program has the very objects and
frames that it had. So the pause goes on, and every reference that the client holds stays valid.

A `Search` is a `ReplayPlan` with a result. Between two of its ranges, the heap is that of the moment it has reached.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from glassjs.debug.inspect.call_stack import all_frames
from glassjs.debug.replay.heap_paths import HeapPath, follow, path_to
from glassjs.debug.replay.history import BOUNDARY, INSIDE_BUILT_IN, WRITTEN, Checkpoint, Moment
from glassjs.debug.replay.log import Diverged
from glassjs.debug.replay.reverse import ReplayPlan, ReplayRange
from glassjs.debug.reports import Cancelled, DebuggerError
from glassjs.vm.frames import Frame
from glassjs.vm.interpreter.loop import ALREADY_STARTED, run_frames

if TYPE_CHECKING:
    from glassjs.debug.execution import Execution

T = TypeVar("T")
Search: TypeAlias = Generator[ReplayRange, None, T]
Observer: TypeAlias = Callable[[Moment], None]

SHORT = 2048  # instructions that are quick to replay, even one at a time
_NEAR = 256
_PARTS = 8


class _Over(BaseException):
    """Unwinds the replay when its search has ended or has been cancelled."""


def at(time: int) -> Moment:
    return Moment(time, BOUNDARY)


def time_of(moment: Moment) -> int:
    """A moment within an instruction counts as the time before that."""
    return moment.clock - (moment.phase < WRITTEN)


def _replayable(moment: Moment) -> Moment:
    return at(moment.clock - 1) if moment.phase == INSIDE_BUILT_IN else moment


class Past:
    """The recorded run, from `start` to `end`. After going back, its end lies beyond the present."""

    def __init__(self, execution: Execution) -> None:
        if execution.history is None:
            raise DebuggerError("This run is not being recorded, so its past is not known")
        if not execution.history.checkpoints:
            raise DebuggerError("Nothing has been recorded yet")
        self.execution = execution
        self.workspace = execution.workspace
        self.agent = execution.agent
        self.history = execution.history
        self.start = self.history.checkpoints[0].moment.clock
        self.end = max(_replayable(execution.now), _replayable(self.history.horizon), at(self.start))
        self._range: ReplayRange | None = None

    @property
    def now(self) -> Moment:
        """Where the search is; at its start, the present."""
        return _replayable(self.execution.now)

    def check_time(self, time: int) -> None:
        if not self.start <= time <= time_of(self.end):
            raise DebuggerError(f"The recording covers the times from {self.start} to {time_of(self.end)}, not {time}")

    def explore(self, search: Search[T]) -> T:
        results: list[T] = []

        def plan() -> ReplayPlan:
            with suppress(GeneratorExit):
                results.append((yield from search))
            raise _Over

        try:
            with self.execution.setting_present_aside(), suppress(_Over):
                self._run(plan())
        except Diverged as divergence:
            raise DebuggerError(f"The replay has diverged from the recording: {divergence}") from None
        finally:
            search.close()
        if not results:
            raise Cancelled
        return results[0]

    def _run(self, plan: ReplayPlan) -> None:
        from glassjs.debug.execution import Rewind

        execution, is_started = self.execution, False
        while True:
            try:
                if is_started:
                    run_frames(self.agent, [*all_frames(self.agent.frame)][-1], ALREADY_STARTED)
                else:
                    execution.start_replay(plan)
                raise DebuggerError("The replay has diverged from the recording: the program has ended")
            except Rewind as rewind:
                checkpoint, is_started = rewind.checkpoint, True
            execution.go_back(checkpoint)

    # Moving

    def restore(self, checkpoint: Checkpoint) -> Search[None]:
        yield ReplayRange(checkpoint, checkpoint.moment)

    def go(self, time: int, phase: int = BOUNDARY) -> Search[None]:
        """Objects that are younger than the latest checkpoint before that time are allocated anew.

        At the phase WRITTEN, a change that the user has made at that time is yet to come.
        """
        yield from self.restore(self.history.latest(at(time)))
        if time - self.now.clock > SHORT:
            yield from self._checkpoint_at(time - _NEAR)
        yield from self.run_to(Moment(time, phase))

    def run_to(self, goal: Moment, observe: Observer | None = None, is_slow: bool = False) -> Search[None]:
        """Run forward. `observe` sees each safepoint, those at both ends included."""
        self._range = ReplayRange(None, goal, observe, is_slow)
        yield self._range
        if observe is not None:
            observe(self.now)

    def stop_early(self) -> None:
        """End the current `run_to` at the next safepoint."""
        assert self._range is not None
        self._range.goal = self.now
        self.agent.request_safepoint()

    def subdivide(self, end: Moment) -> Search[None]:
        """Run forward, and leave checkpoints on the way."""
        first, last = self.now.clock, end.clock - _NEAR
        for part in range(1, _PARTS + 1):
            yield from self._checkpoint_at(first + (last - first) * part // _PARTS)
        yield from self.run_to(end)

    def _checkpoint_at(self, clock: int) -> Search[None]:
        yield from self.run_to(Moment(clock, WRITTEN))
        self.history.insist()

    def checkpoint_before(self, clock: int) -> Checkpoint | None:
        found = self.history.latest(at(clock - 1))
        return found if found.moment.clock < clock else None

    def changes_between(self, first: int, last: int) -> Iterator[Moment]:
        """The moments at which the user changed the program."""
        return (moment for moment in self.history.changes if first <= moment.clock <= last)

    # Objects across replays

    def path_to(self, target: object) -> HeapPath:
        path = path_to(self.agent, target)
        if path is None:
            raise DebuggerError("The program cannot reach this value, so it has no past")
        return path

    def follow(self, path: HeapPath) -> Any:
        return follow(self.agent, path)

    def frame_at(self, depth: int) -> Frame:
        frames = (each for each in all_frames(self.agent.frame) if each.loaded is not None and each.depth == depth)
        found: Frame | None = next(frames, None)
        if found is None:
            raise DebuggerError(f"There is no frame at depth {depth} at that time")
        return found
