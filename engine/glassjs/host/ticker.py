"""A thread that brings safepoints forward while limits are on.

One instruction may compare or copy megabytes, so a count of instructions says little about time. Reading the clock
after each would be slow; instead this thread ends every running quantum a hundred times a second.
"""

from __future__ import annotations

import _thread
from os import getpid
from time import sleep
from typing import Protocol

PERIOD = 0.01
_IDLE_TICKS = 50  # after which the thread ends


class Ticked(Protocol):
    def tick(self) -> None: ...


watched: set[Ticked] = set()
_claims: dict[int, object] = {}  # by process, because a forked one has no thread


def watch(subject: Ticked) -> None:
    watched.add(subject)
    if getpid() in _claims:
        return
    try:
        if _claim():
            _thread.start_new_thread(_run, ())
    except BaseException:
        _claims.pop(getpid(), None)
        raise


def _claim() -> bool:
    token = object()
    return _claims.setdefault(getpid(), token) is token


def _run() -> None:
    while True:
        idle = 0
        while idle < _IDLE_TICKS:
            sleep(PERIOD)
            idle = 0 if _tick_all() else idle + 1
        _claims.pop(getpid(), None)
        if not (watched and _claim()):  # a run may have started just now, and relied on this thread
            return


def _tick_all() -> bool:
    subjects = watched.copy()
    for subject in subjects:
        subject.tick()
    return bool(subjects)
