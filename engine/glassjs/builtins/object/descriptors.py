"""Property descriptors as a program writes and reads them (ECMA-262, "The Property Descriptor Specification Type")."""

from __future__ import annotations

from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value


def to_descriptor(source: Value) -> Descriptor:
    """ToPropertyDescriptor."""
    if not isinstance(source, JSObject):
        raise type_error(f"Property description must be an object: {describe(source)}")
    descriptor = Descriptor(
        enumerable=_read_flag(source, "enumerable"),
        configurable=_read_flag(source, "configurable"),
        value=source.get("value") if source.has("value") else EMPTY,
        writable=_read_flag(source, "writable"),
        getter=_read_function(source, "get", "Getter"),
        setter=_read_function(source, "set", "Setter"),
    )
    if descriptor.is_accessor and descriptor.is_data:
        raise type_error(
            "Invalid property descriptor. Cannot both specify accessors and a value or writable attribute, "
            + describe(source)
        )
    return descriptor


def _read_flag(source: JSObject, name: str) -> bool | None:
    return to_boolean(source.get(name)) if source.has(name) else None


def _read_function(source: JSObject, name: str, role: str) -> Value:
    if not source.has(name):
        return EMPTY
    function = source.get(name)
    if function is not None and not is_callable(function):
        raise type_error(f"{role} must be a function: {describe(function)}")
    return function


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
