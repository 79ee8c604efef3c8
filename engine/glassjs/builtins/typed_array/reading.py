"""The methods of %TypedArray%.prototype that look for an element or make text of them all."""

from __future__ import annotations

from math import isnan

from glassjs.builtins.string.values import reserve_string
from glassjs.builtins.typed_array.creation import validated_length
from glassjs.runtime.agent import poll
from glassjs.runtime.conversions import to_integer_or_infinity, to_relative_index, to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.numerals import number_to_string
from glassjs.runtime.operations import invoke
from glassjs.runtime.typed_arrays import BATCH, TypedArray, batches
from glassjs.runtime.values import EMPTY, BigInt, Value, is_number

methods = Members()

_FIRST_SEARCH_BATCH = 32


@methods.method("at", 1)
def at(fn: NativeFunction, this: Value, index: Value = None, *_: Value) -> Value:
    length, position = validated_length(fn, this), to_integer_or_infinity(index)
    return this.get(position % length) if -length <= position < length else None


@methods.method("includes", 1)
def includes(fn: NativeFunction, this: Value, wanted: Value = None, start: Value = None, *_: Value) -> Value:
    length = validated_length(fn, this)
    first = to_relative_index(start, length) if length else 0
    stop = min(length, len(this.view))
    if wanted is None:
        return max(first, stop) < length  # the elements that vanished while `start` was converted
    if wanted != wanted:
        return any(any(map(isnan, this.read(*batch))) for batch in batches(first, stop))
    return _search(this, range(first, stop), wanted) >= 0


@methods.method("indexOf", 1)
def index_of(fn: NativeFunction, this: Value, wanted: Value = None, start: Value = None, *_: Value) -> Value:
    length = validated_length(fn, this)
    first = to_relative_index(start, length) if length else 0
    return _search(this, range(first, min(length, len(this.view))), wanted)


@methods.method("lastIndexOf", 1)
def last_index_of(fn: NativeFunction, this: Value, wanted: Value = None, start: Value = EMPTY, *_: Value) -> Value:
    length = validated_length(fn, this)
    last = to_integer_or_infinity(start) if length and start is not EMPTY else -1
    last = max(length + last, -1) if last < 0 else min(last, length - 1)
    return _search(this, range(min(last, len(this.view) - 1), -1, -1), wanted)


def _search(array: TypedArray, indices: range, wanted: Value) -> int:
    """The batches grow, so that finding a near element costs little."""
    if not (type(wanted) is BigInt if array.kind.is_bigint else is_number(wanted)):
        return -1
    number = wanted.value if array.kind.is_bigint else wanted
    if array.kind.code == "B" and type(number) is int and indices:
        return _search_bytes(array, indices, number) if 0 <= number <= 0xFF else -1
    size = _FIRST_SEARCH_BATCH
    while indices:
        part, indices = indices[:size], indices[size:]
        low = min(part[0], part[-1])
        numbers = array.read(low, low + len(part))[:: part.step]
        if number in numbers:
            return part[numbers.index(number)]
        size = min(2 * size, BATCH)
        poll()
    return -1


def _search_bytes(array: TypedArray, indices: range, byte: int) -> int:
    storage, offset = array.buffer.storage, array.offset
    if len(indices) > BATCH:
        poll()
    if indices.step > 0:
        position = storage.find(byte, offset + indices.start, offset + indices.stop)
    else:
        position = storage.rfind(byte, offset, offset + indices.start + 1)
    return position if position < 0 else position - offset


@methods.method("join", 1)
def join(fn: NativeFunction, this: Value, separator: Value = None, *_: Value) -> Value:
    length = validated_length(fn, this)
    glue = "," if separator is None else to_string(separator)
    present = min(length, len(this.view))
    size = len(glue) * max(length - 1, 0)
    reserve_string(size)
    pieces = []
    for first, last in batches(0, present):
        texts = list(map(number_to_string if this.kind.is_float else str, this.read(first, last)))
        size += sum(map(len, texts))
        reserve_string(size)
        pieces.append(glue.join(texts))
    return glue.join(pieces) + glue * (length - max(present, 1))


@methods.method("toLocaleString", 0)
def to_locale_string(fn: NativeFunction, this: Value, locales: Value = None, options: Value = None, *_: Value) -> Value:
    texts = []
    size = 0
    for index in range(validated_length(fn, this)):
        poll()
        value = this.get(index)
        texts.append("" if value is None else to_string(invoke(value, "toLocaleString", locales, options)))
        size += len(texts[-1]) + 1
        reserve_string(size)
    return ",".join(texts)
