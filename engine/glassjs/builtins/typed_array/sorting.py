"""`sort` and `toSorted` of %TypedArray%.prototype."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from functools import partial
from itertools import filterfalse
from math import copysign, isnan

from glassjs.builtins.array.sorting import check_comparator, sorted_by_comparator, sorted_in_runs
from glassjs.builtins.typed_array.creation import duplicate, store_values, validated_length
from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.agent import reserve
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.typed_arrays import TypedArray, batches
from glassjs.runtime.values import Value

methods = Members()

_BYTES_PER_VALUE = 40


@methods.method("sort", 1)
def sort(fn: NativeFunction, this: Value, comparator: Value = None, *_: Value) -> Value:
    check_comparator(comparator)
    validated_length(fn, this)
    return _sort(this, comparator)


@methods.method("toSorted", 1)
def to_sorted(fn: NativeFunction, this: Value, comparator: Value = None, *_: Value) -> Value:
    check_comparator(comparator)
    validated_length(fn, this)
    return _sort(duplicate(fn.realm, this), comparator)


def _sort(array: TypedArray, comparator: Value) -> TypedArray:
    length = len(array.view)
    if length > MAX_DENSE_LENGTH:
        raise range_error(f"Cannot sort a typed array of more than {MAX_DENSE_LENGTH} elements")
    reserve(_BYTES_PER_VALUE * length)
    if comparator is None:
        _sort_numerically(array, length)
    else:
        values = [array.kind.to_value(number) for batch in batches(0, length) for number in array.read(*batch)]
        store_sorted(array, sorted_by_comparator(values, comparator))
    return array


def store_sorted(array: TypedArray, values: list[Value]) -> TypedArray:
    store_values(array, 0, values)
    return array


def _sort_numerically(array: TypedArray, length: int) -> None:
    """Python's sort has no place for NaN, and does not see the sign of zero."""
    ordered: list[float] = []
    nans: list[float] = []
    for batch in batches(0, length):
        numbers = array.read(*batch)
        ordered += filterfalse(isnan, numbers)
        nans += filter(isnan, numbers)
    ordered = sorted_in_runs(ordered)
    if array.kind.is_float:
        zeros = slice(bisect_left(ordered, 0), bisect_right(ordered, 0))
        ordered[zeros] = sorted_in_runs(ordered[zeros], partial(copysign, 1))
    ordered += nans
    for first, last in batches(0, length):
        array.write(first, ordered[first:last])
