"""`Context.globals`: the global object, and in front of it the top-level `let`, `const` and `class`."""

from __future__ import annotations

from typing import Any

from glassjs.embedding.views import JSObject
from glassjs.runtime.errors import type_error
from glassjs.runtime.values import EMPTY
from glassjs.text import from_units, to_units
from glassjs.vm.environment import set_global


class GlobalScope(JSObject):
    __slots__ = ()

    def _lexical(self, key: object) -> Any:
        return self._sandbox.realm.lexicals.get(to_units(key)) if isinstance(key, str) else None

    def _js_keys(self) -> list[Any]:
        names = [from_units(name) for name in self._sandbox.realm.lexicals]
        return [name for name in dict.fromkeys([*super()._js_keys(), *names]) if self._js_has(name)]

    def _js_has(self, key: Any) -> bool:
        cell = self._lexical(key)
        return super()._js_has(key) if cell is None else cell.value is not EMPTY

    def _js_get(self, key: Any) -> Any:
        if not self._js_has(key):
            return EMPTY
        cell = self._lexical(key)
        return self._sandbox.to_python(self._target.get(self._key(key)) if cell is None else cell.value)

    def _js_set(self, key: Any, value: Any) -> None:
        if self._lexical(key) is None:
            super()._js_set(key, value)
        else:
            set_global(to_units(key), self._sandbox.to_javascript(value, to_units(key)), self._sandbox.realm, True)

    def _js_delete(self, key: Any) -> bool:
        if self._lexical(key) is not None:
            raise type_error(f"Cannot delete '{to_units(key)}', which is declared with let, const or class")
        return super()._js_delete(key)
