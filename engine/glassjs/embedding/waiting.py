"""Pumping the event loop: for a promise, for a while or to the end; by blocking, or from asyncio."""

from __future__ import annotations

import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from glassjs.clocks import monotonic
from glassjs.embedding.conversion import to_python
from glassjs.host.event_loop import RunLoop, loop_of
from glassjs.interruption import call_interruptibly
from glassjs.runtime.agent import poll
from glassjs.runtime.promises import FULFILLED, PENDING, Promise
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.values import INFINITY, Value
from glassjs.vm.interpreter.loop import run
from glassjs.vm.modules.evaluation import rethrow

if TYPE_CHECKING:
    from glassjs.embedding.asyncio_link import AsyncioLink
    from glassjs.embedding.sandbox import Sandbox

Convert: TypeAlias = "Callable[[Sandbox, Value], Any]"

AWAITED: StateKey[dict[Promise, Awaitable[Any]]] = StateKey("awaited")

_LONGEST_NAP = 0.02  # seconds between two checks of the limits
_NESTED = "Cannot wait inside a function that JavaScript has called; make that function async"


class Pump:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self._link: AsyncioLink | None = None

    @property
    def link(self) -> AsyncioLink:
        """The asyncio bridge, made on first use because asyncio is slow to import."""
        if self._link is None:
            from glassjs.embedding.asyncio_link import AsyncioLink

            self._link = AsyncioLink(self)
        return self._link

    def promise_for(self, awaitable: Awaitable[Any]) -> Promise:
        return self.link.promise_for(awaitable)

    def wake(self) -> None:
        """A call into JavaScript has ended, and may have changed what there is to wait for."""
        if self._link is not None:
            self._link.wake()

    def abandon(self, reason: BaseException) -> None:
        if self._link is not None:
            self._link.abandon(reason if isinstance(reason, Exception) else RuntimeError("JavaScript was interrupted"))

    def wait(self, promise: Promise, seconds: float | None, convert: Convert = to_python) -> Any:
        if promise.state is PENDING and not self.run(promise, seconds):
            raise TimeoutError(f"The promise is still pending after {seconds:g} seconds")
        if promise.state is PENDING:
            raise RuntimeError("The promise will never settle by itself: no timer or coroutine is left to run")
        return self.sandbox.enter(self._outcome, promise, convert)

    async def wait_async(self, promise: Promise) -> Any:
        if promise.state is PENDING:
            await self.link.until(promise)
        return self.sandbox.enter(self._outcome, promise, to_python)

    def _outcome(self, promise: Promise, convert: Convert) -> Any:
        if promise.state is not FULFILLED:
            raise rethrow(promise.value, promise.trace)
        return convert(self.sandbox, promise.value)

    def run(self, promise: Promise | None, seconds: float | None) -> bool:
        """Pump the loop; false on a time-out. With no time given, the whole wait is one call, under one timeout."""
        if self.sandbox.is_entered:
            raise RuntimeError(_NESTED)
        if seconds is None:
            return self.sandbox.enter(self._run, promise, INFINITY, True)
        if not seconds >= 0:
            raise ValueError(f"Cannot wait for {seconds} seconds")
        return self._run(promise, monotonic() + seconds)

    def _run(self, promise: Promise | None, deadline: float, is_one_call: bool = False) -> bool:
        while True:
            self.sandbox.enter(self.turn)
            idle = self.idle_time()
            if idle is None or (promise is not None and promise.state is not PENDING):
                return True
            left = deadline - monotonic()
            if left <= 0:
                return False
            self._nap(min(idle, left, _LONGEST_NAP))
            if is_one_call:
                self.sandbox.let_others_in()

    def _nap(self, seconds: float) -> None:
        if self._link is not None and self._link.pending:
            call_interruptibly(self._link.run_coroutines, seconds)
        elif seconds:
            call_interruptibly(time.sleep, seconds)

    def turn(self) -> None:
        """Run the timers and jobs that are due. Call this inside `Sandbox.enter`."""
        if self.sandbox.agent.frame is not None:
            raise RuntimeError(_NESTED)
        poll()
        if self._link is not None:
            self._link.settle_finished()
        self.sandbox.operate(self.run_timers)

    def run_timers(self) -> None:
        run(self.sandbox.agent, RunLoop(self.sandbox.realm, 0))

    def idle_time(self) -> float | None:
        """Seconds until there is work, as far as is known. None if nothing is left."""
        link, milliseconds = self._link, loop_of(self.sandbox.realm).idle_time()
        if link is not None and link.finished:
            return 0
        if milliseconds is None:
            return INFINITY if link is not None and link.pending else None
        return milliseconds / 1000
