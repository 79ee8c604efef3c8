"""Saving the program's state, and putting it back in the very same objects.

The state is kept in a few long lists, one for each slot of each class and for each kind of container. So saving and
comparing run in C, add nothing for Python's collector to count, and a restore touches only what has changed.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, compress, count, repeat
from operator import attrgetter, is_, is_not, ne
from typing import Any

from glassjs.runtime.heap import reachable, slots_of
from glassjs.runtime.values import BigInt, Rope

_IMMUTABLE = Rope, BigInt
_UNSET = object()
_POINTER = 8
_KEPT_ALIVE = 100  # bytes, roughly, for each object, which the program may have dropped since


def _differing(current: Iterable[object], saved: Iterable[object]) -> Iterator[int]:
    return compress(count(), map(is_not, current, saved))


class _Instances:
    """All the objects of one slotted class."""

    def __init__(self, cls: type, objects: list[Any]) -> None:
        self.cls = cls
        self.objects = objects
        self.columns = {slot: self._column(slot.__name__) for slot in slots_of(cls)}
        self.size = len(objects) * len(self.columns) * _POINTER

    def _column(self, name: str) -> list[Any]:
        try:
            return list(map(attrgetter(name), self.objects))
        except AttributeError:
            return list(map(getattr, self.objects, repeat(name), repeat(_UNSET)))

    def restore(self) -> None:
        objects = self.objects
        for index in _differing(map(type, objects), repeat(self.cls)):
            objects[index].__class__ = self.cls
        for slot, saved in self.columns.items():
            for index in _differing(self._column(slot.__name__), saved):
                if saved[index] is _UNSET:
                    slot.__delete__(objects[index])
                else:
                    slot.__set__(objects[index], saved[index])


class _Containers:
    """Lists and deques, or dicts, with their contents end to end."""

    def __init__(self, cls: Any, objects: list[Any]) -> None:
        self.base = dict if issubclass(cls, dict) else list if issubclass(cls, list) else deque
        self.objects = objects
        self.lengths = list(map(len, objects))
        self.columns = [list(column) for column in self._columns()]
        self.size = (len(objects) + sum(map(len, self.columns))) * _POINTER

    def _columns(self) -> list[Iterable[Any]]:
        items = chain.from_iterable(self.objects)
        return [items, chain.from_iterable(map(dict.values, self.objects))] if self.base is dict else [items]

    def restore(self) -> None:
        starts = [0, *accumulate(self.lengths)]
        for index in compress(count(), map(ne, map(len, self.objects), self.lengths)):
            self._refill(index, starts)
        for following in set(map(bisect_right, repeat(starts), _differing(self._columns()[0], self.columns[0]))):
            self._refill(following - 1, starts)
        if self.base is dict:  # they have their keys again, and most changes are to values
            changed = list(_differing(self._columns()[1], self.columns[1]))
            owners = map(self.objects.__getitem__, map(bisect_right, repeat(starts[1:]), changed))
            keys, values = (map(column.__getitem__, changed) for column in self.columns)
            deque(map(dict.__setitem__, owners, keys, values), 0)

    def _refill(self, index: int, starts: list[int]) -> None:
        base: Any = self.base  # not the container's own methods, which a data breakpoint may watch
        container, parts = self.objects[index], [column[starts[index] : starts[index + 1]] for column in self.columns]
        base.clear(container)
        base.update(container, zip(*parts, strict=True)) if base is dict else base.extend(container, parts[0])


class _Copies:
    """Sets, or the bytes of buffers."""

    def __init__(self, cls: Any, objects: list[Any]) -> None:
        self.objects = objects
        self.copies: list[Any] = list(map(bytes if cls is bytearray else tuple, objects))
        self.size = sum(map(len, self.copies)) * (1 if cls is bytearray else _POINTER)

    def restore(self) -> None:
        for container, copy in zip(self.objects, self.copies, strict=True):
            if type(container) is bytearray:
                container[:] = copy
            elif container or copy:
                container.clear()
                container.update(copy)


def _save(cls: type, objects: list[Any]) -> _Instances | _Containers | _Copies:
    if issubclass(cls, list | dict | deque):
        return _Containers(cls, objects)
    return _Copies(cls, objects) if issubclass(cls, set | bytearray) else _Instances(cls, objects)


class Snapshot:
    def __init__(self, roots: Iterable[object], leaves: Iterable[type] = ()) -> None:
        objects = reachable(roots, [*_IMMUTABLE, *leaves])
        by_class: defaultdict[type, list[Any]] = defaultdict(list)
        deque(map(list.append, map(by_class.__getitem__, map(type, objects)), objects), 0)
        self._groups = [_save(cls, group) for cls, group in by_class.items() if not issubclass(cls, tuple | frozenset)]
        self.count = len(objects)
        self.size = sum(group.size for group in self._groups) + self.count * _KEPT_ALIVE

    def restore(self) -> None:
        for group in self._groups:
            group.restore()

    def holds(self, target: object) -> bool:
        return any(any(map(is_, group.objects, repeat(target))) for group in self._groups if type(group) is _Instances)
