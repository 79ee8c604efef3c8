"""The ways to end a pause: forward, backward, and sideways."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.debug import jumps
from glassjs.debug.breakpoints.break_locations import point_for, points_in, starts_statement
from glassjs.debug.inspect.call_stack import Activation
from glassjs.debug.pause_reasons import Halt
from glassjs.debug.replay.history import BOUNDARY, WRITTEN
from glassjs.debug.replay.reverse import Travel
from glassjs.debug.reports import Document, Location, Refusal, Stop
from glassjs.debug.sources.locations import position_at
from glassjs.debug.sources.scripts import Spot
from glassjs.debug.stepping import Step
from glassjs.runtime.values import EMPTY
from glassjs.text import to_well_formed
from glassjs.vm.frames import Frame

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused


class Controls:
    """Each step forward leaves its start on the execution's `trail`, so that a step back undoes exactly that step."""

    def __init__(self, paused: Paused) -> None:
        self._paused = paused
        self._execution = paused.execution
        self._workspace = paused.workspace
        self._targets: dict[int, Spot] = {}  # of a step into a call, or of a jump

    def _offer(self, spot: Spot) -> int:
        number = next(self._workspace.ids)
        self._targets[number] = spot
        return number

    def _target(self, number: int) -> Spot:
        if number not in self._targets:
            raise Refusal(f"There is no target {number} at this stop")
        return self._targets[number]

    def resume(self) -> None:
        self._execution.trail.clear()
        self._paused.is_over = True

    def step(self, way: str, by_instruction: bool, target: int | None = None) -> None:
        """`target` is one of `step_in_targets`."""
        execution, workspace = self._execution, self._workspace
        top, call_pc = execution.agent.running_frame, -1 if target is None else self._target(target).pc
        execution.step = Step(workspace.scripts, workspace.traps, top, way, by_instruction, call_pc)
        if execution.now.phase == BOUNDARY:
            execution.step.prepare(top)
            execution.trail.append((execution.now, by_instruction, self._returned_register(top)))
        else:
            execution.trail.clear()
        self._paused.is_over = True

    def _returned_register(self, top: Frame) -> int:
        returned = self._paused.halt.returned
        return next((at for at, value in enumerate(top.registers) if value is returned and value is not EMPTY), -1)

    def step_in_targets(self, frame_id: int) -> list[tuple[int, str, Location]]:
        """An id, the callee and the place for each call that is left in the statement."""
        activation = self._paused.activation(frame_id)
        if activation is not self._paused.top or activation.has_started:
            return []
        here, found = self._paused.spot(activation), []
        for instruction in here.code.instructions():
            if instruction.pc > here.pc and starts_statement(here.code, instruction.pc):
                break
            if instruction.pc >= here.pc and instruction.opcode.calls:
                spot = here._replace(pc=instruction.pc)
                label = to_well_formed(here.code.debug.culprits.get(spot.pc) or "super")
                found.append((self._offer(spot), label, self._workspace.places.of_stop(spot, has_started=True)))
        return found

    def _travel(self) -> Travel:
        execution = self._execution
        if execution.travel is None or execution.history is None:
            raise Refusal("This run is not being recorded, so it cannot go back")
        if not execution.history.checkpoints:
            raise Refusal("Nothing has been recorded yet")
        return execution.travel

    def step_back(self, by_instruction: bool) -> None:
        execution, travel = self._execution, self._travel()
        if execution.trail and execution.trail[-1][1] == by_instruction:
            moment, _, register = execution.trail.pop()
            execution.journey = travel.to(moment, Halt(Stop("step")), register)
        else:
            execution.trail.clear()
            execution.journey = travel.step_back(execution.now, by_instruction, execution.trail)
        self._paused.is_over = True

    def run_back(self) -> None:
        execution = self._execution
        execution.journey = self._travel().to_last_hit(execution.now, execution.stops.in_the_past)
        self.resume()

    def jump_target(self, document: Document, line: int, column: int | None) -> tuple[int, Location]:
        """An id for `jump`, and where it is."""
        places, here = self._workspace.places, self._paused.spot(self._movable(self._paused.top))
        before_cursor = points_in(places.stretch(document, here.script, line, None, line, column)) if column else []
        own = [each for each in before_cursor if each.function == here.function and position_at(each).statement]
        spot = own[-1] if own else point_for(places.stretch(document, here.script, line, None, line, None), True)
        if not places.shows(document, here.script) or spot is None or spot.function != here.function:
            raise Refusal("Cannot jump out of the current function")
        return self._offer(spot), places.of_stop(spot)

    def jump(self, target: int) -> None:
        frame, spot = self._movable(self._paused.top).frame, self._target(target)
        if not starts_statement(spot.code, spot.pc):
            raise Refusal("Can jump only to the start of a statement")
        if not jumps.can_drop_above(self._execution.agent.frame, frame):
            raise Refusal("Cannot jump while a built-in is under way")
        jumps.check_jump(frame, spot.pc)
        self._paused.change(jumps.jump, frame, spot.pc, self._execution.now.phase < WRITTEN)
        self._execution.pending = Halt(Stop("goto"))
        self.resume()

    def can_restart(self, activation: Activation) -> bool:
        return self._can_move() and jumps.can_restart(self._execution.agent.frame, activation.frame)

    def restart_frame(self, frame_id: int) -> None:
        """What it has done to the heap stays done."""
        activation = self._movable(self._paused.activation(frame_id))
        if not self.can_restart(activation):
            raise Refusal("Cannot restart a top level, a generator or an async function, nor past one or a built-in")
        self._paused.change(jumps.restart, activation.frame, self._execution.now.phase < WRITTEN)
        self._execution.pending = Halt(Stop("restart"), needs_statement=True)
        self.resume()

    def _can_move(self) -> bool:
        return self._execution.now.phase >= WRITTEN or self._execution.is_throwing

    def _movable(self, activation: Activation | None) -> Activation:
        if activation is None or not self._can_move():
            raise Refusal("Cannot move a frame while a built-in is under way")
        return activation
