"""Memoisation across processes: the interface through which a pattern reaches the cache on disk, a layer above."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")

_SHORTEST_SOURCE = 24  # a shorter pattern compiles as quickly as a file is read


class Memo(Protocol):
    def recall(self, name: object, compute: Callable[[], T]) -> T:
        """What `compute` returns, or has returned before under that name. Both are plain data."""


class _Forgetful:
    is_program_state = False

    def recall(self, name: object, compute: Callable[[], T]) -> T:
        return compute()


NO_MEMO: Memo = _Forgetful()
finders: list[Callable[[str, str], Memo | None]] = []  # the runtime adds one, which asks the running host's cache


def memo_for(source: str, flags: str) -> Memo:
    if len(source) >= _SHORTEST_SOURCE or "\\p" in source:
        for find in finders:
            if memo := find(source, flags):
                return memo
    return NO_MEMO
