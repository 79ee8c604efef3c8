"""What the run needs to know of `process`, which most programs never touch and so never load."""

from __future__ import annotations

from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call, Outcome
from glassjs.runtime.values import Value

_PROCESS: StateKey[ProcessState] = StateKey("process")
HOOKS: StateKey[JSObject] = StateKey("hooks of process", is_incidental=True)  # set as `lib/process.js` loads


class ProgramExit(Exception):
    """`process.exit()`: it leaves the interpreter, and no `finally` runs."""

    def __init__(self, code: int) -> None:
        self.code = code


class ProcessState:
    __slots__ = ("realm", "argv", "options", "exit_code", "is_exiting")

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self.argv: list[str] = []  # the program's path, then its arguments
        self.options: list[str] = []  # Node's own, which come before the path
        self.exit_code: int | None = None
        self.is_exiting = False

    def call_hook(self, name: str, *arguments: Value) -> Outcome:
        """Leads to whether anything listened, which nothing can before `process` is loaded."""
        hooks = self.realm.state.get(HOOKS)
        return False if hooks is None else Call(hooks.get(name), None, arguments)

    def emit_exit(self) -> Outcome:
        """Only the first time."""
        was_exiting, self.is_exiting = self.is_exiting, True
        return None if was_exiting else self.call_hook("emit", "exit", self.exit_code or 0)


def process_of(realm: Realm) -> ProcessState:
    return realm.state.get(_PROCESS) or realm.state.setdefault(_PROCESS, ProcessState(realm))
