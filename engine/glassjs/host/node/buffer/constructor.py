"""The `Buffer` function and its static methods."""

from __future__ import annotations

from glassjs.builtins.typed_array.creation import store_array_like, store_values
from glassjs.host.errors import coded_error, integer_argument, invalid_argument, number_argument, out_of_range
from glassjs.host.node.buffer import contents, numbers
from glassjs.host.node.buffer.encodings import encode, encoded_length, encoding_argument, find_encoding
from glassjs.host.node.buffer.objects import buffer_on, buffer_owning, bytes_argument, memory_of, new_buffer
from glassjs.host.node.exports import Exports
from glassjs.limits import MAX_BUFFER_BYTES
from glassjs.runtime import symbols
from glassjs.runtime.conversions import to_integer_or_infinity, to_length
from glassjs.runtime.declare import Constructor, Members
from glassjs.runtime.element_kinds import UINT8
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import call, inherits_from, is_array, length_of
from glassjs.runtime.properties import ALL_ATTRIBUTES, WRITABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray, allocate_bytes
from glassjs.runtime.values import Value, flat, is_nullish, is_number, is_string

_SOURCES = "of type string or an instance of Buffer, ArrayBuffer, or Array or an Array-like Object"

_prototype = Exports("Buffer.prototype", "Uint8Array.prototype", contents.make_prototype)
_prototype.include(numbers.methods)
_prototype.include(contents.methods)

constructor = Constructor("Buffer", 3, "Uint8Array", _prototype)
constructor.lazy("prototype", _prototype.of, WRITABLE)
constructor.constant("poolSize", 8192, ALL_ATTRIBUTES)  # no effect: each Buffer has memory of its own

exports = Members()
exports.lazy("Buffer", constructor.of)


@constructor.call
@constructor.construct
def construct(fn: NativeFunction, this: Value, source: Value = None, *rest: Value) -> Value:
    if not is_number(source):
        return buffer_from(fn, None, source, *rest)
    if rest and is_string(rest[0]):
        raise invalid_argument("string", "of type string", source)
    return allocate(fn, None, source)


@constructor.method("from", 3, ALL_ATTRIBUTES)
def buffer_from(
    fn: NativeFunction, this: Value, source: Value = None, second: Value = None, length: Value = None, *_: Value
) -> Value:
    realm = fn.realm
    if is_string(source):
        return new_buffer(realm, encode(flat(source), encoding_argument(second if is_string(second) else None)))
    if type(source) is TypedArray and source.kind is UINT8:
        return new_buffer(realm, source.view)
    if isinstance(source, JSObject) and source.call is None:
        inner = source if isinstance(source, ArrayBuffer) else _value_of(source)
        if isinstance(inner, ArrayBuffer):
            return _view_of(realm, inner, second, length)
        if is_string(inner):
            return buffer_from(fn, None, inner, second)
        if (copied := _copy_of(realm, inner)) is not None:
            return copied
        if is_callable(method := source.get(symbols.TO_PRIMITIVE)) and is_string(
            text := call(method, source, "string")
        ):
            return buffer_from(fn, None, text, second)
    raise invalid_argument("first argument", _SOURCES, source)


def _value_of(source: JSObject) -> Value:
    method = source.get("valueOf")
    value = call(method, source) if is_callable(method) else None
    return value if is_string(value) or isinstance(value, JSObject) else source


def _view_of(realm: Realm, storage: ArrayBuffer, offset: Value, length: Value) -> TypedArray:
    start = to_integer_or_infinity(offset)
    count = None if length is None else max(to_integer_or_infinity(length), 0)
    room = len(storage.data) - start
    for name, is_outside in ("offset", start < 0 or room < 0), ("length", count is not None and count > room):
        if is_outside:
            raise coded_error("RangeError", "ERR_BUFFER_OUT_OF_BOUNDS", f'"{name}" is outside of buffer bounds')
    return buffer_on(realm, storage, start, room if count is None else count)


def _copy_of(realm: Realm, source: JSObject) -> TypedArray | None:
    """Of an array-like object, or of what `toJSON` gives."""
    length = source.get("length")
    if length is None and not isinstance(source.get("buffer"), ArrayBuffer):
        data: Value = source.get("data") if source.get("type") == "Buffer" else None
        return _copy_of(realm, data) if is_array(data) else None
    count = to_length(length) if is_number(length) else 0
    buffer = buffer_owning(realm, allocate_bytes(count))
    store_array_like(buffer, 0, source, count)
    return buffer


@constructor.method("copyBytesFrom", 3, ALL_ATTRIBUTES)
def copy_bytes_from(
    fn: NativeFunction, this: Value, view: Value = None, offset: Value = None, length: Value = None, *_: Value
) -> Value:
    if not isinstance(view, TypedArray):
        raise invalid_argument("view", "an instance of TypedArray", view)
    count = len(view.view)
    start = 0 if offset is None else min(integer_argument("offset", offset, 0), count)
    stop = count if length is None else min(start + integer_argument("length", length, 0), count)
    return new_buffer(fn.realm, view.memory(start, stop))


@constructor.method("of", 0, ALL_ATTRIBUTES)
def of(fn: NativeFunction, this: Value, *items: Value) -> Value:
    buffer = buffer_owning(fn.realm, bytearray(len(items)))
    store_values(buffer, 0, list(items))
    return buffer


@constructor.method("allocUnsafeSlow", 1, ALL_ATTRIBUTES)
@constructor.method("allocUnsafe", 1, ALL_ATTRIBUTES)
def allocate(fn: NativeFunction, this: Value, size: Value = None, *_: Value) -> TypedArray:
    """Even the unsafe ones give zeros: a replay must find the same bytes."""
    if not 0 <= number_argument("size", size) <= MAX_BUFFER_BYTES:
        raise out_of_range("size", f">= 0 && <= {MAX_BUFFER_BYTES}", size)
    return buffer_owning(fn.realm, allocate_bytes(int(size)))


@constructor.method("alloc", 3, ALL_ATTRIBUTES)
def allocate_filled(
    fn: NativeFunction, this: Value, size: Value = None, filler: Value = None, encoding: Value = None, *_: Value
) -> Value:
    buffer = allocate(fn, None, size)
    return buffer if filler is None or not buffer.view else contents.fill(fn, buffer, filler, 0, None, encoding)


@constructor.method("isBuffer", 1, ALL_ATTRIBUTES)
def is_buffer(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> bool:
    return isinstance(value, JSObject) and inherits_from(value, _prototype.of(fn.realm))


@constructor.method("compare", 2, ALL_ATTRIBUTES)
def compare(fn: NativeFunction, this: Value, left: Value = None, right: Value = None, *_: Value) -> int:
    return contents.order(bytes_argument("buf1", left), bytes_argument("buf2", right))


@constructor.method("isEncoding", 1, ALL_ATTRIBUTES)
def is_encoding(fn: NativeFunction, this: Value, name: Value = None, *_: Value) -> bool:
    return is_string(name) and find_encoding(flat(name)) is not None


@constructor.method("concat", 2, ALL_ATTRIBUTES)
def concat(fn: NativeFunction, this: Value, parts: Value = None, length: Value = None, *_: Value) -> Value:
    if not is_array(parts):
        raise invalid_argument("list", "an instance of Array", parts)
    items = [parts.get(index) for index in range(length_of(parts))]
    views = [bytes_argument(f"list[{index}]", item) for index, item in enumerate(items)]
    given = sum(map(len, views)) if length is None or not views else integer_argument("length", length, 0)
    data, position = allocate_bytes(given), 0
    for view in views:
        part = view[: given - position]
        data[position : position + len(part)] = part
        position += len(part)
    return buffer_owning(fn.realm, data)


@constructor.method("byteLength", 2, ALL_ATTRIBUTES)
def byte_length(fn: NativeFunction, this: Value, source: Value = None, encoding: Value = None, *_: Value) -> int:
    if is_string(source):
        name = None if is_nullish(encoding) or not is_string(encoding) else find_encoding(flat(encoding))
        return encoded_length(flat(source), name or "utf8")
    memory = memory_of(source)
    if memory is None:
        raise invalid_argument("string", "of type string or an instance of Buffer or ArrayBuffer", source)
    return len(memory)
