"""Consuming and closing iterators, as the iterator helpers, the collections and the promise combinators do."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from glassjs.runtime import symbols
from glassjs.runtime.agent import POLL_MASK, poll, reserve
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import Throw, catches_throws, type_error
from glassjs.runtime.iteration import IteratorRecord, direct_iterator, iterator_from_method
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import get_method
from glassjs.runtime.values import EMPTY, Value, is_string


@catches_throws
def consume(record: IteratorRecord, visit: Callable[[Value, int], object], footprint: int = 0) -> Value:
    """Visit each value with its index, and return EMPTY; or stop at, and return, one whose visit returns True.

    Stopping early closes the iterator, and so does a throw from the visit. Each visit keeps `footprint` bytes.
    """
    index = 0
    while (value := record.step()) is not EMPTY:
        try:
            is_found = visit(value, index) is True
        except Throw:
            record.abandon()
            raise
        if is_found:
            record.close()
            return value
        index += 1
        if not index & POLL_MASK:
            poll()
            reserve(footprint * index)
    return EMPTY


@catches_throws
def close_all(records: Sequence[IteratorRecord]) -> None:
    """IteratorCloseAll: close those that are still open, last first. The first throw wins."""
    for record in reversed(records):
        if not record.done:
            record.done = True
            try:
                record.close()
            except Throw:
                abandon_all(records)
                raise


def abandon_all(records: Sequence[IteratorRecord]) -> None:
    """IteratorCloseAll, when leaving because of a throw."""
    for record in reversed(records):
        if not record.done:
            record.done = True
            record.abandon()


def flattenable_iterator(value: Value, caller: str, takes_strings: bool = False) -> IteratorRecord:
    """GetIteratorFlattenable: the value is an iterable, or an iterator itself."""
    if not isinstance(value, JSObject) and not (takes_strings and is_string(value)):
        raise type_error(f"{caller} called on non-object")
    method = get_method(value, symbols.ITERATOR)
    if method is not None:
        return iterator_from_method(value, method)
    if not isinstance(value, JSObject):
        raise type_error(f"{quote(value)} is not iterable")
    return direct_iterator(value)
