"""`sort` and `toSorted`. Python's sort is stable, and safe whatever the comparison says; it works on a copy here."""

from __future__ import annotations

from collections.abc import Callable
from functools import cmp_to_key
from typing import Any

from glassjs.builtins.array.elements import bulk_items, busy_offsets, polled, read_elements
from glassjs.runtime.agent import POLL_MASK, poll, reserve, running_agent
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_number, to_object, to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction, nested
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import delete_or_throw, length_of, set_or_throw
from glassjs.runtime.values import EMPTY, Value

_RUN = 1 << 15  # so many values are sorted without a poll
_FAN_IN = 4  # so many sorted runs are merged without a poll
_SHORT_TEXT = 256
_LONG_TEXTS = 1 << 24  # if the longer texts have more characters in all, each comparison of them polls

methods = Members()


@methods.method("sort", 1)
def sort(fn: NativeFunction, this: Value, comparator: Value = None, *_: Value) -> Value:
    check_comparator(comparator)
    target = to_object(this)
    length = length_of(target)
    return store_sorted(target, length, sorted_elements(_present_elements(target, length), comparator))


def store_sorted(target: JSObject, length: int, values: list[Value]) -> JSObject:
    items = bulk_items(target, length)
    if items is not None:
        write_barrier(target)
        items[:] = values + [EMPTY] * (length - len(values))
        return target
    for index in polled(range(len(values))):
        set_or_throw(target, index, values[index])
    holes = range(len(values), length)
    for offset in busy_offsets(target, holes):
        delete_or_throw(target, holes[offset])
    return target


@methods.method("toSorted", 1)
def to_sorted(fn: NativeFunction, this: Value, comparator: Value = None, *_: Value) -> Value:
    check_comparator(comparator)
    source = to_object(this)
    length = length_of(source)
    return fn.realm.new_array(sorted_elements(read_elements(source, length, range(length)), comparator))


def check_comparator(comparator: Value) -> None:
    if comparator is not None and not is_callable(comparator):
        raise type_error("The comparison function must be either a function or undefined")


def _present_elements(target: JSObject, length: int) -> list[Value]:
    items = bulk_items(target, length)
    if items is not None:
        return [item for item in items if item is not EMPTY]
    return [target.get(index) for index in busy_offsets(target, range(length), footprint=8) if target.has(index)]


def sorted_elements(values: list[Value], comparator: Value) -> list[Value]:
    """Undefined goes last, and the comparator never sees it."""
    defined = [value for value in values if value is not None]
    if len(defined) > 1:
        defined = _sorted_as_text(defined) if comparator is None else sorted_by_comparator(defined, comparator)
    return with_undefined(len(values), defined)


def with_undefined(length: int, defined: list[Value]) -> list[Value]:
    return defined + [None] * (length - len(defined))


def sorted_by_comparator(values: list[Value], comparator: JSObject) -> list[Value]:
    """The list may be reordered, and must be one that no program can reach."""
    reserve(56 * len(values))
    if running_agent().debug_mode is not None:
        return sorted_resumably(values, comparator, b"")
    comparisons = 0

    def compare(left: Value, right: Value) -> Any:
        nonlocal comparisons
        comparisons += 1
        if not comparisons & POLL_MASK:
            poll()
        order = comparator.call(comparator, None, left, right)
        return order if type(order) is int or type(order) is float else to_number(order)

    nested(lambda: values.sort(key=cmp_to_key(compare)))  # Python's sort keeps kilobytes on the C stack
    return values


def sorted_resumably(values: list[Value], comparator: JSObject, known: bytes) -> list[Value]:
    """For a debugger's checkpoints. Python's sort cannot be saved half done, but it can start again and be told the
    `known` answers: whether each comparison so far came out as less.
    """
    answers, replies = bytearray(known), iter(known)

    def compare(left: Value, right: Value) -> int:
        is_less = next(replies, None)
        if is_less is None:
            if not len(answers) + 1 & POLL_MASK:
                poll()
            order = comparator.call(comparator, None, left, right)
            answers.append(is_less := (order if type(order) is int else to_number(order)) < 0)
        return -is_less

    ordered: list[Value] = nested(lambda: sorted(values, key=cmp_to_key(compare)))
    return ordered


def resume_sort(values: list[Value], comparator: JSObject, known: bytes, order: Value) -> list[Value]:
    return sorted_resumably(values, comparator, known + bytes([to_number(order) < 0]))


def _sorted_as_text(values: list[Value]) -> list[Value]:
    kinds = set(map(type, values))
    if kinds == {str}:
        return _sorted_by_text(values, values)
    reserve(96 * len(values))
    texts = [to_string(values[index]) for index in polled(range(len(values)))]
    return _sorted_by_text(values, texts)


def _sorted_by_text(values: list[Value], texts: list[str]) -> list[Value]:
    def compare(left: int, right: int) -> int:
        if len(texts[left]) > _SHORT_TEXT:
            poll()
        return -(texts[left] < texts[right])  # the sort asks only whether one is less

    if sum(filter(_SHORT_TEXT.__lt__, map(len, texts))) > _LONG_TEXTS:
        return [values[index] for index in sorted_in_runs(list(range(len(values))), cmp_to_key(compare))]
    if texts is values:
        return sorted_in_runs(values)
    return [values[index] for index in sorted_in_runs(list(range(len(values))), texts.__getitem__)]


def sorted_in_runs(values: list[Value], key: Callable[[Value], Any] | None = None) -> list[Value]:
    """Python's `sorted`, in runs with a poll between them. The key must run no JavaScript."""
    width = _RUN
    while width < len(values):
        for start in range(0, len(values), width):
            values[start : start + width] = sorted(values[start : start + width], key=key)
            poll()
        width *= _FAN_IN
    values.sort(key=key)
    return values
