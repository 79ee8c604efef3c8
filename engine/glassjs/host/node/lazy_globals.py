"""Globals that come from `lib/`. Each starts as a getter: loading runs JavaScript, which inspection must not."""

from __future__ import annotations

from glassjs.host.node.library import require_library
from glassjs.record import record
from glassjs.runtime.agent import announce_built
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction, call_delegate
from glassjs.runtime.properties import Accessor, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome, Then
from glassjs.runtime.values import Value


class _Getter(NativeFunction):
    __slots__ = ("module",)

    module: str


def loading_accessor(realm: Realm, module: str, name: str, flags: int) -> Accessor:
    """The first read or write replaces it by a data property."""
    getter = _Getter(realm, call_delegate, name)
    getter.module, getter.delegate = module, _load
    return Accessor(getter, NativeFunction(realm, _settle, name, 1), flags)


def _load(fn: _Getter, this: Value, *_: Value) -> Outcome:
    return Then(require_library(fn.realm, fn.module), _Loaded(fn))


def _settle(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> None:
    fn.realm.global_object.define_own(fn.name, Descriptor(value, writable=True))


@record
class _Loaded:
    getter: _Getter

    catches = False

    def returned(self, exports: Value) -> Outcome:
        value, own = exports.get(self.getter.name), self.getter.realm.global_object.get_own(self.getter.name)
        if own is not None and own.getter is self.getter:  # the getter may have been copied to another object
            _settle(self.getter, None, value)
            announce_built(self.getter.realm.global_object, self.getter.name, value)
        return value

    def threw(self, throw: Throw) -> Outcome:
        raise throw
