"""Globals and exports that load their file in `lib/` when they are first read.

Each starts as a getter, since loading runs JavaScript, which inspection must not.
"""

from __future__ import annotations

from glassjs.host.node.library import require_library
from glassjs.record import record
from glassjs.runtime.agent import announce_built
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction, call_delegate
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import Accessor, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome, Then
from glassjs.runtime.values import Value


class _Getter(NativeFunction):
    __slots__ = ("holder", "module")

    holder: JSObject
    module: str


class _Setter(NativeFunction):
    __slots__ = ("holder",)

    holder: JSObject


def loading_accessor(realm: Realm, holder: JSObject, module: str, name: str, flags: int) -> Accessor:
    """The first read or write replaces it by a data property."""
    getter, setter = _Getter(realm, call_delegate, name), _Setter(realm, _replace, name, 1)
    getter.module, getter.delegate = module, _load
    getter.holder = setter.holder = holder
    return Accessor(getter, setter, flags)


def _load(fn: _Getter, this: Value, *_: Value) -> Outcome:
    return Then(require_library(fn.realm, fn.module), _Loaded(fn))


def _replace(fn: _Setter, this: Value, value: Value = None, *_: Value) -> None:
    """The receiver may be a subclass of the holder, or a copy of it."""
    receiver = this if isinstance(this, JSObject) else fn.holder
    if receiver.has_own(fn.name):
        receiver.define_own(fn.name, Descriptor(value, writable=True))
    else:
        receiver.create_data_property(fn.name, value)


@record
class _Loaded:
    getter: _Getter

    catches = False

    def returned(self, exports: Value) -> Outcome:
        holder, name = self.getter.holder, self.getter.name
        value, own = exports.get(name), holder.get_own(name)
        if own is not None and own.getter is self.getter:  # the getter may have been copied to another object
            holder.define_own(name, Descriptor(value, writable=True))
            announce_built(holder, name, value)
        return value

    def threw(self, throw: Throw) -> Outcome:
        raise throw
