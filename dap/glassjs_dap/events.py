"""The debugger's notifications as DAP events."""

from __future__ import annotations

from glassjs.debug import Breakpoint, Document, Location, Stop
from glassjs_dap.arguments import Arguments
from glassjs_dap.dialect import Dialect, present
from glassjs_dap.throttle import OutputThrottle
from glassjs_dap.wire import Wire

THREAD = 1


class Events:
    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self.dialect = Dialect(Arguments({}))
        self._progress = 0
        self.is_quiet = False  # the request that is being answered wants no progress events
        self.throttle = OutputThrottle(wire)

    def stopped(self, stop: Stop) -> None:
        self.throttle.flush()
        optional = present(description=stop.description, text=stop.text, hitBreakpointIds=list(stop.breakpoint_ids))
        self._wire.event("stopped", {"reason": stop.reason, "threadId": THREAD, "allThreadsStopped": True, **optional})

    def output(self, stream: str, text: str, location: Location | None = None, handle: int = 0) -> None:
        self.throttle.add(stream, text, {**self.dialect.place(location), **present(variablesReference=handle)})

    def loaded(self, document: Document) -> None:
        self._wire.event("loadedSource", {"reason": "new", "source": self.dialect.source(document)})

    def breakpoint_changed(self, changed: Breakpoint) -> None:
        reason = "removed" if changed.is_removed else "changed"
        self._wire.event("breakpoint", {"reason": reason, "breakpoint": self.dialect.breakpoint(changed)})

    def progress(self, title: str | None) -> None:
        """A progress event is sent at once: the response to the slow request is yet to come."""
        if self.is_quiet or not self.dialect.shows_progress:
            return
        if title is None:
            self._wire.event("progressEnd", {"progressId": str(self._progress)}, is_urgent=True)
        else:
            self._progress += 1
            body = {"progressId": str(self._progress), "title": title, "cancellable": True}
            self._wire.event("progressStart", body, is_urgent=True)

    def exited(self, code: int) -> None:
        self.throttle.flush()
        self._wire.event("exited", {"exitCode": code})
        self._wire.event("terminated")
