"""Places: where a value is stored. Reading one runs no JavaScript.

A place is a holder and a key. A replay allocates the holder anew, but a key is plain data, and is the same in all.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Any, Final, NamedTuple

from glassjs.builtins.array.iterator import ArrayIterator
from glassjs.builtins.collections.ordered_table import Table, TableIterator, token
from glassjs.builtins.collections.weak_table import WEAK_ENTRIES, WeakTable
from glassjs.builtins.function.constructor import BoundFunction
from glassjs.builtins.proxy.traps import Proxy
from glassjs.debug.inspect.previews import element_of, is_value, size_of
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_key
from glassjs.runtime.errors import Throw
from glassjs.runtime.iteration import ArrayRecord, IteratorRecord
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.promises import PENDING, Promise
from glassjs.runtime.properties import Accessor
from glassjs.runtime.realm import Realm
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, PrivateName, Symbol, Value, same_value
from glassjs.vm.arguments import MappedArguments
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame
from glassjs.vm.modules.namespace import Namespace

CONTENT: Final = ("content",)  # the key of a cell's value, or of a settled promise's
ITERATED: Final = ("iterated",)  # the key that leads from an iterator to its collection
SIZE: Final = ("size",)  # the key of how many entries a Map or a Set has
NOTHING: Final = ("nothing",)  # a key that is never written: a search for it finds the holder's allocation


class Named(NamedTuple):
    """The key of a property under a symbol or a private name."""

    description: str | None


class Entry(NamedTuple):
    """The key of a Map's entry or a Set's member: its own key's token, or if that is an object, its serial number."""

    token: Any
    serial: int = -1
    is_key: bool = False  # it stands for the entry's key, and not for its value


class WeakEntry(NamedTuple):
    """The key of a WeakMap's entry, which the entry's own key holds: the rank of the WeakMap among those there."""

    rank: int


class Argument(NamedTuple):
    """The key of a call's or a bound function's argument, where 0 is `this`. A register's key is its index."""

    number: int


class Arrival(NamedTuple):
    """A key of a frame that counts as written whenever the frame reaches this pc."""

    pc: int


class Place(NamedTuple):
    holder: Any  # a frame, a cell or an object
    key: Any

    def read(self) -> Value:
        return child(self.holder, self.key)


def same(left: Value, right: Value) -> bool:
    return left is right or (is_value(left) and is_value(right) and same_value(left, right))


def unwrapped(held: Value) -> Value:
    """A throw that is on hold stands for its value."""
    return held.value if isinstance(held, Throw) else held


def child(holder: Any, key: Any) -> Value:
    """EMPTY if there is none."""
    if isinstance(holder, Frame):
        if type(key) is Argument:
            return holder.arguments[key.number] if key.number < len(holder.arguments) else None
        return None if type(key) is Arrival else unwrapped(holder.registers[key])
    if key is CONTENT:
        has_content = isinstance(holder, Cell) or (isinstance(holder, Promise) and holder.state is not PENDING)
        return holder.value if has_content else EMPTY
    if key is ITERATED:
        return _collection(holder.iterator if isinstance(holder, IteratorRecord) else holder)
    if not isinstance(holder, JSObject):
        return EMPTY
    if key is SIZE:
        return size_of(holder)
    if type(key) is Entry:
        return _entry(holder, key) if isinstance(holder, Table) else EMPTY
    if type(key) is WeakEntry:
        return next(islice(_weak_entries(holder).values(), key.rank, None), EMPTY)
    if type(key) is Argument:
        return (holder.this, *holder.arguments)[key.number] if isinstance(holder, BoundFunction) else EMPTY
    if type(key) is Named:
        return next((value for each, value in holder.props.items() if _named(each) == key), EMPTY)
    if type(key) is int and isinstance(holder, JSArray | TypedArray | MappedArguments):
        return element_of(holder, key)
    return size_of(holder) if key == "length" and isinstance(holder, JSArray) else holder.props.get(key, EMPTY)


def _collection(iterator: Value) -> Value:
    """A collection stands for itself."""
    found = (
        iterator.target
        if isinstance(iterator, ArrayIterator)
        else iterator.table
        if isinstance(iterator, TableIterator)
        else iterator
    )
    return found if isinstance(found, JSObject) else EMPTY


def iterated_keys(source: Value, skipped: int, part: Any = None) -> tuple[Any, ...]:
    """From an iterator or a collection to what it yields after so many other values; of a pair, to that `part`."""
    iterator = source.iterator if isinstance(source, IteratorRecord) else source
    collection = _collection(iterator)
    if not isinstance(collection, Table):
        start = (
            source.next if type(source) is ArrayRecord else iterator.index if isinstance(iterator, ArrayIterator) else 0
        )
        return ITERATED, start + skipped
    start, kind = (0, "entries") if iterator is collection else (iterator.position, iterator.kind)
    positions = (each for each in range(start, len(collection.keys)) if collection.keys[each] is not EMPTY)
    position = next(islice(positions, skipped, None), None)
    is_key = collection.keys is not collection.values and (kind == "keys" or (kind == "entries" and part == 0))
    return ITERATED, NOTHING if position is None else entry_at(collection, position)._replace(is_key=is_key)


def descend(value: Value, keys: tuple[Any, ...]) -> Value:
    for key in keys:
        value = child(value, key)
    return value


def children(holder: Value) -> Iterator[tuple[Any, Value]]:
    """Each key of an object, with its value."""
    if isinstance(holder, Table):
        for position in holder.positions.values():
            entry = entry_at(holder, position)
            yield entry, holder.values[position]
            if holder.values is not holder.keys:
                yield entry._replace(is_key=True), holder.keys[position]
    elif type(holder) is JSArray:
        yield from enumerate(holder.items)
    elif isinstance(holder, JSArray | TypedArray | MappedArguments):
        indices = (key for key in holder.own_keys() if type(key) is int)
        yield from ((index, element_of(holder, index)) for index in indices)
    if isinstance(holder, JSObject):
        yield from ((_named(key), value) for key, value in holder.props.items())


def _named(key: Any) -> Any:
    return Named(key.description) if type(key) in (Symbol, PrivateName) else key


def property_key(value: Value) -> Any:
    """None for an object, which would have to be converted."""
    return None if isinstance(value, JSObject) else _named(value if type(value) is PrivateName else to_key(value))


def entry_at(table: Table, position: int) -> Entry:
    key = table.keys[position]
    if not isinstance(key, JSObject | Symbol):
        return Entry(token(key))
    return Entry(None, position if table.numbering is None else table.numbering.serial_at(position))


def entry_for(table: Table, key: Value) -> Entry | None:
    """None if the key is an object that the table does not have."""
    if not isinstance(key, JSObject | Symbol):
        return Entry(token(key))
    return entry_at(table, table.positions[key]) if key in table.positions else None


def _weak_entries(key: JSObject) -> dict[Any, Value]:
    shelf = key.props.get(WEAK_ENTRIES)
    return {} if shelf is None else shelf.values


def weak_entry_for(table: WeakTable, key: JSObject) -> WeakEntry:
    """If the table does not have the key, the entry that it would get."""
    tables = [reference() for reference in _weak_entries(key)]
    return WeakEntry(tables.index(table) if table in tables else len(tables))


def _entry(table: Table, entry: Entry) -> Value:
    if entry.serial < 0:
        position = table.positions.get(entry.token, len(table.keys))
    else:
        position = entry.serial if table.numbering is None else table.numbering.position_from(entry.serial)
    if position >= len(table.keys) or entry_at(table, position)[:2] != entry[:2]:
        return EMPTY
    return (table.keys if entry.is_key else table.values)[position]


def find_property(target: JSObject, key: Any) -> Place | None:
    """Where a read finds a property; if it is missing, on the target itself. None if code makes the value."""
    if type(target) is Namespace and key in target.bindings():
        return Place(target.bindings()[key], CONTENT)
    holder: JSObject | None = target
    while holder is not None:
        value = EMPTY if type(holder) is Proxy else child(holder, key)
        if value is not EMPTY and not isinstance(value, Accessor):
            return Place(holder, key)
        if key == "size" and isinstance(target, Table) and holder.shape.realm is not None:
            return Place(target, SIZE)
        if _is_computed(holder, key) or value is not EMPTY or key in map(_named, holder.shape.attributes):
            return None
        holder = holder.shape.proto
    return Place(target, key)


def _is_computed(holder: JSObject, key: Any) -> bool:
    if type(holder) is Proxy:
        return True
    has_elements = isinstance(holder, JSArray | TypedArray | MappedArguments | Namespace)
    return isinstance(holder, ExoticObject) and not has_elements and holder.is_exotic_key(key)


def global_place(realm: Realm, name: str) -> Place:
    return Place(realm.lexicals[name], CONTENT) if name in realm.lexicals else Place(realm.global_object, name)


def key_name(key: Any) -> str:
    return str(key.description if type(key) is Named else key.token if type(key) is Entry else key)
