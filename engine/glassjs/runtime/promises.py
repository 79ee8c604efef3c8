"""Promises as the language itself needs them, for `await` and modules. `builtins/promise/` has the rest."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Final

from glassjs.record import record
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import ErrorObject, Throw, catches_throws, make_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.jobs import Job
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.stack import DEFAULT_TRACE_LIMIT, CallSite, call_sites, capture_stack
from glassjs.runtime.trampoline import Call, Outcome, Then
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm

PENDING: Final = "pending"
FULFILLED: Final = "fulfilled"
REJECTED: Final = "rejected"

_LONGEST_WAIT = 200  # promises that an async stack trace follows; a chain may be long, or a cycle


class Reaction(Job):
    """A promise reaction: it waits on a promise, then runs as a job with the outcome in `fulfilled` and `value`."""

    __slots__ = ("fulfilled", "value", "async_context")

    fulfilled: bool
    value: Value
    promise: Value = None  # a subclass that settles a promise has a slot of this name

    def leads_to(self) -> Value:
        """The promise that this reaction eventually settles, if there is one."""
        return self.promise

    def suspended_site(self) -> CallSite | None:
        return None

    def awaiting_sites(self) -> Iterator[CallSite]:
        """Like V8's async stack traces, this follows a promise only if it has exactly one reaction."""
        reaction = self
        for _ in range(_LONGEST_WAIT):
            promise = reaction.leads_to()
            if not isinstance(promise, Promise) or len(promise.reactions) != 1:
                return
            (reaction,) = promise.reactions
            if (site := reaction.suspended_site()) is not None:
                yield site


class Promise(JSObject):
    __slots__ = ("realm", "state", "value", "reactions", "handled", "trace")

    inspected_as = "promise"

    def __init__(self, realm: Realm, proto: JSObject | None = None) -> None:
        JSObject.__init__(
            self, proto or realm.intrinsics.get("Promise.prototype") or realm.intrinsic("Promise.prototype")
        )
        self.realm = realm
        self.state: str = PENDING
        self.value: Value = None
        self.reactions: list[Reaction] = []
        self.handled = False
        self.trace: tuple[CallSite, ...] | None = None  # of the throw that rejected it

    @catches_throws
    def resolve(self, resolution: Value) -> None:
        """Fulfil the promise, or have it follow a thenable. Call this or `reject` once."""
        if not isinstance(resolution, JSObject):
            self._settle(FULFILLED, resolution)
            return
        if resolution is self:
            self.reject(make_error("TypeError", f"Chaining cycle detected for promise {describe(self)}"))
            return
        try:
            then = get_named(resolution, "then")
        except Throw as throw:
            self.reject_with(throw)
            return
        if is_callable(then):
            agent = self.realm.agent
            agent.jobs.append(FollowThenable(self, resolution, then, agent.async_context))
        else:
            self._settle(FULFILLED, resolution)

    def reject(self, reason: Value) -> None:
        if not self.handled:
            has_trace = self.trace or isinstance(reason, ErrorObject)
            agent = self.realm.agent
            agent.rejections[self] = () if has_trace else capture_stack(self.realm), agent.async_context
        self._settle(REJECTED, reason)
        if self.trace is None:
            for supervisor in self.realm.agent.supervisors:
                supervisor.rejected(self)

    def reject_with(self, throw: Throw) -> None:
        write_barrier(self)
        self.trace = throw.trace
        jit = self.realm.agent.jit
        if self.trace is None and jit is not None and throw.__traceback__ and not isinstance(throw.value, ErrorObject):
            left = [*islice(jit.unwound_sites(throw.__traceback__), DEFAULT_TRACE_LIMIT)]
            if left:  # the throw went from JIT code straight to a built-in, and the interpreter has not traced it
                self.trace = tuple(islice(chain(left, call_sites(self.realm.agent)), DEFAULT_TRACE_LIMIT))
        self.reject(throw.value)

    def subscribe(self, reaction: Reaction) -> None:
        """PerformPromiseThen."""
        if open_logs:
            write_barrier(self)
        reaction.async_context = self.realm.agent.async_context
        if self.state is PENDING:
            self.reactions.append(reaction)
        else:
            if self.state is REJECTED and self.realm.agent.rejections.pop(self, None) is None and not self.handled:
                self.realm.agent.host.rejection_handled(self)
            self._enqueue(reaction)
        self.handled = True

    def _settle(self, state: str, value: Value) -> None:
        if open_logs:
            write_barrier(self)
        self.state, self.value = state, value
        if self.reactions:
            for reaction in self.reactions:
                self._enqueue(reaction)
            self.reactions = []

    def _enqueue(self, reaction: Reaction) -> None:
        reaction.fulfilled, reaction.value = self.state is FULFILLED, self.value
        self.realm.agent.jobs.append(reaction)


@record
class _Claim:
    """Shared by a pair of resolving functions: the first to be called takes the promise."""

    promise: Promise | None


class ResolvingFunction(NativeFunction):
    __slots__ = ("claim", "rejects")

    def __init__(self, realm: Realm, claim: _Claim, rejects: bool) -> None:
        super().__init__(realm, _call_resolving_function, "", 1)
        self.claim = claim
        self.rejects = rejects


def _call_resolving_function(fn: ResolvingFunction, this: Value, value: Value = None, *_: Value) -> None:
    if open_logs:
        write_barrier(fn)
    promise, fn.claim.promise = fn.claim.promise, None
    if promise is not None:
        (promise.reject if fn.rejects else promise.resolve)(value)


def resolving_functions(promise: Promise) -> tuple[ResolvingFunction, ResolvingFunction]:
    claim = _Claim(promise)
    return ResolvingFunction(promise.realm, claim, False), ResolvingFunction(promise.realm, claim, True)


@record
class RejectOnThrow:
    """The continuation of a call that was handed resolving functions."""

    reject: ResolvingFunction
    result: Value = None

    catches = True

    def returned(self, value: Value) -> Outcome:
        return self.result

    def threw(self, throw: Throw) -> Outcome:
        write_barrier(self.reject)
        promise, self.reject.claim.promise = self.reject.claim.promise, None
        if promise is not None:
            promise.reject_with(throw)
        return self.result


@record
class FollowThenable(Job):
    promise: Promise
    thenable: JSObject
    then: Value
    async_context: Value

    def run(self) -> Outcome:
        resolve, reject = resolving_functions(self.promise)
        return Then(Call(self.then, self.thenable, (resolve, reject)), RejectOnThrow(reject))


def to_promise(realm: Realm, value: Value) -> Promise:
    """PromiseResolve, with the realm's own constructor."""
    if isinstance(value, Promise) and get_named(value, "constructor") is realm.intrinsic("Promise"):
        return value
    promise = Promise(realm)
    promise.resolve(value)
    return promise
