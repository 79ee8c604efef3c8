"""`process.env`: a copy of the environment, whose values are always strings."""

from __future__ import annotations

import os

from glassjs.runtime.conversions import to_key, to_string
from glassjs.runtime.effects import effect
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Key, Symbol
from glassjs.text import to_units


@effect("process.environment", is_harmless=True)
def _variables() -> tuple[tuple[str, str], ...]:
    return tuple(os.environ.items())


class Environment(ExoticObject):
    __slots__ = ("variables",)

    def __init__(self, realm: Realm) -> None:
        JSObject.__init__(self, realm.object_prototype)
        variables = realm.agent.host.effect(_variables)
        self.variables = {to_key(to_units(name)): to_units(value) for name, value in variables}

    def is_exotic_key(self, key: object) -> bool:
        return type(key) is not Symbol

    def get_own(self, key: Key) -> Descriptor | None:
        return Descriptor.data(self.variables[key]) if key in self.variables else None

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        if descriptor.value is EMPTY or type(key) is Symbol:
            return False
        self.variables[key] = to_string(descriptor.value)
        return True

    def delete(self, key: Key) -> bool:
        self.variables.pop(key, None)
        return True

    def own_keys(self) -> list[Key]:
        return list(self.variables)
