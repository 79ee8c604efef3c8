"""`listen`: a loopback DAP server, where one client at a time, with the token, debugs a program's contexts."""

from __future__ import annotations

import atexit
import os
import secrets
import socket
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import TYPE_CHECKING, Self

from glassjs.debug.attaching import Attachment
from glassjs_dap.attach.connection import Connection

if TYPE_CHECKING:
    from glassjs import Context
    from glassjs_dap.attach.client_session import ClientSession
    from glassjs_dap.attach.python_listener import PythonClientSession
    from glassjs_dap.session import Handlers
    from glassjs_dap.wire import Json

LOOPBACK = "127.0.0.1"

MOST_UNAUTHENTICATED = 16
_SHORTEST_TOKEN = 16
_ACCEPT_SECONDS = 0.5  # closing a socket does not wake the thread that accepts on every system


def listen(context: Context, port: int = 0, wait: bool = False, *, token: str | None = None) -> Listener:
    """Let a debugger attach to a context. Port 0 takes any that is free, and the token is random unless one is given.

    With `wait`, print both on stderr, and return once a client has attached and has set its breakpoints.
    """
    if token is not None and len(token) < _SHORTEST_TOKEN:
        raise ValueError(f"The token must have at least {_SHORTEST_TOKEN} characters")
    listener = Listener(Attachment(), port, token)
    try:
        listener.attachment.open(context)
        listener.start()
        if wait:
            shown = "" if token else f" with token {listener.token}"
            print(f"glassjs: waiting for a debugger on port {listener.port}{shown}", file=sys.stderr, flush=True)
            listener.wait()
    except BaseException:
        listener.close()
        raise
    return listener


class Listener:
    """A listening debug server. `port` and `token` are what an `attach` request needs."""

    def __init__(self, attachment: Attachment, port: int = 0, token: str | None = None) -> None:
        self._socket = socket.create_server((LOOPBACK, port))
        self._socket.settimeout(_ACCEPT_SECONDS)
        self.port: int = self._socket.getsockname()[1]
        self.token = token or secrets.token_hex(16)
        self.attachment = attachment
        self.extra_handlers: Handlers = {}
        self.is_configured = Event()
        self._clients: deque[ClientSession | PythonClientSession] = deque()

    def start(self) -> None:
        self._start_thread(self._accept, "glassjs listener")
        atexit.register(self.close)

    def wait(self, timeout: float | None = None) -> bool:
        """Wait until a client has attached and set its breakpoints.

        False on a time-out, or if the listener was closed.
        """
        return self.is_configured.wait(timeout) and not self.attachment.is_closed

    def is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.token.encode(errors="replace"))

    def send_event(self, event: str, body: Json) -> None:
        """Send the attached client an event."""
        for client in self._clients.copy():
            client.send_event(event, body)

    def close(self) -> None:
        """Free the port and disconnect any client. The program runs on."""
        atexit.unregister(self.close)
        self.attachment.is_closed = True
        if self.attachment.process != os.getpid():
            return  # a forked child shares the sockets with its parent
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()
        for client in self._clients.copy():
            client.end()
        self.is_configured.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _accept(self) -> None:
        while not self.attachment.is_closed:
            with suppress(OSError):  # a time-out, a client that has gone already, or a closed listener
                self._admit(Connection(self._socket.accept()[0]))

    def _new_client(self, connection: Connection) -> ClientSession | PythonClientSession:
        from glassjs_dap.attach.client_session import ClientSession  # debugpy is slow to import

        return ClientSession(self, connection)

    def _start_thread(self, work: Callable[[], None], name: str) -> None:
        Thread(target=work, name=name, daemon=True).start()

    def _admit(self, connection: Connection) -> None:
        self._clients = deque(client for client in self._clients if not client.is_over.is_set())
        unauthenticated = [client for client in self._clients if not client.connection.is_authenticated]
        for client in unauthenticated[:-MOST_UNAUTHENTICATED]:
            client.connection.hang_up()
        client = self._new_client(connection)
        self._clients.append(client)
        self._start_thread(client.serve, "glassjs session")
        if self.attachment.is_closed:
            client.end()
