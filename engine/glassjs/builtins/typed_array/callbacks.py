"""The methods of %TypedArray%.prototype that call back for each element.

The length is read once. If a callback shrinks the buffer, the missing elements read as undefined.
"""

from __future__ import annotations

from collections.abc import Iterator

from glassjs.builtins.typed_array.creation import species_create, store_values, validated_length
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.operations import require_callable
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, Value

methods = Members()


@methods.method("every", 1)
def every(fn: NativeFunction, this: Value, callback: Value = None, receiver: Value = None, *_: Value) -> Value:
    return _first_with(False, this, _indices(fn, this, callback), callback, receiver)[0] < 0


@methods.method("some", 1)
def some(fn: NativeFunction, this: Value, callback: Value = None, receiver: Value = None, *_: Value) -> Value:
    return _first_with(True, this, _indices(fn, this, callback), callback, receiver)[0] >= 0


def _declare_search(name: str, step: int, wants_value: bool) -> None:
    @methods.method(name, 1)
    def search(fn: NativeFunction, this: Value, callback: Value = None, receiver: Value = None, *_: Value) -> Value:
        index, value = _first_with(True, this, _indices(fn, this, callback)[::step], callback, receiver)
        return value if wants_value else index


_declare_search("find", 1, wants_value=True)
_declare_search("findIndex", 1, wants_value=False)
_declare_search("findLast", -1, wants_value=True)
_declare_search("findLastIndex", -1, wants_value=False)


@methods.method("filter", 1)
def filter_array(fn: NativeFunction, this: Value, callback: Value = None, receiver: Value = None, *_: Value) -> Value:
    kept = []
    for index, value in _elements(this, _indices(fn, this, callback)):
        verdict = callback.call(callback, receiver, value, index, this)
        if verdict and verdict == verdict:
            kept.append(value)
            if not len(kept) & POLL_MASK:
                reserve(32 * len(kept))
    result = species_create(fn, this, len(kept))
    store_values(result, 0, kept)
    return result


@methods.method("forEach", 1)
def for_each(fn: NativeFunction, this: Value, callback: Value = None, receiver: Value = None, *_: Value) -> None:
    for index, value in _elements(this, _indices(fn, this, callback)):
        callback.call(callback, receiver, value, index, this)


@methods.method("map", 1)
def map_array(fn: NativeFunction, this: Value, callback: Value = None, receiver: Value = None, *_: Value) -> Value:
    indices = _indices(fn, this, callback)
    result = species_create(fn, this, len(indices))
    for index, value in _elements(this, indices):
        result.set(index, callback.call(callback, receiver, value, index, this))
    return result


def _declare_reduction(name: str, step: int) -> None:
    @methods.method(name, 1)
    def reduce(fn: NativeFunction, this: Value, callback: Value = None, total: Value = EMPTY, *_: Value) -> Value:
        for index, value in _elements(this, _indices(fn, this, callback)[::step]):
            total = value if total is EMPTY else callback.call(callback, None, total, value, index, this)
        if total is EMPTY:
            raise type_error("Reduce of empty array with no initial value")
        return total


_declare_reduction("reduce", 1)
_declare_reduction("reduceRight", -1)


def _indices(fn: NativeFunction, this: Value, callback: Value) -> range:
    """The checks that each of these methods starts with."""
    length = validated_length(fn, this)
    require_callable(callback)
    return range(length)


def _elements(array: TypedArray, indices: range) -> Iterator[tuple[int, Value]]:
    for index in indices:
        if not index + 1 & POLL_MASK:
            poll()
        view = array.view
        yield index, view[index] if index < len(view) else None


def _first_with(truth: bool, array: TypedArray, indices: range, callback: Value, receiver: Value) -> tuple[int, Value]:
    for index, value in _elements(array, indices):
        verdict = callback.call(callback, receiver, value, index, array)
        if bool(verdict and verdict == verdict) is truth:
            return index, value
    return -1, None
