"""Going back in a context of a Python program, whose frames and effects can be neither undone nor repeated.

So the past is only *visited*. The present is set aside, as for a question, and a `Driver` replays Python's part from
the log, on top of the paused Python stack. When that replay comes to the present, the real present is put back.
"""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TYPE_CHECKING, Any, cast

from glassjs.debug.breakpoints.exceptions import Origin
from glassjs.debug.execution import Execution, Rewind
from glassjs.debug.mailbox import Mailbox
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.replay.history import INSIDE_BUILT_IN, Change, Checkpoint, History, Moment
from glassjs.debug.replay.log import Diverged
from glassjs.debug.reports import Stop
from glassjs.debug.workspace import Workspace
from glassjs.embedding.replay.boundary_recorder import BoundaryRecorder
from glassjs.embedding.replay.driver import Driver
from glassjs.host.event_loop import loop_of
from glassjs.runtime.agent import LONG_QUANTUM
from glassjs.runtime.errors import Throw
from glassjs.runtime.values import Value
from glassjs.vm.frames import TO_NATIVE, NativeFrame
from glassjs.vm.interpreter.loop import ALREADY_STARTED, run_frames

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_MOST_HANDLES = 200_000  # objects that Python has been given, which the history keeps alive
_STARTS_ANEW = "Going back is possible again from the next call into JavaScript, and no further than that.\n"


class _Arrival(BaseException):
    """The replay has come to the present. `stop` says why to pause there, if at all."""

    def __init__(self, stop: Stop | None) -> None:
        self.stop = stop


class _HostedHistory(History):
    """In the present, the rest of a call is Python's, so a checkpoint can be taken only between two calls."""

    is_between_calls = False
    on_change: Callable[[], None]

    def _can_restore(self) -> bool:
        return super()._can_restore() if self._is_on_excursion else self.is_between_calls

    def branch(self, moment: Moment, change: Change) -> None:
        """No replay could repeat a change that may have called Python."""
        self.start_anew()
        self.on_change()


class HostedExecution(Execution):
    history: _HostedHistory
    history_class = _HostedHistory

    def __init__(self, workspace: Workspace, sandbox: Sandbox, mailbox: Mailbox) -> None:
        host, self._sandbox = sandbox.host, sandbox
        loop_of(sandbox.realm)  # now, or to read the clock in the debug console would count as a change
        self._had = sandbox.boundary, host.effect_handler, host.weak_targets
        self._boundary = boundary = cast("BoundaryRecorder | None", sandbox.boundary) or self._start_recording()
        self._outer_log = host.effect_handler = boundary.log
        super().__init__(workspace, sandbox.agent, mailbox, records=True)
        boundary.log, host.effect_handler = host.effect_handler, boundary.handle
        self.history.world, self.history.on_change = boundary.world, self._changed
        self.hits.saves_stacks = True
        self._objects = self._known_objects()
        boundary.handles.on_new = self._objects.__setitem__
        self._driver = Driver(sandbox, self._objects)
        self._present: Moment | None = None  # during a visit

    def _start_recording(self) -> BoundaryRecorder:
        sandbox = self._sandbox
        boundary = BoundaryRecorder(sandbox, sandbox.host.effect_handler, lambda reason: self.history.start_anew())
        boundary.adopts = True
        boundary.handles.add_all([*(sandbox.functions or {}).values()])
        return boundary

    def _known_objects(self) -> dict[int, Value]:
        return {number: target for target, number in self._boundary.handles.numbers.items()}

    @property
    def is_in_past(self) -> bool:
        return self._sandbox.boundary is self._driver

    def detach(self) -> None:
        super().detach()
        self.history.start_anew()
        host = self._sandbox.host
        self._boundary.log, self._boundary.handles.on_new = self._outer_log, None
        self._sandbox.boundary, host.effect_handler, host.weak_targets = self._had

    def _changed(self) -> None:
        self.back_steps.clear()
        self._boundary.on_failure("a change that was made in the debugger")
        self.workspace.listener.output("console", _STARTS_ANEW)

    # In the present

    def before_call(self) -> None:
        """Python is about to enter. Offer a checkpoint, from which the driver would go on with that call."""
        agent, history = self.agent, self.history
        if agent.frame is not None or self._boundary.depth:
            return
        if len(self._objects) > _MOST_HANDLES + len(self._boundary.handles.numbers):
            history.start_anew()
            self._objects.clear()
            self._objects.update(self._known_objects())
        native_depth = agent.native_depth
        agent.request_safepoint()
        agent.frame = NativeFrame(NativeFrame(None, None, TO_NATIVE), self._driver.continuation(), TO_NATIVE)
        agent.native_depth, history.is_between_calls = 1, True
        try:
            with agent:
                history.offer()
        finally:
            agent.frame, agent.native_depth, history.is_between_calls = None, native_depth, False

    def call_stopped(self) -> None:
        """By a limit or Ctrl+C, at a point that no replay would find."""
        self.history.start_anew()
        self.back_steps.clear()

    def _show_origin(self, throw: Throw, origin: Origin) -> None:
        """The host's stack stays as it is, so the origin is shown from a saved stack."""
        if (reason := self.hits.from_saved_stack(throw, origin)) is not None:
            self._pause_between(reason)

    def _allowance(self, clock: int) -> int:
        allowance = super()._allowance(clock)
        return allowance if self._present is None else max(min(allowance, self._present.clock - clock), 1)

    def _first_checkpoint_allowance(self) -> int:
        return LONG_QUANTUM

    def _pause(self, reason: PauseReason) -> None:
        if self.is_in_past:
            super()._pause(reason)
            return
        while True:
            try:
                super()._pause(reason)
                return
            except Rewind as rewind:
                checkpoint = rewind.checkpoint
            if (stop := self._visit(checkpoint)) is None:
                return
            reason = copy(reason)
            reason.stop = stop

    # In the past

    @contextmanager
    def setting_present_aside(self) -> Iterator[None]:
        sandbox, driver, supervisors = self._sandbox, self._driver, self.agent.supervisors
        usual = sandbox.boundary, driver.objects, getattr(sandbox.host, "finder", None)
        limits = sandbox.limits if sandbox.limits in supervisors else None
        with super().setting_present_aside(), self._without(limits):
            self._present, sandbox.boundary, driver.objects = None, driver, cast("Any", ChainMap({}, driver.objects))
            try:
                yield
            finally:
                sandbox.boundary, driver.objects, finder = usual
                if finder is not None:
                    sandbox.host.finder = finder

    @contextmanager
    def _without(self, limits: Any) -> Iterator[None]:
        """The past has been within the limits once."""
        if limits is None:
            yield
            return
        index = self.agent.supervisors.index(limits)
        del self.agent.supervisors[index]
        self._sandbox.limits = None
        try:
            with limits.resting():
                yield
        finally:
            self.agent.supervisors.insert(index, limits)
            self._sandbox.limits = limits

    def _visit(self, checkpoint: Checkpoint) -> Stop | None:
        """The user moves about in the past, until the replay arrives in the present."""
        present, breakpoints = self.now, self.workspace.breakpoints
        users, on_data = (self.hits, self.watchpoints, self.identities), breakpoints.on_data
        try:
            with self.identities.visiting(), self.evaluator.forbidding_execution(), self.setting_present_aside():
                self._present, breakpoints.on_data = present, on_data
                self.hits, self.watchpoints, self.identities = users
                self.watchpoints.prepare(on_data)
                self.refuses_changes = "the past of a Python program cannot be changed"
                try:
                    self._replay_from(checkpoint)
                finally:
                    on_data = breakpoints.on_data
                    if self.step is not None:
                        self.step.end()
                    self._end_replay()
        except _Arrival as arrival:
            stop = arrival.stop
        except Diverged as divergence:
            stop = self._lost(divergence, present)
        finally:
            self.replay_plan = self._range = None
            breakpoints.on_data = on_data
            self.watchpoints.prepare(on_data)
        return stop

    def _replay_from(self, checkpoint: Checkpoint) -> None:
        while True:
            self.go_back(checkpoint)
            base = self.agent.top_frame
            while base.caller is not None:
                base = base.caller
            try:
                run_frames(self.agent, cast("NativeFrame", base), ALREADY_STARTED)
                raise Diverged("the program has ended")
            except Rewind as rewind:
                checkpoint = rewind.checkpoint

    def _lost(self, divergence: Diverged, present: Moment) -> Stop:
        """A present that lies inside a built-in is found only as the end of the log."""
        if present.phase != INSIDE_BUILT_IN or not divergence.is_past_end:
            text = f"The replay has diverged from the recording: {divergence}. {_STARTS_ANEW}"
            self.workspace.listener.output("console", text)
            self.call_stopped()
        return Stop("pause", "Back in the present")

    def _reach(self, moment: Moment, find_reason: Callable[[], PauseReason | None]) -> None:
        if self._present is None or moment < self._present:
            super()._reach(moment, find_reason)
            return
        self.now = moment
        self.debug_mode.deoptimise_stack()
        self.identities.reach(moment)
        reason = self._advance_replay() if self.replay_plan else None
        if reason is None and self.replay_plan is None and moment == self._present:
            reason = find_reason()
        self.identities.arrive()
        if reason is not None:
            raise _Arrival(reason.stop)
        is_awaited = self.step or self.pending or self.replay_plan or moment != self._present
        raise _Arrival(Stop("step", "Back in the present") if is_awaited else None)
