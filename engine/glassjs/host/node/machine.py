"""The machine's processors, memory and age, asked of each system in its own way."""

from __future__ import annotations

import ctypes
import os
import platform
import re
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

_TIMES = "user", "nice", "sys", "idle", "irq"


def _processor(model: str, megahertz: float, milliseconds: list[int]) -> dict[str, Any]:
    return {"model": model, "speed": int(megahertz), "times": dict(zip(_TIMES, milliseconds, strict=True))}


def processors() -> list[dict[str, Any]]:
    """Only Linux tells their speeds and times."""
    with suppress(OSError):
        facts, ticks = Path("/proc/cpuinfo").read_text(), Path("/proc/stat").read_text()
        model = [*re.findall(r"(?m)^model name\s*: (.*)", facts), "unknown"][0]
        speed = float([*re.findall(r"(?m)^cpu MHz\s*: (.*)", facts), 0][0])
        rows = (row.split() for row in re.findall(r"(?m)^cpu\d+ (.*)", ticks))
        return [_processor(model, speed, [10 * int(row[column]) for column in (0, 1, 2, 3, 5)]) for row in rows]
    return [_processor(platform.processor(), 0, [0] * len(_TIMES))] * (os.cpu_count() or 1)


if sys.platform == "win32":

    def memory() -> tuple[int, int]:
        """The bytes in all, and those that are free."""
        status = (ctypes.c_uint64 * 8)(64)  # MEMORYSTATUSEX, which starts with its size
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return status[1], status[2]

    def uptime() -> float:
        ask = ctypes.WinDLL("kernel32").GetTickCount64
        ask.restype = ctypes.c_uint64
        return float(ask() / 1000)

else:

    def memory() -> tuple[int, int]:
        """The bytes in all, and those that are free."""
        page = os.sysconf("SC_PAGE_SIZE")
        total = page * os.sysconf("SC_PHYS_PAGES")
        if sys.platform == "darwin":
            pages, size = ctypes.c_uint32(), ctypes.c_size_t(4)
            ctypes.CDLL(None).sysctlbyname(b"vm.page_free_count", ctypes.byref(pages), ctypes.byref(size), None, 0)
            return total, page * pages.value
        available = re.findall(r"MemAvailable:\s*(\d+)", Path("/proc/meminfo").read_text())
        return total, int(available[0]) << 10 if available else page * os.sysconf("SC_AVPHYS_PAGES")

    def uptime() -> float:
        return round(time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)), 2)
