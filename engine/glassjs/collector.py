"""Keeping Python's garbage collector away from code that is being compiled and loaded.

Loading makes a great many objects that all survive. The collector would trace them again each time its oldest
generation grows by a quarter, which takes longer than the loading itself. So passes over the older generations are
postponed meanwhile. Young garbage is collected as ever.

The thresholds belong to the host and to all its threads. They are raised while any thread has a *claim*, and are the
host's own again when none is left.
"""

from __future__ import annotations

import gc
import os
from _thread import RLock, get_ident
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_OBJECTS_BETWEEN_OLD_PASSES = 500_000
_MOST_BYTES = 64 << 20  # of large allocations, after which a claim ends


class _Thresholds:
    def __init__(self) -> None:
        self.lock = RLock()  # a signal handler or a finalizer may use the engine
        self.claims: set[int] = set()  # of threads
        self._bytes = 0
        self._hosts = self._raised = -1  # the threshold of the middle generation; -1 while it is not raised

    def claim(self) -> None:
        """Postpone passes over the older generations until this thread calls `give_back`."""
        if get_ident() in self.claims:
            return
        with self.lock:
            young, middle, old = gc.get_threshold()
            if middle != self._raised:
                self._hosts = middle
            self.claims.add(get_ident())
            self._raised = max(self._hosts, _OBJECTS_BETWEEN_OLD_PASSES // young if young > 0 else 0)
            gc.set_threshold(young, self._raised, old)

    def note_large(self, size: int) -> None:
        """The collector counts objects and not bytes, so a claim must not let large ones in dead cycles pile up."""
        self._bytes += size
        if self._bytes > _MOST_BYTES:
            self._bytes = 0
            self.give_back()

    def give_back(self) -> None:
        with self.lock:
            self.claims.discard(get_ident())
            if not self.claims and self._raised >= 0:
                young, middle, old = gc.get_threshold()
                if middle == self._raised:  # else another thread of the host's has set a new one
                    gc.set_threshold(young, self._hosts, old)
                self._raised = -1

    def after_fork(self) -> None:
        self.lock = RLock()
        self.claims &= {get_ident()}
        if not self.claims:
            self.give_back()


thresholds = _Thresholds()


def loading(work: Callable[P, T]) -> Callable[P, T]:
    """Mark work that makes many lasting objects and runs none of the host's code. It holds a claim while it runs."""

    @wraps(work)
    def run(*arguments: P.args, **options: P.kwargs) -> T:
        if get_ident() in thresholds.claims:
            return work(*arguments, **options)
        try:
            thresholds.claim()
            return work(*arguments, **options)
        finally:
            thresholds.give_back()

    return run


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=thresholds.after_fork)
