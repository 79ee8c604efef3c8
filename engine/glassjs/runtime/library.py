"""The interface of a realm's standard library. The runtime is handed a `Library`, and so imports no built-ins."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from glassjs.runtime.properties import NO_ATTRIBUTES, WRITABLE_CONFIGURABLE, Deferred
from glassjs.runtime.values import INFINITY, NAN, Key, Value

if TYPE_CHECKING:
    from glassjs.runtime.declare import Intrinsic
    from glassjs.runtime.errors import ErrorObject


class Library(ABC):
    def __init__(self, global_owners: Mapping[str, str | None]) -> None:
        """Each global property maps to the intrinsic that it is a member of, or to None if it is an intrinsic."""
        self.global_properties: dict[Key, Deferred] = {
            "globalThis": Deferred(lambda holder: holder, WRITABLE_CONFIGURABLE),
            "Infinity": Deferred(lambda holder: INFINITY, NO_ATTRIBUTES),
            "NaN": Deferred(lambda holder: NAN, NO_ATTRIBUTES),
            "undefined": Deferred(lambda holder: None, NO_ATTRIBUTES),
            **{name: _global_property(name, owner) for name, owner in global_owners.items()},
        }

    @abstractmethod
    def declaration(self, name: str) -> Intrinsic:
        """The declaration of an intrinsic object, such as "Array.prototype"."""

    @abstractmethod
    def prepare_stack(self, error: ErrorObject) -> Value:
        """The value of an error's `stack` at its first read. This may run JavaScript."""


def _global_property(name: str, owner: str | None) -> Deferred:
    if owner is None:
        return Deferred(lambda holder: holder.shape.realm.intrinsic(name), WRITABLE_CONFIGURABLE)
    return Deferred(lambda holder: holder.shape.realm.builtin(owner, name), WRITABLE_CONFIGURABLE)
