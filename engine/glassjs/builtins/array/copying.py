"""The methods of Array.prototype that make a new array from the elements and take no callback."""

from __future__ import annotations

from glassjs.builtins.array.elements import (
    STRIDE,
    bulk_items,
    check_growth,
    count_holes,
    polled,
    read_elements,
    receiver,
    reserve_list,
)
from glassjs.builtins.array.mutation import spliced_span
from glassjs.builtins.array.species import array_species, copy_elements, is_short_list, new_result
from glassjs.runtime import symbols
from glassjs.runtime.agent import POLL_MASK, poll, reserve_stack
from glassjs.runtime.arrays import JSArray, dense_items
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_boolean, to_integer_or_infinity, to_object, to_relative_index
from glassjs.runtime.declare import Members
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import create_data_property_or_throw, is_array, length_of, own_elements, set_or_throw
from glassjs.runtime.shapes import ELEMENTS
from glassjs.runtime.values import EMPTY, Value

methods = Members()


@methods.method("concat", 1)
def concat(fn: NativeFunction, this: Value, *parts: Value) -> Value:
    if is_short_list(fn.realm, this) and (joined := _joined_lists(this, *parts)) is not None:
        return fn.realm.new_array(joined)
    target = receiver(this, "concat")
    species = array_species(fn.realm, target)
    result = new_result(fn.realm, species, 0)
    unseen = dense_items(result) if species is None else None  # set if no program can observe the result grow
    count = 0
    for part in target, *parts:
        is_spread = _is_spreadable(part)
        length = length_of(part) if is_spread else 1
        check_growth(count + length)
        if not is_spread:
            create_data_property_or_throw(result, count, part)
        elif unseen is not None and len(unseen) == count and (items := bulk_items(part, length)) is not None:
            reserve_list(count + length)
            unseen += items
        else:
            copy_elements(part, range(length), result, count)
            unseen = None
        count += length
    if unseen is None:
        set_or_throw(result, "length", count)
    return result


def _joined_lists(*parts: Value) -> list[Value] | None:
    """A short result of `concat`, if the inline caches show that no part has a say in its spreading."""
    joined: list[Value] = []
    for part in parts:
        if type(part) is JSArray:
            is_list = not part.props and ELEMENTS in part.shape.settable and len(joined) + len(part.items) <= 2 * STRIDE
            if not is_list or part.shape.inherited.get(symbols.IS_CONCAT_SPREADABLE, EMPTY) is not None:
                return None
            joined += part.items
        elif isinstance(part, JSObject):
            return None
        else:
            joined.append(part)
    return joined


def _is_spreadable(value: Value) -> bool:
    if not isinstance(value, JSObject):
        return False
    choice = get_named(value, symbols.IS_CONCAT_SPREADABLE)
    return type(value) is JSArray or is_array(value) if choice is None else to_boolean(choice)


@methods.method("flat", 0)
def flat(fn: NativeFunction, this: Value, depth: Value = None, *_: Value) -> Value:
    source = to_object(this)
    length = length_of(source)
    levels = 1 if depth is None else to_integer_or_infinity(depth)
    result = new_result(fn.realm, array_species(fn.realm, source), 0)
    flatten_into(result, 0, source, length, levels)
    return result


def flatten_into(result: JSObject, count: int, source: JSObject, length: int, levels: float) -> int:
    """FlattenIntoArray. The result has `count` elements so far; returns how many it has now."""
    poll()
    items, collected = bulk_items(source, length), bulk_items(result, count)
    index = visited = 0
    if items is not None and collected is not None and items is not collected:
        write_barrier(result)
        index = _append_plain(collected, items, levels)
        count = len(collected)
    while index < length:
        visited += 1
        if not visited & POLL_MASK:
            poll()
            reserve_list(count)
        if not source.has(index):
            index += 1 + count_holes(source, range(index + 1, length))
            continue
        element = source.get(index)
        index += 1
        if levels > 0 and is_array(element):
            reserve_stack()
            count = flatten_into(result, count, element, length_of(element), levels - 1)
        else:
            create_data_property_or_throw(result, count, element)
            count += 1
    return count


def _append_plain(collected: list[Value], items: list[Value], levels: float) -> int:
    """Flatten leading items for as long as that runs no JavaScript and needs no recursion. Returns how many."""
    reserve_list(len(collected) + len(items))
    for index, item in enumerate(polled(items)):
        if levels <= 0 or not isinstance(item, JSObject) or type(item) is JSObject:
            if item is not EMPTY:
                collected.append(item)
        elif levels == 1 and (inner := dense_items(item)) is not None and inner is not collected:
            reserve_list(len(collected) + len(inner))
            collected += [each for each in inner if each is not EMPTY]
        else:
            return index
    return len(items)


@methods.method("slice", 2)
def array_slice(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    if (start is None or type(start) is int) and (end is None or type(end) is int) and is_short_list(fn.realm, this):
        return fn.realm.new_array(this.items[start:end])
    source = to_object(this)
    length = length_of(source)
    first, stop = to_relative_index(start, length), to_relative_index(end, length, length)
    species = array_species(fn.realm, source)
    items = bulk_items(source, length) if species is None else None
    if items is None and species is None and len(own := own_elements(source, length)) == length:
        items = own
    if items is not None:
        reserve_list(stop - first)
        return fn.realm.new_array(items[first:stop])
    span = range(first, stop)
    result = new_result(fn.realm, species, len(span))
    copy_elements(source, span, result, 0)
    set_or_throw(result, "length", len(span))
    return result


@methods.method("toReversed", 0)
def to_reversed(fn: NativeFunction, this: Value, *_: Value) -> Value:
    source = to_object(this)
    length = length_of(source)
    return fn.realm.new_array(read_elements(source, length, range(length)[::-1]))


@methods.method("toSpliced", 2)
def to_spliced(fn: NativeFunction, this: Value, start: Value = EMPTY, count: Value = EMPTY, *values: Value) -> Value:
    source = to_object(this)
    length = length_of(source)
    span = spliced_span(length, start, count)
    check_growth(length - len(span) + len(values))
    return fn.realm.new_array(_replaced(source, length, span, values))


@methods.method("with", 2)
def array_with(fn: NativeFunction, this: Value, position: Value = None, value: Value = None, *_: Value) -> Value:
    source = to_object(this)
    length = length_of(source)
    index = to_integer_or_infinity(position)
    if not -length <= index < length:
        raise range_error(f"Invalid index : {describe(position)}")
    index %= length
    return fn.realm.new_array(_replaced(source, length, range(index, index + 1), (value,)))


def _replaced(source: JSObject, length: int, span: range, values: tuple[Value, ...]) -> list[Value]:
    reserve_list(length - len(span) + len(values))
    before = read_elements(source, length, range(span.start))
    return [*before, *values, *read_elements(source, length, range(span.stop, length))]
