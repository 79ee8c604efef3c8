"""The resources of a block with `using`, or of a DisposableStack (ECMA-262, "Operations on Disposable Objects")."""

from __future__ import annotations

from glassjs.record import record
from glassjs.runtime import symbols
from glassjs.runtime.agent import current_realm, reserve_stack
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import Throw, catches_throws, make_error, type_error
from glassjs.runtime.functions import forward
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import get_method
from glassjs.runtime.promises import Promise
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.values import EMPTY, Value, is_nullish


@record
class Resource:
    value: Value
    method: Value  # None for `await using x = null`, which only needs an await
    is_async: bool
    wraps_sync: bool = False  # the method is `Symbol.dispose`, standing in for `Symbol.asyncDispose`
    arguments: tuple[Value, ...] = ()


class Resources:
    __slots__ = ("stack", "failure", "needs_await", "has_awaited", "done")

    def __init__(self) -> None:
        self.stack: list[Resource] = []
        self.failure: Throw | None = None
        self.needs_await = self.has_awaited = self.done = False

    def add(self, value: Value, is_async: bool) -> None:
        if is_nullish(value):
            if is_async:
                self.stack.append(Resource(None, None, True))
            return
        if not isinstance(value, JSObject):
            raise type_error(f"{quote(value)} is not an object, so it cannot be disposed of")
        async_method = get_method(value, symbols.ASYNC_DISPOSE) if is_async else None
        method = async_method or get_method(value, symbols.DISPOSE)
        if method is None:
            raise type_error(f"{quote(value)} has no Symbol.{'asyncDispose' if is_async else 'dispose'} method")
        self.stack.append(Resource(value, method, is_async, is_async and async_method is None))

    def fail(self, throw: Throw) -> None:
        """Record an error. A later error suppresses an earlier one."""
        if self.failure is not None:
            error = make_error("SuppressedError", None)
            error.define("error", throw.value, WRITABLE_CONFIGURABLE)
            error.define("suppressed", self.failure.value, WRITABLE_CONFIGURABLE)
            throw = Throw(error)
        self.failure = throw

    @catches_throws
    def advance(self) -> Value:
        """Dispose, last first, up to a value to await, and return that value. At the end, return EMPTY or throw."""
        while self.stack:
            if not self.stack[-1].is_async and self.needs_await and not self.has_awaited:
                self.needs_await = False
                return None
            resource = self.stack.pop()
            if resource.method is None:
                self.needs_await = True
                continue
            try:
                result = _dispose(resource)
            except Throw as throw:
                self.fail(throw)
                continue
            if resource.is_async:
                self.has_awaited = True
                return result
        if self.needs_await and not self.has_awaited:
            self.has_awaited = True
            return None
        self.done = True
        if self.failure is not None:
            raise self.failure
        return EMPTY


@catches_throws
def _dispose(resource: Resource) -> Value:
    reserve_stack()
    method = resource.method
    if not resource.wraps_sync:
        return forward(method.call, method, resource.value, resource.arguments)
    promise = Promise(current_realm())
    try:
        method.call(method, resource.value)
        promise.resolve(None)
    except Throw as throw:
        promise.reject_with(throw)
    return promise
