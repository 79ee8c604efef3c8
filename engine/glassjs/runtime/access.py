"""Generic property access, the slow path of both tiers: `a[b]`, `a[b] = c`, `delete a[b]` and `b in a`."""

from __future__ import annotations

from collections.abc import KeysView
from typing import TYPE_CHECKING

from glassjs.runtime.agent import current_realm
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import WRAPPERS, to_key, to_object
from glassjs.runtime.describe import describe, type_of
from glassjs.runtime.errors import Throw, type_error
from glassjs.runtime.inline_caches import get_named, set_named
from glassjs.runtime.layouts import get_fast, set_fast
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import Accessor
from glassjs.runtime.values import EMPTY, NULL, Key, Rope, Symbol, Value

if TYPE_CHECKING:
    from glassjs.runtime.realm import Realm


def get_value(base: Value, key: Key, realm: Realm | None = None) -> Value:
    """GetV: a property of any value."""
    if isinstance(base, JSObject):
        return base.get(key)
    if base is None or base is NULL:
        raise _unreadable(base, key)
    if type(base) is str or type(base) is Rope:
        length = base.length if isinstance(base, Rope) else len(base)
        if key == "length":
            return length
        if type(key) is int and key < length:
            text, offset = base.window(key, key + 1) if isinstance(base, Rope) else (base, 0)
            return text[key + offset]
    proto = (realm or current_realm()).intrinsic(WRAPPERS[type(base)][1])
    if key in proto.props:
        return proto.props[key]
    value = find_data(proto, key)
    return proto.get(key, base) if value is EMPTY else value


def get_property(base: Value, name: str, realm: Realm) -> Value:
    """`base.name`"""
    if not isinstance(base, JSObject):
        return len(base) if type(base) is str and name == "length" else get_value(base, name, realm)
    if base.is_fast:
        return get_fast(base, name)
    if name in base.props:
        return base.props[name]
    return base.length if name == "length" and isinstance(base, JSArray) else get_named(base, name)


def get_element(base: Value, index: Value, realm: Realm) -> Value:
    """`base[index]`"""
    is_key = index >= ":" if type(index) is str else index >= 0 if type(index) is int else type(index) is Symbol
    if isinstance(base, JSObject):
        return base.get(index if is_key else to_key(index))
    if base is None or base is NULL:
        raise _unreadable(base, index)
    return get_value(base, index if is_key else to_key(index), realm)


def find_data(target: JSObject, index: Value, absent: Value = None) -> Value:
    """`target[index]`, or `absent` if there is no such property. EMPTY if the read might run JavaScript."""
    if not (index >= ":" if type(index) is str else index >= 0 if type(index) is int else type(index) is Symbol):
        if isinstance(index, JSObject):
            return EMPTY
        index = to_key(index)
    if index in target.props:
        return target.props[index]
    holder: Value = target
    shape = target.shape
    while index not in shape.attributes:
        if shape.is_exotic:
            if type(holder) is not JSArray:
                if holder.is_exotic_key(index):
                    break
            elif type(index) is int:
                if index < len(holder.items) and holder.items[index] is not EMPTY:
                    return holder.items[index]
            elif index == "length":
                return len(holder.items)
        holder = shape.proto
        if holder is None:
            return absent
        if index in holder.props:
            return holder.props[index]
        shape = holder.shape
    return EMPTY


def set_property(base: Value, name: str, value: Value, strict: bool) -> None:
    """`base.name = value`"""
    if not isinstance(base, JSObject):
        set_element(base, name, value, strict)
    elif name == "length" and type(base) is JSArray and type(value) is int and 0 <= value <= len(base.items):
        if open_logs:
            write_barrier(base)
        del base.items[value:]
    elif not (set_fast if base.is_fast else set_named)(base, name, value) and strict:
        raise refused_assignment(base, name)


def set_element(base: Value, index: Value, value: Value, strict: bool) -> None:
    """`base[index] = value`"""
    if base is None or base is NULL:
        raise type_error(f"Cannot set properties of {describe(base)} (setting '{describe(index)}')")
    is_key = index >= ":" if type(index) is str else index >= 0 if type(index) is int else type(index) is Symbol
    key = index if is_key else to_key(index)
    holder = base if isinstance(base, JSObject) else to_object(base)
    if holder is base and not (type(key) is int and base.is_exotic) and is_plain_store(base, key):
        if open_logs:
            write_barrier(base, key)
        base.props[key] = value
    elif not holder.set(key, value, base) and strict:
        raise refused_assignment(base, key)


def is_plain_store(target: JSObject, key: Key) -> bool:
    """Whether an assignment may go straight into `props`: neither the object nor a prototype intercepts the key."""
    shape = target.shape
    if shape.shared is not None:
        return False
    if key in target.props:
        return key not in shape.attributes
    holder: Value = target
    while key not in shape.attributes and not (shape.is_exotic and holder.is_exotic_key(key)):
        holder = shape.proto
        if holder is None or key in holder.props:
            return holder is None or key not in holder.shape.attributes
        shape = holder.shape
    return False


def are_plain_stores(target: JSObject, keys: KeysView[Key]) -> bool:
    """Whether `is_plain_store` is sure to hold for each of these keys."""
    shape = target.shape
    if shape.shared is not None:
        return False
    while not shape.is_exotic and keys.isdisjoint(shape.attributes.keys()):
        if shape.proto is None:
            return True
        shape = shape.proto.shape
    return False


def delete_element(base: Value, index: Value, strict: bool) -> bool:
    target = to_object(base)
    key = to_key(index)
    deleted = target.delete(key)
    if strict and not deleted:
        raise type_error(f"Cannot delete property '{key}' of {describe(target)}")
    return deleted


def has_element(index: Value, target: Value) -> bool:
    if not isinstance(target, JSObject):
        raise type_error(f"Cannot use 'in' operator to search for '{describe(index)}' in {describe(target)}")
    return target.has(index if type(index) is str and index >= ":" else to_key(index))


def element_key(base: Value, index: Value) -> Value:
    """Convert the index of `base[index] += value` once, for both the read and the write."""
    if not isinstance(index, JSObject):
        return index
    if base is None or base is NULL:
        raise _unreadable(base, index)
    return to_key(index)


def check_destructurable(value: Value, operand_text: str) -> None:
    if value is None or value is NULL:
        raise type_error(f"Cannot destructure {operand_text} as it is {describe(value)}.")


def _unreadable(base: Value, index: Value) -> Throw:
    return type_error(f"Cannot read properties of {describe(base)} (reading '{describe(index)}')")


def refused_assignment(base: Value, key: Key) -> Throw:
    """Work out why an assignment failed, without running any JavaScript."""
    holder: JSObject | None = to_object(base)
    while holder is not None:
        if holder.class_name == "Proxy":
            return type_error(f"'set' on proxy: trap returned falsish for property '{key}'")
        if isinstance(holder.find_own(key), Accessor):
            return type_error(f"Cannot set property {key} of {describe(base)} which has only a getter")
        own = holder.get_own(key)
        if own is not None:
            if own.writable and holder is not base:
                break
            return type_error(f"Cannot assign to read only property '{key}' of {type_of(base)} '{describe(base)}'")
        holder = holder.shape.proto
    if isinstance(base, JSObject):
        return type_error(f"Cannot add property {key}, object is not extensible")
    return type_error(f"Cannot create property '{key}' on {type_of(base)} '{describe(base)}'")
