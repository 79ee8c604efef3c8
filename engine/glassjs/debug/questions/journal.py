"""The journal: output, exceptions and stops at breakpoints, noted with their times while the program runs."""

from __future__ import annotations

from bisect import insort
from collections import deque
from operator import attrgetter
from typing import TYPE_CHECKING

from glassjs.debug.inspect.call_stack import user_frames
from glassjs.debug.inspect.previews import brief
from glassjs.debug.questions.rows import Row, one_line
from glassjs.debug.reports import Location, Stop
from glassjs.runtime.errors import Throw

if TYPE_CHECKING:
    from glassjs.debug.execution import Execution
    from glassjs.debug.questions.passes import LineCounts

EVENT_KINDS = "output", "exception", "breakpoint"
_MOST_EVENTS = 10_000  # of each kind; the oldest are dropped


class Journal:
    """An event's time is the one just before the instruction that caused it."""

    def __init__(self, execution: Execution) -> None:
        self._execution = execution
        self._events: dict[str, deque[Row]] = {kind: deque(maxlen=_MOST_EVENTS) for kind in EVENT_KINDS}
        self.line_counts: list[LineCounts] = []  # those that have been asked for
        self.changes: list[int] = []  # each time after which the recorded future was dropped

    def events(self, kinds: list[str]) -> list[Row]:
        rows = (row for kind in kinds for row in self._events[kind])
        return sorted(rows, key=lambda row: (row.time, row.kind != "breakpoint"))

    def _is_programs(self) -> bool:
        return self._execution.evaluator.supervisor is None and self._execution.history is not None

    def output(self, stream: str, text: str, location: Location | None) -> None:
        if self._is_programs():
            self._events["output"].append(
                Row("output", self._execution.agent.clock - 1, one_line(text), stream, location)
            )

    def thrown(self, throw: Throw) -> None:
        execution, thrown = self._execution, self._events["exception"]
        time, frame = execution.agent.clock - 1, next(user_frames(execution.agent.frame), None)
        if self._is_programs() and frame is not None and not (thrown and time <= thrown[-1].time):
            with execution.evaluator.forbidding_execution():
                text = brief(throw.value)
            location = execution.workspace.locations.of_stop(
                execution.workspace.scripts.code_location(frame, frame.pc), True
            )
            thrown.append(Row("exception", time, text, "", location))

    def stopped(self, stop: Stop) -> None:
        execution, stops = self._execution, self._events["breakpoint"]
        time, frame = execution.now.clock, next(user_frames(execution.agent.frame), None)
        is_new = not stops or time > stops[-1].time or all(each.time != time for each in stops)
        if stop.reason.endswith("breakpoint") and frame is not None and is_new:
            location = execution.workspace.locations.of_stop(execution.workspace.scripts.code_location(frame, frame.pc))
            if len(stops) == _MOST_EVENTS:
                stops.popleft()
            insort(stops, Row("breakpoint", time, stop.text or stop.reason, "", location), key=attrgetter("time"))

    def forget_after(self, time: int) -> None:
        """The recorded future has been dropped."""
        self.changes.append(time)
        self.line_counts = [each for each in self.line_counts if not each.is_after(time)]
        for rows in self._events.values():
            while rows and rows[-1].time >= time + (rows[-1].kind == "breakpoint"):
                rows.pop()
