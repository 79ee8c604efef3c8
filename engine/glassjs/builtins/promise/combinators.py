"""Promise.all, allSettled, any and race. They differ only in which outcomes they collect and which end the wait."""

from __future__ import annotations

from glassjs.builtins.iterator.protocol import consume
from glassjs.builtins.promise.capability import Capability, new_capability, rejection_of, require_receiver
from glassjs.builtins.promise.reactions import derive, then
from glassjs.record import record
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import Throw, catches_throws, make_error, type_error
from glassjs.runtime.functions import NativeFunction, nested
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.iteration import get_iterator
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import invoke, require_callable, species_constructor
from glassjs.runtime.promises import Promise, Reaction, ResolvingFunction
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import EMPTY, Value

methods = Members()


@record
class Combination:
    """One call of a combinator. An outcome that it does not collect settles its promise at once."""

    realm: Realm
    capability: Capability
    collects_values: bool
    collects_reasons: bool
    results: list[Value]  # EMPTY where the outcome is still to come
    remaining: int = 1  # the iteration counts as one

    def collects(self, fulfilled: bool) -> bool:
        return self.collects_values if fulfilled else self.collects_reasons

    def collect(self, index: int, fulfilled: bool, value: Value) -> Value:
        if self.results[index] is not EMPTY:
            return None
        if self.collects_values and self.collects_reasons:
            status, key = ("fulfilled", "value") if fulfilled else ("rejected", "reason")
            value = self.realm.new_object({"status": status, key: value})
        self.results[index] = value
        self.remaining -= 1
        if self.remaining:
            return None
        return self.fulfil() if self.collects_values else self.capability.fail(self.aggregate())

    def end_iteration(self) -> None:
        self.remaining -= 1
        if not self.remaining and self.collects_values:
            self.fulfil()
        elif not self.remaining and self.collects_reasons:
            raise self.aggregate()

    def fulfil(self) -> Value:
        return self.capability.fulfil(self.realm.new_array(self.results.copy()))

    def aggregate(self) -> Throw:
        error = make_error("AggregateError", "All promises were rejected")
        error.define("errors", self.realm.new_array(self.results.copy()), WRITABLE_CONFIGURABLE)
        return Throw(error)

    def handlers(self, index: int) -> tuple[JSObject, JSObject]:
        return (
            _ElementFunction(self, index, True) if self.collects_values else self.capability.resolve,
            _ElementFunction(self, index, False) if self.collects_reasons else self.capability.reject,
        )

    def wait_for(self, element: Value, index: int) -> None:
        """Call the element's `then`; or, where that is unobservable, save making two functions and a promise."""
        self.remaining += 1
        realm, capability = self.realm, self.capability
        if not isinstance(element, Promise):
            nested(invoke, element, "then", *self.handlers(index))
            return
        method = require_callable(get_named(element, "then"))
        if not (isinstance(method, NativeFunction) and method.call is then and method.realm is realm):
            nested(method.call, method, element, *self.handlers(index))
            return
        plain = realm.intrinsic("Promise")
        species = species_constructor(element, plain)
        if species is plain and type(capability.resolve) is type(capability.reject) is ResolvingFunction:
            element.subscribe(ElementReaction(element, self, index))
        else:
            derive(realm, element, species, *self.handlers(index))


class _ElementFunction(NativeFunction):
    __slots__ = ("combination", "index", "fulfilled")

    def __init__(self, combination: Combination, index: int, fulfilled: bool) -> None:
        super().__init__(combination.realm, _call_element_function, "", 1)
        self.combination = combination
        self.index = index
        self.fulfilled = fulfilled


def _call_element_function(fn: _ElementFunction, this: Value, value: Value = None, *_: Value) -> Value:
    write_barrier(fn)
    return fn.combination.collect(fn.index, fn.fulfilled, value)


class ElementReaction(Reaction):
    __slots__ = ("source", "combination", "index", "promise")

    def __init__(self, source: Promise, combination: Combination, index: int) -> None:
        self.source = source
        self.combination = combination
        self.index = index
        self.promise = combination.capability.promise  # where an async stack trace continues

    def run(self) -> Outcome:
        combination = self.combination
        if combination.collects(self.fulfilled):
            return combination.collect(self.index, self.fulfilled, self.value)
        if self.fulfilled:
            return combination.capability.fulfil(self.value)
        return combination.capability.fail(rejection_of(self.source))


@catches_throws
def _combine(fn: NativeFunction, this: Value, iterable: Value, values: bool, reasons: bool) -> JSObject:
    constructor = require_receiver(this, f"Promise.{fn.name}")
    capability = new_capability(fn.realm, constructor)
    combination = Combination(fn.realm, capability, values, reasons, [])

    def visit(value: Value, index: int) -> None:
        combination.results.append(EMPTY)
        combination.wait_for(resolve.call(resolve, constructor, value), index)

    try:
        resolve = constructor.get("resolve")
        if not is_callable(resolve):
            raise type_error("Promise resolve or reject function is not callable")
        consume(get_iterator(iterable, fn.realm), visit, footprint=400)
        combination.end_iteration()
    except Throw as throw:
        capability.fail(throw)
    return capability.promise


@methods.method("all", 1)
def promise_all(fn: NativeFunction, this: Value, iterable: Value = None, *_: Value) -> Value:
    return _combine(fn, this, iterable, values=True, reasons=False)


@methods.method("allSettled", 1)
def all_settled(fn: NativeFunction, this: Value, iterable: Value = None, *_: Value) -> Value:
    return _combine(fn, this, iterable, values=True, reasons=True)


@methods.method("any", 1)
def promise_any(fn: NativeFunction, this: Value, iterable: Value = None, *_: Value) -> Value:
    return _combine(fn, this, iterable, values=False, reasons=True)


@methods.method("race", 1)
def race(fn: NativeFunction, this: Value, iterable: Value = None, *_: Value) -> Value:
    return _combine(fn, this, iterable, values=False, reasons=False)
