"""What is at the other end of a standard stream: a terminal, or a pipe that nobody reads any more."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable

if sys.platform == "win32":
    _VIRTUAL_TERMINAL_PROCESSING = 4
    _VIRTUAL_TERMINAL_INPUT = 0x200

    def _console_mode(descriptor: int) -> int | None:
        """None if it is no console."""
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_uint32()
        return mode.value if ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)) else None

    def _set_console_mode(descriptor: int, mode: int) -> bool:
        import ctypes
        import msvcrt

        return bool(ctypes.windll.kernel32.SetConsoleMode(ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), mode))

    def is_terminal(descriptor: int) -> bool:
        return os.isatty(descriptor) and _console_mode(descriptor) is not None  # `isatty` is true of NUL too

    def enable_escape_sequences(descriptor: int) -> bool:
        """Whether it is a terminal that obeys them. A console prints them as text until it is asked."""
        mode = _console_mode(descriptor) if os.isatty(descriptor) else None
        return mode is not None and _set_console_mode(descriptor, mode | _VIRTUAL_TERMINAL_PROCESSING)

    def enter_raw_mode(descriptor: int) -> Callable[[], object]:
        """Have each key arrive as it is typed, with no echo and no signals. Gives the function that undoes it."""
        usual = _console_mode(descriptor) if os.isatty(descriptor) else None
        if usual is None or not _set_console_mode(descriptor, _VIRTUAL_TERMINAL_INPUT):
            raise OSError(errno.ENOTTY, os.strerror(errno.ENOTTY))
        return lambda: _set_console_mode(descriptor, usual)

else:
    is_terminal = enable_escape_sequences = os.isatty

    def enter_raw_mode(descriptor: int) -> Callable[[], object]:
        """Have each key arrive as it is typed, with no echo and no signals. Gives the function that undoes it."""
        import termios
        import tty
        from contextlib import suppress

        def leave() -> None:
            with suppress(termios.error):  # the terminal has gone
                termios.tcsetattr(descriptor, termios.TCSADRAIN, usual)

        try:
            usual = termios.tcgetattr(descriptor)
            tty.setraw(descriptor, termios.TCSADRAIN)
            raw = termios.tcgetattr(descriptor)
            raw[tty.OFLAG] = usual[tty.OFLAG]  # a line feed still starts a new line
            termios.tcsetattr(descriptor, termios.TCSADRAIN, raw)
        except termios.error as error:
            raise OSError(*error.args) from None
        return leave


def is_closed_pipe(error: BaseException) -> bool:
    """Windows reports one as an invalid argument."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)
