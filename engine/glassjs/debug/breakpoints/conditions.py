"""Whether a breakpoint that has been reached stops the program: its condition, its hit count and its log message."""

from __future__ import annotations

from glassjs.debug.breakpoints.binding import Breakpoint
from glassjs.debug.breakpoints.condition_syntax import PLACEHOLDER
from glassjs.debug.inspect import actions
from glassjs.debug.inspect.call_stack import Activation, Write
from glassjs.debug.inspect.evaluator import Evaluator, WouldWrite
from glassjs.debug.inspect.previews import preview
from glassjs.debug.pause_reasons import Halt
from glassjs.debug.reports import Listener, Refusal, Stop
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.errors import Throw
from glassjs.runtime.values import EMPTY, Value, flat, is_string
from glassjs.text import to_well_formed


class Triggers:
    """Conditions and messages only look, so that searching the past for a hit leaves the past as it was."""

    def __init__(self, evaluator: Evaluator, listener: Listener) -> None:
        self.evaluator = evaluator
        self._listener = listener

    def halt_for(
        self, reached: list[Breakpoint], at: Activation, clock: int, is_new: bool, write: Write | None = None
    ) -> Halt | None:
        """`is_new` is false in a search through the past."""
        hit = [each for each in reached if self._stops(each, at, clock, is_new)]
        if not hit:
            return None
        text = write.description if write else ""
        return Halt(Stop(hit[0].reason, text, text, tuple(each.id for each in hit)), write=write)

    def _stops(self, reached: Breakpoint, at: Activation, clock: int, is_new: bool) -> bool:
        wish = reached.wish
        if wish.log_message and not is_new:
            return False
        if not self.holds(wish.condition, at, is_new) or not reached.counts(clock, is_new):
            return False
        if wish.log_message and clock > reached.logged_until:
            reached.logged_until = clock
            text = PLACEHOLDER.sub(lambda found: self._text(found[1], at), wish.log_message)
            self._listener.output("console", f"{text}\n", reached.location)
        return not wish.log_message

    def holds(self, condition: str, at: Activation, is_new: bool = True, error: Value = EMPTY) -> bool:
        """One that fails counts as met, so that the user learns of it."""
        try:
            return not condition.strip() or to_boolean(self._look(condition, at, error))
        except Refusal as refusal:
            if is_new:
                self._listener.output("console", f"The condition {condition.strip()} has failed: {refusal}\n")
            return True

    def _text(self, expression: str, at: Activation) -> str:
        try:
            value = self._look(expression, at, EMPTY)
        except Refusal as refusal:
            return f"<{refusal}>"
        with self.evaluator.keeping_still():
            return to_well_formed(flat(value)) if is_string(value) else preview(value)

    def _look(self, expression: str, at: Activation, error: Value) -> Value:
        try:
            return self.evaluator.look(actions.evaluate, at.frame, at.pc, expression, error, is_quiet=True)
        except Throw as throw:
            raise Refusal(preview(throw.value)) from None
        except WouldWrite:
            raise Refusal("it would change the program") from None
