"""Facts about the machine and its user. Most programs want few of them, so each imports what it needs."""

from __future__ import annotations

import errno
import os
import sys
from typing import Any

from glassjs.host.node.binding import Binding

api = Binding("os")
api.constant("isLittleEndian", sys.byteorder == "little")
api.fact("errorNumbers", lambda: {name: getattr(errno, name) for name in dir(errno) if name[0] in "EW"})
api.fact("dlopenFlags", lambda: {name: getattr(os, name) for name in dir(os) if name.startswith("RTLD_")})


@api.effect("uname", is_harmless=True)
def uname() -> dict[str, str]:
    if sys.platform == "win32":
        import platform

        facts = platform.uname()
        machine = {"AMD64": "x86_64", "ARM64": "arm64"}.get(facts.machine, facts.machine)
        names = "Windows_NT", facts.node, facts.version, f"Windows {facts.release}", machine
    else:
        names = os.uname()
    return dict(zip(("type", "hostname", "release", "version", "machine"), names, strict=True))


@api.effect("parallelism", is_harmless=True)
def parallelism() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@api.effect("loadavg", is_harmless=True)
def load_averages() -> tuple[float, ...]:
    return os.getloadavg() if hasattr(os, "getloadavg") else (0, 0, 0)


@api.effect("cpus", is_harmless=True)
def cpus() -> list[dict[str, Any]]:
    from glassjs.host.node import machine

    return machine.processors()


@api.effect("memory", is_harmless=True)
def memory() -> tuple[int, int]:
    from glassjs.host.node import machine

    return machine.memory()


@api.effect("uptime", is_harmless=True)
def uptime() -> float:
    from glassjs.host.node import machine

    return machine.uptime()


@api.effect("addresses", is_harmless=True)
def addresses() -> list[tuple[str, dict[str, Any]]]:
    from glassjs.host.node import interfaces

    return interfaces.addresses()


@api.effect("user", is_harmless=True)
def user() -> dict[str, Any]:
    if sys.platform == "win32":
        return {"uid": -1, "gid": -1, "username": os.getlogin(), "homedir": os.path.expanduser("~"), "shell": None}
    import pwd

    try:
        name, _, uid, gid, _, home, shell = pwd.getpwuid(os.geteuid())
    except KeyError:
        raise OSError(errno.ENOENT, "") from None
    return {"uid": uid, "gid": gid, "username": name, "homedir": home, "shell": shell}


if sys.platform != "win32":
    api.effect("getPriority", is_harmless=True)(lambda pid: os.getpriority(os.PRIO_PROCESS, pid))
    api.effect("setPriority")(lambda pid, priority: os.setpriority(os.PRIO_PROCESS, pid, priority))
