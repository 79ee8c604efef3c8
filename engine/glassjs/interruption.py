"""Polling for limits and Ctrl+C, in code that knows nothing of the runtime, such as the compiler."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from types import CodeType, FrameType
from typing import Any, TypeVar

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

STRIDE = 1 << 12  # characters or instructions between two polls

pollers: list[Callable[[], None]] = []  # the runtime adds one when it is imported
_declared: dict[CodeType, bool] = {}  # whether Ctrl+C may take effect anywhere inside a call of this code


def poll() -> None:
    for poller in pollers:
        poller()


def polled(items: Sequence[T]) -> Iterable[T]:
    return items if len(items) <= STRIDE else _in_strides(items)


def _in_strides(items: Sequence[T]) -> Iterator[T]:
    for start in range(0, len(items), STRIDE):
        poll()
        yield from items[start : start + STRIDE]


def interruptible(function: F) -> F:
    """Declare that a function changes no program state, so Ctrl+C need not wait for a safepoint while it runs."""
    _declared[function.__code__] = True
    return function


def uninterruptible(function: F) -> F:
    """Declare that Ctrl+C waits for a safepoint while a function runs, except in `interruptible` callees."""
    _declared[function.__code__] = False
    return function


def is_interruptible(frame: FrameType | None) -> bool:
    """The innermost declaration on Python's stack decides."""
    while frame is not None and frame.f_code not in _declared:
        frame = frame.f_back
    return frame is None or _declared[frame.f_code]


@interruptible
def call_interruptibly(function: Callable[..., T], *arguments: Any) -> T:
    return function(*arguments)
