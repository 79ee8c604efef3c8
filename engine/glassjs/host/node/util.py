"""`node:util`: formatting, comparing, and the two oldest of its conveniences."""

from __future__ import annotations

from glassjs.host.errors import function_argument, invalid_argument
from glassjs.host.inspect.api import inspect_function, read_options
from glassjs.host.inspect.format import format_values
from glassjs.host.node.assertions.deep_equality import deep_equal
from glassjs.host.node.exports import Exports
from glassjs.runtime.declare import self_hosted_intrinsic
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import call, construct
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Symbol, Value
from glassjs.vm.self_hosting import self_hosted

api = Exports("util")
api.lazy("inspect", inspect_function.of)
api.lazy("TextEncoder", lambda realm: realm.global_object.get("TextEncoder"))
api.lazy("TextDecoder", lambda realm: realm.global_object.get("TextDecoder"))


@api.method("format", 0)
def format_(fn: NativeFunction, this: Value, *values: Value) -> str:
    return format_values(values)


@api.method("formatWithOptions", 1)
def format_with_options(fn: NativeFunction, this: Value, options: Value = None, *values: Value) -> str:
    if not isinstance(options, JSObject):
        raise invalid_argument("inspectOptions", "of type object", options)
    return format_values(values, **read_options(options))


@api.method("isDeepStrictEqual", 2)
def is_deep_strict_equal(fn: NativeFunction, this: Value, left: Value = None, right: Value = None, *_: Value) -> bool:
    return deep_equal(left, right, True)


@api.method("inherits", 2)
def inherits(fn: NativeFunction, this: Value, child: Value = None, parent: Value = None, *_: Value) -> None:
    function_argument("ctor", child).define("super_", function_argument("superCtor", parent), WRITABLE_CONFIGURABLE)
    call(fn.realm.builtin("Object", "setPrototypeOf"), None, child.get("prototype"), parent.get("prototype"))


@self_hosted_intrinsic("newPromise")
def new_promise(fn: NativeFunction, this: Value, executor: Value) -> Value:
    return construct(fn.realm.intrinsic("Promise"), executor)


def _promisify_symbol(realm: Realm) -> Symbol:
    name = "nodejs.util.promisify.custom"
    return realm.agent.symbols.setdefault(name, Symbol(name, registered=True))


@self_hosted_intrinsic("customPromisified")
def custom_promisified(fn: NativeFunction, this: Value, original: Value) -> Value:
    """The function's own version that returns a promise, if it has one."""
    custom = function_argument("original", original).get(_promisify_symbol(fn.realm))
    return None if custom is None else function_argument("util.promisify.custom", custom)


def _promisify(realm: Realm) -> Value:
    function: Value = self_hosted(__name__, "util_promisify.js", length=1)(realm)
    function.define("custom", _promisify_symbol(realm))
    return function


api.lazy("promisify", _promisify)
