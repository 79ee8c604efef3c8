"""The asyncio bridge: Python's awaitables as promises, and a context's event loop driven by asyncio's."""

from __future__ import annotations

import asyncio
import time
from _thread import RLock, get_ident
from collections import deque
from collections.abc import Awaitable, Coroutine
from functools import partial
from typing import Any

from glassjs.embedding.errors import throw_for_javascript
from glassjs.embedding.waiting import AWAITED, Pump
from glassjs.host.limits.supervisor import LimitError
from glassjs.runtime.promises import PENDING, Promise, Reaction
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import INFINITY, Value

_SHORT_NAP = 0.001


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


def _release(waiter: asyncio.Future[None], failure: BaseException | None = None) -> None:
    """Safe to call from any thread."""

    def release() -> None:
        if not waiter.done():
            if failure is None:
                waiter.set_result(None)
            else:
                waiter.set_exception(failure)

    if not waiter.get_loop().is_closed():
        waiter.get_loop().call_soon_threadsafe(release)


class _Release(Reaction):
    __slots__ = ("waiter",)

    def __init__(self, waiter: asyncio.Future[None]) -> None:
        self.waiter = waiter

    def run(self) -> Outcome:
        _release(self.waiter)
        return None


class AsyncioLink:
    def __init__(self, pump: Pump) -> None:
        self.pump = pump
        self.sandbox = pump.sandbox
        # In the realm, so that the memory limit sees them.
        self.pending = self.sandbox.realm.state.setdefault(AWAITED, {})
        self.finished: deque[tuple[Promise, asyncio.Future[Any]]] = deque()
        self._unstarted: deque[Promise] = deque()  # made while no loop was running
        self._tasks: dict[Promise, asyncio.Future[Any]] = {}
        self._own_loop: asyncio.AbstractEventLoop | None = None  # for a host that has none
        self._own_loop_lock = RLock()  # held by the thread that runs or closes it

        self._waiters: dict[asyncio.Future[None], bool] = {}  # True for one that waits for the end of all work
        self._alarm: asyncio.TimerHandle | None = None
        self._is_waking = False

    # Awaitables as promises

    def promise_for(self, awaitable: Awaitable[Any]) -> Promise:
        promise = Promise(self.sandbox.realm)
        self.pending[promise] = awaitable
        self._unstarted.append(promise)
        if (loop := _running_loop()) is not None:
            self._start(loop)
        return promise

    def _start(self, loop: asyncio.AbstractEventLoop) -> None:
        while self._unstarted:
            promise = self._unstarted.popleft()
            awaitable = self.pending[promise]
            task = awaitable if asyncio.isfuture(awaitable) else asyncio.ensure_future(awaitable, loop=loop)
            self._tasks[promise] = task
            task.add_done_callback(partial(self._finish, promise))

    def _finish(self, promise: Promise, task: asyncio.Future[Any]) -> None:
        if self._tasks.pop(promise, None) is not None:
            self.finished.append((promise, task))
            if self._own_loop is task.get_loop():
                task.get_loop().stop()
            self.wake()

    def settle_finished(self) -> None:
        """Settle the promises of finished awaitables. Call this inside `Sandbox.enter`."""
        while self.finished:
            promise, task = self.finished.popleft()
            del self.pending[promise]
            self.sandbox.operate(self.sandbox.settle, promise, partial(self._result_of, task))
        self._close_own_loop()

    def _result_of(self, task: asyncio.Future[Any]) -> Value:
        try:
            return self.sandbox.to_javascript(task.result())
        except LimitError:
            raise
        except (Exception, asyncio.CancelledError) as exception:
            raise throw_for_javascript(self.sandbox, exception) from None

    def run_coroutines(self, seconds: float) -> None:
        """Block until a coroutine has finished, or for `seconds` at most."""
        if _running_loop() is not None:
            raise RuntimeError("Blocking here would stop the coroutines that JavaScript waits for; use await instead")
        if not self._own_loop_lock.acquire(blocking=False):
            time.sleep(min(seconds, _SHORT_NAP))  # another thread runs them
            return
        try:
            loop = self._own_loop = self._own_loop or asyncio.new_event_loop()
            self._start(loop)
            alarm = loop.call_later(seconds, loop.stop)
            try:
                loop.run_forever()
            finally:
                alarm.cancel()
        finally:
            self._own_loop_lock.release()

    def _close_own_loop(self) -> None:
        loop = self._own_loop
        if loop is None or self.pending or _running_loop() or not self._own_loop_lock.acquire(blocking=False):
            return
        try:
            self._own_loop = None
            remaining = asyncio.all_tasks(loop)
            for task in remaining:
                task.cancel()
            if remaining:
                loop.run_until_complete(asyncio.gather(*remaining, return_exceptions=True))
            loop.close()
        finally:
            self._own_loop_lock.release()

    def abandon(self, reason: Exception) -> None:
        for promise, awaitable in self.pending.items():
            task = self._tasks.get(promise)
            if task is None and isinstance(awaitable, Coroutine):
                awaitable.close()
            elif task is not None and task is not awaitable and not task.get_loop().is_closed():
                task.get_loop().call_soon_threadsafe(task.cancel)
        for collection in (self.pending, self.finished, self._unstarted, self._tasks):
            collection.clear()
        self._close_own_loop()
        self._fail_waiters(reason)

    # Pumping from asyncio

    async def until(self, promise: Promise | None) -> None:
        """Pump until the promise has settled; with no promise, until no work is left. Each turn is a separate call."""
        loop = asyncio.get_running_loop()
        waiter: asyncio.Future[None] = loop.create_future()
        self._start(loop)
        self._waiters[waiter] = promise is None
        try:
            if promise is not None and promise.state is PENDING:
                promise.subscribe(_Release(waiter))
            self.wake()
            await waiter
        finally:
            del self._waiters[waiter]

    def wake(self) -> None:
        """Safe to call from any thread."""
        waiter = next(iter(self._waiters), None)
        if waiter is not None and not self._is_waking:
            self._is_waking = True
            waiter.get_loop().call_soon_threadsafe(self._review)

    def _review(self) -> None:
        self._is_waking = False
        if self._alarm is not None:
            self._alarm.cancel()
        if self.sandbox.pump is not self.pump:
            return  # an isolated block has set this work aside, and ends with `wake`
        loop = asyncio.get_running_loop()
        self._start(loop)
        idle = self.pump.idle_time()
        if idle is None:
            for waiter, waits_for_all in self._waiters.items():
                if waits_for_all:
                    _release(waiter)
        elif idle < INFINITY:
            self._alarm = loop.call_later(idle, self._turn)

    def _turn(self) -> None:
        turns = self.sandbox.turns
        if self.sandbox.pump is not self.pump or (turns.owner and not turns.holds(get_ident())):
            return  # asyncio must not block, and the other thread's call ends with `wake`
        try:
            if any(not waiter.done() for waiter in self._waiters):
                self.sandbox.enter(self.pump.turn)
        except Exception as failure:
            self._fail_waiters(failure)

    def _fail_waiters(self, failure: Exception) -> None:
        for waiter in [*self._waiters]:
            _release(waiter, failure)
