"""Heap traversal: the one walk over program state, by which the memory limit and the debugger measure it.

State is containers and the engine's slotted objects. Everything else is a leaf: primitive values, Python's functions
and classes, objects with only a `__dict__`, and the host program's own objects. A class declares two exceptions:

    is_program_state = False   its instances are leaves, such as compiled code, which realms share
    unwalked = ("slot", ...)   these of its slots lead out of the state
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache
from gc import get_referents
from itertools import compress
from types import MemberDescriptorType
from typing import Any

_CONTAINERS = list, dict, set, deque, tuple, frozenset, bytearray
_ENGINE = __name__.partition(".")[0]
_LEAF, _WALKED, _PARTLY_WALKED = range(3)


def slots_of(cls: type) -> tuple[MemberDescriptorType, ...]:
    """The descriptors of the slots that the engine's classes give an instance. A slot may be unset."""
    adds_none = vars(cls).get("__slots__") == ()  # such as the class of a layout, which the cache must not keep alive
    return _slots_of(cls.__base__ if adds_none else cls)


@cache
def _slots_of(cls: type) -> tuple[MemberDescriptorType, ...]:
    return tuple(
        member
        for base in cls.__mro__
        if base.__module__.partition(".")[0] == _ENGINE
        for name, member in vars(base).items()
        if type(member) is MemberDescriptorType and member.__name__ == name  # skip a slot's aliases
    )


def is_state(cls: type) -> bool:
    return getattr(cls, "is_program_state", True) and (bool(slots_of(cls)) or issubclass(cls, _CONTAINERS))


class _Treatments(dict[type, int]):
    def __missing__(self, cls: type) -> int:
        treatment = self[cls] = _LEAF if not is_state(cls) else _PARTLY_WALKED if hasattr(cls, "unwalked") else _WALKED
        return treatment


def waves(
    roots: Iterable[object], leaves: Iterable[type] = (), known: set[int] | None = None
) -> Iterator[tuple[list[Any], list[Any]]]:
    """Breadth-first search. A *wave* is the new objects at one distance from the roots, with their referents.

    Each wave is a few calls into C, whatever its size. `leaves` are further classes to stop at. `known` are the
    ids of objects to stop at, and the walk adds to them.
    """
    treatments = _Treatments(dict.fromkeys(leaves, _LEAF))
    treatment_of = treatments.__getitem__
    seen = set() if known is None else known
    referents = list(roots)
    while True:
        wave = [
            item
            for item in compress(referents, map(treatment_of, map(type, referents)))
            if (key := id(item)) not in seen and not seen.add(key)  # type: ignore[func-returns-value]
        ]
        if not wave:
            return
        if _PARTLY_WALKED in map(treatment_of, map(type, wave)):
            referents = get_referents(*[item for item in wave if treatments[type(item)] == _WALKED])
            referents += (part for item in wave if treatments[type(item)] != _WALKED for part in _walked_parts(item))
        else:
            referents = get_referents(*wave)
        yield wave, referents


def _walked_parts(item: Any) -> list[Any]:
    names = [slot.__name__ for slot in slots_of(item.__class__)]
    return [getattr(item, name, None) for name in names if name not in item.unwalked]


def reachable(roots: Iterable[object], leaves: Iterable[type] = ()) -> list[Any]:
    """Every object of the program's state, each once."""
    found: list[Any] = []
    for wave, _ in waves(roots, leaves):
        found += wave
    return found
