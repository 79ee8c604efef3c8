"""The clocks, in seconds. Before Python 3.13, `time.monotonic` and `time.time` tick only every 15 ms on Windows."""

from __future__ import annotations

import sys
import time

monotonic = time.perf_counter  # elsewhere, the two are one clock

if sys.platform == "win32" and sys.version_info < (3, 13):
    _TICKS_PER_SECOND = 10**7
    _TICKS_BEFORE_1970 = 11_644_473_600 * _TICKS_PER_SECOND  # Windows counts from 1601

    def wall_time() -> float:
        import ctypes

        ticks = ctypes.c_int64()
        ctypes.windll.kernel32.GetSystemTimePreciseAsFileTime(ctypes.byref(ticks))
        return (ticks.value - _TICKS_BEFORE_1970) / _TICKS_PER_SECOND

else:
    wall_time = time.time
