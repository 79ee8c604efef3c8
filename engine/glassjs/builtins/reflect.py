"""Reflect (ECMA-262, "The Reflect Object")."""

from __future__ import annotations

from glassjs.builtins.function.constructor import call_thunk, require_applicable
from glassjs.builtins.object.constructor import require_target, to_prototype
from glassjs.builtins.object.descriptors import from_descriptor, to_descriptor
from glassjs.runtime.conversions import key_to_value, to_key
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.describe import quote
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction, forward
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.operations import list_from_array_like
from glassjs.runtime.trampoline import Outcome
from glassjs.runtime.values import EMPTY, NULL, Value

reflect = Intrinsic("Reflect")


def apply_directly(
    fn: NativeFunction, this: Value, target: Value = None, receiver: Value = None, array: Value = None, *_: Value
) -> Value:
    return forward(require_applicable(target).call, target, receiver, list_from_array_like(array))


@reflect.delegating_method("apply", 3, apply_directly)
def apply(
    fn: NativeFunction, this: Value, target: Value = None, receiver: Value = None, array: Value = None, *_: Value
) -> Outcome:
    return call_thunk(require_applicable(target), receiver, list_from_array_like(array))


@reflect.method("construct", 2)
def construct(
    fn: NativeFunction, this: Value, target: Value = None, array: Value = None, new_target: Value = EMPTY, *_: Value
) -> Value:
    if new_target is EMPTY:
        new_target = target
    for candidate in target, new_target:
        if not is_constructor(candidate):
            raise type_error(f"{quote(candidate)} is not a constructor")
    return forward(target.construct, target, new_target, list_from_array_like(array))


@reflect.method("defineProperty", 3)
def define_property(
    fn: NativeFunction, this: Value, target: Value = None, name: Value = None, attributes: Value = None, *_: Value
) -> Value:
    return _object(target, fn).define_own(to_key(name), to_descriptor(attributes))


@reflect.method("deleteProperty", 2)
def delete_property(fn: NativeFunction, this: Value, target: Value = None, name: Value = None, *_: Value) -> Value:
    return _object(target, fn).delete(to_key(name))


@reflect.method("get", 2)
def get_property(
    fn: NativeFunction, this: Value, target: Value = None, name: Value = None, receiver: Value = EMPTY, *_: Value
) -> Value:
    return _object(target, fn).get(to_key(name), receiver)


@reflect.method("getOwnPropertyDescriptor", 2)
def get_own_property_descriptor(
    fn: NativeFunction, this: Value, target: Value = None, name: Value = None, *_: Value
) -> Value:
    return from_descriptor(fn.realm, _object(target, fn).get_own(to_key(name)))


@reflect.method("getPrototypeOf", 1)
def get_prototype_of(fn: NativeFunction, this: Value, target: Value = None, *_: Value) -> Value:
    return _object(target, fn).get_prototype() or NULL


@reflect.method("has", 2)
def has(fn: NativeFunction, this: Value, target: Value = None, name: Value = None, *_: Value) -> Value:
    return _object(target, fn).has(to_key(name))


@reflect.method("isExtensible", 1)
def is_extensible(fn: NativeFunction, this: Value, target: Value = None, *_: Value) -> Value:
    return _object(target, fn).is_extensible()


@reflect.method("ownKeys", 1)
def own_keys(fn: NativeFunction, this: Value, target: Value = None, *_: Value) -> Value:
    return fn.realm.new_array([key_to_value(key) for key in _object(target, fn).own_keys()])


@reflect.method("preventExtensions", 1)
def prevent_extensions(fn: NativeFunction, this: Value, target: Value = None, *_: Value) -> Value:
    return _object(target, fn).prevent_extensions()


@reflect.method("set", 3)
def set_property(
    fn: NativeFunction,
    this: Value,
    target: Value = None,
    name: Value = None,
    value: Value = None,
    receiver: Value = EMPTY,
    *_: Value,
) -> Value:
    return _object(target, fn).set(to_key(name), value, receiver)


@reflect.method("setPrototypeOf", 2)
def set_prototype_of(fn: NativeFunction, this: Value, target: Value = None, proto: Value = None, *_: Value) -> Value:
    return _object(target, fn).set_prototype(to_prototype(proto))


reflect.tag("Reflect")


def _object(target: Value, method: NativeFunction) -> JSObject:
    return require_target(target, "Reflect", method)
