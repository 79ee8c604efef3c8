"""One client's DAP session. A reader thread queues the requests, and the thread in `serve` answers them in order.

The reader thread acts only on what must overtake a slow request: `cancel`, and the requests that end a run.
A request with `background` is overtaken by any other.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from queue import SimpleQueue
from threading import Lock, Thread
from typing import TypeAlias

from glassjs.debug import Commands, Debugger, DebuggerError
from glassjs_dap.arguments import Arguments
from glassjs_dap.dialect import Dialect
from glassjs_dap.events import Events
from glassjs_dap.wire import Json, Malformed, Wire

Handler: TypeAlias = Callable[["Session", Arguments], Json | None]
Handlers: TypeAlias = Mapping[str, Handler]

_ENDINGS = "disconnect", "terminate", "restart"
_REFUSED, _INTERNAL_ERROR = 1, 2  # the ids of errors


def _failure(number: int, text: str) -> Json:
    """The text goes in a variable, because a client would take braces in the format for placeholders."""
    error = {"id": number, "format": "{reason}", "variables": {"reason": text}}
    return {"success": False, "message": text, "body": {"error": error}}


class Session:
    def __init__(self, wire: Wire, handlers: Handlers) -> None:
        self.wire = wire
        self.events = Events(wire)
        self.debugger = Debugger(self.events)
        self.commands = Commands()
        self.launch_arguments: Arguments | None = None
        self.is_initialized = self.is_configured = self.is_over = False
        self._handlers = handlers
        self._requests: SimpleQueue[Json | None] = SimpleQueue()
        self._lock = Lock()  # over the next two
        self._waiting: dict[int, bool] = {}  # whether each request in the queue has been cancelled
        self._current: int | None = None
        self._background: list[int] = []  # those that have come since the last request that is not
        self._client_failure: str | None = None  # why it is no use to wait for what `ask_client` has asked

    @property
    def dialect(self) -> Dialect:
        return self.events.dialect

    def serve(self) -> None:
        """Answer requests until the client disconnects or its stream ends."""
        Thread(target=self._read, name="reader", daemon=True).start()
        while not self.is_over and (request := self._requests.get()) is not None:
            with self.wire.holding_events():
                self.wire.send(self._respond(request))

    def ask_client(self, command: str, arguments: Json) -> None:
        """Send a reverse request. While waiting for its effect, call `check_client_request`."""
        self._client_failure = None
        self.wire.send({"type": "request", "command": command, "arguments": arguments})

    def check_client_request(self) -> None:
        if self._client_failure is not None:
            raise DebuggerError(self._client_failure)

    def _read(self) -> None:
        while True:
            try:
                self._take(self.wire.read())
            except Malformed as error:
                self.events.output("important", f"glassjs-dap: a message was ignored: {error}\n")
            except EOFError:
                self._cancel(self._current)
                self._requests.put(None)
                return

    def _take(self, message: object) -> None:
        if isinstance(message, dict) and message.get("type") in ("response", "event"):
            if message.get("success") is False:
                self._client_failure = f"The editor has refused {message.get('command')}: {message.get('message')}"
            return
        if not isinstance(message, dict) or type(message.get("seq")) is not int:
            raise Malformed('a request is an object with a "seq" and a "command"')
        command, arguments = message.get("command"), message.get("arguments")
        if command in _ENDINGS:
            self._cancel(self._current)
        elif command == "cancel" and isinstance(arguments, dict):
            if "progressId" in arguments:
                self.debugger.cancel()
            self._cancel(arguments.get("requestId"))
        if isinstance(arguments, dict) and arguments.get("background") is True:
            self._background.append(message["seq"])
        elif command != "cancel":
            while self._background:
                self._cancel(self._background.pop())
        with self._lock:
            self._waiting[message["seq"]] = False
        self._requests.put(message)

    def _cancel(self, number: object) -> None:
        with self._lock:
            if number is not None and number == self._current:
                self._client_failure = "cancelled"
                self.debugger.cancel()
            elif type(number) is int and number in self._waiting:
                self._waiting[number] = True

    def _respond(self, request: Json) -> Json:
        command = request.get("command")
        head = {"type": "response", "request_seq": request["seq"], "command": str(command)}
        try:
            body = self._answer(request, head["command"])
        except DebuggerError as refusal:
            return {**head, **_failure(_REFUSED, str(refusal))}
        except Exception as error:
            return {**head, **_failure(_INTERNAL_ERROR, f"Internal error: {error!r}")}
        finally:
            self.events.is_quiet = False
            with self._lock:
                self._current = None
        return {**head, "success": True, **({} if body is None else {"body": body})}

    def _answer(self, request: Json, command: str) -> Json | None:
        with self._lock:
            self._current = request["seq"]
            if self._waiting.pop(request["seq"], False):
                raise DebuggerError("cancelled")
            self.debugger.forget_cancel()
        if command not in self._handlers:
            raise DebuggerError(f"Unknown request: {command}")
        if not self.is_initialized and command not in ("initialize", "disconnect"):
            raise DebuggerError('"initialize" must come first')
        fields = request.get("arguments")
        arguments = Arguments({} if fields is None else fields)
        self.events.is_quiet = arguments.flag("quiet")
        return self._handlers[command](self, arguments)
