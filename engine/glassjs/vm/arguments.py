"""The `arguments` object (ECMA-262, "Arguments Exotic Objects")."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from glassjs.runtime import symbols
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import (
    ALL_ATTRIBUTES,
    NO_ATTRIBUTES,
    WRITABLE_CONFIGURABLE,
    Accessor,
    Attributes,
    Deferred,
    Descriptor,
)
from glassjs.runtime.values import EMPTY, Key, Value
from glassjs.vm.closures import Closure
from glassjs.vm.environment import Cell

_ITERATOR = Deferred(
    lambda arguments: arguments.function.realm.builtin("Array.prototype", "values"), WRITABLE_CONFIGURABLE
)


def _poisoned_callee(arguments: Arguments) -> Accessor:
    thrower = arguments.function.realm.intrinsic("ThrowTypeError")
    return Accessor(thrower, thrower, NO_ATTRIBUTES)


class Arguments(JSObject):
    """The unmapped `arguments` of strict code: an ordinary object."""

    __slots__ = ("function",)

    inspected_as = "arguments"
    class_name = "Arguments"
    preset: ClassVar[Attributes] = {
        "length": WRITABLE_CONFIGURABLE,
        "callee": Deferred(_poisoned_callee, NO_ATTRIBUTES),
        symbols.ITERATOR: _ITERATOR,
    }

    def __init__(self, function: Closure, values: Sequence[Value]) -> None:
        JSObject.__init__(self, function.loaded.realm.object_prototype, dict(enumerate(values)))
        self.props["length"] = len(values)
        self.function = function


class SloppyArguments(Arguments):
    """The `arguments` of sloppy code that cannot observe whether it aliases the parameters. It does not."""

    __slots__ = ()

    preset: ClassVar[Attributes] = {
        **Arguments.preset,
        "callee": Deferred(lambda self: self.function, WRITABLE_CONFIGURABLE),
    }


class MappedArguments(SloppyArguments, ExoticObject):
    """An `arguments` that aliases the parameters. `mapped` holds each parameter's cell and the property's flags."""

    __slots__ = ("mapped",)

    def __init__(self, function: Closure, values: Sequence[Value], cells: Sequence[Cell]) -> None:
        super().__init__(function, values)
        last_with_name = {cell: index for index, cell in enumerate(cells)}
        self.mapped = {index: (cell, ALL_ATTRIBUTES) for cell, index in last_with_name.items() if index < len(values)}
        for index in self.mapped:
            del self.props[index]

    def is_exotic_key(self, key: object) -> bool:
        return key in self.mapped

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        return (
            self.mapped[key][0].value if type(key) is int and key in self.mapped else JSObject.get(self, key, receiver)
        )

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if type(key) is int and key in self.mapped and (receiver is EMPTY or receiver is self):
            if open_logs:
                write_barrier(self.mapped[key][0])
            self.mapped[key][0].value = value  # a mapped property is always writable
            return True
        return ExoticObject.set(self, key, value, receiver)

    def get_own(self, key: Key) -> Descriptor | None:
        if type(key) is not int or key not in self.mapped:
            return JSObject.get_own(self, key)
        cell, flags = self.mapped[key]
        return Descriptor.data(cell.value, flags)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if type(key) is not int or key not in self.mapped:
            return JSObject.define_own(self, key, descriptor)
        current = self.get_own(key)
        if not descriptor.is_compatible(current, True):
            return False
        write_barrier(self)
        result, (cell, _) = descriptor.over(current), self.mapped.pop(key)
        if result.is_accessor:
            self.define_accessor(key, result.getter, result.setter, result.flags)
            return True
        write_barrier(cell)
        cell.value = result.value
        if result.writable:
            self.mapped[key] = cell, result.flags
        else:
            self.define(key, result.value, result.flags)
        return True

    def delete(self, key: Key) -> bool:
        if type(key) is not int or key not in self.mapped:
            return JSObject.delete(self, key)
        own = self.get_own(key)
        write_barrier(self)
        return bool(own and own.configurable and self.mapped.pop(key))

    def own_keys(self) -> list[Key]:
        keys = JSObject.own_keys(self)
        indices = sorted([*self.mapped, *(key for key in keys if type(key) is int)])
        return [*indices, *(key for key in keys if type(key) is not int)]
