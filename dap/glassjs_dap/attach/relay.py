"""The relay: `glassjs-dap` serves `attach`, and the launch of a Python program, by forwarding requests to a listener.

So an editor starts the same adapter whatever the configuration.
"""

from __future__ import annotations

from functools import partial

from glassjs.debug import Debugger, DebuggerError
from glassjs_dap.arguments import Arguments
from glassjs_dap.attach.client_session import SKIP_PYTHON, WITHHELD
from glassjs_dap.attach.python_program import PythonProgram
from glassjs_dap.attach.remote import ANSWER_SECONDS, Remote
from glassjs_dap.session import Handler, Handlers, Session
from glassjs_dap.wire import Json

_SETTING_UP = "initialize", "configurationDone"


class _RemoteDebugger(Debugger):
    """Forwards cancellation, which the session's reader thread requests through `Session.debugger`."""

    remote: Remote

    def cancel(self) -> None:
        self.remote.send("cancel", {"progressId": ""})


class Relay:
    def __init__(self, local: Handlers) -> None:
        self._local = local
        self._remote: Remote | None = None
        self._program: PythonProgram | None = None
        self._early: list[tuple[str, Json]] = []  # a client may configure before it says what to debug
        self.handlers: dict[str, Handler] = {
            command: partial(self._route, command) for command in (*local, SKIP_PYTHON)
        }
        self.handlers.update(attach=self._attach, launch=self._launch, terminate=self._terminate)
        self.handlers.update(disconnect=local["disconnect"], cancel=local["cancel"])

    def close(self) -> None:
        """A program that we have started ends with us. One that we have attached to runs on."""
        if self._program is not None:
            self._program.end()

    def _route(self, command: str, session: Session, arguments: Arguments) -> Json | None:
        if self._remote is not None:
            return self._remote.ask(command, arguments.fields)
        if command not in self._local:
            raise DebuggerError("No Python program is waiting for its debugger")
        body = self._local[command](session, arguments)
        if session.launch_arguments is None and (command.endswith("Breakpoints") or command in _SETTING_UP):
            self._early.append((command, arguments.fields))
        return body

    def _attach(self, session: Session, arguments: Arguments) -> None:
        self._require_nothing_started(session)
        arguments.need("token", str)
        self._connect(session, arguments.need("port", int), arguments.fields, WITHHELD)

    def _launch(self, session: Session, arguments: Arguments) -> Json | None:
        self._require_nothing_started(session)
        if not arguments.text("program").endswith(".py"):
            return self._local["launch"](session, arguments)
        if arguments.text("stdin") or arguments.text("console") not in ("", "internalConsole"):
            raise DebuggerError('"stdin" and a terminal in "console" are not supported for a Python program')
        if name := next(filter(arguments.fields.get, ("runToEnd", "saveRecording", "localSources")), None):
            raise DebuggerError(f'"{name}" is not supported for a Python program')
        program, withheld = PythonProgram(session, arguments), WITHHELD | {"supportsTerminateRequest": True}
        try:
            if not arguments.flag("noDebug"):
                address = program.address()
                self._program = program
                self._connect(session, address["port"], arguments.fields | address, withheld)
        except DebuggerError:
            self._program = None
            program.end()
            raise
        self._program = program
        program.report()
        return None

    def _terminate(self, session: Session, arguments: Arguments) -> Json | None:
        if self._program is None:
            return self._route("terminate", session, arguments)
        self._program.end()
        return None

    def _require_nothing_started(self, session: Session) -> None:
        if self._remote or self._program or session.launch_arguments:
            raise DebuggerError("A program has been launched already")

    def _connect(self, session: Session, port: int, attach: Json, capabilities: Json) -> None:
        remote = Remote(port, partial(self._pass_on, session), partial(self._ended, session))
        (_, client), *configuration = self._early
        try:
            remote.ask("initialize", client, ANSWER_SECONDS)
            remote.ask("attach", attach)
        except DebuggerError:
            remote.close()
            raise
        for command, arguments in configuration:
            remote.send(command, arguments)
        debugger = session.debugger = _RemoteDebugger(session.events)
        self._remote = debugger.remote = remote
        session.wire.event("capabilities", {"capabilities": capabilities})

    def _pass_on(self, session: Session, event: Json) -> None:
        name = str(event.get("event"))
        if name not in ("initialized", "terminated"):
            session.wire.event(name, event.get("body"), is_urgent=name.startswith(("progress", "glassjs/row")))

    def _ended(self, session: Session) -> None:
        if self._remote is not None and self._program is None:
            session.wire.event("terminated")
