"""Progress reports and cancellation for slow requests."""

from __future__ import annotations

from time import monotonic

from glassjs.debug.reports import Cancelled, DebugListener

_REPORT_AFTER = 0.5  # seconds


class Progress:
    def __init__(self, listener: DebugListener) -> None:
        self._listener = listener
        self._started: float | None = None
        self._is_reported = False
        self.is_cancelled = False  # any thread may set it
        self.title = ""  # of the whole request, which outranks that of a part

    def check(self, title: str) -> None:
        """Poll during slow work. Raises `Cancelled` if the user has cancelled."""
        if self.is_cancelled:
            raise Cancelled
        if self._started is None:
            self._started = monotonic()
        elif not self._is_reported and monotonic() - self._started > _REPORT_AFTER:
            self._is_reported = True
            self._listener.progress(self.title or title)

    def end(self) -> None:
        if self._is_reported:
            self._listener.progress(None)
        self._started, self._is_reported, self.is_cancelled, self.title = None, False, False, ""
