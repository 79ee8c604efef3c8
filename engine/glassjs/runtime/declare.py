"""Declarations of the standard library, which realms instantiate lazily.

A declaration is shared by all realms and builds nothing. A realm makes each object, and each method of that object,
when a program first touches it, which is why a new realm costs next to nothing. `builtins/boolean.py` is a short
example.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from glassjs.runtime import symbols
from glassjs.runtime.agent import announce_built
from glassjs.runtime.barrier import open_logs, timeless
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import Behaviour, NativeFunction, call_delegate
from glassjs.runtime.iteration import NativeIterator, NextFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import function_name_of
from glassjs.runtime.properties import CONFIGURABLE, NO_ATTRIBUTES, WRITABLE_CONFIGURABLE, Accessor, Deferred
from glassjs.runtime.realm import DECLARED, Realm
from glassjs.runtime.values import Key, Value

F = TypeVar("F", bound=Behaviour)
Maker: TypeAlias = Callable[[Realm], Value]

# What self-hosted built-ins see as `$name`.
SELF_HOSTED_INTRINSICS: dict[str, Member] = {}


class Member(Deferred):
    __slots__ = ("make",)

    def __init__(self, make: Maker, flags: int, is_timeless: bool = True) -> None:
        super().__init__(lambda owner: self.of(owner.shape.realm), flags, is_timeless)
        self.make = make

    def of(self, realm: Realm) -> Value:
        """The member's original value in a realm, whatever the program has done to the property since."""
        if self not in realm.members:
            if not self.is_timeless:
                return self.make(realm)
            realm.members[self] = timeless(self.make, realm) if open_logs else self.make(realm)
        return realm.members[self]


def default_species(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return this


class Members:
    """A list of properties, in the order in which they are declared."""

    def __init__(self) -> None:
        self.members: dict[Key, Deferred] = {}
        self._getters: dict[Key, Behaviour] = {}

    def lazy(self, key: Key, make: Maker, flags: int = WRITABLE_CONFIGURABLE, is_timeless: bool = True) -> None:
        """A member that depends on an effect, or on state that a program can change, is not timeless."""
        self.members[key] = Member(make, flags, is_timeless)

    def constant(self, key: Key, value: Value, flags: int = NO_ATTRIBUTES) -> None:
        self.lazy(key, lambda realm: value, flags)

    def tag(self, name: str) -> None:
        self.constant(symbols.TO_STRING_TAG, name, CONFIGURABLE)

    def link(self, key: Key, intrinsic: str, flags: int = WRITABLE_CONFIGURABLE) -> None:
        """A property that holds another intrinsic object."""
        self.lazy(key, lambda realm: realm.intrinsic(intrinsic), flags)

    def alias(self, key: Key, original: Key) -> None:
        """A second name for the very same function."""
        self.members[key] = self.members[original]

    def include(self, others: Members) -> None:
        self.members.update(others.members)

    def method(self, key: Key, length: int, flags: int = WRITABLE_CONFIGURABLE) -> Callable[[F], F]:
        def declare(call: F) -> F:
            self.lazy(key, lambda realm: NativeFunction(realm, call, function_name_of(key), length), flags)
            return call

        return declare

    def delegating_method(self, key: Key, length: int, direct: Behaviour = call_delegate) -> Callable[[F], F]:
        """A method that may return a thunk. `direct` may give a faster `call` for callers on Python's stack."""

        def declare(delegate: F) -> F:
            def make(realm: Realm) -> NativeFunction:
                function = NativeFunction(realm, direct, function_name_of(key), length)
                function.delegate = delegate
                return function

            self.lazy(key, make)
            return delegate

        return declare

    def getter(self, key: Key) -> Callable[[F], F]:
        def declare(get: F) -> F:
            self._getters[key] = get
            self._accessor(key, get, None)
            return get

        return declare

    def setter(self, key: Key) -> Callable[[F], F]:
        """Declare the getter first."""

        def declare(put: F) -> F:
            self._accessor(key, self._getters[key], put)
            return put

        return declare

    def _accessor(self, key: Key, get: Behaviour, put: Behaviour | None) -> None:
        def make(realm: Realm) -> Accessor:
            setter = None if put is None else NativeFunction(realm, put, function_name_of(key, "set"), 1)
            return Accessor(NativeFunction(realm, get, function_name_of(key, "get")), setter, CONFIGURABLE)

        self.lazy(key, make, CONFIGURABLE)

    def species(self) -> None:
        self.getter(symbols.SPECIES)(default_species)

    def iterator_next(self, serves: type[NativeIterator]) -> None:
        self.lazy("next", lambda realm: NextFunction(realm, serves))

    def install(self, target: JSObject, realm: Realm) -> None:
        """Give the members to an object that does not have these keys yet."""
        target.define_deferred(self.members)
        target.shape.realm = realm


class Intrinsic(Members):
    """An object that each realm has one of, such as `Math` or `Map.prototype`: `realm.intrinsic(name)`."""

    def __init__(
        self,
        name: str,
        parent: str | None = "Object.prototype",
        make: Callable[[Realm, Any], JSObject] = lambda realm, proto: JSObject(proto),
    ) -> None:
        super().__init__()
        self.name = name
        self.parent = parent
        self.make = make
        DECLARED[name] = self

    def of(self, realm: Realm) -> JSObject:
        return realm.intrinsics.get(self.name) or (timeless(self._build, realm) if open_logs else self._build(realm))

    def _build(self, realm: Realm) -> JSObject:
        built = self.make(realm, None if self.parent is None else realm.intrinsic(self.parent))
        self.install(built, realm)  # first, so that a stack overflow leaves no half-built object behind
        built = realm.intrinsics.setdefault(self.name, built)
        announce_built(None, None, built)
        return built


class Constructor(Intrinsic):
    """A constructor and its `prototype`, linked both ways. Calling it throws unless `call` is declared."""

    def __init__(
        self, name: str, length: int, parent: str = "Function.prototype", prototype: Intrinsic | None = None
    ) -> None:
        super().__init__(name, parent, self._make_function)
        self.length = length
        self._call: Behaviour = _requires_new
        self._construct: Behaviour | None = None
        self.prototype = prototype or Intrinsic(f"{name}.prototype")
        self.prototype.members = {"constructor": Member(self.of, WRITABLE_CONFIGURABLE), **self.prototype.members}
        self.lazy("prototype", self.prototype.of, NO_ATTRIBUTES)

    def call(self, behaviour: F) -> F:
        self._call = behaviour
        return behaviour

    def construct(self, behaviour: F) -> F:
        self._construct = behaviour
        return behaviour

    def _make_function(self, realm: Realm, proto: JSObject) -> JSObject:
        function = NativeFunction(realm, self._call, self.name.rpartition(".")[2], self.length, self._construct)
        function.set_prototype(proto)
        return function


def _requires_new(fn: NativeFunction, this: Value, *_: Value) -> Value:
    raise type_error(f"Constructor {fn.name} requires 'new'")


def self_hosted_intrinsic(name: str) -> Callable[[F], F]:
    """Make a Python function, in the usual calling convention, available to self-hosted built-ins as `$name`."""

    def declare(call: F) -> F:
        SELF_HOSTED_INTRINSICS[name] = Member(lambda realm: NativeFunction(realm, call, name), WRITABLE_CONFIGURABLE)
        return call

    return declare
