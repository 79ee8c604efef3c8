"""How the constructors of Map, Set, WeakMap and WeakSet take in an iterable: through the object's own method."""

from __future__ import annotations

from glassjs.builtins.array.elements import is_long
from glassjs.builtins.collections.ordered_table import ENTRY_BYTES
from glassjs.builtins.iterator.protocol import consume
from glassjs.runtime.agent import poll
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.iteration import get_iterator
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, is_nullish


def fill_with_entries(realm: Realm, target: JSObject, iterable: Value) -> JSObject:
    """AddEntriesFromIterable."""

    def visit(entry: Value, index: int) -> None:
        if not isinstance(entry, JSObject):
            raise type_error(f"Iterator value {describe(entry)} is not an entry object")
        if is_long(key := entry.get(0)):
            poll()
        adder.call(adder, target, key, entry.get(1))

    if not is_nullish(iterable):
        adder = _adder(target, "set")
        consume(get_iterator(iterable, realm), visit, ENTRY_BYTES)
    return target


def fill_with_values(realm: Realm, target: JSObject, iterable: Value) -> JSObject:
    def visit(value: Value, index: int) -> None:
        if is_long(value):
            poll()
        adder.call(adder, target, value)

    if not is_nullish(iterable):
        adder = _adder(target, "add")
        consume(get_iterator(iterable, realm), visit, ENTRY_BYTES)
    return target


def _adder(target: JSObject, name: str) -> Value:
    adder = get_named(target, name)
    if not is_callable(adder):
        raise type_error(
            f"'{describe(adder)}' returned for property '{name}' of object '{describe(target)}' is not a function"
        )
    return adder
