"""A token bucket for output events. An editor that gets more than it can draw falls behind, and answers Pause late."""

from __future__ import annotations

from itertools import groupby
from threading import Event, RLock, Timer
from time import monotonic

from glassjs_dap.wire import Json, Wire

_BURST = 300  # events
_PER_SECOND = 20
_BATCH_SECONDS = 0.25
_BATCH_SIZE = 200  # texts, for a client that says when it has shown a batch
_LONGEST_WAIT = 5  # seconds


class OutputThrottle:
    """Past the allowance, texts are joined into a few events a second. These lose their links, but no text is lost.

    If the client acknowledges batches, the program also waits for it, as it would for a slow terminal.
    """

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self.is_acknowledged = False
        self.shown = Event()  # set unless a batch is on its way
        self.shown.set()
        self._lock = RLock()
        self._allowance: float = _BURST
        self._counted_at = monotonic()
        self._has_timer = False
        self._batch: list[tuple[str, str]] = []

    def add(self, stream: str, text: str, links: Json) -> None:
        with self._lock:
            now = monotonic()
            self._allowance = min(self._allowance + (now - self._counted_at) * _PER_SECOND, _BURST)
            self._counted_at = now
            if self._allowance >= 1 and not self._batch:
                self._allowance -= 1
                self._wire.event("output", {"category": stream, "output": text, **links})
                return
            if not self._has_timer:
                self._has_timer = True
                timer = Timer(_BATCH_SECONDS, self._flush_late)
                timer.daemon = True
                timer.start()
            self._batch.append((stream, text))
        if self.is_acknowledged and len(self._batch) >= _BATCH_SIZE:
            self._wait_for_client()
            self.flush()

    def _wait_for_client(self) -> None:
        """No acknowledgement is taken while another request is being answered."""
        deadline = monotonic() + _LONGEST_WAIT
        while not self._wire.is_holding and not self.shown.wait(0.02) and monotonic() < deadline:
            pass

    def _flush_late(self) -> None:
        self._wait_for_client()
        with self._lock:
            self._has_timer = False
            self.flush()

    def flush(self) -> None:
        with self._lock:
            batch, self._batch = self._batch, []
            bodies: list[Json] = [
                {"category": stream, "output": "".join(text for _, text in group)}
                for stream, group in groupby(batch, lambda entry: entry[0])
            ]
            if bodies and self.is_acknowledged:
                self.shown.clear()
                bodies[-1]["data"] = {"isBatch": True}
            for body in bodies:
                self._wire.event("output", body)
