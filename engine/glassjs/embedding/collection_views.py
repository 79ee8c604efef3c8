"""Python views of collections: a Map as a mapping, and a Set as a set."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableSet
from typing import Any

from glassjs.builtins.array.elements import polled
from glassjs.embedding.views import VIEW_BYTES, MappingView, PlainView, View
from glassjs.runtime.values import EMPTY, Value


def _entries(view: View) -> list[tuple[Any, Any]]:
    entries, convert = view._target.entries_list(), view._sandbox.to_python
    indices = polled(range(len(entries)), 2 * VIEW_BYTES)
    return [(convert(entries[index][0]), convert(entries[index][1])) for index in indices]


def _known(view: View, key: Any) -> Value:
    """Convert a key for a lookup. A key that has no JavaScript form is in no Map or Set."""
    try:
        return view._sandbox.to_javascript(key)
    except TypeError:
        return EMPTY


class JSMap(PlainView, MappingView):
    """A Map, as a mapping of its entries."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self._target.positions)

    _js_items = _entries

    def _js_keys(self) -> list[Any]:
        return [key for key, _ in _entries(self)]

    def _js_has(self, key: Any) -> bool:
        return bool(self._target.contains(_known(self, key)))

    def _js_get(self, key: Any) -> Any:
        value = self._target.lookup(_known(self, key))
        return value if value is EMPTY else self._sandbox.to_python(value)

    def _js_set(self, key: Any, value: Any) -> None:
        self._target.put(self._sandbox.to_javascript(key), self._sandbox.to_javascript(value))

    def _js_delete(self, key: Any) -> bool:
        return bool(self._target.remove(_known(self, key)))


class JSSet(PlainView, MutableSet[Any]):
    """A Set, as a set."""

    __slots__ = ()

    def __len__(self) -> int:
        return len(self._target.positions)

    def __iter__(self) -> Iterator[Any]:
        return (item for item, _ in self._sandbox.enter(self._js_items))

    def __contains__(self, item: object) -> bool:
        return self._sandbox.enter(self._js_has, item)

    def add(self, value: Any) -> None:
        self._sandbox.enter(self._js_add, value)

    def discard(self, value: Any) -> None:
        self._sandbox.enter(self._js_delete, value)

    def _js_items(self) -> list[tuple[Any, Any]]:
        return _entries(self)

    def _js_has(self, item: object) -> bool:
        return bool(self._target.contains(_known(self, item)))

    def _js_add(self, value: Any) -> None:
        self._target.add(self._sandbox.to_javascript(value))

    def _js_delete(self, value: Any) -> None:
        self._target.remove(_known(self, value))

    @classmethod
    def _from_iterable(cls, items: Iterable[Any]) -> Any:
        """Builds the results of `&` and `|`."""
        return set(items)
