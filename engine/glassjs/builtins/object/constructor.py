"""The Object constructor (ECMA-262, "Object Objects")."""

from __future__ import annotations

from glassjs.builtins.iterator.protocol import consume
from glassjs.builtins.object.descriptors import from_descriptor, to_descriptor
from glassjs.builtins.object.prototype import prototype, require_coercible, set_prototype_or_throw
from glassjs.interruption import polled
from glassjs.runtime.access import are_plain_stores, is_plain_store
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.arrays import JSArray, SparseArray
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import to_key, to_object
from glassjs.runtime.declare import Constructor
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import get_iterator
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.operations import (
    define_or_throw,
    enumerable_keys,
    freeze,
    plain_names,
    prototype_from_constructor,
    require_callable,
    set_or_throw,
)
from glassjs.runtime.properties import ENUMERABLE, WRITABLE
from glassjs.runtime.values import NULL, Key, Symbol, Value, is_nullish, same_value

_ENTRY_BYTES = 200

constructor = Constructor("Object", 1, prototype=prototype)


@constructor.call
def call_object(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return fn.realm.new_object() if value is None or value is NULL else to_object(value, fn.realm)


@constructor.construct
def construct_object(fn: NativeFunction, new_target: JSObject, value: Value = None, *_: Value) -> Value:
    if new_target is fn:
        return call_object(fn, None, value)
    return JSObject(prototype_from_constructor(new_target, "Object.prototype"))


@constructor.method("assign", 2)
def assign(fn: NativeFunction, this: Value, value: Value = None, *sources: Value) -> Value:
    target = to_object(value)
    for source in sources:
        if not is_nullish(source):
            _assign_each(target, to_object(source))
    return target


def _assign_each(target: JSObject, source: JSObject) -> None:
    names = plain_names(source)
    if names is not None and len(names) < len(source.props):  # symbols are copied too
        names = None
    if names and are_plain_stores(target, source.props.keys()):
        if open_logs:
            write_barrier(target)
        target.props.update(source.props)
        return
    for key in polled(source.own_keys()) if names is None else names:
        if key in source.props and not source.shape.attributes:
            value = source.props[key]
        elif source.is_enumerable(key):
            value = source.get(key)
        else:
            continue
        if is_plain_store(target, key):
            if open_logs:
                write_barrier(target)
            target.props[key] = value
        else:
            poll()
            set_or_throw(target, key, value)


@constructor.method("create", 2)
def create(fn: NativeFunction, this: Value, proto: Value = None, properties: Value = None, *_: Value) -> Value:
    made = JSObject(to_prototype(proto))
    return made if properties is None else define_properties(fn, this, made, properties)


@constructor.method("defineProperties", 2)
def define_properties(
    fn: NativeFunction, this: Value, value: Value = None, properties: Value = None, *_: Value
) -> Value:
    target = require_target(value, "Object", fn)
    source = to_object(properties)
    descriptors = []
    for key in source.own_keys():
        poll()
        if source.is_enumerable(key):
            descriptors.append((key, to_descriptor(source.get(key))))
    for key, descriptor in descriptors:
        poll()
        define_or_throw(target, key, descriptor)
    return target


@constructor.method("defineProperty", 3)
def define_property(
    fn: NativeFunction, this: Value, value: Value = None, name: Value = None, attributes: Value = None, *_: Value
) -> Value:
    define_or_throw(require_target(value, "Object", fn), to_key(name), to_descriptor(attributes))
    return value


@constructor.method("entries", 1)
def entries(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    pairs = _enumerable_entries(to_object(value))
    reserve(_ENTRY_BYTES * len(pairs))
    return fn.realm.new_array([fn.realm.new_array([str(key), item]) for key, item in pairs])


def _enumerable_entries(source: JSObject) -> list[tuple[Key, Value]]:
    if is_plain(source):
        return [(key, source.props[key]) for key in enumerable_keys(source)]
    pairs: list[tuple[Key, Value]] = []
    for key in source.own_keys():
        poll()
        if type(key) is not Symbol and source.is_enumerable(key):
            pairs.append((key, source.get(key)))
    return pairs


@constructor.method("freeze", 1)
def freeze_object(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _restrict(value, seal_only=False)


def _restrict(value: Value, seal_only: bool) -> Value:
    if type(value) in (JSObject, JSArray) and not value.shape.attributes:
        value.restrict_plain(ENUMERABLE | WRITABLE if seal_only else ENUMERABLE)
    elif isinstance(value, JSObject) and not freeze(value, seal_only):
        raise _refused_restriction(value)
    return value


def _refused_restriction(target: JSObject) -> Throw:
    is_proxy = target.class_name == "Proxy"
    return type_error(
        "'preventExtensions' on proxy: trap returned falsish" if is_proxy else "Cannot prevent extensions"
    )


@constructor.method("fromEntries", 1)
def from_entries(fn: NativeFunction, this: Value, iterable: Value = None, *_: Value) -> Value:
    props: dict[Key, Value] = {}

    def visit(entry: Value, index: int) -> None:
        if not isinstance(entry, JSObject):
            raise type_error(f"Iterator value {describe(entry)} is not an entry object")
        name, item = entry.get(0), entry.get(1)
        props[to_key(name)] = item

    consume(get_iterator(iterable, fn.realm), visit, footprint=100)
    return fn.realm.new_object(props)


@constructor.method("getOwnPropertyDescriptor", 2)
def get_own_property_descriptor(
    fn: NativeFunction, this: Value, value: Value = None, name: Value = None, *_: Value
) -> Value:
    return from_descriptor(fn.realm, to_object(value).get_own(to_key(name)))


@constructor.method("getOwnPropertyDescriptors", 1)
def get_own_property_descriptors(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    source = to_object(value)
    own_keys = source.own_keys()
    reserve(2 * _ENTRY_BYTES * len(own_keys))
    descriptors = {}
    for key in own_keys:
        poll()
        own = source.get_own(key)
        if own is not None:
            descriptors[key] = from_descriptor(fn.realm, own)
    return fn.realm.new_object(descriptors)


@constructor.method("getOwnPropertyNames", 1)
def get_own_property_names(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return fn.realm.new_array([str(key) for key in polled(to_object(value).own_keys()) if type(key) is not Symbol])


@constructor.method("getOwnPropertySymbols", 1)
def get_own_property_symbols(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return fn.realm.new_array([key for key in to_object(value).own_keys() if type(key) is Symbol])


@constructor.method("getPrototypeOf", 1)
def get_prototype_of(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return to_object(value, fn.realm).get_prototype() or NULL


@constructor.method("groupBy", 2)
def group_by(fn: NativeFunction, this: Value, items: Value = None, callback: Value = None, *_: Value) -> Value:
    require_coercible(items, "Object.groupBy")
    require_callable(callback)
    groups: dict[Key, list[Value]] = {}

    def visit(item: Value, index: int) -> None:
        groups.setdefault(to_key(callback.call(callback, None, item, index)), []).append(item)

    consume(get_iterator(items, fn.realm), visit, footprint=40)
    return JSObject(None, {key: fn.realm.new_array(group) for key, group in groups.items()})


@constructor.method("hasOwn", 2)
def has_own(fn: NativeFunction, this: Value, value: Value = None, name: Value = None, *_: Value) -> Value:
    return to_object(value).has_own(to_key(name))


@constructor.method("is", 2)
def is_same(fn: NativeFunction, this: Value, left: Value = None, right: Value = None, *_: Value) -> Value:
    return same_value(left, right)


@constructor.method("isExtensible", 1)
def is_extensible(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return isinstance(value, JSObject) and value.is_extensible()


@constructor.method("isFrozen", 1)
def is_frozen(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return not isinstance(value, JSObject) or _is_restricted(value, seal_only=False)


@constructor.method("isSealed", 1)
def is_sealed(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return not isinstance(value, JSObject) or _is_restricted(value, seal_only=True)


def _is_restricted(target: JSObject, seal_only: bool) -> bool:
    """TestIntegrityLevel."""
    is_settled_array = type(target) is SparseArray and (seal_only or target.extent < 0)
    if (is_settled_array or is_ordinary(target)) and target.is_plainly_restricted(seal_only):
        return True
    if target.is_extensible():
        return False
    for key in target.own_keys():
        poll()
        own = target.get_own(key)
        if own is not None and (own.configurable or (own.writable and not seal_only)):
            return False
    return True


@constructor.method("keys", 1)
def keys(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    source = value if isinstance(value, JSObject) else to_object(value)
    names = plain_names(source)
    return fn.realm.new_array(list(map(str, polled(enumerable_keys(source)))) if names is None else names)


@constructor.method("preventExtensions", 1)
def prevent_extensions(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    if isinstance(value, JSObject) and not value.prevent_extensions():
        raise _refused_restriction(value)
    return value


@constructor.method("seal", 1)
def seal(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _restrict(value, seal_only=True)


@constructor.method("setPrototypeOf", 2)
def set_prototype_of(fn: NativeFunction, this: Value, value: Value = None, proto: Value = None, *_: Value) -> Value:
    require_coercible(value, "Object.setPrototypeOf")
    parent = to_prototype(proto)
    if isinstance(value, JSObject):
        set_prototype_or_throw(value, parent)
    return value


@constructor.method("values", 1)
def values(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    if isinstance(value, JSObject) and (names := plain_names(value)) and len(names) == len(value.props):
        return fn.realm.new_array([*value.props.values()])
    return fn.realm.new_array([item for _key, item in _enumerable_entries(to_object(value))])


def is_plain(value: Value) -> bool:
    """Whether this is an ordinary object whose own properties are all as an assignment makes them."""
    return (type(value) is JSObject or is_ordinary(value)) and not value.shape.attributes


def to_prototype(value: Value) -> JSObject | None:
    if isinstance(value, JSObject):
        return value
    if value is not NULL:
        raise type_error(f"Object prototype may only be an Object or null: {describe(value)}")
    return None


def require_target(value: Value, owner: str, method: NativeFunction) -> JSObject:
    if not isinstance(value, JSObject):
        raise type_error(f"{owner}.{method.name} called on non-object")
    return value
