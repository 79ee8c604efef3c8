"""Making a Buffer of bytes, and reaching the bytes of a view."""

from __future__ import annotations

from glassjs.host.errors import invalid_argument
from glassjs.host.node.buffer.encodings import Bytes
from glassjs.runtime.agent import reserve
from glassjs.runtime.barrier import bytes_barrier, open_logs
from glassjs.runtime.element_kinds import UINT8
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.typed_arrays import ArrayBuffer, BufferView, TypedArray
from glassjs.runtime.values import Value

_PROTOTYPE: StateKey[JSObject] = StateKey("Buffer.prototype", is_incidental=True)


def buffer_prototype(realm: Realm) -> JSObject:
    known = realm.state.get(_PROTOTYPE)
    if known is None:
        from glassjs.host.node.buffer.constructor import constructor

        known = realm.state[_PROTOTYPE] = constructor.prototype.of(realm)
    return known


def buffer_on(realm: Realm, storage: ArrayBuffer, offset: int, length: int | None) -> TypedArray:
    return TypedArray(buffer_prototype(realm), UINT8, storage, offset, length)


def buffer_owning(realm: Realm, data: bytearray) -> TypedArray:
    """The Buffer takes over the bytearray."""
    return buffer_on(realm, ArrayBuffer(realm.intrinsic("ArrayBuffer.prototype"), data), 0, len(data))


def new_buffer(realm: Realm, data: Bytes) -> TypedArray:
    reserve(len(data))
    return buffer_owning(realm, bytearray(data))


def memory_of(value: Value) -> memoryview | None:
    """The bytes of an ArrayBuffer or of any view of one. They are good only until JavaScript runs."""
    if isinstance(value, BufferView):
        return memoryview(value.buffer.data)[value.offset : value.offset + max(value.available_bytes(), 0)]
    return memoryview(value.data) if isinstance(value, ArrayBuffer) else None


def before_write(target: Value, start: int, count: int) -> None:
    """The write barrier, for `count` bytes from `start` on in `memory_of(target)`."""
    if open_logs:
        buffer, offset = (target.buffer, target.offset) if isinstance(target, BufferView) else (target, 0)
        bytes_barrier(buffer, offset + start, offset + start + count)


def is_byte_array(value: Value) -> bool:
    return type(value) is TypedArray and value.kind is UINT8


def bytes_argument(name: str, value: Value) -> memoryview:
    if type(value) is not TypedArray or value.kind is not UINT8:
        raise invalid_argument(name, "an instance of Buffer or Uint8Array", value)
    memory: memoryview = value.view
    return memory
