"""Object.prototype (ECMA-262, "Properties of the Object Prototype Object"). Every realm imports this module."""

from __future__ import annotations

from glassjs.runtime import symbols
from glassjs.runtime.agent import poll
from glassjs.runtime.conversions import WRAPPERS, to_key, to_object
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject, is_callable
from glassjs.runtime.operations import define_or_throw, inherits_from, invoke, is_array
from glassjs.runtime.operators import concatenate
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.values import EMPTY, NULL, Value, is_nullish, is_string

_BUILTIN_TAGS = frozenset(("Arguments", "Array", "Boolean", "Date", "Error", "Number", "RegExp", "String"))


class ImmutablePrototypeObject(JSObject):
    __slots__ = ()

    def set_prototype(self, proto: JSObject | None) -> bool:
        return proto is self.shape.proto


prototype = Intrinsic("Object.prototype", None, lambda realm, proto: ImmutablePrototypeObject(proto))
prototype.link("constructor", "Object")


@prototype.method("hasOwnProperty", 1)
def has_own_property(fn: NativeFunction, this: Value, name: Value = None, *_: Value) -> Value:
    if type(name) is str and name >= ":" and isinstance(this, JSObject):  # the name is no index
        return name in this.props or this.has_own(name)
    key = to_key(name)
    return to_object(this).has_own(key)


@prototype.method("isPrototypeOf", 1)
def is_prototype_of(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return isinstance(value, JSObject) and inherits_from(value, to_object(this))


@prototype.method("propertyIsEnumerable", 1)
def property_is_enumerable(fn: NativeFunction, this: Value, name: Value = None, *_: Value) -> Value:
    key = to_key(name)
    return to_object(this).is_enumerable(key)


@prototype.method("toLocaleString", 0)
def to_locale_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    require_coercible(this, "Object.prototype.toLocaleString")
    return invoke(this, "toString")


@prototype.method("toString", 0)
def to_string(fn: NativeFunction, this: Value, *_: Value) -> Value:
    if this is None or this is NULL:
        return "[object Undefined]" if this is None else "[object Null]"
    if isinstance(this, JSObject):
        target = this
    else:
        wrapper, name = WRAPPERS[type(this)]
        shape = fn.realm.intrinsic(name).shape.child_shapes.get(wrapper)
        if shape is not None and shape.inherited.get(symbols.TO_STRING_TAG, EMPTY) is None:  # no getter needs a wrapper
            return f"[object {wrapper.class_name}]"
        target = to_object(this, fn.realm)
    builtin_tag = "Object" if type(target) is JSObject else _builtin_tag(target)
    tag = get_named(target, symbols.TO_STRING_TAG)
    return (
        concatenate(concatenate("[object ", tag), "]")
        if tag is not None and is_string(tag)
        else f"[object {builtin_tag}]"
    )


def _builtin_tag(target: JSObject) -> str:
    if target.class_name in _BUILTIN_TAGS:
        return target.class_name
    if is_array(target):
        return "Array"
    return "Object" if target.call is None else "Function"


@prototype.method("valueOf", 0)
def value_of(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return to_object(this, fn.realm)


@prototype.getter("__proto__")
def get_proto(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return to_object(this, fn.realm).get_prototype() or NULL


@prototype.setter("__proto__")
def set_proto(fn: NativeFunction, this: Value, proto: Value = None, *_: Value) -> None:
    require_coercible(this, "set Object.prototype.__proto__")
    if isinstance(this, JSObject) and (proto is NULL or isinstance(proto, JSObject)):
        set_prototype_or_throw(this, proto or None)


@prototype.method("__defineGetter__", 2)
def define_getter(fn: NativeFunction, this: Value, name: Value = None, getter: Value = None, *_: Value) -> None:
    _define_accessor(fn, this, name, getter, EMPTY)


@prototype.method("__defineSetter__", 2)
def define_setter(fn: NativeFunction, this: Value, name: Value = None, setter: Value = None, *_: Value) -> None:
    _define_accessor(fn, this, name, EMPTY, setter)


def _define_accessor(fn: NativeFunction, this: Value, name: Value, getter: Value, setter: Value) -> None:
    target = to_object(this)
    if not is_callable(setter if getter is EMPTY else getter):
        raise type_error(f"Object.prototype.{fn.name}: Expecting function")
    define_or_throw(target, to_key(name), Descriptor(enumerable=True, configurable=True, getter=getter, setter=setter))


@prototype.method("__lookupGetter__", 1)
def lookup_getter(fn: NativeFunction, this: Value, name: Value = None, *_: Value) -> Value:
    found = _find_property(this, name)
    return found.getter if found.is_accessor else None


@prototype.method("__lookupSetter__", 1)
def lookup_setter(fn: NativeFunction, this: Value, name: Value = None, *_: Value) -> Value:
    found = _find_property(this, name)
    return found.setter if found.is_accessor else None


def _find_property(this: Value, name: Value) -> Descriptor:
    holder: JSObject | None = to_object(this)
    key = to_key(name)
    while holder is not None:
        poll()
        own = holder.get_own(key)
        if own is not None:
            return own
        holder = holder.get_prototype()
    return Descriptor()


def require_coercible(value: Value, method: str) -> None:
    if is_nullish(value):
        raise type_error(f"{method} called on null or undefined")


def set_prototype_or_throw(target: JSObject, proto: JSObject | None) -> None:
    if not target.set_prototype(proto):
        raise _refused_prototype(target)


def _refused_prototype(target: JSObject) -> Throw:
    if target.class_name == "Proxy":
        return type_error("'setPrototypeOf' on proxy: trap returned falsish")
    if isinstance(target, ImmutablePrototypeObject):
        return type_error("Immutable prototype object 'Object.prototype' cannot have their prototype set")
    return type_error("Cyclic __proto__ value" if target.is_extensible() else f"{describe(target)} is not extensible")
