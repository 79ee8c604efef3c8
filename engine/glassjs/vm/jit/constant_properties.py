"""Constant folding of the properties that hold standard objects and global functions, such as `Math` and its `sqrt`.

JIT code reads such a value as one of its Python globals. The constant depends on an inline cache entry, and the
invalidation of that entry deletes the global. So the guard is Python's NameError, and costs nothing.
"""

from __future__ import annotations

from weakref import WeakKeyDictionary

from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import fill_cache
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.shapes import Shape
from glassjs.runtime.values import Key, Value
from glassjs.vm.jit.namespace import Namespace

_CONSTANTS: StateKey[dict[tuple[JSObject, Key], ConstantProperty]] = StateKey("constant properties", is_incidental=True)


class ConstantProperty:
    """A data property, own or inherited, that has not changed since JIT code first read it."""

    __slots__ = ("holder", "key", "value", "shape", "names")

    is_program_state = False

    def __init__(self, holder: JSObject, key: Key) -> None:
        heir = JSObject(holder)  # the caches are those of the objects that inherit from the holder
        self.value: Value = heir.shape.inherited.get(key) if fill_cache(heir, key) else None  # None once it has changed
        self.holder, self.key = holder, key
        self.shape: Shape = holder.shape
        self.names: WeakKeyDictionary[Namespace, str] = WeakKeyDictionary()
        heir.shape.add_copy(key, self)

    def name_in(self, names: Namespace, name: str = "") -> str:
        if names not in self.names:
            self.names[names] = names.add_deletable(self.value, self.holder, self.key, name)
        return self.names[names]

    def invalidate(self, key: Key) -> None:
        self.value = None
        for names, name in list(self.names.items()):
            names.values.pop(name, None)
        self.shape.invalidate(key)  # so that later writes may take the fast path


def is_standard(realm: Realm, value: Value) -> bool:
    return type(value) is NativeFunction or (isinstance(value, JSObject) and value in realm.intrinsics.values())


def constant_property(realm: Realm, holder: JSObject, key: Key) -> ConstantProperty | None:
    """For the global object or a standard one. A property that has been assigned to may well change again.

    There are none with an undo log or a debugger, which replace the globals of JIT code and the shapes of objects.
    """
    if realm.agent.log is not None or realm.agent.debug_mode is not None or key in holder.shape.settable:
        return None
    constants = realm.state.setdefault(_CONSTANTS, {})
    if (holder, key) not in constants:
        value = holder.props.get(key, holder.shape.inherited.get(key))
        if not (is_standard(realm, value) or (isinstance(value, JSObject) and value.loaded is not None)):
            return None
        constants[holder, key] = ConstantProperty(holder, key)
    return constants[holder, key] if isinstance(constants[holder, key].value, JSObject) else None
