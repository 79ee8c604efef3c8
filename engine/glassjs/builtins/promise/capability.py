"""A promise of any constructor, with the functions that settle it (ECMA-262, "PromiseCapability Records")."""

from __future__ import annotations

from glassjs.record import record
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject, is_callable, is_constructor
from glassjs.runtime.promises import Promise, RejectOnThrow, ResolvingFunction, resolving_functions, to_promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value


@record
class Capability:
    promise: JSObject
    resolve: JSObject
    reject: JSObject

    def fulfil(self, value: Value) -> Value:
        return self.resolve.call(self.resolve, None, value)

    def fail(self, throw: Throw) -> Value:
        """Reject the promise. A native promise also keeps the throw's stack trace."""
        if is_rejecting_function(self.reject):
            return reject_through(self.reject, throw)
        return self.reject.call(self.reject, None, throw.value)


def is_rejecting_function(function: Value) -> bool:
    return type(function) is ResolvingFunction and function.rejects


def reject_through(function: Value, throw: Throw) -> None:
    RejectOnThrow(function).threw(throw)


def rejection_of(promise: Promise) -> Throw:
    """The throw that rejected a promise, to be passed on with its place of origin."""
    throw = Throw(promise.value)
    throw.trace = promise.trace
    return throw


class _Executor(NativeFunction):
    __slots__ = ("resolve", "reject")

    def __init__(self, realm: Realm) -> None:
        super().__init__(realm, _call_executor, "", 2)
        self.resolve: Value = None
        self.reject: Value = None


def _call_executor(fn: _Executor, this: Value, resolve: Value = None, reject: Value = None, *_: Value) -> None:
    if fn.resolve is not None or fn.reject is not None:
        raise type_error("Promise executor has already been invoked with non-undefined arguments")
    write_barrier(fn)
    fn.resolve, fn.reject = resolve, reject


def new_capability(realm: Realm, constructor: Value) -> Capability:
    """NewPromiseCapability."""
    if constructor is realm.intrinsic("Promise"):
        plain = Promise(realm)
        return Capability(plain, *resolving_functions(plain))
    if not is_constructor(constructor):
        raise type_error(f"{describe(constructor)} is not a constructor")
    executor = _Executor(realm)
    promise = constructor.construct(constructor, constructor, executor)
    if not (is_callable(executor.resolve) and is_callable(executor.reject)):
        raise type_error("Promise resolve or reject function is not callable")
    return Capability(promise, executor.resolve, executor.reject)


def promise_resolve(realm: Realm, constructor: JSObject, value: Value) -> JSObject:
    """PromiseResolve."""
    if constructor is realm.intrinsic("Promise"):
        return to_promise(realm, value)
    if isinstance(value, Promise) and get_named(value, "constructor") is constructor:
        return value
    capability = new_capability(realm, constructor)
    capability.fulfil(value)
    return capability.promise


def require_receiver(this: Value, operation: str) -> JSObject:
    if not isinstance(this, JSObject):
        raise type_error(f"{operation} called on non-object")
    return this
