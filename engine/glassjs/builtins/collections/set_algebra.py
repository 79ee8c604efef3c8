"""The methods that combine or compare a Set with anything that has `size`, `has` and `keys`."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.builtins.collections.ordered_table import ENTRY_BYTES, TableIterator
from glassjs.builtins.collections.set_object import SetObject, this_set
from glassjs.builtins.iterator.protocol import consume
from glassjs.record import record
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.conversions import to_boolean, to_integer_or_infinity, to_number
from glassjs.runtime.declare import Members
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.iteration import IteratorRecord, NativeRecord, direct_iterator
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import require_callable, require_object
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value

methods = Members()


@record
class SetLike:
    """The specification's Set Record."""

    target: JSObject
    size: float
    has_method: JSObject
    keys_method: JSObject

    def has(self, value: Value) -> bool:
        return to_boolean(self.has_method.call(self.has_method, self.target, value))

    def keys(self) -> IteratorRecord:
        iterator = self.keys_method.call(self.keys_method, self.target)
        return direct_iterator(require_object(iterator, "The result of keys()"))


def _set_like(value: Value) -> SetLike:
    """GetSetRecord."""
    target = require_object(value, "The set-like argument")
    number = to_number(get_named(target, "size"))
    if number != number:
        raise type_error("The .size property must be a number")
    size = to_integer_or_infinity(number)
    if size < 0:
        raise range_error(f"'{describe(number)}' is an invalid size")
    has = require_callable(get_named(target, "has"))
    return SetLike(target, size, has, require_callable(get_named(target, "keys")))


def _operation(name: str) -> Callable[[Callable[[Realm, SetObject, SetLike], Value]], None]:
    def declare(operate: Callable[[Realm, SetObject, SetLike], Value]) -> None:
        @methods.method(name, 1)
        def method(fn: NativeFunction, this: Value, other: Value = None, *_: Value) -> Value:
            poll()
            return operate(fn.realm, this_set(this, name), _set_like(other))

    return declare


def _members(realm: Realm, source: SetObject) -> IteratorRecord:
    """Iterates over a set, seeing what `has` adds and deletes on the way. No program can tamper with the iteration."""
    return NativeRecord(TableIterator(realm, None, source, "keys"), None)


def _copy(realm: Realm, source: SetObject) -> SetObject:
    reserve(ENTRY_BYTES * len(source.positions))
    copy = SetObject(realm.intrinsic("Set.prototype"))
    copy.positions.update(source.positions)
    copy.keys += source.keys
    return copy


@_operation("difference")
def difference(realm: Realm, this: SetObject, other: SetLike) -> Value:
    result = _copy(realm, this)
    is_smaller = len(this.positions) <= other.size

    def visit(value: Value, index: int) -> None:
        if not is_smaller or other.has(value):
            result.remove(value)

    consume(_members(realm, result) if is_smaller else other.keys(), visit)
    return result


@_operation("intersection")
def intersection(realm: Realm, this: SetObject, other: SetLike) -> Value:
    result = SetObject(realm.intrinsic("Set.prototype"))
    values, is_shared = _smaller_side(realm, this, other)
    consume(values, lambda value, index: result.add(value) if is_shared(value) else None, ENTRY_BYTES)
    return result


@_operation("isDisjointFrom")
def is_disjoint_from(realm: Realm, this: SetObject, other: SetLike) -> Value:
    values, is_shared = _smaller_side(realm, this, other)
    return consume(values, lambda value, index: is_shared(value)) is EMPTY


def _smaller_side(realm: Realm, this: SetObject, other: SetLike) -> tuple[IteratorRecord, Callable[[Value], bool]]:
    """The values of the smaller set, and the test of the larger."""
    return (_members(realm, this), other.has) if len(this.positions) <= other.size else (other.keys(), this.contains)


@_operation("isSubsetOf")
def is_subset_of(realm: Realm, this: SetObject, other: SetLike) -> Value:
    if len(this.positions) > other.size:
        return False
    return consume(_members(realm, this), lambda value, index: not other.has(value)) is EMPTY


@_operation("isSupersetOf")
def is_superset_of(realm: Realm, this: SetObject, other: SetLike) -> Value:
    if len(this.positions) < other.size:
        return False
    return consume(other.keys(), lambda value, index: not this.contains(value)) is EMPTY


@_operation("symmetricDifference")
def symmetric_difference(realm: Realm, this: SetObject, other: SetLike) -> Value:
    keys = other.keys()
    result = _copy(realm, this)

    def visit(value: Value, index: int) -> None:
        if this.contains(value):
            result.remove(value)
        else:
            result.add(value)

    consume(keys, visit, ENTRY_BYTES)
    return result


@_operation("union")
def union(realm: Realm, this: SetObject, other: SetLike) -> Value:
    keys = other.keys()
    result = _copy(realm, this)
    consume(keys, lambda value, index: result.add(value), ENTRY_BYTES)
    return result
