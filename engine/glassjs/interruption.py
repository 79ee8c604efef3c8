"""How limits get control inside the compiler, which knows nothing of the runtime: a source may be as long as 64 MB."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

STRIDE = 1 << 12  # characters or instructions between two polls

pollers: list[Callable[[], None]] = []  # the runtime adds one when it is imported


def poll() -> None:
    for poller in pollers:
        poller()


def polled(items: list[T]) -> Iterable[T]:
    return items if len(items) <= STRIDE else _in_strides(items)


def _in_strides(items: list[T]) -> Iterator[T]:
    for start in range(0, len(items), STRIDE):
        poll()
        yield from items[start : start + STRIDE]
