"""One client's connection to a listener. Only `initialize` is served until `attach` brings the token."""

from __future__ import annotations

import socket
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, BinaryIO, NoReturn, cast

from glassjs.debug import DebuggerError
from glassjs.debug.attaching import AttachedDebugger
from glassjs_dap.arguments import Arguments
from glassjs_dap.attach.connection import Connection
from glassjs_dap.dialect import Dialect
from glassjs_dap.events import THREAD
from glassjs_dap.requests import HANDLERS
from glassjs_dap.requests.lifecycle import CAPABILITIES
from glassjs_dap.session import Handler, Session
from glassjs_dap.wire import Json, Wire

if TYPE_CHECKING:
    from glassjs_dap.attach.listener import Listener

START_PYTHON = "glassjs/startPythonDebugger"  # an event: start a debugpy session with this configuration
SKIP_PYTHON = "glassjs/skipPythonDebugger"  # a request: that cannot be done, so run without

WITHHELD: Json = dict.fromkeys(("supportsRestartRequest", "supportsTerminateRequest"), False)

_SHUTDOWN_SECONDS = 2


def _refuse_to_end_the_host(session: Session, arguments: Arguments) -> NoReturn:
    raise DebuggerError("The program belongs to its Python host: a debugger can only attach and disconnect")


class ClientSession:
    def __init__(self, listener: Listener, connection: Connection) -> None:
        self._listener = listener
        self.connection = connection
        self.is_over = Event()
        gated = {
            **HANDLERS,
            **listener.extra_handlers,
            **dict.fromkeys(("launch", "restart", "terminate"), _refuse_to_end_the_host),
            "configurationDone": self._configuration_done,
        }
        handlers: dict[str, Handler] = {command: partial(self._gate, handler) for command, handler in gated.items()}
        handlers.update(initialize=self._initialize, attach=self._attach)
        stream = cast("BinaryIO", connection)
        self._session = session = Session(Wire(stream, stream), handlers)
        resumed = partial(session.wire.event, "continued", {"threadId": THREAD, "allThreadsContinued": True})
        session.debugger = self._debugger = AttachedDebugger(session.events, listener.attachment, resumed)

    def serve(self) -> None:
        try:
            self._session.serve()
        finally:
            self._debugger.leave()
            self.connection.close()
            self.is_over.set()

    def send_event(self, event: str, body: Json | None = None) -> None:
        if self.connection.is_authenticated:
            self._session.wire.event(event, body)

    def end(self) -> None:
        """Disconnect, after answering any request in progress: that may be the `continue` that let the program end."""
        self.send_event("terminated")
        self.connection.hang_up(socket.SHUT_RD)
        self.is_over.wait(_SHUTDOWN_SECONDS)
        self.connection.hang_up()

    def _gate(self, handler: Handler, session: Session, arguments: Arguments) -> Json | None:
        if not self.connection.is_authenticated:
            raise DebuggerError('"attach" with the token must come first')
        return handler(session, arguments)

    def _initialize(self, session: Session, arguments: Arguments) -> Json:
        if session.is_initialized:
            raise DebuggerError("The session has been initialized already")
        session.events.dialect, session.is_initialized = Dialect(arguments), True
        return CAPABILITIES | WITHHELD

    def _attach(self, session: Session, arguments: Arguments) -> None:
        if self.connection.is_authenticated:
            raise DebuggerError("The debugger is attached already")
        if not self._listener.is_token(arguments.text("token")):
            session.is_over = True
            raise DebuggerError(
                'The "token" is wrong: it is that of the object which glassjs_dap.listen() has returned'
            )
        self._debugger.join(arguments.each("skipFiles", str), arguments.flag("record", True))
        self.connection.is_authenticated = True
        if arguments.flag("stopOnEntry"):
            self._debugger.pause()
        if not arguments.flag("record", True):
            session.wire.event("capabilities", {"capabilities": {"supportsStepBack": False}})
        session.wire.event("initialized")

    def _configuration_done(self, session: Session, arguments: Arguments) -> None:
        self._listener.is_configured.set()
