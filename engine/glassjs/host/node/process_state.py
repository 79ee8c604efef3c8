"""What the run needs to know of `process`, which most programs never touch and so never load."""

from __future__ import annotations

from glassjs.record import record
from glassjs.runtime.errors import Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.trampoline import Call, Outcome, Then, Thunk
from glassjs.runtime.values import Key, Value

_PROCESS: StateKey[ProcessState] = StateKey("process")


class ProgramExit(Exception):
    """`process.exit()`: it leaves the interpreter, and no `finally` runs."""

    def __init__(self, code: int) -> None:
        self.code = code


@record
class Listener:
    function: JSObject
    once: bool


class ProcessState:
    __slots__ = ("realm", "argv", "listeners", "exit_code", "is_exiting")

    def __init__(self, realm: Realm) -> None:
        self.realm = realm
        self.argv: list[str] = []  # the program's path, then its arguments
        self.listeners: dict[Key, list[Listener]] = {}
        self.exit_code: int | None = None
        self.is_exiting = False

    def emit(self, event: Key, *arguments: Value) -> Outcome:
        """Leads to whether anything listened."""
        listeners = self.listeners.get(event)
        if not listeners:
            return False
        self.listeners[event] = [listener for listener in listeners if not listener.once]
        return _Emission(listeners[::-1], self.realm.intrinsic("process"), arguments)

    def emit_exit(self) -> Outcome:
        """Only the first time."""
        was_exiting, self.is_exiting = self.is_exiting, True
        return None if was_exiting else self.emit("exit", self.exit_code or 0)


@record
class _Emission(Thunk):
    listeners: list[Listener]  # the next one last
    process: JSObject
    arguments: tuple[Value, ...]

    catches = False

    def perform(self) -> Outcome:
        return Then(Call(self.listeners.pop().function, self.process, self.arguments), self) if self.listeners else True

    def returned(self, value: Value) -> Outcome:
        return self

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def process_of(realm: Realm) -> ProcessState:
    return realm.state.get(_PROCESS) or realm.state.setdefault(_PROCESS, ProcessState(realm))
