"""The adapter's end of a terminal. Its port is on loopback, and open only until the relay has shown the token."""

from __future__ import annotations

import json
import os
import secrets
import socket
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from time import monotonic
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from glassjs.debug import DebuggerError
from glassjs_dap.attach.connection import Connection
from glassjs_dap.attach.listener import LOOPBACK, MOST_UNAUTHENTICATED
from glassjs_dap.wire import Json, Malformed, Wire

if TYPE_CHECKING:
    from glassjs_dap.session import Session

_START_SECONDS = 60
_ACCEPT_SECONDS = 0.02


class RemoteTerminal:
    """One thread receives from the relay. The program's thread, and those of its children, send to it."""

    def __init__(self, connection: Connection, wire: Wire, hello: Json, on_signal: Callable[[str], None]) -> None:
        self._connection, self._wire, self._on_signal = connection, wire, on_signal
        self.size = _size_in(hello)
        self._typed, self._typing = os.pipe()
        self._lock = Lock()  # over `_typing`, which is -1 once the input has ended
        self._is_reading = self._is_gone = self._is_closed = False
        Thread(target=self._receive, name="terminal", daemon=True).start()

    def input_descriptor(self) -> int:
        if not self._is_reading:
            self._is_reading = True
            self._wire.send({"read": True})
        return self._typed

    def end_input(self) -> None:
        """While `_type` has the lock, the pipe is not empty, so no reader is waiting."""
        if self._lock.acquire(timeout=_ACCEPT_SECONDS):
            typing, self._typing = self._typing, -1
            self._lock.release()
            if typing >= 0:
                os.close(typing)

    def write(self, text: str) -> bool:
        if not self._is_gone:
            self._wire.send({"output": text})
        return not self._is_gone

    def set_raw_mode(self, is_raw: bool) -> None:
        self._wire.send({"raw": is_raw})

    def close(self) -> None:
        if not self._is_closed:
            self._is_closed = self._is_gone = True
            self._connection.hang_up(socket.SHUT_WR)  # the relay first shows what it has been sent
            self.end_input()
            os.close(self._typed)

    def _receive(self) -> None:
        with suppress(EOFError, Malformed, OSError):
            while isinstance(message := self._wire.read(), dict):
                if "signal" in message:
                    self.size = _size_in(message) or self.size
                    self._on_signal(str(message["signal"]))
                elif message.get("input"):
                    self._type(str(message["input"]).encode("latin-1", "replace"))
                else:
                    self.end_input()
        self._is_gone = True
        self.end_input()
        self._connection.close()

    def _type(self, data: bytes) -> None:
        with self._lock:
            while data and self._typing >= 0:
                data = data[os.write(self._typing, data) :]


def _size_in(message: Json) -> tuple[int, int] | None:
    match message.get("size"):
        case [int(columns), int(rows)]:
            return columns, rows
    return None


def open_terminal(session: Session, kind: str, title: str, on_signal: Callable[[str], None]) -> RemoteTerminal:
    """The token travels in a file that only this user can read, because anyone can see a command line."""
    token = secrets.token_hex(16)
    with socket.create_server((LOOPBACK, 0)) as server, tempfile.TemporaryDirectory(prefix="glassjs-") as folder:
        path = os.path.join(folder, "terminal.json")
        with open(path, "w", encoding="utf-8") as file:
            json.dump({"host": LOOPBACK, "port": server.getsockname()[1], "token": token}, file)
        command = [sys.executable, "-P", "-m", "glassjs_dap.terminal.relay", path]
        variables = {name: os.environ[name] for name in ("PYTHONPATH",) if name in os.environ}
        arguments = {"kind": kind, "title": title, "cwd": os.getcwd(), "args": command, "env": variables}
        session.ask_client("runInTerminal", arguments)
        return RemoteTerminal(*_await_relay(session, server, token), on_signal)


def _await_relay(session: Session, server: socket.socket, token: str) -> tuple[Connection, Wire, Json]:
    """Each caller is greeted on a thread of its own, so that a silent one cannot keep the relay out."""
    admitted: SimpleQueue[tuple[Connection, Wire, Json]] = SimpleQueue()
    callers: deque[Connection] = deque()
    deadline = monotonic() + _START_SECONDS
    server.settimeout(_ACCEPT_SECONDS)
    try:
        while monotonic() < deadline:
            with suppress(Empty):
                return admitted.get_nowait()
            session.check_client_request()
            with suppress(OSError):
                callers.append(Connection(server.accept()[0]))
                Thread(target=_greet, args=(callers[-1], token, admitted), daemon=True).start()
            if len(callers) > MOST_UNAUTHENTICATED and not (oldest := callers.popleft()).is_authenticated:
                oldest.hang_up()
        raise DebuggerError(f"The terminal has not started within {_START_SECONDS} seconds")
    finally:
        for caller in callers:
            if not caller.is_authenticated:
                caller.hang_up()


def _greet(connection: Connection, token: str, admitted: SimpleQueue[tuple[Connection, Wire, Json]]) -> None:
    wire = Wire(cast("BinaryIO", connection), cast("BinaryIO", connection))
    with suppress(EOFError, Malformed):
        hello: Any = wire.read()
        given = hello.get("token") if isinstance(hello, dict) else None
        if isinstance(given, str) and secrets.compare_digest(given.encode(errors="replace"), token.encode()):
            connection.is_authenticated = True
            return admitted.put((connection, wire, hello))
    connection.close()
