"""Runs an unchanged Python program under both debuggers: `python -m glassjs_dap.attach.launcher FILE [ARGUMENT ...]`.

The first line of output is JSON with the listener's port and token. Once a client has attached, the launcher sends that
client the port and the token for debugpy, and waits for debugpy's client too.
"""

from __future__ import annotations

import json
import os
import runpy
import sys
import traceback
from threading import Event

import debugpy

import glassjs
import glassjs_dap
from glassjs.debug.attaching import Attachment
from glassjs_dap.attach.client_session import SKIP_PYTHON, START_PYTHON
from glassjs_dap.attach.debugpy_bridge import DebugpyBridge, hide_threads
from glassjs_dap.attach.listener import LOOPBACK, Listener
from glassjs_dap.attach.python_listener import PythonListener
from glassjs_dap.wire import Json

_POLL_SECONDS = 0.02


def _python_configuration(listener: Listener) -> Json:
    folders = (os.path.dirname(package.__file__ or "") for package in (glassjs, glassjs_dap))
    return {
        "type": "debugpy",
        "request": "attach",
        "name": "Python",
        "connect": {"host": LOOPBACK, "port": listener.port},
        "token": listener.token,
        "rules": [{"path": os.path.join(folder, "**"), "include": False} for folder in folders],
    }


def _wait_for_both_debuggers() -> None:
    bridge = DebugpyBridge()
    attachment, is_skipped = Attachment(bridge), Event()
    attachment.open_all()
    listener = Listener(attachment)
    listener.extra_handlers = {SKIP_PYTHON: lambda session, arguments: is_skipped.set()}
    listener.start()
    print(json.dumps({"port": listener.port, "token": listener.token}), flush=True)
    listener.wait()
    hide_threads()
    python_listener = PythonListener(attachment, bridge.start_tracer())
    python_listener.start()
    listener.send_event(START_PYTHON, {"configuration": _python_configuration(python_listener)})
    while attachment.debugger is not None and not debugpy.is_client_connected() and not is_skipped.wait(_POLL_SECONDS):
        pass


def _report(kind: type[BaseException], error: BaseException, _: object) -> None:
    """Print an uncaught exception as Python would, without the launcher's frames."""
    trace = error.__traceback__
    while trace is not None and trace.tb_frame.f_globals.get("__file__") != sys.argv[0]:
        trace = trace.tb_next
    traceback.print_exception(kind, error, trace)


def main() -> None:
    _wait_for_both_debuggers()
    sys.argv[:] = sys.argv[1:]
    sys.path.insert(0, os.path.dirname(os.path.realpath(sys.argv[0])))
    sys.excepthook = _report
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main()
