"""Requests that start and end a session.

The program runs once `launch` and `configurationDone` have both come, in either order.
"""

from __future__ import annotations

import os
from functools import partial

from glassjs.debug import DebuggerError, Launch, OpenTerminal
from glassjs_dap.arguments import Arguments
from glassjs_dap.dialect import Dialect
from glassjs_dap.events import THREAD
from glassjs_dap.session import Handlers, Session
from glassjs_dap.wire import Json

_SUPPORTED = """
    ConfigurationDoneRequest FunctionBreakpoints ConditionalBreakpoints HitConditionalBreakpoints LogPoints
    BreakpointLocationsRequest InstructionBreakpoints DataBreakpoints ExceptionFilterOptions ExceptionInfoRequest
    StepBack SteppingGranularity StepInTargetsRequest GotoTargetsRequest RestartFrame RestartRequest TerminateRequest
    EvaluateForHovers ClipboardContext SetVariable SetExpression CompletionsRequest ValueFormattingOptions
    DelayedStackTraceLoading LoadedSourcesRequest DisassembleRequest CancelRequest
"""
_TERMINAL_KINDS = {"integratedTerminal": "integrated", "externalTerminal": "external"}
_CONDITION = {"supportsCondition": True, "conditionDescription": 'error.name === "TypeError"'}
CAPABILITIES: Json = {
    **{f"supports{name}": True for name in _SUPPORTED.split()},
    "completionTriggerCharacters": ["."],
    "exceptionBreakpointFilters": [
        {"filter": "caught", "label": "Caught Exceptions", "default": False, **_CONDITION},
        {"filter": "uncaught", "label": "Uncaught Exceptions", "default": True, **_CONDITION},
    ],
}


def initialize(session: Session, arguments: Arguments) -> Json:
    if session.is_initialized:
        raise DebuggerError("The session has been initialized already")
    session.events.dialect = Dialect(arguments)
    session.events.throttle.is_acknowledged = arguments.flag("supportsOutputShown")
    session.is_initialized = True
    session.wire.event("initialized")
    return CAPABILITIES


def launch(session: Session, arguments: Arguments) -> None:
    if session.launch_arguments is not None:
        raise DebuggerError("A program has been launched already")
    _launch(session, _options(session, arguments))
    session.launch_arguments = arguments


def _options(session: Session, arguments: Arguments) -> Launch:
    path, variables, goal = session.dialect.path, arguments.part("env"), arguments.maybe("goal", str)
    if goal not in (None, "module", "script"):
        raise DebuggerError('"goal" must be "module" or "script"')
    if arguments.text("cwd"):
        arguments.fields["cwd"] = os.path.abspath(path(arguments.text("cwd")))  # so that a restart finds it again
    return Launch(
        path(arguments.need("program", str)),
        arguments.each("args", str),
        arguments.maybe("cwd", str),
        {name: variables.maybe(name, str) for name in variables.fields},
        arguments.flag("stopOnEntry"),
        arguments.flag("noDebug"),
        arguments.each("skipFiles", str),
        [path(each) for each in arguments.each("includes", str)],
        goal,
        arguments.flag("record", True),
        path(arguments.text("stdin")) or None,
        _terminal_opener(session, arguments),
        stop_on_exit=arguments.flag("stopOnExit"),
        run_to_end=arguments.flag("runToEnd"),
        save_to=path(arguments.text("saveRecording")) or None,
        local_sources=[path(each) for each in arguments.each("localSources", str)],
    )


def _terminal_opener(session: Session, arguments: Arguments) -> OpenTerminal | None:
    console = arguments.text("console") or "internalConsole"
    if console == "internalConsole":
        return None
    if console not in _TERMINAL_KINDS:
        raise DebuggerError('"console" must be "internalConsole", "integratedTerminal" or "externalTerminal"')
    if not session.dialect.has_terminals:
        raise DebuggerError(f'This editor cannot open a terminal, which "console": "{console}" needs')
    from glassjs_dap.terminal.remote import open_terminal

    return partial(open_terminal, session, _TERMINAL_KINDS[console], "glassjs")


def _launch(session: Session, options: Launch) -> None:
    session.debugger.launch(options)
    if not options.record or options.no_debug:
        session.wire.event("capabilities", {"capabilities": {"supportsStepBack": False}})
    if session.is_configured:
        session.debugger.start()


def configuration_done(session: Session, arguments: Arguments) -> None:
    session.is_configured = True
    session.debugger.start()


def restart(session: Session, arguments: Arguments) -> None:
    if session.launch_arguments is None:
        raise DebuggerError("No program has been launched")
    newer = arguments.part("arguments")
    options = _options(session, newer if "program" in newer.fields else session.launch_arguments)
    session.wire.event("continued", {"threadId": THREAD, "allThreadsContinued": True})
    try:
        _launch(session, options)
    except DebuggerError:
        session.wire.event("terminated")  # the old run has ended, and no new one follows
        raise


def disconnect(session: Session, arguments: Arguments) -> None:
    """A launched program ends with the process. Its children go first: an editor may kill us at the response."""
    session.debugger.close()
    session.is_over = True


def save_recording(session: Session, arguments: Arguments) -> Json:
    return {"message": session.debugger.save_run(session.dialect.path(arguments.need("path", str)))}


HANDLERS: Handlers = {
    "initialize": initialize,
    "launch": launch,
    "configurationDone": configuration_done,
    "restart": restart,
    "terminate": lambda session, arguments: session.debugger.terminate(),
    "disconnect": disconnect,
    "cancel": lambda session, arguments: None,  # the reader thread has acted on it
    "glassjs/outputShown": lambda session, arguments: session.events.throttle.shown.set(),
    "glassjs/saveRecording": save_recording,
    "threads": lambda session, arguments: {"threads": [{"id": THREAD, "name": "main"}]},
}
