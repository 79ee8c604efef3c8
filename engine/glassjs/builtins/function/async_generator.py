"""AsyncGeneratorFunction, and the prototypes of async iterators and generators (ECMA-262, "AsyncGenerator Objects")."""

from __future__ import annotations

from glassjs.builtins.function.kinds import declare_function_kind
from glassjs.runtime import symbols
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, catches_throws, make_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.operations import get_method
from glassjs.runtime.promises import Promise, Reaction, to_promise
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import Value
from glassjs.vm.async_generators import AsyncGenerator
from glassjs.vm.frames import NEXT, RETURN, THROW

iterator_prototype = Intrinsic("AsyncIteratorPrototype")
prototype = Intrinsic("AsyncGeneratorPrototype", "AsyncIteratorPrototype")
declare_function_kind("AsyncGeneratorFunction", "async function*", prototype)


@iterator_prototype.method(symbols.ASYNC_ITERATOR, 0)
def async_iterator(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return this


class _Disposed(Reaction):
    __slots__ = ("promise",)

    def __init__(self, promise: Promise) -> None:
        self.promise = promise

    def run(self) -> Outcome:
        if self.fulfilled:
            self.promise.resolve(None)
        else:
            self.promise.reject(self.value)
        return None


@iterator_prototype.method(symbols.ASYNC_DISPOSE, 0)
@catches_throws
def async_dispose(fn: NativeFunction, this: Value, *_: Value) -> Value:
    promise = Promise(fn.realm)
    try:
        method = get_method(this, "return")
        if method is None:
            promise.resolve(None)
        else:
            to_promise(fn.realm, method.call(method, this)).subscribe(_Disposed(promise))
    except Throw as throw:
        promise.reject_with(throw)
    return promise


def _declare_demand(mode: str) -> None:
    @prototype.delegating_method(mode, 1)
    def enqueue(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Outcome:
        if type(this) is AsyncGenerator:
            return this.enqueue(mode, value)
        promise = Promise(fn.realm)
        promise.reject(make_error("TypeError", f"{mode} method called on incompatible receiver {describe(this)}"))
        return promise


for _mode in NEXT, RETURN, THROW:
    _declare_demand(_mode)
prototype.tag("AsyncGenerator")
