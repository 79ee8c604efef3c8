"""The namespace object of `import * as name` (ECMA-262, "Module Namespace Exotic Objects")."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glassjs.runtime import symbols
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_key
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import ENUMERABLE, NO_ATTRIBUTES, WRITABLE, Descriptor
from glassjs.runtime.values import EMPTY, Key, Symbol, Value, same_value
from glassjs.vm.environment import Cell, uninitialized

if TYPE_CHECKING:
    from glassjs.vm.modules.records import Module


class Namespace(ExoticObject):
    __slots__ = ("module", "_bindings")

    inspected_as = "namespace"
    class_name = "Module"

    def __init__(self, module: Module) -> None:
        JSObject.__init__(self, None)
        self.module = module
        self._bindings: dict[Key, Cell] | None = None
        self.define(symbols.TO_STRING_TAG, "Module", NO_ATTRIBUTES)
        self.prevent_extensions()

    def bindings(self) -> dict[Key, Cell]:
        if self._bindings is not None:
            return self._bindings
        cells, is_final = self.module.bindings()
        bindings = {to_key(name): cell for name, cell in cells.items()}
        write_barrier(self)
        self._bindings = bindings if is_final else None
        return bindings

    def is_exotic_key(self, key: object) -> bool:
        return type(key) is not Symbol

    def has(self, key: Key) -> bool:
        return key in self.bindings() or JSObject.has_own(self, key)

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        cell = self.bindings().get(key)
        if cell is None:
            return self.props.get(key)
        if cell.value is EMPTY:
            raise uninitialized(str(key))
        return cell.value

    def get_own(self, key: Key) -> Descriptor | None:
        if key in self.bindings():
            return Descriptor.data(self.get(key), WRITABLE | ENUMERABLE)
        return JSObject.get_own(self, key)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        current = self.get_own(key)
        if current is None or descriptor.writable not in (None, current.writable):
            return False
        changes_value = descriptor.value is not EMPTY and not same_value(descriptor.value, current.value)
        return not changes_value and descriptor.is_compatible(current, False)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        return False

    def delete(self, key: Key) -> bool:
        return not self.has(key)

    def own_keys(self) -> list[Key]:
        return [*self.bindings(), symbols.TO_STRING_TAG]
