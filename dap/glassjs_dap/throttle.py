"""A token bucket for output events. An editor that gets more than it can draw falls behind, and answers Pause late."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby
from threading import RLock, Timer
from time import monotonic

from glassjs_dap.wire import Json

_BURST = 300  # events
_PER_SECOND = 20
_BATCH_SECONDS = 0.25


class OutputThrottle:
    """Past the allowance, texts are joined into a few events a second. These lose their links, but no text is lost."""

    def __init__(self, send: Callable[[Json], None]) -> None:
        self._send = send
        self._lock = RLock()
        self._allowance: float = _BURST
        self._counted_at = monotonic()
        self._batch: list[tuple[str, str]] = []

    def add(self, stream: str, text: str, links: Json) -> None:
        with self._lock:
            now = monotonic()
            self._allowance = min(self._allowance + (now - self._counted_at) * _PER_SECOND, _BURST)
            self._counted_at = now
            if self._allowance >= 1 and not self._batch:
                self._allowance -= 1
                self._send({"category": stream, "output": text, **links})
                return
            if not self._batch:
                timer = Timer(_BATCH_SECONDS, self.flush)
                timer.daemon = True
                timer.start()
            self._batch.append((stream, text))

    def flush(self) -> None:
        with self._lock:
            batch, self._batch = self._batch, []
            for stream, group in groupby(batch, lambda entry: entry[0]):
                self._send({"category": stream, "output": "".join(text for _, text in group)})
