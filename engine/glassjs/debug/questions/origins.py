"""Where a value came from: a dynamic backward slice that follows one value, link by link, to its origin."""

from __future__ import annotations

from glassjs.debug.questions.data_flow import DataFlow
from glassjs.debug.questions.excursion import Past, Search
from glassjs.debug.questions.last_write import LastWrite
from glassjs.debug.questions.links import Links, Trail, is_nan
from glassjs.debug.questions.rows import Page, Row, shown
from glassjs.runtime.values import EMPTY


def trace(past: Past, trail: Trail | None, page: Page, skipped: int = 0) -> Search[None]:
    """From the current moment. The first `skipped` rows are left out."""
    flow, visited, rows = DataFlow(past), set[object](), _Rows(page, skipped)
    is_looping = False
    if trail is not None and trail.read() is EMPTY:
        rows.add(Links(past).absent(trail.place))
    while trail is not None and not page.has_more:
        value = trail.read()
        text = shown(None if value is EMPTY else value)
        # A NaN that goes round a loop is followed to the pass in which it first appeared.
        write = yield from LastWrite(past, trail.place, is_looping and is_nan(value)).find()
        is_birth = write is not None and write.birth is not None and write.birth.time == write.time
        if value is EMPTY and not trail.keys and (write is None or is_birth):
            break  # a missing property that has never been there
        step = Links(past).start_of_recording() if write is None else (yield from flow.explain(write, trail.keys))
        trail = step.trail
        if step.row is not None:
            step.row.value = step.row.value or text
            where = _where(step.row)
            is_looping = is_nan(value) and (is_looping or where in visited)
            if not (is_looping and where in visited):
                rows.add(step.row, step.may_repeat)
            elif step.row.operands:
                step.row.text += ", in an earlier pass"
                rows.add(step.row)
            visited.add(where)
    rows.flush()


def _where(row: Row) -> object:
    return row.function, row.instruction, row.location and row.location.line


class _Rows:
    """Shows the steps within one call of a built-in, or of a skipped file, as one row."""

    def __init__(self, page: Page, skipped: int) -> None:
        self._page = page
        self._skipped = skipped
        self._last: tuple[object, ...] = ()
        self._held: Row | None = None

    def add(self, row: Row, may_repeat: bool = False) -> None:
        if self._held is not None and _where(self._held) == _where(row):
            self._held = None
        self.flush()
        if may_repeat:
            self._held = row
        else:
            self._show(row)

    def flush(self) -> None:
        held, self._held = self._held, None
        if held is not None:
            self._show(held)

    def _show(self, row: Row) -> None:
        last, self._last = self._last, (row.kind, row.text, row.instruction, row.value)
        if last == self._last and row.kind == "store":
            return
        if self._skipped:
            self._skipped -= 1
        else:
            self._page.add(row)
