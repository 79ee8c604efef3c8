"""How a built-in module is declared."""

from __future__ import annotations

from glassjs.runtime.declare import Intrinsic, Maker
from glassjs.runtime.properties import ENUMERABLE, WRITABLE_CONFIGURABLE
from glassjs.runtime.values import Key


class Exports(Intrinsic):
    """Its members are enumerable, which also makes each a named export."""

    def lazy(self, key: Key, make: Maker, flags: int = WRITABLE_CONFIGURABLE, is_timeless: bool = True) -> None:
        super().lazy(key, make, flags | ENUMERABLE if type(key) is str else flags, is_timeless)
