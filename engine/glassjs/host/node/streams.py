"""`process.stdout`, `stderr` and `stdin`. Writing is synchronous, so they need none of a stream's machinery."""

from __future__ import annotations

import os

from glassjs.host.errors import coded_error
from glassjs.host.event_loop import callback_job, loop_of
from glassjs.host.node.host import host_of, write_standard
from glassjs.runtime.declare import Constructor
from glassjs.runtime.effects import effect
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, flat, is_string
from glassjs.standard_streams import is_terminal

_writable = Constructor("WriteStream", 0).prototype
_readable = Constructor("ReadStream", 0).prototype


def standard_output(realm: Realm, stream: str) -> JSObject:
    descriptor = 1 if stream == "stdout" else 2
    return JSObject(_writable.of(realm), _fields(realm, descriptor))


def standard_input(realm: Realm) -> JSObject:
    return JSObject(_readable.of(realm), _fields(realm, 0))


@effect("terminal.is_terminal", is_harmless=True)
def _is_terminal(descriptor: int) -> bool:
    return is_terminal(descriptor)


@effect("terminal.size", is_harmless=True)
def _terminal_size(descriptor: int) -> tuple[int, int]:
    columns, rows = os.get_terminal_size(descriptor)
    return columns, rows


def _fields(realm: Realm, descriptor: int) -> dict[str, Value]:
    host = host_of(realm)
    if host.output is not write_standard or not host.effect(_is_terminal, descriptor):
        return {"fd": descriptor}
    columns, rows = host.effect(_terminal_size, descriptor) if descriptor else (None, None)
    return {"fd": descriptor, "isTTY": True, "columns": columns, "rows": rows}


@_writable.method("write", 3)
def write(fn: NativeFunction, this: Value, data: Value = None, encoding: Value = None, *rest: Value) -> bool:
    host, stream = host_of(fn.realm), "stderr" if isinstance(this, JSObject) and this.get("fd") == 2 else "stdout"
    if is_string(data) and not is_string(encoding):
        host.write(stream, flat(data))
    else:
        from glassjs.host.node.buffer.encodings import encode, encoding_argument
        from glassjs.host.node.buffer.objects import bytes_argument

        content = encode(flat(data), encoding_argument(encoding)) if is_string(data) else bytes_argument("chunk", data)
        host.write_bytes(stream, bytes(content))
    for callback in [argument for argument in (encoding, *rest) if is_callable(argument)][:1]:
        loop_of(fn.realm).ticks.append(callback_job(callback))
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
