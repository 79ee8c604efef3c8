"""Side-effect detection by the undo log: an evaluation runs in its own epoch, whose entries show what it has changed.

Only changes that the program could observe count. Caches do not, nor lazily built properties, nor a change of an
object's representation. An undo takes back all of these too, so a wrong verdict can never spoil a recording.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Final
from weakref import ref

from glassjs.builtins.collections.weak_table import WEAK_ENTRIES, Shelf
from glassjs.builtins.regexp.objects import RegExpState
from glassjs.host.event_loop import EVENT_LOOP, EventLoop
from glassjs.runtime.agent import Agent
from glassjs.runtime.arrays import QueueArray
from glassjs.runtime.barrier import ANCIENT
from glassjs.runtime.heap import waves
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import ALL_ATTRIBUTES, Attributes
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.saved_state import (
    SavedElements,
    SavedFastObject,
    SavedObject,
    SavedOwner,
    SavedPart,
    SavedPieces,
    SavedRecord,
    SavedSlots,
    save_owner,
)
from glassjs.runtime.undo_log import undo_log
from glassjs.runtime.values import Value, is_number, is_string, same_value
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.modules.namespace import Namespace

# Slots that mere reading may change, as it may the containers in them.
INCIDENTAL_SLOTS: Final[dict[type, tuple[str, ...]]] = {
    Agent: ("symbols", "job"),
    EventLoop: ("clock_was_read",),
    Shelf: ("capacity",),
    Namespace: ("_bindings",),
    RegExpState: ("accessors", "input", "last"),
}


class Baseline:
    """The state before an evaluation. Call `end` once."""

    def __init__(self, agent: Agent, only_looks: bool = False) -> None:
        """For an expression that `only_looks`, a regular expression's `lastIndex` is no change."""
        self._agent = agent
        self._log = undo_log(agent)
        # A condition pays for the roots at every hit. An expression sets variables through `save_orphan`.
        large = agent.frame, *(realm.state.get(EVENT_LOOP) for realm in agent.realms)
        self._epoch = self._log.begin(agent.host.weak_targets, left_out=large if only_looks else ())
        self._built: defaultdict[int, dict[Any, Value]] = defaultdict(dict)  # by the id of the owner
        self._finished: dict[int, SavedOwner] = {}  # intrinsic objects, as the module that finishes each has left it
        self._only_looks = only_looks

    def built(self, owner: JSObject | None, key: object, value: Value) -> None:
        """A lazily built value counts as part of the earlier state, so that a write to it is noticed too."""
        if owner is not None:
            if not self._epoch.holds(owner):
                return
            self._built[id(owner)][key] = value
        elif id(value) in self._epoch.owners:
            self._finished[id(value)] = save_owner(value, ANCIENT)
        if isinstance(value, JSObject) and not self._epoch.holds(value):
            self._make_old(value)

    def _make_old(self, value: JSObject) -> None:
        for _, referents in waves([[value]], (Agent, Realm, LoadedFunction)):
            referents[:] = [each for each in referents if not self._is_old(each)]
            for each in referents:
                if hasattr(type(each), "stamp"):
                    each.stamp = ANCIENT

    def _is_old(self, value: object) -> bool:
        return hasattr(type(value), "stamp") and self._epoch.holds(value)

    def end(self, undoes: bool) -> None:
        if self._epoch in self._log.epochs:
            if undoes:
                self._log.undo(self._epoch)
            self._log.end(self._epoch)

    def has_changed(self) -> bool:
        epoch = self._epoch
        owners = [self._finished.get(key, saved) for key, saved in epoch.owners.items()]
        ignored = set(map(id, self._incidental_parts(owners)))
        return (
            any(map(self._owner_shows, owners))
            or any(map(_pieces_show, epoch.pieces.values()))
            or any(key not in ignored and self._part_shows(saved) for key, saved in epoch.parts.items())
        )

    def _incidental_parts(self, owners: list[SavedOwner]) -> Iterator[object]:
        """Also those that are compared with their owner."""
        yield self._agent.host.weak_targets
        for realm in self._agent.realms:
            yield from (realm.state[key] for key in realm.state.keys() if key.is_incidental)  # noqa: SIM118
        for saved in *(each.slots for each in owners), *self._epoch.parts.values():
            if type(saved) is SavedSlots:
                yield from map(saved.value_of, INCIDENTAL_SLOTS.get(saved.cls, ()))
                if saved.cls is QueueArray or saved.cls is Shelf:
                    yield saved.value_of("items" if saved.cls is QueueArray else "values")

    def _owner_shows(self, saved: SavedOwner) -> bool:
        if not isinstance(saved, SavedRecord) and self._properties_show(saved):
            return True
        slots = saved.slots
        target: Any = saved.target
        if slots is None:
            return False
        if slots.cls is QueueArray:  # it settles when it is read
            items = self._contents(slots.value_of("items"))[slots.value_of("extent") :]
            return not _same_items(items, target.items[target.extent if type(target) is QueueArray else 0 :])
        if slots.cls is Shelf:
            return not self._same_entries(self._contents(slots.value_of("values")), target.values)
        return _slots_show(slots)

    def _contents(self, container: object) -> Any:
        saved: Any = self._epoch.parts[id(container)]
        return saved.contents

    def _properties_show(self, saved: SavedObject | SavedFastObject) -> bool:
        target, (proto, attributes, extensible, _, _) = saved.target, saved.traits
        shape, before = target.shape, dict(saved.props)
        now = dict(SavedFastObject(target, ANCIENT).props if target.is_fast else target.props)
        old_attributes, new_attributes = _unusual(attributes), _unusual(shape.attributes)
        for key, value in self._built.get(id(target), {}).items():
            if key not in before and (now.get(key) is value or new_attributes.get(key) is value):
                for table in now, old_attributes, new_attributes:
                    table.pop(key, None)
        if self._only_looks and type(target) is RegExpObject:
            now["lastIndex"] = before["lastIndex"]
        is_same = proto is shape.proto and extensible == shape.extensible and old_attributes == new_attributes
        return not (is_same and self._same_entries(before, now))

    def _part_shows(self, saved: SavedPart) -> bool:
        if isinstance(saved, SavedSlots):
            return _slots_show(saved)
        if not saved.has_changed():
            return False
        if isinstance(saved.target, dict):
            return not self._same_entries(saved.contents, saved.target)
        return isinstance(saved.target, set | bytearray) or not _same_items(saved.contents, saved.target)

    def _same_entries(self, before: dict[Any, Any], now: dict[Any, Any]) -> bool:
        return _same_items(self._noticeable(before), self._noticeable(now))

    def _noticeable(self, entries: dict[Any, Any]) -> list[Any]:
        """The observable entries, as a flat list of keys and values."""
        return [part for entry in entries.items() if not self._is_incidental(*entry) for part in entry]

    def _is_incidental(self, key: object, value: Any) -> bool:
        if isinstance(key, ref):  # an entry of a weak collection, whose key or table is new or gone
            return key() is None or (isinstance(key(), JSObject) and not self._epoch.holds(key()))
        if key is WEAK_ENTRIES:
            return not self._noticeable(value.values)
        return isinstance(key, StateKey) and key.is_incidental


def _unusual(attributes: Attributes) -> Attributes:
    """An object lists its plain properties too once it has a private shape, which it gets by becoming a prototype."""
    return {key: entry for key, entry in attributes.items() if entry != ALL_ATTRIBUTES}


def _slots_show(saved: SavedSlots) -> bool:
    incidental = INCIDENTAL_SLOTS.get(saved.cls, ())
    changed = (
        (before, getattr(saved.target, name, saved)) for name, before in saved.changed_slots() if name not in incidental
    )
    return any(not _same(before, now) for before, now in changed)


def _pieces_show(saved: SavedPieces) -> bool:
    if isinstance(saved, SavedElements):
        items = saved.target.element_list
        return len(items) != saved.length or not all(_same(item, items[at]) for at, item in saved.pieces.items())
    return any(saved.storage[first : first + len(page)] != page for first, page in saved.pieces.items())


def _same(old: Any, new: Any) -> bool:
    return old is new or ((is_number(old) or is_string(old)) and same_value(old, new))


def _same_items(old: Any, new: Any) -> bool:
    return len(old) == len(new) and all(map(_same, old, new))
