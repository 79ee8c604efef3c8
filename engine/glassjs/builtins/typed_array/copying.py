"""The methods of %TypedArray%.prototype that move elements in bulk.

Converting an argument can shrink or detach the buffer, so most of them look at the length twice.
"""

from __future__ import annotations

from glassjs.builtins.typed_array.creation import (
    allocate,
    copy_elements,
    create_like,
    duplicate,
    require_same_content,
    require_typed_array,
    species_create,
    species_of,
    store_array_like,
    validated_length,
)
from glassjs.runtime.agent import poll
from glassjs.runtime.conversions import to_integer_or_infinity, to_object, to_relative_index
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.operations import length_of
from glassjs.runtime.typed_arrays import TypedArray, batches
from glassjs.runtime.values import INFINITY, Value

methods = Members()


@methods.method("copyWithin", 2)
def copy_within(
    fn: NativeFunction, this: Value, target: Value = None, start: Value = None, end: Value = None, *_: Value
) -> Value:
    length = validated_length(fn, this)
    position = to_relative_index(target, length)
    first, last = _bounds(start, end, length)
    count = min(last - first, length - position)
    if count > 0:
        count = min(count, validated_length(fn, this) - max(first, position))
    if count > 0:
        copy_elements(this, first, first + count, this, position)
    return this


@methods.method("fill", 1)
def fill(
    fn: NativeFunction, this: Value, value: Value = None, start: Value = None, end: Value = None, *_: Value
) -> Value:
    length = validated_length(fn, this)
    element = this.kind.layout.pack(this.kind.convert(value))
    first, last = _bounds(start, end, length)
    if len(this.view) != length or not length:
        last = min(last, validated_length(fn, this))
    for low, high in batches(first, last):
        this.writable_memory(low, high)[:] = element * (high - low)
    return this


@methods.method("reverse", 0)
def reverse(fn: NativeFunction, this: Value, *_: Value) -> Value:
    length = validated_length(fn, this)
    for low, high in batches(0, length // 2):
        front, back = this.writable_memory(low, high), this.writable_memory(length - high, length - low)
        front[:], back[:] = _reversed_bytes(back, this.kind.size), _reversed_bytes(front, this.kind.size)
    return this


def _reversed_bytes(memory: memoryview, size: int) -> bytes:
    if size == 1:
        return bytes(memory)[::-1]
    code: Value = "BHIQ"[size.bit_length() - 1]
    return memory.cast(code)[::-1].tobytes()


@methods.method("toReversed", 0)
def to_reversed(fn: NativeFunction, this: Value, *_: Value) -> Value:
    validated_length(fn, this)
    return reverse(fn, duplicate(fn.realm, this))


@methods.method("set", 1)
def set_from(fn: NativeFunction, this: Value, source: Value = None, offset: Value = 0, *_: Value) -> None:
    target = require_typed_array(this)
    position = to_integer_or_infinity(offset)
    _require_room(INFINITY, position, 0)
    length = validated_length(fn, target)
    if not isinstance(source, TypedArray):
        items = to_object(source)
        count = length_of(items)
        _require_room(length, position, count)
        store_array_like(target, position, items, count)
        return
    count = validated_length(fn, source)
    _require_room(length, position, count)
    require_same_content(source, target)
    if source.buffer is target.buffer and source.kind is not target.kind:
        source = duplicate(fn.realm, source)
    copy_elements(source, 0, count, target, position)


def _require_room(length: float, position: float, count: int) -> None:
    if position < 0 or position + count > length:
        raise range_error("offset is out of bounds")


@methods.method("slice", 2)
def slice_array(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    first, last = _bounds(start, end, validated_length(fn, this))
    result = species_create(fn, this, last - first)
    if last > first:
        last = min(last, validated_length(fn, this))
        if step := _safe_step(this, first, result):
            for low in range(first, last, step):
                copy_elements(this, low, min(low + step, last), result, low - first)
                poll()
        elif last > first:
            copy_elements(this, first, last, result, 0)
    return result


def _safe_step(source: TypedArray, first: int, target: TypedArray) -> int:
    """A species can put the result over the source. Then `slice` reads what it has just written, in steps this long."""
    if source.buffer is not target.buffer:
        return 0
    return max((target.offset - source.offset) // source.kind.size - first, 0) if source.kind is target.kind else 1


@methods.method("subarray", 2)
def subarray(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    array = require_typed_array(this)
    first, last = _bounds(start, end, len(array.view))
    offset = array.offset + first * array.kind.size
    length = None if array.extent is None and end is None else last - first
    species = species_of(fn, array)
    if species is None and array.buffer.max_length is None and not array.buffer.detached:
        return TypedArray(fn.realm.intrinsic(array.kind.prototype_name), array.kind, array.buffer, offset, length)
    arguments = (array.buffer, offset) if length is None else (array.buffer, offset, length)
    return create_like(fn, array, species or fn.realm.intrinsic(array.kind.name), *arguments)


@methods.method("with", 2)
def with_element(fn: NativeFunction, this: Value, index: Value = None, value: Value = None, *_: Value) -> Value:
    length, position = validated_length(fn, this), to_integer_or_infinity(index)
    position += length if position < 0 else 0
    number = this.kind.convert(value)
    if not 0 <= position < len(this.view):
        raise range_error("Invalid typed array index")
    result, present = allocate(fn.realm, this.kind, length), min(length, len(this.view))
    copy_elements(this, 0, present, result, 0)
    if present < length:
        fill(fn, result, None, present)
    result.set(position, this.kind.to_value(number))
    return result


def _bounds(start: Value, end: Value, length: int) -> tuple[int, int]:
    if type(start) is int and type(end) is int and 0 <= start <= end <= length:
        return start, end
    first = to_relative_index(start, length)
    return first, max(to_relative_index(end, length, length), first)
