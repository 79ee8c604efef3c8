"""Hit detection: whether a breakpoint, `debugger`, stop-on-entry, a watchpoint or an exception pauses the program."""

from __future__ import annotations

from itertools import islice

from glassjs.debug.breakpoints.break_locations import first_statement
from glassjs.debug.breakpoints.conditions import Conditions
from glassjs.debug.breakpoints.exceptions import Origin, Origins, describe_failure, frames_passed, is_sure_to_escape
from glassjs.debug.inspect.call_stack import (
    StackFrame,
    Write,
    async_callers,
    is_users,
    saved_frames,
    stack_frames,
    user_frames,
)
from glassjs.debug.jumps import drops_throw
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.replay.history import WRITTEN, Moment
from glassjs.debug.reports import Stop
from glassjs.debug.sources.scripts import CodeLocation
from glassjs.debug.workspace import DEBUGGER, Workspace
from glassjs.runtime.agent import Agent
from glassjs.runtime.errors import Throw
from glassjs.runtime.promises import Promise
from glassjs.runtime.stack import CallSite
from glassjs.runtime.values import Value
from glassjs.vm.closures import LoadedProgram
from glassjs.vm.frames import Frame


class HitDetector:
    def __init__(self, workspace: Workspace, agent: Agent, conditions: Conditions, saves_stacks: bool) -> None:
        self._workspace = workspace
        self._agent = agent
        self._conditions = conditions
        self.saves_stacks = saves_stacks
        self._origins = Origins()
        self._escaping: Moment | None = None  # the moment of the throw that is known to end the program
        self._failing: set[Moment] = set()  # of the throws and rejections that are known to fail a test
        self._last_throw: tuple[Throw, Moment] | None = None
        self._entry: CodeLocation | None = None
        self._loops_at = -1  # the clock at which a function's first statement is reached from inside
        self.entry_path: str | None = None  # the file at whose first statement to stop
        self.writes: list[Write] = []  # the watched writes that the last instruction made

    def program_loaded(self, program: LoadedProgram) -> None:
        if self.entry_path is not None and not program.artifact.is_builtin:
            script = self._workspace.scripts.of(program)
            if self._workspace.scripts.identity(script.artifact.source.name) == self.entry_path:
                self.entry_path, self._entry = None, first_statement(script, 0)
                self._workspace.patches.set(HitDetector, [self._entry])

    def in_the_past(self, moment: Moment) -> PauseReason | None:
        if moment.phase < WRITTEN:
            last = self._last_throw
            return self.at_throw(*last, is_new=False) if last is not None and last[1] == moment else None
        return self.after_write(False) if moment.phase == WRITTEN else self.before_instruction(False)

    def after_write(self, is_new: bool = True) -> PauseReason | None:
        for write in self.writes:
            wanted = [each for each in self._workspace.breakpoints.on_data if each.spec.where == write.data_id]
            at = next(iter(stack_frames(self._agent.frame, False, write)), None)
            verified = [each for each in wanted if each.is_verified]
            if at and (reason := self._conditions.pause_reason(verified, at, self._agent.clock, is_new, write)):
                return reason
        return None

    def before_instruction(self, is_new: bool = True) -> PauseReason | None:
        frame, breakpoints = self._agent.running_frame, self._workspace.breakpoints
        if not is_users(frame):
            return None
        code_location, clock = self._workspace.scripts.code_location(frame, frame.pc), self._agent.clock
        reached = breakpoints.by_code_location.get(code_location)
        if reached and clock == self._loops_at:
            reached = [each for each in reached if each.reason != "function breakpoint"]
        if code_location in breakpoints.loops_to_entry:
            self._loops_at = clock + 1
        reason = (
            self._conditions.pause_reason(reached, StackFrame(frame, frame.pc, False), clock, is_new)
            if reached
            else None
        )
        if code_location == self._entry:
            self._entry = None
            self._workspace.patches.set(HitDetector)
            return PauseReason(Stop("entry"))
        if (
            not reached
            and code_location.code.bytecode[code_location.pc] == DEBUGGER
            and not code_location.script.is_skipped
        ):
            return PauseReason(Stop("breakpoint", "Paused on a debugger statement"))
        return reason

    # Exceptions

    def note_throw(self, throw: Throw, moment: Moment) -> None:
        self._last_throw = throw, moment
        if (origin := self._origin(moment, is_throw=True)) is not None:
            self._origins.thrown(throw, origin)

    def note_rejection(self, promise: Promise, moment: Moment) -> None:
        self._last_throw = None
        if (origin := self._origin(moment)) is not None:
            self._origins.rejected(promise, origin)

    def _origin(self, moment: Moment, is_throw: bool = False) -> Origin | None:
        top = self._agent.frame
        if not (any(user_frames(top)) or (is_throw and async_callers(top))):
            return None  # no user code runs: the engine is only propagating the error
        saves = self.saves_stacks and "uncaught" in self._workspace.exception_filters
        return Origin(moment, saved_frames(top) if saves else [])

    def at_throw(self, throw: Throw, moment: Moment, is_new: bool = True) -> PauseReason | None:
        frames = [*islice(user_frames(self._agent.frame), 1)] if self._workspace.exception_filters else []
        if drops_throw(self._agent.frame):
            return None
        if moment in self._failing:
            return self._test_failure(throw.value, throw.trace or ())
        if frames and is_sure_to_escape(self._agent.frame):
            self._escaping = moment
        is_uncaught = moment == self._escaping
        if frames and not is_uncaught:
            frames = [*islice(filter(self._workspace.scripts.is_visible, frames_passed(self._agent.frame)), 1)]
        return self._exception(throw.value, throw.trace or (), frames[0], is_uncaught, is_new) if frames else None

    def at_rejection(self, promise: Promise, moment: Moment) -> PauseReason | None:
        if moment in self._failing:
            return self._test_failure(promise.value, ())
        if moment != self._escaping:
            return None
        return self._exception(promise.value, (), next(user_frames(self._agent.frame)), True)

    def unshown_origin(self, throw: Throw) -> Origin | None:
        origin = self._origins.of(throw)
        if origin is None or origin.moment == self._escaping or "uncaught" not in self._workspace.exception_filters:
            return None
        self._escaping = origin.moment
        return origin

    def unshown_test_failure(self, error: Value, now: Moment) -> tuple[Throw, Origin] | None:
        throw = self._origins.throw_of(error, now)
        origin = self._origins.of(throw)
        if origin is None or origin.moment in self._failing or "uncaught" not in self._workspace.exception_filters:
            return None
        self._failing.add(origin.moment)
        return None if origin.moment == self._escaping else (throw, origin)

    def _test_failure(self, value: Value, trace: tuple[CallSite, ...]) -> PauseReason | None:
        top = self._agent.frame
        frame = next(user_frames(top), None) or async_callers(top)[0]
        reason = self._exception(value, trace, frame, True)
        if reason is not None:
            reason.stop.description = "Paused on a failing test"
        return reason

    def from_saved_stack(self, throw: Throw, origin: Origin) -> PauseReason | None:
        reason = self._exception(throw.value, throw.trace or (), origin.frames[0], True) if origin.frames else None
        if reason is not None:
            reason.saved = origin.frames
        return reason

    def branch(self, moment: Moment) -> None:
        self._failing = {each for each in self._failing if each <= moment}
        if self._escaping is not None and moment < self._escaping:
            self._escaping = None

    def _exception(
        self, value: Value, trace: tuple[CallSite, ...], frame: Frame, is_uncaught: bool, is_new: bool = True
    ) -> PauseReason | None:
        condition = self._workspace.exception_filters.get("uncaught" if is_uncaught else "caught")
        if condition is None or not self._conditions.holds(condition, StackFrame(frame, frame.pc, True), is_new, value):
            return None
        with self._conditions.evaluator.forbidding_execution():
            failure = describe_failure(value, trace, is_uncaught)
        stop = Stop("exception", f"Paused on {'an uncaught' if is_uncaught else 'an'} exception", failure.description)
        return PauseReason(stop, failure=failure, thrown=value)
