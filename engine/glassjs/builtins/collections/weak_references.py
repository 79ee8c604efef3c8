"""WeakRef and FinalizationRegistry (ECMA-262, "Managing Memory").

A registry never calls its callback, which the specification allows. So it remembers only its unregister tokens.
"""

from __future__ import annotations

from _weakref import ref

from glassjs.builtins.collections.weak_table import WeakTable, can_be_held_weakly
from glassjs.builtins.receivers import incompatible_receiver
from glassjs.record import record
from glassjs.runtime.agent import Agent
from glassjs.runtime.declare import Constructor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.jobs import Job
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import Value


@record
class _KeepAlive(Job):
    """A job that keeps weak targets alive while it is queued, and so at least until the running job has ended."""

    targets: set[Value]

    def run(self) -> Outcome:
        return None


class WeakRefObject(JSObject):
    __slots__ = ("reference",)

    def __init__(self, proto: JSObject, target: Value) -> None:
        JSObject.__init__(self, proto)
        self.reference = ref(target)

    def deref(self, agent: Agent) -> Value:
        target = self.reference()
        if target is None:
            return None
        if agent.host.weak_targets is not None:
            agent.host.weak_targets[id(target)] = target
        elif agent.jobs and type(last := agent.jobs[-1]) is _KeepAlive:
            last.targets.add(target)
        else:
            agent.jobs.append(_KeepAlive({target}))
        return target


class Registry(WeakTable):
    __slots__ = ()


weak_ref = Constructor("WeakRef", 1)
registry = Constructor("FinalizationRegistry", 1)


@weak_ref.construct
def construct_weak_ref(fn: NativeFunction, new_target: JSObject, target: Value = None, *_: Value) -> Value:
    if not can_be_held_weakly(target):
        raise type_error("WeakRef: invalid target")
    made = WeakRefObject(prototype_from_constructor(new_target, "WeakRef.prototype"), target)
    made.deref(fn.realm.agent)
    return made


@weak_ref.prototype.method("deref", 0)
def deref(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if not isinstance(this, WeakRefObject):
        raise incompatible_receiver("WeakRef.prototype.deref", this)
    return this.deref(fn.realm.agent)


weak_ref.prototype.tag("WeakRef")


@registry.construct
def construct_registry(fn: NativeFunction, new_target: JSObject, cleanup: Value = None, *_: Value) -> Value:
    if not is_callable(cleanup):
        raise type_error("FinalizationRegistry: cleanup must be callable")
    return Registry(prototype_from_constructor(new_target, "FinalizationRegistry.prototype"))


@registry.prototype.method("register", 2)
def register(
    fn: NativeFunction, this: Value, target: Value = None, held: Value = None, token: Value = None, *_: Value
) -> None:
    tokens = _this_registry(fn, this)
    if not can_be_held_weakly(target):
        raise type_error("FinalizationRegistry.prototype.register: invalid target")
    if target is held:
        raise type_error("FinalizationRegistry.prototype.register: target and holdings must not be same")
    if token is not None:
        tokens.put(_checked_token(token), True)


@registry.prototype.method("unregister", 1)
def unregister(fn: NativeFunction, this: Value, token: Value = None, *_: Value) -> Value:
    return _this_registry(fn, this).remove(_checked_token(token))


def _this_registry(fn: NativeFunction, this: Value) -> Registry:
    if not isinstance(this, Registry):
        raise incompatible_receiver(f"FinalizationRegistry.prototype.{fn.name}", this)
    return this


def _checked_token(token: Value) -> Value:
    if not can_be_held_weakly(token):
        raise type_error(f"Invalid unregisterToken ('{describe(token)}')")
    return token


registry.prototype.tag("FinalizationRegistry")
