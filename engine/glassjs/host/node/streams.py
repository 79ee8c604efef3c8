"""`process.stdout`, `stderr` and `stdin`. Writing is synchronous, so they need none of a stream's machinery."""

from __future__ import annotations

from glassjs.host.errors import coded_error
from glassjs.host.event_loop import Callback, loop_of
from glassjs.runtime.declare import Constructor
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, flat, is_string

STREAMS = {1: "stdout", 2: "stderr"}

_writable = Constructor("WriteStream", 0).prototype
_readable = Constructor("ReadStream", 0).prototype


def standard_output(realm: Realm, stream: str) -> JSObject:
    terminal = {"isTTY": True} if stream in realm.agent.host.coloured else {}
    return JSObject(_writable.of(realm), {"fd": 1 if stream == "stdout" else 2, **terminal})


def standard_input(realm: Realm) -> JSObject:
    return JSObject(_readable.of(realm), {"fd": 0})


def write_output(realm: Realm, stream: str, data: Value, encoding: Value = None) -> None:
    if is_string(data) and not is_string(encoding):
        realm.agent.host.write(stream, flat(data))
    else:
        from glassjs.host.node.buffers import decode, to_bytes

        realm.agent.host.write(stream, decode(to_bytes("chunk", data, encoding), "utf8"))


@_writable.method("write", 3)
def write(fn: NativeFunction, this: Value, data: Value = None, encoding: Value = None, *rest: Value) -> bool:
    is_error = isinstance(this, JSObject) and this.get("fd") == 2
    write_output(fn.realm, "stderr" if is_error else "stdout", data, encoding if is_string(encoding) else None)
    for callback in [argument for argument in (encoding, *rest) if is_callable(argument)][:1]:
        loop_of(fn.realm).ticks.append(Callback(callback, None, ()))
    return True


@_writable.method("once", 2)
@_writable.method("on", 2)
def on(fn: NativeFunction, this: Value, *_: Value) -> Value:
    """They have no events: a write never has to wait, and one that fails ends the program."""
    return this


def _not_a_stream(fn: NativeFunction, this: Value, *_: Value) -> Value:
    message = f"process.stdin.{fn.name} is not supported. Read standard input with fs.readFileSync(0, 'utf8')"
    raise coded_error("Error", "ERR_METHOD_NOT_IMPLEMENTED", message)


for _name in "on", "once", "read", "resume", "pipe", "setEncoding":
    _readable.method(_name, 0)(_not_a_stream)
