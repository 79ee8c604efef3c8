"""Inline caches for named properties: the lookups, and the miss handlers that fill the caches.

The caches live in the receiver's shape, not at the access site; `shapes.py` has their invalidation. Only keys that are
written in source text or in the engine belong here, because only `CacheSweeper` evicts a key.
"""

from __future__ import annotations

from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import WRITABLE, Accessor
from glassjs.runtime.shapes import ELEMENTS, NOTHING, Shape
from glassjs.runtime.values import Key, Value

_SWEEP_AFTER = 500  # new keys
_MOST_SPARED = 20_000
_MOST_BARE = 2_000


def get_named(target: JSObject, key: Key) -> Value:
    """The same as `target.get(key)`."""
    if key in target.props:
        return target.props[key]
    shape = target.shape
    if key in shape.inherited:
        return shape.inherited[key]
    shared = shape.shared or shape
    if key in shape.attributes:
        entry = shape.attributes[key]
        if type(entry) is Accessor and (getter := entry.getter) is not None and not target.is_exotic:
            return getter.call(getter, target)
        return target.get(key)
    if key not in shared.accessors and key not in shared.inherited and not fill_cache(target, key):
        return target.get(key)
    if key in shared.inherited:
        return shared.inherited[key]
    getter = shared.accessors[key].getter
    return None if getter is None else getter.call(getter, target)


def set_named(target: JSObject, key: Key, value: Value) -> bool:
    """The same as `target.set(key, value)`."""
    shape = target.shape
    if key in shape.settable:
        if open_logs:
            write_barrier(target, key)
        target.props[key] = value
        return True
    if key in shape.accessors and key not in target.props and (setter := shape.accessors[key].setter) is not None:
        setter.call(setter, target, value)
        return True
    if shape.shared is None and key not in shape.attributes:
        fill_cache(target, key)
    elif not target.is_exotic_key(key) and _is_writable(target.find_own(key)):
        if key in shape.cached_keys and key not in shape.descendants:
            if open_logs:
                write_barrier(target)
            target.props[key] = value
            shape.write_through(key, value)
            return True
        shape.invalidate(key)
        shape.settable.add(key)
    return target.set(key, value)


def has_free_elements(target: JSObject) -> bool:
    """Whether no prototype has elements, so that a hole reads as undefined and elements can be added directly."""
    shape = target.shape
    if ELEMENTS in shape.settable:
        return True
    if shape.shared is not None:
        return False
    below, holder = None, shape.proto
    while holder is not None:
        if ELEMENTS not in holder.shape.cached_keys and holder.has_elements():
            return False
        holder.shape.add_dependency(ELEMENTS, below)
        below, holder = holder.shape, holder.shape.proto
    shape.settable.add(ELEMENTS)
    return True


def fill_cache(target: JSObject, key: Key) -> bool:
    """Cache the prototype chain's lookup of a key. False if an exotic object makes the key uncacheable."""
    shared = target.shape.shared or target.shape
    if key in shared.attributes or target.is_exotic_key(key):
        return False
    entry: int | Accessor | None = None
    value = None
    below, holder = None, shared.proto
    while holder is not None and entry is None:
        if holder.is_exotic_key(key):
            return False
        entry = holder.find_own(key)
        holder.shape.add_dependency(key, below)
        value = holder.props.get(key)
        below, holder = holder.shape, holder.shape.proto
    if isinstance(entry, Accessor):
        if shared.accessors is NOTHING:
            shared.accessors = {}
        shared.accessors[key] = entry
    else:
        shared.inherited[key] = value
        if entry is None or entry & WRITABLE:
            shared.settable.add(key)
    return True


class CacheSweeper:
    """Evicts keys, for a realm that goes on getting new source text. A key that comes back has a second chance.

    The lookup of a key that no prototype has ends at the root of the chain, so that shape knows them all.
    """

    def __init__(self, root: Shape, bare_shapes: dict[object, Shape]) -> None:
        self._root = root
        self._bare_shapes = bare_shapes
        self._spared = set(root.cached_keys)
        self._evicted: set[object] = set()

    def sweep(self) -> None:
        for shape in self._bare_shapes.values():  # these have no chain, and so no root
            if len(shape.inherited) > _MOST_BARE:
                shape.inherited.clear()
                shape.settable.clear()
        keys = self._root.cached_keys
        if len(keys) > len(self._spared) + _SWEEP_AFTER:
            if len(self._spared) < _MOST_SPARED:
                self._spared |= self._evicted & keys
            self._evicted = {key for key in keys - self._spared if type(key) is str}
            self._spared = keys - self._evicted
            for key in self._evicted:
                self._root.invalidate(key)


def _is_writable(entry: int | Accessor | None) -> bool:
    return isinstance(entry, int) and bool(entry & WRITABLE)
