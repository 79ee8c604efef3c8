"""Requests that inspect a paused program: its call stack, its variables, and evaluation."""

from __future__ import annotations

from glassjs.debug import is_question
from glassjs_dap import dialect
from glassjs_dap.arguments import Arguments
from glassjs_dap.requests.questions import console_command
from glassjs_dap.session import Handlers, Session
from glassjs_dap.wire import Json

_READ_ONLY_CONTEXTS = "hover", "watch", "clipboard", "variables"  # an editor evaluates these again and again by itself


def _is_hex(arguments: Arguments) -> bool:
    return arguments.part("format").flag("hex")


def stack_trace(session: Session, arguments: Arguments) -> Json:
    start, count = arguments.amount("startFrame"), arguments.amount("levels") or None
    entries, total = session.debugger.at_stop(lambda paused: paused.stack(start, count))
    return {"stackFrames": [session.dialect.frame(entry) for entry in entries], "totalFrames": total}


def scopes(session: Session, arguments: Arguments) -> Json:
    frame_id = arguments.need("frameId", int)
    return {"scopes": [*map(dialect.scope, session.debugger.at_stop(lambda paused: paused.scopes(frame_id)))]}


def variables(session: Session, arguments: Arguments) -> Json:
    handle, which = arguments.need("variablesReference", int), arguments.maybe("filter", str)
    page = arguments.amount("start"), arguments.amount("count") or None
    members = session.debugger.members(handle, which, *page, _is_hex(arguments))
    return {"variables": [*map(dialect.variable, members)]}


def set_variable(session: Session, arguments: Arguments) -> Json:
    asked = arguments.need("variablesReference", int), arguments.need("name", str), arguments.need("value", str)
    shown = session.debugger.at_stop(lambda paused: paused.tree.set_member(*asked, _is_hex(arguments)))
    return dialect.value(shown, "value")


def set_expression(session: Session, arguments: Arguments) -> Json:
    asked = arguments.need("expression", str), arguments.need("value", str), arguments.maybe("frameId", int)
    shown = session.debugger.at_stop(lambda paused: paused.console.assign(*asked, _is_hex(arguments)))
    return dialect.value(shown, "value")


def evaluate(session: Session, arguments: Arguments) -> Json:
    asked, context = (arguments.need("expression", str), arguments.maybe("frameId", int)), arguments.text("context")
    if context not in _READ_ONLY_CONTEXTS and is_question(asked[0]):
        return console_command(session, *asked)
    if context not in _READ_ONLY_CONTEXTS and asked[1] is None and not session.debugger.is_paused:
        return dialect.value(session.debugger.enter_while_running(asked[0], _is_hex(arguments)), "result")
    manner = context not in _READ_ONLY_CONTEXTS, _is_hex(arguments), context == "clipboard"
    return dialect.value(session.debugger.at_stop(lambda paused: paused.console.evaluate(*asked, *manner)), "result")


def completions(session: Session, arguments: Arguments) -> Json:
    lines, frame_id = arguments.need("text", str).split("\n"), arguments.maybe("frameId", int)
    line = 1 if arguments.maybe("line", int) is None else session.dialect.line(arguments)
    units = lines[min(max(line, 1), len(lines)) - 1].encode("utf-16-le", "surrogatepass")
    typed = units[: 2 * max((session.dialect.column(arguments) or 1) - 1, 0)].decode("utf-16-le", "replace")
    names, start = session.debugger.at_stop(lambda paused: paused.console.complete(typed, frame_id))
    length = len(start.encode("utf-16-le")) // 2
    return {"targets": [{"label": name, "type": kind, "length": length} for name, kind in names]}


def exception_info(session: Session, arguments: Arguments) -> Json:
    failure = session.debugger.at_stop(lambda paused: paused.failure())
    return {
        "exceptionId": failure.name,
        "description": failure.description,
        "breakMode": "unhandled" if failure.is_uncaught else "always",
        "details": {"message": failure.message, "typeName": failure.name, "stackTrace": failure.stack},
    }


def frame_state(session: Session, arguments: Arguments) -> Json:
    frame_id = arguments.need("frameId", int)
    state = session.debugger.at_stop(lambda paused: paused.frame_state(frame_id))
    return {
        "source": session.dialect.source(state.document),
        "goal": state.goal,
        "function": state.function,
        "pc": state.pc,
        "registers": state.registers,
        "slots": state.slots,
    }


HANDLERS: Handlers = {
    "stackTrace": stack_trace,
    "scopes": scopes,
    "variables": variables,
    "setVariable": set_variable,
    "setExpression": set_expression,
    "evaluate": evaluate,
    "completions": completions,
    "exceptionInfo": exception_info,
    "glassjs/frameState": frame_state,
}
