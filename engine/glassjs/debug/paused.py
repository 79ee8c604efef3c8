"""A paused program: its stack, and the ways to look at it and to go on. All of it runs on the program's thread."""

from __future__ import annotations

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any

from glassjs.debug.controls import Controls
from glassjs.debug.inspect.call_stack import Activation, activations
from glassjs.debug.inspect.console import Console
from glassjs.debug.inspect.evaluator import CHANGE_SECONDS, Deed
from glassjs.debug.inspect.members import Member
from glassjs.debug.inspect.previews import brief
from glassjs.debug.inspect.scopes import registers, slots, views
from glassjs.debug.inspect.side_effects import MayWrite
from glassjs.debug.inspect.value_tree import Tree
from glassjs.debug.pause_reasons import Halt
from glassjs.debug.replay.history import INSIDE_BUILT_IN, WRITTEN, Change
from glassjs.debug.reports import Failure, FrameState, Refusal, Scope, StackEntry
from glassjs.debug.sources.scripts import Spot
from glassjs.runtime.values import EMPTY, Value

if TYPE_CHECKING:
    from glassjs.debug.execution import Execution

_NEW_FUTURE = "This change starts a new future: the recorded one is dropped, and output and writes will happen again.\n"


class Paused:
    def __init__(self, execution: Execution, halt: Halt) -> None:
        self.execution = execution
        self.workspace = execution.workspace
        self.halt = halt
        self.is_over = False
        self.tree = Tree(self)
        self.console = Console(self)
        self.controls = Controls(self)

    @cached_property
    def _entries(self) -> dict[int, Activation | None]:
        """By id, innermost first. None is the label above the callers that await."""
        halt, execution = self.halt, self.execution
        found: list[Activation | None] = [Activation(frame, frame.pc, True) for frame in halt.saved or ()]
        if halt.saved is None:
            for activation in activations(execution.agent.frame, execution.now.phase < WRITTEN, halt.write):
                is_first_async = activation.is_async and not (found and found[-1] and found[-1].is_async)
                found += [None, activation] if is_first_async else [activation]
        return dict(zip(self.workspace.ids, found, strict=False))

    @property
    def top(self) -> Activation | None:
        return next(filter(None, self._entries.values()), None)

    def activation(self, frame_id: int) -> Activation:
        found = self._entries.get(frame_id)
        if found is None:
            raise Refusal(f"There is no frame {frame_id} at this stop")
        return found

    def spot(self, activation: Activation) -> Spot:
        return self.workspace.scripts.spot(activation.frame, activation.pc)

    def stack(self, start: int, count: int | None) -> tuple[list[StackEntry], int]:
        """Some entries, and how many there are in all."""
        entries = list(self._entries.items())
        return [self._describe(*entry) for entry in entries[start:][:count]], len(entries)

    def _describe(self, frame_id: int, activation: Activation | None) -> StackEntry:
        if activation is None:
            return StackEntry(frame_id, "await")
        spot = self.spot(activation)
        location = self.workspace.places.of_stop(spot, activation.has_started)
        return StackEntry(frame_id, activation.name, location, spot.address, self.controls.can_restart(activation))

    def scopes(self, frame_id: int) -> list[Scope]:
        activation, halt = self.activation(frame_id), self.halt
        named = (("Return value", halt.returned), ("Exception", halt.thrown)) if activation is self.top else ()
        extra = [Member(name, value) for name, value in named if value is not EMPTY]
        return [
            Scope(title, kind, self.tree.handle_for(folder, activation))
            for title, kind, folder in views(activation, self.spot(activation), self.execution.agent.clock, extra)
        ]

    def frame_state(self, frame_id: int) -> FrameState:
        activation = self.activation(frame_id)
        spot = self.spot(activation)
        held = [[brief(each.value) for each in group] for group in (registers(activation), slots(activation.frame))]
        document = self.workspace.places.document(spot.script)
        return FrameState(document, spot.script.artifact.goal.value, spot.function, spot.pc, held[0], held[1])

    def failure(self) -> Failure:
        if self.halt.failure is None:
            raise Refusal("The program has not stopped on an exception")
        return self.halt.failure

    def look(self, deed: Deed, *operands: Any) -> Value:
        return self.execution.evaluator.look(deed, *operands)

    def do(self, deed: Deed, *operands: Any) -> Value:
        """As `change`, but with no snapshot if it only reads."""
        with suppress(MayWrite):
            return self.execution.evaluator.read(deed, *operands, seconds=CHANGE_SECONDS)
        return self.change(deed, *operands)

    def change(self, deed: Deed, *operands: Any) -> Value:
        """The recorded future is kept unless the program's state really changes."""
        return self.execution.evaluator.change(deed, operands, self._branch)

    def _branch(self, change: Change | None) -> None:
        execution, workspace = self.execution, self.workspace
        if execution.history is not None and change is not None:
            if execution.now < execution.history.horizon:
                workspace.listener.output("console", _NEW_FUTURE)
            execution.history.branch(execution.now, change)
        execution.stops.branch(execution.now)
        lost = execution.watches.branch(execution.now)
        for each in workspace.breakpoints.all():
            each.forget_after(execution.now.clock)
            if each.reason == "data breakpoint" and each.wish.where in lost:
                each.settle(False, "This value belonged to a future that has been changed")
                workspace.listener.breakpoint_changed(each)
        if execution.history is not None and execution.now.phase == INSIDE_BUILT_IN:
            execution.trail.clear()
            workspace.listener.output("console", "The recording starts anew: this change was made inside a built-in.\n")
