"""A child that the program waits for, as with `spawnSync`. Threads feed it and collect its output meanwhile."""

from __future__ import annotations

import socket
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any

from glassjs.clocks import monotonic
from glassjs.host.node.children import Child, start_thread
from glassjs.host.node.pipes import End, receive


class AwaitedChild:
    def __init__(self, child: Child, options: dict[str, Any]) -> None:
        self._child, self._options = child, options
        self._deadline = monotonic() + options["timeout"] / 1000 if options["timeout"] else None
        self._output: dict[int, bytearray] = {index: bytearray() for index in child.ends if index}
        self._error: str | None = None
        self._status: tuple[int | None, int | None] | None = None
        self._is_done = Event()
        if 0 in child.ends:
            start_thread(partial(self._feed, child.ends[0]))
        self._readers = [start_thread(partial(self._collect, index)) for index in self._output]
        start_thread(self._wait)

    def result(self, seconds: float) -> dict[str, Any] | None:
        """None if it has not come in that time. After a failure, pipes that a grandchild holds are not waited for."""
        if not self._is_done.wait(seconds) and not (self._error and self._status):
            if self._deadline is not None and monotonic() > self._deadline:
                self._fail("ETIMEDOUT")
            return None
        assert self._status is not None
        output = [(index, bytes(data)) for index, data in self._output.items()]
        return {"status": self._status[0], "signal": self._status[1], "error": self._error, "output": output}

    def close(self) -> None:
        if self._status is None:  # the program has been interrupted
            self._fail("EINTR")

    def _fail(self, code: str) -> None:
        if self._error is None:
            self._error = code
            with suppress(OSError):
                self._child.kill(self._options["killSignal"])

    def _feed(self, end: End) -> None:
        with suppress(OSError):  # the child need not read it all
            end.sendall(self._options["input"] or b"")
            end.shutdown(socket.SHUT_WR)
        end.close()

    def _collect(self, index: int) -> None:
        end = self._child.ends[index]
        with suppress(OSError):
            while self._error != "ENOBUFS" and (data := receive(end)):
                self._output[index] += data
                if sum(map(len, self._output.values())) > self._options["maxBuffer"]:
                    self._fail("ENOBUFS")
        end.close()

    def _wait(self) -> None:
        self._status = self._child.wait()
        for reader in self._readers:
            reader.join()
        self._is_done.set()
