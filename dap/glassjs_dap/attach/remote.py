"""The client's end of a connection to a listener."""

from __future__ import annotations

import socket
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Lock, Thread
from typing import Any

from glassjs.debug import DebuggerError
from glassjs_dap.attach.listener import LOOPBACK
from glassjs_dap.wire import Json, Malformed, Wire

ANSWER_SECONDS = 30  # for the first answer: something else may be listening on that port

_GONE: Json = {"success": False, "message": "The program has ended, or has closed its listener"}


class Remote:
    def __init__(self, port: int, on_event: Callable[[Json], None], on_end: Callable[[], None]) -> None:
        try:
            self._socket = socket.create_connection((LOOPBACK, port))
        except (OSError, OverflowError):
            raise DebuggerError(f"Nothing listens on port {port}: the program must call glassjs_dap.listen()") from None
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._wire = Wire(self._socket.makefile("rb"), self._socket.makefile("wb"))
        self._on_event, self._on_end = on_event, on_end
        self._lock = Lock()  # over the next three
        self._answers: dict[int, Future[Json]] = {}
        self._sent = 0
        self._is_gone = False
        Thread(target=self._read, name="relay", daemon=True).start()

    def send(self, command: str, arguments: Json) -> Future[Json]:
        answer: Future[Json] = Future()
        with self._lock:
            if self._is_gone:
                answer.set_result(_GONE)
                return answer
            self._sent += 1
            self._answers[self._sent] = answer
            self._wire.send({"type": "request", "command": command, "arguments": arguments})
        return answer

    def ask(self, command: str, arguments: Json, seconds: float | None = None) -> Json | None:
        try:
            response = self.send(command, arguments).result(seconds)
        except TimeoutError:
            raise DebuggerError("What listens on that port does not answer as a glassjs program would") from None
        if not response.get("success"):
            raise DebuggerError(str(response.get("message")))
        body: Json | None = response.get("body")
        return body

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _read(self) -> None:
        with suppress(EOFError, Malformed):
            while isinstance(message := self._wire.read(), dict):
                self._take(message)
        with self._lock:
            self._is_gone = True
        for answer in self._answers.values():
            answer.set_result(_GONE)
        self._on_end()

    def _take(self, message: dict[str, Any]) -> None:
        if message.get("type") == "event":
            self._on_event(message)
        elif (answer := self._answers.pop(message.get("request_seq", 0), None)) is not None:
            answer.set_result(message)
