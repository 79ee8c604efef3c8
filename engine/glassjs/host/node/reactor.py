"""The reactor: the world's side of asynchronous I/O. It owns sockets, pipes and children, and waits for their events.

It is no part of the program's state, and a replay never reaches it. The program knows each resource by the number of
its handle, acts on it through effects, and learns what has happened from one more effect, `wait`.
"""

from __future__ import annotations

import selectors
import socket
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Any, Protocol, TypeAlias

from glassjs.host.event_loop import LONGEST_SLEEP
from glassjs.host.node.system_errors import code_of
from glassjs.runtime.effects import effect

Event: TypeAlias = tuple[Any, ...]  # the number of a handle, the event's name, and its plain arguments
Action: TypeAlias = Callable[[], None]


class Resource(Protocol):
    def close(self) -> None: ...


class Reactor:
    def __init__(self) -> None:
        self.resources: dict[int, Resource] = {}  # by handle
        self.child_handles: set[int] = set()  # those of children, and of the pipes to them
        # By handle: the chunks that a pipe is to give before it reads more. Only a debugger puts any here.
        self.unread: dict[int, deque[Event]] = {}
        self._selector = selectors.DefaultSelector()
        self._events: deque[Event] = deque()
        self._alarm, self._bell = socket.socketpair()  # on Windows, a selector takes only sockets
        self._alarm.setblocking(False)
        self._bell.setblocking(False)
        self.watch(self._alarm, self._silence_alarm)

    def post(self, handle: int, name: str, *arguments: Any) -> None:
        """Have the handle's listener called with `(name, ...arguments)` in the next I/O phase."""
        self._events.append((handle, name, *arguments))

    def take_back(self, handles: set[int]) -> list[Event]:
        """Remove the events of these handles that are still to be delivered. Other threads only add to the queue."""
        waiting = [self._events.popleft() for _ in range(len(self._events))]
        self._events.extendleft(event for event in reversed(waiting) if event[0] not in handles)
        return [event for event in waiting if event[0] in handles]

    def post_and_wake(self, handle: int, name: str, *arguments: Any) -> None:
        """`post`, for another thread or a signal handler."""
        self.post(handle, name, *arguments)
        with suppress(BlockingIOError):  # the alarm is ringing already
            self._bell.send(b"\0")

    def run_in_thread(self, handle: int, name: str, work: Callable[[], Any]) -> None:
        """For a call that blocks. The event's arguments are the code of its OSError or None, and its result."""

        def run() -> None:
            try:
                outcome = None, work()
            except OSError as error:
                outcome = code_of(error), None  # type: ignore[assignment]
            self.post_and_wake(handle, name, *outcome)

        Thread(target=run, name=f"glassjs {name}", daemon=True).start()

    def watch(self, file: socket.socket | int, readable: Action | None = None, writable: Action | None = None) -> None:
        """Say what to do whenever the file is ready. With neither action, it is no longer watched."""
        with suppress(KeyError):
            self._selector.unregister(file)
        mask = (selectors.EVENT_READ if readable else 0) | (selectors.EVENT_WRITE if writable else 0)
        if mask:
            self._selector.register(file, mask, (readable, writable))

    @effect("io.wait")
    def wait(self, seconds: float) -> tuple[Event, ...]:
        for key, mask in self._selector.select(0 if self._events else min(seconds, LONGEST_SLEEP / 1000)):
            for action, flag in zip(key.data, (selectors.EVENT_READ, selectors.EVENT_WRITE), strict=True):
                if action is not None and mask & flag:
                    action()
        return tuple(self._events.popleft() for _ in range(len(self._events)))

    @effect("io.close")
    def close(self, handle: int) -> None:
        self.unread.pop(handle, None)
        if (resource := self.resources.pop(handle, None)) is not None:
            resource.close()

    def _silence_alarm(self) -> None:
        self._alarm.recv(4096)
