"""The `console` object. It writes through the host, and formats as Node does."""

from __future__ import annotations

from collections.abc import Sequence

from glassjs.host.event_loop import clock
from glassjs.runtime.conversions import to_boolean, to_string
from glassjs.runtime.declare import Intrinsic, Members
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.stack import capture_stack, format_stack
from glassjs.runtime.values import Value, is_string

console = Intrinsic("console")
console.tag("console")

exports = Members()
exports.lazy("console", console.of)

_CONSOLE: StateKey[ConsoleState] = StateKey("console")


class ConsoleState:
    __slots__ = ("indentation", "counts", "timers")

    def __init__(self) -> None:
        self.indentation = 0
        self.counts: dict[str, int] = {}
        self.timers: dict[str, float] = {}


def _state(realm: Realm) -> ConsoleState:
    return realm.state.get(_CONSOLE) or realm.state.setdefault(_CONSOLE, ConsoleState())


def _format(realm: Realm, stream: str, values: Sequence[Value]) -> str:
    if len(values) == 1 and type(values[0]) is str:
        return values[0]
    from glassjs.host.inspect.format import format_values

    return format_values(values, colors=stream in realm.agent.host.coloured)


def _print(realm: Realm, stream: str, *values: Value) -> None:
    state = realm.state.get(_CONSOLE)
    margin = " " * state.indentation if state else ""
    realm.agent.host.write(stream, margin + _format(realm, stream, values).replace("\n", "\n" + margin) + "\n")


def _label(label: Value) -> str:
    return "default" if label is None else to_string(label)


def _warn(realm: Realm, message: str) -> None:
    realm.agent.host.write("stderr", f"Warning: {message}\n")


@console.method("dirxml", 0, ALL_ATTRIBUTES)
@console.method("debug", 0, ALL_ATTRIBUTES)
@console.method("info", 0, ALL_ATTRIBUTES)
@console.method("log", 0, ALL_ATTRIBUTES)
def log(fn: NativeFunction, this: Value, *values: Value) -> None:
    _print(fn.realm, "stdout", *values)


@console.method("error", 0, ALL_ATTRIBUTES)
@console.method("warn", 0, ALL_ATTRIBUTES)
def warn(fn: NativeFunction, this: Value, *values: Value) -> None:
    _print(fn.realm, "stderr", *values)


@console.method("dir", 0, ALL_ATTRIBUTES)
def dir_(fn: NativeFunction, this: Value, value: Value = None, given: Value = None, *_: Value) -> None:
    from glassjs.host.inspect.api import read_options
    from glassjs.host.inspect.inspector import inspect

    options = {"custom_inspect": False, "colors": "stdout" in fn.realm.agent.host.coloured, **read_options(given)}
    _print(fn.realm, "stdout", inspect(value, **options))


@console.method("table", 0, ALL_ATTRIBUTES)
def table(fn: NativeFunction, this: Value, data: Value = None, columns: Value = None, *_: Value) -> None:
    from glassjs.host.inspect.table import tabulate

    _print(fn.realm, "stdout", tabulate(data, columns, "stdout" in fn.realm.agent.host.coloured))


@console.method("trace", 0, ALL_ATTRIBUTES)
def trace(fn: NativeFunction, this: Value, *values: Value) -> None:
    message = _format(fn.realm, "stderr", values)
    _print(fn.realm, "stderr", format_stack(f"Trace: {message}" if message else "Trace", capture_stack(fn.realm)))


@console.method("assert", 0, ALL_ATTRIBUTES)
def assert_(fn: NativeFunction, this: Value, condition: Value = None, *values: Value) -> None:
    if to_boolean(condition):
        return
    if values and is_string(values[0]):
        _print(fn.realm, "stderr", f"Assertion failed: {to_string(values[0])}", *values[1:])
    else:
        _print(fn.realm, "stderr", "Assertion failed", *values)


@console.method("clear", 0, ALL_ATTRIBUTES)
def clear(fn: NativeFunction, this: Value, *_: Value) -> None:
    if "stdout" in fn.realm.agent.host.coloured:
        fn.realm.agent.host.write("stdout", "\x1b[1;1H\x1b[0J")


@console.method("groupCollapsed", 0, ALL_ATTRIBUTES)
@console.method("group", 0, ALL_ATTRIBUTES)
def group(fn: NativeFunction, this: Value, *values: Value) -> None:
    if values:
        _print(fn.realm, "stdout", *values)
    _state(fn.realm).indentation += 2


@console.method("groupEnd", 0, ALL_ATTRIBUTES)
def group_end(fn: NativeFunction, this: Value, *_: Value) -> None:
    state = _state(fn.realm)
    state.indentation = max(state.indentation - 2, 0)


@console.method("count", 0, ALL_ATTRIBUTES)
def count(fn: NativeFunction, this: Value, label: Value = None, *_: Value) -> None:
    name, counts = _label(label), _state(fn.realm).counts
    counts[name] = counts.get(name, 0) + 1
    _print(fn.realm, "stdout", f"{name}: {counts[name]}")


@console.method("countReset", 0, ALL_ATTRIBUTES)
def count_reset(fn: NativeFunction, this: Value, label: Value = None, *_: Value) -> None:
    name = _label(label)
    if _state(fn.realm).counts.pop(name, None) is None:
        _warn(fn.realm, f"Count for '{name}' does not exist")


@console.method("time", 0, ALL_ATTRIBUTES)
def time(fn: NativeFunction, this: Value, label: Value = None, *_: Value) -> None:
    name, timers = _label(label), _state(fn.realm).timers
    if name in timers:
        _warn(fn.realm, f"Label '{name}' already exists for console.time()")
    else:
        timers[name] = clock(fn.realm)


@console.method("timeLog", 0, ALL_ATTRIBUTES)
@console.method("timeEnd", 0, ALL_ATTRIBUTES)
def time_log(fn: NativeFunction, this: Value, label: Value = None, *values: Value) -> None:
    name, timers = _label(label), _state(fn.realm).timers
    if name not in timers:
        _warn(fn.realm, f"No such label '{name}' for console.{fn.name}()")
    elif fn.name == "timeEnd":
        _print(fn.realm, "stdout", f"{name}: {duration_text(clock(fn.realm) - timers.pop(name))}")
    else:
        _print(fn.realm, "stdout", "%s: %s", name, duration_text(clock(fn.realm) - timers[name]), *values)


def duration_text(milliseconds: float) -> str:
    if milliseconds < 1000:
        return f"{milliseconds:.3f}".rstrip("0").rstrip(".") + "ms"
    minutes, seconds = divmod(round(milliseconds) / 1000, 60)
    hours, minutes = divmod(int(minutes), 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:06.3f} (h:mm:ss.mmm)"
    return f"{minutes}:{seconds:06.3f} (m:ss.mmm)" if minutes else f"{seconds:.3f}s"
