"""The serializer of `node:v8`."""

from __future__ import annotations

from glassjs.host.errors import invalid_argument
from glassjs.host.node.binding import Binding
from glassjs.host.node.buffer.objects import memory_of, new_buffer
from glassjs.host.node.serialization.reader import deserialize
from glassjs.host.node.serialization.writer import serialize
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value

api = Binding("v8")


@api.method("serialize", 1)
def serialize_value(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return new_buffer(fn.realm, serialize(fn.realm, value))


@api.method("deserialize", 1)
def deserialize_value(fn: NativeFunction, this: Value, buffer: Value = None, *_: Value) -> Value:
    memory = memory_of(buffer)
    if memory is None:
        raise invalid_argument("buffer", "an instance of TypedArray or DataView", buffer)
    return deserialize(fn.realm, bytes(memory))
