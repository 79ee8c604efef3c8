"""The methods of Array.prototype that change the array, except `sort`.

Each has a fast path on the list of a dense array, and takes the specification's steps for anything else.
"""

from __future__ import annotations

from collections.abc import Sequence

from glassjs.builtins.array.elements import bulk_items, busy_offsets, check_growth, polled, reserve_list
from glassjs.builtins.array.species import array_species, copy_elements, is_short_list, new_result
from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.arrays import JSArray, QueueArray, SparseArray
from glassjs.runtime.barrier import element_barrier, open_logs, write_barrier
from glassjs.runtime.conversions import to_integer_or_infinity, to_object, to_relative_index
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import has_free_elements
from glassjs.runtime.objects import MAX_ARRAY_INDEX, JSObject
from glassjs.runtime.operations import delete_or_throw, length_of, set_or_throw
from glassjs.runtime.realm import Realm
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, MAX_SAFE_INTEGER, Value

methods = Members()


@methods.method("copyWithin", 2)
def copy_within(
    fn: NativeFunction, this: Value, to: Value = None, start: Value = None, end: Value = None, *_: Value
) -> Value:
    target = to_object(this)
    length = length_of(target)
    destination, source = to_relative_index(to, length), to_relative_index(start, length)
    count = max(min(to_relative_index(end, length, length) - source, length - destination), 0)
    items = bulk_items(target, length)
    if items is None:
        _move(target, source, destination, count, backwards=source < destination < source + count)
    else:
        write_barrier(target)
        items[destination : destination + count] = items[source : source + count]
    return target


@methods.method("fill", 1)
def fill(
    fn: NativeFunction, this: Value, value: Value = None, start: Value = None, end: Value = None, *_: Value
) -> Value:
    target = to_object(this)
    length = length_of(target)
    span = range(to_relative_index(start, length), to_relative_index(end, length, length))
    items = bulk_items(target, length)
    if items is not None:
        write_barrier(target)
        items[span.start : span.stop] = [value] * len(span)
        return target
    if isinstance(target, JSArray):
        reserve_list(len(span))
    for index in polled(span):
        set_or_throw(target, index, value)
    return target


@methods.method("pop", 0)
def pop(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if (type(this) is JSArray and ELEMENTS in this.shape.settable and this.items) or (_is_list(this) and this.length):
        if open_logs:
            element_barrier(this, len(this.items) - 1)
        last = this.items.pop()
        return None if last is EMPTY else last
    if type(this) is SparseArray and this.extent > 1 and has_free_elements(this):
        write_barrier(this)
        this.extent -= 1
        return this.props.pop(this.extent, None)
    target = to_object(this)
    length = length_of(target)
    last = None
    if length:
        length -= 1
        last = target.get(length)
        delete_or_throw(target, length)
    set_or_throw(target, "length", length)
    return last


@methods.method("push", 1)
def push(fn: NativeFunction, this: Value, *values: Value) -> Value:
    if (type(this) is JSArray and ELEMENTS in this.shape.settable) or _is_list(this):
        items = this.items
        length = len(items) + len(values)
        if length > MAX_DENSE_LENGTH and this.length + len(values) > MAX_DENSE_LENGTH:
            raise range_error("Invalid array length")
        if open_logs:
            element_barrier(this, len(items))
        items += values
        return length if type(this) is JSArray else this.length
    if type(this) is SparseArray and len(values) == 1 and 0 <= (end := this.extent) <= MAX_ARRAY_INDEX:  # noqa: SIM102
        if has_free_elements(this):
            this.set(end, values[0])
            return end + 1
    target = to_object(this)
    length = length_of(target)
    if length + len(values) > MAX_SAFE_INTEGER:
        raise type_error(
            f"Pushing {len(values)} elements on an array-like of length {length} is disallowed, "
            "as the total surpasses 2**53-1"
        )
    return _replace(target, length, length, 0, values)


@methods.method("reverse", 0)
def reverse(fn: NativeFunction, this: Value, *_: Value) -> Value:
    target = to_object(this)
    length = length_of(target)
    items = bulk_items(target, length)
    if items is not None:
        write_barrier(target)
        items.reverse()
        return target
    half = length // 2
    for lower in busy_offsets(target, range(half), range(length)[::-1][:half]):
        upper = length - 1 - lower
        lower_value, upper_value = _element(target, lower), _element(target, upper)
        if lower_value is not EMPTY or upper_value is not EMPTY:
            _put(target, lower, upper_value)
            _put(target, upper, lower_value)
    return target


@methods.method("shift", 0)
def shift(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if (type(this) is JSArray and ELEMENTS in this.shape.settable and this.items) or (_is_list(this) and this.length):
        first = this.shift()
        return None if first is EMPTY else first
    target = to_object(this)
    length = length_of(target)
    first = target.get(0) if length else None
    _replace(target, length, 0, min(length, 1), ())
    return first


@methods.method("splice", 2)
def splice(fn: NativeFunction, this: Value, start: Value = EMPTY, count: Value = EMPTY, *values: Value) -> Value:
    is_short = type(start) is int and type(count) is int and is_short_list(fn.realm, this)
    if is_short and start >= 0 and count >= 0:  # a Python slice is clamped in the same way
        return _splice_list(fn.realm, this, start, start + count, values)
    target = this if type(this) is JSArray else to_object(this)
    length = len(this.items) if type(this) is JSArray else length_of(target)
    span = spliced_span(length, start, count)
    new_length = length - len(span) + len(values)
    check_growth(new_length)
    species = array_species(fn.realm, target)
    if species is None and bulk_items(target, length) is not None:
        if new_length > length:
            reserve_list(new_length)
        return _splice_list(fn.realm, target, span.start, span.stop, values)
    removed = new_result(fn.realm, species, len(span))
    copy_elements(target, span, removed, 0)
    set_or_throw(removed, "length", len(span))
    _replace(target, length, span.start, len(span), values)
    return removed


def _splice_list(realm: Realm, array: Value, start: int, stop: int, values: Sequence[Value]) -> JSArray:
    taken = array.items[start:stop]
    if open_logs:
        write_barrier(array)
    array.items[start:stop] = values
    return realm.new_array(taken)


def spliced_span(length: int, start: Value, count: Value) -> range:
    """The indices that `splice` and `toSpliced` take out. EMPTY is an argument that was left out."""
    if start is EMPTY:
        return range(0)
    first = to_relative_index(start, length)
    return range(first, length if count is EMPTY else min(first + max(to_integer_or_infinity(count), 0), length))


@methods.method("unshift", 1)
def unshift(fn: NativeFunction, this: Value, *values: Value) -> Value:
    if type(this) is QueueArray and this.extent >= len(values) and has_free_elements(this):
        write_barrier(this)
        this.extent -= len(values)
        this.items[this.extent : this.extent + len(values)] = values
        return this.length
    target = this if type(this) is JSArray else to_object(this)
    length = len(this.items) if type(this) is JSArray else length_of(target)
    items = bulk_items(target, length)
    if items is None:
        check_growth(length + len(values))
        return _replace(target, length, 0, 0, values)
    reserve_list(length + len(values))
    if open_logs:
        write_barrier(target)
    items[:0] = values
    return len(items)


def _is_list(value: Value) -> bool:
    """Like `dense_items`, but a queue stays a queue, so that work at either end takes constant time."""
    return (type(value) is JSArray or type(value) is QueueArray) and has_free_elements(value)


def _replace(target: JSObject, length: int, start: int, count: int, values: Sequence[Value]) -> int:
    """Put the values in place of `count` elements, move the rest up or down, and set and return the new length."""
    new_length = length - count + len(values)
    if new_length != length:
        _move(target, start + count, start + len(values), length - start - count, backwards=new_length > length)
    surplus = range(length - 1, new_length - 1, -1)
    for offset in busy_offsets(target, surplus):
        delete_or_throw(target, surplus[offset])
    for index, value in enumerate(values, start):
        set_or_throw(target, index, value)
    set_or_throw(target, "length", new_length)
    return new_length


def _move(target: JSObject, source: int, destination: int, count: int, backwards: bool) -> None:
    step = -1 if backwards else 1
    sources, destinations = range(source, source + count)[::step], range(destination, destination + count)[::step]
    for offset in busy_offsets(target, sources, destinations):
        _put(target, destinations[offset], _element(target, sources[offset]))


def _element(target: JSObject, index: int) -> Value:
    return target.get(index) if target.has(index) else EMPTY


def _put(target: JSObject, index: int, value: Value) -> None:
    if value is EMPTY:
        delete_or_throw(target, index)
    else:
        set_or_throw(target, index, value)
