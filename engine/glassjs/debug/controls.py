"""Execution control of a paused program: continue, step, step back, reverse continue, jump and restart a frame."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.debug import jumps
from glassjs.debug.breakpoints.break_locations import point_for, points_in, starts_statement
from glassjs.debug.inspect.call_stack import StackFrame
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.replay.history import BOUNDARY, WRITTEN, Moment
from glassjs.debug.replay.reverse import ReverseExecution
from glassjs.debug.reports import DebuggerError, Document, Location, Stop
from glassjs.debug.sources.locations import position_at
from glassjs.debug.sources.scripts import CodeLocation
from glassjs.debug.stepping import Stepper
from glassjs.runtime.values import EMPTY
from glassjs.text import to_well_formed
from glassjs.vm.frames import Frame

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused


class Controls:
    """Each step forward pushes its start on `Execution.back_steps`, so that a step back undoes exactly that step."""

    def __init__(self, paused: Paused) -> None:
        self._paused = paused
        self._execution = paused.execution
        self._workspace = paused.workspace
        self._targets: dict[int, CodeLocation] = {}  # of a step into a call, or of a jump

    def _offer(self, code_location: CodeLocation) -> int:
        number = next(self._workspace.ids)
        self._targets[number] = code_location
        return number

    def _target(self, number: int) -> CodeLocation:
        if number not in self._targets:
            raise DebuggerError(f"There is no target {number} at this stop")
        return self._targets[number]

    def resume(self) -> None:
        self._execution.back_steps.clear()
        self._paused.is_over = True

    def step(self, way: str, by_instruction: bool, target: int | None = None) -> None:
        """`target` is one of `step_in_targets`."""
        execution, workspace = self._execution, self._workspace
        top, call_pc = execution.agent.running_frame, -1 if target is None else self._target(target).pc
        execution.step = Stepper(workspace.scripts, workspace.patches, top, way, by_instruction, call_pc)
        if execution.now.phase == BOUNDARY:
            execution.step.prepare(top)
            execution.back_steps.append(
                (execution.now, None if by_instruction else False, self._returned_register(top))
            )
        else:
            execution.back_steps.clear()
        self._paused.is_over = True

    def _returned_register(self, top: Frame) -> int:
        returned = self._paused.reason.returned
        return next((at for at, value in enumerate(top.registers) if value is returned and value is not EMPTY), -1)

    def step_in_targets(self, frame_id: int) -> list[tuple[int, str, Location]]:
        """An id, the callee's name and the location for each call that is left in the statement."""
        stack_frame = self._paused.stack_frame(frame_id)
        if stack_frame is not self._paused.top or stack_frame.has_started:
            return []
        here, found = self._paused.code_location(stack_frame), []
        for instruction in here.code.instructions():
            if instruction.pc > here.pc and starts_statement(here.code, instruction.pc):
                break
            if instruction.pc >= here.pc and instruction.opcode.calls:
                code_location = here._replace(pc=instruction.pc)
                label = to_well_formed(here.code.debug.operand_texts.get(code_location.pc) or "super")
                found.append(
                    (
                        self._offer(code_location),
                        label,
                        self._workspace.locations.of_stop(code_location, has_started=True),
                    )
                )
        return found

    def _reverse(self) -> ReverseExecution:
        execution = self._execution
        if execution.reverse is None or execution.history is None:
            raise DebuggerError("This run is not being recorded, so it cannot go back")
        if not execution.history.checkpoints:
            raise DebuggerError("Nothing has been recorded yet")
        return execution.reverse

    def step_back(self, by_instruction: bool) -> None:
        execution, reverse = self._execution, self._reverse()
        if execution.back_steps and execution.back_steps[-1][1] in (None, by_instruction):
            moment, _, register = execution.back_steps.pop()
            execution.replay_plan = reverse.to(moment, PauseReason(Stop("step")), register)
        else:
            execution.back_steps.clear()
            execution.replay_plan = reverse.step_back(execution.now, by_instruction, execution.back_steps)
        self._paused.is_over = True

    def run_back(self) -> None:
        execution = self._execution
        execution.replay_plan = self._reverse().to_last_hit(execution.now, execution.hits.in_the_past)
        self.resume()

    def go_to(self, moment: Moment) -> None:
        """To any recorded moment, earlier or later."""
        self._execution.replay_plan = self._reverse().to(moment, PauseReason(Stop("goto")))
        self.resume()

    def jump_target(self, document: Document, line: int, column: int | None) -> tuple[int, Location]:
        """An id for `jump`, and the target's location."""
        locations, here = self._workspace.locations, self._paused.code_location(self._movable(self._paused.top))
        before_cursor = (
            points_in(locations.source_range(document, here.script, line, None, line, column)) if column else []
        )
        own = [each for each in before_cursor if each.function == here.function and position_at(each).statement]
        code_location = (
            own[-1] if own else point_for(locations.source_range(document, here.script, line, None, line, None), True)
        )
        if (
            not locations.shows(document, here.script)
            or code_location is None
            or code_location.function != here.function
        ):
            raise DebuggerError("Cannot jump out of the current function")
        return self._offer(code_location), locations.of_stop(code_location)

    def jump(self, target: int) -> None:
        frame, code_location = self._movable(self._paused.top).frame, self._target(target)
        if not starts_statement(code_location.code, code_location.pc):
            raise DebuggerError("Can jump only to the start of a statement")
        if not jumps.can_drop_above(self._execution.agent.frame, frame):
            raise DebuggerError("Cannot jump while a built-in is under way")
        jumps.check_jump(frame, code_location.pc)
        self._paused.change(jumps.jump, frame, code_location.pc, self._execution.now.phase < WRITTEN)
        self._execution.pending = PauseReason(Stop("goto"))
        self.resume()

    def can_restart(self, stack_frame: StackFrame) -> bool:
        return self._can_move() and jumps.can_restart(self._execution.agent.frame, stack_frame.frame)

    def restart_frame(self, frame_id: int) -> None:
        """The frame's changes to the heap are not undone."""
        stack_frame = self._movable(self._paused.stack_frame(frame_id))
        if not self.can_restart(stack_frame):
            raise DebuggerError(
                "Cannot restart a top level, a generator or an async function, nor past one or a built-in"
            )
        self._paused.change(jumps.restart, stack_frame.frame, self._execution.now.phase < WRITTEN)
        self._execution.pending = PauseReason(Stop("restart"), needs_statement=True)
        self.resume()

    def _can_move(self) -> bool:
        return self._execution.now.phase >= WRITTEN or self._execution.is_throwing

    def _movable(self, stack_frame: StackFrame | None) -> StackFrame:
        if stack_frame is None or not self._can_move():
            raise DebuggerError("Cannot move a frame while a built-in is under way")
        return stack_frame
