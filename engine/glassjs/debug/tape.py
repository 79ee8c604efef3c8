"""The answers that the world has given a program, to be given again in its place."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from operator import is_
from sys import getsizeof
from typing import Any, TypeAlias

from glassjs.record import record
from glassjs.runtime.host import Host

Ask: TypeAlias = Callable[..., Any]

_ENTRY_BYTES = 16


@record
class _Raised:
    error: Exception


def replace_ask(host: Host, ask: Ask) -> None:
    vars(host)["ask"] = ask


@contextmanager
def answering(host: Host, ask: Ask) -> Iterator[None]:
    usual = host.ask
    replace_ask(host, ask)
    try:
        yield
    finally:
        replace_ask(host, usual)


class Tape:
    """Before its end it plays, and the world sees nothing. At its end it asks the world, and records."""

    def __init__(self, world: Ask, kept: dict[int, object]) -> None:
        self._world = world
        self._kept = kept  # the targets of weak references: a replay must find them alive if the recording did
        self._effects: list[object] = []
        self._answers: list[Any] = []
        self._first = 0  # the position of the oldest answer that is left
        self.position = 0
        self.size = 0

    def ask(self, effect: Callable[..., Any], *arguments: Any) -> Any:
        if effect is is_:
            self._kept[id(arguments[0])] = arguments[0]
        index = self.position - self._first
        if index < len(self._effects) and self._effects[index] != effect:
            self.cut()  # the replay has strayed, and an answer to another question is worse than a fresh one
        if index == len(self._effects):
            self._record(effect, arguments)
        self.position += 1
        answer = self._answers[index]
        if type(answer) is _Raised:
            raise answer.error.with_traceback(None)
        return answer

    def _record(self, effect: Callable[..., Any], arguments: tuple[Any, ...]) -> None:
        try:
            answer = self._world(effect, *arguments)
        except Exception as error:
            answer = _Raised(error)
        self._effects.append(effect)
        self._answers.append(answer)
        self.size += _ENTRY_BYTES + getsizeof(answer)

    def cut(self) -> None:
        """Drop the future."""
        self._drop(slice(self.position - self._first, None))

    def start_at(self, position: int) -> None:
        """Drop the past before a position."""
        self._drop(slice(position - self._first))
        self._first = position

    def _drop(self, part: slice) -> None:
        self.size -= sum(_ENTRY_BYTES + getsizeof(answer) for answer in self._answers[part])
        del self._effects[part], self._answers[part]
