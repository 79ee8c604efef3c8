"""Conditional breakpoints, hit counts and logpoints: whether a breakpoint that is reached pauses the program."""

from __future__ import annotations

from glassjs.debug.breakpoints.condition_syntax import split_log_message
from glassjs.debug.breakpoints.registry import Breakpoint
from glassjs.debug.inspect import actions
from glassjs.debug.inspect.call_stack import StackFrame, Write
from glassjs.debug.inspect.evaluator import Evaluator, WouldWrite
from glassjs.debug.inspect.previews import preview
from glassjs.debug.pause_reasons import PauseReason
from glassjs.debug.reports import DebuggerError, DebugListener, Stop
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.errors import Throw
from glassjs.runtime.values import EMPTY, Value, flat, is_string
from glassjs.text import to_well_formed


class Conditions:
    """Conditions and log messages are evaluated without side effects, so a reverse search leaves the replay exact."""

    def __init__(self, evaluator: Evaluator, listener: DebugListener) -> None:
        self.evaluator = evaluator
        self._listener = listener

    def pause_reason(
        self, reached: list[Breakpoint], at: StackFrame, clock: int, is_new: bool, write: Write | None = None
    ) -> PauseReason | None:
        """`is_new` is false during a reverse search through the recording."""
        hit = [each for each in reached if self._stops(each, at, clock, is_new)]
        if not hit:
            return None
        text = write.description if write else ""
        return PauseReason(Stop(hit[0].reason, text, text, tuple(each.id for each in hit)), write=write)

    def _stops(self, reached: Breakpoint, at: StackFrame, clock: int, is_new: bool) -> bool:
        spec = reached.spec
        if spec.log_message and not is_new:
            return False
        if not self.holds(spec.condition, at, is_new) or not reached.counts(clock, is_new):
            return False
        if spec.log_message and clock > reached.logged_until:
            reached.logged_until = clock
            self._listener.output("console", f"{self.log_text(spec.log_message, at)}\n", reached.location)
        return not spec.log_message

    def log_text(self, message: str, at: StackFrame) -> str:
        parts = enumerate(split_log_message(message))
        return "".join(self._text(part, at) if index % 2 else part for index, part in parts)

    def holds(self, condition: str, at: StackFrame, is_new: bool = True, error: Value = EMPTY) -> bool:
        """A condition that fails to evaluate counts as met, so that the user learns of the failure."""
        try:
            return not condition.strip() or to_boolean(self._evaluate(condition, at, error))
        except DebuggerError as refusal:
            if is_new:
                self._listener.output("console", f"The condition {condition.strip()} has failed: {refusal}\n")
            return True

    def _text(self, expression: str, at: StackFrame) -> str:
        try:
            value = self._evaluate(expression, at, EMPTY)
        except DebuggerError as refusal:
            return f"<{refusal}>"
        with self.evaluator.forbidding_execution():
            return to_well_formed(flat(value)) if is_string(value) else preview(value)

    def _evaluate(self, expression: str, at: StackFrame, error: Value) -> Value:
        try:
            return self.evaluator.run_read_only(
                actions.evaluate, at.frame, at.pc, expression, False, error, is_quiet=True
            )
        except Throw as throw:
            raise DebuggerError(preview(throw.value)) from None
        except WouldWrite:
            raise DebuggerError("it would change the program") from None
