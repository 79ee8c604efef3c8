"""`glassjs run --stop-when`: Ctrl+C for a parent process that cannot send a signal, as on Windows."""

from __future__ import annotations

import os
import signal
import threading
import time

_POLL_SECONDS = 0.1


def interrupt_when_exists(path: str) -> None:
    def watch(path: str) -> None:
        while not os.path.exists(path):
            time.sleep(_POLL_SECONDS)
        if hasattr(signal, "pthread_kill"):  # which also wakes the main thread from a wait
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)
        else:
            signal.raise_signal(signal.SIGINT)

    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:  # as a shell leaves it for a job in the background
        signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=watch, args=(os.path.abspath(path),), daemon=True).start()
