"""The global `fetch`, which loads its code at the first call. It is no getter, because mocks read its descriptor."""

from __future__ import annotations

from glassjs.host.node.library import require_library
from glassjs.record import record
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.trampoline import Call, Outcome, Then
from glassjs.runtime.values import Value

exports = Members()


@exports.delegating_method("fetch", 1)
def fetch(fn: NativeFunction, this: Value, *arguments: Value) -> Outcome:
    return Then(require_library(fn.realm, "internal/fetch/fetch"), _Loaded(arguments))


@record
class _Loaded:
    arguments: tuple[Value, ...]

    catches = False

    def returned(self, module: Value) -> Outcome:
        return Call(module.get("fetch"), None, self.arguments)

    def threw(self, throw: Throw) -> Outcome:
        raise throw
