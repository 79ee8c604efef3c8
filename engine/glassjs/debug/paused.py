"""The state of one pause: the call stack, inspection and execution control. All of it runs on the program's thread."""

from __future__ import annotations

from functools import cached_property
from itertools import groupby
from typing import TYPE_CHECKING, Any

from glassjs.debug.controls import Controls
from glassjs.debug.inspect.call_stack import StackFrame, idle_frame, stack_frames
from glassjs.debug.inspect.console import Console
from glassjs.debug.inspect.evaluator import Action, WouldWrite
from glassjs.debug.inspect.members import Member
from glassjs.debug.inspect.previews import brief
from glassjs.debug.inspect.scopes import registers, slots, views
from glassjs.debug.inspect.value_tree import VariableTree
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.replay.history import INSIDE_BUILT_IN, WRITTEN, Change
from glassjs.debug.reports import DebuggerError, Failure, FrameState, Scope, StackEntry
from glassjs.debug.sources.scripts import CodeLocation
from glassjs.runtime.values import EMPTY, Value

if TYPE_CHECKING:
    from glassjs.debug.execution import Execution

_NEW_FUTURE = "This change starts a new future: the recorded one is dropped, and output and writes will happen again.\n"


class Paused:
    def __init__(self, execution: Execution, reason: PauseReason) -> None:
        self.execution = execution
        self.workspace = execution.workspace
        self.reason = reason
        self.is_over = False
        self.tree = VariableTree(self)
        self.console = Console(self)
        self.controls = Controls(self)

    @cached_property
    def _entries(self) -> dict[int, StackFrame | str]:
        """The stack frames by id, innermost first, with a label above each part of the async stack."""
        reason, execution = self.reason, self.execution
        found: list[StackFrame | str] = [StackFrame(frame, frame.pc, True) for frame in reason.saved or ()]
        if reason.saved is None:
            frames = stack_frames(execution.agent.frame, execution.now.phase < WRITTEN, reason.write)
            for label, group in groupby(frames, lambda each: each.label):
                found += *filter(None, [label]), *group
        if not found and (idle := idle_frame(execution.agent)) is not None:
            found.append(idle)
        return dict(zip(self.workspace.ids, found, strict=False))

    @property
    def top(self) -> StackFrame | None:
        return next((each for each in self._entries.values() if isinstance(each, StackFrame)), None)

    def stack_frame(self, frame_id: int) -> StackFrame:
        found = self._entries.get(frame_id)
        if not isinstance(found, StackFrame):
            raise DebuggerError(f"There is no frame {frame_id} at this stop")
        return found

    def code_location(self, stack_frame: StackFrame) -> CodeLocation:
        return self.workspace.scripts.code_location(stack_frame.frame, stack_frame.pc)

    def stack(self, start: int, count: int | None) -> tuple[list[StackEntry], int]:
        """A page of the call stack, and the total number of entries."""
        entries = list(self._entries.items())
        return [self._describe(*entry) for entry in entries[start:][:count]], len(entries)

    def _describe(self, frame_id: int, stack_frame: StackFrame | str) -> StackEntry:
        if isinstance(stack_frame, str):
            return StackEntry(frame_id, stack_frame)
        code_location = self.code_location(stack_frame)
        location = self.workspace.locations.of_stop(code_location, stack_frame.has_started)
        return StackEntry(
            frame_id, stack_frame.name, location, code_location.address, self.controls.can_restart(stack_frame)
        )

    def scopes(self, frame_id: int) -> list[Scope]:
        stack_frame, reason = self.stack_frame(frame_id), self.reason
        named = (("Return value", reason.returned), ("Exception", reason.thrown)) if stack_frame is self.top else ()
        extra = [Member(name, value) for name, value in named if value is not EMPTY]
        return [
            Scope(title, kind, self.tree.handle_for(container, stack_frame))
            for title, kind, container in views(
                stack_frame, self.code_location(stack_frame), self.execution.agent.clock, extra
            )
        ]

    def frame_state(self, frame_id: int) -> FrameState:
        stack_frame = self.stack_frame(frame_id)
        code_location = self.code_location(stack_frame)
        held = [
            [each.text or brief(each.value) for each in group]
            for group in (registers(stack_frame), slots(stack_frame.frame))
        ]
        document = self.workspace.locations.document(code_location.script)
        return FrameState(
            document,
            code_location.script.artifact.goal.value,
            code_location.function,
            code_location.pc,
            held[0],
            held[1],
        )

    def failure(self) -> Failure:
        if self.reason.failure is None:
            raise DebuggerError("The program has not stopped on an exception")
        return self.reason.failure

    def run_read_only(self, action: Action, *operands: Any) -> Value:
        return self.execution.evaluator.run_read_only(action, *operands)

    def change(self, action: Action, *operands: Any) -> Value:
        """The recorded future is kept unless the program's state really changes."""
        if self.execution.refuses_changes is not None:
            return self._refuse_change(action, *operands)
        return self.execution.evaluator.change(action, operands, self._branch)

    def _refuse_change(self, action: Action, *operands: Any) -> Value:
        try:
            return self.run_read_only(action, *operands)
        except WouldWrite:
            raise DebuggerError(f"This would change the program, and {self.execution.refuses_changes}") from None

    def _branch(self, change: Change | None) -> None:
        execution, workspace = self.execution, self.workspace
        if workspace.kept_run is not None:
            workspace.kept_run.stop("changed")
        if execution.history is not None and change is not None:
            if execution.now < execution.history.horizon:
                workspace.listener.output("console", _NEW_FUTURE)
            execution.history.branch(execution.now, change)
        execution.hits.branch(execution.now)
        execution.journal.forget_after(execution.now.clock)
        execution.identities.branch(execution.now)
        lost = execution.watchpoints.branch()
        for each in workspace.breakpoints.all():
            each.forget_after(execution.now.clock)
            if each.reason == "data breakpoint" and each.spec.where in lost:
                each.settle(False, "This value belonged to a future that has been changed")
                workspace.listener.breakpoint_changed(each)
        if execution.history is not None and execution.now.phase == INSIDE_BUILT_IN:
            execution.back_steps.clear()
            workspace.listener.output("console", "The recording starts anew: this change was made inside a built-in.\n")
