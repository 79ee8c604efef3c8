"""What runs in the editor's terminal: it shows the program's output, and passes on keys, Ctrl+C and a new size."""

from __future__ import annotations

import json
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, cast

from glassjs.standard_streams import enable_escape_sequences, enter_raw_mode, is_terminal
from glassjs_dap.wire import Json, Malformed, Wire


def main(path: str) -> int:
    try:
        with open(path, encoding="utf-8") as file:
            address = json.load(file)
        peer = socket.create_connection((address["host"], address["port"]))
    except OSError:
        print("glassjs: the debug session that this command was for has ended", file=sys.stderr)
        return 1
    peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    wire = Wire(cast("BinaryIO", peer.makefile("rb")), cast("BinaryIO", peer.makefile("wb", buffering=0)))
    outbox: SimpleQueue[Json] = SimpleQueue()  # a signal's handler must not write in the middle of a message
    for name in "SIGINT", "SIGWINCH":
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: _report_signal(outbox, number))
    wire.send({"token": address["token"], "size": _size()})
    Thread(target=_send_all, args=(wire, outbox), daemon=True).start()
    _obey(wire, outbox)
    return 0


def _size() -> list[int] | None:
    return list(os.get_terminal_size(1)) if is_terminal(0) and enable_escape_sequences(1) else None


def _report_signal(outbox: SimpleQueue[Json], number: int) -> None:
    outbox.put({"signal": signal.Signals(number).name, "size": _size()})


def _send_all(wire: Wire, outbox: SimpleQueue[Json]) -> None:
    while True:
        wire.send(outbox.get())


def _pass_on_input(outbox: SimpleQueue[Json]) -> None:
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keys:
        while data := keys.read(4096):
            outbox.put({"input": data.decode("latin-1")})
    outbox.put({"input": ""})


def _obey(wire: Wire, outbox: SimpleQueue[Json]) -> None:
    leave_raw_mode: Callable[[], object] | None = None
    try:
        while True:
            message: Any = wire.read()
            if "output" in message:
                sys.stdout.buffer.write(message["output"].encode(errors="replace"))
                sys.stdout.buffer.flush()
            elif "read" in message:
                Thread(target=_pass_on_input, args=(outbox,), daemon=True).start()
            elif message["raw"]:
                leave_raw_mode = leave_raw_mode or enter_raw_mode(0)
            elif leave_raw_mode is not None:
                leave_raw_mode()
                leave_raw_mode = None
    except (EOFError, Malformed, OSError):
        if leave_raw_mode is not None:
            leave_raw_mode()


if __name__ == "__main__":
    os._exit(main(sys.argv[1]))  # a thread may still be waiting for a key
