"""Shapes: an object's prototype, property attributes and inline caches, and the invalidation of those caches.

Hidden classes that map keys to slots do not pay in Python: a lookup in the object's own dict is quicker than a shape
check. So a shape says nothing about which plain properties an object has. Objects of one kind with one prototype share
a shape. An object gets a private one when it gains an unusual property, stops being extensible, or becomes a prototype.

The fast paths, for any object, are:

    read:   props[key]  if key in props  else  shape.inherited[key]  if key in shape.inherited
    write:  props[key] = value  if key in shape.settable

Filling a cache entry adds its key to `cached_keys` in each prototype that the lookup passed. A change to that key in
one of those prototypes invalidates the entry.
"""

from __future__ import annotations

from _weakref import ref
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Final, Protocol

from glassjs.runtime.agent import Agent, running_agent

if TYPE_CHECKING:
    from glassjs.runtime.layouts import Layout
    from glassjs.runtime.objects import JSObject
    from glassjs.runtime.properties import Accessor, Attributes
    from glassjs.runtime.realm import Realm
    from glassjs.runtime.values import Value

# As a key in `settable`: no prototype has an integer key, so holes are undefined and elements can be added freely.
ELEMENTS: Final = object()

NOTHING: Final[Any] = MappingProxyType({})  # stands for any empty container; being shared, it refuses writes

UNDECIDED: Final = object()  # as `fast_class`: calling it raises, which makes JIT code bail out


if TYPE_CHECKING:

    class CacheCopy(Protocol):
        """What keeps a copy of a cache entry: a layout, or a constant in JIT code."""

        def invalidate(self, key: Any) -> None: ...


class Shape:
    __slots__ = (
        "proto", "attributes", "extensible", "kind", "is_exotic", "shared", "realm",
        "inherited", "accessors", "settable", "pristine_in", "layouts", "fast_class", "cached_in",
        "child_shapes", "cached_keys", "descendants", "has_no_enumerable_keys", "__weakref__",
    )  # fmt: skip
    is_undone = False  # a private shape is saved with its object, and the inline caches stay

    def __init__(self, proto: JSObject | None, kind: object, attributes: Attributes) -> None:
        self.proto = proto
        self.attributes = attributes  # empty if all properties are plain; its keys come first in the key order
        self.extensible = True
        self.kind = kind
        self.is_exotic: bool = getattr(kind, "is_exotic", False)  # of the class; a slot is quicker to read
        self.shared: Shape | None = None  # in a private shape, the shared shape that it was copied from
        self.realm: Realm | None = None  # where deferred members of the standard library are built

        # load cache: values found on the prototype chain; None for a key that is absent
        self.inherited: dict[object, Value] = {}
        self.accessors: dict[object, Accessor] = NOTHING  # accessor cache: accessors found on the prototype chain
        self.settable: set[object] = set()
        # the realm whose built-ins have found their original methods in these caches, until an entry changes
        self.pristine_in: Realm | None = None

        # for fast mode; see `layouts.py`
        self.layouts: dict[object, Layout] = NOTHING
        self.fast_class: Any = UNDECIDED  # the class of the objects that `new` makes; None for dictionary mode
        self.cached_in: dict[Any, set[CacheCopy]] = NOTHING  # who has a copy of each key's cache entry

        # of a prototype: the shared shapes of the objects that inherit directly from it, by kind
        self.child_shapes: dict[object, Shape] = NOTHING
        self.cached_keys: set[object] = NOTHING
        # of a prototype: for each cached key, the shapes of the prototypes below it through which a lookup came
        self.descendants: dict[object, set[ref[Shape]]] = NOTHING
        self.has_no_enumerable_keys = False  # of a prototype: caches that it has nothing for `for-in`

    def private_copy(self) -> Shape:
        copy = Shape(self.proto, self.kind, dict(self.attributes))
        copy.shared = self
        copy.inherited = self.inherited
        return copy

    def add_dependency(self, key: object, descendant: Shape | None) -> None:
        """Record that an inline cache depends on this prototype's own or inherited property under the key.

        `descendant` is the shape of the prototype that the lookup passed just before this one, if any.
        """
        self.cached_keys.add(key)
        self.settable.discard(key)
        if descendant is not None:
            if self.descendants is NOTHING:
                self.descendants = {}
            below = self.descendants.get(key)
            if below is None:
                below = self.descendants[key] = set()
            below.add(ref(descendant, below.discard))  # a WeakSet is many times slower

    def write_through(self, key: object, value: Value) -> None:
        """A data property of this prototype has a new value, which only its direct children have cached."""
        for child in self.child_shapes.values():
            if key in child.inherited:
                child.inherited[key], child.pristine_in = value, None
            if key in child.cached_in:
                child.invalidate_copies(key)

    def add_copy(self, key: object, copy: CacheCopy) -> None:
        if self.cached_in is NOTHING:
            self.cached_in = {}
        self.cached_in.setdefault(key, set()).add(copy)

    def invalidate_copies(self, key: Any) -> None:
        for copy in self.cached_in.pop(key):
            copy.invalidate(key)

    def invalidate(self, key: object) -> None:
        """A property of this prototype is changing: drop the inline cache entries that depend on it."""
        self.has_no_enumerable_keys = False
        if type(key) is int:
            key = ELEMENTS
        if key not in self.cached_keys:
            return
        pending = [self]
        for shape in pending:
            shape.cached_keys.discard(key)
            for child in shape.child_shapes.values():
                child.pristine_in = None
                child.inherited.pop(key, None)
                if key in child.accessors:
                    del child.accessors[key]
                child.settable.discard(key)
                if key in child.cached_in:
                    child.invalidate_copies(key)
            if key in shape.descendants:
                below = shape.descendants.pop(key)
                while below:
                    if (descendant := below.pop()()) is not None:
                        pending.append(descendant)


def shape_for(proto: JSObject | None, kind: object, preset: Attributes) -> Shape:
    """The shared shape for a prototype and a kind, usually a class. Each such object has the preset properties."""
    if proto is None:
        agent: Agent | None = running_agent()
        shapes = {} if agent is None else agent.bare_shapes
    else:
        parent = proto.own_shape()
        if parent.child_shapes is NOTHING:
            parent.child_shapes = {}
            parent.cached_keys = set()
        shapes = parent.child_shapes
    shape = shapes.get(kind)
    if shape is None:
        shape = shapes[kind] = Shape(proto, kind, preset)
    return shape
