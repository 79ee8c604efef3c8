"""The debugger's supervisor of one agent: at each safepoint, on the program's thread, it decides whether to pause.

Only `pause_asked_at`, `is_ending` and the mailbox are for other threads.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from glassjs.debug.breakpoints.break_locations import starts_statement
from glassjs.debug.breakpoints.conditions import Conditions
from glassjs.debug.breakpoints.exceptions import Origin
from glassjs.debug.breakpoints.hits import HitDetector
from glassjs.debug.breakpoints.watchpoints import Watchpoints
from glassjs.debug.inspect.call_stack import StackFrame, scheduling_frames
from glassjs.debug.inspect.evaluator import Evaluator
from glassjs.debug.mailbox import Mailbox
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.paused import Paused
from glassjs.debug.questions.journal import Journal
from glassjs.debug.questions.subjects import culprit
from glassjs.debug.replay.history import (
    BOUNDARY,
    BYTE_WORK,
    INSIDE_BUILT_IN,
    LONGEST_GAP_SECONDS,
    POLL_WORK,
    WRITTEN,
    Checkpoint,
    History,
    Moment,
)
from glassjs.debug.replay.identity import Identities
from glassjs.debug.replay.log import Diverged
from glassjs.debug.replay.python_stack import leave_dropped_runs, move_stack_to_heap
from glassjs.debug.replay.reverse import BackSteps, ReplayPlan, ReplayRange, ReverseExecution
from glassjs.debug.reports import Cancelled, Stop
from glassjs.debug.stepping import Stepper
from glassjs.debug.workspace import Workspace
from glassjs.runtime.agent import LONG_QUANTUM, Agent, Supervisor, most_native_depth
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import Promise
from glassjs.runtime.stack import call_sites
from glassjs.runtime.values import Value
from glassjs.vm.closures import LoadedFunction, LoadedProgram
from glassjs.vm.debug_mode import DebugMode

_PAUSE_GRACE_SECONDS = 0.1  # seconds that a pause waits for a built-in to end, before it stops inside


class Terminated(BaseException):
    """The user has ended the program."""


class Rewind(BaseException):
    """Unwinds every nested interpreter loop. The caller of the outermost calls `Execution.go_back` and re-enters."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint = checkpoint


class Execution(Supervisor):
    history_class = History

    def __init__(self, workspace: Workspace, agent: Agent, mailbox: Mailbox, records: bool) -> None:
        self.workspace = workspace
        self.agent = agent
        self._mailbox = mailbox
        self.history = self.history_class(agent, self._diverged) if records else None
        self.evaluator = Evaluator(agent, self.history, workspace.progress)
        self._make_watchpoints()
        self.hits = HitDetector(workspace, agent, Conditions(self.evaluator, workspace.listener), not records)
        self.reverse: ReverseExecution | None = None
        if self.history is not None:
            self.reverse = ReverseExecution(agent, self.history, self.watchpoints, self.identities, workspace)
        self.journal = Journal(self)

        self.now = Moment(-1, BOUNDARY)
        self.step: Stepper | None = None
        self.pending: PauseReason | None = None  # a pause to make at the next instruction of the user's code
        self.replay_plan: ReplayPlan | None = None
        self.back_steps: BackSteps = []
        self._range: ReplayRange | None = None
        self._visited = -1  # the clock at the last safepoint
        self._throw_at: Moment | None = None
        self.pause_asked_at: float | None = None
        self.is_ending = False
        self.passes_breakpoints = False  # until the first pause
        self.refuses_changes: str | None = None  # why the user cannot change the program

        workspace.patches.should_trap = self.should_trap
        self.debug_mode = DebugMode(agent, monotonic)
        self.debug_mode.allows_nesting = self._allows_nesting
        self.debug_mode.most_seconds = LONGEST_GAP_SECONDS
        self.debug_mode.begin()
        agent.supervisors.append(self)

    def _make_watchpoints(self) -> None:
        self.identities = Identities(self.agent, self.history, lambda: self.evaluator.supervisor is not None)
        self.watchpoints = Watchpoints(self.agent, self.workspace.scripts, self.workspace.patches, self.identities)

    @property
    def is_throwing(self) -> bool:
        return self.now == self._throw_at

    # The `Supervisor` interface

    def program_loaded(self, program: LoadedProgram) -> None:
        self.workspace.load(program)
        self.hits.program_loaded(program)

    def decoded(self, loaded: LoadedFunction) -> None:
        self.workspace.patch(loaded)

    def should_trap(self) -> bool:
        """Whether a trapped instruction must wait for a safepoint. If so, the fuel that it has consumed is refunded."""
        agent = self.agent
        if self.evaluator.supervisor is not None or agent.clock - 1 == self._visited:
            return False
        agent.request_safepoint()
        agent.granted -= 1
        return True

    def safepoint(self) -> int:
        self.debug_mode.allows_jit_code = False
        if self.evaluator.supervisor is not None:
            return self.evaluator.supervisor.safepoint()
        clock, top = self.agent.clock, self.agent.frame
        if clock != self._visited:
            self._visited = clock
            if self.history is not None:
                self.history.offer()
            self.hits.writes = self.watchpoints.writes()
            self._reach(Moment(clock, WRITTEN), self.hits.after_write)
            self._reach(Moment(clock, BOUNDARY), self._before_instruction)
            if self._mailbox.has_errand and self.replay_plan is None:
                self._run_errand(self.now)
            if self.agent.frame is not top:
                leave_dropped_runs(self.agent)
        self.watchpoints.prepare(self.workspace.breakpoints.on_data)
        self.debug_mode.allows_jit_code = not (self.identities.prepare(clock) or self.watchpoints.needs_interpreter)
        return self._allowance(clock)

    def _allows_nesting(self, depth: int) -> bool:
        if self.history is None or self.evaluator.supervisor is not None:
            return depth < most_native_depth()
        return self.history.overflows.may_nest(depth, self.history.horizon.clock)

    def poll(self) -> None:
        if self.evaluator.supervisor is not None:
            self.evaluator.supervisor.poll()
            return
        if self.is_ending:
            raise Terminated
        if self.history is not None:
            self.history.other_work += POLL_WORK
        self.debug_mode.poll()
        if self.pause_asked_at is not None:
            self.agent.request_safepoint()
            if monotonic() - self.pause_asked_at > _PAUSE_GRACE_SECONDS and self.debug_mode.can_deoptimise_stack():
                self._end_replay()
                self._pause_between(PauseReason(Stop("pause")))
        elif self._mailbox.has_errand and self.replay_plan is None:
            self.agent.request_safepoint()
            if all(site.is_builtin for site in call_sites(self.agent)) and self.debug_mode.can_deoptimise_stack():
                self._run_errand(Moment(self.agent.clock, INSIDE_BUILT_IN))

    def reserve(self, size: int) -> None:
        if self.history is not None and self.evaluator.supervisor is None:
            self.history.other_work += BYTE_WORK * size

    def built(self, owner: JSObject | None, key: object, value: Value) -> None:
        if self.evaluator.supervisor is not None:
            self.evaluator.supervisor.built(owner, key, value)

    def thrown(self, throw: Throw) -> None:
        if self.evaluator.supervisor is None:
            self.debug_mode.deoptimise_stack()
            moment = self._next_phase()
            self.hits.note_throw(throw, moment)
            self.journal.thrown(throw)
            self._throw_at, top = moment, self.agent.frame
            self._reach(moment, lambda: self.hits.at_throw(throw, moment))
            if self.step is not None:
                self.step.thrown(self.agent.frame)
                self.agent.request_safepoint()
            if self.agent.frame is not top:
                leave_dropped_runs(self.agent)

    def rejected(self, promise: Promise) -> None:
        if self.evaluator.supervisor is None:
            self.debug_mode.deoptimise_stack()
            moment = self._next_phase()
            self.hits.note_rejection(promise, moment)
            self._reach(moment, lambda: self.hits.at_rejection(promise, moment))

    def test_failed(self, error: Value) -> None:
        """Only now is it known that the test did not expect the throw, so the debugger goes back to it."""
        if self.evaluator.supervisor is None and self.replay_plan is None:
            failure = self.hits.unshown_test_failure(error, self.now)
            if failure is not None:
                self._show_origin(*failure)

    # For the code that runs the agent

    def failed(self, throw: Throw) -> None:
        """A throw is uncaught, or a rejection unhandled.

        Pause at its origin, unless the debugger has paused there already.
        """
        origin = self.hits.unshown_origin(throw)
        if origin is not None:
            self._show_origin(throw, origin)

    def _show_origin(self, throw: Throw, origin: Origin) -> None:
        self._end_replay()
        history = self.history
        if self.reverse and history and history.checkpoints and history.checkpoints[0].moment < origin.moment:
            self.replay_plan = self.reverse.to(origin.moment, None)
            self._advance_replay()
        elif (reason := self.hits.from_saved_stack(throw, origin)) is not None:
            self._pause_between(reason)

    def scheduling_frames(self) -> tuple[StackFrame, ...] | None:
        self.debug_mode.deoptimise_stack()
        return scheduling_frames(self.agent.frame)

    def go_back(self, checkpoint: Checkpoint) -> None:
        assert self.history is not None
        self.identities.going_back_to(checkpoint)
        self.watchpoints.disarm()
        with self.workspace.lock:
            self.history.go_back_to(checkpoint, self.now)
        self.debug_mode.went_back()
        self.now, self._visited = checkpoint.moment, -1

    @contextmanager
    def setting_present_aside(self) -> Iterator[None]:
        """During a pause: let `start_replay` run plans that only look, and then go on with the pause as it was."""
        assert self.history is not None
        self.watchpoints.prepare([])
        workspace, present = self.workspace, {name: held for name, held in vars(self).items() if name != "is_ending"}
        supervisor, self.evaluator.supervisor = self.evaluator.supervisor, None
        on_data, workspace.breakpoints.on_data = workspace.breakpoints.on_data, []
        self._make_watchpoints()
        self.hits = HitDetector(workspace, self.agent, Conditions(self.evaluator, workspace.listener), False)
        try:
            with self.history.excursion():
                yield
        finally:
            self.watchpoints.prepare([])
            vars(self).update(present)
            self.identities.prepare(self.now.clock)
            self.debug_mode.went_back()
            self.evaluator.supervisor, workspace.breakpoints.on_data = supervisor, on_data

    def start_replay(self, plan: ReplayPlan) -> None:
        """Raises `Rewind`, for the plan's first range."""
        self.replay_plan = plan
        self._advance_replay()

    def detach(self) -> None:
        """Leave the agent as it was found. Call this on the program's thread, or while no JavaScript runs."""
        self.watchpoints.prepare([])
        self.debug_mode.end()
        self.agent.supervisors.remove(self)
        self.workspace.reset()

    # Moments

    def _next_phase(self) -> Moment:
        clock, last = self.agent.clock, self.now
        return Moment(clock, last.phase + 1 if last.clock == clock and last.phase < WRITTEN else 0)

    def _reach(self, moment: Moment, find_reason: Callable[[], PauseReason | None]) -> None:
        if self.is_ending:
            raise Terminated
        self.now = moment
        if self._looks_at_frames(moment):
            self.debug_mode.deoptimise_stack()
        if self.history is not None and moment in self.history.changes:
            self._repeat_changes(self.history, moment)
        if self.identities.followed:
            self.identities.reach(moment)
        reason = self._advance_replay() if self.replay_plan else None
        if reason is None and self.replay_plan is None:
            reason = find_reason()
        if reason is not None and self.passes_breakpoints and reason.stop.reason.endswith("breakpoint"):
            self.journal.stopped(reason.stop)
            return
        while reason is not None:
            self._pause(reason)
            reason = self._pending_reason() if moment.phase == BOUNDARY else None

    def _looks_at_frames(self, moment: Moment) -> bool:
        """Whether more than the top frame may be needed. A pause or an evaluation deoptimises the stack by itself."""
        replay_range = self._range
        if self.replay_plan and (replay_range is None or replay_range.observe or moment >= replay_range.goal):
            return True
        if self.identities.followed and self.identities.is_sighted_at(moment):
            return True
        return bool(self.step or self.watchpoints.in_frames or (self.history and moment in self.history.changes))

    def _repeat_changes(self, history: History, moment: Moment) -> None:
        self.watchpoints.invalidate()
        try:
            with self.identities.repeating_changes(moment):
                for change in history.changes[moment]:
                    self.evaluator.repeat(change)
        except Diverged as divergence:
            self._diverged(str(divergence))
            history.start_anew()

    def _diverged(self, reason: str) -> None:
        """Pause before the diverging effect is performed. The user may still go back, or end the program."""
        text = f"The replay has diverged from the recording: {reason}"
        advice = "To go on from here starts a new recording, and output and writes may then happen again"
        self.workspace.listener.output("console", f"{text}. {advice}.\n")
        if self.workspace.kept_run is not None:
            self.workspace.kept_run.stop("changed")
        self._end_replay()
        self.back_steps.clear()
        self._pause_between(PauseReason(Stop("pause", "Paused: the replay has diverged", text)))

    def _before_instruction(self) -> PauseReason | None:
        top, step = self.agent.running_frame, self.step
        if self.pause_asked_at is not None and self.pending is None:
            self.pending = PauseReason(Stop("pause"))
        reason = self.hits.before_instruction() or self._pending_reason()
        if reason is None and step is not None and step.is_over(top):
            return PauseReason(Stop("step"), step.returned)
        return reason

    def _pending_reason(self) -> PauseReason | None:
        reason, top = self.pending, self.agent.running_frame
        if reason is None or top.loaded.artifact.is_builtin:
            return None
        if reason.needs_statement and not starts_statement(top.loaded.code, top.pc):
            return None
        return reason if self.workspace.scripts.is_visible(top) or self._has_waited() else None

    def _has_waited(self) -> bool:
        return self.pause_asked_at is not None and monotonic() - self.pause_asked_at > _PAUSE_GRACE_SECONDS

    def _allowance(self, clock: int) -> int:
        replay_range, step = self._range, self.step
        overflow = None if self.history is None else self.history.overflows.prepare(clock)
        if (
            self.pending
            or self.watchpoints.must_poll
            or (step and not step.runs_freely)
            or (replay_range and replay_range.is_slow)
        ):
            return 1
        if self.history is None:
            return LONG_QUANTUM
        if not self.history.checkpoints:
            return self._first_checkpoint_allowance()
        deadlines = (
            replay_range and replay_range.goal.clock,
            overflow,
            self.history.next_change(clock),
            self.identities.next_deadline(clock),
        )
        return max(min([LONG_QUANTUM, *(deadline - clock for deadline in deadlines if deadline)]), 1)

    def _first_checkpoint_allowance(self) -> int:
        return 1  # until no built-in is under way

    # Pausing

    def _pause_between(self, reason: PauseReason) -> None:
        """Pause at a point that has no `Moment`, such as inside a built-in, so that no replay can return there."""
        before, self.now = self.now, Moment(self.agent.clock, INSIDE_BUILT_IN)
        self._pause(reason)
        self.now = before

    def pause_inside(self, stop: Stop) -> None:
        """Pause now: inside an effect, or after the last instruction."""
        self._end_replay()
        self._pause_between(PauseReason(stop))

    def pause_soon(self, reason: PauseReason) -> None:
        """Pause at the next instruction of the user's code."""
        self.pending, self.pause_asked_at = reason, monotonic()
        self.agent.request_safepoint()

    def _run_errand(self, moment: Moment) -> None:
        before, self.now = self.now, moment
        with self.evaluator.forbidding_execution():
            self._mailbox.run_errand(Paused(self, PauseReason(Stop("pause"))))
        self.now = before

    def _pause(self, reason: PauseReason) -> None:
        if self.step is not None:
            self.step.end()
        self.step = self.pending = self.pause_asked_at = None
        self.passes_breakpoints = False
        self.workspace.progress.end()
        move_stack_to_heap(self.agent)  # which also tells the frames that can be restarted
        self.journal.stopped(reason.stop)
        with self.evaluator.forbidding_execution():
            paused = Paused(self, reason)
            self._mailbox.serve(paused, lambda: self._announce(paused))
        if self.is_ending:
            raise Terminated
        self.watchpoints.prepare(self.workspace.breakpoints.on_data)
        if self.replay_plan is not None:
            self._advance_replay()

    def _announce(self, paused: Paused) -> None:
        if self.history is not None and (subject := culprit(paused)) is not None:
            self.workspace.listener.output(
                "console", f"Enter .why to see where the value of {subject.name} came from.\n"
            )
        self.workspace.listener.stopped(paused.reason.stop)

    # Reverse execution

    def _advance_replay(self) -> PauseReason | None:
        assert self.replay_plan is not None
        try:
            if self._range is not None:
                self._check_cancelled()
            while self._range is None or self.now >= self._range.goal:
                self._range = next(self.replay_plan)
                if self._range.start is not None:
                    raise Rewind(self._range.start)
        except Cancelled:
            self._end_replay()
            self.pending = PauseReason(Stop("pause", "Paused on the way back"), needs_statement=True)
            return None
        except StopIteration as arrival:
            return self._finish_replay(arrival.value)
        if self._range.observe is not None:
            self._range.observe(self.now)
        return None

    def _check_cancelled(self) -> None:
        self.workspace.progress.check("Going back")
        if self.pause_asked_at is not None:
            raise Cancelled

    def _finish_replay(self, reason: PauseReason | None) -> PauseReason | None:
        self._end_replay()
        if reason is not None and reason.stop.reason == "entry":
            self.pending, reason = reason, None
        return reason

    def _end_replay(self) -> None:
        if self.replay_plan is not None:
            self.replay_plan.close()
        self.replay_plan = self._range = None
        self.workspace.progress.end()
