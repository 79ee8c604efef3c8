"""Proxies (ECMA-262, "Proxy Object Internal Methods and Internal Slots")."""

from __future__ import annotations

from glassjs.builtins.object.descriptors import from_descriptor, to_descriptor
from glassjs.builtins.proxy import invariants
from glassjs.builtins.proxy.invariants import violation
from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.runtime.agent import current_realm, poll, reserve, reserve_stack
from glassjs.runtime.conversions import key_to_value, to_boolean, to_key
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import forward
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import ExoticObject, JSObject, is_callable
from glassjs.runtime.operations import length_of
from glassjs.runtime.properties import Descriptor
from glassjs.runtime.values import EMPTY, NULL, Key, Symbol, Value, is_string


class Proxy(ExoticObject):
    """Its shape has no prototype and its `props` hold only private names, so every fast path misses."""

    __slots__ = ("target", "handler", "call", "construct")

    class_name = "Proxy"

    def __init__(self, target: JSObject, handler: JSObject) -> None:
        JSObject.__init__(self, None)
        self.target: JSObject | None = target  # both are None once it is revoked
        self.handler: JSObject | None = handler
        self.call = target.call and _call_proxy
        self.construct = target.construct and _construct_proxy

    def find_trap(self, name: str) -> tuple[JSObject, JSObject, JSObject | None]:
        """The target, the handler and the trap. Looking for the trap may revoke the proxy, which must not matter."""
        target, handler = self.forwards_to(name), self.handler
        assert handler is not None
        trap = get_named(handler, name)
        if trap is None or trap is NULL:
            return target, handler, None
        if not is_callable(trap):
            raise type_error(
                f"'{describe(trap)}' returned for property '{name}' of object '{describe(handler)}' is not a function"
            )
        return target, handler, trap

    def forwards_to(self, operation: str) -> JSObject:
        if self.target is None:
            raise type_error(f"Cannot perform '{operation}' on a proxy that has been revoked")
        reserve_stack()
        return self.target

    def is_exotic_key(self, key: object) -> bool:
        return True

    def get_prototype(self) -> JSObject | None:
        target, handler, trap = self.find_trap("getPrototypeOf")
        if trap is None:
            return target.get_prototype()
        answer = trap.call(trap, handler, target)
        if answer is not NULL and not isinstance(answer, JSObject):
            raise violation("getPrototypeOf", "trap returned neither object nor null")
        proto: JSObject | None = answer or None
        if not target.is_extensible() and proto is not target.get_prototype():
            reason = "proxy target is non-extensible but the trap did not return its actual prototype"
            raise violation("getPrototypeOf", reason)
        return proto

    def set_prototype(self, proto: JSObject | None) -> bool:
        target, handler, trap = self.find_trap("setPrototypeOf")
        if trap is None:
            return target.set_prototype(proto)
        done = to_boolean(trap.call(trap, handler, target, proto or NULL))
        if done and not target.is_extensible() and proto is not target.get_prototype():
            reason = "trap returned truish for setting a new prototype on the non-extensible proxy target"
            raise violation("setPrototypeOf", reason)
        return done

    def is_extensible(self) -> bool:
        target, handler, trap = self.find_trap("isExtensible")
        if trap is None:
            return target.is_extensible()
        answer = to_boolean(trap.call(trap, handler, target))
        if answer != target.is_extensible():
            reason = f"trap result does not reflect extensibility of proxy target (which is '{describe(not answer)}')"
            raise violation("isExtensible", reason)
        return answer

    def prevent_extensions(self) -> bool:
        target, handler, trap = self.find_trap("preventExtensions")
        if trap is None:
            return target.prevent_extensions()
        done = to_boolean(trap.call(trap, handler, target))
        if done and target.is_extensible():
            raise violation("preventExtensions", "trap returned truish but the proxy target is extensible")
        return done

    def get_own(self, key: Key) -> Descriptor | None:
        target, handler, trap = self.find_trap("getOwnPropertyDescriptor")
        if trap is None:
            return target.get_own(key)
        answer = trap.call(trap, handler, target, key_to_value(key))
        if answer is not None and not isinstance(answer, JSObject):
            reason = f"trap returned neither object nor undefined for property '{key}'"
            raise violation("getOwnPropertyDescriptor", reason)
        actual = target.get_own(key)
        if answer is None:
            invariants.check_no_descriptor(target, key, actual)
            return None
        extensible = target.is_extensible()
        claimed = to_descriptor(answer).over(None)
        invariants.check_descriptor(key, claimed, actual, extensible)
        return claimed

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        target, handler, trap = self.find_trap("defineProperty")
        if trap is None:
            return target.define_own(key, descriptor)
        attributes = from_descriptor(current_realm(), descriptor)
        done = to_boolean(trap.call(trap, handler, target, key_to_value(key), attributes))
        if done:
            invariants.check_defined(target, key, descriptor)
        return done

    def has(self, key: Key) -> bool:
        target, handler, trap = self.find_trap("has")
        if trap is None:
            return target.has(key)
        found = to_boolean(trap.call(trap, handler, target, key_to_value(key)))
        if not found:
            invariants.check_absent(target, key)
        return found

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        target, handler, trap = self.find_trap("get")
        if receiver is EMPTY:
            receiver = self
        if trap is None:
            return target.get(key, receiver)
        value = trap.call(trap, handler, target, key_to_value(key), receiver)
        invariants.check_read(target, key, value)
        return value

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        target, handler, trap = self.find_trap("set")
        if receiver is EMPTY:
            receiver = self
        if trap is None:
            return target.set(key, value, receiver)
        done = to_boolean(trap.call(trap, handler, target, key_to_value(key), value, receiver))
        if done:
            invariants.check_written(target, key, value)
        return done

    def delete(self, key: Key) -> bool:
        target, handler, trap = self.find_trap("deleteProperty")
        if trap is None:
            return target.delete(key)
        done = to_boolean(trap.call(trap, handler, target, key_to_value(key)))
        if done:
            invariants.check_deleted(target, key)
        return done

    def own_keys(self) -> list[Key]:
        target, handler, trap = self.find_trap("ownKeys")
        if trap is None:
            return target.own_keys()
        keys = _key_list(trap.call(trap, handler, target))
        invariants.check_keys(target, keys)
        return keys


def _key_list(array: Value) -> list[Key]:
    """CreateListFromArrayLike, for property keys."""
    if not isinstance(array, JSObject):
        raise type_error("CreateListFromArrayLike called on non-object")
    keys = []
    for index in range(length_of(array)):
        poll()
        reserve(8 * index)
        if index == MAX_DENSE_LENGTH:
            raise range_error("Invalid array length")
        name = array.get(index)
        if not is_string(name) and type(name) is not Symbol:
            raise type_error(f"{describe(name)} is not a valid property name")
        keys.append(to_key(name))
    return keys


def _call_proxy(proxy: Proxy, this: Value, *arguments: Value) -> Value:
    target, handler, trap = proxy.find_trap("apply")
    if trap is None:
        return forward(target.call, target, this, arguments)
    return trap.call(trap, handler, target, this, current_realm().new_array(list(arguments)))


def _construct_proxy(proxy: Proxy, new_target: JSObject, *arguments: Value) -> Value:
    target, handler, trap = proxy.find_trap("construct")
    if trap is None:
        return forward(target.construct, target, new_target, arguments)
    made = trap.call(trap, handler, target, current_realm().new_array(list(arguments)), new_target)
    if not isinstance(made, JSObject):
        raise violation("construct", f"trap returned non-object ('{describe(made)}')")
    return made
