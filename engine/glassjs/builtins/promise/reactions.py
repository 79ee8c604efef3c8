"""Promise reactions: `then`, `catch` and `finally`."""

from __future__ import annotations

from glassjs.builtins.promise.capability import (
    Capability,
    is_rejecting_function,
    new_capability,
    promise_resolve,
    reject_through,
    rejection_of,
    require_receiver,
)
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.record import record
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction, call_delegate, nested
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import invoke, species_constructor
from glassjs.runtime.promises import REJECTED, Promise, Reaction, ResolvingFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call, Outcome, Then
from glassjs.runtime.values import Value

methods = Members()


class ThenReaction(Reaction):
    """Runs a handler, and as its continuation settles the derived `promise`."""

    __slots__ = ("source", "on_fulfilled", "on_rejected", "promise", "capability")

    catches = True

    def __init__(
        self, source: Promise, on_fulfilled: Value, on_rejected: Value, promise: Value, capability: Capability | None
    ) -> None:
        self.source = source
        self.on_fulfilled = on_fulfilled
        self.on_rejected = on_rejected
        self.promise = promise
        self.capability = capability  # None for a plain promise, which is settled directly

    def leads_to(self) -> Value:
        return self.on_fulfilled.claim.promise if type(self.on_fulfilled) is ResolvingFunction else self.promise

    def run(self) -> Outcome:
        handler = self.on_fulfilled if self.fulfilled else self.on_rejected
        if not is_callable(handler):
            return self.returned(self.value) if self.fulfilled else self.threw(rejection_of(self.source))
        if not self.fulfilled and is_rejecting_function(handler):
            reject_through(handler, rejection_of(self.source))
            return self.returned(None)
        return Then(Call(handler, None, (self.value,)), self)

    def returned(self, value: Value) -> Outcome:
        return self.promise.resolve(value) if self.capability is None else Call(self.capability.resolve, None, (value,))

    def threw(self, throw: Throw) -> Outcome:
        return self.promise.reject_with(throw) if self.capability is None else self.capability.fail(throw)


@methods.method("then", 2)
def then(fn: NativeFunction, this: Value, on_fulfilled: Value = None, on_rejected: Value = None, *_: Value) -> Value:
    if not isinstance(this, Promise):
        raise incompatible_receiver("Promise.prototype.then", this)
    species = species_constructor(this, fn.realm.intrinsic("Promise"))
    return derive(fn.realm, this, species, on_fulfilled, on_rejected)


def derive(realm: Realm, source: Promise, species: JSObject, on_fulfilled: Value, on_rejected: Value) -> JSObject:
    """The rest of `then`, once the constructor of its result is known."""
    capability = None if species is realm.intrinsic("Promise") else new_capability(realm, species)
    promise = Promise(realm) if capability is None else capability.promise
    source.subscribe(ThenReaction(source, on_fulfilled, on_rejected, promise, capability))
    return promise


@methods.method("catch", 1)
def catch(fn: NativeFunction, this: Value, on_rejected: Value = None, *_: Value) -> Value:
    return nested(invoke, this, "then", None, on_rejected)


@methods.method("finally", 1)
def promise_finally(fn: NativeFunction, this: Value, on_finally: Value = None, *_: Value) -> Value:
    source = require_receiver(this, "Promise.prototype.finally")
    species = species_constructor(source, fn.realm.intrinsic("Promise"))
    handlers = [
        FinallyHandler(fn.realm, source, species, on_finally, rethrows) if is_callable(on_finally) else on_finally
        for rethrows in (False, True)
    ]
    return nested(invoke, source, "then", *handlers)


class FinallyHandler(NativeFunction):
    """Calls the callback of `finally`, waits for its result, and then repeats the outcome of the source."""

    __slots__ = ("source", "species", "callback", "rethrows")

    def __init__(self, realm: Realm, source: JSObject, species: JSObject, callback: JSObject, rethrows: bool) -> None:
        super().__init__(realm, call_delegate, "", 1)
        self.delegate = _run_finally
        self.source = source
        self.species = species
        self.callback = callback
        self.rethrows = rethrows


def _run_finally(fn: FinallyHandler, this: Value, value: Value = None, *_: Value) -> Outcome:
    return Then(Call(fn.callback, None), _AfterFinally(fn, value))


@record
class _AfterFinally:
    handler: FinallyHandler
    value: Value

    catches = False

    def returned(self, value: Value) -> Outcome:
        handler = self.handler
        return invoke(promise_resolve(handler.realm, handler.species, value), "then", _Repeat(handler, self.value))

    def threw(self, throw: Throw) -> Outcome:
        raise throw


class _Repeat(NativeFunction):
    __slots__ = ("handler", "value")

    def __init__(self, handler: FinallyHandler, value: Value) -> None:
        super().__init__(handler.realm, _call_repeat)
        self.handler = handler
        self.value = value


def _call_repeat(fn: _Repeat, this: Value, *_: Value) -> Value:
    if not fn.handler.rethrows:
        return fn.value
    source = fn.handler.source
    if isinstance(source, Promise) and source.state is REJECTED and source.value is fn.value:
        raise rejection_of(source)
    raise Throw(fn.value)
