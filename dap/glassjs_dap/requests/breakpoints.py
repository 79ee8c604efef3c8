"""Breakpoints of every kind."""

from __future__ import annotations

from glassjs.debug import Breakpoint, Paused, Refusal, Wish
from glassjs_dap.arguments import Arguments
from glassjs_dap.session import Handlers, Session
from glassjs_dap.wire import Json


def _wish(where: object, asked: Arguments) -> Wish:
    return Wish(where, asked.text("condition"), asked.text("hitCondition"), asked.text("logMessage"))


def _body(session: Session, breakpoints: list[Breakpoint]) -> Json:
    return {"breakpoints": [session.dialect.breakpoint(each) for each in breakpoints]}


def set_breakpoints(session: Session, arguments: Arguments) -> Json:
    dialect = session.dialect
    asked = arguments.parts("breakpoints") or [Arguments({"line": line}) for line in arguments.each("lines", int)]
    wishes = [_wish((dialect.line(each), dialect.column(each)), each) for each in asked]
    return _body(session, session.debugger.set_breakpoints(dialect.document(arguments), wishes))


def set_function_breakpoints(session: Session, arguments: Arguments) -> Json:
    wishes = [_wish(each.need("name", str), each) for each in arguments.parts("breakpoints")]
    return _body(session, session.debugger.set_function_breakpoints(wishes))


def set_instruction_breakpoints(session: Session, arguments: Arguments) -> Json:
    wishes = [_wish(each.address("instructionReference"), each) for each in arguments.parts("breakpoints")]
    return _body(session, session.debugger.set_instruction_breakpoints(wishes))


def set_data_breakpoints(session: Session, arguments: Arguments) -> Json:
    wishes = [_wish(each.need("dataId", str), each) for each in arguments.parts("breakpoints")]
    return _body(session, session.debugger.set_data_breakpoints(wishes))


def data_breakpoint_info(session: Session, arguments: Arguments) -> Json:
    name, handle, frame_id = (
        arguments.need("name", str),
        arguments.amount("variablesReference"),
        arguments.maybe("frameId", int),
    )

    def offer(paused: Paused) -> tuple[str, str]:
        return paused.tree.offer_watch(handle, name) if handle else paused.console.offer_watch(name, frame_id)

    try:
        data_id, description = session.debugger.at_stop(offer)
    except Refusal as refusal:
        return {"dataId": None, "description": str(refusal)}
    return {"dataId": data_id, "description": description, "accessTypes": ["write"], "canPersist": False}


def set_exception_breakpoints(session: Session, arguments: Arguments) -> Json:
    asked = [(name, "") for name in arguments.each("filters", str)]
    asked += [(each.need("filterId", str), each.text("condition")) for each in arguments.parts("filterOptions")]
    refused = session.debugger.set_exception_filters(dict(asked))
    verdicts = (
        {"verified": False, "message": refused[name]} if name in refused else {"verified": True} for name, _ in asked
    )
    return {"breakpoints": [*verdicts]}


def breakpoint_locations(session: Session, arguments: Arguments) -> Json:
    dialect = session.dialect
    end_line = dialect.line(arguments, "line" if arguments.maybe("endLine", int) is None else "endLine")
    found = session.debugger.breakpoint_locations(
        dialect.document(arguments),
        dialect.line(arguments),
        dialect.column(arguments),
        end_line,
        dialect.column(arguments, "endColumn"),
    )
    return {"breakpoints": [dialect.start(location) for location in found]}


HANDLERS: Handlers = {
    "setBreakpoints": set_breakpoints,
    "setFunctionBreakpoints": set_function_breakpoints,
    "setInstructionBreakpoints": set_instruction_breakpoints,
    "setDataBreakpoints": set_data_breakpoints,
    "dataBreakpointInfo": data_breakpoint_info,
    "setExceptionBreakpoints": set_exception_breakpoints,
    "breakpointLocations": breakpoint_locations,
}
