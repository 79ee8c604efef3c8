"""Evaluation in a paused program, either free of side effects or as a recorded change.

It has a time limit, and does not advance the instruction clock.
"""

from __future__ import annotations

import time
from _random import Random
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any, NoReturn

from glassjs.debug.inspect.previews import preview
from glassjs.debug.inspect.state_changes import Baseline
from glassjs.debug.progress import Progress
from glassjs.debug.replay.heap_paths import follow, path_to
from glassjs.debug.replay.history import Change, History
from glassjs.debug.reports import DebuggerError
from glassjs.host.node.process_state import ProgramExit
from glassjs.runtime.agent import QUANTUM, Agent, Supervisor, running_agent
from glassjs.runtime.effects import Effect, EffectHandler
from glassjs.runtime.errors import Throw
from glassjs.runtime.heap import is_state
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import NULL, Value

READ_ONLY_SECONDS = 3
CHANGE_SECONDS = 10
_LONGEST_OUTCOME = 200

Action = Callable[..., Value]


class WouldWrite(DebuggerError):
    def __init__(self, outcome: str = "") -> None:
        """An evaluation that has ended tells its `outcome`: often it has only filled a library's cache."""
        undone = f"{outcome} (undone). " if outcome else ""
        super().__init__(f"{undone}This would change the program; run it in the debug console if you mean to")


class _RefusedEffect(BaseException):
    """Ends an evaluation. No `catch` or `finally` of the program's sees it."""


class _Watchdog(Supervisor):
    def __init__(self, progress: Progress | None, seconds: float) -> None:
        self._progress = progress
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def safepoint(self) -> int:
        self.poll()
        return QUANTUM

    def poll(self) -> None:
        if self._progress is not None:
            self._progress.check("Evaluating")
        if time.monotonic() > self._deadline:
            raise DebuggerError(f"The evaluation timed out after {self._seconds} seconds")


class _Comparing(_Watchdog):
    """The evaluation runs freely, and is judged afterwards."""

    def __init__(self, progress: Progress | None, seconds: float, baseline: Baseline) -> None:
        super().__init__(progress, seconds)
        self._baseline = baseline

    def built(self, owner: JSObject | None, key: object, value: Value) -> None:
        self._baseline.built(owner, key, value)


class _NoExecution(Supervisor):
    """Forbids running JavaScript, while values are listed."""

    def safepoint(self) -> int:
        raise WouldWrite


def _refuse_effect(effect: Effect[..., Any], arguments: tuple[Any, ...]) -> NoReturn:
    """Refuse even a harmless effect: what is built from its result would stay, and a replay would not repeat it."""
    raise WouldWrite


def _perform_harmless(effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
    if not effect.is_harmless:
        raise _RefusedEffect
    return running_agent().host.inspection_handler(effect, arguments)


class Evaluator:
    """An action is a function of actions.py or jumps.py. A JavaScript throw that leaves an action is raised."""

    def __init__(self, agent: Agent, history: History | None, progress: Progress) -> None:
        self._agent = agent
        self._history = history
        self._progress = progress
        self._world = agent.host.effect_handler if history is None else history.world
        self._rng = Random()
        # Supervises in place of the `Execution` during a pause or an evaluation.
        self.supervisor: Supervisor | None = None

    @contextmanager
    def _supervised_by(self, supervisor: Supervisor, handler: EffectHandler) -> Iterator[None]:
        agent, outer = self._agent, self.supervisor
        if agent.debug_mode is not None:
            agent.debug_mode.deoptimise_stack()
        agent.request_safepoint()
        clock, self.supervisor = agent.clock, supervisor
        usual, agent.host.effect_handler = agent.host.effect_handler, handler
        try:
            yield
        finally:
            agent.host.effect_handler = usual
            agent.set_clock(clock)
            self.supervisor = outer

    @contextmanager
    def _running(self, supervisor: Supervisor, handler: EffectHandler, rng: Random) -> Iterator[None]:
        """An evaluation has its own random numbers, so it takes none of the program's."""
        host = self._agent.host
        usual, host.rng = host.rng, rng
        try:
            with self._supervised_by(supervisor, handler):
                yield
        finally:
            host.rng = usual

    def forbidding_execution(self) -> AbstractContextManager[None]:
        return self._supervised_by(_NoExecution(), _refuse_effect)

    def _baseline(self, only_looks: bool = False) -> Baseline:
        if self._agent.debug_mode is not None:
            self._agent.debug_mode.deoptimise_stack()  # first, or the undo would drop the frames that this makes
        return Baseline(self._agent, only_looks)

    def run_read_only(self, action: Action, *operands: Any, is_quiet: bool = False) -> Value:
        """Run an action in an epoch of its own, and undo it.

        Raises `WouldWrite` if a side effect was undone or refused. `is_quiet` turns off progress reports.
        """
        agent, progress = self._agent, None if is_quiet else self._progress
        waiting, agent.jobs = agent.jobs, deque()  # so the epoch need not save them
        baseline = self._baseline(only_looks=True)
        try:
            with self._running(_Comparing(progress, READ_ONLY_SECONDS, baseline), _perform_harmless, self._rng):
                result, throw = _attempt(agent, action, operands)
            if baseline.has_changed():
                with self.forbidding_execution():
                    raise WouldWrite(preview(result if throw is None else throw.value, longest=_LONGEST_OUTCOME))
        except (_RefusedEffect, ProgramExit):
            raise WouldWrite from None
        finally:
            baseline.end(undoes=True)
            agent.jobs = waiting
        if throw is not None:
            raise throw
        return result

    def change(self, action: Action, operands: tuple[Any, ...], changed: Callable[[Change | None], None]) -> Value:
        """Run an action that may have side effects.

        With a recording, `changed` is called only if the program's state has changed; otherwise the action is rolled
        back.
        """
        try:
            if self._history is not None:
                return self._change_recorded(self._history, action, operands, changed)
            try:
                with self._running(_Watchdog(self._progress, CHANGE_SECONDS), self._world, self._rng):
                    return action(self._agent, *operands)
            finally:
                changed(None)
        except ProgramExit:
            raise DebuggerError("An evaluation cannot end the program") from None

    def _change_recorded(
        self, history: History, action: Action, operands: tuple[Any, ...], changed: Callable[[Change], None]
    ) -> Value:
        change, baseline, is_kept = self._describe(history, action, operands), self._baseline(), False
        try:
            supervisor = _Comparing(self._progress, CHANGE_SECONDS, baseline)
            with self._running(supervisor, change.log.handle, Random(change.seed)):
                result, throw = _attempt(self._agent, action, operands)
            if baseline.has_changed():
                if None in change.paths.values():
                    raise DebuggerError("This value is only the result of an evaluation: the program cannot reach it")
                change.log.is_closed = True
                is_kept = True
                changed(change)
        finally:
            baseline.end(undoes=not is_kept)
        if throw is not None:
            raise throw
        return result

    def _describe(self, history: History, action: Action, operands: tuple[Any, ...]) -> Change:
        change = Change(action, list(operands), {}, history.new_log(), self._rng.getrandbits(64))
        for index, operand in enumerate(operands):
            if operand is not NULL and is_state(type(operand)):
                change.operands[index], change.paths[index] = None, path_to(self._agent, operand)
        return change

    def repeat(self, change: Change) -> None:
        operands = [
            operand if (path := change.paths.get(index)) is None else follow(self._agent, path)
            for index, operand in enumerate(change.operands)
        ]
        change.log.position = 0
        with self._running(Supervisor(), change.log.handle, Random(change.seed)), suppress(Throw):
            change.action(self._agent, *operands)


def _attempt(agent: Agent, action: Action, operands: tuple[Any, ...]) -> tuple[Value, Throw | None]:
    try:
        return action(agent, *operands), None
    except Throw as throw:
        return None, throw
