"""The Set object: a table whose keys are its values."""

from __future__ import annotations

from glassjs.builtins.collections.ordered_table import IRREGULAR, Table, canonical, token
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.runtime.barrier import open_logs
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value


class SetObject(Table):
    __slots__ = ()

    constructor_name = "Set"

    def __init__(self, proto: JSObject) -> None:
        Table.__init__(self, proto, False)

    def add(self, key: Value) -> None:
        if open_logs:
            self.before_put(key)
        keys = self.keys
        is_irregular = type(key) in IRREGULAR
        if self.positions.setdefault(token(key) if is_irregular else key, len(keys)) == len(keys):
            keys.append(canonical(key) if is_irregular else key)


def this_set(this: Value, method: str) -> SetObject:
    if not isinstance(this, SetObject):
        raise incompatible_receiver(f"Set.prototype.{method}", this)
    return this
