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

    def add(self, value: object, hint: str) -> str:
        name = self._names.get(id(value))
        if name is None:
            name = self._names[id(value)] = self.fresh(hint)
            self.values[name] = value
        return name

    def fresh(self, hint: str) -> str:
        return hint if hint not in self.values and hint not in RUNTIME_HELPERS else f"{hint}_{len(self.values)}"
