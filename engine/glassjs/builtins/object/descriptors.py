"""Property descriptors as a program writes and reads them (ECMA-262, "The Property Descriptor Specification Type")."""

from __future__ import annotations

from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.objects import JSObject, is_callable, is_ordinary
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value

_FIELDS = "enumerable", "configurable", "value", "writable", "get", "set"  # in the order in which they are read
_ROLES = {"get": "Getter", "set": "Setter"}


def to_descriptor(source: Value) -> Descriptor:
    """ToPropertyDescriptor."""
    if not isinstance(source, JSObject):
        raise type_error(f"Property description must be an object: {describe(source)}")
    fields = source.props if _has_only_own_fields(source) else _read_fields(source)
    descriptor = Descriptor(fields.get("value", EMPTY))
    if "writable" in fields:
        descriptor.writable = to_boolean(fields["writable"])
    if "enumerable" in fields:
        descriptor.enumerable = to_boolean(fields["enumerable"])
    if "configurable" in fields:
        descriptor.configurable = to_boolean(fields["configurable"])
    if "get" not in fields and "set" not in fields:
        return descriptor
    if "get" in fields:
        descriptor.getter = _checked("get", fields["get"])
    if "set" in fields:
        descriptor.setter = _checked("set", fields["set"])
    if "value" in fields or "writable" in fields:
        raise type_error(
            "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute, "
            + describe(source)
        )
    return descriptor


def _has_only_own_fields(source: JSObject) -> bool:
    """Whether `props` has all the fields: the object is plain, and its one prototype, if any, has none of them."""
    if not is_ordinary(source) or source.shape.attributes:
        return False
    proto = source.shape.proto
    return proto is None or (
        proto.shape.proto is None
        and not proto.is_exotic_key("value")
        and proto.shape.attributes.keys().isdisjoint(_FIELDS)
        and proto.props.keys().isdisjoint(_FIELDS)
    )


def _read_fields(source: JSObject) -> dict[str, Value]:
    return {name: _checked(name, source.get(name)) for name in _FIELDS if source.has(name)}


def _checked(name: str, value: Value) -> Value:
    if name in _ROLES and value is not None and not is_callable(value):
        raise type_error(f"{_ROLES[name]} must be a function: {describe(value)}")
    return value


def from_descriptor(realm: Realm, descriptor: Descriptor | None) -> JSObject | None:
    """FromPropertyDescriptor."""
    if descriptor is None:
        return None
    fields = (  # each with what stands for its absence
        ("value", descriptor.value, EMPTY),
        ("writable", descriptor.writable, None),
        ("get", descriptor.getter, EMPTY),
        ("set", descriptor.setter, EMPTY),
        ("enumerable", descriptor.enumerable, None),
        ("configurable", descriptor.configurable, None),
    )
    return realm.new_object({name: value for name, value, absent in fields if value is not absent})
