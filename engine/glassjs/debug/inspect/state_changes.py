"""Side-effect detection by snapshot: compares the heap after an evaluation with a snapshot, and rolls back to it.

Only changes that the program could observe count. Caches do not, nor lazily built properties, nor new objects that no
old object refers to. A rollback undoes all of these too, so a wrong verdict can never spoil a recording.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, Final
from weakref import ref

from glassjs.builtins.collections.weak_table import WEAK_ENTRIES, Shelf
from glassjs.builtins.regexp.objects import RegExpState
from glassjs.runtime.agent import Agent
from glassjs.runtime.arrays import QueueArray
from glassjs.runtime.heap import slots_of
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.shapes import Shape
from glassjs.runtime.snapshot import Difference, Snapshot
from glassjs.runtime.typed_arrays import ArrayBuffer, SharedArrayBuffer
from glassjs.runtime.values import Value, is_number, is_string, same_value
from glassjs.vm.closures import LoadedFunction, LoadedProgram
from glassjs.vm.eval_cache import EvalCache


def _all_slots(cls: type) -> tuple[str, ...]:
    return tuple(slot.__name__ for slot in slots_of(cls))


# Slots that mere reading may change, as it may the containers in them.
INCIDENTAL_SLOTS: Final[dict[type, tuple[str, ...]]] = {
    Agent: ("fuel", "granted", "symbols", "job", "deep", "native_mark", "call_mark", "descents"),
    Realm: ("intrinsics", "members", "array_shape", "array_iteration"),
    Shape: (
        "inherited",
        "accessors",
        "settable",
        "fast_class",
        "cached_in",
        "child_shapes",
        "cached_keys",
        "descendants",
        "has_no_enumerable_keys",
    ),
    Shelf: ("capacity",),
    **dict.fromkeys((ArrayBuffer, SharedArrayBuffer), ("_viewers", "_sweep_at")),
    **{cls: _all_slots(cls) for cls in (LoadedProgram, LoadedFunction, RegExpState, EvalCache)},
}


class Baseline:
    """The state before an evaluation. `roots` are what else the evaluation is given."""

    def __init__(self, agent: Agent, roots: Iterable[object], ignores_cursors: bool = False) -> None:
        """With `ignores_cursors`, a regular expression's `lastIndex` is no change."""
        self._host = host = agent.host
        self._rng = host.rng and host.rng.getstate()
        self._known: set[int] = set()
        self._start = Snapshot([agent, host.weak_targets, *roots], self._known)
        self._snapshots = {id(agent): self._start}  # by the id of the root
        self._queues = {queue: _elements(queue) for queue in self._start.instances(QueueArray)}
        self._built: defaultdict[int, dict[Any, Value]] = defaultdict(dict)  # by the id of the dict that got it
        self._ignores_cursors = ignores_cursors

    def built(self, owner: JSObject | None, key: object, value: Value) -> None:
        """A lazily built value counts as part of the earlier state, so it gets a snapshot and is compared too."""
        if owner is not None:
            if id(owner) not in self._known:
                return
            self._built[id(owner.props)][key] = value
            self._built[id(owner.shape.attributes)][key] = owner.shape.attributes.get(key)
        earlier = self._snapshots.get(id(value))
        if earlier is None or owner is None:  # a module may finish an intrinsic object, and announce it again
            again = [] if earlier is None else earlier.objects()
            self._known.difference_update(map(id, again))
            self._snapshots[id(value)] = Snapshot([value, *again], self._known)

    def restore(self) -> None:
        for snapshot in self._snapshots.values():
            snapshot.restore()
        if self._host.rng is not None and self._rng:
            self._host.rng.setstate(self._rng)

    def has_changed(self) -> bool:
        if not all(_same_items(before, _elements(queue)) for queue, before in self._queues.items()):
            return True
        ignored = {id(self._host.weak_targets), *(id(queue.items) for queue in self._queues)}
        for realm in self._start.instances(Realm):
            ignored.update(id(realm.state[key]) for key in realm.state.keys() if key.is_incidental)  # noqa: SIM118
        for snapshot in self._snapshots.values():
            for cls, names in INCIDENTAL_SLOTS.items():
                for name in names:
                    ignored.update(map(id, snapshot.column(cls, name)))
            for regexp in snapshot.instances(RegExpObject) if self._ignores_cursors else ():
                self._built[id(regexp.props)]["lastIndex"] = regexp.props["lastIndex"]
        differences = (each for snapshot in self._snapshots.values() for each in snapshot.differences())
        return any(id(each.target) not in ignored and self._shows(each) for each in differences)

    def _shows(self, difference: Difference) -> bool:
        target, slot, before = difference
        if slot is None:
            if isinstance(target, dict):
                return not self._same_entries(before, target)
            return isinstance(target, set | bytearray) or not _same_items(before, list(target))
        if slot in INCIDENTAL_SLOTS.get(type(target), ()):
            return False
        if isinstance(target, JSObject) and slot == "shape":
            return not self._same_shape(before, target.shape)
        if isinstance(target, JSObject) and target in self._queues and slot in ("__class__", "extent"):
            return False  # a queue settles when it is read; its elements have been compared
        if isinstance(target, Shelf):
            return not self._same_entries(before, target.values)
        return not _same(before, getattr(target, slot, difference))

    def _same_shape(self, old: Shape, new: Shape) -> bool:
        """An object gets a shape of its own by merely becoming a prototype."""
        now = self._without_built(old.attributes, new.attributes)
        unusual = [
            {key: entry for key, entry in each.items() if entry != ALL_ATTRIBUTES} for each in (old.attributes, now)
        ]
        return old.proto is new.proto and old.extensible == new.extensible and unusual[0] == unusual[1]

    def _same_entries(self, before: dict[Any, Any], now: dict[Any, Any]) -> bool:
        return _same_items(self._noticeable(before), self._noticeable(self._without_built(before, now)))

    def _without_built(self, before: dict[Any, Any], now: dict[Any, Any]) -> dict[Any, Any]:
        entries = dict(now)
        for key, value in self._built.get(id(now), {}).items():
            if key in entries and entries[key] is value:
                if key in before:
                    entries[key] = before[key]
                else:
                    del entries[key]
        return entries

    def _noticeable(self, entries: dict[Any, Any]) -> list[Any]:
        """The observable entries, as a flat list of keys and values."""
        return [part for entry in entries.items() if not self._is_incidental(*entry) for part in entry]

    def _is_incidental(self, key: object, value: Any) -> bool:
        if isinstance(key, ref):  # an entry of a weak collection, which is new or gone
            return id(key()) not in self._known or key() is None
        if key is WEAK_ENTRIES:
            return not self._noticeable(value.values)
        return isinstance(key, StateKey) and key.is_incidental


def _elements(array: QueueArray) -> list[Value]:
    return array.items[array.extent if type(array) is QueueArray else 0 :]


def _same(old: Any, new: Any) -> bool:
    return old is new or ((is_number(old) or is_string(old)) and same_value(old, new))


def _same_items(old: list[Any], new: list[Any]) -> bool:
    return len(old) == len(new) and all(map(_same, old, new))
