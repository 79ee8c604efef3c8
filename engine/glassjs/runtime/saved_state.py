"""The entries of the undo log. Each holds the earlier state of one thing, and restores it in place.

An *owner* is what has a `stamp` slot, and so takes the write barrier: an object, a cell, and a few records. A *part* is
any other container or slotted record of the engine, such as a frame, a reaction or an array's list. A class declares:

    is_undone = False              its instances are no parts: they are immutable, or caches that outlast an undo
    undone_slots = ("slot", ...)   only these of its slots are saved
    value_slots = ("slot", ...)    the containers in these slots hold no parts, and need no search for any
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import compress
from operator import is_
from typing import Any, Final

from glassjs.runtime.heap import is_state, slots_of
from glassjs.runtime.layouts import SLOTS
from glassjs.runtime.objects import JSObject, SlottedObject
from glassjs.runtime.properties import ALL_ATTRIBUTES, Attributes
from glassjs.runtime.shapes import ELEMENTS, NOTHING, Shape
from glassjs.runtime.values import EMPTY, Value

UNSET: Final = object()  # the value of a slot that has none
PAGE: Final = 1024  # bytes of a buffer that are saved together

_OF_EVERY_OBJECT = "props", "shape", "stamp"
_delete_props = vars(JSObject)["props"].__delete__


class _Plan:
    """How to save the instances of one class."""

    def __init__(self, cls: Any) -> None:
        names = [] if issubclass(cls, SlottedObject) else [slot.__name__ for slot in slots_of(cls)]
        left_out = _OF_EVERY_OBJECT if issubclass(cls, JSObject) else ("stamp",)
        self.names: tuple[str, ...] = getattr(cls, "undone_slots", tuple(n for n in names if n not in left_out))
        self.is_walked = [name not in getattr(cls, "unwalked", ()) for name in self.names]
        self.value_slots: tuple[str, ...] = getattr(cls, "value_slots", ())


class _Plans(dict[type, _Plan]):
    def __missing__(self, cls: type) -> _Plan:
        return self.setdefault(cls, _Plan(cls))


class _PartClasses(dict[type, bool]):
    def __missing__(self, cls: type) -> bool:
        return self.setdefault(cls, is_state(cls) and not hasattr(cls, "stamp") and getattr(cls, "is_undone", True))


plans: Final = _Plans()
_is_part_class = _PartClasses().__getitem__


def parts_among(values: Iterable[Any]) -> list[Any]:
    """Objects are ruled out first, or the table would keep the class of every layout alive."""
    return [value for value in values if not isinstance(value, JSObject) and _is_part_class(type(value))]


# Parts


class SavedSlots:
    """A record, or the internal slots of an object."""

    __slots__ = ("target", "cls", "values", "parts")

    def __init__(self, target: Any) -> None:
        self.target = target
        self.cls = type(target)
        plan = plans[self.cls]
        self.values = [getattr(target, name, UNSET) for name in plan.names]
        self.parts = parts_among(compress(self.values, plan.is_walked))

    @property
    def size(self) -> int:
        return 250 + 8 * len(self.values)

    def value_of(self, name: str) -> Any:
        return self.values[plans[self.cls].names.index(name)]

    def changed_slots(self) -> Iterator[tuple[str, Any]]:
        for name, value in zip(plans[self.cls].names, self.values):  # noqa: B905  (the keyword makes it twice as slow)
            if getattr(self.target, name, UNSET) is not value:
                yield name, value

    def restore(self) -> None:
        target = self.target
        if type(target) is not self.cls:
            object.__setattr__(target, "__class__", self.cls)
        for name, value in self.changed_slots():
            if value is UNSET:
                object.__delattr__(target, name)
            else:
                object.__setattr__(target, name, value)


class SavedContainer:
    """A list, deque, set, dict or bytearray; or a tuple, which cannot change but leads to other parts."""

    __slots__ = ("target", "contents", "parts")

    def __init__(self, target: Any, may_hold_parts: bool) -> None:
        self.target = target
        self.parts: list[Any] = []
        if isinstance(target, dict):
            self.contents: Any = dict.copy(target)
            if may_hold_parts:
                self.parts = parts_among((*target, *target.values()))
        elif isinstance(target, bytearray):
            self.contents = bytes(target)
        else:
            self.contents = tuple(target)
            if may_hold_parts:
                self.parts = parts_among(self.contents)

    @property
    def size(self) -> int:
        contents = self.contents
        return 200 + len(contents) * (1 if type(contents) is bytes else 40 if type(contents) is dict else 8)

    def has_changed(self) -> bool:
        target, contents = self.target, self.contents
        if type(contents) is bytes:
            return bool(target != contents)
        if isinstance(target, set):
            return target != set(contents)
        if len(target) != len(contents) or not all(map(is_, target, contents)):
            return True
        return type(contents) is dict and not all(map(is_, target.values(), contents.values()))

    def restore(self) -> None:
        """What has not changed is not written: it may be data that other threads read."""
        target = self.target
        if type(self.contents) is bytes:
            target[:] = self.contents
        elif self.has_changed():
            base: Any = next(each for each in (list, dict, deque, set) if isinstance(target, each))
            base.clear(target)
            (base.extend if base is list or base is deque else base.update)(target, self.contents)


SavedPart = SavedSlots | SavedContainer


def save_part(part: Any) -> SavedPart:
    is_container = isinstance(part, list | tuple | dict | deque | set | frozenset | bytearray)
    return SavedContainer(part, True) if is_container else SavedSlots(part)


# Owners. `stamp` is the stamp that the target had, and `slots` are its internal slots, if it has any.


class SavedRecord:
    """An owner that is no object, such as a cell."""

    __slots__ = ("target", "stamp", "slots")

    size = 100

    def __init__(self, target: Any, stamp: int) -> None:
        self.target = target
        self.stamp = stamp
        self.slots: SavedSlots | None = SavedSlots(target)

    def restore(self) -> None:
        assert self.slots is not None
        self.slots.restore()


class SavedFastObject:
    __slots__ = ("target", "stamp", "cls", "shape", "values")

    slots = None

    def __init__(self, target: Any, stamp: int) -> None:
        self.target = target
        self.stamp = stamp
        self.cls = cls = type(target)
        self.shape: Shape = target.shape
        self.values: tuple[Value, ...] = cls.layout.values_of(target)

    @property
    def size(self) -> int:
        return 180 + 8 * len(self.values)

    @property
    def props(self) -> dict[Any, Value]:
        return dict(zip(self.cls.layout.slots, self.values, strict=False))

    @property
    def traits(self) -> Traits:
        return _traits_if_private(self.shape, {})

    def restore(self) -> None:
        target = self.target
        if not target.is_fast:
            if target.shape.child_shapes is not NOTHING:
                _restore_private(target, self.props, self.traits)
                return
            _delete_props(target)
            target.__class__, target.shape = self.cls, self.shape
        for slot, value in zip(SLOTS, self.values):  # noqa: B905  (the keyword makes it twice as slow)
            setattr(target, slot, value)
        for slot in SLOTS[len(self.values) : len(self.cls.layout.slots)]:
            if hasattr(target, slot):
                delattr(target, slot)


# What a private shape says of its object: `proto`, `attributes`, `extensible`, `shared` and `inherited`.
Traits = tuple[JSObject | None, Attributes, bool, Shape, dict[object, Value]]


def _traits_if_private(shared: Shape, props: dict[Any, Value]) -> Traits:
    attributes = dict(shared.attributes)
    if attributes:
        attributes |= {key: ALL_ATTRIBUTES for key in props if key not in attributes}
    return shared.proto, attributes, True, shared, shared.inherited


class SavedObject:
    """An object in dictionary mode."""

    __slots__ = ("target", "stamp", "shape", "props", "private", "slots")

    def __init__(self, target: JSObject, stamp: int) -> None:
        self.target = target
        self.stamp = stamp
        self.shape = shape = target.shape
        self.props = dict.copy(target.props)
        self.private: Traits | None = None
        if shape.shared is not None:
            self.private = shape.proto, shape.attributes.copy(), shape.extensible, shape.shared, shape.inherited
        self.slots = SavedSlots(target) if plans[type(target)].names else None

    @property
    def size(self) -> int:
        return 300 + 40 * (len(self.props) + (len(self.private[1]) if self.private else 0))

    @property
    def traits(self) -> Traits:
        return self.private or _traits_if_private(self.shape, self.props)

    def restore(self) -> None:
        """An object that has become a prototype keeps its private shape, on which the caches of others hang."""
        target = self.target
        if self.slots is not None:
            self.slots.restore()
        if self.private is not None and target.shape is not self.shape:  # only in a redo
            target.leave_fast_mode()
            target.shape = self.shape
            self.shape.settable.clear()
        if self.private is not None or target.shape.child_shapes is not NOTHING:
            _restore_private(target, self.props, self.traits)
        else:
            target.shape = self.shape
            _refill(target.props, self.props)


def _refill(props: dict[Any, Value], saved: dict[Any, Value]) -> None:
    """In place, because JIT code refers to some of these dicts."""
    dict.clear(props)
    dict.update(props, saved)


def _restore_private(target: JSObject, props: dict[Any, Value], traits: Traits) -> None:
    """Restore an object that has a private shape, and drop just the inline cache entries that become wrong."""
    shape, now = target.shape, target.props
    proto, attributes, extensible, shared, inherited = traits

    def is_redefined(key: object) -> bool:
        return (key in props) != (key in now) or attributes.get(key) != shape.attributes.get(key)

    shape.settable.difference_update([key for key in shape.settable if is_redefined(key)])
    stale = [
        key
        for key in shape.cached_keys
        if proto is not shape.proto or props.get(key) is not now.get(key) or is_redefined(key)
    ]
    _refill(now, props)
    shape.proto, shape.attributes, shape.extensible = proto, attributes.copy(), extensible
    shape.shared, shape.inherited = shared, inherited
    shape.has_no_enumerable_keys = False
    for key in stale:
        shape.invalidate(key)
    if ELEMENTS in shape.cached_keys and target.has_elements():
        shape.invalidate(ELEMENTS)


SavedOwner = SavedRecord | SavedFastObject | SavedObject


def save_owner(target: Any, stamp: int) -> SavedOwner:
    if not isinstance(target, JSObject):
        return SavedRecord(target, stamp)
    return SavedFastObject(target, stamp) if target.is_fast else SavedObject(target, stamp)


# Pieces of large owners. `writes` counts the calls of the barrier, to tell when a whole copy would be cheaper.


class SavedElements:
    """The length of the list of a dense array, a Map or a Set, and some of its items."""

    __slots__ = ("target", "stamp", "length", "pieces", "writes")

    piece_size = 100

    def __init__(self, target: Any, stamp: int) -> None:
        self.target = target
        self.stamp = stamp
        self.length = len(target.element_list)
        self.pieces: dict[int, Value] = {}
        self.writes = 0

    def add(self, index: int) -> None:
        if index < self.length and index not in self.pieces:
            self.pieces[index] = self.target.element_list[index]

    def absorb(self, later: Any) -> None:
        self.pieces = {index: item for index, item in later.pieces.items() if index < self.length} | self.pieces

    def restore(self) -> None:
        items = self.target.element_list
        self.target.truncate(self.length)
        list.extend(items, [EMPTY] * (self.length - len(items)))
        for index, item in self.pieces.items():
            list.__setitem__(items, index, item)


class SavedPages:
    """Some pages of a buffer."""

    __slots__ = ("target", "stamp", "storage", "pieces", "writes")

    piece_size = PAGE + 130

    def __init__(self, target: Any, stamp: int) -> None:
        self.target = target
        self.stamp = stamp
        self.storage: bytearray = target.storage
        self.pieces: dict[int, bytearray] = {}  # by their first byte
        self.writes = 0

    def add(self, start: int, stop: int) -> None:
        for first in range(start - start % PAGE, min(stop, len(self.storage)), PAGE):
            if first not in self.pieces:
                self.pieces[first] = self.storage[first : first + PAGE]

    def absorb(self, later: Any) -> None:
        self.pieces = later.pieces | self.pieces

    def restore(self) -> None:
        for first, page in self.pieces.items():
            self.storage[first : first + len(page)] = page


SavedPieces = SavedElements | SavedPages
