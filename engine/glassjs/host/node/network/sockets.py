"""Non-blocking stream sockets, as resources of the reactor."""

from __future__ import annotations

import errno
import os
import socket
import struct
import sys
from collections import deque
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

from glassjs.host.node.reactor import Reactor
from glassjs.host.node.system_errors import CodedOSError, code_of

if TYPE_CHECKING:
    from glassjs.host.node.network.tls import Session

Endpoint: TypeAlias = str | tuple[str, int]  # a path, or an IP address and a port

_READ_SIZE = 64 * 1024


def _open(endpoint: Endpoint) -> tuple[socket.socket, Any]:
    """A socket for the endpoint, and the endpoint as that socket takes it."""
    if isinstance(endpoint, str):
        if sys.platform == "win32":
            raise CodedOSError("ENOTSUP")
        return socket.socket(socket.AF_UNIX), endpoint
    try:
        family, *_, address = socket.getaddrinfo(*endpoint, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)[0]
    except (socket.gaierror, UnicodeError):
        raise CodedOSError("EINVAL") from None
    return socket.socket(family), address


def describe(family: int, address: Any) -> dict[str, Any]:
    """As Node's `address()`."""
    if not isinstance(address, tuple):
        return {}
    return {"address": address[0], "family": "IPv6" if family == socket.AF_INET6 else "IPv4", "port": address[1]}


class Listener:
    """Posts "connection" in each turn in which one is waiting to be accepted."""

    def __init__(self, reactor: Reactor, handle: int, endpoint: Endpoint, backlog: int, is_ipv6_only: bool) -> None:
        self.reactor = reactor
        self.socket, address = _open(endpoint)
        self._path: str | None = None
        try:
            self._bind(address, is_ipv6_only)
            self.socket.listen(backlog)
        except OSError:
            self.socket.close()
            raise
        self.socket.setblocking(False)
        reactor.watch(self.socket, lambda: reactor.post(handle, "connection"))

    def _bind(self, address: Any, is_ipv6_only: bool) -> None:
        if sys.platform != "win32":  # there, it would let two servers share a port
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if self.socket.family == socket.AF_INET6:
            self.socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, is_ipv6_only)
        self.socket.bind(address)
        if isinstance(address, str) and not address.startswith("\0"):
            self._path = os.path.abspath(address)

    def close(self) -> None:
        self.reactor.watch(self.socket)
        self.socket.close()
        if self._path is not None:
            with suppress(OSError):
                os.unlink(self._path)


class Connection:
    """Posts "connect", "data", "end", "written" and "failure"; with TLS, also "secure" and "insecure"."""

    def __init__(self, reactor: Reactor, handle: int, opened: socket.socket) -> None:
        self.reactor, self.handle, self.socket = reactor, handle, opened
        self.session: Session | None = None
        self._unsent: deque[memoryview] = deque()
        self._is_reading = False
        self._has_ended = False
        self._owes_written = False
        self._shuts_down = False  # once everything is sent
        self._watched = False, False
        opened.setblocking(False)

    @classmethod
    def connect(cls, reactor: Reactor, handle: int, endpoint: Endpoint, local: tuple[str, int] | None) -> Connection:
        opened, address = _open(endpoint)
        connection = cls(reactor, handle, opened)
        try:
            if local is not None:
                opened.bind(local)
            opened.connect(address)
        except OSError as error:
            is_started = error.errno == errno.EINPROGRESS or (
                sys.platform == "win32" and type(error) is BlockingIOError
            )
            if not is_started:
                opened.close()
                raise
        reactor.watch(opened, None, connection._finish_connecting)
        return connection

    def _finish_connecting(self) -> None:
        self.reactor.watch(self.socket)
        number = self.socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR)
        self.post("connect", code_of(OSError(number, "")) if number else None)

    def post(self, name: str, *arguments: Any) -> None:
        self.reactor.post(self.handle, name, *arguments)

    def set_reading(self, is_reading: bool) -> None:
        self._is_reading = is_reading
        self._update_watch()

    def write(self, data: bytes) -> bool:
        """Whether the system has taken it all. If not, "written" follows."""
        self._unsent.append(memoryview(data if self.session is None else self.session.encrypt(data)))
        self._send()
        self._owes_written = bool(self._unsent)
        return not self._unsent

    def shut_down(self) -> None:
        if self.session is not None:
            self._unsent.append(memoryview(self.session.say_goodbye()))
        self._shuts_down = True
        self._send()

    def reset_on_close(self) -> None:
        linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
        self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)

    def close(self) -> None:
        self.reactor.watch(self.socket)
        self.socket.close()

    def _update_watch(self) -> None:
        is_handshaking = self.session is not None and not self.session.is_established
        wanted = (self._is_reading or is_handshaking) and not self._has_ended, bool(self._unsent)
        if wanted != self._watched:
            self._watched = wanted
            self.reactor.watch(self.socket, self._receive if wanted[0] else None, self._flush if wanted[1] else None)

    def _send(self) -> None:
        try:
            while self._unsent:
                rest = self._unsent[0][self.socket.send(self._unsent[0]) :]
                if rest:
                    self._unsent[0] = rest
                    return
                self._unsent.popleft()
            if self._shuts_down:
                self._shuts_down = False
                with suppress(OSError):  # the peer has gone, which reading reports
                    self.socket.shutdown(socket.SHUT_WR)
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()
            raise
        finally:
            self._update_watch()

    def _flush(self) -> None:
        code = None
        try:
            self._send()
        except OSError as error:
            code = code_of(error)
        if self._owes_written and not self._unsent:
            self._owes_written = False
            self.post("written", code)

    def _receive(self) -> None:
        try:
            data = self.socket.recv(_READ_SIZE)
        except BlockingIOError:
            return
        except OSError as error:
            return self._end("failure", code_of(error))
        if not data:
            self._end("end")
        elif self.session is None:
            self.post("data", data)
        else:
            self.decrypt(data)

    def decrypt(self, data: bytes) -> None:
        session = self.session
        assert session is not None
        for name, *arguments in session.receive(data):
            (self._end if name in ("end", "insecure") else self.post)(name, *arguments)
        if reply := session.take_output():
            self._unsent.append(memoryview(reply))
        self._flush()

    def _end(self, name: str, *arguments: Any) -> None:
        self._has_ended = True
        self._update_watch()
        self.post(name, *arguments)
