"""Operations on objects that the language and the standard library share (ECMA-262, "Operations on Objects")."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from glassjs.interruption import STRIDE, polled
from glassjs.limits import MAX_ARGUMENTS
from glassjs.runtime import symbols
from glassjs.runtime.access import get_value, refused_assignment
from glassjs.runtime.agent import POLL_MASK, current_realm, poll, reserve_stack
from glassjs.runtime.arrays import JSArray, dense_items
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import to_boolean, to_length, to_object
from glassjs.runtime.describe import describe, quote
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction, forward
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject, is_callable, is_constructor, is_ordinary
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.values import EMPTY, NULL, Key, PrivateName, Symbol, Value

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm


def require_callable(value: Value) -> JSObject:
    if isinstance(value, JSObject) and value.call is not None:
        return value
    raise type_error(f"{quote(value)} is not a function")


def require_object(value: Value, what: str) -> JSObject:
    if isinstance(value, JSObject):
        return value
    raise type_error(f"{what} {quote(value)} is not an object")


def call(function: Value, this: Value, *arguments: Value) -> Value:
    return forward(require_callable(function).call, function, this, arguments)


def construct(constructor: Value, *arguments: Value) -> Value:
    if not is_constructor(constructor):
        raise type_error(f"{quote(constructor)} is not a constructor")
    return forward(constructor.construct, constructor, constructor, arguments)


def get_method(value: Value, key: Key) -> Value:
    """GetMethod: a function, or None. The key is inline-cached, so it must be a constant of the engine."""
    method = get_named(value, key) if isinstance(value, JSObject) else get_value(value, key)
    return None if method is None or method is NULL else require_callable(method)


def invoke(value: Value, key: Key, *arguments: Value) -> Value:
    method = get_named(value, key) if isinstance(value, JSObject) else get_value(value, key)
    return forward(require_callable(method).call, method, value, arguments)


def set_or_throw(target: JSObject, key: Key, value: Value) -> None:
    if not target.set(key, value):
        raise refused_assignment(target, key)


def create_data_property_or_throw(target: JSObject, key: Key, value: Value) -> None:
    if not target.create_data_property(key, value):
        _refuse_definition(target, key)


def define_or_throw(target: JSObject, key: Key, descriptor: Descriptor) -> None:
    if not target.define_own(key, descriptor):
        _refuse_definition(target, key)


def _refuse_definition(target: JSObject, key: Key) -> None:
    if target.class_name == "Proxy":
        raise type_error(f"'defineProperty' on proxy: trap returned falsish for property '{key}'")
    if target.shape.extensible or JSObject.has_own(target, key):
        raise type_error(f"Cannot redefine property: {key}")
    raise type_error(f"Cannot define property {key}, object is not extensible")


def delete_or_throw(target: JSObject, key: Key) -> None:
    if not target.delete(key):
        raise type_error(f"Cannot delete property '{key}' of {describe(target)}")


def freeze(target: JSObject, seal_only: bool = False) -> bool:
    """SetIntegrityLevel."""
    if not target.prevent_extensions():
        return False
    for key in target.own_keys():
        poll()
        own = None if seal_only else target.get_own(key)
        if seal_only or own is not None:
            is_data = own is not None and not own.is_accessor
            define_or_throw(target, key, Descriptor(writable=False if is_data else None, configurable=False))
    return True


def length_of(target: JSObject) -> int:
    """LengthOfArrayLike."""
    return target.length if isinstance(target, JSArray) else to_length(target.get("length"))


def list_from_array_like(value: Value) -> list[Value]:
    """A new list, to be used as arguments."""
    if not isinstance(value, JSObject):
        raise type_error("CreateListFromArrayLike called on non-object")
    length = length_of(value)
    if length > MAX_ARGUMENTS:
        raise range_error(f"Too many arguments in function call (only {MAX_ARGUMENTS} allowed)")
    items = dense_items(value)
    if items is not None:
        return [None if item is EMPTY else item for item in items]
    view = getattr(value, "view", None) if value.class_name == "TypedArray" else None
    values = view[:length].tolist() if type(view) is memoryview else own_elements(value, length)
    for index in range(len(values), length):
        if not index + 1 & POLL_MASK:
            poll()
        values.append(value.get(index))
    return values


def own_elements(target: JSObject, length: int) -> list[Value]:
    """The leading elements of an array-like such as `arguments`, as long as they are plain data and few."""
    props, values = target.props, list[Value]()
    for index in range(min(length, POLL_MASK)):
        if index not in props:
            break
        values.append(props[index])
    return values


def is_array(value: Value) -> bool:
    """IsArray, which sees through proxies."""
    while isinstance(value, JSObject) and value.class_name == "Proxy":
        value = value.forwards_to("IsArray")
    return isinstance(value, JSArray)


def plain_names(target: JSObject) -> list[Key] | None:
    """The names of a small object with only plain properties and no index, which keep the order of their insertion."""
    shape, props = target.shape, target.props
    if shape.is_exotic or shape.attributes or len(props) > STRIDE:
        return None
    for key in props:
        if type(key) is not str:
            return None if int in map(type, props) else [name for name in props if type(name) is str]
    return [*props]


def enumerable_keys(target: JSObject) -> list[Key]:
    """The keys that `Object.keys` lists."""
    if (names := plain_names(target)) is not None:
        return names
    if type(target) is JSArray and not (target.props or target.shape.attributes) and len(target.items) <= STRIDE:
        return [index for index, item in enumerate(target.items) if item is not EMPTY]
    keys = polled(target.own_keys())
    if not target.shape.attributes and (is_ordinary(target) or type(target) is JSArray):
        hidden = "length" if type(target) is JSArray else None
        return [key for key in keys if type(key) is not Symbol and key != hidden]
    return [key for key in keys if type(key) is not Symbol and target.is_enumerable(key)]


def copy_data_properties(target: JSObject, source: Value, excluded: Container[Key] = ()) -> None:
    if source is None or source is NULL:
        return
    origin = to_object(source)
    if is_ordinary(origin) and not origin.shape.attributes and target.shape.shared is None:
        if open_logs:
            write_barrier(target)
        for key, value in origin.props.items():
            if type(key) is not PrivateName and key not in excluded:
                target.props[key] = value
        return
    for key in polled(origin.own_keys()):
        if key not in excluded and origin.is_enumerable(key):
            create_data_property_or_throw(target, key, origin.get(key))


def function_realm(function: JSObject) -> Realm:
    """GetFunctionRealm."""
    while (target := function.forwards_to("GetFunctionRealm")) is not None:
        function = target
    if isinstance(function, NativeFunction):
        return function.realm
    return current_realm() if function.loaded is None else function.loaded.realm


def prototype_from_constructor(constructor: JSObject, default: str) -> JSObject:
    """GetPrototypeFromConstructor. The default is the name of an intrinsic."""
    proto = constructor.props.get("prototype") or constructor.get("prototype")
    return proto if isinstance(proto, JSObject) else function_realm(constructor).intrinsic(default)


def species_constructor(target: JSObject, default: JSObject) -> JSObject:
    constructor = get_named(target, "constructor")
    if constructor is None:
        return default
    species: JSObject = get_named(require_object(constructor, "The .constructor property"), symbols.SPECIES)
    if species is default or species is None or species is NULL:
        return default
    if not is_constructor(species):
        raise type_error("object.constructor[Symbol.species] is not a constructor")
    return species


def instance_of(value: Value, constructor: Value) -> bool:
    if not isinstance(constructor, JSObject):
        raise type_error("Right-hand side of 'instanceof' is not an object")
    method = get_named(constructor, symbols.HAS_INSTANCE)
    if method is not None and method is not NULL:
        result = require_callable(method).call(method, constructor, value)
        return result if type(result) is bool else to_boolean(result)
    if constructor.call is None:
        raise type_error("Right-hand side of 'instanceof' is not callable")
    return ordinary_has_instance(constructor, value)


def ordinary_has_instance(constructor: Value, value: Value) -> bool:
    if not is_callable(constructor):
        return False
    if constructor.class_name != "Proxy" and (target := constructor.forwards_to("instanceof")) is not None:
        reserve_stack()
        return instance_of(value, target)
    if not isinstance(value, JSObject):
        return False
    proto = constructor.get("prototype")
    if not isinstance(proto, JSObject):
        raise type_error(f"Function has non-object prototype '{describe(proto)}' in instanceof check")
    return inherits_from(value, proto)


def inherits_from(value: JSObject, proto: Value) -> bool:
    ancestor = value.get_prototype()
    steps = 0
    while ancestor is not None and ancestor is not proto:
        steps += 1
        if not steps & POLL_MASK:  # proxies can make the chain endless
            poll()
        ancestor = ancestor.get_prototype()
    return ancestor is not None


def function_name_of(key: Key | PrivateName, prefix: str = "") -> str:
    """The name that a function gets from its key: SetFunctionName."""
    if isinstance(key, Symbol):
        name = "" if key.description is None else f"[{key.description}]"
    else:
        name = key.description if isinstance(key, PrivateName) else str(key)
    return f"{prefix} {name}" if prefix else name
