"""The replay log: each effect of a run with its result, which a replay returns instead of performing the effect."""

from __future__ import annotations

from copy import copy
from hashlib import blake2b
from sys import getsizeof
from typing import Any

from glassjs.record import record
from glassjs.runtime.effects import Effect, EffectHandler

_ENTRY_BYTES = 24  # a place in each of three lists
_LONGEST_KEPT = 256  # of a string or of bytes; a longer argument is kept as its digest
_LEAVES = frozenset((int, float, str, bytes, bool, type(None)))


class Diverged(BaseException):
    """A replay has asked for another effect than the recorded one. No `catch` of the program's may see this."""

    def __init__(self, reason: str, is_past_end: bool = False) -> None:
        super().__init__(reason)
        self.is_past_end = is_past_end


@record
class _Raised:
    error: Exception


class ReplayLog:
    """An effect handler. Before the end of the log it replays results; at the end it performs and records effects."""

    def __init__(self, world: EffectHandler) -> None:
        self._world = world
        self._names: list[str] = []
        self._arguments: list[Any] = []
        self._results: list[Any] = []
        self._first = 0  # the position of the oldest entry that is left
        self.position = 0
        self.size = 0  # in bytes
        self.is_closed = False  # replay only: an effect past the end of the log is a divergence

    @property
    def is_at_end(self) -> bool:
        return self.position - self._first == len(self._names)

    def handle(self, effect: Effect[..., Any], arguments: tuple[Any, ...]) -> Any:
        index, summary = self.position - self._first, arguments and _summary(arguments)
        if index == len(self._names):
            if self.is_closed:
                raise Diverged(f"it asked for {effect.name}, where the recording has nothing", is_past_end=True)
            self._record(effect, arguments, summary)
        elif self._names[index] != effect.name:
            raise Diverged(f"it asked for {effect.name}, where the recording has {self._names[index]}")
        elif self._arguments[index] != summary:
            raise Diverged(f"it asked for {effect.name} with other arguments than in the recording")
        self.position += 1
        result = self._results[index]
        if type(result) is _Raised:
            raise copy(result.error)
        return result

    def _record(self, effect: Effect[..., Any], arguments: tuple[Any, ...], summary: Any) -> None:
        try:
            result = self._world(effect, arguments)
        except Exception as error:
            result = _Raised(copy(error))  # a copy has no traceback, whose frames would keep the arguments alive
        self._names.append(effect.name)
        self._arguments.append(summary)
        self._results.append(result)
        self.size += _entry_size(summary, result)

    def cut(self) -> list[tuple[str, Any, Any]]:
        """Drop the entries from the current position on. Returns their names, arguments and results."""
        part = slice(self.position - self._first, None)
        dropped = [*zip(self._names[part], self._arguments[part], self._results[part], strict=True)]
        self._drop(part)
        return dropped

    def start_at(self, position: int) -> None:
        """Drop the entries before a position."""
        self._drop(slice(position - self._first))
        self._first = position

    def _drop(self, part: slice) -> None:
        self.size -= sum(map(_entry_size, self._arguments[part], self._results[part]))
        del self._names[part], self._arguments[part], self._results[part]


def _summary(value: Any) -> Any:
    """A small immutable summary of an effect's arguments, equal for equal arguments."""
    if type(value) is int or (type(value) is str and len(value) <= _LONGEST_KEPT):
        return value
    if isinstance(value, tuple | list):
        return tuple(map(_summary, value))
    if isinstance(value, dict):
        return _summary(list(value.items()))
    if isinstance(value, str) and len(value) > _LONGEST_KEPT:
        return blake2b(value.encode(errors="surrogatepass"), digest_size=16).digest()
    if isinstance(value, bytes | bytearray | memoryview):
        return bytes(value) if len(value) <= _LONGEST_KEPT else blake2b(value, digest_size=16).digest()
    return "NaN" if value != value else value


def _entry_size(summary: Any, result: Any) -> int:
    return _ENTRY_BYTES + (_size(summary) if summary else 0) + _size(result)


def _size(value: Any) -> int:
    if type(value) in _LEAVES:
        return getsizeof(value)
    if isinstance(value, tuple | list):
        return getsizeof(value) + sum(map(_size, value))
    if isinstance(value, dict):
        return getsizeof(value) + sum(map(_size, value)) + sum(map(_size, value.values()))
    return getsizeof(value)
