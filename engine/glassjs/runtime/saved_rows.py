"""The undo log's compact form, for the owners that programs write most: fast objects, plain objects, arrays and cells.

A table keeps the saved owners of one class as rows, end to end in one list. That is several times quicker than making
an entry of `saved_state.py` for each, and gives Python's collector nothing to count. A row becomes such an entry when
someone looks at it, or when its target has changed in some unusual way.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, compress, repeat
from operator import attrgetter, is_, not_
from typing import Any

from glassjs.runtime.arrays import JSArray
from glassjs.runtime.objects import JSObject, SlottedObject
from glassjs.runtime.saved_state import (
    UNSET,
    SavedContainer,
    SavedFastObject,
    SavedObject,
    SavedOwner,
    SavedRecord,
    SavedSlots,
    plans,
)

Entry = tuple[SavedOwner, SavedContainer | None]  # with the part that an array has

_new = object.__new__


class Rows:
    """A row starts with the target and the stamp that it had. This base class takes no rows."""

    __slots__ = ("cls", "flat", "width", "copied")

    item_size = 0  # the bytes for each item of a copied dict or list

    def __init__(self, cls: Any, width: int = 2) -> None:
        self.cls = cls
        self.flat: list[Any] = []
        self.width = width
        self.copied = 0  # how many such items there are

    def __len__(self) -> int:
        return len(self.flat) // self.width

    @property
    def size(self) -> int:
        """A value that has been replaced is most often a number, which takes three times the room of its reference."""
        return 20 * len(self.flat) + (self.item_size and 2 * self.item_size * len(self) + self.item_size * self.copied)

    def add(self, target: Any, stamp: int) -> bool:
        """Returns False if the target does not fit in a row."""
        return False

    def rows(self) -> Iterator[tuple[Any, ...]]:
        return zip(*[iter(self.flat)] * self.width, strict=True)

    def stamps_of(self, target: object) -> Iterator[int]:
        return compress(self.flat[1 :: self.width], map(is_, self.flat[:: self.width], repeat(target)))

    def entry(self, row: Sequence[Any]) -> Entry:
        raise NotImplementedError

    def restore(self) -> list[Entry]:
        """Restore the rows that are simple to restore, and return the others."""
        return []

    def absorb(self, later: Rows, number: int) -> None:
        """Take over the rows whose stamp is below an epoch's number."""
        kept = list(compress(later.rows(), map(number.__gt__, later.flat[1 :: later.width])))
        self.flat += chain.from_iterable(kept)
        self.copied += later.copied and sum([len(row[3]) for row in kept])


class _CellRows(Rows):
    __slots__ = ()

    def add(self, target: Any, stamp: int) -> bool:
        self.flat += target, stamp, target.value
        return True

    def entry(self, row: Sequence[Any]) -> Entry:
        saved = SavedRecord(row[0], row[1])
        assert saved.slots is not None
        saved.slots.values = [row[2]]
        return saved, None

    def restore(self) -> list[Entry]:
        for cell, cell.stamp, cell.value in self.rows():  # noqa: B007
            pass
        return []


class _FastRows(Rows):
    """For the objects that have just the keys which their layout had when the table was made."""

    __slots__ = ("_slots", "_count", "_read")

    def __init__(self, cls: Any) -> None:
        self._slots: dict[str, str] = cls.layout.slots
        self._count = len(self._slots)
        self._read = attrgetter("stamp", *self._slots.values())
        super().__init__(cls, 2 + self._count)

    def add(self, target: Any, stamp: int) -> bool:
        if len(self._slots) != self._count:
            return False
        try:
            values = self._read(target)
        except AttributeError:
            return False
        flat = self.flat
        flat.append(target)
        flat += values
        return True

    def entry(self, row: Sequence[Any]) -> Entry:
        saved = _new(SavedFastObject)
        saved.target, saved.stamp, saved.values = row[0], row[1], tuple(row[2:])
        saved.cls, saved.shape = self.cls, self.cls.layout.shape
        return saved, None

    def restore(self) -> list[Entry]:
        flat, width, others = self.flat, self.width, []
        is_fast = list(map(is_, map(type, flat[::width]), repeat(self.cls)))
        if not all(is_fast):
            others = [*map(self.entry, compress(self.rows(), map(not_, is_fast)))]
            flat = [*chain.from_iterable(compress(self.rows(), is_fast))]
        targets, names = flat[::width], ["stamp", *self._slots.values()]
        for column, name in enumerate(names[: width - 1], 1):
            deque(map(getattr(self.cls, name).__set__, targets, flat[column::width]), 0)
        for name in names[width - 1 :]:
            for target in [each for each in targets if hasattr(each, name)]:
                delattr(target, name)
        return others


class _PlainRows(Rows):
    """For objects in dictionary mode that have a shared shape."""

    __slots__ = ()

    item_size = 50

    def add(self, target: Any, stamp: int) -> bool:
        if target.shape.shared is not None:
            return False
        self.flat += target, stamp, target.shape, target.props.copy()
        self.copied += len(target.props)
        return True

    def entry(self, row: Sequence[Any]) -> Entry:
        saved = _new(SavedObject)
        saved.target, saved.stamp, saved.shape, saved.props = row
        saved.private = saved.slots = None
        return saved, None

    def restore(self) -> list[Entry]:
        others = []
        for row in self.rows():
            target, target.stamp, shape, props = row
            if target.shape is shape:
                target.props.clear()
                target.props.update(props)
            else:
                others.append(self.entry(row))
        return others


class _ArrayRows(Rows):
    """For dense arrays that have a shared shape and nothing but elements."""

    __slots__ = ()

    item_size = 16

    def add(self, target: Any, stamp: int) -> bool:
        if target.shape.shared is not None or target.props:
            return False
        self.flat += target, stamp, target.shape, tuple(target.items)
        self.copied += len(target.items)
        return True

    def entry(self, row: Sequence[Any]) -> Entry:
        saved, slots, items = _new(SavedObject), _new(SavedSlots), _new(SavedContainer)
        saved.target, saved.stamp, saved.shape, items.contents = row
        saved.props, saved.private, saved.slots = {}, None, slots
        items.target, items.parts = row[0].items, []
        slots.target, slots.cls, slots.parts = row[0], JSArray, [items.target]
        slots.values = [items.target if name == "items" else UNSET for name in plans[JSArray].names]
        return saved, items

    def restore(self) -> list[Entry]:
        others = []
        for row in self.rows():
            target, target.stamp, shape, items = row
            if type(target) is JSArray and target.shape is shape and not target.props:
                target.items[:] = items
            else:
                others.append(self.entry(row))
        return others


class Tables(dict[type, Rows]):
    def __missing__(self, cls: Any) -> Rows:
        if getattr(cls, "is_fast", False):
            rows = _FastRows(cls) if cls.layout.slots else Rows(cls)
        elif cls is JSObject or issubclass(cls, SlottedObject):
            rows = _PlainRows(cls, 4)
        elif cls is JSArray:
            rows = _ArrayRows(cls, 4)
        else:
            rows = _CellRows(cls, 3) if getattr(cls, "is_cell", False) else Rows(cls)
        self[cls] = rows
        return rows
