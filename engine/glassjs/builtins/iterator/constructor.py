"""Iterator (ECMA-262, "Iterator Objects")."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from glassjs.builtins.iterator import joining
from glassjs.builtins.iterator.lazy import Chunked, Dropped, Filtered, FlatMapped, Mapped, Taken, Windowed
from glassjs.builtins.iterator.protocol import consume, flattenable_iterator
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime import symbols
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_boolean, to_integer_or_infinity, to_number
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.describe import describe, quote
from glassjs.runtime.errors import Throw, catches_throws, range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import IteratorRecord, direct_iterator, iterator_result, remaining_values
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import (
    create_data_property_or_throw,
    get_method,
    inherits_from,
    prototype_from_constructor,
    require_callable,
    require_object,
    set_or_throw,
)
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, INFINITY, MAX_SAFE_INTEGER, Key, Value, is_number, same_value_zero

T = TypeVar("T")

constructor = Constructor("Iterator", 0)
prototype = constructor.prototype


@constructor.construct
def construct_iterator(fn: NativeFunction, new_target: JSObject, *_: Value) -> Value:
    if new_target is fn:
        raise type_error("Abstract class Iterator not directly constructable")
    return JSObject(prototype_from_constructor(new_target, "Iterator.prototype"))


constructor.include(joining.methods)


@constructor.method("from", 1)
def iterator_from(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    record = flattenable_iterator(value, "Iterator.from", takes_strings=True)
    if inherits_from(record.iterator, prototype.of(fn.realm)):
        return record.iterator
    return WrappedIterator(fn.realm, record)


class WrappedIterator(JSObject):
    """Gives the methods of Iterator.prototype to an iterator that does not inherit them."""

    __slots__ = ("record",)

    def __init__(self, realm: Realm, record: IteratorRecord) -> None:
        JSObject.__init__(self, wrapper_prototype.of(realm))
        self.record = record


wrapper_prototype = Intrinsic("WrapForValidIteratorPrototype", "Iterator.prototype")


@wrapper_prototype.method("next", 0)
def wrapper_next(fn: NativeFunction, this: Value, *_: Value) -> Value:
    record = _wrapped(fn, this)
    return require_callable(record.next).call(record.next, record.iterator)


@wrapper_prototype.method("return", 0)
def wrapper_return(fn: NativeFunction, this: Value, *_: Value) -> Value:
    iterator = _wrapped(fn, this).iterator
    method = get_method(iterator, "return")
    return iterator_result(fn.realm, None, True) if method is None else method.call(method, iterator)


def _wrapped(fn: NativeFunction, this: Value) -> IteratorRecord:
    if not isinstance(this, WrappedIterator):
        raise incompatible_receiver(f"%WrapForValidIteratorPrototype%.{fn.name}", this)
    write_barrier(this)
    return this.record


def _overridable(key: Key, original: Callable[[Realm], Value]) -> None:
    """An accessor that inheriting objects can assign to like a data property, as old code on the web needs."""
    prototype.getter(key)(lambda fn, this, *_: original(fn.realm))

    @prototype.setter(key)
    def assign(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> None:
        target = require_object(this, "The receiver")
        if target is prototype.of(fn.realm):
            raise type_error(f"Cannot assign to read only property '{key}' of object '{describe(target)}'")
        if target.get_own(key) is None:
            create_data_property_or_throw(target, key, value)
        else:
            set_or_throw(target, key, value)


_overridable("constructor", constructor.of)
_overridable(symbols.TO_STRING_TAG, lambda realm: "Iterator")


@catches_throws
def _open(fn: NativeFunction, this: Value, check: Callable[[Value], T], argument: Value) -> tuple[IteratorRecord, T]:
    """The prologue of each method. If its argument is refused, the iterator is closed before `next` is even read."""
    if not isinstance(this, JSObject):
        raise type_error(f"Iterator.prototype.{fn.name} called on non-object")
    try:
        checked = check(argument)
    except Throw:
        IteratorRecord(this, None).abandon()
        raise
    return direct_iterator(this), checked


def _limit(value: Value) -> float:
    number = to_number(value)
    if number != number or number <= -1:
        raise range_error(f"{describe(number)} must be positive")
    if MAX_SAFE_INTEGER < number < INFINITY:
        raise range_error(f"{describe(number)} must be at most 2**53-1, or Infinity")
    limit: float = to_integer_or_infinity(number)
    return limit


def _whole_number(value: Value) -> int:
    """Check that an argument is a whole number, without converting it."""
    if not is_number(value) or value % 1:
        raise type_error(f"{quote(value)} is not an integer")
    return int(value)


def _size(value: Value) -> int:
    size = _whole_number(value)
    if not 0 < size < 2**32:
        raise range_error(f"The size must be from 1 to 2**32-1, not {describe(value)}")
    return size


def _skip_count(value: Value) -> float:
    if value is None:
        return 0
    if value not in (INFINITY, -INFINITY):
        _whole_number(value)
    return _limit(value)


def _allows_partial(undersized: Value) -> bool:
    if undersized not in (None, "only-full", "allow-partial"):
        raise type_error(f'Expected "only-full" or "allow-partial", not {quote(undersized)}')
    return bool(undersized == "allow-partial")


def _search(fn: NativeFunction, this: Value, predicate: Value, verdict: bool) -> Value:
    """The first value for which the predicate gives the verdict, or EMPTY."""
    source, test = _open(fn, this, require_callable, predicate)
    return consume(source, lambda value, index: to_boolean(test.call(test, None, value, index)) is verdict)


@prototype.method("chunks", 1)
def chunks(fn: NativeFunction, this: Value, size: Value = None, *_: Value) -> Value:
    return Chunked(fn.realm, *_open(fn, this, _size, size))


@prototype.method("drop", 1)
def drop(fn: NativeFunction, this: Value, limit: Value = None, *_: Value) -> Value:
    return Dropped(fn.realm, *_open(fn, this, _limit, limit))


@prototype.method("every", 1)
def every(fn: NativeFunction, this: Value, predicate: Value = None, *_: Value) -> Value:
    return _search(fn, this, predicate, False) is EMPTY


@prototype.method("filter", 1)
def iterator_filter(fn: NativeFunction, this: Value, predicate: Value = None, *_: Value) -> Value:
    return Filtered(fn.realm, *_open(fn, this, require_callable, predicate))


@prototype.method("find", 1)
def find(fn: NativeFunction, this: Value, predicate: Value = None, *_: Value) -> Value:
    found = _search(fn, this, predicate, True)
    return None if found is EMPTY else found


@prototype.method("flatMap", 1)
def flat_map(fn: NativeFunction, this: Value, mapper: Value = None, *_: Value) -> Value:
    return FlatMapped(fn.realm, *_open(fn, this, require_callable, mapper))


@prototype.method("forEach", 1)
def for_each(fn: NativeFunction, this: Value, procedure: Value = None, *_: Value) -> None:
    source, callback = _open(fn, this, require_callable, procedure)

    def visit(value: Value, index: int) -> None:
        callback.call(callback, None, value, index)

    consume(source, visit)


@prototype.method("includes", 1)
def includes(fn: NativeFunction, this: Value, wanted: Value = None, skipped: Value = None, *_: Value) -> Value:
    source, start = _open(fn, this, _skip_count, skipped)
    return consume(source, lambda value, index: index >= start and same_value_zero(value, wanted)) is not EMPTY


@prototype.method("map", 1)
def iterator_map(fn: NativeFunction, this: Value, mapper: Value = None, *_: Value) -> Value:
    return Mapped(fn.realm, *_open(fn, this, require_callable, mapper))


@prototype.method("reduce", 1)
def reduce(fn: NativeFunction, this: Value, reducer: Value = None, total: Value = EMPTY, *_: Value) -> Value:
    source, callback = _open(fn, this, require_callable, reducer)

    def visit(value: Value, index: int) -> None:
        nonlocal total
        total = value if total is EMPTY else callback.call(callback, None, total, value, index)

    consume(source, visit)
    if total is EMPTY:
        raise type_error("Reduce of a done iterator with no initial value")
    return total


@prototype.method("some", 1)
def some(fn: NativeFunction, this: Value, predicate: Value = None, *_: Value) -> Value:
    return _search(fn, this, predicate, True) is not EMPTY


@prototype.method("take", 1)
def take(fn: NativeFunction, this: Value, limit: Value = None, *_: Value) -> Value:
    return Taken(fn.realm, *_open(fn, this, _limit, limit))


@prototype.method("toArray", 0)
def to_array(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return fn.realm.new_array(remaining_values(_open(fn, this, bool, None)[0]))


@prototype.method("windows", 1)
def windows(fn: NativeFunction, this: Value, size: Value = None, undersized: Value = None, *_: Value) -> Value:
    source, (count, partial) = _open(fn, this, lambda size: (_size(size), _allows_partial(undersized)), size)
    return Windowed(fn.realm, source, count, partial)


@prototype.method(symbols.DISPOSE, 0)
def dispose(fn: NativeFunction, this: Value, *_: Value) -> None:
    method = get_method(this, "return")
    if method is not None:
        method.call(method, this)


@prototype.method(symbols.ITERATOR, 0)
def iterator(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return this
