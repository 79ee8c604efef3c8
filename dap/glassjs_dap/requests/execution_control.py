"""Execution control requests: pause, continue, step, step back and jump."""

from __future__ import annotations

from functools import partial

from glassjs.debug import INTO, OUT, OVER
from glassjs_dap.arguments import Arguments
from glassjs_dap.session import Handlers, Session
from glassjs_dap.wire import Json


def _by_instruction(arguments: Arguments) -> bool:
    return arguments.text("granularity") == "instruction"


def resume(session: Session, arguments: Arguments) -> Json:
    session.debugger.at_stop(lambda paused: paused.controls.resume())
    return {"allThreadsContinued": True}


def step(way: str, session: Session, arguments: Arguments) -> None:
    by_instruction, target = _by_instruction(arguments), arguments.maybe("targetId", int)
    session.debugger.at_stop(lambda paused: paused.controls.step(way, by_instruction, target))


def step_back(session: Session, arguments: Arguments) -> None:
    by_instruction = _by_instruction(arguments)
    session.debugger.at_stop(lambda paused: paused.controls.step_back(by_instruction))


def step_in_targets(session: Session, arguments: Arguments) -> Json:
    frame_id = arguments.need("frameId", int)
    calls = session.debugger.at_stop(lambda paused: paused.controls.step_in_targets(frame_id))
    return {"targets": [{"id": number, "label": label, **session.dialect.span(at)} for number, label, at in calls]}


def goto_targets(session: Session, arguments: Arguments) -> Json:
    dialect = session.dialect
    where = dialect.document(arguments), dialect.line(arguments), dialect.column(arguments)
    number, location = session.debugger.at_stop(lambda paused: paused.controls.jump_target(*where))
    return {"targets": [{"id": number, "label": f"Line {location.line}", **dialect.span(location)}]}


def goto(session: Session, arguments: Arguments) -> None:
    target = arguments.need("targetId", int)
    session.debugger.at_stop(lambda paused: paused.controls.jump(target))


def restart_frame(session: Session, arguments: Arguments) -> None:
    frame_id = arguments.need("frameId", int)
    session.debugger.at_stop(lambda paused: paused.controls.restart_frame(frame_id))


HANDLERS: Handlers = {
    "pause": lambda session, arguments: session.debugger.pause(),
    "continue": resume,
    "next": partial(step, OVER),
    "stepIn": partial(step, INTO),
    "stepOut": partial(step, OUT),
    "stepBack": step_back,
    "reverseContinue": lambda session, arguments: session.debugger.at_stop(lambda paused: paused.controls.run_back()),
    "stepInTargets": step_in_targets,
    "gotoTargets": goto_targets,
    "goto": goto,
    "restartFrame": restart_frame,
}
