"""`glassjs-dap`: the debug adapter, on standard input and output."""

from __future__ import annotations

import argparse
import gc
import os
import sys
import threading

from glassjs import __version__
from glassjs.limits import YOUNG_OBJECTS
from glassjs_dap.attach.relay import Relay
from glassjs_dap.requests import HANDLERS
from glassjs_dap.session import Session
from glassjs_dap.wire import Wire

_STACK_BYTES = 64 << 20  # for the program's thread, where macOS and musl give far less than the engine needs


def main() -> None:
    parser = argparse.ArgumentParser(prog="glassjs-dap", description="The glassjs debug adapter. An editor starts it.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.parse_args()
    gc.set_threshold(YOUNG_OBJECTS)
    threading.stack_size(_STACK_BYTES)
    relay = Relay(HANDLERS)
    session = Session(_take_standard_streams(), relay.handlers)
    session.serve()
    session.debugger.close()
    relay.close()
    sys.stderr.flush()
    os._exit(0)  # the program may still be running, and freeing a large heap would only keep the editor waiting


def _take_standard_streams() -> Wire:
    """The program must neither read the protocol as its input nor write into it."""
    wire = Wire(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"))
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return wire
