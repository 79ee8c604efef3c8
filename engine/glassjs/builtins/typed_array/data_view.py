"""DataView (ECMA-262, "DataView Objects")."""

from __future__ import annotations

from struct import Struct

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime.barrier import bytes_barrier, open_logs
from glassjs.runtime.conversions import to_index
from glassjs.runtime.declare import Constructor
from glassjs.runtime.element_kinds import KINDS, UINT8_CLAMPED, ElementKind
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.typed_arrays import ArrayBuffer, BufferView, detached_error
from glassjs.runtime.values import BigInt, Value

constructor = Constructor("DataView", 1)
prototype = constructor.prototype


class DataView(BufferView):
    __slots__ = ()

    inspected_as = "data view"


@constructor.construct
def construct_data_view(
    fn: NativeFunction, new_target: JSObject, buffer: Value = None, start: Value = None, length: Value = None, *_: Value
) -> Value:
    if not isinstance(buffer, ArrayBuffer):
        raise type_error("First argument to DataView constructor must be an ArrayBuffer")
    offset = to_index(start, "DataView offset")
    room = _room_from(buffer, offset)
    extent = None if length is None else to_index(length, "DataView length")
    _require_room(room, extent)
    proto = prototype_from_constructor(new_target, "DataView.prototype")
    _require_room(_room_from(buffer, offset), extent)  # reading the prototype may have run JavaScript
    return DataView(proto, buffer, offset, extent)


def _room_from(buffer: ArrayBuffer, offset: int) -> int:
    if buffer.detached:
        raise detached_error("DataView")
    if offset > len(buffer.data):
        raise range_error(f"Start offset {offset} is outside the bounds of the buffer")
    return len(buffer.data) - offset


def _require_room(room: int, extent: int | None) -> None:
    if extent is not None and extent > room:
        raise range_error(f"Invalid DataView length {extent}")


@prototype.getter("buffer")
def get_buffer(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_view(fn, this).buffer


@prototype.getter("byteLength")
def byte_length(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _checked_size(fn, _this_view(fn, this))


@prototype.getter("byteOffset")
def byte_offset(fn: NativeFunction, this: Value, *_: Value) -> Value:
    _checked_size(fn, _this_view(fn, this))
    return this.offset


def _declare_access(kind: ElementKind) -> None:
    name = kind.name.removesuffix("Array")
    big_endian, little_endian = Struct(f">{kind.code}"), Struct(f"<{kind.code}")

    @prototype.method(f"get{name}", 1)
    def get_value(fn: NativeFunction, this: Value, index: Value = None, little: Value = None, *_: Value) -> Value:
        if type(this) is not DataView or type(index) is not int or index < 0:
            index = _requested_index(fn, this, index)
        layout = little_endian if little and little == little else big_endian
        position = _position(fn, this, index, kind.size)
        number = layout.unpack_from(this.buffer.data, position)[0]
        return BigInt(number) if kind.is_bigint else number

    @prototype.method(f"set{name}", 2)
    def set_value(
        fn: NativeFunction, this: Value, index: Value = None, value: Value = None, little: Value = None, *_: Value
    ) -> None:
        if type(this) is not DataView or type(index) is not int or index < 0:
            index = _requested_index(fn, this, index)
        number = kind.convert(value)
        layout = little_endian if little and little == little else big_endian
        position = _position(fn, this, index, kind.size)
        if open_logs:
            bytes_barrier(this.buffer, position, position + kind.size)
        layout.pack_into(this.buffer.data, position, number)


for _kind in KINDS:
    if _kind is not UINT8_CLAMPED:
        _declare_access(_kind)
prototype.tag("DataView")


def _requested_index(fn: NativeFunction, this: Value, index: Value) -> int:
    _this_view(fn, this)
    return to_index(index, "DataView offset")


def _position(fn: NativeFunction, view: DataView, index: int, size: int) -> int:
    if index + size > view.available_bytes():
        _checked_size(fn, view)
        raise range_error("Offset is outside the bounds of the DataView")
    return view.offset + index


def _checked_size(fn: NativeFunction, view: DataView) -> int:
    size = view.available_bytes()
    if size < 0:
        raise view.bounds_error(_operation(fn))
    return size


def _this_view(fn: NativeFunction, this: Value) -> DataView:
    if not isinstance(this, DataView):
        raise incompatible_receiver(_operation(fn), this)
    return this


def _operation(fn: NativeFunction) -> str:
    return f"DataView.prototype.{fn.name.removeprefix('get ')}"
