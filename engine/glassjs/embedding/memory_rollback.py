"""Rollback of calls that grow a context which is already past its memory limit.

Such a context must still run calls, or nothing could free its data. Each call can retain a little more before it is
stopped, so once that growth has used up the gauge's margin, calls run in an epoch of the undo log.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from glassjs.clocks import monotonic
from glassjs.embedding.views import View
from glassjs.runtime.heap import reachable
from glassjs.runtime.values import EMPTY
from glassjs.syntax.source import Source

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox
    from glassjs.host.limits.memory_gauge import MemoryGauge
    from glassjs.host.limits.supervisor import Limits
    from glassjs.runtime.epochs import Epoch
    from glassjs.runtime.undo_log import UndoLog

T = TypeVar("T")

_PATIENCE = 20  # a repeat of an undone call is refused for this multiple of the time that the call took
_SMALL_CONTAINER = 64
_NOISE = 4096  # bytes by which the size of the same data varies


def charge_views(gauge: MemoryGauge, action: Callable[..., Any], arguments: Iterable[Any]) -> None:
    """Count the views passed to a call that broke the limit as roots from now on: a closure may be all that holds the
    data.
    """
    if not gauge.extra_roots:
        gauge.extra_roots = WeakValueDictionary()
    for argument in getattr(action, "__self__", None), *arguments:
        for value in argument if type(argument) is tuple else (argument,):
            if isinstance(value, View):
                gauge.extra_roots[id(value)] = value


class MemoryRollback:
    """Runs the calls under one memory ceiling.

    A first call may need room for its code; a repeat of it may not grow the heap.
    """

    def __init__(self, sandbox: Sandbox, limits: Limits, gauge: MemoryGauge) -> None:
        self.sandbox, self.limits, self.gauge = sandbox, limits, gauge
        self._last_call: object = None
        self._used = gauge.used  # the heap's size before that call was first repeated
        # Set if that call was undone: from the same state, only outside input can change its outcome.
        self._refused_until = 0.0

    def run(
        self,
        perform: Callable[[Callable[..., T], Sequence[Any]], T],
        action: Callable[..., T],
        arguments: Sequence[Any],
    ) -> T:
        from glassjs.runtime.undo_log import undo_log

        owner = getattr(action, "__self__", None)
        call = getattr(action, "__func__", action), _identity((owner if isinstance(owner, View) else None, *arguments))
        is_repeated, started = call == self._last_call, monotonic()
        if is_repeated and started < self._refused_until:
            self.limits.out_of_memory(self.gauge)
        self._last_call, self._refused_until = call, 0
        log = undo_log(self.sandbox.agent)
        epoch = log.begin()
        try:
            return perform(action, arguments)
        finally:
            try:
                self._settle(log, epoch, is_repeated, started)
            finally:
                log.end(epoch)

    def _settle(self, log: UndoLog, epoch: Epoch, is_repeated: bool, started: float) -> None:
        gauge = self.gauge
        if not gauge.is_past(self._used + _NOISE if is_repeated else sys.maxsize):
            self._used = self._used if is_repeated else gauge.used
            return
        log.undo(epoch)
        _drop_spare_capacity(gauge.roots())
        gauge.rolled_back(self._used)
        self._refused_until = monotonic() + _PATIENCE * (monotonic() - started)
        if self.limits.breach is None and not isinstance(sys.exception(), KeyboardInterrupt | SystemExit):
            self.limits.out_of_memory(gauge)


def _drop_spare_capacity(roots: list[object]) -> None:
    """An undo takes out the added items but leaves the room for them, which would count against every later call."""
    for container in reachable(roots):
        if isinstance(container, list | dict) and len(container) > _SMALL_CONTAINER:
            refill: Callable[[Any], None] = container.extend if isinstance(container, list) else container.update
            kept = container.copy()
            container.clear()
            refill(kept)


def _identity(value: Any) -> object:
    """A key that is equal for arguments that are certainly the same. It holds no object of the program's."""
    if type(value) is tuple:
        return tuple(map(_identity, value))
    if isinstance(value, View):
        return View, id(value._target), id(getattr(value, "_this", None))
    if type(value) is Source:
        return Source, value.text
    if value is None or value is EMPTY or type(value) in (str, bytes, int, float, bool) or isinstance(value, Enum):
        return type(value), value
    return object()
