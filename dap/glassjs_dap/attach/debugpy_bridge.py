"""Mixed-mode stepping between JavaScript and Python. Only this module uses the internals of pydevd, debugpy's tracer.

While JavaScript runs, Python's tracing is off, since it would slow the engine many times over, and pydevd's step is
saved. At each call between the languages, the active step is handed from one debugger to the other.
"""

from __future__ import annotations

import os
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import debugpy

from glassjs_dap.attach.listener import LOOPBACK

_NO_STEP = -1


@dataclass
class _CrossCall:
    is_stepping: bool = False
    has_paused: bool = False


def hide_thread(thread: threading.Thread) -> threading.Thread:
    """Hide a thread from pydevd, so that the thread keeps serving the editor while Python is paused."""
    vars(thread).update(pydev_do_not_trace=True, is_pydev_daemon_thread=True)
    return thread


def hide_threads() -> None:
    """Hide every thread but the main one. Before the program starts, all of them are the adapter's."""
    for thread in threading.enumerate():
        if thread is not threading.main_thread():
            hide_thread(thread)


class DebugpyBridge:
    def __init__(self) -> None:
        import_module("debugpy.server")  # it puts pydevd on the path
        self._pydevd: Any = import_module("pydevd")
        self._commands: Any = import_module("_pydevd_bundle.pydevd_comm_constants")

    def start_tracer(self) -> socket.socket:
        """Start pydevd, and return the only DAP connection to it. No port stays open, and no process is started."""
        with socket.create_server((LOOPBACK, 0)) as server:
            self._pydevd.settrace(
                LOOPBACK,
                port=server.getsockname()[1],
                suspend=False,
                wait_for_ready_to_run=False,
                notify_stdin=False,
                dont_trace_start_patterns=(os.path.dirname(debugpy.__file__),),
            )
            tracer_address = self._pydevd.get_global_debugger()._client_socket.getsockname()
            while True:
                peer, address = server.accept()
                if address == tracer_address:
                    peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    return peer
                peer.close()

    def _tracing(self) -> tuple[Any, Any] | None:
        """The tracer, and its record of this thread.

        None if no client is connected, or during a client's evaluation.
        """
        if not debugpy.is_client_connected():
            return None
        thread_info = self._pydevd.set_additional_thread_info(threading.current_thread())
        return None if thread_info.is_in_wait_loop else (self._pydevd.get_global_debugger(), thread_info)

    @contextmanager
    def in_javascript(self) -> Iterator[_CrossCall]:
        tracing = self._tracing()
        if tracing is None:
            yield _CrossCall()
            return
        tracer, thread_info = tracing
        tracer.disable_tracing()
        step = thread_info.pydev_original_step_cmd, thread_info.pydev_step_cmd, thread_info.pydev_step_stop
        call = _CrossCall(step[0] in (self._commands.CMD_STEP_INTO, self._commands.CMD_STEP_INTO_MY_CODE))
        self._set_step(thread_info, _NO_STEP, _NO_STEP)
        try:
            yield call
        finally:
            if call.is_stepping:
                self._stop_in_next_line(tracer, thread_info)
            elif not call.has_paused:
                self._set_step(thread_info, *step)
            self._trace(tracer, thread_info)

    @contextmanager
    def in_python(self, steps_in: bool) -> Iterator[_CrossCall]:
        tracing, call = self._tracing(), _CrossCall()
        if tracing is None:
            yield call
            return
        tracer, thread_info = tracing
        marks = vars(threading.current_thread())
        marks.pop("stop_reason", None)  # pydevd sets it at each stop
        if steps_in:
            self._stop_in_next_line(tracer, thread_info)
        self._trace(tracer, thread_info)
        try:
            yield call
        finally:
            tracer.disable_tracing()
            call.has_paused, call.is_stepping = "stop_reason" in marks, thread_info.pydev_step_cmd != _NO_STEP
            self._set_step(thread_info, _NO_STEP, _NO_STEP)

    def _stop_in_next_line(self, tracer: Any, thread_info: Any) -> None:
        """Stop at the next line of the user's Python. The debug configuration hides the engine's files."""
        commands = self._commands
        command = commands.CMD_STEP_INTO_MY_CODE if tracer.get_use_libraries_filter() else commands.CMD_STEP_INTO
        thread_info.step_in_initial_location = None
        self._set_step(thread_info, command, command)

    def _set_step(self, thread_info: Any, original: int, command: int, frame: object = None) -> None:
        if thread_info.pydev_state == self._pydevd.STATE_RUN:  # otherwise the user has asked for a pause
            thread_info.pydev_original_step_cmd, thread_info.pydev_step_cmd, thread_info.pydev_step_stop = (
                original,
                command,
                frame,
            )
            thread_info.update_stepping_info()

    def _trace(self, tracer: Any, thread_info: Any) -> None:
        tracer.enable_tracing()
        if thread_info.pydev_step_cmd != _NO_STEP:
            tracer.set_trace_for_frame_and_parents(threading.get_ident(), sys._getframe())
            if self._pydevd.PYDEVD_USE_SYS_MONITORING:
                self._pydevd.pydevd_sys_monitoring.update_monitor_events(suspend_requested=True)
                self._pydevd.pydevd_sys_monitoring.restart_events()
