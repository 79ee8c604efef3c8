"""Typed keys for what a built-in or a host keeps for each realm, such as the last match or the event loop."""

from __future__ import annotations

from collections.abc import KeysView
from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")


class StateKey(Generic[T]):
    """Declared once, by the module that owns the state. Keys are compared by identity, so two never clash."""

    def __init__(self, description: str, *, is_incidental: bool = False) -> None:
        self.description = description
        # mere reading may set the state, so the debugger does not count that as a side effect
        self.is_incidental = is_incidental

    def __repr__(self) -> str:
        return f"StateKey({self.description!r})"


class RealmState(Protocol):
    """The type of `realm.state`: a plain dict in which each key gives the type of its value."""

    def __getitem__(self, key: StateKey[T], /) -> T: ...

    def __setitem__(self, key: StateKey[T], value: T, /) -> None: ...

    def __delitem__(self, key: StateKey[T], /) -> None: ...

    def __contains__(self, key: StateKey[T], /) -> bool: ...

    def get(self, key: StateKey[T], /) -> T | None: ...

    def setdefault(self, key: StateKey[T], default: T, /) -> T: ...

    def keys(self) -> KeysView[StateKey[Any]]: ...
