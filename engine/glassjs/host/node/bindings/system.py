"""The process as the system sees it: its folder, its owner and its use of resources."""

from __future__ import annotations

import os
import sys

from glassjs.host.limits.process_size import size_reader
from glassjs.host.node.binding import Binding

api = Binding("system")

_USAGE_FIELDS = {
    "maxRSS": "maxrss", "sharedMemorySize": "ixrss", "unsharedDataSize": "idrss", "unsharedStackSize": "isrss",
    "minorPageFault": "minflt", "majorPageFault": "majflt", "swappedOut": "nswap", "fsRead": "inblock",
    "fsWrite": "oublock", "ipcSent": "msgsnd", "ipcReceived": "msgrcv", "signalsCount": "nsignals",
    "voluntaryContextSwitches": "nvcsw", "involuntaryContextSwitches": "nivcsw",
}  # fmt: skip

api.effect("chdir")(os.chdir)
api.effect("umask")(os.umask)
api.effect("getppid", is_harmless=True)(os.getppid)

if sys.platform != "win32":
    for _name in "getuid", "geteuid", "getgid", "getegid", "getgroups":
        api.effect(_name, is_harmless=True)(getattr(os, _name))


@api.effect("residentSize", is_harmless=True)
def resident_size() -> int:
    read = size_reader()
    return read() if read else 0


@api.effect("resourceUsage", is_harmless=True)
def resource_usage() -> dict[str, int]:
    """Times are in microseconds, and sizes in kilobytes."""
    if sys.platform == "win32":
        user, system = os.times()[:2]
        counts = dict.fromkeys(_USAGE_FIELDS, 0) | {"maxRSS": resident_size() >> 10}
    else:
        import resource

        usage = resource.getrusage(resource.RUSAGE_SELF)
        user, system = usage.ru_utime, usage.ru_stime
        counts = {name: getattr(usage, f"ru_{field}") for name, field in _USAGE_FIELDS.items()}
        counts["maxRSS"] >>= 10 if sys.platform == "darwin" else 0
    return {"userCPUTime": round(user * 1e6), "systemCPUTime": round(system * 1e6), **counts}
