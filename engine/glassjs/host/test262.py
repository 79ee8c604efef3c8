"""The host functions that test262, the conformance suite, needs: `print` and `$262`."""

from __future__ import annotations

import gc

from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Intrinsic, Members
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.typed_arrays import ArrayBuffer
from glassjs.runtime.values import NULL, Value
from glassjs.syntax.goal import Goal
from glassjs.vm.scripts import compile_text, start_script

api = Intrinsic("$262")
api.lazy("global", lambda realm: realm.global_object)
api.link("agent", "$262.agent")

Intrinsic("$262.agent").method("getReport", 0)(lambda fn, *_: NULL)  # there are no other agents to report

_globals = Members()
_globals.link("$262", "$262")


def install_test262(realm: Realm) -> None:
    _globals.install(realm.global_object, realm)


@_globals.method("print", 1)
def print_(fn: NativeFunction, this: Value, *values: Value) -> None:
    fn.realm.agent.host.write("stdout", " ".join([to_string(value) for value in values]) + "\n")


@api.method("createRealm", 0)
def create_realm(fn: NativeFunction, this: Value, *_: Value) -> Value:
    realm = Realm(fn.realm.agent, fn.realm.library)
    install_test262(realm)
    return api.of(realm)


@api.delegating_method("evalScript", 1)
def eval_script(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> Outcome:
    return start_script(fn.realm, compile_text(to_string(text), Goal.SCRIPT).artifact)


@api.method("detachArrayBuffer", 1)
def detach_array_buffer(fn: NativeFunction, this: Value, buffer: Value = None, *_: Value) -> Value:
    if not isinstance(buffer, ArrayBuffer):
        raise type_error("$262.detachArrayBuffer needs an ArrayBuffer")
    buffer.detach()
    return NULL


@api.method("gc", 0)
def collect_garbage(fn: NativeFunction, this: Value, *_: Value) -> None:
    gc.collect()
