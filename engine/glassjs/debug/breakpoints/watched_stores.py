"""Write barriers for watchpoints: dicts, lists and cells that signal each write. Only watched objects get them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

from glassjs.runtime.values import Value
from glassjs.vm.environment import Cell

Signal: TypeAlias = Callable[[], None]

_DICT_WRITERS = "__delitem__ __ior__ pop popitem clear update setdefault"
_LIST_WRITERS = "__setitem__ __delitem__ __iadd__ __imul__ append extend insert pop remove clear sort reverse"


def _signalling(write: Callable[..., Any], signal: Signal) -> Callable[..., Any]:
    def method(*arguments: Any, **options: Any) -> Any:
        signal()
        return write(*arguments, **options)

    return method


def _subclass(base: type, writers: str, signal: Signal, **methods: Callable[..., Any]) -> type:
    methods |= {name: _signalling(getattr(base, name), signal) for name in writers.split()}
    return type(f"Watched{base.__name__.title()}", (base,), {"__slots__": (), "__module__": __name__, **methods})


class WatchedStores:
    """Subclasses made for one `signal`, since a `Cell` has no slot to hold a callback.

    A dict signals only for `keys`.
    """

    def __init__(self, signal: Signal, keys: set[object]) -> None:
        def set_item(props: dict[Any, Value], key: Any, value: Value) -> None:
            if key in keys:
                signal()
            dict.__setitem__(props, key, value)

        self.props: Any = _subclass(dict, _DICT_WRITERS, signal, __setitem__=set_item)
        self.items: Any = _subclass(list, _LIST_WRITERS, signal)
        self.cell: Any = _subclass(Cell, "__setattr__", signal)
