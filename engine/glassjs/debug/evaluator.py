"""Running the user's code in a paused program: within a time limit, off the clock, and as a look or as a change."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import repeat
from typing import Any

from glassjs.debug.deeds import evaluate
from glassjs.debug.history import Change, History, Moment
from glassjs.debug.progress import Progress
from glassjs.debug.purity import Purity, WouldWrite
from glassjs.debug.reports import Refusal
from glassjs.debug.routes import follow, route_to
from glassjs.host.node.process_state import ProgramExit
from glassjs.runtime.agent import QUANTUM, Agent, Supervisor
from glassjs.runtime.effects import Effect, EffectHandler, perform
from glassjs.runtime.errors import Throw
from glassjs.runtime.heap import is_state
from glassjs.runtime.values import NULL, Value

LOOK_SECONDS = 3
CHANGE_SECONDS = 10
_TRIAL_INSTRUCTIONS = 5_000  # looking is slow: what may be a change anyway is run as one after this many

Deed = Callable[..., Value]


class _Watchdog(Supervisor):
    def __init__(
        self, progress: Progress | None, seconds: float, purity: Purity | None = None, budget: float = 0
    ) -> None:
        self._progress = progress
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds
        self._purity = purity
        self._budget = budget or float("inf")

    def safepoint(self) -> int:
        self.poll()
        if self._purity is None:
            return QUANTUM
        self._budget -= 1
        if self._budget < 0:
            raise WouldWrite
        self._purity.check_instruction()
        return 1

    def poll(self) -> None:
        if self._progress is not None:
            self._progress.check("Evaluating")
        if time.monotonic() > self._deadline:
            raise Refusal(f"The evaluation timed out after {self._seconds} seconds")


class _Still(Supervisor):
    """While values are listed, nothing may run."""

    def safepoint(self) -> int:
        raise WouldWrite


def _perform_harmless(effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
    if not effect.is_harmless:
        raise WouldWrite
    return perform(effect, arguments)


class Evaluator:
    """A deed is a function of deeds.py or jumps.py. A throw that leaves it is raised."""

    def __init__(self, agent: Agent, history: History | None, progress: Progress) -> None:
        self._agent = agent
        self._history = history
        self._progress = progress
        self._world = agent.host.effect_handler
        self.guest: Supervisor | None = None  # takes the debugger's calls while the program itself is not running

    @contextmanager
    def _hosting(self, guest: Supervisor, handler: EffectHandler) -> Iterator[None]:
        agent, outer = self._agent, self.guest
        agent.request_safepoint()
        clock, self.guest = agent.clock, guest
        usual, agent.host.effect_handler = agent.host.effect_handler, handler
        try:
            yield
        except ProgramExit:
            raise Refusal("An evaluation cannot end the program") from None
        finally:
            agent.host.effect_handler = usual
            agent.request_safepoint()
            agent.granted, agent.fuel, self.guest = clock, repeat(None, 0), outer

    def keeping_still(self) -> AbstractContextManager[None]:
        return self._hosting(_Still(), _perform_harmless)

    def look(self, deed: Deed, *operands: Any, is_trial: bool = False, is_quiet: bool = False) -> Value:
        """Raises `WouldWrite` rather than change anything. A quiet look reports no progress."""
        purity = Purity(self._agent)
        budget = _TRIAL_INSTRUCTIONS if is_trial else 0
        watchdog = _Watchdog(None if is_quiet else self._progress, LOOK_SECONDS, purity, budget)
        with self._hosting(watchdog, _perform_harmless), purity.watching(starts_in_python=deed is not evaluate):
            return deed(self._agent, *operands)

    def change(self, moment: Moment, deed: Deed, *operands: Any) -> Value:
        """With a recording, it becomes part of the past; or if it is refused half-way, it is undone."""
        history, watchdog = self._history, _Watchdog(self._progress, CHANGE_SECONDS)
        if history is None:
            with self._hosting(watchdog, self._world):
                return deed(self._agent, *operands)
        change, before = self._describe(history, deed, operands), history.save()
        try:
            with self._hosting(watchdog, change.log.handle):
                result = deed(self._agent, *operands)
        except Throw:
            history.branch(moment, change)
            raise
        except Refusal:
            history.load(before)
            raise
        history.branch(moment, change)
        return result

    def _describe(self, history: History, deed: Deed, operands: tuple[Any, ...]) -> Change:
        change = Change(deed, list(operands), {}, history.new_log())
        for index, operand in enumerate(operands):
            if operand is not NULL and is_state(type(operand)):
                route = route_to(self._agent, operand)
                if route is None:
                    raise Refusal("This value is only the result of an evaluation: the program cannot reach it")
                change.operands[index], change.routes[index] = None, route
        return change

    def repeat(self, change: Change) -> None:
        operands = [
            follow(self._agent, change.routes[index]) if index in change.routes else operand
            for index, operand in enumerate(change.operands)
        ]
        change.log.position = 0
        with self._hosting(Supervisor(), change.log.handle), suppress(Throw):
            change.deed(self._agent, *operands)
