"""The globals of JIT code. The JIT chooses every name in them; none comes from the program."""

from __future__ import annotations

from typing import Any

from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Key
from glassjs.vm.jit.runtime_helpers import RUNTIME_HELPERS


class Namespace:
    def __init__(self, realm: Realm) -> None:
        self.values: dict[str, Any] = {
            "__builtins__": RUNTIME_HELPERS,
            "realm": realm,
            "agent": realm.agent,
            "valid": True,
            "budget_floor": 0,
        }
        self._names: dict[int, str] = {id(realm): "realm"}
        self.constant_properties: dict[str, tuple[JSObject, Key]] = {}  # the holder and the key of each deletable name
        self.global_names: set[str] = set()  # those of the program's globals that rules have looked up in the realm
        self._count = 0

    def add(self, value: object, hint: str) -> str:
        name = self._names.get(id(value))
        if name is None:
            name = self._names[id(value)] = self.fresh(hint)
            self.values[name] = value
        return name

    def objects(self) -> list[tuple[str, object]]:
        """What `add` has been given."""
        return [(name, self.values[name]) for name in self._names.values() if name in self.values and name != "realm"]

    def add_deletable(self, value: object, holder: JSObject, key: Key, name: str = "") -> str:
        """A name that is deleted when the value is out of date, so that the code which reads it bails out."""
        name = name or f"known{len(self.constant_properties)}"
        self.values[name], self.constant_properties[name] = value, (holder, key)
        return name

    def delete_deletable(self) -> None:
        for name in self.constant_properties:
            self.values.pop(name, None)

    def fresh(self, hint: str) -> str:
        self._count += 1
        if hint not in self.values and hint not in RUNTIME_HELPERS:
            return hint
        while f"{hint}_{self._count}" in self.values:  # code from the cache brings names of its own
            self._count += 1
        return f"{hint}_{self._count}"
