"""The globals of JIT code. The JIT chooses every name in them; none comes from the program."""

from __future__ import annotations

from typing import Any

from glassjs.runtime.realm import Realm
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
        self._deletable: list[str] = []
        self._count = 0

    def add(self, value: object, hint: str) -> str:
        name = self._names.get(id(value))
        if name is None:
            name = self._names[id(value)] = self.fresh(hint)
            self.values[name] = value
        return name

    def add_deletable(self, value: object) -> str:
        """A name that is deleted when the value is out of date, so that the code which reads it bails out."""
        self._deletable.append(name := f"known{len(self._deletable)}")
        self.values[name] = value
        return name

    def delete_deletable(self) -> None:
        for name in self._deletable:
            self.values.pop(name, None)

    def fresh(self, hint: str) -> str:
        is_free = hint not in self.values and hint not in RUNTIME_HELPERS
        self._count += 1
        return hint if is_free else f"{hint}_{self._count}"
