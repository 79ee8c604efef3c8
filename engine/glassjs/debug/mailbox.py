"""The mailbox, which passes requests to the paused program's thread. Only that thread touches the program's state."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Lock
from time import monotonic
from typing import TYPE_CHECKING, Any, TypeVar

from glassjs.debug.reports import DebuggerError
from glassjs.interruption import interruptible

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

T = TypeVar("T")

_POLL_SECONDS = 0.1
_ERRAND_SECONDS = 3


class Mailbox:
    def __init__(self) -> None:
        self._requests: SimpleQueue[tuple[Callable[[Paused], Any], Future[Any]]] = SimpleQueue()
        self._turn = Lock()  # one request at a time, so that none is left queued when the pause ends
        self._pauses = 0  # the number of pauses that have ended
        self._takes_errand = False
        self.is_open = False

    @interruptible
    def serve(self, paused: Paused, announce: Callable[[], None]) -> None:
        """Answer requests until one resumes the program.

        On a host's thread, KeyboardInterrupt may end this anywhere.
        """
        try:
            self.is_open = True
            announce()
            while self.is_open:
                with suppress(Empty):  # an endless wait would miss a Ctrl+C that came just before it began
                    self._answer(paused, *self._requests.get(timeout=_POLL_SECONDS))
        finally:
            self.is_open = False
            self._pauses += 1

    def _answer(self, paused: Paused, request: Callable[[Paused], Any], answer: Future[Any]) -> None:
        if answer.cancelled():
            return
        try:
            result = request(paused)
        except Exception as error:
            answer.set_exception(error)
        else:
            self.is_open = not paused.is_over
            answer.set_result(result)

    @property
    def has_errand(self) -> bool:
        """Whether a request waits for the running program."""
        return self._takes_errand and not self._requests.empty()

    def run_errand(self, paused: Paused) -> None:
        """Answer one request without pausing."""
        request, answer = self._requests.get()
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(request(paused))
            except Exception as error:
                answer.set_exception(error)

    def ask_any_time(self, request: Callable[[Paused], T], is_alive: Callable[[], bool]) -> T:
        """As `ask`; but a running program answers between two instructions, or while it waits for events."""
        answer: Future[T] = Future()
        deadline = monotonic() + _ERRAND_SECONDS
        with self._turn:
            self._takes_errand = True
            self._requests.put((request, answer))
            while not wait([answer], _POLL_SECONDS).done and is_alive() and (self.is_open or monotonic() < deadline):
                pass
            self._takes_errand = False
            if answer.cancel():
                raise DebuggerError("The program is busy in a built-in" if is_alive() else "The program is not running")
            return answer.result()

    def ask(self, request: Callable[[Paused], T]) -> T:
        answer: Future[T] = Future()
        with self._turn:
            if self.is_open:
                pause = self._pauses
                self._requests.put((request, answer))
                while not wait([answer], _POLL_SECONDS).done and self._pauses == pause:
                    pass
            if answer.cancel():
                raise DebuggerError("The program is not paused")
            return answer.result()
