"""What is at the other end of a standard stream: a terminal, or a pipe that nobody reads any more."""

from __future__ import annotations

import errno
import os
import sys

if sys.platform == "win32":
    _VIRTUAL_TERMINAL_PROCESSING = 4

    def _console_mode(descriptor: int, added: int = 0) -> bool:
        """Whether it is a console, and could be given the added mode."""
        import ctypes
        import msvcrt

        kernel, mode = ctypes.windll.kernel32, ctypes.c_uint32()
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        if not kernel.GetConsoleMode(handle, ctypes.byref(mode)):
            return False
        return not added or bool(kernel.SetConsoleMode(handle, mode.value | added))

    def is_terminal(descriptor: int) -> bool:
        return os.isatty(descriptor) and _console_mode(descriptor)  # `isatty` is true of NUL too

    def enable_escape_sequences(descriptor: int) -> bool:
        """Whether it is a terminal that obeys them. A console prints them as text until it is asked."""
        return os.isatty(descriptor) and _console_mode(descriptor, _VIRTUAL_TERMINAL_PROCESSING)

else:
    is_terminal = enable_escape_sequences = os.isatty


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports one as an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)
