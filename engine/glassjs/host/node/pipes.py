"""Pipes, terminals and files as resources of the reactor: read a chunk at a time on request, and written in order.

What a selector cannot watch, which on Windows is all but sockets, is read and written by threads.
"""

from __future__ import annotations

import errno
import os
import socket
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Lock
from typing import TypeAlias

from glassjs.host.node.reactor import Reactor
from glassjs.host.node.system_errors import code_of

CHUNK_BYTES = 65536


class FileEnd:
    """A descriptor with the methods of a socket. Python's raw file also decodes what is typed in a Windows console."""

    def __init__(self, descriptor: int, mode: str, is_owned: bool = True) -> None:
        self._file = open(descriptor, mode, buffering=0, closefd=is_owned)  # noqa: SIM115

    def fileno(self) -> int:
        return self._file.fileno()

    def recv(self, size: int) -> bytes:
        data: bytes | None = self._file.read(size)
        if data is None:
            raise BlockingIOError
        return data

    def send(self, data: bytes | memoryview) -> int:
        return self._file.write(data) or 0

    def sendall(self, data: bytes | memoryview) -> None:
        rest = memoryview(data)
        while rest:
            rest = rest[self.send(rest) :]

    def shutdown(self, how: int) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()


End: TypeAlias = socket.socket | FileEnd


def receive(end: End) -> bytes:
    """Empty at the end. A socket whose peer has gone with data unread is reset, which is an end too."""
    try:
        return end.recv(CHUNK_BYTES)
    except ConnectionResetError:
        return b""


class SelectedPipe:
    """Its events are ("read", code, bytes) and ("written", code), where the code is an error's or None."""

    def __init__(self, reactor: Reactor, handle: int, end: End) -> None:
        self._reactor, self._handle, self._end = reactor, handle, end
        self._is_reading = False
        self._unwritten = memoryview(b"")

    def fileno(self) -> int:
        return self._end.fileno()

    def set_reading(self, is_reading: bool) -> None:
        self._is_reading = is_reading
        self._watch()

    def write(self, data: bytes) -> bool:
        """Whether all has been written at once, in which case no event follows."""
        self._unwritten = memoryview(data)
        self._send()
        return not self._unwritten

    def end(self) -> None:
        with suppress(OSError):  # the other side has gone
            self._end.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self._reactor.watch(self._end.fileno())
        self._end.close()

    def _watch(self) -> None:
        readable = self._on_readable if self._is_reading else None
        self._reactor.watch(self._end.fileno(), readable, self._on_writable if self._unwritten else None)

    def _send(self) -> None:
        try:
            self._unwritten = self._unwritten[self._end.send(self._unwritten) :]
        except BlockingIOError:
            pass
        except OSError:
            self._unwritten = memoryview(b"")
            raise
        finally:
            self._watch()

    def _on_readable(self) -> None:
        try:
            self._reactor.post(self._handle, "read", None, receive(self._end))
        except BlockingIOError:
            return
        except OSError as error:
            self._reactor.post(self._handle, "read", code_of(error))
        self.set_reading(False)

    def _on_writable(self) -> None:
        try:
            self._send()
        except OSError as error:
            self._reactor.post(self._handle, "written", code_of(error))
        else:
            if not self._unwritten:
                self._reactor.post(self._handle, "written", None)


class ThreadedPipe:
    """Like `SelectedPipe`, but a read that has begun cannot be taken back. It goes in one direction only."""

    def __init__(self, reactor: Reactor, handle: int, end: End) -> None:
        self._reactor, self._handle, self._end = reactor, handle, end
        self._lock = Lock()  # over the next two
        self._is_busy = self._is_closed = False

    def fileno(self) -> int:
        return self._end.fileno()

    def set_reading(self, is_reading: bool) -> None:
        if is_reading and not self._is_busy:
            self._start("read", lambda: receive(self._end))

    def write(self, data: bytes) -> bool:
        self._start("written", lambda: self._end.sendall(data))
        return False

    def close(self) -> None:
        """Closing would wait for a thread that uses the descriptor, so that thread does it."""
        with self._lock:
            self._is_closed = True
            if not self._is_busy:
                self._end.close()

    end = close

    def _start(self, event: str, work: Callable[[], bytes | None]) -> None:
        def run() -> bytes | None:
            try:
                return work()
            finally:
                with self._lock:
                    self._is_busy = False
                    if self._is_closed:
                        self._end.close()

        self._is_busy = True
        self._reactor.run_in_thread(self._handle, event, run)


class PipePair:
    """The channel between a parent and a child on Windows, where a pipe goes one way and a socket is not inherited.

    A child writes synchronously, so that a message is not lost if it exits at once.
    """

    def __init__(self, reactor: Reactor, handle: int, ends: tuple[FileEnd, FileEnd], is_child: bool) -> None:
        self._input, self._output = (ThreadedPipe(reactor, handle, end) for end in ends)
        self._synchronous_output = ends[1] if is_child else None
        self.fileno, self.set_reading, self.end = self._input.fileno, self._input.set_reading, self._output.end

    def write(self, data: bytes) -> bool:
        if self._synchronous_output is None:
            return self._output.write(data)
        self._synchronous_output.sendall(data)
        return True

    def close(self) -> None:
        self._input.close()
        self._output.close()


Pipe: TypeAlias = SelectedPipe | ThreadedPipe | PipePair


def open_pipe(reactor: Reactor, handle: int, end: End) -> None:
    if isinstance(end, socket.socket):
        end.setblocking(False)
    kind = SelectedPipe if isinstance(end, socket.socket) or _can_select(end.fileno()) else ThreadedPipe
    reactor.resources[handle] = kind(reactor, handle, end)


def pipe_of(reactor: Reactor, handle: int) -> Pipe:
    """It may be gone, if the debugger has discarded a future in which it was closed."""
    if not isinstance(pipe := reactor.resources.get(handle), Pipe):
        raise OSError(errno.EBADF, os.strerror(errno.EBADF))
    return pipe


def _can_select(descriptor: int) -> bool:
    if sys.platform == "win32":
        return False
    mode = os.fstat(descriptor).st_mode
    return stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) or os.isatty(descriptor)
