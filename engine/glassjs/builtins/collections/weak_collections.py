"""WeakMap and WeakSet (ECMA-262, "WeakMap Objects" and "WeakSet Objects")."""

from __future__ import annotations

from glassjs.builtins.collections.filling import fill_with_entries, fill_with_values
from glassjs.builtins.collections.weak_table import WeakTable, can_be_held_weakly
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime.declare import Constructor
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor, require_callable
from glassjs.runtime.values import EMPTY, Value


class WeakMapObject(WeakTable):
    __slots__ = ()

    inspected_as = "weak collection"


class WeakSetObject(WeakTable):
    __slots__ = ()

    inspected_as = "weak collection"


weak_map = Constructor("WeakMap", 0)
weak_set = Constructor("WeakSet", 0)


@weak_map.construct
def construct_weak_map(fn: NativeFunction, new_target: JSObject, iterable: Value = None, *_: Value) -> Value:
    table = WeakMapObject(prototype_from_constructor(new_target, "WeakMap.prototype"))
    return fill_with_entries(fn.realm, table, iterable)


def _this_map(fn: NativeFunction, this: Value) -> WeakMapObject:
    if not isinstance(this, WeakMapObject):
        raise incompatible_receiver(f"WeakMap.prototype.{fn.name}", this)
    return this


def _map_key(key: Value) -> Value:
    if not can_be_held_weakly(key):
        raise type_error("Invalid value used as weak map key")
    return key


@weak_map.prototype.method("delete", 1)
def map_delete(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    return _this_map(fn, this).remove(key)


@weak_map.prototype.method("get", 1)
def map_get(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    value = _this_map(fn, this).lookup(key)
    return None if value is EMPTY else value


@weak_map.prototype.method("getOrInsert", 2)
def get_or_insert(fn: NativeFunction, this: Value, key: Value = None, default: Value = None, *_: Value) -> Value:
    value = _this_map(fn, this).lookup(_map_key(key))
    if value is EMPTY:
        this.put(key, value := default)
    return value


@weak_map.prototype.method("getOrInsertComputed", 2)
def get_or_insert_computed(fn: NativeFunction, this: Value, key: Value = None, make: Value = None, *_: Value) -> Value:
    value = _this_map(fn, this).lookup(_map_key(key))
    require_callable(make)
    if value is EMPTY:
        this.put(key, value := make.call(make, None, key))
    return value


@weak_map.prototype.method("has", 1)
def map_has(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    return _this_map(fn, this).lookup(key) is not EMPTY


@weak_map.prototype.method("set", 2)
def map_set(fn: NativeFunction, this: Value, key: Value = None, value: Value = None, *_: Value) -> Value:
    _this_map(fn, this).put(_map_key(key), value)
    return this


weak_map.prototype.tag("WeakMap")


@weak_set.construct
def construct_weak_set(fn: NativeFunction, new_target: JSObject, iterable: Value = None, *_: Value) -> Value:
    table = WeakSetObject(prototype_from_constructor(new_target, "WeakSet.prototype"))
    return fill_with_values(fn.realm, table, iterable)


def _this_set(fn: NativeFunction, this: Value) -> WeakSetObject:
    if not isinstance(this, WeakSetObject):
        raise incompatible_receiver(f"WeakSet.prototype.{fn.name}", this)
    return this


@weak_set.prototype.method("add", 1)
def set_add(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    table = _this_set(fn, this)
    if not can_be_held_weakly(value):
        raise type_error("Invalid value used in weak set")
    table.put(value, True)
    return this


@weak_set.prototype.method("delete", 1)
def set_delete(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _this_set(fn, this).remove(value)


@weak_set.prototype.method("has", 1)
def set_has(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _this_set(fn, this).lookup(value) is not EMPTY


weak_set.prototype.tag("WeakSet")
