"""The timers as a Node program has them: `util.promisify` finds their forms in `timers/promises`."""

from __future__ import annotations

from functools import partial
from typing import cast

from glassjs.host.web import timers
from glassjs.runtime.declare import Member, Members
from glassjs.runtime.functions import NativeFunction, nested
from glassjs.runtime.properties import ENUMERABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Thunk, perform
from glassjs.runtime.values import Symbol, Value

_PROMISIFY = "nodejs.util.promisify.custom"


def _with_promise_form(name: str, realm: Realm) -> Value:
    function = cast(Member, timers.exports.members[name]).make(realm)
    key = realm.agent.symbols.setdefault(_PROMISIFY, Symbol(_PROMISIFY, registered=True))
    function.define_accessor(key, NativeFunction(realm, _promise_form, name), None, ENUMERABLE)
    return function


def _promise_form(fn: NativeFunction, this: Value, *_: Value) -> Value:
    from glassjs.host.node.library import require_library

    outcome = require_library(fn.realm, "timers/promises")
    return (nested(perform, outcome) if isinstance(outcome, Thunk) else outcome).get(fn.name)


exports = Members()
exports.include(timers.exports)
for _name in ("setTimeout", "setImmediate"):
    exports.lazy(_name, partial(_with_promise_form, _name))
