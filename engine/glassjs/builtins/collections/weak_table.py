"""Ephemerons, by an inverted table: the storage behind WeakMap, WeakSet and FinalizationRegistry.

A table that held its values would keep alive every key that its value refers to. So it is turned inside out: each key
holds its own values, one for each table that it is in, and takes them along when it dies. Only a symbol, which has no
room for that, leaves its value with the table. Either way the values are indexed by a weak reference: to the table, or
to the symbol.
"""

from __future__ import annotations

from _weakref import ref
from typing import Any, Final

from glassjs.runtime.barrier import mark_new, open_logs, write_barrier
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, PrivateName, Symbol, Value

# Where an object keeps its `Shelf` in `props`. It is no field of the program's, so a debugger does not show it.
WEAK_ENTRIES: Final = PrivateName("[[WeakEntries]]")


def can_be_held_weakly(value: Value) -> bool:
    return isinstance(value, JSObject) or (type(value) is Symbol and not value.registered)


class Shelf:
    """Values by weak reference. Entries with dead references are swept out whenever the size has doubled."""

    __slots__ = ("values", "capacity", "stamp")
    value_slots = ("values",)

    def __init__(self) -> None:
        self.values: dict[ref[Any], Value] = {}
        self.capacity = 2
        if open_logs:
            mark_new(self)

    def put(self, owner: object, value: Value) -> None:
        if open_logs:
            write_barrier(self)
        self.values[ref(owner)] = value
        if len(self.values) >= self.capacity:
            self.values = {name: kept for name, kept in self.values.items() if name() is not None}
            self.capacity = 2 * len(self.values)

    def remove(self, owner: object) -> None:
        write_barrier(self)
        del self.values[ref(owner)]


class WeakTable(JSObject):
    __slots__ = ("symbols",)

    def __init__(self, proto: JSObject) -> None:
        JSObject.__init__(self, proto)
        self.symbols = Shelf()

    def lookup(self, key: Value) -> Value:
        """The value, or EMPTY."""
        if isinstance(key, JSObject):
            shelf = key.props.get(WEAK_ENTRIES)
            return EMPTY if shelf is None else shelf.values.get(ref(self), EMPTY)
        return self.symbols.values.get(ref(key), EMPTY) if type(key) is Symbol else EMPTY

    def put(self, key: JSObject | Symbol, value: Value) -> None:
        if isinstance(key, Symbol):
            self.symbols.put(key, value)
            return
        if WEAK_ENTRIES not in key.props:
            write_barrier(key)
            key.props[WEAK_ENTRIES] = Shelf()
        key.props[WEAK_ENTRIES].put(self, value)

    def remove(self, key: Value) -> bool:
        if self.lookup(key) is EMPTY:
            return False
        if isinstance(key, JSObject):
            key.props[WEAK_ENTRIES].remove(self)
        else:
            self.symbols.remove(key)
        return True
