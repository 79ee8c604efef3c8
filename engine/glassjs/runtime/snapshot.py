"""Heap snapshots: saving the program's state, and restoring it in place, in the very same objects.

The state is kept in a few long lists, one for each slot of each class and for each kind of container. So saving and
comparing run in C, add nothing for Python's collector to count, and a restore touches only what has changed.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, compress, count, repeat
from math import inf
from operator import attrgetter, is_, is_not, ne
from typing import Any, NamedTuple

from glassjs.runtime.agent import Agent
from glassjs.runtime.heap import slots_of, waves
from glassjs.runtime.layouts import FastObject, retire_layouts
from glassjs.runtime.retained_size import RetainedSize
from glassjs.runtime.values import BigInt, Rope

_IMMUTABLE = Rope, BigInt
_UNSET = object()
_POINTER = 8
_KEPT_ALIVE = 100  # rough bytes for each object that the snapshot keeps alive, and the program may have dropped since

# The cost of saving, measured in interpreter instructions that take as long.
_OBJECT_COST = 4
_REFERENCE_COST = 1.2
_WAVE_COST = 20
_BYTE_COST = 0.002


class OverBudget(Exception):
    """The snapshot would cost more than its budget."""


class Difference(NamedTuple):
    target: Any
    slot: str | None  # None for the contents of a container
    before: Any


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

    def differences(self) -> Iterator[Difference]:
        objects = self.objects
        for index in _differing(map(type, objects), repeat(self.cls)):
            yield Difference(objects[index], "__class__", self.cls)
        for slot, saved in self.columns.items():
            for index in _differing(self._column(slot.__name__), saved):
                yield Difference(objects[index], slot.__name__, saved[index])


class _Containers:
    """Lists and deques, or dicts, with their contents end to end."""

    def __init__(self, cls: Any, objects: list[Any]) -> None:
        self.base = dict if issubclass(cls, dict) else list if issubclass(cls, list) else deque
        self.objects = objects
        self.lengths = list(map(len, objects))
        self.columns = [list(column) for column in self._columns(self.objects)]
        # counted twice: the program may drop the originals
        self.size = (len(objects) + 2 * sum(map(len, self.columns))) * _POINTER

    def _columns(self, objects: list[Any]) -> list[Iterable[Any]]:
        items = chain.from_iterable(objects)
        return [items, chain.from_iterable(map(dict.values, objects))] if self.base is dict else [items]

    def restore(self) -> None:
        starts = [0, *accumulate(self.lengths)]
        for index in compress(count(), map(ne, map(len, self.objects), self.lengths)):
            self._refill(index, starts)
        for following in set(
            map(bisect_right, repeat(starts), _differing(self._columns(self.objects)[0], self.columns[0]))
        ):
            self._refill(following - 1, starts)
        if self.base is dict:  # the dicts have their old keys again, and most changes are to values
            changed = list(_differing(self._columns(self.objects)[1], self.columns[1]))
            owners = map(self.objects.__getitem__, map(bisect_right, repeat(starts[1:]), changed))
            keys, values = (map(column.__getitem__, changed) for column in self.columns)
            deque(map(dict.__setitem__, owners, keys, values), 0)  # in a benchmark, a `for` loop takes a third longer

    def differences(self) -> Iterator[Difference]:
        starts, aligned = [0, *accumulate(self.lengths)], self.objects.copy()
        changed = set(compress(count(), map(ne, map(len, aligned), self.lengths)))
        for index in changed:
            aligned[index] = self._saved(index, starts)
        for current, saved in zip(self._columns(aligned), self.columns, strict=True):
            changed.update(map(bisect_right, repeat(starts[1:]), _differing(current, saved)))
        return (Difference(self.objects[index], None, self._saved(index, starts)) for index in changed)

    def _saved(self, index: int, starts: list[int]) -> Any:
        parts = [column[starts[index] : starts[index + 1]] for column in self.columns]
        return dict(zip(*parts, strict=True)) if self.base is dict else parts[0]

    def _refill(self, index: int, starts: list[int]) -> None:
        base: Any = self.base  # bypass the container's own methods, which a watchpoint may have overridden
        container, saved = self.objects[index], self._saved(index, starts)
        base.clear(container)
        if base is dict:
            base.update(container, saved)
        else:
            base.extend(container, saved)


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

    def differences(self) -> Iterator[Difference]:
        for container, copy in zip(self.objects, self.copies, strict=True):
            if container != (copy if type(container) is bytearray else set(copy)):
                yield Difference(container, None, copy)


def _save(cls: type, objects: list[Any]) -> _Instances | _Containers | _Copies:
    if issubclass(cls, list | dict | deque):
        return _Containers(cls, objects)
    return _Copies(cls, objects) if issubclass(cls, set | bytearray) else _Instances(cls, objects)


def _leave_fast_mode(by_class: defaultdict[type, list[Any]], known: set[int] | None) -> None:
    """Move the objects to dictionary mode, and add their new dicts, whose values the walk has already met."""
    for agent in by_class.get(Agent, ()):
        retire_layouts(agent)
    for cls in [cls for cls in by_class if issubclass(cls, FastObject)]:
        objects = by_class.pop(cls)
        dicts = [each.props for each in objects]
        by_class[type(objects[0])] += objects
        by_class[dict] += dicts
        if known is not None:
            known.update(map(id, dicts))


class Snapshot:
    def __init__(self, roots: Iterable[object], known: set[int] | None = None, budget: float = inf) -> None:
        """Objects whose ids are in `known` are left out; the ids of the others are added to that set."""
        objects: list[Any] = []
        self._values: list[Any] = []
        self.cost = 0.0
        for wave, referents in waves(roots, _IMMUTABLE, known):
            objects += wave
            self._values += referents
            self.cost += _WAVE_COST + _OBJECT_COST * len(wave) + _REFERENCE_COST * len(referents)
            if self.cost + len(referents) > budget:  # give up before paying for the next wave
                raise OverBudget
        by_class: defaultdict[type, list[Any]] = defaultdict(list)
        for each in objects:
            by_class[type(each)].append(each)
        _leave_fast_mode(by_class, known)
        self.cost += _BYTE_COST * sum(map(len, by_class.get(bytearray, ())))
        self._groups = {
            cls: _save(cls, group) for cls, group in by_class.items() if not issubclass(cls, tuple | frozenset)
        }
        self.size = sum(group.size for group in self._groups.values()) + len(objects) * _KEPT_ALIVE
        self.large_values: dict[int, int] = {}  # sizes of large values by id, which `size` leaves out

    def measure(self) -> None:
        """Add the primitive values that the snapshot keeps alive to its size."""
        values, self._values = self._values, []
        for group in self._groups.values():
            if type(group) is _Containers and group.base is dict:
                values += set(group.columns[0])  # the walk does not list keys that are strings
        retained = RetainedSize(values)
        self.size += retained.small
        self.large_values = retained.large

    def restore(self) -> None:
        for group in self._groups.values():
            group.restore()

    def differences(self) -> Iterator[Difference]:
        """Where the state is not as it was saved, by identity."""
        return chain.from_iterable(group.differences() for group in self._groups.values())

    def objects(self) -> list[Any]:
        return [each for group in self._groups.values() for each in group.objects]

    def instances(self, cls: type) -> list[Any]:
        return self._groups[cls].objects if cls in self._groups else []

    def column(self, cls: type, slot: str) -> list[Any]:
        """What a slot held, in each instance of a class."""
        group = self._groups.get(cls)
        return group.columns[getattr(cls, slot)] if isinstance(group, _Instances) else []

    def holds(self, target: object) -> bool:
        groups = (group for group in self._groups.values() if type(group) is _Instances)
        return any(any(map(is_, group.objects, repeat(target))) for group in groups)
