"""`setTimeout` and its kin, which return Node's timer objects, and `queueMicrotask`."""

from __future__ import annotations

from typing import cast

from glassjs.host.event_loop import Callback, Task, callback_job, loop_of
from glassjs.runtime import symbols
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_number, to_string
from glassjs.runtime.declare import Constructor, Members
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.values import NULL, Value, is_number, is_string

LONGEST_DELAY = 2**31 - 1

exports = Members()
_shared = Members()
timeout = Constructor("Timeout", 0).prototype
immediate = Constructor("Immediate", 0).prototype

_NUMBERED: StateKey[dict[str, Handle]] = StateKey("numbered timers")


class Handle(JSObject):
    __slots__ = ("task", "number", "is_cleared", "is_interval")

    def __init__(self, proto: JSObject, callback: Value, arguments: tuple[Value, ...]) -> None:
        JSObject.__init__(self, proto)
        self.task = Task(callback_job(callback, self, arguments))
        self.number = 0  # what it converts to, once it has been asked
        self.is_cleared = self.is_interval = False


def _numbered(realm: Realm) -> dict[str, Handle]:
    return realm.state.setdefault(_NUMBERED, {})


def _delay_of(value: Value) -> int:
    milliseconds = to_number(value)
    return int(milliseconds) if 1 <= milliseconds <= LONGEST_DELAY else 1


@exports.method("setInterval", 2)
@exports.method("setTimeout", 2)
def set_timeout(fn: NativeFunction, this: Value, callback: Value = None, delay: Value = None, *rest: Value) -> Value:
    handle = Handle(timeout.of(fn.realm), callback, rest)
    handle.task.delay = _delay_of(delay)
    handle.task.repeats = handle.is_interval = fn.name == "setInterval"
    loop_of(fn.realm).start_timer(handle.task)
    return handle


@exports.method("setImmediate", 1)
def set_immediate(fn: NativeFunction, this: Value, callback: Value = None, *rest: Value) -> Value:
    handle = Handle(immediate.of(fn.realm), callback, rest)
    loop = loop_of(fn.realm)
    loop.enqueue(loop.immediates, handle.task)
    return handle


@exports.method("clearImmediate", 1)
@exports.method("clearInterval", 1)
@exports.method("clearTimeout", 1)
def clear(fn: NativeFunction, this: Value, handle: Value = None, *_: Value) -> None:
    if is_number(handle) or is_string(handle):
        handle = _numbered(fn.realm).get(to_string(handle))
    if isinstance(handle, Handle):
        write_barrier(handle)
        handle.is_cleared, handle.task.repeats = True, False
        _numbered(fn.realm).pop(str(handle.number), None)
        loop_of(fn.realm).cancel(handle.task)


@exports.method("queueMicrotask", 1)
def queue_microtask(fn: NativeFunction, this: Value, callback: Value = None, *_: Value) -> None:
    fn.realm.agent.jobs.append(callback_job(callback))


def _this_handle(fn: NativeFunction, this: Value) -> Handle:
    if not isinstance(this, Handle):
        raise type_error(f"{fn.name} must be called on a timer")
    write_barrier(this)
    return this


@_shared.method("unref", 0)
@_shared.method("ref", 0)
def ref(fn: NativeFunction, this: Value, *_: Value) -> Value:
    loop_of(fn.realm).set_keeps_alive(_this_handle(fn, this).task, fn.name == "ref")
    return this


@_shared.method("hasRef", 0)
def has_ref(fn: NativeFunction, this: Value, *_: Value) -> bool:
    return _this_handle(fn, this).task.keeps_alive


@timeout.method("close", 0)
@_shared.method(symbols.DISPOSE, 0)
def close(fn: NativeFunction, this: Value, *_: Value) -> Value:
    clear(fn, None, _this_handle(fn, this))
    return this


@timeout.method("refresh", 0)
def refresh(fn: NativeFunction, this: Value, *_: Value) -> Value:
    handle = _this_handle(fn, this)
    if handle.task.delay and not handle.is_cleared:
        loop_of(fn.realm).start_timer(handle.task)
    return handle


@timeout.method(symbols.TO_PRIMITIVE, 0)
def to_primitive(fn: NativeFunction, this: Value, *_: Value) -> int:
    handle, loop, numbered = _this_handle(fn, this), loop_of(fn.realm), _numbered(fn.realm)
    if not handle.number:
        handle.number = loop.tickets = loop.tickets + 1
        if len(numbered) > 2 * loop.waiting + 64:
            for number in [number for number, old in numbered.items() if not old.task.ticket]:
                del numbered[number]
        numbered[str(handle.number)] = handle
    return handle.number


# Undocumented, and read by packages that watch or restart timers.


@_shared.getter("_destroyed")
def is_destroyed(fn: NativeFunction, this: Value, *_: Value) -> bool:
    handle = _this_handle(fn, this)
    return handle.is_cleared or not (handle.task.ticket or loop_of(fn.realm).running is handle.task)


@timeout.getter("_idleTimeout")
def idle_timeout(fn: NativeFunction, this: Value, *_: Value) -> Value:
    handle = _this_handle(fn, this)
    return -1 if handle.is_cleared else handle.task.delay


@timeout.setter("_idleTimeout")
def set_idle_timeout(fn: NativeFunction, this: Value, delay: Value = None, *_: Value) -> None:
    """For the next `refresh`."""
    _this_handle(fn, this).task.delay = _delay_of(delay)


@timeout.getter("_repeat")
def repeat(fn: NativeFunction, this: Value, *_: Value) -> Value:
    handle = _this_handle(fn, this)
    return handle.task.delay if handle.is_interval else NULL


@timeout.getter("_onTimeout")
def on_timeout(fn: NativeFunction, this: Value, *_: Value) -> Value:
    handle = _this_handle(fn, this)
    return NULL if handle.is_cleared else cast(Callback, handle.task.job).function


timeout.include(_shared)
immediate.include(_shared)
