"""Reverse execution: each move backwards restores a checkpoint and replays forward, often more than once.

A `ReplayPlan` is a generator. It yields each `ReplayRange` for the `Execution` to run, is resumed when the program has
reached the end of that range, and returns the reason to pause.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterator
from time import thread_time
from typing import Any, TypeAlias

from glassjs.debug.breakpoints.break_locations import starts_statement, statement_pcs
from glassjs.debug.breakpoints.watchpoints import Watchpoints
from glassjs.debug.inspect.call_stack import all_frames, user_frames
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.replay.heap_paths import path_to
from glassjs.debug.replay.history import (
    BOUNDARY,
    INSIDE_BUILT_IN,
    LONGEST_GAP_SECONDS,
    WRITTEN,
    Checkpoint,
    History,
    Moment,
)
from glassjs.debug.replay.identity import Identities, Identity, Sighting, holds
from glassjs.debug.reports import Stop
from glassjs.debug.workspace import Workspace
from glassjs.record import record
from glassjs.runtime.agent import Agent
from glassjs.runtime.values import EMPTY
from glassjs.vm.frames import Frame

_NEAR = 8192  # instructions before a goal at which a checkpoint makes the next steps back quick
_MOST_FOUND = 64
_FIRST_WINDOW = 256
_WINDOW_GROWTH = 6


@record
class ReplayRange:
    """A part of the run to replay.

    `observe` is called at each safepoint; `is_slow` puts one before every instruction.
    """

    start: Checkpoint | None  # None: from the current moment
    goal: Moment
    observe: Callable[[Moment], None] | None = None
    is_slow: bool = False


ReplayPlan: TypeAlias = Generator[ReplayRange, None, PauseReason | None]
# Where steps back lead, the next one last: the moment, whether by instruction (None: either way), and the register of
# a returned value.
BackSteps: TypeAlias = list[tuple[Moment, bool | None, int]]
_Ranges: TypeAlias = Iterator[ReplayRange]


class ReverseExecution:
    def __init__(
        self, agent: Agent, history: History, watchpoints: Watchpoints, identities: Identities, workspace: Workspace
    ) -> None:
        self._agent = agent
        self._history = history
        self._watchpoints = watchpoints
        self._identities = identities
        self._scripts = workspace.scripts
        self._patches = workspace.patches

    def to(self, goal: Moment, reason: PauseReason | None, returned_register: int = -1) -> ReplayPlan:
        yield from self._go(goal)
        if reason is not None:
            reason.returned = self._agent.top_frame.registers[returned_register] if returned_register >= 0 else EMPTY
        return reason

    def step_back(self, now: Moment, by_instruction: bool, back_steps: BackSteps) -> ReplayPlan:
        """Go to the previous instruction; or to the previous statement of this function, or else of a caller.

        The search also finds the targets of further steps back, and pushes them on `back_steps`.
        """
        clocks = [] if by_instruction else (yield from self._own_statements(now))
        if not clocks:
            clocks = yield from self._last_anywhere(now, by_instruction)
        if not clocks:
            return (yield from self._to_beginning(not by_instruction))
        *earlier, goal = (Moment(clock, BOUNDARY) for clock in clocks)
        yield from self._go(goal)
        back_steps += ((moment, by_instruction, -1) for moment in earlier)
        return PauseReason(Stop("step"))

    def to_last_hit(self, now: Moment, reason_at: Callable[[Moment], PauseReason | None]) -> ReplayPlan:
        hits: list[tuple[Moment, PauseReason]] = []

        def note(moment: Moment) -> None:
            if (reason := reason_at(moment)) is not None:
                hits[:] = [(moment, reason)]

        end = now
        for start in self._starts(now, _NEAR):
            yield from self._scan(start, end, note)
            if hits:
                moment, reason = hits[0]  # a replay throws a new value, so an exception's reason is found again
                return (yield from self.to(moment, None if reason.failure else reason))
            end = start
        return (yield from self._to_beginning(True))

    def _to_beginning(self, needs_statement: bool) -> ReplayPlan:
        yield from self._go(self._history.checkpoints[0].moment)
        return PauseReason(Stop("entry", "Paused at the start of the recording"), needs_statement=needs_statement)

    def _own_statements(self, now: Moment) -> Generator[ReplayRange, None, list[int]]:
        """The clocks of the latest statements of the frames on the stack.

        A replay allocates new frames, so each search replays up to the present, and only then looks up the frames on
        the stack.
        """
        agent, scripts = self._agent, self._scripts
        kinds = {frame.loaded: frame for frame in user_frames(agent.frame) if scripts.is_visible(frame)}.values()
        code_locations = [
            scripts.code_location(frame, pc) for frame in kinds for pc in (0, *statement_pcs(frame.loaded.code))
        ]
        starts, deepest = self._starts(now, _FIRST_WINDOW, is_quick=True), agent.top_frame.depth
        width = 0
        while code_locations and (start := next(starts, None)):
            window = _Window(agent, lambda: self._patches.set(ReverseExecution, code_locations))
            try:
                yield from self._scan(start, now, window.note)
            finally:
                self._patches.set(ReverseExecution)
            stack = [each for each in user_frames(agent.frame) if each.depth <= deepest and scripts.is_visible(each)]
            if found := sorted(clock for frame in stack for clock in window.statements[frame]):
                is_resumable = any(frame.owner is not None for frame in stack)  # it may have had other callers
                return found[-1:] if is_resumable else found[-_MOST_FOUND:]
            if any(map(window.may_have_resumed, stack)):
                continue
            waiting = next((frame for frame in stack if frame in window.callees), None)
            if waiting is None:
                break  # they have all started within the window
            if around := self._around_start_of(window.callees[waiting], start):
                before, now = around  # in between, none of the frames has run: there is no need to replay that
                width = max(now.clock - before.clock, width * _WINDOW_GROWTH**2)  # a built-in's callees are many
                starts, deepest = self._starts(now, width, is_quick=True), waiting.depth
        return []

    def _around_start_of(self, callee: Any, start: Moment) -> tuple[Moment, Moment] | None:
        """The two checkpoints between which a call began, if that was long before the start of a window."""
        earlier = [each for each in self._history.checkpoints if each.moment.clock < start.clock]
        is_resumable = isinstance(callee, Frame) and callee.owner is not None
        if callee is None or is_resumable or not (earlier and earlier[-1].epoch.holds(callee)):
            return None
        index = bisect_left(earlier, True, key=lambda each: each.epoch.holds(callee))
        return (earlier[index - 1].moment, earlier[index].moment) if index else None

    def _last_anywhere(self, now: Moment, by_instruction: bool) -> Generator[ReplayRange, None, list[int]]:
        found: list[int] = []

        def note(moment: Moment) -> None:
            frame = self._agent.running_frame
            is_stop = moment.phase == BOUNDARY and self._scripts.is_visible(frame)
            if is_stop and (by_instruction or starts_statement(frame.loaded.code, frame.pc)):
                found.append(moment.clock)

        end = now
        for start in self._starts(now, _FIRST_WINDOW):
            yield from self._scan(start, end, note, is_slow=True)
            if found:
                return found[-_MOST_FOUND:] if by_instruction else found[-1:]
            end = start
        return []

    def _starts(self, now: Moment, width: int, is_quick: bool = False) -> Iterator[Moment]:
        """Start points of replay windows of growing size, ending at the start of the recording.

        A window that `is_quick` runs at full speed. If the way there has been long, the next may take as long itself.
        """
        speed = self._history.instructions_per_second()
        while now.clock - width > self._history.checkpoints[0].moment.clock:
            began = thread_time()
            yield Moment(now.clock - width, BOUNDARY)
            width *= _WINDOW_GROWTH
            if is_quick and (seconds := thread_time() - began) > 2 * LONGEST_GAP_SECONDS:
                width = max(width, int(2 * seconds * speed))
        yield Moment(self._history.checkpoints[0].moment.clock, BOUNDARY)

    def _scan(self, start: Moment, end: Moment, note: Callable[[Moment], None], is_slow: bool = False) -> _Ranges:
        """Replay from `start` up to but excluding `end`.

        If `end` is inside a built-in, the last moment observed is the start of the calling instruction.
        """
        yield from self._go(start)
        if end.phase != INSIDE_BUILT_IN:
            yield ReplayRange(None, end, note, is_slow)
            return
        last = max(start, Moment(end.clock - 1, BOUNDARY))
        yield ReplayRange(None, last, note, is_slow)
        note(last)

    def _go(self, goal: Moment) -> _Ranges:
        yield from self._trace_watchpoints(self._history.latest(goal))
        checkpoint = self._history.latest(goal)
        is_far = goal.clock - checkpoint.moment.clock > 2 * _NEAR
        if is_far:
            yield ReplayRange(checkpoint, Moment(goal.clock - _NEAR, WRITTEN))
            self._history.offer(is_near_goal=True)
        yield ReplayRange(None if is_far else checkpoint, goal)

    def _trace_watchpoints(self, oldest: Checkpoint) -> _Ranges:
        """Before going back past the allocation of a watchpoint's target or key, find that allocation."""
        later: Checkpoint | None = None
        wanted = [identity for each in self._watchpoints.active.values() for identity in each.identities]
        for earlier in reversed([each for each in self._history.checkpoints if each.moment >= oldest.moment]):
            if lost := [each for each in wanted if not each.is_traced and each.is_lost_at(earlier)]:
                yield from self._trace(lost, earlier, later)
            later = earlier

    def _trace(self, lost: list[Identity], earlier: Checkpoint, later: Checkpoint | None) -> _Ranges:
        """They have been allocated between the two checkpoints."""
        agent, identities = self._agent, self._identities
        functions = [each.value for each in lost if isinstance(each.value, Frame)]
        if later is not None and (
            held := [each for each in lost if each.value is not EMPTY and holds(later, each.value)]
        ):
            yield ReplayRange(later, later.moment)
            for identity in held:
                identities.sight_earlier(identity, later.moment)
        entries: dict[Frame, Sighting] = {}  # a frame is no allocation: it is known by its first instruction

        def note_entry(moment: Moment) -> None:
            if isinstance(top := agent.frame, Frame) and top not in entries:
                entries[top] = Sighting(moment, path_to(agent, top) or ())

        end = max(each.anchor.moment for each in lost if each.anchor)
        self._patches.set(Identity, (self._scripts.code_location(frame, 0) for frame in functions))
        try:
            with identities.noting_births() as birth_of:
                yield ReplayRange(earlier, end, note_entry if functions else None)
        finally:
            self._patches.set(Identity)
        for identity in lost:
            identity.anchor = birth_of(identity.value) or entries.get(identity.value) or identity.anchor
            identity.is_traced = True


class _Window:
    """The statements that each frame runs during one replay window."""

    def __init__(self, agent: Agent, begin: Callable[[], None]) -> None:
        self._agent = agent
        self._begin = begin
        self.statements: defaultdict[Frame, deque[int]] = defaultdict(lambda: deque(maxlen=_MOST_FOUND))  # the last
        self.callees: dict[Any, Any] = {}  # for each frame on the stack at the window's start
        self._entered: set[Frame] = set()

    def note(self, moment: Moment) -> None:
        frame = self._agent.running_frame
        if not self.callees:
            frames = list(all_frames(frame))
            self.callees = dict(zip(frames, [None, *frames], strict=False))
            self._begin()
        if moment.phase == BOUNDARY and frame.pc == 0 and frame.loaded.info.is_async:
            self._entered.add(frame)
        if moment.phase == BOUNDARY and starts_statement(frame.loaded.code, frame.pc):
            self.statements[frame].append(moment.clock)

    def may_have_resumed(self, frame: Frame) -> bool:
        return frame.owner is not None and frame not in self._entered and frame not in self.callees
