"""Runtime support for classes: inheritance, methods, `super` and private names."""

from __future__ import annotations

from glassjs.runtime.access import refused_assignment
from glassjs.runtime.barrier import mark_new, open_logs, write_barrier
from glassjs.runtime.conversions import to_key
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, make_error, reference_error, type_error
from glassjs.runtime.execution_contexts import callers_realm
from glassjs.runtime.objects import JSObject, is_constructor
from glassjs.runtime.operations import create_data_property_or_throw, define_or_throw, function_name_of, require_object
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE, Descriptor
from glassjs.runtime.values import EMPTY, NULL, PrivateName, Value
from glassjs.vm.closures import Closure
from glassjs.vm.environment import NO_THIS


def init_class(constructor: Closure, parent: Value) -> JSObject:
    """`parent` is EMPTY where there is no `extends`."""
    inherited = constructor.realm.object_prototype if parent is EMPTY else NULL
    if parent is not EMPTY and parent is not NULL:
        if not is_constructor(parent):
            raise type_error(f"Class extends value {describe(parent)} is not a constructor or null")
        inherited = parent.get("prototype")
        if inherited is not NULL and not isinstance(inherited, JSObject):
            raise type_error(f"Class extends value does not have valid prototype property {describe(inherited)}")
        constructor.set_prototype(parent)
    write_barrier(constructor)
    prototype = constructor.props["prototype"] = JSObject(inherited or None)
    prototype.define("constructor", constructor, WRITABLE_CONFIGURABLE)
    return prototype


def define_method(target: JSObject, key: Value, function: Closure, role: str, enumerable: int) -> None:
    descriptor = Descriptor(enumerable=bool(enumerable), configurable=True)
    if role == "get":
        descriptor.getter = function
    elif role == "set":
        descriptor.setter = function
    else:
        descriptor.value, descriptor.writable = function, True
    define_or_throw(target, to_key(key), descriptor)


def set_function_name(function: Closure, key: Value, prefix: str) -> None:
    name = function_name_of(key if type(key) is PrivateName else to_key(key), prefix)
    write_barrier(function)
    function.props["name"] = name


def class_called(constructor: Closure) -> Throw:
    return type_error(f"Class constructor {constructor.name} cannot be invoked without 'new'")


def check_unbound(this: Value) -> None:
    if this is not EMPTY:
        raise reference_error("Super constructor may only be called once")


def derived_result(value: Value, this: Value) -> Value:
    """The specification checks this after the constructor has returned, so the errors are of the caller's realm."""
    if isinstance(value, JSObject):
        return value
    if value is not None:
        message = "Derived constructors may only return object or undefined"
        raise Throw(make_error("TypeError", message, callers_realm()))
    if not isinstance(this, JSObject):
        raise Throw(make_error("ReferenceError", NO_THIS, callers_realm()))
    return this


def get_super(parent: Value, key: Value, this: Value) -> Value:
    if not isinstance(parent, JSObject):
        raise type_error(f"Cannot read properties of {describe(parent)} (reading '{describe(key)}')")
    return parent.get(to_key(key), this)


def set_super(parent: Value, key: Value, value: Value, this: Value, strict: bool) -> None:
    if not isinstance(parent, JSObject):
        raise type_error(f"Cannot set properties of {describe(parent)} (setting '{describe(key)}')")
    key = to_key(key)
    if not parent.set(key, value, this) and strict:
        raise refused_assignment(this if isinstance(this, JSObject) else parent, key)


def get_prototype(home: Value) -> Value:
    return require_object(home, "The home of `super`").get_prototype() or NULL


def define_field(target: Value, key: Value, value: Value) -> None:
    create_data_property_or_throw(require_object(target, "The owner of a field"), to_key(key), value)


def new_private_name(description: str) -> PrivateName:
    name = PrivateName(description)
    mark_new(name)
    return name


def define_private(target: Value, name: PrivateName, value: Value) -> None:
    if name in require_object(target, "The owner of a field").props:
        what = name.description if name.description[0] == "#" else "private methods"
        raise type_error(f"Cannot initialize {what} twice on the same object")
    if open_logs:
        write_barrier(target, name)
    target.props[name] = value


def define_private_method(name: PrivateName, brand: PrivateName, function: Closure, role: str) -> None:
    write_barrier(name)
    name.brand = brand
    if role == "get":
        name.getter = function
    elif role == "set":
        name.setter = function
    else:
        name.method = function


def has_private(name: PrivateName, target: Value) -> bool:
    if not isinstance(target, JSObject):
        raise type_error(f"Cannot use 'in' operator to search for '{name.description}' in {describe(target)}")
    return (name.brand or name) in target.props


def get_private(target: Value, name: PrivateName) -> Value:
    if not isinstance(target, JSObject) or (name.brand or name) not in target.props:
        raise type_error(f"Cannot read private member {name.description} from an object whose class did not declare it")
    if name.brand is None:
        return target.props[name]
    if name.getter is not None:
        return name.getter.call(name.getter, target)
    if name.method is None:
        raise type_error(f"'{name.description}' was defined without a getter")
    return name.method


def set_private(target: Value, name: PrivateName, value: Value) -> None:
    if not isinstance(target, JSObject) or (name.brand or name) not in target.props:
        raise type_error(f"Cannot write private member {name.description} to an object whose class did not declare it")
    if name.brand is None:
        if open_logs:
            write_barrier(target, name)
        target.props[name] = value
    elif name.setter is not None:
        name.setter.call(name.setter, target, value)
    elif name.method is None:
        raise type_error(f"'{name.description}' was defined without a setter")
    else:
        raise type_error(f"Private method '{name.description}' is not writable")
