"""Custom requests that ask about the recorded run, and the console commands that do the same."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from glassjs.debug import Location, Operand, Page, Paused, Questions, Row, Subject, summary
from glassjs_dap.arguments import Arguments
from glassjs_dap.dialect import present
from glassjs_dap.events import THREAD
from glassjs_dap.session import Handlers, Session
from glassjs_dap.wire import Json

_PAGE = 100


def _operand(operand: Operand) -> Json:
    where = {"time": operand.time, "depth": operand.depth, "register": operand.register}
    return {"name": operand.name, "value": operand.value, "operand": where}


def _row(session: Session, row: Row) -> Json:
    optional = present(value=row.value, function=row.function, instruction=row.instruction, endTime=row.end_time)
    optional |= present(operands=[*map(_operand, row.operands)], hasChildren=row.has_children)
    optional |= session.dialect.place(row.location)
    return {"kind": row.kind, "time": row.time, "text": row.text, "summary": summary(row), **optional}


def _rows(ask: Callable[[Session, Arguments, Questions, Page], None], session: Session, arguments: Arguments) -> Json:
    """With a `token`, each row is also sent as an event, as soon as it is found."""
    token = arguments.maybe("token", str)

    def stream(row: Row) -> None:
        session.wire.event("glassjs/row", {"token": token, "row": _row(session, row)}, is_urgent=True)

    page = Page(arguments.amount("count") or _PAGE, None if token is None else stream)
    session.debugger.at_stop(lambda paused: ask(session, arguments, Questions(paused), page))
    return {"rows": [_row(session, row) for row in page.rows], "hasMore": page.has_more}


def _subject(arguments: Arguments, ask: Questions) -> Subject:
    if arguments.amount("variablesReference"):
        return ask.member(arguments.amount("variablesReference"), arguments.need("name", str))
    return ask.expression(arguments.text("expression"), arguments.maybe("frameId", int))


def _after(arguments: Arguments) -> int:
    after = arguments.maybe("after", int)
    return -1 if after is None else after


def why(session: Session, arguments: Arguments, ask: Questions, page: Page) -> None:
    if (operand := arguments.part("operand")).fields:
        time, depth, register = (operand.need(name, int) for name in ("time", "depth", "register"))
        ask.why_operand(time, depth, register, page, arguments.amount("start"))
    else:
        ask.why(_subject(arguments, ask), page, arguments.amount("start"))


def writes(session: Session, arguments: Arguments, ask: Questions, page: Page) -> None:
    ask.writes(_subject(arguments, ask), page, _after(arguments))


def hits(session: Session, arguments: Arguments, ask: Questions, page: Page) -> None:
    where = session.dialect.document(arguments), session.dialect.line(arguments)
    ask.passes(*where, arguments.text("logMessage"), page, _after(arguments), arguments.maybe("before", int))


def calls(session: Session, arguments: Arguments, ask: Questions, page: Page) -> None:
    ask.calls(arguments.maybe("parent", int), page, _after(arguments))


def events(session: Session, arguments: Arguments, ask: Questions, page: Page) -> None:
    ask.events(arguments.each("kinds", str), arguments.text("text"), page, arguments.amount("start"))


def timeline(session: Session, arguments: Arguments) -> Json:
    found = session.debugger.at_stop(lambda paused: Questions(paused).timeline())
    times = {"start": found.start, "end": found.end, "now": found.now, "changes": found.changes}
    return {**times, "pastEvents": found.past_events, **present(culprit=found.culprit)}


def line_counts(session: Session, arguments: Arguments) -> Json:
    dialect, document = session.dialect, session.dialect.document(arguments)
    counts = session.debugger.at_stop(lambda paused: Questions(paused).line_counts(document))
    return {"lines": [{"line": dialect.line_of(line), "count": count} for line, count in sorted(counts.items())]}


def go_to(session: Session, arguments: Arguments) -> None:
    time = arguments.need("time", int)

    def go(paused: Paused) -> None:
        Questions(paused).go_to(time)
        # A client cannot know that a custom request resumes the program. From here, this precedes the next stop.
        session.wire.event("continued", {"threadId": THREAD, "allThreadsContinued": True})

    session.debugger.at_stop(go)


def console_command(session: Session, text: str, frame_id: int | None) -> Json:
    """Each row is a line of output that links to its place."""

    def say(line: str, location: Location | None) -> None:
        body = {"category": "console", "output": f"{line}\n", **session.dialect.place(location)}
        session.wire.event("output", body, is_urgent=True)

    result = session.debugger.at_stop(lambda paused: session.commands.run(paused, text, frame_id, say))
    return {"result": result, "variablesReference": 0}


HANDLERS: Handlers = {
    **{f"glassjs/{ask.__name__}": partial(_rows, ask) for ask in (why, writes, hits, calls, events)},
    "glassjs/timeline": timeline,
    "glassjs/lineCounts": line_counts,
    "glassjs/goTo": go_to,
}
