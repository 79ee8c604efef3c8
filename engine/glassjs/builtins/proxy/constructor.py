"""The Proxy constructor (ECMA-262, "Proxy Objects"). It has no `prototype`."""

from __future__ import annotations

from glassjs.builtins.proxy.traps import Proxy
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.declare import Constructor
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value

constructor = Constructor("Proxy", 2)
del constructor.members["prototype"]


@constructor.construct
def construct_proxy(
    fn: NativeFunction, new_target: JSObject, target: Value = None, handler: Value = None, *_: Value
) -> Proxy:
    if not isinstance(target, JSObject) or not isinstance(handler, JSObject):
        raise type_error("Cannot create proxy with a non-object as target or handler")
    return Proxy(target, handler)


@constructor.method("revocable", 2)
def revocable(fn: NativeFunction, this: Value, target: Value = None, handler: Value = None, *_: Value) -> Value:
    proxy = construct_proxy(fn, fn, target, handler)
    return fn.realm.new_object({"proxy": proxy, "revoke": RevokeFunction(fn.realm, proxy)})


class RevokeFunction(NativeFunction):
    __slots__ = ("proxy",)

    def __init__(self, realm: Realm, proxy: Proxy) -> None:
        super().__init__(realm, _revoke)
        self.proxy: Proxy | None = proxy


def _revoke(fn: RevokeFunction, this: Value, *_: Value) -> None:
    if fn.proxy is not None:
        write_barrier(fn)
        write_barrier(fn.proxy)
        fn.proxy.target = fn.proxy.handler = None
        fn.proxy = None
