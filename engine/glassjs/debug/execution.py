"""One agent under the debugger. This supervisor decides, at each moment, whether to pause; all on the program's thread.

Only `pause_asked_at`, `is_ending` and the mailbox are for other threads.
"""

from __future__ import annotations

from collections.abc import Callable
from time import monotonic

from glassjs.debug.breakpoints.break_locations import starts_statement
from glassjs.debug.breakpoints.conditions import Triggers
from glassjs.debug.breakpoints.hits import Stops
from glassjs.debug.breakpoints.watchpoints import Watches
from glassjs.debug.inspect.evaluator import Evaluator
from glassjs.debug.mailbox import Mailbox
from glassjs.debug.pause_reasons import Halt
from glassjs.debug.paused import Paused
from glassjs.debug.replay.history import (
    BOUNDARY,
    BYTE_WORK,
    INSIDE_BUILT_IN,
    POLL_WORK,
    WRITTEN,
    Checkpoint,
    History,
    Moment,
)
from glassjs.debug.replay.log import Diverged
from glassjs.debug.replay.reverse import Journey, Leg, Trail, Travel
from glassjs.debug.reports import Cancelled, Stop
from glassjs.debug.stepping import Step
from glassjs.debug.workspace import Workspace
from glassjs.runtime.agent import QUANTUM, Agent, Supervisor
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import Promise
from glassjs.runtime.values import Value
from glassjs.vm.closures import LoadedFunction, LoadedProgram

_PATIENCE = 0.1  # seconds that a pause waits for a built-in to end, before it stops inside


class Ended(BaseException):
    """The user has ended the program."""


class Rewind(BaseException):
    """Leaves all runs of the interpreter. Whoever started the outermost calls `Execution.go_back` and enters again."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint


class Execution(Supervisor):
    def __init__(self, workspace: Workspace, agent: Agent, mailbox: Mailbox, records: bool) -> None:
        self.workspace = workspace
        self.agent = agent
        self._mailbox = mailbox
        self.history = History(agent, self._diverged) if records else None
        self.evaluator = Evaluator(agent, self.history, workspace.progress)
        self.watches = Watches(agent, workspace.scripts, workspace.traps)
        self.stops = Stops(workspace, agent, Triggers(self.evaluator, workspace.listener), not records)
        self.travel = Travel(agent, self.history, self.watches, workspace) if self.history else None

        self.now = Moment(-1, BOUNDARY)
        self.step: Step | None = None
        self.pending: Halt | None = None  # for the next place in the user's code
        self.journey: Journey | None = None
        self.trail: Trail = []
        self._leg: Leg | None = None
        self._visited = -1  # the clock at the last safepoint
        self._throw_at: Moment | None = None
        self.pause_asked_at: float | None = None
        self.is_ending = False

        workspace.traps.springs = self.springs
        agent.translate_after = None
        agent.supervisors.append(self)

    @property
    def is_throwing(self) -> bool:
        return self.now == self._throw_at

    # The engine's calls

    def program_loaded(self, program: LoadedProgram) -> None:
        self.workspace.load(program)
        self.stops.program_loaded(program)

    def decoded(self, loaded: LoadedFunction) -> None:
        self.workspace.patch(loaded)

    def springs(self) -> bool:
        """A trapped instruction has taken its fuel. It gives that back, and waits for a safepoint."""
        agent = self.agent
        if self.evaluator.guest is not None or agent.clock - 1 == self._visited:
            return False
        agent.request_safepoint()
        agent.granted -= 1
        return True

    def safepoint(self) -> int:
        if self.evaluator.guest is not None:
            return self.evaluator.guest.safepoint()
        clock = self.agent.clock
        if clock != self._visited:
            self._visited = clock
            if self.history is not None:
                self.history.offer()
            self.stops.writes = self.watches.writes()
            self._reach(Moment(clock, WRITTEN), self.stops.after_write)
            self._reach(Moment(clock, BOUNDARY), self._before_instruction)
        self.watches.prepare(self.workspace.breakpoints.on_data)
        return self._allowance(clock)

    def poll(self) -> None:
        if self.evaluator.guest is not None:
            self.evaluator.guest.poll()
            return
        if self.is_ending:
            raise Ended
        if self.history is not None:
            self.history.other_work += POLL_WORK
        if self.pause_asked_at is not None:
            self.agent.request_safepoint()
            if monotonic() - self.pause_asked_at > _PATIENCE:
                self._end_journey()
                self._pause_between(Halt(Stop("pause")))

    def reserve(self, size: int) -> None:
        if self.history is not None and self.evaluator.guest is None:
            self.history.other_work += BYTE_WORK * size

    def built(self, owner: JSObject | None, key: object, value: Value) -> None:
        if self.evaluator.guest is not None:
            self.evaluator.guest.built(owner, key, value)

    def thrown(self, throw: Throw) -> None:
        if self.evaluator.guest is None:
            moment = self._next_phase()
            self.stops.note_throw(throw, moment)
            self._throw_at = moment
            self._reach(moment, lambda: self.stops.at_throw(throw, moment))
            if self.step is not None:
                self.step.thrown(self.agent.frame)
                self.agent.request_safepoint()

    def rejected(self, promise: Promise) -> None:
        if self.evaluator.guest is None:
            moment = self._next_phase()
            self.stops.note_rejection(promise, moment)
            self._reach(moment, lambda: self.stops.at_rejection(promise, moment))

    # For whoever runs the agent

    def failed(self, throw: Throw) -> None:
        """Nothing has caught a throw, or handled a rejection. Show where it came from, unless that has been done."""
        origin = self.stops.unshown_origin(throw)
        if origin is None:
            return
        self._end_journey()
        history = self.history
        if self.travel and history and history.checkpoints and history.checkpoints[0].moment < origin.moment:
            self.journey = self.travel.to(origin.moment, None)
            self._travel()
        elif (halt := self.stops.from_saved_stack(throw, origin)) is not None:
            self._pause_between(halt)

    def go_back(self, checkpoint: Checkpoint) -> None:
        assert self.history is not None
        with self.workspace.lock:
            self.history.go_back_to(checkpoint, self.now)
        self.watches.went_back_to(checkpoint)
        self.now, self._visited = checkpoint.moment, -1

    def detach(self) -> None:
        """Leave the agent as it was found. Call this on the program's thread, or while no JavaScript runs."""
        self.watches.prepare([])
        self.agent.supervisors.remove(self)
        self.workspace.reset()

    # Moments

    def _next_phase(self) -> Moment:
        clock, last = self.agent.clock, self.now
        return Moment(clock, last.phase + 1 if last.clock == clock and last.phase < WRITTEN else 0)

    def _reach(self, moment: Moment, reason_to_halt: Callable[[], Halt | None]) -> None:
        if self.is_ending:
            raise Ended
        self.now = moment
        if self.history is not None and moment in self.history.changes:
            self._repeat_changes(self.history, moment)
        if self.watches.known:
            self.stops.writes += self.watches.reach(moment)
        halt = self._travel() if self.journey else None
        if halt is None and self.journey is None:
            halt = reason_to_halt()
        while halt is not None:
            self._pause(halt)
            halt = self._pending_halt() if moment.phase == BOUNDARY else None

    def _repeat_changes(self, history: History, moment: Moment) -> None:
        self.watches.disturb()
        try:
            for change in history.changes[moment]:
                self.evaluator.repeat(change)
        except Diverged as divergence:
            self._diverged(str(divergence))
            history.start_anew()

    def _diverged(self, reason: str) -> None:
        """Stop before the world is asked. The user may still go back, or end the program."""
        text = f"The replay has diverged from the recording: {reason}"
        advice = "To go on from here starts a new recording, and output and writes may then happen again"
        self.workspace.listener.output("console", f"{text}. {advice}.\n")
        self._end_journey()
        self.trail.clear()
        self._pause_between(Halt(Stop("pause", "Paused: the replay has diverged", text)))

    def _before_instruction(self) -> Halt | None:
        top, step = self.agent.running_frame, self.step
        if self.pause_asked_at is not None and self.pending is None:
            self.pending = Halt(Stop("pause"))
        halt = self.stops.before_instruction() or self._pending_halt()
        if halt is None and step is not None and step.is_over(top):
            return Halt(Stop("step"), step.returned)
        return halt

    def _pending_halt(self) -> Halt | None:
        halt, top = self.pending, self.agent.running_frame
        if halt is None or top.loaded.artifact.is_builtin:
            return None
        if halt.needs_statement and not starts_statement(top.loaded.code, top.pc):
            return None
        return halt if self.workspace.scripts.is_visible(top) or self._has_waited() else None

    def _has_waited(self) -> bool:
        return self.pause_asked_at is not None and monotonic() - self.pause_asked_at > _PATIENCE

    def _allowance(self, clock: int) -> int:
        leg, step = self._leg, self.step
        if self.pending or self.watches.must_poll or (step and not step.runs_freely) or (leg and leg.is_slow):
            return 1
        if self.history is None:
            return QUANTUM
        if not self.history.checkpoints:
            return 1  # until no built-in is under way
        dates = leg and leg.goal.clock, self.history.next_change(clock), self.watches.next_anchor(clock)
        return max(min([QUANTUM, *(date - clock for date in dates if date)]), 1)

    # Pausing

    def _pause_between(self, halt: Halt) -> None:
        """At no moment that a replay knows of."""
        before, self.now = self.now, Moment(self.agent.clock, INSIDE_BUILT_IN)
        self._pause(halt)
        self.now = before

    def _pause(self, halt: Halt) -> None:
        if self.step is not None:
            self.step.end()
        self.step = self.pending = self.pause_asked_at = None
        self.workspace.progress.end()
        with self.evaluator.keeping_still():
            self._mailbox.serve(Paused(self, halt), lambda: self.workspace.listener.stopped(halt.stop))
        if self.is_ending:
            raise Ended
        self.watches.prepare(self.workspace.breakpoints.on_data)
        if self.journey is not None:
            self._travel()

    # Travelling

    def _travel(self) -> Halt | None:
        assert self.journey is not None
        try:
            if self._leg is not None:
                self._check_patience()
            while self._leg is None or self.now >= self._leg.goal:
                self._leg = next(self.journey)
                if self._leg.start is not None:
                    raise Rewind(self._leg.start)
        except Cancelled:
            self._end_journey()
            self.pending = Halt(Stop("pause", "Paused on the way back"), needs_statement=True)
            return None
        except StopIteration as arrival:
            return self._arrive(arrival.value)
        if self._leg.observe is not None:
            self._leg.observe(self.now)
        return None

    def _check_patience(self) -> None:
        self.workspace.progress.check("Going back")
        if self.pause_asked_at is not None:
            raise Cancelled

    def _arrive(self, halt: Halt | None) -> Halt | None:
        self._end_journey()
        if halt is not None and halt.stop.reason == "entry":
            self.pending, halt = halt, None
        return halt

    def _end_journey(self) -> None:
        if self.journey is not None:
            self.journey.close()
        self.journey = self._leg = None
        self.workspace.progress.end()
