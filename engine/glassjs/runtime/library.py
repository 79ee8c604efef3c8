"""What a realm needs of its standard library. The runtime is handed one, and so imports no built-ins."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING

from glassjs.runtime.properties import FIXED, HIDDEN, Deferred
from glassjs.runtime.values import INFINITY, NAN, Key, Value

if TYPE_CHECKING:
    from glassjs.runtime.declare import Intrinsic
    from glassjs.runtime.errors import ErrorObject


class Library(ABC):
    def __init__(self, global_owners: Mapping[str, str | None]) -> None:
        """For each global property, the intrinsic that it is a member of, or None if it is an intrinsic itself."""
        self.global_properties: dict[Key, Deferred] = {
            "globalThis": Deferred(lambda holder: holder, HIDDEN),
            "Infinity": Deferred(lambda holder: INFINITY, FIXED),
            "NaN": Deferred(lambda holder: NAN, FIXED),
            "undefined": Deferred(lambda holder: None, FIXED),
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
        return Deferred(lambda holder: holder.shape.realm.intrinsic(name), HIDDEN)
    return Deferred(lambda holder: holder.shape.realm.builtin(owner, name), HIDDEN)
