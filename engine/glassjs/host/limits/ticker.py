"""The watchdog thread, which forces regular safepoints while limits are on.

One instruction may compare or copy megabytes, so a count of instructions says little about time. Reading the clock
after each would be slow; instead this thread ends every running quantum a hundred times a second.
"""

from __future__ import annotations

import _thread
import os
import sys
from time import sleep
from typing import Protocol

if sys.platform == "emscripten" or sys.platform == "wasi":
    from time import process_time as thread_time

    HAS_THREADS = False  # so limits read the clock at every poll, and have safepoints more often
else:
    from time import thread_time

    HAS_THREADS = True

__all__ = ["HAS_THREADS", "PERIOD", "thread_time", "watch", "watched"]

PERIOD = 0.01
_IDLE_TICKS = 50  # after which the thread ends


class Ticked(Protocol):
    def tick(self) -> None: ...


watched: set[Ticked] = set()
_claims: dict[None, object] = {}  # not empty while there is a thread; a dict, because `setdefault` is atomic

if HAS_THREADS and sys.platform != "win32":
    os.register_at_fork(after_in_child=_claims.clear)


def watch(subject: Ticked) -> None:
    watched.add(subject)
    if _claims or not HAS_THREADS:
        return
    try:
        if _claim():
            _thread.start_new_thread(_run, ())
    except BaseException:
        _claims.clear()
        raise


def _claim() -> bool:
    token = object()
    return _claims.setdefault(None, token) is token


def _run() -> None:
    while True:
        idle = 0
        while idle < _IDLE_TICKS:
            sleep(PERIOD)
            idle = 0 if _tick_all() else idle + 1
        _claims.clear()
        if not (watched and _claim()):  # a run may have started just now, and relied on this thread
            return


def _tick_all() -> bool:
    subjects = watched.copy()
    for subject in subjects:
        subject.tick()
    return bool(subjects)
