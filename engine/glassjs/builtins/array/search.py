"""The methods of Array.prototype that look for an element: at, includes, indexOf and lastIndexOf."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from glassjs.builtins.array.elements import STRIDE, bulk_items, busy_offsets, is_long, polled, receiver
from glassjs.runtime.agent import poll
from glassjs.runtime.arrays import JSArray, SparseArray
from glassjs.runtime.conversions import to_integer_or_infinity, to_object, to_relative_index
from glassjs.runtime.declare import Members
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import has_free_elements
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import length_of, own_elements
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, Value, flat, same_value_zero, strict_equals

methods = Members()

_SHORT_COPY = 64


@methods.method("at", 1)
def at(fn: NativeFunction, this: Value, position: Value = None, *_: Value) -> Value:
    if type(this) is JSArray and type(position) is int and -len(this.items) <= position < len(this.items):  # noqa: SIM102
        if (item := this.items[position]) is not EMPTY:
            return item
    target = to_object(this)
    length = length_of(target)
    index = to_integer_or_infinity(position)
    return target.get(index % length) if -length <= index < length else None


@methods.method("includes", 1)
def includes(fn: NativeFunction, this: Value, wanted: Value = None, position: Value = None, *_: Value) -> Value:
    if position is None and (short := _short_items(this, wanted)) is not None:
        return wanted in short
    target = to_object(this)
    length = length_of(target)
    if not length:
        return False
    start = 0 if position is None else to_relative_index(position, length)
    items = bulk_items(target, length)
    if items is not None and wanted == wanted:
        return _find(items, wanted, start) >= 0 or (wanted is None and _find(items, EMPTY, start) >= 0)
    span = range(start, length)
    for offset in polled(range(len(span))) if wanted is None else _paced(busy_offsets(target, span), wanted):
        if same_value_zero(target.get(start + offset), wanted):
            return True
    return False


@methods.method("indexOf", 1)
def index_of(fn: NativeFunction, this: Value, wanted: Value = None, position: Value = None, *_: Value) -> Value:
    if position is None and (short := _short_items(this, wanted)) is not None:
        return short.index(wanted) if wanted in short else -1
    target = receiver(this, "indexOf")
    length = length_of(target)
    if not length:
        return -1
    start = 0 if position is None else to_relative_index(position, length)
    items = bulk_items(target, length)
    if items is None:
        return _search(target, wanted, range(start, length))
    return _find(items, wanted, start) if wanted == wanted else -1


@methods.method("lastIndexOf", 1)
def last_index_of(fn: NativeFunction, this: Value, wanted: Value = None, position: Value = EMPTY, *_: Value) -> Value:
    target = to_object(this)
    length = length_of(target)
    if not length:
        return -1
    start = -1 if position is EMPTY else to_integer_or_infinity(position)
    span = range(max(length + start, -1) if start < 0 else min(start, length - 1), -1, -1)
    items = bulk_items(target, length)
    if items is None:
        return _search(target, wanted, span)
    for stop in range(span.start + 1, 0, -_SHORT_COPY) if wanted == wanted else ():
        if (offset := _find(items[max(stop - _SHORT_COPY, 0) : stop][::-1], wanted, 0)) >= 0:
            return stop - 1 - offset
        poll()
    return -1


def _short_items(array: Value, wanted: Value) -> list[Value] | None:
    """The elements, if Python's own search for the value is exact and needs no poll. A frozen array qualifies too."""
    kind = type(wanted)
    if not (len(wanted) < STRIDE if kind is str else wanted > 1 if kind is int else isinstance(wanted, JSObject)):
        return None
    if type(array) is JSArray:
        is_dense = ELEMENTS in array.shape.settable or has_free_elements(array)
        return array.items if is_dense and len(array.items) <= STRIDE else None
    if type(array) is SparseArray and (length := array.length) <= _SHORT_COPY:
        return items if len(items := own_elements(array, length)) == length else None
    return None


def _paced(indices: Iterable[int], wanted: Value) -> Iterable[int]:
    return _polling_each(indices) if is_long(wanted) else indices


def _polling_each(indices: Iterable[int]) -> Iterator[int]:
    for index in indices:
        poll()
        yield index


def _find(items: list[Value], wanted: Value, start: int) -> int:
    """Python's own search, corrected: by itself it would match a NaN by identity, and true with 1."""
    wanted = flat(wanted)
    # Only comparing long strings or BigInts can take so long that limits need a poll in between.
    stride = len(items) if isinstance(wanted, JSObject) or type(wanted) is int else 1 if is_long(wanted) else STRIDE
    while True:
        try:
            index = items.index(wanted, start, start + stride)
        except ValueError:
            start += stride
        else:
            if (type(items[index]) is bool) is (type(wanted) is bool):
                return index
            start = index + 1
        if start >= len(items):
            return -1
        poll()


def _search(target: JSObject, wanted: Value, span: range) -> int:
    for offset in _paced(busy_offsets(target, span), wanted):
        index = span[offset]
        item = target.props.get(index, EMPTY)
        if item is EMPTY and target.has(index):
            item = target.get(index)
        if item == wanted and strict_equals(item, wanted):
            return index
    return -1
