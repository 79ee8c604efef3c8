"""The `process` object."""

from __future__ import annotations

import os
import sys

from glassjs import __version__
from glassjs.host.errors import coded_error, function_argument, invalid_argument, string_argument
from glassjs.host.event_loop import callback_job, clock, loop_of
from glassjs.host.node.environment import Environment
from glassjs.host.node.exports import Exports
from glassjs.host.node.host import finding, host_of
from glassjs.host.node.process_state import Listener, ProcessState, ProgramExit, process_of
from glassjs.host.node.streams import standard_input, standard_output
from glassjs.host.web.performance import elapsed
from glassjs.record import record
from glassjs.runtime.conversions import to_boolean, to_key, to_number, to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.effects import effect
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome, Then
from glassjs.runtime.values import BigInt, Value, flat, is_nullish, is_number, is_string
from glassjs.text import to_units

_NODE_VERSION = "20.19.0"  # the oldest whose rules for modules are ours; packages choose their code by it
_BILLION = 10**9

_process_id = effect("process.id", is_harmless=True)(os.getpid)

api = Exports("process")
api.tag("process")

exports = Members()
exports.lazy("process", api.of)


def _argv(realm: Realm) -> Value:
    return realm.new_array(["glassjs", *map(to_units, process_of(realm).argv)])


api.lazy("argv", _argv)
api.lazy("execArgv", lambda realm: realm.new_array([]))
api.lazy("env", Environment)
api.lazy("pid", lambda realm: realm.agent.host.effect(_process_id))
api.lazy("versions", lambda realm: realm.new_object({"node": _NODE_VERSION, "glassjs": __version__}))
api.lazy("stdin", standard_input)
api.lazy("stdout", lambda realm: standard_output(realm, "stdout"))
api.lazy("stderr", lambda realm: standard_output(realm, "stderr"))
api.constant("version", f"v{_NODE_VERSION}")
api.constant("platform", sys.platform)
for _name in "title", "argv0", "execPath":
    api.constant(_name, "glassjs", ALL_ATTRIBUTES)


@api.method("cwd", 0)
def cwd(fn: NativeFunction, this: Value, *_: Value) -> str:
    return to_units(finding(fn.realm, host_of(fn.realm).files.working_folder))


@api.method("nextTick", 1)
def next_tick(fn: NativeFunction, this: Value, callback: Value = None, *arguments: Value) -> None:
    loop_of(fn.realm).ticks.append(callback_job(callback, None, arguments))


@api.getter("exitCode")
def exit_code(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return process_of(fn.realm).exit_code


@api.setter("exitCode")
def set_exit_code(fn: NativeFunction, this: Value, code: Value = None, *_: Value) -> None:
    if is_nullish(code):
        process_of(fn.realm).exit_code = None
        return
    number = to_number(code) if is_number(code) or (is_string(code) and code) else None
    if number is None or (number != number and is_string(code)):
        raise invalid_argument("code", "of type number", code)
    if not (abs(number) < 2**53 and number == int(number)):
        message = f'The value of "code" is out of range. It must be an integer. Received {to_string(code)}'
        raise coded_error("RangeError", "ERR_OUT_OF_RANGE", message)
    process_of(fn.realm).exit_code = int(number)


@api.delegating_method("exit", 1)
def exit_(fn: NativeFunction, this: Value, code: Value = None, *_: Value) -> Outcome:
    if code is not None:
        set_exit_code(fn, this, code)
    process = process_of(fn.realm)
    return Then(process.emit_exit(), _Exit(process))


@record
class _Exit:
    process: ProcessState

    catches = False

    def returned(self, value: Value) -> Outcome:
        raise ProgramExit(self.process.exit_code or 0)

    def threw(self, throw: Throw) -> Outcome:
        raise throw


@api.method("uptime", 0)
def uptime(fn: NativeFunction, this: Value, *_: Value) -> float:
    return elapsed(fn.realm) / 1000


def _nanoseconds(realm: Realm) -> int:
    return int(clock(realm) * 1e6)


def _call_hrtime(fn: NativeFunction, this: Value, earlier: Value = None, *_: Value) -> Value:
    now: float = _nanoseconds(fn.realm)
    if isinstance(earlier, JSObject):
        now -= to_number(earlier.get(0)) * _BILLION + to_number(earlier.get(1))
    elif earlier is not None:
        raise invalid_argument("time", "an instance of Array", earlier)
    return fn.realm.new_array([part if abs(part) < 2**53 else float(part) for part in divmod(now, _BILLION)])


_hrtime = Exports("process.hrtime", make=lambda realm, proto: NativeFunction(realm, _call_hrtime, "hrtime", 1))
_hrtime.method("bigint", 0)(lambda fn, *_: BigInt(_nanoseconds(fn.realm)))
api.lazy("hrtime", _hrtime.of)


@api.method("emitWarning", 1)
def emit_warning(fn: NativeFunction, this: Value, warning: Value = None, *rest: Value) -> None:
    """It goes to standard error, and then to the listeners of "warning"."""
    error = warning if isinstance(warning, ErrorObject) else _make_warning(fn.realm, warning, *rest)
    code, detail = error.get("code"), error.get("detail")
    lines = [f"[{to_string(code)}] " * to_boolean(code) + to_string(error), *[flat(detail)] * is_string(detail)]
    fn.realm.agent.host.write("stderr", "".join(f"{line}\n" for line in lines))
    loop_of(fn.realm).ticks.append(callback_job(api.of(fn.realm).get("emit"), None, ("warning", error)))


def _make_warning(
    realm: Realm, message: Value, kind: Value = None, code: Value = None, below: Value = None, *_: Value
) -> JSObject:
    """Options may stand in place of the kind, and the function to leave out of the stack may come early."""
    detail = None
    if is_callable(kind):
        kind, code, below = None, None, kind
    elif isinstance(kind, JSObject):
        kind, code, below, detail = (kind.get(name) for name in ("type", "code", "ctor", "detail"))
    if is_callable(code):
        code, below = None, code
    if not is_string(message):
        raise invalid_argument("warning", "of type string or an instance of Error", message)
    error = ErrorObject(realm, realm.intrinsic("Error.prototype"), flat(message), below)
    error.define("name", ("" if kind is None else string_argument("type", kind)) or "Warning")
    if code is not None:
        error.define("code", string_argument("code", code))
    if is_string(detail):
        error.define("detail", detail)
    return error


# Events. The run itself emits "beforeExit", "exit", "uncaughtException" and "unhandledRejection".


def _listeners(realm: Realm, event: Value) -> list[Listener]:
    return process_of(realm).listeners.setdefault(to_key(event), [])


@api.method("prependListener", 2)
@api.method("addListener", 2)
@api.method("once", 2)
@api.method("on", 2)
def on(fn: NativeFunction, this: Value, event: Value = None, function: Value = None, *_: Value) -> Value:
    listeners, listener = (
        _listeners(fn.realm, event),
        Listener(function_argument("listener", function), fn.name == "once"),
    )
    listeners.insert(0 if fn.name == "prependListener" else len(listeners), listener)
    return this


@api.method("removeListener", 2)
@api.method("off", 2)
def off(fn: NativeFunction, this: Value, event: Value = None, function: Value = None, *_: Value) -> Value:
    listeners = _listeners(fn.realm, event)
    matching = [listener for listener in listeners if listener.function is function]
    if matching:
        listeners.remove(matching[-1])
    return this


@api.method("removeAllListeners", 1)
def remove_all_listeners(fn: NativeFunction, this: Value, event: Value = None, *_: Value) -> Value:
    (process_of(fn.realm).listeners if event is None else _listeners(fn.realm, event)).clear()
    return this


@api.method("listeners", 1)
def listeners(fn: NativeFunction, this: Value, event: Value = None, *_: Value) -> Value:
    return fn.realm.new_array([listener.function for listener in _listeners(fn.realm, event)])


@api.method("listenerCount", 1)
def listener_count(fn: NativeFunction, this: Value, event: Value = None, function: Value = None, *_: Value) -> int:
    return sum(is_nullish(function) or listener.function is function for listener in _listeners(fn.realm, event))


@api.delegating_method("emit", 1)
def emit(fn: NativeFunction, this: Value, event: Value = None, *arguments: Value) -> Outcome:
    return process_of(fn.realm).emit(to_key(event), *arguments)
