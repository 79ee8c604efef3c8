"""Promise (ECMA-262, "Promise Objects"), on top of `runtime/promises.py`."""

from __future__ import annotations

from glassjs.builtins.promise import combinators, reactions
from glassjs.builtins.promise.capability import new_capability, promise_resolve, require_receiver
from glassjs.record import record
from glassjs.runtime.declare import Constructor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, catches_throws, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import prototype_from_constructor, require_callable
from glassjs.runtime.promises import Promise, RejectOnThrow, resolving_functions
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call, Outcome, Then
from glassjs.runtime.values import Value

constructor = Constructor("Promise", 1)
prototype = constructor.prototype


@constructor.call
def call_promise(fn: NativeFunction, this: Value, *_: Value) -> Value:
    raise type_error("Promise constructor cannot be invoked without 'new'")


@constructor.construct
@catches_throws
def construct_promise(fn: NativeFunction, new_target: JSObject, executor: Value = None, *_: Value) -> Value:
    if not is_callable(executor):
        raise type_error(f"Promise resolver {describe(executor)} is not a function")
    promise = Promise(fn.realm, prototype_from_constructor(new_target, "Promise.prototype"))
    resolve, reject = resolving_functions(promise)
    try:
        executor.call(executor, None, resolve, reject)
    except Throw as throw:
        RejectOnThrow(reject).threw(throw)
    return promise


constructor.include(combinators.methods)


@constructor.method("reject", 1)
def reject(fn: NativeFunction, this: Value, reason: Value = None, *_: Value) -> Value:
    return _rejected(fn.realm, require_receiver(this, "PromiseReject"), Throw(reason))


def _rejected(realm: Realm, species: JSObject, throw: Throw) -> JSObject:
    if species is realm.intrinsic("Promise"):
        promise = Promise(realm)
        promise.reject_with(throw)
        return promise
    capability = new_capability(realm, species)
    capability.fail(throw)
    return capability.promise


@constructor.method("resolve", 1)
def resolve(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return promise_resolve(fn.realm, require_receiver(this, "PromiseResolve"), value)


@constructor.delegating_method("try", 1)
@catches_throws
def promise_try(fn: NativeFunction, this: Value, callback: Value = None, *arguments: Value) -> Outcome:
    settle = _WrapOutcome(fn.realm, require_receiver(this, "Promise.try"))
    try:
        return Then(Call(require_callable(callback), None, arguments), settle)
    except Throw as throw:
        return settle.threw(throw)


@record
class _WrapOutcome:
    realm: Realm
    constructor: JSObject

    catches = True

    def returned(self, value: Value) -> Outcome:
        return promise_resolve(self.realm, self.constructor, value)

    def threw(self, throw: Throw) -> Outcome:
        return _rejected(self.realm, self.constructor, throw)


@constructor.method("withResolvers", 0)
def with_resolvers(fn: NativeFunction, this: Value, *_: Value) -> Value:
    made = new_capability(fn.realm, require_receiver(this, "Promise.withResolvers"))
    return fn.realm.new_object({"promise": made.promise, "resolve": made.resolve, "reject": made.reject})


constructor.species()
prototype.include(reactions.methods)
prototype.tag("Promise")
