"""A client's socket as the pair of streams that a `Wire` needs, with limits that protect the host from the client."""

from __future__ import annotations

import re
import select
import socket
import sys
from contextlib import suppress
from itertools import accumulate
from time import monotonic

_HEADER = re.compile(rb"Content-Length: ?\d{1,8}\r\n|\r\n")
_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))

_DEEPEST_JSON = 100  # Python's parser recurses in C, and the engine has raised the recursion limit
_UNAUTHENTICATED_BYTES = 1 << 16  # the most that is read from a client that has not sent the token
_WAKE_SECONDS = 0.1
_UNAUTHENTICATED_SECONDS = 60
STALL_SECONDS = 5  # a client that reads nothing for this long is dropped, or it would block the host's thread


class Connection:
    """Input that is not plain DAP framing, such as an HTTP request, closes the connection with no answer."""

    def __init__(self, peer: socket.socket) -> None:
        self._socket = peer
        peer.settimeout(STALL_SECONDS)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._buffer = bytearray()
        self._received = 0
        self._opened_at = monotonic()
        self._is_hung_up = False
        self.is_authenticated = False

    def readline(self) -> bytes:
        while (end := self._buffer.find(b"\n", 0, 64)) < 0 and len(self._buffer) < 64:
            self._receive()
        line = self._take(end + 1)
        return line if _HEADER.fullmatch(line) else self._refuse()

    def read(self, size: int) -> bytes:
        while len(self._buffer) < size:
            self._receive()
        body = self._take(size)
        steps = (1 if bracket in b"[{" else -1 for bracket in _STRING.sub(b"", body).translate(None, _NOT_BRACKETS))
        return body if max(accumulate(steps), default=0) <= _DEEPEST_JSON else self._refuse()

    def write(self, data: bytes) -> int:
        try:
            return self._socket.send(data)
        except OSError:
            self.hang_up()
            raise

    def flush(self) -> None:
        """Writes are not buffered."""

    def hang_up(self, how: int = socket.SHUT_RDWR) -> None:
        """Shut the socket down, from any thread. The reading thread then sees the end of the stream."""
        self._is_hung_up = True
        with suppress(OSError):
            self._socket.shutdown(how)

    def close(self) -> None:
        self.hang_up()
        self._socket.close()

    def _receive(self) -> None:
        is_spent = self._received > _UNAUTHENTICATED_BYTES or monotonic() - self._opened_at > _UNAUTHENTICATED_SECONDS
        if is_spent and not self.is_authenticated:
            self._refuse()
        if sys.platform == "win32":  # where `shutdown` does not wake a thread that is reading
            if self._is_hung_up:
                self._refuse()
            if not select.select([self._socket], [], [], _WAKE_SECONDS)[0]:
                return
        with suppress(TimeoutError):
            chunk = self._socket.recv(1 << 16) or self._refuse()
            self._buffer += chunk
            self._received += len(chunk)

    def _take(self, size: int) -> bytes:
        taken = bytes(self._buffer[:size])
        del self._buffer[:size]
        return taken

    def _refuse(self) -> bytes:
        self._buffer.clear()
        raise EOFError
