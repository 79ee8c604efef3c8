"""Rolling back a call that leaves a full context fuller.

A context past its memory limit must still run calls, or nothing could free its data. Each of them can keep a little
more before it is stopped, so once that has used up the gauge's margin, calls run against a snapshot.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from glassjs.clocks import monotonic
from glassjs.embedding.views import View
from glassjs.runtime.values import EMPTY
from glassjs.syntax.source import Source

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox
    from glassjs.host.limits.memory_gauge import MemoryGauge
    from glassjs.host.limits.supervisor import Limits
    from glassjs.runtime.agent import Agent
    from glassjs.runtime.snapshot import Snapshot

T = TypeVar("T")

_PATIENCE = 20  # how many times as long as a call took to undo, repeating it is refused untried
_NOISE = 4096  # bytes by which the size of the same data varies


def charge_views(gauge: MemoryGauge, action: Callable[..., Any], arguments: Iterable[Any]) -> None:
    """The views in a call that has passed the limit count from now on: a closure may be all that holds the data."""
    if not gauge.extra_roots:
        gauge.extra_roots = WeakValueDictionary()
    for argument in getattr(action, "__self__", None), *arguments:
        for value in argument if type(argument) is tuple else (argument,):
            if isinstance(value, View):
                gauge.extra_roots[id(value)] = value


class MemoryRollback:
    """The calls under one ceiling. A first call may need room for its code; one that repeats it may not grow."""

    def __init__(self, sandbox: Sandbox, limits: Limits, gauge: MemoryGauge) -> None:
        self.sandbox, self.limits, self.gauge = sandbox, limits, gauge
        self._last_call: object = None
        self._used = gauge.used  # before that call was first repeated
        self._refused_until = 0.0  # if it was undone: from the same state, only the world can make it end otherwise

    def run(
        self,
        perform: Callable[[Callable[..., T], Sequence[Any]], T],
        action: Callable[..., T],
        arguments: Sequence[Any],
    ) -> T:
        from glassjs.runtime.snapshot import Snapshot

        owner = getattr(action, "__self__", None)
        call = getattr(action, "__func__", action), _identity((owner if isinstance(owner, View) else None, *arguments))
        is_repeated, started = call == self._last_call, monotonic()
        if is_repeated and started < self._refused_until:
            self.limits.out_of_memory(self.gauge)
        self._last_call, self._refused_until = call, 0
        agent, threshold = self.sandbox.agent, self.sandbox.agent.jit_threshold
        with self.limits.resting():
            snapshot = Snapshot(self.gauge.roots())
        agent.jit_threshold = None  # translated code relies on more than a snapshot puts back
        try:
            return perform(action, arguments)
        finally:
            if self.sandbox.debugger_hook is None:
                agent.jit_threshold = threshold
            self._settle(snapshot, is_repeated, started)

    def _settle(self, snapshot: Snapshot, is_repeated: bool, started: float) -> None:
        gauge = self.gauge
        if not gauge.is_past(self._used + _NOISE if is_repeated else sys.maxsize):
            self._used = self._used if is_repeated else gauge.used
            return
        _restore(self.sandbox.agent, snapshot)
        gauge.rolled_back(self._used)
        self._refused_until = monotonic() + _PATIENCE * (monotonic() - started)
        if self.limits.breach is None and not isinstance(sys.exception(), KeyboardInterrupt | SystemExit):
            self.limits.out_of_memory(gauge)


def _restore(agent: Agent, snapshot: Snapshot) -> None:
    """The agent's own slots describe the run, such as its clock, and stay. What they lead to is put back."""
    slots = {name: getattr(agent, name) for name in type(agent).__slots__}
    snapshot.restore()
    for name, value in slots.items():
        setattr(agent, name, value)


def _identity(value: Any) -> object:
    """Equal for arguments that are certainly the same, and holds no object of the program's."""
    if type(value) is tuple:
        return tuple(map(_identity, value))
    if isinstance(value, View):
        return View, id(value._target), id(getattr(value, "_this", None))
    if type(value) is Source:
        return Source, value.text
    if value is None or value is EMPTY or type(value) in (str, bytes, int, float, bool) or isinstance(value, Enum):
        return type(value), value
    return object()
