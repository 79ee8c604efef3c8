"""The questions of one pause. Each fills a `Page`; none but `go_to` moves the program."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, TypeVar

from glassjs.debug.breakpoints.condition_syntax import split_log_message
from glassjs.debug.breakpoints.conditions import Conditions
from glassjs.debug.inspect.call_stack import StackFrame
from glassjs.debug.questions import subjects
from glassjs.debug.questions.calls import Calls
from glassjs.debug.questions.excursion import Past, Search, at, time_of
from glassjs.debug.questions.journal import EVENT_KINDS
from glassjs.debug.questions.links import Trail
from glassjs.debug.questions.origins import trace
from glassjs.debug.questions.passes import LineCounts, Passes, line_starts, variables_text
from glassjs.debug.questions.places import Place
from glassjs.debug.questions.rows import Page
from glassjs.debug.questions.subjects import Subject
from glassjs.debug.questions.writes import all_writes
from glassjs.debug.reports import DebuggerError, Document
from glassjs.record import record

if TYPE_CHECKING:
    from glassjs.debug.paused import Paused

T = TypeVar("T")

_MOST_COUNTED = 16  # documents whose counts are kept


@record
class Timeline:
    """The times that the recording covers, and the present. `culprit` names what `why` would follow by itself."""

    start: int
    end: int
    now: int
    culprit: str
    past_events: int  # how many rows of `events` lie before the present
    changes: list[int]  # see `Journal.changes`


class Questions:
    def __init__(self, paused: Paused) -> None:
        self._paused = paused

    def _past(self) -> Past:
        if self._paused.reason.saved is not None and self._paused.execution.history is not None:
            raise DebuggerError("This exception was thrown before the recording began")
        return Past(self._paused.execution)

    def _explore(self, past: Past, search: Search[T]) -> T:
        self._paused.workspace.progress.title = "Searching the run"
        return past.explore(search)

    def timeline(self) -> Timeline:
        past, culprit = self._past(), subjects.culprit(self._paused)
        now, journal = max(time_of(past.now), past.start), self._paused.execution.journal
        has_begun = self._paused.execution.now > at(now)  # the instruction at that time, as at a throw
        past_events = sum(
            past.start <= row.time < now + (has_begun or row.kind == "breakpoint")
            for row in journal.events([*EVENT_KINDS])
        )
        name = culprit.name if culprit else ""
        return Timeline(past.start, time_of(past.end), now, name, past_events, [*journal.changes])

    # Subjects

    def expression(self, text: str, frame_id: int | None) -> Subject:
        """With no text, the value that has caused the exception."""
        found = subjects.of_expression(self._paused, text, frame_id) if text.strip() else subjects.culprit(self._paused)
        if found is None:
            raise DebuggerError("Name a variable or a property to ask about")
        return found

    def member(self, handle: int, name: str) -> Subject:
        return subjects.of_member(self._paused, *self._paused.tree.member(handle, name))

    # Values

    def why(self, subject: Subject, page: Page, skipped: int = 0) -> None:
        past = self._past()

        def search() -> Search[None]:
            place = yield from subjects.in_its_frame(past, subject)
            yield from trace(past, Trail(place), page, skipped)

        self._explore(past, search())

    def why_operand(self, time: int, depth: int, register: int, page: Page, skipped: int = 0) -> None:
        past = self._past()
        past.check_time(time)

        def search() -> Search[None]:
            yield from past.go(time)
            frame = past.frame_at(depth)
            if not 0 <= register < frame.loaded.code.register_count:
                raise DebuggerError(f"There is no register {register} in that frame")
            yield from trace(past, Trail(Place(frame, register)), page, skipped)

        self._explore(past, search())

    def writes(self, subject: Subject, page: Page, after: int = -1) -> None:
        past = self._past()

        def search() -> Search[None]:
            place = yield from subjects.in_its_frame(past, subject)
            yield from all_writes(past, place, subject.scope, page, after)

        self._explore(past, search())

    # Lines

    def passes(
        self, document: Document, line: int, message: str, page: Page, after: int = -1, before: int | None = None
    ) -> None:
        """With a log message, or else with the line's variables. With `before`, the latest comes first."""
        past, paused = self._past(), self._paused
        conditions = Conditions(paused.execution.evaluator, paused.workspace.listener)
        split_log_message(message)

        def variables(stack_frame: StackFrame) -> str:
            with paused.execution.evaluator.forbidding_execution():
                return variables_text(stack_frame)

        describe = partial(conditions.log_text, message) if message else variables
        passes = Passes(past, line_starts(paused.workspace, document, line), describe)
        self._explore(past, passes.after(after, page) if before is None else passes.before(before, page))

    def line_counts(self, document: Document) -> dict[int, int]:
        past = self._past()
        kept = self._paused.execution.journal.line_counts
        counts = next((each for each in kept if each.is_for(document, past)), None) or LineCounts(document)
        kept[:] = [counts, *(each for each in kept if each is not counts)][:_MOST_COUNTED]
        return self._explore(past, counts.find(past))

    # The run

    def calls(self, parent: int | None, page: Page, after: int = -1) -> None:
        past = self._past()
        if parent is not None:
            past.check_time(parent)
        self._explore(past, Calls(past, parent, page, after).find())

    def events(self, kinds: list[str], text: str, page: Page, skipped: int = 0) -> None:
        """Those of the journal that contain a text."""
        if unknown := set(kinds) - set(EVENT_KINDS):
            raise DebuggerError(f"{min(unknown)} is no kind of event; there are {', '.join(EVENT_KINDS)}")
        start, rows = self._past().start, self._paused.execution.journal.events(kinds or [*EVENT_KINDS])
        for row in [each for each in rows if text in each.text and each.time >= start][skipped:][: page.size + 1]:
            page.add(row)

    def go_to(self, time: int) -> None:
        self._past().check_time(time)
        self._paused.controls.go_to(at(time))
