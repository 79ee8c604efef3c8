"""The ordered hash table behind Map and Set, and the iterator that keeps its position while the table changes.

Entries lie in lists in the order of insertion, and a dict finds a key's position. Deleting leaves a gap. Once half
of the entries are gaps the lists are compacted, so every operation takes constant time on average.
"""

from __future__ import annotations

from _bisect import bisect_left
from typing import ClassVar, Final

from glassjs.record import record
from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.barrier import element_barrier, open_logs, write_barrier
from glassjs.runtime.declare import self_hosted_intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import NativeIterator
from glassjs.runtime.numerals import from_float
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import require_callable
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Rope, Value, flat

ENTRY_BYTES: Final = 100
IRREGULAR: Final = frozenset({bool, float, Rope})  # a key of any other type is its own canonical form and token

_TOLERATED_GAPS = 16


def canonical(key: Value) -> Value:
    """The key as it is stored and handed back: never -0, and never a rope."""
    if type(key) is float:
        return from_float(key) if key else 0
    return flat(key)


def token(key: Value) -> Value:
    """The dict key for a JavaScript key. In a dict, true would equal 1 and NaN would equal nothing."""
    if type(key) is bool:
        return (key,)
    if type(key) is float:
        return key if key == key else ("NaN",)
    return flat(key)


@record
class Numbering:
    """Relates positions, between two compactions, to serial numbers, which count all insertions and never change."""

    survivors: tuple[int, ...]  # the serial numbers of the entries that the last compaction kept
    dropped: int  # how many gaps all compactions have closed

    is_undone = False

    def serial_at(self, position: int) -> int:
        return self.survivors[position] if position < len(self.survivors) else position + self.dropped

    def position_from(self, serial: int) -> int:
        """The position of the first entry whose serial number is not below this one."""
        position = serial - self.dropped
        return position if position >= len(self.survivors) else bisect_left(self.survivors, serial)


class Table(JSObject):
    __slots__ = ("positions", "keys", "values", "first", "numbering")
    value_slots = "positions", "keys", "values"

    inspected_as = "collection"
    constructor_name: ClassVar[str]  # tells the JIT whose methods it may inline as lookups in `positions`

    def __init__(self, proto: JSObject, has_values: bool) -> None:
        JSObject.__init__(self, proto)
        self.positions: dict[Value, int] = {}  # by token, in the same order as the lists
        self.keys: list[Value] = []  # EMPTY is a gap
        self.values: list[Value] = [] if has_values else self.keys
        self.first = 0  # there are only gaps before this position
        self.numbering: Numbering | None = None  # None until the first compaction: positions are serial numbers

    @property
    def element_list(self) -> list[Value]:
        """For `element_barrier`: the list whose items may be saved one by one."""
        return self.values

    def truncate(self, length: int) -> None:
        """For an undo: drop the entries that were added last. There is no gap among them."""
        for _ in range(len(self.keys) - length):
            self.positions.popitem()
        del self.keys[length:], self.values[length:]

    def before_put(self, key: Value) -> None:
        key = token(key)
        element_barrier(self, self.positions.get(key, len(self.keys)), key)

    def entries_list(self) -> list[tuple[Value, Value]]:
        """Each key with its value. In a Set, the key is the value."""
        return [(self.keys[position], self.values[position]) for position in self.positions.values()]

    def contains(self, key: Value) -> bool:
        return (token(key) if type(key) in IRREGULAR else key) in self.positions

    def remove(self, key: Value) -> bool:
        if open_logs:
            write_barrier(self)
        position = self.positions.pop(token(key) if type(key) in IRREGULAR else key, None)
        if position is None:
            return False
        keys = self.keys
        keys[position] = self.values[position] = EMPTY
        if len(keys) > 2 * len(self.positions) + _TOLERATED_GAPS:
            self._compact()
        elif position == self.first:
            while position < len(keys) and keys[position] is EMPTY:
                position += 1
            self.first = position
        return True

    def clear(self) -> None:
        write_barrier(self)
        self.numbering = Numbering((), (self.numbering or _UNCOMPACTED).dropped + len(self.keys))
        self.first = 0
        self.positions.clear()
        self.keys.clear()
        self.values.clear()

    def _compact(self) -> None:
        kept = list(self.positions.values())
        old = self.numbering or _UNCOMPACTED
        self.numbering = Numbering(tuple(map(old.serial_at, kept)), old.dropped + len(self.keys) - len(kept))
        if self.values is not self.keys:
            self.values[:] = [self.values[position] for position in kept]
        self.keys[:] = [self.keys[position] for position in kept]
        self.positions = dict(zip(self.positions, range(len(kept)), strict=True))
        self.first = 0


_UNCOMPACTED: Final = Numbering((), 0)


class TableIterator(NativeIterator):
    """Holds a position in one `Numbering`, and converts the position when it finds that the table was compacted."""

    __slots__ = ("realm", "table", "kind", "position", "numbering")

    inspected_as = "collection iterator"

    def __init__(self, realm: Realm, proto: JSObject | None, table: Table, kind: str) -> None:
        JSObject.__init__(self, proto)
        self.realm = realm
        self.table: Table | None = table  # None from the end on
        self.kind = kind  # "keys", "values" or "entries"
        self.position = table.first
        self.numbering = table.numbering

    def step(self) -> Value:
        table = self.table
        if table is None:
            return EMPTY
        if open_logs:
            write_barrier(self)
        position, keys = self.position, table.keys
        if self.numbering is not table.numbering or position >= len(keys) or keys[position] is EMPTY:
            position = self._next_position(table)
            if position >= len(keys):
                self.table = None
                return EMPTY
        self.position = position + 1
        if self.kind == "entries":
            return self.realm.new_array([keys[position], table.values[position]])
        return keys[position] if self.kind == "keys" else table.values[position]

    def _next_position(self, table: Table) -> int:
        position, keys = self.position, table.keys
        if table.numbering is not None and self.numbering is not table.numbering:
            position = table.numbering.position_from((self.numbering or _UNCOMPACTED).serial_at(position))
            self.numbering = table.numbering
        position = max(position, table.first)
        while position < len(keys) and keys[position] is EMPTY:
            position += 1
            if not position & POLL_MASK:
                poll()
        return position


def open_cursor(realm: Realm, table: Table, callback: Value) -> TableIterator:
    require_callable(callback)
    return TableIterator(realm, realm.object_prototype, table, "keys")


@self_hosted_intrinsic("advanceCursor")
def _advance_cursor(fn: NativeFunction, this: Value, cursor: TableIterator) -> Value:
    props = cursor.props
    props["key"] = cursor.step()
    if cursor.table is None:
        return False
    props["value"] = cursor.table.values[cursor.position - 1]
    return True
