"""The size of each thread's C stack, whose overflow ends the process. `recursion` keeps the engine within it."""

from __future__ import annotations

import _thread
import os
import sys
from collections.abc import Callable

LARGE = 64 << 20  # enough for anything that the engine's limits allow
_ASSUMED = 1 << 20  # where the system cannot be asked
_RESERVE = 48 << 10  # for the host's own calls, and for whatever runs at the deepest level

# A level is one call from Python back into JavaScript. `sort` needs the most, 3 KB; the rest is for the calls of JIT
# code in between.
BYTES_PER_LEVEL = 4096

_TRASHCAN_SAFE = 2 << 20
_BYTES_PER_FREED_LINK = 256

_size_setting = _thread.allocate_lock()


def usable_bytes() -> int:
    """How much of this thread's stack the engine may use. The system is asked once for each thread."""
    usable = _this_thread.usable
    if not usable:
        size = min(_measure(), LARGE)
        usable = _this_thread.usable = max(size - _RESERVE, size // 4)
        if sys.version_info[:2] == (3, 13) and size < _TRASHCAN_SAFE:
            _fit_trashcan(usable // _BYTES_PER_FREED_LINK)
    return usable


def start_large_thread(function: Callable[[], None]) -> None:
    """Raises RuntimeError where there are no threads, or no memory for one."""

    def begin() -> None:
        _this_thread.usable = LARGE - _RESERVE
        function()

    with _size_setting:
        usual = _thread.stack_size(LARGE)
        try:
            _thread.start_new_thread(begin, ())
        finally:
            _thread.stack_size(usual)


class _ThreadState(_thread._local):
    usable = 0


_this_thread = _ThreadState()


def _measure() -> int:
    try:
        if sys.platform == "win32":
            return _windows_size()
        if _is_main_thread():
            return _main_size()
        return _posix_size() or _configured_size()
    except (ImportError, AttributeError, OSError):  # no `resource`, no ctypes, or a C library without the function
        return _configured_size()


def _is_main_thread() -> bool:
    if sys.platform == "linux":
        return _thread.get_native_id() == os.getpid()
    import threading

    return _thread.get_ident() == threading.main_thread().ident


def _configured_size() -> int:
    with _size_setting:
        size = _thread.stack_size()  # asking resets it
        _thread.stack_size(size)
    return size or _ASSUMED


if sys.platform == "win32":

    def _windows_size() -> int:
        import ctypes

        low, high = ctypes.c_size_t(), ctypes.c_size_t()
        ctypes.WinDLL("kernel32").GetCurrentThreadStackLimits(ctypes.byref(low), ctypes.byref(high))
        return high.value - low.value

else:

    def _main_size() -> int:
        import resource

        size = resource.getrlimit(resource.RLIMIT_STACK)[0]
        return LARGE if size == resource.RLIM_INFINITY else size

    def _posix_size() -> int:
        import ctypes

        libc, thread = ctypes.CDLL(None), ctypes.c_void_p(_thread.get_ident())
        if sys.platform == "darwin":
            libc.pthread_get_stacksize_np.restype = ctypes.c_size_t
            return int(libc.pthread_get_stacksize_np(thread))
        attributes, size = (ctypes.c_uint64 * 32)(), ctypes.c_size_t()
        if libc.pthread_getattr_np(thread, attributes) == 0:
            libc.pthread_attr_getstacksize(attributes, ctypes.byref(size))
            libc.pthread_attr_destroy(attributes)
        return size.value


def _fit_trashcan(depth: int) -> None:
    """Leave this thread only that many levels of C recursion.

    Python 3.13 frees a chain of objects recursively until its budget of C recursion is spent, whatever the size of
    the stack. A program's objects may be freed at any later time, so the budget stays lowered.
    """
    try:
        import ctypes

        enter, leave = ctypes.pythonapi["Py_EnterRecursiveCall"], ctypes.pythonapi["Py_LeaveRecursiveCall"]
    except (ImportError, AttributeError):
        return
    leave.restype = None
    (spent,) = map(_spend_budget, [enter])  # through C, so that returning frees enough budget to call `leave`
    for _ in range(min(depth, spent)):
        leave()


def _spend_budget(enter: Callable[[bytes], object]) -> int:
    spent = 0
    try:
        while True:
            enter(b"")
            spent += 1
    except RecursionError:
        return spent


def _after_fork() -> None:
    global _size_setting
    _size_setting = _thread.allocate_lock()


if hasattr(os, "register_at_fork"):  # in the child, the forking thread looks like a main thread but keeps its stack
    os.register_at_fork(before=usable_bytes, after_in_child=_after_fork)
