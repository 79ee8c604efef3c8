"""Deferred signal handling: Ctrl+C takes effect at a safepoint or a poll, where no structure is half changed.

Python runs a signal's handler between any two of its own instructions. So while JavaScript runs, a handler of ours
stands in for the host's: it notes the signal and asks for a safepoint, where the host's handler is called.
"""

from __future__ import annotations

import os
import sys
from _signal import SIGINT, getsignal, signal  # type: ignore[import-not-found]  # `signal`'s wrappers take 10x as long
from _thread import get_ident
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import TypeAlias, TypeVar

from glassjs.clocks import monotonic
from glassjs.interruption import interruptible, is_interruptible, uninterruptible
from glassjs.runtime.agent import QUANTUM, Agent, Supervisor

T = TypeVar("T")
Handler: TypeAlias = Callable[[int, FrameType | None], object]
Handlers: TypeAlias = tuple[Handler, Handler]  # the host's, and the one that stands in for it

_PATIENCE = 2.0  # seconds without a safepoint, after which another Ctrl+C does not wait for one

_other_threads: set[int] = set()  # than the main one, which alone has signals. To be refused each time is slow
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_other_threads.clear)


class Interrupts(Supervisor):
    """Supervises the agent only while a signal is pending, so that JIT code needs no safepoints for Ctrl+C."""

    def __init__(self, agent: Agent) -> None:
        self.agent = agent
        self.pending: Handler | None = None  # the handler that is owed a call
        self._pending_since = 0.0
        self._handlers: Handlers | None = None  # kept, as the host's is nearly always the same

    @uninterruptible
    def deferring(self, action: Callable[[], T]) -> T:
        handlers = self.defer()
        try:
            return action()
        finally:
            self.restore(handlers)

    def defer(self) -> Handlers | None:
        """Stand in for the host's handler. The caller is `uninterruptible`, and passes the result to `restore`."""
        if _other_threads and get_ident() in _other_threads:
            return None
        host, handlers = getsignal(SIGINT), self._handlers
        if handlers is None or handlers[0] is not host:
            if not callable(host) or (handlers is not None and handlers[1] is host):
                return None  # the signal runs no Python code, or is deferred already
            handlers = self._handlers = host, partial(self._on_signal, host)
        try:
            signal(SIGINT, handlers[1])
        except ValueError:
            _other_threads.add(get_ident())
            return None
        return handlers

    def restore(self, handlers: Handlers | None) -> None:
        try:
            if handlers is not None and (found := signal(SIGINT, handlers[0])) is not handlers[1]:
                signal(SIGINT, found)  # a callback has installed one of its own
        finally:
            if self.pending is not None:
                self.poll()

    def safepoint(self) -> int:
        self.poll()
        return QUANTUM

    @uninterruptible
    def poll(self) -> None:
        if (host := self.pending) is not None and get_ident() not in _other_threads:
            self.agent.supervisors.remove(self)
            self.pending = None
            _call_handler(host)

    @uninterruptible
    def _on_signal(self, host: Handler, number: int, frame: FrameType | None) -> None:
        if is_interruptible(frame) or (self.pending is not None and monotonic() > self._pending_since + _PATIENCE):
            _call_handler(host)
        elif self.pending is None:
            self.pending, self._pending_since = host, monotonic()
            self._request_safepoint()

    def _request_safepoint(self) -> None:
        agent = self.agent
        is_metered = bool(agent.supervisors)
        agent.supervisors.append(self)
        if agent.jit is not None and not is_metered:
            agent.jit.invalidate()  # its loops go on in the interpreter
        agent.drain_jit_fuel()
        agent.request_safepoint()


@interruptible
def _call_handler(host: Handler) -> None:
    """Call the host's handler, which may be another context's stand-in if a callback has entered this context."""
    host(SIGINT, sys._getframe())
