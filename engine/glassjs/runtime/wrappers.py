"""The objects that wrap primitive values."""

from __future__ import annotations

from typing import ClassVar

from glassjs.runtime.agent import reserve
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import ENUMERABLE, NO_ATTRIBUTES, Attributes, Descriptor
from glassjs.runtime.values import Key, Value


class Wrapper(JSObject):
    """A Symbol or BigInt object, and the base of the others."""

    __slots__ = ("value",)

    inspected_as = "wrapper"

    def __init__(self, proto: JSObject | None, value: Value) -> None:
        JSObject.__init__(self, proto)
        self.value = value


class BooleanObject(Wrapper):
    __slots__ = ()
    class_name = "Boolean"


class NumberObject(Wrapper):
    __slots__ = ()
    class_name = "Number"


class StringObject(Wrapper, ExoticObject):
    __slots__ = ()
    class_name = "String"
    preset: ClassVar[Attributes] = {"length": NO_ATTRIBUTES}

    def __init__(self, proto: JSObject | None, value: str) -> None:
        Wrapper.__init__(self, proto, value)
        self.props["length"] = len(value)

    def is_exotic_key(self, key: object) -> bool:
        return type(key) is int and key < len(self.value)

    def get_own(self, key: Key) -> Descriptor | None:
        return Descriptor.data(self.value[key], ENUMERABLE) if self.is_exotic_key(key) else JSObject.get_own(self, key)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if self.is_exotic_key(key):
            return descriptor.is_compatible(self.get_own(key), False)
        return JSObject.define_own(self, key, descriptor)

    def delete(self, key: Key) -> bool:
        return not self.is_exotic_key(key) and JSObject.delete(self, key)

    def own_keys(self) -> list[Key]:
        reserve(40 * len(self.value))
        return [*range(len(self.value)), *JSObject.own_keys(self)]
