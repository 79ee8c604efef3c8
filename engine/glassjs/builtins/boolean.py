"""Boolean (ECMA-262, "Boolean Objects")."""

from __future__ import annotations

from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.values import Value
from glassjs.runtime.wrappers import BooleanObject

prototype = Intrinsic("Boolean.prototype", make=lambda realm, proto: BooleanObject(proto, False))
constructor = Constructor("Boolean", 1, prototype=prototype)


@constructor.call
def call_boolean(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return to_boolean(value)


@constructor.construct
def construct_boolean(fn: NativeFunction, new_target: JSObject, value: Value = None, *_: Value) -> Value:
    return BooleanObject(prototype_from_constructor(new_target, "Boolean.prototype"), to_boolean(value))


@prototype.method("toString", 0)
def to_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return "true" if _this_boolean(fn, this) else "false"


@prototype.method("valueOf", 0)
def value_of(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _this_boolean(fn, this)


def _this_boolean(fn: NativeFunction, this: Value) -> bool:
    value = this.value if type(this) is BooleanObject else this
    if type(value) is not bool:
        raise type_error(f"Boolean.prototype.{fn.name} requires that 'this' be a Boolean")
    return value
