"""Objects and their internal methods (ECMA-262, "Ordinary Object Internal Methods")."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from glassjs import trashcan
from glassjs.runtime.agent import announce_built, reserve_stack
from glassjs.runtime.barrier import mark_new, open_logs, timeless, write_barrier
from glassjs.runtime.properties import (
    ALL_ATTRIBUTES,
    CONFIGURABLE,
    ENUMERABLE,
    NO_ATTRIBUTES,
    WRITABLE,
    Accessor,
    Attributes,
    Deferred,
    Descriptor,
)
from glassjs.runtime.shapes import NOTHING, Shape, shape_for
from glassjs.runtime.values import EMPTY, Key, Symbol, Value

if TYPE_CHECKING:
    from glassjs.vm.closures import LoadedFunction


class JSObject:
    """`props` holds the values of data properties; `shape` holds the rest.

    As in the specification, a method that can be refused returns False rather than throwing.
    """

    __slots__ = ("props", "shape", "stamp", "__weakref__")
    if trashcan.IS_NEEDED:
        __del__ = trashcan.defer_parts

    stamp: int  # for the write barrier; see undo_log.py

    class_name: ClassVar[str] = "Object"  # the tag of `Object.prototype.toString`, where that has a built-in one
    # how the console shows the object: the key of a formatter in `host/inspect/`
    inspected_as: ClassVar[str | None] = None
    preset: ClassVar[Attributes] = {}  # the attributes of the unusual properties that every instance starts with

    is_fast: ClassVar[bool] = False  # whether the properties are in slots, until `props` is read; see layouts.py
    is_exotic: ClassVar[bool] = False  # whether `is_exotic_key` can be true

    # `f.call(f, this, *arguments)` and `f.construct(f, new_target, *arguments)`; see functions.py.
    call: Any = None
    construct: Any = None
    delegate: Any = None
    loaded: LoadedFunction | None = None  # the code of a function that is written in JavaScript

    def __init__(self, proto: JSObject | None, props: dict[Any, Value] | None = None) -> None:
        self.props: dict[Any, Value] = {} if props is None else props
        cls = type(self)
        shape = proto.shape.child_shapes.get(cls) if proto is not None else None
        self.shape: Shape = shape or shape_for(proto, cls, cls.preset)
        if open_logs:
            mark_new(self)

    # The internal methods

    def get_prototype(self) -> JSObject | None:
        return self.shape.proto

    def set_prototype(self, proto: JSObject | None) -> bool:
        shape = self.shape
        if proto is shape.proto:
            return True
        ancestor = proto  # a proxy's shape has no prototype, which ends the search as the specification asks
        while ancestor is not None and ancestor is not self:
            ancestor = ancestor.shape.proto
        if ancestor is self or not shape.extensible:
            return False
        self.leave_fast_mode()
        write_barrier(self)
        shared = shape_for(proto, shape.kind, (shape.shared or shape).attributes)
        if shape.shared is None:
            self.shape = shared
            return True
        for key in list(shape.cached_keys):
            shape.invalidate(key)
        shape.proto, shape.shared = proto, shared
        if shape.inherited is not NOTHING:
            shape.inherited = shared.inherited
        return True

    def is_extensible(self) -> bool:
        return self.shape.extensible

    def prevent_extensions(self) -> bool:
        write_barrier(self)
        self.own_shape().extensible = False
        return True

    def get_own(self, key: Key) -> Descriptor | None:
        entry = self.find_own(key)
        if isinstance(entry, Accessor):
            enumerable, configurable = bool(entry.flags & ENUMERABLE), bool(entry.flags & CONFIGURABLE)
            return Descriptor(EMPTY, None, enumerable, configurable, entry.getter, entry.setter)
        return None if entry is None else Descriptor.data(self.props[key], entry)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if key in self.props or key in self.shape.attributes:
            current = JSObject.get_own(self, key)
            if not descriptor.is_compatible(current, True):
                return False
            descriptor = descriptor.over(current)
        elif not self.shape.extensible:
            return False
        value, getter, setter = descriptor.value, descriptor.getter, descriptor.setter
        if getter is EMPTY and setter is EMPTY:
            self.define(key, None if value is EMPTY else value, descriptor.flags)
        else:
            getter, setter = None if getter is EMPTY else getter, None if setter is EMPTY else setter
            self.define_absent(key, Accessor(getter, setter, descriptor.flags))
        return True

    def has(self, key: Key) -> bool:
        shape = self.shape
        if key in self.props or key in shape.attributes:
            return True
        holder = _next_to_ask(shape.proto, key)
        return holder is not None and holder.has(key)

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        if key in self.props:
            return self.props[key]
        if receiver is EMPTY:
            receiver = self
        shape = self.shape
        if key not in shape.attributes:
            holder = _next_to_ask(shape.proto, key)
            return None if holder is None else holder.get(key, receiver)
        entry = self.find_own(key)
        if not isinstance(entry, Accessor):
            return self.props[key]
        getter = entry.getter
        return None if getter is None else getter.call(getter, receiver)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if receiver is EMPTY:
            receiver = self
        shape = self.shape
        if key in shape.attributes:
            entry = self.find_own(key)
            if isinstance(entry, Accessor):
                setter = entry.setter
                if setter is not None:
                    setter.call(setter, receiver, value)
                return setter is not None
            if not (entry and entry & WRITABLE):
                return False
        elif key not in self.props and (holder := _next_to_ask(shape.proto, key)) is not None:
            return holder.set(key, value, receiver)
        return isinstance(receiver, JSObject) and receiver.receive(key, value)

    def delete(self, key: Key) -> bool:
        shape = self.shape
        entry = shape.attributes.get(key)
        if entry is not None:
            if not (entry if isinstance(entry, int) else entry.flags) & CONFIGURABLE:
                return False
        elif key not in self.props:
            return True
        if open_logs:
            write_barrier(self, key)
        if entry is not None:
            shape = self.own_shape()
            del shape.attributes[key]
        if shape.shared is not None:
            shape.settable.discard(key)
            shape.invalidate(key)
        if key in self.props:
            del self.props[key]
        return True

    def own_keys(self) -> list[Key]:
        attributes = self.shape.attributes
        keys = attributes | self.props if attributes else self.props
        names: list[Key] = [key for key in keys if type(key) is str]
        if len(names) == len(keys):
            return names
        indices = [key for key in keys if type(key) is int]
        if indices and max(indices) > MAX_ARRAY_INDEX:  # larger integers are ordered like any other name
            names = [key for key in keys if type(key) is str or (type(key) is int and key > MAX_ARRAY_INDEX)]
            indices = [key for key in indices if key <= MAX_ARRAY_INDEX]
        return [*sorted(indices), *names, *(key for key in keys if type(key) is Symbol)]

    # Fast paths for common uses of the internal methods

    def has_own(self, key: Key) -> bool:
        return key in self.props or key in self.shape.attributes

    def is_enumerable(self, key: Key) -> bool:
        """Whether there is an own property that is enumerable."""
        entry = self.shape.attributes.get(key)
        if entry is None:
            return key in self.props
        return bool((entry if isinstance(entry, int) else entry.flags) & ENUMERABLE)

    def receive(self, key: Key, value: Value) -> bool:
        """The last steps of an assignment that met no setter: change the own property, or add one."""
        shape = self.shape
        if key in shape.attributes:
            entry = self.find_own(key)
            if not (isinstance(entry, int) and entry & WRITABLE):
                return False
        elif key not in self.props:
            if not shape.extensible:
                return False
            if shape.shared is not None and shape.attributes:
                write_barrier(self)
                shape.attributes[key] = ALL_ATTRIBUTES
        if open_logs:
            write_barrier(self, key)
        if shape.child_shapes:
            shape.invalidate(key)
        self.props[key] = value
        return True

    def create_data_property(self, key: Key, value: Value) -> bool:
        if self.shape.shared is None and key not in self.shape.attributes:
            if open_logs:
                write_barrier(self, key)
            self.props[key] = value
            return True
        return self.define_own(key, Descriptor.data(value))

    def restrict_plain(self, flags: int) -> None:
        """Seal or freeze, in one step, an object whose properties are all plain: each gets these attributes."""
        write_barrier(self)
        shape = self.own_shape()
        shape.extensible = False
        shape.settable.clear()
        shape.attributes = dict.fromkeys(self.props, flags)
        for key in list(shape.cached_keys):
            shape.invalidate(key)

    def is_plainly_restricted(self, seal_only: bool) -> bool:
        """Whether this is an ordinary frozen, or sealed, object of data properties. False leaves the question open."""
        shape, allowed = self.shape, _SEALED_FLAGS if seal_only else _FROZEN_FLAGS
        has_flags = shape.attributes or not self.props
        return bool(has_flags) and not shape.extensible and allowed.issuperset(shape.attributes.values())

    # Storage. These check nothing: they are for building objects, and for the methods above.

    def define(self, key: Key, value: Value, flags: int = ALL_ATTRIBUTES) -> None:
        self._set_attributes(key, flags)
        self.props[key] = value

    def define_accessor(self, key: Key, getter: Value, setter: Value, flags: int = CONFIGURABLE) -> None:
        self.define_absent(key, Accessor(getter, setter, flags))

    def define_absent(self, key: Key, entry: Accessor | Deferred) -> None:
        """Define a property that has no value in `props`."""
        self._set_attributes(key, entry)
        self.shape.inherited = NOTHING  # a miss in `props` no longer means that the property is inherited
        if key in self.props:
            del self.props[key]

    def define_deferred(self, entries: Mapping[Key, Deferred]) -> None:
        """Add many new properties at once."""
        if open_logs:
            write_barrier(self)
        shape = self.own_shape()
        self._list_all_keys()
        shape.attributes.update(entries)
        shape.has_no_enumerable_keys = False
        shape.inherited = NOTHING
        for key in list(shape.cached_keys):
            shape.invalidate(key)

    def find_own(self, key: Key) -> int | Accessor | None:
        """The flags of a data property, whose value is then in `props`; or an accessor; or None."""
        entry = self.shape.attributes.get(key)
        if entry is None:
            return ALL_ATTRIBUTES if key in self.props else None
        if not isinstance(entry, Deferred):
            return entry
        if key not in self.props:
            if entry.is_timeless:
                built = timeless(entry.build, self, self) if open_logs else entry.build(self)
            else:
                built = entry.build(self)
                write_barrier(self)
            if isinstance(built, Accessor):
                self.own_shape().attributes[key] = built
                announce_built(self, key, built)
                return built
            self.store_built(key, built)
        return entry.flags

    def store_built(self, key: Key, value: Value) -> None:
        """Give a deferred property its value. Unless that is timeless, the caller takes the write barrier."""
        dict.__setitem__(self.props, key, value)
        announce_built(self, key, value)

    def own_shape(self) -> Shape:
        """The object's private shape, copied from the shared one on first use. Only a private shape may change."""
        if self.shape.shared is None:
            self.leave_fast_mode()
            self.shape = self.shape.private_copy()
            if self.shape.attributes:
                self._list_all_keys()
        return self.shape

    def leave_fast_mode(self) -> None:
        """Move the properties of an object in fast mode to `props`."""

    def _set_attributes(self, key: Key, entry: int | Accessor | Deferred) -> None:
        if open_logs:
            write_barrier(self)
        shape = self.shape
        if entry == ALL_ATTRIBUTES and shape.shared is None and key not in shape.attributes:
            return
        shape = self.own_shape()
        shape.settable.discard(key)
        shape.invalidate(key)
        if shape.attributes:
            shape.attributes[key] = entry
        elif entry != ALL_ATTRIBUTES:
            self._list_all_keys()
            shape.attributes[key] = entry

    def _list_all_keys(self) -> None:
        """The `attributes` of a private shape, unless empty, list every key, to keep all properties in one order."""
        for key in self.props:
            self.shape.attributes.setdefault(key, ALL_ATTRIBUTES)

    def is_exotic_key(self, key: object) -> bool:
        """Whether the class has its own rules for the key, which must then stay out of the inline caches."""
        return False

    def forwards_to(self, operation: str) -> JSObject | None:
        """The target of a bound function or a proxy. A revoked proxy throws, naming the operation."""
        return None

    def has_elements(self) -> bool:
        """Whether this object, as a prototype, may affect the lookup of an integer key."""
        return any(type(key) is int for key in (*self.props, *self.shape.attributes))


MAX_ARRAY_INDEX = 2**32 - 2
_FROZEN_FLAGS = frozenset((NO_ATTRIBUTES, ENUMERABLE))
_SEALED_FLAGS = _FROZEN_FLAGS | {WRITABLE, WRITABLE | ENUMERABLE}


class SlottedObject(JSObject):
    """An ordinary object that was made in fast mode, and may have left it since."""

    __slots__ = ()


class ExoticObject(JSObject):
    """An object that keeps some of its properties outside `props`.

    A subclass says which in `is_exotic_key`, and overrides `get_own`, `define_own`, `delete` and `own_keys`.
    Everything else follows from those here, and can be overridden for speed.
    """

    __slots__ = ()

    is_exotic = True

    def has(self, key: Key) -> bool:
        return self.has_own(key) or ((holder := _next_to_ask(self.shape.proto, key)) is not None and holder.has(key))

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        if self.is_exotic_key(key):
            own = self.get_own(key)
            if own is not None and own.value is not EMPTY:
                return own.value
        return JSObject.get(self, key, receiver)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if self.is_exotic_key(key):
            own = self.get_own(key)
            if own is not None and own.value is not EMPTY:
                target = self if receiver is EMPTY else receiver
                return bool(own.writable) and isinstance(target, JSObject) and target.receive(key, value)
        return JSObject.set(self, key, value, receiver)

    def has_own(self, key: Key) -> bool:
        return self.get_own(key) is not None if self.is_exotic_key(key) else JSObject.has_own(self, key)

    def is_enumerable(self, key: Key) -> bool:
        if not self.is_exotic_key(key):
            return JSObject.is_enumerable(self, key)
        own = self.get_own(key)
        return own is not None and bool(own.enumerable)

    def receive(self, key: Key, value: Value) -> bool:
        if not self.is_exotic_key(key):
            return JSObject.receive(self, key, value)
        own = self.get_own(key)
        if own is None:
            return self.define_own(key, Descriptor.data(value))
        return bool(own.writable) and self.define_own(key, Descriptor(value))

    def create_data_property(self, key: Key, value: Value) -> bool:
        if self.is_exotic_key(key):
            return self.define_own(key, Descriptor.data(value))
        return JSObject.create_data_property(self, key, value)

    def has_elements(self) -> bool:
        return True


def is_ordinary(value: Value) -> bool:
    """Whether this is an object with no internal slots and no exotic behaviour, as a literal or `new` makes it."""
    return type(value) is JSObject or isinstance(value, SlottedObject)


def is_callable(value: Value) -> bool:
    return isinstance(value, JSObject) and value.call is not None


def is_constructor(value: Value) -> bool:
    return isinstance(value, JSObject) and value.construct is not None


def peek(start: JSObject, key: Key) -> Value:
    """The value of an ordinary data property, own or inherited, or None. It runs no JavaScript."""
    holder: JSObject | None = start
    while holder is not None:
        if holder.find_own(key) is not None:
            return holder.props.get(key)
        holder = holder.shape.proto
    return None


def _next_to_ask(holder: JSObject | None, key: Key) -> JSObject | None:
    """Pass over the prototypes that have nothing to say of a key, so that a long chain of them needs no recursion."""
    while holder is not None and key not in holder.props and key not in holder.shape.attributes:
        if holder.is_exotic and holder.is_exotic_key(key):
            if (above := holder.shape.proto) is not None and above.shape.proto is not None:
                reserve_stack()
            break
        holder = holder.shape.proto
    return holder
