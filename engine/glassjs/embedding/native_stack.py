"""How much of the C stack JavaScript may use on this thread.

Built-ins that call back into JavaScript recurse in C, where an overflow ends the process. `agent.native_depth` counts
those levels up to a fixed limit, so on a thread with a small stack the count starts higher.
"""

from __future__ import annotations

import sys
import threading

from glassjs.limits import MAX_NATIVE_DEPTH

CROSSING = 4  # the levels that a call into Python and back counts for

_BYTES_PER_LEVEL = 3072  # `sort` needs the most
_RESERVE = 48 * 1024  # for the host's own calls, and for whatever runs at the deepest level


class _ThisThread(threading.local):
    def __init__(self) -> None:
        is_main = threading.current_thread() is threading.main_thread()
        size = _main_stack_size() if is_main else _stack_size()
        levels = max(size - _RESERVE, size // 4) // _BYTES_PER_LEVEL if size else MAX_NATIVE_DEPTH
        self.first_depth = max(MAX_NATIVE_DEPTH - levels, 0)


def _main_stack_size() -> int:
    if sys.platform == "win32":
        return 2_000_000  # the least that python.exe is linked with
    import resource

    return max(resource.getrlimit(resource.RLIMIT_STACK)[0], 0)


def _stack_size() -> int:
    """Of a thread other than the main one. 0 is Python's default, which is large enough."""
    if sys.platform != "linux":
        size = threading.stack_size()  # asking resets it
        threading.stack_size(size)
        return size
    import ctypes

    libc, attributes, found = ctypes.CDLL(None), (ctypes.c_uint64 * 32)(), ctypes.c_size_t()
    if libc.pthread_getattr_np(ctypes.c_ulong(threading.get_ident()), attributes) == 0:
        libc.pthread_attr_getstacksize(attributes, ctypes.byref(found))
        libc.pthread_attr_destroy(attributes)
    return found.value


this_thread = _ThisThread()
