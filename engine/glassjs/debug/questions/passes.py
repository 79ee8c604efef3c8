"""The passes of a line, each with its variables or a log message; and how many there are of each line."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from glassjs.debug.breakpoints.break_locations import point_for, starts_statement, statement_pcs
from glassjs.debug.inspect.call_stack import StackFrame, is_users
from glassjs.debug.inspect.scopes import visible_variables
from glassjs.debug.questions.excursion import SHORT, Past, Search, at, time_of
from glassjs.debug.questions.probes import Instrumenter
from glassjs.debug.questions.rows import Page, Row, row_at_pc, shown
from glassjs.debug.replay.history import BOUNDARY, Moment
from glassjs.debug.reports import DebuggerError, Document
from glassjs.debug.sources.scripts import CodeLocation, canonical
from glassjs.debug.workspace import Workspace
from glassjs.runtime.objects import is_callable
from glassjs.runtime.values import EMPTY
from glassjs.vm.closures import LoadedFunction

_NAME = re.compile(r"(?<![\w$#])(?<![^.]\.)[^\W\d][\w$]*|\$[\w$]*")
_MOST_VARIABLES = 8
_WINDOW_GROWTH = 8
_COUNTED_AT_ONCE = 1_000_000  # instructions; a count that is cancelled goes on from the last such part


def line_starts(workspace: Workspace, document: Document, line: int) -> list[CodeLocation]:
    """Where a breakpoint on the line would be."""
    locations = workspace.locations
    with workspace.lock:
        scripts = [each for each in locations.scripts_of(document) if each.is_loaded]
        ranges = [locations.source_range(document, script, line, None, line, None) for script in scripts]
        found = [point for each in ranges if (point := point_for(each, True)) is not None]
    if not scripts:
        raise DebuggerError(f"The program has not loaded {document.name or document.path}")
    if not found or line < 1:
        raise DebuggerError(f"There is no statement on or after line {line}")
    return found


def variables_text(stack_frame: StackFrame) -> str:
    """The variables that the statement names, as they are before it runs."""
    frame = stack_frame.frame
    position = frame.loaded.code.debug.position(stack_frame.pc)
    start, end = position.statement or (position.start, position.end)
    source, start, end = frame.loaded.artifact.source.original(start, end)
    known = visible_variables(stack_frame)
    values = {name: known.get(name, EMPTY) for name in _NAME.findall(source.text[start:end].partition("\n")[0])}
    parts = [
        f"{name} = {shown(value)}" for name, value in values.items() if value is not EMPTY and not is_callable(value)
    ]
    return ", ".join(parts[:_MOST_VARIABLES])


class Passes:
    def __init__(self, past: Past, starts: list[CodeLocation], describe: Callable[[StackFrame], str]) -> None:
        self._past = past
        self._starts = frozenset(starts)
        self._describe = describe

    def _scan(self, first: int, last: Moment, found: Callable[[int], None]) -> Search[None]:
        past = self._past

        def observe(moment: Moment) -> None:
            frame = past.agent.running_frame
            is_candidate = moment.phase == BOUNDARY and is_users(frame)
            if is_candidate and past.workspace.scripts.code_location(frame, frame.pc) in self._starts:
                found(moment.clock)

        yield from past.go(first)
        past.workspace.patches.set(Passes, self._starts)
        try:
            yield from past.run_to(last, observe)
        finally:
            past.workspace.patches.set(Passes)

    def _row(self, time: int) -> Row:
        frame = self._past.agent.running_frame
        row = Row("pass", time, self._describe(StackFrame(frame, frame.pc, False)))
        return row_at_pc(self._past.workspace, frame, frame.pc, row)

    def after(self, time: int, page: Page) -> Search[None]:
        past = self._past

        def note(found: int) -> None:
            if not page.has_more and not (page.rows and page.rows[-1].time == found):
                page.add(self._row(found))
                if page.has_more:
                    past.stop_early()

        if at(time + 1) <= past.end:
            yield from self._scan(max(time + 1, past.start), past.end, note)

    def before(self, time: int, page: Page) -> Search[None]:
        """The latest first. It replays windows of growing size."""
        past, last, width = self._past, min(time - 1, time_of(self._past.end)), SHORT
        while last >= past.start and not page.has_more:
            first, times = max(last - width, past.start), dict[int, None]()
            yield from self._scan(first, min(at(last), past.end), times.setdefault)
            for found in reversed(times):
                if len(page.rows) == page.size:
                    page.has_more = True
                    return
                yield from past.go(found)
                page.add(self._row(found))
            last, width = first - 1, width * _WINDOW_GROWTH


def _identity(document: Document) -> int | str:
    return document.reference or canonical(document.path or "")


class LineCounts:
    """How often the statements of one document have started. Asked again, it replays only what has run since."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._counts = Counter[CodeLocation]()
        self._span = -1, -1  # the times between which it has counted

    def is_for(self, document: Document, past: Past) -> bool:
        return _identity(document) == _identity(self._document) and self._span[0] == past.start

    def is_after(self, time: int) -> bool:
        return self._span[1] > time

    def find(self, past: Past) -> Search[dict[int, int]]:
        """By line, the count of its first statement. A line that has never run is left out."""
        first, last = max(self._span[1], past.start), time_of(past.end)
        if first < last:
            yield from past.go(first)
            for goal in [*range(first + _COUNTED_AT_ONCE, last, _COUNTED_AT_ONCE), last]:
                self._counts.update((yield from self._count(past, goal)))
                self._span = past.start, goal
        self._span = past.start, last
        counts = self._counts.copy()
        if past.end != at(last):  # the last instruction has started, and not ended
            yield from past.go(last)
            frame = past.agent.running_frame
            if is_users(frame) and starts_statement(frame.loaded.code, frame.pc):
                counts[past.workspace.scripts.code_location(frame, frame.pc)] += 1
        by_line: dict[int, int] = {}
        for start in sorted(counts, key=lambda each: (each.code.info.start, each.pc)):
            location = past.workspace.locations.of_breakpoint(start, self._document)
            if _identity(location.document) == _identity(self._document):
                by_line.setdefault(location.line, counts[start])
        return by_line

    def _count(self, past: Past, last: int) -> Search[Counter[CodeLocation]]:
        with _StatementCounter(past, self._document) as counter:
            yield from past.run_to(at(last))
        return counter.counts


class _StatementCounter(Instrumenter):
    def __init__(self, past: Past, document: Document) -> None:
        super().__init__(past.agent)
        self._workspace = workspace = past.workspace
        with workspace.lock:
            self._scripts = workspace.locations.scripts_of(document)
        self.counts = Counter[CodeLocation]()

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        self.counts = self._debug_mode.pass_counts.stop()

    def decoded(self, loaded: LoadedFunction) -> None:
        if not loaded.artifact.is_builtin and (script := self._workspace.scripts.of(loaded.program)) in self._scripts:
            starts = {pc: CodeLocation(script, loaded.info.index, pc) for pc in statement_pcs(loaded.code)}
            self._debug_mode.pass_counts.count(loaded.handler_table, starts)
