"""The lock of a context: threads take turns, first come first served, with deadlock detection.

A call runs to its end before the next begins, so other threads wait while its callback runs. That would be a deadlock
if the callback waited for one of them. So a waiting thread follows the wait-for graph, and if that leads back to
itself, it *borrows* the context: its call runs nested in the callback, as if the callback had made it.
"""

from __future__ import annotations

import gc
import os
import sys
from _thread import RLock, allocate_lock, get_ident
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from types import FrameType

from glassjs.clocks import monotonic
from glassjs.interruption import interruptible

_FIRST_PAUSE, _LONGEST_PAUSE = 0.001, 0.05  # seconds between two searches of the wait-for graph
PATIENCE = 10.0  # seconds that a callback may wait for an unknown thread, while others wait for the callback


class _Waits:
    """What all threads are waiting for."""

    def __init__(self, has_forked: bool = False) -> None:
        self.has_forked = has_forked
        self.lock = RLock()  # a signal handler or a finalizer may use the engine
        self.turns_of: dict[int, Turns] = {}


_waits = _Waits()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=partial(_Waits.__init__, _waits, True))


class Turns:
    """With no contention, `owner.setdefault(None, thread)` takes the lock and `del owner[None]` releases it.

    Both are atomic and run no Python code, so the handler of a signal cannot come between.
    """

    __slots__ = ("owner", "waiters", "lenders", "is_lent")

    def __init__(self) -> None:
        self.owner: dict[None, int] = {}
        self.waiters: dict[int, _Waiter] = {}  # by thread, the oldest first
        self.lenders: list[int] = []  # the threads whose calls lie below the owner's
        self.is_lent = False  # or about to be: a thread that comes back from the host's code must then `take_back`

    def holds(self, thread: int) -> bool:
        """Whether the thread has a call in progress, lent or not."""
        with _waits.lock:
            return self.owner.get(None) == thread or thread in self.lenders

    @interruptible
    def wait(self, may_borrow: bool = True) -> bool:
        """Return as the owner; true for a borrower. If this raises, the thread may be the owner all the same."""
        thread, waiter, pause = get_ident(), _Waiter(), _FIRST_PAUSE if may_borrow else _LONGEST_PAUSE
        try:
            with _waits.lock:
                self.waiters[thread], _waits.turns_of[thread] = waiter, self
            while (owner := self.owner.setdefault(None, thread)) != thread:
                if waiter.bell.acquire(timeout=pause) or not may_borrow:
                    continue
                with _waits.lock, _reading_stacks():
                    if self._borrow(owner, thread):
                        return True
                    if _waits.has_forked and owner not in sys._current_frames() and self.owner.get(None) == owner:
                        raise RuntimeError("A thread that is gone, as after a fork, left this context in a call")
                    waiter.check_on(_awaited_by(owner)[-1])
                pause = min(2 * pause, _LONGEST_PAUSE)
            return False
        finally:
            with _waits.lock:
                self.waiters.pop(thread, None)
                _waits.turns_of.pop(thread, None)

    def take_back(self) -> None:
        """Wait to go on with a call that has begun. Not even Ctrl+C may unwind it while another thread is inside."""
        try:
            with _waits.lock:
                is_owner = self.owner.get(None) == get_ident()
            if not is_owner:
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
            self.is_lent = bool(self.lenders)
            if lender in self.waiters:
                self.waiters[lender].ring()

    def _borrow(self, owner: int, thread: int) -> bool:
        self.is_lent = True  # first, since the owner's wait may end at any moment
        if self.owner.get(None) == owner and thread in _awaited_by(owner) and self.owner.get(None) == owner:
            self.lenders.append(owner)
            self.owner[None] = thread
            return True
        self.is_lent = bool(self.lenders)
        return False


class _Waiter:
    def __init__(self) -> None:
        self.bell = allocate_lock()
        self.bell.acquire()
        self._seen: tuple[int, FrameType | None] | None = None  # the thread in the way, and its top frame
        self._since = 0.0

    def ring(self) -> None:
        if self.bell.locked():
            self.bell.release()

    def check_on(self, blocker: int) -> None:
        """An event or a queue does not tell which thread it waits for, so only time shows a deadlock through one."""
        frame = sys._current_frames().get(blocker)
        if (blocker, frame) != self._seen:
            self._seen, self._since = (blocker, frame), monotonic()
        elif frame and frame.f_globals.get("__name__") == "threading" and monotonic() > self._since + PATIENCE:
            raise RuntimeError(
                f"A callback of this context has waited {PATIENCE:g} seconds for another thread, perhaps this one. "
                "Wait with Thread.join or Future.result, which let that thread use the context"
            )


@contextmanager
def _reading_stacks() -> Iterator[None]:
    """On Python 3.11, to read a frame may start a collection, in which the frame's thread runs on and frees it."""
    was_enabled = gc.isenabled()
    try:
        gc.disable()
        yield
    finally:
        if was_enabled:
            gc.enable()


def _awaited_by(start: int) -> list[int]:
    """The path in the wait-for graph from a thread, up to a cycle or to a thread that waits for no known one."""
    frames, path = sys._current_frames(), list[int]()
    thread: int | None = start
    while thread is not None and thread not in path:
        path.append(thread)
        turns = _waits.turns_of.get(thread)
        thread = _joined_by(frames.get(thread), frames) if turns is None else turns.owner.get(None)
    return path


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
    return [getattr(frame.f_locals.get("self"), "future", None) for frame in in_pool if frame.f_code.co_name == "run"]


def _stack(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back
