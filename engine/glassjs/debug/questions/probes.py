"""Probes: callbacks that run before chosen instructions of a replay. Unlike a trap, a probe needs no safepoint."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Self, TypeAlias

from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.errors import Throw
from glassjs.runtime.values import Value
from glassjs.vm.closures import InstructionHandler, LoadedFunction
from glassjs.vm.debug_mode import DebugMode
from glassjs.vm.interpreter.handler_table import INSTRUMENTATION, Wrapper

Probe: TypeAlias = Callable[[], object]


def _before(debug_mode: DebugMode, probe: Probe) -> Wrapper:
    def wrap(step: InstructionHandler) -> InstructionHandler:
        def handler(r: list[Value]) -> int:
            debug_mode.deoptimise_stack()
            probe()
            return step(r)

        return handler

    return wrap


class Instrumenter(Supervisor):
    """While it is entered, `decoded` is called for each function that has run, or that a replay loads anew."""

    def __init__(self, agent: Agent) -> None:
        assert agent.debug_mode is not None
        self._agent = agent
        self._debug_mode = agent.debug_mode

    def __enter__(self) -> Self:
        self._agent.supervisors.append(self)
        for program in filter(None, [reference() for reference in [*self._agent.programs]]):
            for loaded in program.loaded_functions.values():
                if loaded.handlers:
                    self.decoded(loaded)
        return self

    def __exit__(self, *_: object) -> None:
        self._agent.supervisors.remove(self)


class Probes(Instrumenter):
    """`choose` gives a function's probes, by pc."""

    def __init__(
        self,
        agent: Agent,
        choose: Callable[[LoadedFunction], Iterable[tuple[int, Probe]]],
        on_throw: Probe = bool,
    ) -> None:
        super().__init__(agent)
        self._choose = choose
        self._on_throw = on_throw
        self._patched: list[tuple[LoadedFunction, int, Probe]] = []

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        for loaded, pc, probe in self._patched:
            loaded.handler_table.unpatch(pc, INSTRUMENTATION, probe)

    def thrown(self, throw: Throw) -> None:
        self._on_throw()

    def decoded(self, loaded: LoadedFunction) -> None:
        for pc, probe in self._choose(loaded):
            loaded.handler_table.patch(pc, INSTRUMENTATION, _before(self._debug_mode, probe), probe)
            self._patched.append((loaded, pc, probe))


def started_at(agent: Agent) -> int:
    """In a probe: the time just before its instruction."""
    return agent.clock - 1
