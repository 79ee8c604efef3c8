"""The `Intl` object (ECMA-402, "The Intl Object"). Each service is imported when a program first touches it."""

from __future__ import annotations

from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value

intl = Intrinsic("Intl")


@intl.method("getCanonicalLocales", 1)
def get_canonical_locales(fn: NativeFunction, this: Value, locales: Value = None, *_: Value) -> Value:
    from glassjs.builtins.intl.negotiation import requested_locales

    return fn.realm.new_array([str(tag) for tag in requested_locales(locales)])


for _name in ("ListFormat",):
    intl.link(_name, _name)
intl.tag("Intl")
