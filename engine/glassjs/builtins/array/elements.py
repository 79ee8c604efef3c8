"""Walking the elements of an array-like object whose length may be anything up to 2**53 - 1."""

from __future__ import annotations

from _bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.arrays import JSArray, SparseArray, dense_items
from glassjs.runtime.conversions import to_object
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.inline_caches import has_free_elements
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, MAX_SAFE_INTEGER, BigInt, Rope, Value, flat, is_nullish

STRIDE = POLL_MASK + 1
_LONG_BYTES = 1 << 14


def receiver(this: Value, method: str) -> JSObject:
    """ToObject, for the methods whose V8 message names them."""
    if isinstance(this, JSObject):
        return this
    if is_nullish(this):
        raise type_error(f"Array.prototype.{method} called on null or undefined")
    return to_object(this)


def bulk_items(value: Value, length: int) -> list[Value] | None:
    """`dense_items`, for work on the whole list. None if converting the arguments has changed the length."""
    if length > STRIDE:
        poll()
    items = value.items if type(value) is JSArray and ELEMENTS in value.shape.settable else dense_items(value)
    return items if items is not None and len(items) == length else None


def is_long(value: Value) -> bool:
    """Whether comparing or hashing a value takes so long that a loop should poll each time."""
    if type(value) is BigInt:
        return value.value.bit_length() > 8 * _LONG_BYTES
    return type(value) in (str, Rope) and len(flat(value)) > _LONG_BYTES


def reserve_list(length: int) -> None:
    """Reserve memory for a list of values, or throw if the list is too long."""
    if length > STRIDE:
        if length > MAX_DENSE_LENGTH:
            raise range_error("Invalid array length")
        reserve(8 * length)


def check_growth(length: int) -> None:
    if length > MAX_SAFE_INTEGER:
        raise type_error("Invalid array length")


def polled(indices: Sequence[int], footprint: int = 0) -> Iterable[int]:
    """The indices, for a loop that limits can interrupt and that keeps `footprint` bytes for each of them."""
    return indices if len(indices) <= STRIDE else _in_strides(indices, footprint)


def _in_strides(indices: Sequence[int], footprint: int) -> Iterator[int]:
    for start in range(0, len(indices), STRIDE):
        poll()
        reserve(footprint * start)
        yield from indices[start : start + STRIDE]


def busy_offsets(target: JSObject, *spans: range, footprint: int = 0) -> Iterable[int]:
    """Offsets into spans of one length, leaving out some at which every span has a hole.

    Holes are left out only if visiting the target runs no JavaScript, and then the loop must run none either.
    """
    count = len(spans[0])
    if count <= max(STRIDE, len(target.props)) or not _is_plain_table(target):
        return polled(range(count), footprint)
    poll()
    indices = [key for key in target.props if type(key) is int]
    return polled(sorted({span.index(index) for span in spans for index in indices if index in span}), footprint)


def count_holes(target: JSObject, span: range) -> int:
    """How many indices at the start of the span are holes that can be skipped unobserved. This may undercount."""
    items = dense_items(target)
    if items is not None:
        for count, index in enumerate(span[:STRIDE]):
            if index < len(items) and items[index] is not EMPTY:
                return count
        return min(len(span), STRIDE)
    if not _is_plain_table(target):
        return 0
    props = target.props
    if type(target) is SparseArray and span and span[0] not in props:
        return _distance_to_element(target.sorted_indices(), span)
    if len(props) > STRIDE:
        poll()
    for count, index in enumerate(span[: len(props)]):  # crossing a short gap is cheaper than reading all the keys
        if index in props:
            return count
    return min((span.index(key) for key in props if type(key) is int and key in span), default=len(span))


def _distance_to_element(indices: list[int], span: range) -> int:
    position = bisect_left(indices, span[0]) if span.step > 0 else bisect_right(indices, span[0]) - 1
    is_found = 0 <= position < len(indices) and indices[position] in span
    return span.index(indices[position]) if is_found else len(span)


def _is_plain_table(target: JSObject) -> bool:
    """Whether the integer keys of `props` are all the elements there are, inherited ones included."""
    return (type(target) is SparseArray or is_ordinary(target)) and has_free_elements(target)


def read_elements(target: JSObject, length: int, span: range) -> list[Value]:
    """A new list of the elements in the span, with undefined for a hole."""
    reserve_list(len(span))
    items = bulk_items(target, length)
    if items is None:
        return [target.get(index) for index in polled(span)]
    chosen = items[span.start : span.stop] if span.step == 1 else [items[index] for index in span]
    return [None if item is EMPTY else item for item in chosen]
