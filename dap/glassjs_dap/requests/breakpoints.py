"""Requests that set breakpoints of every kind."""

from __future__ import annotations

from glassjs.debug import Breakpoint, BreakpointSpec, DebuggerError, Paused
from glassjs_dap.arguments import Arguments
from glassjs_dap.session import Handlers, Session
from glassjs_dap.wire import Json


def _spec(where: object, asked: Arguments) -> BreakpointSpec:
    return BreakpointSpec(where, asked.text("condition"), asked.text("hitCondition"), asked.text("logMessage"))


def _body(session: Session, breakpoints: list[Breakpoint]) -> Json:
    return {"breakpoints": [session.dialect.breakpoint(each) for each in breakpoints]}


def set_breakpoints(session: Session, arguments: Arguments) -> Json:
    dialect = session.dialect
    asked = arguments.parts("breakpoints") or [Arguments({"line": line}) for line in arguments.each("lines", int)]
    specs = [_spec((dialect.line(each), dialect.column(each)), each) for each in asked]
    return _body(session, session.debugger.set_breakpoints(dialect.document(arguments), specs))


def set_function_breakpoints(session: Session, arguments: Arguments) -> Json:
    specs = [_spec(each.need("name", str), each) for each in arguments.parts("breakpoints")]
    return _body(session, session.debugger.set_function_breakpoints(specs))


def set_instruction_breakpoints(session: Session, arguments: Arguments) -> Json:
    specs = [_spec(each.address("instructionReference"), each) for each in arguments.parts("breakpoints")]
    return _body(session, session.debugger.set_instruction_breakpoints(specs))


def set_data_breakpoints(session: Session, arguments: Arguments) -> Json:
    specs = [_spec(each.need("dataId", str), each) for each in arguments.parts("breakpoints")]
    return _body(session, session.debugger.set_data_breakpoints(specs))


def data_breakpoint_info(session: Session, arguments: Arguments) -> Json:
    name, handle, frame_id = (
        arguments.need("name", str),
        arguments.amount("variablesReference"),
        arguments.maybe("frameId", int),
    )

    def offer(paused: Paused) -> tuple[str, str]:
        return paused.tree.offer_watchpoint(handle, name) if handle else paused.console.offer_watchpoint(name, frame_id)

    try:
        data_id, description = session.debugger.at_stop(offer)
    except DebuggerError as refusal:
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
