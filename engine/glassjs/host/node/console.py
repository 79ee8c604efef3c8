"""Node's `console`: the web's, with the class `Console` and the streams that it writes to."""

from __future__ import annotations

from glassjs.host.web import console as web
from glassjs.record import record
from glassjs.runtime.declare import Intrinsic, Members
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction, call_delegate
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import ALL_ATTRIBUTES, CONFIGURABLE, ENUMERABLE, Accessor, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome, Then
from glassjs.runtime.values import Value

api = Intrinsic("node:console")
api.include(web.console)

exports = Members()
exports.lazy("console", api.of)

for _name in "profile", "profileEnd", "timeStamp":  # as in Node, they concern only an attached inspector
    api.method(_name, 0, ALL_ATTRIBUTES)(lambda *_: None)

_FROM_LIBRARY = {
    "Console": ("internal/console", "Console", CONFIGURABLE | ENUMERABLE),
    "_stdout": ("process", "stdout", CONFIGURABLE),
    "_stderr": ("process", "stderr", CONFIGURABLE),
}


def _load(fn: NativeFunction, this: Value, *_: Value) -> Outcome:
    from glassjs.host.node.library import require_library

    module, member, _flags = _FROM_LIBRARY[fn.name]
    return Then(require_library(fn.realm, module), _Member(member))


def _replace(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> None:
    if isinstance(this, JSObject):
        this.define_own(fn.name, Descriptor(value, writable=True))


@record
class _Member:
    name: str

    catches = False

    def returned(self, exports: Value) -> Outcome:
        return exports.get(self.name)

    def threw(self, throw: Throw) -> Outcome:
        raise throw


def _declare_accessor(name: str, flags: int) -> None:
    def make(realm: Realm) -> Accessor:
        getter = NativeFunction(realm, call_delegate, name)
        getter.delegate = _load
        return Accessor(getter, NativeFunction(realm, _replace, name, 1), flags)

    api.lazy(name, make, flags)


for _name, (_, _, _flags) in _FROM_LIBRARY.items():
    _declare_accessor(_name, _flags)
