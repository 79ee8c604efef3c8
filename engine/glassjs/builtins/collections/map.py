"""Map (ECMA-262, "Map Objects")."""

from __future__ import annotations

from glassjs.builtins.collections.filling import fill_with_entries
from glassjs.builtins.collections.ordered_table import IRREGULAR, Table, TableIterator, canonical, open_cursor, token
from glassjs.builtins.iterator.protocol import consume
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime import symbols
from glassjs.runtime.barrier import open_logs
from glassjs.runtime.declare import Constructor, Intrinsic, self_hosted_intrinsic
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import get_iterator
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor, require_callable
from glassjs.runtime.values import EMPTY, Value, is_nullish
from glassjs.vm.self_hosting import self_hosted


class MapObject(Table):
    __slots__ = ()

    constructor_name = "Map"

    def __init__(self, proto: JSObject) -> None:
        Table.__init__(self, proto, True)

    def lookup(self, key: Value) -> Value:
        """The value, or EMPTY."""
        position = self.positions.get(token(key))
        return EMPTY if position is None else self.values[position]

    def put(self, key: Value, value: Value) -> None:
        if open_logs:
            self.before_put(key)
        keys = self.keys
        is_irregular = type(key) in IRREGULAR
        position = self.positions.setdefault(token(key) if is_irregular else key, len(keys))
        if position < len(keys):
            self.values[position] = value
        else:
            keys.append(canonical(key) if is_irregular else key)
            self.values.append(value)


class MapIterator(TableIterator):
    __slots__ = ()


constructor = Constructor("Map", 0)
prototype = constructor.prototype

iterator_prototype = Intrinsic("MapIteratorPrototype", "Iterator.prototype")
iterator_prototype.iterator_next(MapIterator)
iterator_prototype.tag("Map Iterator")


@constructor.construct
def construct_map(fn: NativeFunction, new_target: JSObject, iterable: Value = None, *_: Value) -> Value:
    made = MapObject(prototype_from_constructor(new_target, "Map.prototype"))
    return made if iterable is None else fill_with_entries(fn.realm, made, iterable)


@constructor.method("groupBy", 2)
def group_by(fn: NativeFunction, this: Value, items: Value = None, callback: Value = None, *_: Value) -> Value:
    if is_nullish(items):
        raise type_error("Map.groupBy called on null or undefined")
    require_callable(callback)
    groups = MapObject(prototype.of(fn.realm))

    def visit(value: Value, index: int) -> None:
        key = callback.call(callback, None, value, index)
        group = groups.lookup(key)
        if group is EMPTY:
            groups.put(key, fn.realm.new_array([value]))
        else:
            group.items.append(value)

    consume(get_iterator(items, fn.realm), visit, footprint=40)
    return groups


constructor.species()


def _this_map(this: Value, method: str) -> MapObject:
    if not isinstance(this, MapObject):
        raise incompatible_receiver(f"Map.prototype.{method}", this)
    return this


@prototype.method("clear", 0)
def clear(fn: NativeFunction, this: Value, *_: Value) -> None:
    _this_map(this, "clear").clear()


@prototype.method("delete", 1)
def delete(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    return (this if type(this) is MapObject else _this_map(this, "delete")).remove(key)


def _iterate(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return MapIterator(fn.realm, iterator_prototype.of(fn.realm), _this_map(this, fn.name), fn.name)


for _kind in "entries", "keys", "values":
    prototype.method(_kind, 0)(_iterate)

prototype.lazy("forEach", self_hosted(__name__, "map_for_each.js", length=1))


@self_hosted_intrinsic("mapCursor")
def _map_cursor(fn: NativeFunction, this: Value, target: Value, callback: Value) -> Value:
    return open_cursor(fn.realm, _this_map(target, "forEach"), callback)


@prototype.method("get", 1)
def get(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    table = this if type(this) is MapObject else _this_map(this, "get")
    position = table.positions.get(token(key) if type(key) in IRREGULAR else key)
    return None if position is None else table.values[position]


@prototype.method("getOrInsert", 2)
def get_or_insert(fn: NativeFunction, this: Value, key: Value = None, default: Value = None, *_: Value) -> Value:
    value = _this_map(this, "getOrInsert").lookup(key)
    if value is EMPTY:
        this.put(key, value := default)
    return value


@prototype.method("getOrInsertComputed", 2)
def get_or_insert_computed(fn: NativeFunction, this: Value, key: Value = None, make: Value = None, *_: Value) -> Value:
    value = _this_map(this, "getOrInsertComputed").lookup(key)
    require_callable(make)
    if value is EMPTY:
        this.put(key, value := make.call(make, None, canonical(key)))
    return value


@prototype.method("has", 1)
def has(fn: NativeFunction, this: Value, key: Value = None, *_: Value) -> Value:
    table = this if type(this) is MapObject else _this_map(this, "has")
    return (token(key) if type(key) in IRREGULAR else key) in table.positions


@prototype.method("set", 2)
def map_set(fn: NativeFunction, this: Value, key: Value = None, value: Value = None, *_: Value) -> Value:
    (this if type(this) is MapObject else _this_map(this, "set")).put(key, value)
    return this


@prototype.getter("size")
def size(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if not isinstance(this, MapObject):
        raise incompatible_receiver("get Map.prototype.size", this)
    return len(this.positions)


prototype.tag("Map")
prototype.alias(symbols.ITERATOR, "entries")
