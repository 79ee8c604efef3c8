"""`glassjs replay --log`: the recording runs under the debugger, with log points and no user."""

from __future__ import annotations

import argparse
import os
from queue import Empty, SimpleQueue
from threading import Timer

from glassjs.cli.terminal import report_failure
from glassjs.debug import Breakpoint, BreakpointSpec, Debugger, DebuggerError, Document, Launch, Location, Stop
from glassjs.debug.breakpoints.condition_syntax import log_message_error
from glassjs.host.node.host import write_standard
from glassjs.record import record
from glassjs.recording.contents import Recording
from glassjs.syntax.source import SourceError

_POLL_SECONDS = 0.1  # an endless wait would miss Ctrl+C on Windows
_LEAST_SECONDS = 0.5  # for which a replay that was cut short goes on after its last event


@record
class _LogPoint:
    file: str
    line: int
    message: str
    placed: list[Breakpoint]

    def is_in(self, name: str) -> bool:
        """The user gives the end of a path."""
        wanted, name = (os.path.normpath(each).replace(os.sep, "/") for each in (self.file, name))
        return name == wanted or name.endswith("/" + wanted)


def replay_with_log_points(options: argparse.Namespace) -> int:
    points = [_parse(place, message, options) for place, message in options.log]
    recording = Recording.read(options.file)
    for point in points:
        _choose_file(point, recording)
    try:
        code = _Replay(points, recording).run()
    except DebuggerError as error:
        raise SourceError(str(error)) from None
    failed = [point for point in points if not any(each.is_verified for each in point.placed)]
    for point in failed:
        reason = point.placed[0].message if point.placed else "the run has not loaded such a file; see --list"
        report_failure(f"nothing was logged at {point.file}:{point.line}: {reason}")
    return code or int(bool(failed))


def _parse(place: str, message: str, options: argparse.Namespace) -> _LogPoint:
    file, _, line = place.rpartition(":")
    if not (file and line.isdecimal() and len(line) < 10 and int(line)):
        options.usage_error(f"--log needs a file and a line, such as app.js:12, not {place!r}")
    if complaint := log_message_error(message) if message else "it is empty":
        options.usage_error(f"the message for {place} cannot be used: {complaint}")
    return _LogPoint(file, int(line), message, [])


def _choose_file(point: _LogPoint, recording: Recording) -> None:
    """The program's own file goes before one in a package. A name that is not found may be in a source map."""
    read = [each.arguments[0] for each in recording.events if each.name == "fs.read_source" and each.arguments]
    names = sorted({name for name in read if isinstance(name, str) and point.is_in(name)})
    names = [name for name in names if "node_modules" not in name.split(os.sep)] or names
    if len(names) > 1:
        raise SourceError(f"{point.file} may be {' or '.join(names[:4])}; give more of its path")
    point.file = names[0] if names else point.file


class _Replay:
    """The debugger's listener."""

    def __init__(self, points: list[_LogPoint], recording: Recording) -> None:
        self._points = points
        self._recording = recording
        self._debugger = Debugger(self)
        self._news: SimpleQueue[int | str | OSError] = SimpleQueue()  # for the main thread

    def run(self) -> int:
        debugger = self._debugger
        debugger.launch(Launch(self._recording.path, record=False, unattended=self._at_last_event))
        debugger.start()
        while True:
            try:
                news = self._news.get(timeout=_POLL_SECONDS)
            except Empty:
                continue
            if isinstance(news, int):
                return news
            if isinstance(news, OSError):
                raise news
            if news == "stopped":  # at a `debugger` statement
                debugger.at_stop(lambda paused: paused.controls.resume())
            else:
                debugger.terminate()

    def _at_last_event(self) -> None:
        """The run went on for some time, perhaps in the very loop that the user wants to see. So does the replay."""
        timer = Timer(max(self._recording.ending.seconds, _LEAST_SECONDS), self._news.put, ["over"])
        timer.daemon = True
        timer.start()

    def loaded(self, document: Document) -> None:
        points = [point for point in self._points if point.is_in(document.name)]
        specs = [BreakpointSpec((point.line, None), log_message=point.message) for point in points]
        if specs:
            for point, placed in zip(points, self._debugger.set_breakpoints(document, specs), strict=True):
                point.placed.append(placed)

    def output(self, stream: str, text: str, location: Location | None = None, handle: int = 0) -> None:
        try:
            write_standard("stdout" if stream == "console" else stream, text)
        except OSError as error:
            self._news.put(error)

    def stopped(self, stop: Stop) -> None:
        self._news.put("stopped")

    def exited(self, code: int) -> None:
        self._news.put(code)

    def breakpoint_changed(self, changed: Breakpoint) -> None:
        pass

    def progress(self, title: str | None) -> None:
        pass
