"""Set (ECMA-262, "Set Objects")."""

from __future__ import annotations

from itertools import count

from glassjs.builtins.array.elements import STRIDE
from glassjs.builtins.collections import set_algebra
from glassjs.builtins.collections.filling import fill_with_values
from glassjs.builtins.collections.ordered_table import IRREGULAR, TableIterator, open_cursor, token
from glassjs.builtins.collections.set_object import SetObject, this_set
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime import symbols
from glassjs.runtime.arrays import dense_items
from glassjs.runtime.declare import Constructor, Intrinsic, self_hosted_intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import iterates_plainly
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.values import Value
from glassjs.vm.self_hosting import self_hosted


class SetIterator(TableIterator):
    __slots__ = ()


constructor = Constructor("Set", 0)
prototype = constructor.prototype

iterator_prototype = Intrinsic("SetIteratorPrototype", "Iterator.prototype")
iterator_prototype.iterator_next(SetIterator)
iterator_prototype.tag("Set Iterator")


@constructor.construct
def construct_set(fn: NativeFunction, new_target: JSObject, iterable: Value = None, *_: Value) -> Value:
    made = SetObject(prototype_from_constructor(new_target, "Set.prototype"))
    if iterable is None:
        return made
    if iterates_plainly(iterable, fn.realm) and (items := dense_items(iterable)) is not None:
        adder = made.shape.inherited.get("add")
        if type(adder) is NativeFunction and adder.call is add and len(items) <= STRIDE and _are_quick_keys(items):
            made.keys += dict.fromkeys(items)
            made.positions = dict(zip(made.keys, count()))
            return made
    return fill_with_values(fn.realm, made, iterable)


def _are_quick_keys(items: list[Value]) -> bool:
    """Whether each is its own token, and is quick to hash."""
    for item in items:
        if not (len(item) < STRIDE if type(item) is str else type(item) is int or isinstance(item, JSObject)):
            return False
    return True


constructor.species()


@prototype.method("add", 1)
def add(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    (this if type(this) is SetObject else this_set(this, "add")).add(value)
    return this


@prototype.method("clear", 0)
def clear(fn: NativeFunction, this: Value, *_: Value) -> None:
    this_set(this, "clear").clear()


@prototype.method("delete", 1)
def delete(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return (this if type(this) is SetObject else this_set(this, "delete")).remove(value)


def _iterate(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return SetIterator(fn.realm, iterator_prototype.of(fn.realm), this_set(this, fn.name), fn.name)


for _kind in "entries", "values":
    prototype.method(_kind, 0)(_iterate)

prototype.alias("keys", "values")
prototype.lazy("forEach", self_hosted(__name__, "set_for_each.js", length=1))


@self_hosted_intrinsic("setCursor")
def _set_cursor(fn: NativeFunction, this: Value, target: Value, callback: Value) -> Value:
    return open_cursor(fn.realm, this_set(target, "forEach"), callback)


@prototype.method("has", 1)
def has(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    table = this if type(this) is SetObject else this_set(this, "has")
    return (token(value) if type(value) in IRREGULAR else value) in table.positions


@prototype.getter("size")
def size(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if not isinstance(this, SetObject):
        raise incompatible_receiver("get Set.prototype.size", this)
    return len(this.positions)


prototype.include(set_algebra.methods)
prototype.tag("Set")
prototype.alias(symbols.ITERATOR, "values")
