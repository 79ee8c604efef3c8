"""Function, its prototype and bound functions (ECMA-262, "Function Objects"). Every realm imports this module."""

from __future__ import annotations

from collections.abc import Sequence

from glassjs.runtime import symbols
from glassjs.runtime.agent import reserve_stack
from glassjs.runtime.conversions import to_integer_or_infinity
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.describe import describe, type_of
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction, forward
from glassjs.runtime.numerals import from_integer
from glassjs.runtime.objects import JSObject, is_callable, peek
from glassjs.runtime.operations import list_from_array_like, ordinary_has_instance, require_callable
from glassjs.runtime.operators import concatenate
from glassjs.runtime.properties import CONFIGURABLE, NO_ATTRIBUTES, Accessor
from glassjs.runtime.realm import Realm
from glassjs.runtime.trampoline import Call, Outcome
from glassjs.runtime.values import NULL, Value, flat, is_number, is_string

prototype = Intrinsic("Function.prototype", make=lambda realm, proto: NativeFunction(realm, lambda fn, *_: None))
constructor = Constructor("Function", 1, prototype=prototype)


@constructor.call
def call_function(fn: NativeFunction, this: Value, *arguments: Value) -> Value:
    return forward(construct_function, fn, fn, arguments)


@constructor.construct
def construct_function(fn: NativeFunction, new_target: JSObject, *arguments: Value) -> Value:
    from glassjs.vm.scripts import dynamic_function

    return dynamic_function(fn, new_target, arguments)


def call_thunk(callee: JSObject, this: Value, arguments: Sequence[Value]) -> Outcome:
    """A thunk for a call. A built-in is called at once, so that `apply` applying itself overflows and cannot spin."""
    innermost = callee
    while type(innermost) is BoundFunction:
        innermost = innermost.target
    if isinstance(innermost, NativeFunction):
        return forward(callee.call, callee, this, arguments)
    return Call(callee, this, arguments)


def require_applicable(value: Value) -> JSObject:
    if isinstance(value, JSObject) and value.call is not None:
        return value
    kind = "null" if value is NULL else "undefined" if value is None else f"a {type_of(value)}"
    raise type_error(f"Function.prototype.apply was called on {describe(value)}, which is {kind} and not a function")


def apply_directly(fn: NativeFunction, this: Value, receiver: Value = None, array: Value = None, *_: Value) -> Value:
    arguments = _applied_arguments(this, array)
    return forward(this.call, this, receiver, arguments)


@prototype.delegating_method("apply", 2, apply_directly)
def apply(fn: NativeFunction, this: Value, receiver: Value = None, array: Value = None, *_: Value) -> Outcome:
    return call_thunk(this, receiver, _applied_arguments(this, array))


def _applied_arguments(callee: Value, array: Value) -> Sequence[Value]:
    require_applicable(callee)
    return () if array is None or array is NULL else list_from_array_like(array)


class BoundFunction(NativeFunction):
    __slots__ = ("target", "this", "arguments")

    def __init__(self, realm: Realm, target: JSObject, this: Value, arguments: tuple[Value, ...]) -> None:
        super().__init__(realm, _call_bound, construct=target.construct and _construct_bound)
        self.delegate = _delegate_bound
        self.target = target
        self.this = this
        self.arguments = arguments
        if (proto := target.get_prototype()) is not self.shape.proto:
            self.set_prototype(proto)

    def forwards_to(self, operation: str) -> JSObject:
        return self.target


def _call_bound(fn: BoundFunction, this: Value, *arguments: Value) -> Value:
    target = fn.target
    if type(target) is BoundFunction:
        reserve_stack()
    elif not fn.arguments:
        if len(arguments) == 1:
            return target.call(target, fn.this, arguments[0])
        if len(arguments) == 2:
            return target.call(target, fn.this, arguments[0], arguments[1])
    return forward(target.call, target, fn.this, fn.arguments + arguments)


def _delegate_bound(fn: BoundFunction, this: Value, *arguments: Value) -> Outcome:
    return Call(fn.target, fn.this, fn.arguments + arguments)


def _construct_bound(fn: BoundFunction, new_target: JSObject, *arguments: Value) -> Value:
    target = fn.target
    reserve_stack()
    return forward(target.construct, target, target if new_target is fn else new_target, fn.arguments + arguments)


@prototype.method("bind", 1)
def bind(fn: NativeFunction, this: Value, receiver: Value = None, *arguments: Value) -> Value:
    if not is_callable(this):
        raise type_error("Bind must be called on a function")
    bound = BoundFunction(fn.realm, this, receiver, arguments)
    length = this.get("length") if this.has_own("length") else 0
    if is_number(length):
        remaining = max(to_integer_or_infinity(length) - len(arguments), 0)
        bound.length = from_integer(remaining) if type(remaining) is int else remaining
    name = this.get("name")
    bound.name = concatenate("bound ", name if is_string(name) else "")
    return bound


def call_directly(fn: NativeFunction, this: Value, receiver: Value = None, *arguments: Value) -> Value:
    return forward(require_callable(this).call, this, receiver, arguments)


@prototype.delegating_method("call", 1, call_directly)
def call(fn: NativeFunction, this: Value, receiver: Value = None, *arguments: Value) -> Outcome:
    return Call(require_callable(this), receiver, arguments)


@prototype.method("toString", 0)
def to_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    from glassjs.vm.closures import Closure

    if not is_callable(this):
        raise type_error("Function.prototype.toString requires that 'this' be a Function")
    source = this.source_text() if isinstance(this, Closure) else None
    return source or f"function {_native_name(this)}() {{ [native code] }}"


def _native_name(function: JSObject) -> str:
    """The name, if the NativeFunction grammar has room for it: `get $&` has none."""
    if isinstance(function, BoundFunction):
        return ""
    name = flat(function.name if isinstance(function, NativeFunction) else peek(function, "name"))
    if type(name) is not str:
        return ""
    key = name[4:] if name.startswith(("get ", "set ")) else name
    if key.startswith("[Symbol.") and key.endswith("]"):
        key = key[8:-1]
    return name if key.replace("$", "_").isidentifier() else ""


@prototype.method(symbols.HAS_INSTANCE, 1, NO_ATTRIBUTES)
def has_instance(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return ordinary_has_instance(this, value)


def throw_type_error(fn: NativeFunction, this: Value, *_: Value) -> Value:
    raise type_error(
        "'caller', 'callee', and 'arguments' properties may not be accessed on strict mode functions "
        "or the arguments objects for calls to them"
    )


def _make_thrower(realm: Realm, proto: JSObject) -> JSObject:
    function = NativeFunction(realm, throw_type_error)
    function.define("length", 0, NO_ATTRIBUTES)
    function.define("name", "", NO_ATTRIBUTES)
    function.prevent_extensions()
    return function


def _restricted_property(realm: Realm) -> Accessor:
    return Accessor(thrower.of(realm), thrower.of(realm), CONFIGURABLE)


thrower = Intrinsic("ThrowTypeError", "Function.prototype", _make_thrower)
prototype.lazy("arguments", _restricted_property, CONFIGURABLE)
prototype.lazy("caller", _restricted_property, CONFIGURABLE)
