"""The `console` object. It formats as Node does, and writes through the host unless a stream has a say."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from glassjs.host.event_loop import clock
from glassjs.record import record
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_boolean, to_string
from glassjs.runtime.declare import Intrinsic, Members
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import Behaviour, NativeFunction, call_delegate
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.stack import capture_stack, format_stack
from glassjs.runtime.trampoline import Call, Outcome, Then
from glassjs.runtime.values import Value, is_string

F = TypeVar("F", bound=Behaviour)

console = Intrinsic("console")
console.tag("console")

exports = Members()
exports.lazy("console", console.of)

METHODS: dict[str, Behaviour] = {}


@record
class StandardStream:
    """`process.stdout` or `process.stderr`, with the methods that it had at first."""

    stream: JSObject
    write: Value
    write_chunk: Value

    def is_transparent(self) -> bool:
        """Whether writing to it is the same as writing to the host, which is far cheaper."""
        get = self.stream.get
        state = get("_writableState")
        is_corked = isinstance(state, JSObject) and to_boolean(state.get("corked"))
        return get("write") is self.write and get("_write") is self.write_chunk and not is_corked


STANDARD_STREAMS: dict[str, StateKey[StandardStream]] = {
    name: StateKey(name, is_incidental=True) for name in ("stdout", "stderr")
}
_CONSOLE: StateKey[ConsoleState] = StateKey("console")


class ConsoleState:
    __slots__ = ("indentation", "group_indentation", "counts", "timers", "writers", "options")

    def __init__(self, group_indentation: int = 2) -> None:
        self.indentation = 0
        self.group_indentation = group_indentation
        self.counts: dict[str, int] = {}
        self.timers: dict[str, float] = {}
        self.writers: dict[str, JSObject] = {}  # by stream; the global console has neither these
        self.options: dict[str, dict[str, Any]] = {}  # nor options for `inspect`


class ConsoleMethod(NativeFunction):
    """It belongs to one console, whatever `this` is. With no state of its own, that is the global one."""

    __slots__ = ("own_state",)

    def __init__(self, realm: Realm, name: str, state: ConsoleState | None = None) -> None:
        super().__init__(realm, call_delegate, name)
        self.delegate = METHODS[name]
        self.own_state = state

    @property
    def state(self) -> ConsoleState:
        write_barrier(self)
        known = self.own_state or self.realm.state.get(_CONSOLE)
        return known or self.realm.state.setdefault(_CONSOLE, ConsoleState())


def _method(name: str) -> Callable[[F], F]:
    def declare(behaviour: F) -> F:
        METHODS[name] = behaviour
        console.lazy(name, lambda realm: ConsoleMethod(realm, name), ALL_ATTRIBUTES)
        return behaviour

    return declare


def _options(fn: ConsoleMethod, stream: str) -> dict[str, Any]:
    return fn.own_state.options[stream] if fn.own_state else {"colors": stream in fn.realm.agent.host.coloured}


def _format(fn: ConsoleMethod, stream: str, values: Sequence[Value]) -> str:
    if len(values) == 1 and type(values[0]) is str:
        return values[0]
    from glassjs.host.inspect.format import format_values

    return format_values(values, **_options(fn, stream))


def _print(fn: ConsoleMethod, stream: str, *values: Value) -> Outcome:
    state = fn.own_state or fn.realm.state.get(_CONSOLE)
    margin = " " * state.indentation if state else ""
    text = margin + _format(fn, stream, values).replace("\n", "\n" + margin) + "\n"
    if (on_log := fn.realm.agent.host.on_log) is not None:
        on_log(text, values)
    return _write(fn, stream, text)


def _write(fn: ConsoleMethod, stream: str, text: str) -> Outcome:
    if fn.own_state is not None:
        return Then(Call(fn.own_state.writers[stream], None, (text,)), _Written())
    standard = fn.realm.state.get(STANDARD_STREAMS[stream])
    if standard is None or standard.is_transparent():
        fn.realm.agent.host.write(stream, text)
        return None
    write = standard.stream.get("write")
    return Then(Call(write, standard.stream, (text,)), _Written()) if is_callable(write) else None


@record
class _Written:
    catches = False

    def returned(self, value: Value) -> Outcome:
        return None

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def _label(label: Value) -> str:
    return "default" if label is None else to_string(label)


def _warn(fn: ConsoleMethod, message: str) -> None:
    fn.realm.agent.host.write("stderr", f"Warning: {message}\n")


@_method("dirxml")
@_method("debug")
@_method("info")
@_method("log")
def log(fn: ConsoleMethod, this: Value, *values: Value) -> Outcome:
    return _print(fn, "stdout", *values)


@_method("error")
@_method("warn")
def warn(fn: ConsoleMethod, this: Value, *values: Value) -> Outcome:
    return _print(fn, "stderr", *values)


@_method("dir")
def dir_(fn: ConsoleMethod, this: Value, value: Value = None, given: Value = None, *_: Value) -> Outcome:
    from glassjs.host.inspect.api import read_options
    from glassjs.host.inspect.inspector import inspect

    options = {"custom_inspect": False, **_options(fn, "stdout"), **read_options(given)}
    return _print(fn, "stdout", inspect(value, **options))


@_method("table")
def table(fn: ConsoleMethod, this: Value, data: Value = None, columns: Value = None, *_: Value) -> Outcome:
    from glassjs.host.inspect.table import tabulate

    return _print(fn, "stdout", tabulate(data, columns, _options(fn, "stdout")["colors"]))


@_method("trace")
def trace(fn: ConsoleMethod, this: Value, *values: Value) -> Outcome:
    message = _format(fn, "stderr", values)
    return _print(fn, "stderr", format_stack(f"Trace: {message}" if message else "Trace", capture_stack(fn.realm)))


@_method("assert")
def assert_(fn: ConsoleMethod, this: Value, condition: Value = None, *values: Value) -> Outcome:
    if to_boolean(condition):
        return None
    if values and is_string(values[0]):
        return _print(fn, "stderr", f"Assertion failed: {to_string(values[0])}", *values[1:])
    return _print(fn, "stderr", "Assertion failed", *values)


@_method("clear")
def clear(fn: ConsoleMethod, this: Value, *_: Value) -> Outcome:
    return _write(fn, "stdout", "\x1b[1;1H\x1b[0J") if _options(fn, "stdout")["colors"] else None


@_method("groupCollapsed")
@_method("group")
def group(fn: ConsoleMethod, this: Value, *values: Value) -> Outcome:
    writing = _print(fn, "stdout", *values) if values else None
    fn.state.indentation += fn.state.group_indentation
    return writing


@_method("groupEnd")
def group_end(fn: ConsoleMethod, this: Value, *_: Value) -> None:
    fn.state.indentation = max(fn.state.indentation - fn.state.group_indentation, 0)


@_method("count")
def count(fn: ConsoleMethod, this: Value, label: Value = None, *_: Value) -> Outcome:
    name, counts = _label(label), fn.state.counts
    counts[name] = counts.get(name, 0) + 1
    return _print(fn, "stdout", f"{name}: {counts[name]}")


@_method("countReset")
def count_reset(fn: ConsoleMethod, this: Value, label: Value = None, *_: Value) -> None:
    name = _label(label)
    if fn.state.counts.pop(name, None) is None:
        _warn(fn, f"Count for '{name}' does not exist")


@_method("time")
def time(fn: ConsoleMethod, this: Value, label: Value = None, *_: Value) -> None:
    name, timers = _label(label), fn.state.timers
    if name in timers:
        _warn(fn, f"Label '{name}' already exists for console.time()")
    else:
        timers[name] = clock(fn.realm)


@_method("timeLog")
@_method("timeEnd")
def time_log(fn: ConsoleMethod, this: Value, label: Value = None, *values: Value) -> Outcome:
    name, timers = _label(label), fn.state.timers
    if name not in timers:
        _warn(fn, f"No such label '{name}' for console.{fn.name}()")
        return None
    if fn.name == "timeEnd":
        return _print(fn, "stdout", f"{name}: {duration_text(clock(fn.realm) - timers.pop(name))}")
    return _print(fn, "stdout", "%s: %s", name, duration_text(clock(fn.realm) - timers[name]), *values)


def duration_text(milliseconds: float) -> str:
    if milliseconds < 1000:
        return f"{milliseconds:.3f}".rstrip("0").rstrip(".") + "ms"
    minutes, seconds = divmod(round(milliseconds) / 1000, 60)
    hours, minutes = divmod(int(minutes), 60)
    if hours:
        return f"{hours}:{minutes:02}:{seconds:06.3f} (h:mm:ss.mmm)"
    return f"{minutes}:{seconds:06.3f} (m:ss.mmm)" if minutes else f"{seconds:.3f}s"
