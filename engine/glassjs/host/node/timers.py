"""The timers as a Node program has them: a delay that is too long warns, and `util.promisify` finds their forms."""

from __future__ import annotations

from functools import partial
from typing import cast

from glassjs.host.web import timers
from glassjs.runtime.barrier import keep_entry
from glassjs.runtime.conversions import to_number, to_string
from glassjs.runtime.declare import Member, Members
from glassjs.runtime.functions import NativeFunction, nested
from glassjs.runtime.operations import invoke
from glassjs.runtime.properties import ENUMERABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Thunk, perform
from glassjs.runtime.values import Symbol, Value

_PROMISIFY = "nodejs.util.promisify.custom"

_plain = Members()
_plain.include(timers.exports)


def _required(realm: Realm, name: str) -> Value:
    from glassjs.host.node.library import require_library

    outcome = require_library(realm, name)
    return nested(perform, outcome) if isinstance(outcome, Thunk) else outcome


@_plain.method("setInterval", 2)
@_plain.method("setTimeout", 2)
def set_timeout(fn: NativeFunction, this: Value, callback: Value = None, delay: Value = None, *rest: Value) -> Value:
    milliseconds = to_number(delay)
    handle = timers.set_timeout(fn, this, callback, milliseconds, *rest)
    if milliseconds > timers.LONGEST_DELAY:
        text = f"{to_string(milliseconds)} does not fit into a 32-bit signed integer.\nTimeout duration was set to 1."
        invoke(_required(fn.realm, "process"), "emitWarning", text, "TimeoutOverflowWarning")
    return handle


def _with_promise_form(name: str, realm: Realm) -> Value:
    function = cast(Member, _plain.members[name]).make(realm)
    key = realm.agent.symbols.setdefault(_PROMISIFY, Symbol(_PROMISIFY, registered=True))
    keep_entry(realm.agent.symbols, _PROMISIFY)
    function.define_accessor(key, NativeFunction(realm, _promise_form, name), None, ENUMERABLE)
    return function


def _promise_form(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _required(fn.realm, "timers/promises").get(fn.name)


exports = Members()
exports.include(_plain)
for _name in ("setTimeout", "setImmediate"):
    exports.lazy(_name, partial(_with_promise_form, _name))
