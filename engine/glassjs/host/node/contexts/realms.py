"""A context: a new realm whose global object forwards to an object of the program's, its sandbox."""

from __future__ import annotations

from glassjs.host.errors import coded_error
from glassjs.host.loader import ModuleLoader
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import ExoticObject, JSObject
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE, Deferred, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Key, Value

_CONSOLE_METHODS = "assert count debug dir error group groupEnd info log table time timeEnd trace warn"


class ContextGlobal(ExoticObject):
    """The sandbox comes first, then `standard`, which has the language's globals and what scripts have declared."""

    __slots__ = ("sandbox", "standard")

    def __init__(self, realm: Realm, sandbox: JSObject) -> None:
        JSObject.__init__(self, realm.object_prototype)
        self.sandbox = sandbox
        self.standard = realm.global_object
        self.own_shape().realm = realm

    def is_exotic_key(self, key: object) -> bool:
        return True

    def has(self, key: Key) -> bool:
        return self.sandbox.has(key) or self.standard.has_own(key) or JSObject.has(self, key)

    def get(self, key: Key, receiver: Value = EMPTY) -> Value:
        if self.sandbox.has(key):
            value = self.sandbox.get(key)
            return self if value is self.sandbox else value
        return self.standard.get(key, self) if self.standard.has_own(key) else JSObject.get(self, key, receiver)

    def set(self, key: Key, value: Value, receiver: Value = EMPTY) -> bool:
        if receiver is not EMPTY and receiver is not self:
            return ExoticObject.set(self, key, value, receiver)
        declared = self.standard.get_own(key)
        if (declared is not None and declared.writable is False) or not self.sandbox.set(key, value):
            return False
        self.standard.receive(key, value)  # as in Node, it outlasts a `delete` from outside
        return True

    def get_own(self, key: Key) -> Descriptor | None:
        return self.sandbox.get_own(key) or self.standard.get_own(key)

    def define_own(self, key: Key, descriptor: Descriptor) -> bool:
        declared = None if self.sandbox.has_own(key) else self.standard.get_own(key)
        if not descriptor.is_compatible(declared, True):
            return False
        if descriptor.value is None and descriptor.writable and descriptor.enumerable and not descriptor.configurable:
            return self.standard.define_own(key, descriptor)  # a declaration, which the sandbox does not see
        if declared is not None and not declared.configurable:
            return descriptor.value is EMPTY or self.set(key, descriptor.value)
        return self.sandbox.define_own(key, descriptor if declared is None else descriptor.over(declared))

    def delete(self, key: Key) -> bool:
        return self.sandbox.delete(key) and self.standard.delete(key)

    def own_keys(self) -> list[Key]:
        return [*dict.fromkeys([*self.standard.own_keys(), *self.sandbox.own_keys()])]


class _NoImports(ModuleLoader):
    __slots__ = ()

    def resolve(self, specifier: str, referrer: str) -> str:
        code = "ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING"
        raise coded_error("TypeError", code, "glassjs does not support import() in a context of 'node:vm'")


def _silent_console(holder: JSObject) -> Value:
    """As in V8, a context has a console that writes nowhere."""
    realm = holder.shape.realm
    assert realm is not None
    return realm.new_object({name: NativeFunction(realm, lambda *_: None, name) for name in _CONSOLE_METHODS.split()})


_GLOBALS: dict[Key, Deferred] = {"console": Deferred(_silent_console, WRITABLE_CONFIGURABLE)}


def new_context(outer: Realm, sandbox: JSObject | None) -> Realm:
    """With no sandbox, the global object is an ordinary one."""
    realm = Realm(outer.agent, outer.library)
    standard = realm.global_object
    standard.define_deferred(_GLOBALS)
    if sandbox is not None:
        realm.global_object = ContextGlobal(realm, sandbox)
        standard.define("globalThis", realm.global_object, WRITABLE_CONFIGURABLE)
    _NoImports(realm)
    return realm
