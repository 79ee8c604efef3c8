"""`glassjs-lsp`: the language server's process."""

from __future__ import annotations

import argparse
import gc
import logging
import os
import signal
import sys
import threading
from typing import NoReturn

from glassjs import __version__

_THREAD_STACK = 64 * 1024 * 1024  # for sources that nest as deeply as the engine allows
_RECURSION_LIMIT = 8_000  # an outline is as deep as its source, and pygls converts it recursively


def main() -> NoReturn:
    parser = argparse.ArgumentParser("glassjs-lsp", description="The glassjs language server. An editor starts it.")
    parser.add_argument("--version", action="version", version=f"glassjs-lsp {__version__}")
    parser.add_argument("--stdio", action="store_true", help="speak on standard input and output, as it always does")
    parser.add_argument("--clientProcessId", type=int, metavar="ID", help="end when this process does")
    options = parser.parse_args()

    from glassjs_lsp.server import Server  # pygls is slow to import, and --help needs none of it

    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs each refused request with a traceback
    threading.stack_size(_THREAD_STACK)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    wire, sys.stdout = sys.stdout.buffer, sys.stderr
    server = Server(options.clientProcessId)
    gc.freeze()
    # A tree is many objects that all survive, so the default looks at them too often. With a much lower threshold,
    # compiling postpones the old passes for several edits, and their dead trees are then freed in one long pause.
    gc.set_threshold(250_000, 1, 1)
    status = server.serve(sys.stdin.buffer, wire)
    os._exit(status)  # without waiting for the threads that are still reading or analysing
