"""An authenticating proxy in front of debugpy, whose own port would let any local user run code.

A client sends `initialize` before the `attach` that brings the token, so we answer it from debugpy's first answer.
"""

from __future__ import annotations

import socket
from collections.abc import Callable
from contextlib import suppress
from threading import Condition, Event, Lock, Thread
from typing import BinaryIO, cast

from glassjs.debug.attaching import Attachment
from glassjs_dap.attach.connection import Connection
from glassjs_dap.attach.debugpy_bridge import hide_thread
from glassjs_dap.attach.listener import Listener
from glassjs_dap.wire import Json, Malformed, Wire

_OUR_REQUEST = -1  # a sequence number that no client uses
_SHUTDOWN_SECONDS = 2


class PythonListener(Listener):
    def __init__(self, attachment: Attachment, tracer: socket.socket) -> None:
        super().__init__(attachment)
        self.tracer = Wire(tracer.makefile("rb"), tracer.makefile("wb"))
        self.client: PythonClientSession | None = None
        self.client_lock = Lock()
        self.request("initialize", {"adapterID": "debugpy"})
        while (answer := cast("Json", self.tracer.read())).get("type") != "response":
            pass
        self.capabilities: Json = {name: value for name, value in answer["body"].items() if name != "pydevd"}
        self._start_thread(self._pass_to_client, "glassjs debugpy proxy")

    def request(self, command: str, arguments: Json) -> None:
        self.tracer.send({"seq": _OUR_REQUEST, "type": "request", "command": command, "arguments": arguments})

    def _new_client(self, connection: Connection) -> PythonClientSession:
        return PythonClientSession(self, connection)

    def _start_thread(self, work: Callable[[], None], name: str) -> None:
        hide_thread(Thread(target=work, name=name, daemon=True)).start()

    def _pass_to_client(self) -> None:
        with suppress(EOFError, Malformed):
            while isinstance(message := self.tracer.read(), dict):
                if (client := self.client) is not None and message.get("request_seq") != _OUR_REQUEST:
                    client.deliver(message)


class PythonClientSession:
    """One connection. It is unauthenticated until its `attach` brings the token, and is then relayed to debugpy."""

    def __init__(self, listener: PythonListener, connection: Connection) -> None:
        self._listener = listener
        self.connection = connection
        self.is_over = Event()
        stream = cast("BinaryIO", connection)
        self._wire = Wire(stream, stream)
        self._unanswered: set[int] = set()
        self._answered = Condition()

    def serve(self) -> None:
        try:
            with suppress(EOFError, Malformed):
                while isinstance(request := self._wire.read(), dict) and type(request.get("seq")) is int:
                    if self.connection.is_authenticated:
                        self._pass_to_debugpy(request)
                    else:
                        self._answer_unauthenticated(request)
        finally:
            if self._listener.client is self:
                self._listener.request("disconnect", {})  # so that a paused program runs on
                self._listener.client = None
            self.connection.close()
            self.is_over.set()

    def deliver(self, message: Json) -> None:
        self._wire.send({name: value for name, value in message.items() if name != "seq"})
        with self._answered:
            self._unanswered.discard(message.get("request_seq", _OUR_REQUEST))
            self._answered.notify()

    def send_event(self, event: str, body: Json | None = None) -> None:
        if self.connection.is_authenticated:
            self._wire.event(event, body)

    def end(self) -> None:
        """Disconnect, after answering any request in progress: that may be the `continue` that let the program end."""
        with self._answered:
            self._answered.wait_for(lambda: not self._unanswered or self.is_over.is_set(), _SHUTDOWN_SECONDS)
        self.send_event("terminated")
        self.connection.hang_up()

    def _answer_unauthenticated(self, request: Json) -> None:
        command, arguments = request.get("command"), request.get("arguments")
        if command == "initialize":
            self._respond(request, success=True, body=self._listener.capabilities)
        elif command != "attach":
            self._refuse(request, '"attach" with the token must come first')
        elif not self._listener.is_token(str(arguments.get("token")) if isinstance(arguments, dict) else ""):
            self._refuse(request, 'The "token" is wrong: it is in the configuration that glassjs has sent')
            raise EOFError
        elif self._become_client():
            self._pass_to_debugpy(request)
        else:
            self._refuse(request, "Another debugger is attached")

    def _become_client(self) -> bool:
        with self._listener.client_lock:
            if self._listener.client is None:
                self._listener.client, self.connection.is_authenticated = self, True
        return self.connection.is_authenticated

    def _pass_to_debugpy(self, request: Json) -> None:
        if request.get("command") == "pause":
            request["arguments"] = {"threadId": "*"}  # debugpy reports a stop as that of all threads
        with self._answered:
            self._unanswered.add(request["seq"])
        self._listener.tracer.send(request)

    def _refuse(self, request: Json, message: str) -> None:
        self._respond(request, success=False, message=message, body={"error": {"id": 1, "format": message}})

    def _respond(self, request: Json, **fields: object) -> None:
        head = {"type": "response", "request_seq": request["seq"], "command": str(request.get("command"))}
        self._wire.send(head | fields)
