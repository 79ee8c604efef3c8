"""Signals as resources of the reactor."""

from __future__ import annotations

import signal
import sys
from typing import Any

from glassjs.host.node.reactor import Reactor

EMULATED = {"SIGHUP": 1, "SIGQUIT": 3, "SIGKILL": 9, "SIGWINCH": 28} if sys.platform == "win32" else {}
_NUMBERS = {name: int(number) for name, number in signal.Signals.__members__.items()} | EMULATED
NUMBERS = {name: number for name, number in _NUMBERS.items() if name[:3] == "SIG" and name[3:5] not in ("RT", "CL")}


class SignalWatch:
    """A program that shares its process, as with the debugger, hears only the signals that are passed to `deliver`."""

    def __init__(self, reactor: Reactor, handle: int, number: int, owns_process: bool) -> None:
        self._reactor, self._handle, self.number = reactor, handle, number
        self._usual: Any = signal.signal(number, lambda *_: self.post()) if owns_process else None

    def post(self) -> None:
        self._reactor.post_and_wake(self._handle, "signal")

    def close(self) -> None:
        if self._usual is not None:
            signal.signal(self.number, self._usual)


def deliver(reactor: Reactor, number: int) -> bool:
    """Whether the program listens for the signal. Any thread may call this."""
    for resource in list(reactor.resources.values()):
        if isinstance(resource, SignalWatch) and resource.number == number:
            resource.post()
            return True
    return False
