"""ArrayBuffer and SharedArrayBuffer (ECMA-262, "Structured Data"). With one agent, they differ in little but name."""

from __future__ import annotations

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.limits import MAX_BUFFER_BYTES
from glassjs.runtime.conversions import to_index, to_relative_index
from glassjs.runtime.declare import Constructor
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import construct, prototype_from_constructor, species_constructor
from glassjs.runtime.typed_arrays import (
    ArrayBuffer,
    BufferView,
    SharedArrayBuffer,
    allocate_bytes,
    allocation_failed,
    detached_error,
)
from glassjs.runtime.values import Value

__all__ = ["ArrayBuffer", "SharedArrayBuffer"]


def _declare(cls: type[ArrayBuffer], flexible: str, resize: str) -> Constructor:
    """What the two classes have in common, given their words for being resizable and for resizing."""
    constructor = Constructor(cls.__name__, 1)
    prototype = constructor.prototype

    @constructor.construct
    def construct_buffer(
        fn: NativeFunction, new_target: JSObject, length: Value = None, options: Value = None, *_: Value
    ) -> Value:
        size, most = to_index(length, "array buffer length"), _max_length_option(options)
        if most is not None and size > most:
            raise range_error("Invalid array buffer max length")
        proto = prototype_from_constructor(new_target, prototype.name)
        if most is not None and most > MAX_BUFFER_BYTES:
            raise allocation_failed()
        return cls(proto, allocate_bytes(size), most)

    @prototype.getter("byteLength")
    def byte_length(fn: NativeFunction, this: Value, *_: Value) -> Value:
        return len(_this_buffer(fn, this, cls).data)

    @prototype.method("slice", 2)
    def slice_buffer(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
        return _slice(fn, _this_buffer(fn, this, cls), start, end)

    @prototype.getter("maxByteLength")
    def max_byte_length(fn: NativeFunction, this: Value, *_: Value) -> Value:
        buffer = _this_buffer(fn, this, cls)
        return len(buffer.data) if buffer.max_length is None or buffer.detached else buffer.max_length

    @prototype.getter(flexible)
    def is_flexible(fn: NativeFunction, this: Value, *_: Value) -> Value:
        return _this_buffer(fn, this, cls).max_length is not None

    @prototype.method(resize, 1)
    def resize_buffer(fn: NativeFunction, this: Value, length: Value = None, *_: Value) -> None:
        _resize(fn, _this_buffer(fn, this, cls), length)

    constructor.species()
    prototype.tag(constructor.name)
    return constructor


unshared = _declare(ArrayBuffer, "resizable", "resize")
_declare(SharedArrayBuffer, "growable", "grow")


@unshared.method("isView", 1)
def is_view(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return isinstance(value, BufferView)


@unshared.prototype.getter("detached")
def detached(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_buffer(fn, this, ArrayBuffer).detached


@unshared.prototype.method("transfer", 0)
def transfer(fn: NativeFunction, this: Value, length: Value = None, *_: Value) -> Value:
    buffer = _this_buffer(fn, this, ArrayBuffer)
    return _copy_and_detach(fn, buffer, length, buffer.max_length)


@unshared.prototype.method("transferToFixedLength", 0)
def transfer_to_fixed_length(fn: NativeFunction, this: Value, length: Value = None, *_: Value) -> Value:
    return _copy_and_detach(fn, _this_buffer(fn, this, ArrayBuffer), length, None)


def _max_length_option(options: Value) -> int | None:
    most = options.get("maxByteLength") if isinstance(options, JSObject) else None
    return None if most is None else to_index(most, "array buffer max length")


def _slice(fn: NativeFunction, buffer: ArrayBuffer, start: Value, end: Value) -> ArrayBuffer:
    length = len(_attached_data(fn, buffer))
    first, last = to_relative_index(start, length), to_relative_index(end, length, length)
    name, count = _class_name(buffer.is_shared), max(last - first, 0)
    made = construct(species_constructor(buffer, fn.realm.intrinsic(name)), count)
    result = _this_buffer(fn, made, type(buffer))
    target = _attached_data(fn, result)
    if result is buffer:
        raise type_error(f"{name} subclass returned this from species constructor")
    if len(target) < count:
        raise type_error(f"{name} subclass constructor returned a buffer that is too small")
    part = memoryview(_attached_data(fn, buffer))[first:last]
    memoryview(target)[: len(part)] = part
    return result


def _resize(fn: NativeFunction, buffer: ArrayBuffer, length: Value) -> None:
    if buffer.max_length is None:
        raise incompatible_receiver(_operation(fn, buffer.is_shared), buffer)
    size = to_index(length, "array buffer length")
    current = len(_attached_data(fn, buffer))
    if size > buffer.max_length or (buffer.is_shared and size < current):
        raise range_error(f"{_operation(fn, buffer.is_shared)}: Invalid length parameter")
    buffer.resize(size)


def _copy_and_detach(fn: NativeFunction, buffer: ArrayBuffer, length: Value, most: int | None) -> ArrayBuffer:
    size = len(buffer.data) if length is None else to_index(length, "array buffer length")
    current = _attached_data(fn, buffer)
    if most is not None and size > most:
        raise range_error("Invalid array buffer length")
    data = buffer.storage if size == len(current) == len(buffer.storage) else allocate_bytes(size, current)
    buffer.detach()
    return ArrayBuffer(fn.realm.intrinsic("ArrayBuffer.prototype"), data, most)


def _this_buffer(fn: NativeFunction, this: Value, cls: type[ArrayBuffer]) -> ArrayBuffer:
    if isinstance(this, ArrayBuffer) and this.is_shared == cls.is_shared:
        return this
    raise incompatible_receiver(_operation(fn, cls.is_shared), this)


def _attached_data(fn: NativeFunction, buffer: ArrayBuffer) -> bytearray | memoryview:
    if buffer.detached:
        raise detached_error(_operation(fn, buffer.is_shared))
    return buffer.data


def _class_name(is_shared: bool) -> str:
    return "SharedArrayBuffer" if is_shared else "ArrayBuffer"


def _operation(fn: NativeFunction, is_shared: bool) -> str:
    return f"{_class_name(is_shared)}.prototype.{fn.name.removeprefix('get ')}"
