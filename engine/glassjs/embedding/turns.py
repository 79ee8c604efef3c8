"""The lock of a context: threads take turns, first come first served, with deadlock detection.

A call runs to its end before the next begins, so other threads wait while its callback runs. That would be a deadlock
if the callback waited for one of them. So a waiting thread follows the wait-for graph, and if that leads back to
itself, it *borrows* the context: its call runs nested in the callback, as if the callback had made it.
"""

from __future__ import annotations

import os
import sys
from _thread import RLock, allocate_lock, get_ident
from collections.abc import Iterator
from types import FrameType

from glassjs.clocks import monotonic
from glassjs.interruption import interruptible

_LOOK_SECONDS = 0.02  # between two searches of the wait-for graph
PATIENCE = 10.0  # seconds that a callback may wait for an unknown thread, while others wait for the callback


class _Waits:
    """What all threads are waiting for."""

    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.lock = RLock()  # a signal handler or a finalizer may use the engine
        self.turns_of: dict[int, Turns] = {}


_waits = _Waits()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_waits.reset)


class Turns:
    """With no contention, `owner.setdefault(None, thread)` takes the lock and `del owner[None]` releases it.

    Both are atomic and run no Python code, so the handler of a signal cannot come between.
    """

    __slots__ = ("owner", "waiters", "lenders")

    def __init__(self) -> None:
        self.owner: dict[None, int] = {}
        self.waiters: dict[int, _Waiter] = {}  # by thread, the oldest first
        self.lenders: list[int] = []  # the threads whose calls lie below the owner's

    @interruptible
    def wait(self, may_borrow: bool = True) -> None:
        """Return as the owner. If this raises, the thread may be the owner all the same."""
        thread, waiter = get_ident(), _Waiter()
        try:
            with _waits.lock:
                self.waiters[thread], _waits.turns_of[thread] = waiter, self
            while (owner := self.owner.setdefault(None, thread)) != thread:
                if not waiter.bell.acquire(timeout=_LOOK_SECONDS) and may_borrow and not self._borrow(owner, thread):
                    waiter.check_on(owner)
        finally:
            with _waits.lock:
                self.waiters.pop(thread, None)
                _waits.turns_of.pop(thread, None)

    def take_back(self) -> None:
        """Wait to go on with a call that has begun. Not even Ctrl+C may unwind it while another thread is inside."""
        try:
            if self.owner.get(None) != get_ident():
                self.wait(may_borrow=False)
        except BaseException:
            self.take_back()
            raise

    def hand_over(self) -> None:
        """After a release: make the oldest waiter the owner, or a thread that calls in a loop would starve it."""
        with _waits.lock:
            for thread, waiter in self.waiters.items():
                if self.owner.setdefault(None, thread) == thread:
                    waiter.ring()
                return

    def give_back(self) -> None:
        """End a borrowed turn."""
        with _waits.lock:
            lender = self.owner[None] = self.lenders.pop()
            if lender in self.waiters:
                self.waiters[lender].ring()

    def _borrow(self, owner: int, thread: int) -> bool:
        with _waits.lock:
            if self.owner.get(None) != owner or thread in self.lenders or not _waits_for(owner, thread):
                return False
            self.lenders.append(owner)
            self.owner[None] = thread
            if _waits_for(owner, thread):  # a wait with a time-out may have ended just now
                return True
            self.give_back()
            return False


class _Waiter:
    def __init__(self) -> None:
        self.bell = allocate_lock()
        self.bell.acquire()
        self._seen: tuple[int, FrameType | None] | None = None  # the owner and its top frame, at the last look
        self._since = 0.0

    def ring(self) -> None:
        if self.bell.locked():
            self.bell.release()

    def check_on(self, owner: int) -> None:
        """An event or a queue does not tell which thread it waits for, so only time shows a deadlock through one."""
        frame = sys._current_frames().get(owner)
        if (owner, frame) != self._seen:
            self._seen, self._since = (owner, frame), monotonic()
        elif frame is None:
            raise RuntimeError("This context was left in the middle of a call by a thread that is gone, as in a fork")
        elif frame.f_globals.get("__name__") == "threading" and monotonic() > self._since + PATIENCE:
            raise RuntimeError(
                f"A callback of this context has waited {PATIENCE:g} seconds for another thread, perhaps this one. "
                "Wait with Thread.join or Future.result, which let that thread use the context"
            )


def _waits_for(start: int, goal: int) -> bool:
    """Whether a path in the wait-for graph leads from one thread to another."""
    frames, seen = sys._current_frames(), set[int]()
    thread: int | None = start
    while thread is not None and thread != goal and thread not in seen:
        seen.add(thread)
        turns = _waits.turns_of.get(thread)
        thread = _joined_by(frames.get(thread), frames) if turns is None else turns.owner.get(None)
    return thread == goal


def _joined_by(top: FrameType | None, frames: dict[int, FrameType]) -> int | None:
    """The thread for whose end, or for whose future, a stack is blocked."""
    if top is None or top.f_globals.get("__name__") != "threading":
        return None
    from concurrent.futures import Future
    from threading import Thread

    for frame in _stack(top):
        if frame.f_code is Thread.join.__code__:
            joined: int | None = frame.f_locals["self"].ident
            return joined
        if frame.f_code in (Future.result.__code__, Future.exception.__code__):
            future = frame.f_locals.get("self")
            workers = [thread for thread, other in frames.items() if future and future in _futures_run_by(other)]
            return workers[0] if workers else None
    return None


def _futures_run_by(top: FrameType) -> list[object]:
    in_pool = (frame for frame in _stack(top) if frame.f_globals.get("__name__") == "concurrent.futures.thread")
    return [getattr(frame.f_locals.get("self"), "future", None) for frame in in_pool]


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back
