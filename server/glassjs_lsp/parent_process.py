"""Watching the editor's process. If it dies while another holds our standard input open, nothing else tells us."""

from __future__ import annotations

import asyncio
import os
import sys

_POLL_SECONDS = 1


def exit_with(process_id: int) -> None:
    """Ends the running event loop with `SystemExit`, as the `exit` notification does."""
    if not _is_running(process_id):
        sys.exit(1)
    asyncio.get_running_loop().call_later(_POLL_SECONDS, exit_with, process_id)


if sys.platform == "win32":
    import _winapi

    def _is_running(process_id: int) -> bool:
        """Here `os.kill` with signal 0 is no probe: it sends Ctrl+C."""
        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, process_id)
        except OSError as error:
            return isinstance(error, PermissionError)
        try:
            return _winapi.WaitForSingleObject(handle, 0) == _winapi.WAIT_TIMEOUT
        finally:
            _winapi.CloseHandle(handle)

else:

    def _is_running(process_id: int) -> bool:
        try:
            os.kill(process_id, 0)
        except OSError as error:
            return isinstance(error, PermissionError)
        return True
