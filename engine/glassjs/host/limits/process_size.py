"""The memory size of the process, read through each operating system's own interface."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import cache


@cache
def size_reader() -> Callable[[], int] | None:
    """A quick function that answers in bytes; or None where there is none, as under Pyodide."""
    readers = {"linux": _linux_reader, "win32": _windows_reader, "darwin": _macos_reader}
    if sys.platform not in readers:
        return None
    try:
        read = readers[sys.platform]()
        return read if read() else None
    except OSError:  # such as a chroot without /proc
        return None


def _linux_reader() -> Callable[[], int]:
    from mmap import PAGESIZE

    def read() -> int:
        with open("/proc/self/statm", "rb", buffering=0) as file:
            return PAGESIZE * int(file.read(256).split()[1])

    return read


def _windows_reader() -> Callable[[], int]:
    import ctypes

    class Counters(ctypes.Structure):  # PROCESS_MEMORY_COUNTERS
        _fields_ = (
            ("header", ctypes.c_uint32 * 2),
            ("peak_working_set", ctypes.c_size_t),
            ("working_set", ctypes.c_size_t),
            ("others", ctypes.c_size_t * 6),
        )

    kernel = ctypes.WinDLL("kernel32")  # type: ignore[attr-defined, unused-ignore]
    ask, this_process = kernel.K32GetProcessMemoryInfo, ctypes.c_void_p(-1)

    def read() -> int:
        counters = Counters()
        ask(this_process, ctypes.byref(counters), ctypes.sizeof(counters))
        return int(counters.working_set)

    return read


def _macos_reader() -> Callable[[], int]:
    import ctypes

    ask = ctypes.CDLL("/usr/lib/libproc.dylib").proc_pid_rusage

    def read() -> int:
        usage = (ctypes.c_uint64 * 12)()  # struct rusage_info_v0
        ask(os.getpid(), 0, usage)
        return int(usage[9])  # ri_phys_footprint

    return read
