"""Listening for signals, and sending them."""

from __future__ import annotations

import errno
import os
import signal
import sys

from glassjs.host.node.binding import Binding
from glassjs.host.node.host import running_host
from glassjs.host.node.reactor import Reactor
from glassjs.host.node.signals import EMULATED, NUMBERS, SignalWatch, deliver

api = Binding("signals")

_NOT_FATAL = {NUMBERS.get(f"SIG{name}") for name in "CHLD CONT URG WINCH PIPE STOP TSTP TTIN TTOU".split()}  # noqa: SIM905
_UNCATCHABLE = NUMBERS["SIGKILL"], NUMBERS.get("SIGSTOP")

api.fact("numbers", lambda: NUMBERS)


@api.effect("uv_signal_start", on_reactor=True)
def watch(reactor: Reactor, handle: int, number: int) -> None:
    if number in _UNCATCHABLE:
        raise OSError(errno.EINVAL, "")
    is_real = running_host().owns_process and number not in EMULATED.values()
    reactor.resources[handle] = SignalWatch(reactor, handle, number, is_real)


@api.effect("kill", on_reactor=True)
def kill(reactor: Reactor, pid: int, number: int) -> bool:
    """Whether the signal is fatal to a program that shares its process, and which must therefore end itself."""
    host = running_host()
    if pid == os.getpid() and number in NUMBERS.values():
        if deliver(reactor, number):
            return False
        if number in _NOT_FATAL:
            if not host.owns_process or sys.platform == "win32":
                return False
        elif not host.owns_process:
            return True
        else:
            host.standard_io.close()
            if number == signal.SIGINT:
                signal.signal(number, signal.SIG_DFL)  # Python's handler would only raise an exception
    send(pid, number)
    return False


def send(pid: int, number: int) -> None:
    if sys.platform != "win32":
        os.kill(pid, number)
        return
    import _winapi

    try:
        process = _winapi.OpenProcess(_winapi.PROCESS_ALL_ACCESS, False, pid)
    except PermissionError:
        raise OSError(errno.EPERM, "") from None
    except OSError:
        raise OSError(errno.ESRCH, "") from None
    try:
        if _winapi.GetExitCodeProcess(process) != _winapi.STILL_ACTIVE:
            raise OSError(errno.ESRCH, "")
        if number:  # Windows has no signals: as in Node, any of them ends the process
            _winapi.TerminateProcess(process, 1)
    finally:
        _winapi.CloseHandle(process)
