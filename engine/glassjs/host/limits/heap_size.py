"""Heap size measurement: a walk of the program's state that adds up its bytes."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Callable, Iterator
from gc import get_referents
from itertools import chain, compress, takewhile
from sys import getsizeof
from types import CoroutineType, FrameType, GeneratorType
from typing import Any

from glassjs.bytecode.artifact import ProgramArtifact
from glassjs.limits import BYTES_PER_SOURCE_CHARACTER
from glassjs.regexp.machine import Machine
from glassjs.regexp.pattern import Pattern
from glassjs.runtime.heap import waves
from glassjs.vm.closures import LoadedFunction

_BATCH = 1 << 15
_NUMBER = 32
_ALIGNMENT = 8  # what the allocator adds to an object, on average
_LARGE_INTEGER = 1 << 64

# What is outside the walk, such as code, is estimated.
_SIZES: dict[type, Callable[[Any], int]] = {
    ProgramArtifact: lambda artifact: 4000 + BYTES_PER_SOURCE_CHARACTER * len(artifact.source.text),
    LoadedFunction: lambda loaded: 200 + 150 * len(loaded.handlers),
    Pattern: lambda pattern: 2000 + 200 * len(pattern.source),
    Machine: lambda machine: 120 * len(machine.stack) + 90 * len(machine.trail),
    FrameType: lambda frame: 1000,
    CoroutineType: lambda coroutine: 2000,  # with its task
    GeneratorType: getsizeof,
    memoryview: getsizeof,
    array: getsizeof,
}


def _is_engine(frame: FrameType) -> bool:
    name: str = frame.f_globals.get("__name__", "glassjs.")  # translated code is in no module
    return name.startswith("glassjs.")


def _frames_from(frame: FrameType | None) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def stack_roots(base: FrameType) -> list[object]:
    """What built-ins and translated functions hold in Python variables, from here down to a frame."""
    frames = takewhile(lambda frame: frame is not base, _frames_from(sys._getframe(1)))
    return [value for frame in frames if _is_engine(frame) for value in frame.f_locals.values()]


# Python's own objects that can keep a program's values alive. The traceback of an exception keeps frames.
_HELD: dict[type, Callable[[Any], list[Any]]] = {
    GeneratorType: get_referents,
    CoroutineType: lambda coroutine: [part for part in get_referents(coroutine) if type(part) in (str, bytes)],
    FrameType: lambda frame: [frame.f_back, *frame.f_locals.values()] if _is_engine(frame) else [],
}


def heap_size(roots: list[object], enough: float, interrupt: Callable[[], object]) -> int:
    """The size in bytes. The walk may stop early once it is past `enough`. `interrupt` is called now and then."""
    tally, opened = Tally(), set[int]()
    objects: list[Any] = []
    leaves: list[Any] = []
    for wave, referents in waves([roots]):
        if not _HELD.keys().isdisjoint(map(type, referents)):
            _add_held(referents, opened)
        objects += wave
        leaves += referents
        if len(leaves) > _BATCH:
            interrupt()
            if tally.add(objects, leaves) > enough:
                return tally.total
            objects, leaves = [], []
    return tally.add(objects, leaves)


def _add_held(referents: list[Any], opened: set[int]) -> None:
    for item in referents:  # the list grows, and the walk goes on from all of it
        if type(item) in _HELD and id(item) not in opened:
            opened.add(id(item))
            referents += _HELD[type(item)](item)


def _of_types(items: list[Any], *types: type) -> Iterator[Any]:
    return compress(items, map(frozenset(types).__contains__, map(type, items)))


class Tally:
    def __init__(self) -> None:
        self.total = 0
        self.counted: set[int] = set()

    def add(self, objects: list[Any], leaves: list[Any]) -> int:
        """Each object is new. Leaves come as often as they are referred to, with objects among them."""
        self.total += sum(map(getsizeof, objects)) + _ALIGNMENT * len(objects)
        keys = [*chain.from_iterable(_of_types(objects, dict))]
        leaves += _of_types(keys, str)  # the collector does not list these
        for start in range(0, len(leaves), _BATCH):
            batch = leaves[start : start + _BATCH]
            self._add_leaves([*dict(zip(map(id, batch), batch, strict=True)).values()])
        return self.total

    def _add_leaves(self, leaves: list[Any]) -> None:
        """Numbers are too many to remember, so one that is shared counts once in each batch."""
        integers = [*_of_types(leaves, int)]
        self.total += _NUMBER * (len(integers) + len([*_of_types(leaves, float)]))
        sized = [*_of_types(leaves, str, bytes)]
        if max(map(abs, integers), default=0) > _LARGE_INTEGER:
            sized += [integer for integer in integers if abs(integer) > _LARGE_INTEGER]
        sized = self._new(sized)
        self.total += sum(map(getsizeof, sized)) + _ALIGNMENT * len(sized)
        self.total += sum(_SIZES[type(item)](item) for item in self._new([*_of_types(leaves, *_SIZES)]))

    def _new(self, items: list[Any]) -> list[Any]:
        counted = self.counted
        fresh = [item for item in items if id(item) not in counted]
        counted.update(map(id, fresh))
        return fresh
