"""Relocation: plain data that says where an object of one realm is, so that another realm can find its own.

JIT code refers to the engine's objects through its globals. A *locator* describes such an object by what it is, as in
"the member `push` of `Array.prototype`" or "function 12 of this program". It is a tuple of a kind and its details. An
object that the program has made has no locator, and code that names one stays in its own process.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from importlib import import_module
from types import FunctionType
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from glassjs.regexp.pattern import Pattern, compile_pattern
from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.runtime.element_kinds import KINDS
from glassjs.runtime.layouts import Layout, literal_layout
from glassjs.runtime.realm import DECLARED, Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.shapes import Shape, shape_for
from glassjs.runtime.symbols import WELL_KNOWN
from glassjs.vm.closures import Closure, LoadedFunction, LoadedProgram
from glassjs.vm.debug_mode import OPTIMISED_OUT
from glassjs.vm.frames import SuspendPoint
from glassjs.vm.semantics import load_helper

Locator: TypeAlias = tuple[Any, ...]


class NotRelocatable(Exception):
    pass


# Parts of a realm that rules name directly.
_PARTS: dict[str, Callable[[Realm], object]] = {
    "global object": lambda realm: realm.global_object,
    "global values": lambda realm: realm.global_object.props,
    "settable globals": lambda realm: realm.global_object.shape.settable,
    "of arrays": lambda realm: realm.new_array([]).shape.inherited,
    "of array iterators": lambda realm: (realm.array_iteration or realm.prepare_array_iteration())[1].shape.inherited,
}
_SHARED = (OPTIMISED_OUT, *WELL_KNOWN.values(), *KINDS, *(kind.narrow for kind in KINDS))  # by all realms


class _Directory:
    """What has been looked up in a realm so far."""

    is_program_state = False

    def __init__(self) -> None:
        self.standard: dict[int, Locator] = {}  # by the ids of objects that live as long as the realm
        self.programs: WeakValueDictionary[bytes, LoadedProgram] = WeakValueDictionary()  # by their keys in the cache


_DIRECTORY: StateKey[_Directory] = StateKey("relocation", is_incidental=True)


class Relocator:
    """Converts between objects and locators, for the code of one function. Both ways raise `NotRelocatable`."""

    def __init__(self, loaded: LoadedFunction) -> None:
        self.loaded = loaded
        self.realm = realm = loaded.realm
        self._directory = realm.state.get(_DIRECTORY) or realm.state.setdefault(_DIRECTORY, _Directory())

    def locate(self, value: Any) -> Locator:
        if _is_plain(value):
            return "plain", value
        match value:
            case LoadedFunction():
                return self._locate_function(value)
            case LoadedProgram() if value is self.loaded.program:
                return ("own program",)
            case LoadedProgram() if value.realm is self.realm and value.artifact.cache_entry is not None:
                return "program", value.artifact.cache_entry.key
            case Layout() if keys := _key_of(value, value.shape.layouts):  # of a literal, and not of a constructor
                return "layout", keys
            case Shape(proto=proto) if proto is not None and proto.shape.child_shapes.get(value.kind) is value:
                return "shape", self.locate(proto), self.locate(value.kind)
            case Pattern():
                return "pattern", value.source, value.flags
            case SuspendPoint():
                return "suspend point", _key_of(value, self.loaded.suspend_points)
            case FunctionType() if (plan := self.loaded.handler_table.scope_plan) and value in plan.openers.values():
                return "opener", _key_of(value, plan.openers)
            case list() if value is self.loaded.blank:
                return ("blank registers",)
            case _ if value is self.realm.agent.log:
                return ("undo log",)
        known = self._directory.standard
        if id(value) not in known:
            found = self._locate_standard(value)
            if found is None:
                return "constant", _key_of(value, dict(enumerate(self.loaded.decoder.constants)))
            known[id(value)] = found
        return known[id(value)]

    def _locate_function(self, loaded: LoadedFunction) -> Locator:
        """A self-hosted method is found through its owner, which loads it."""
        if loaded.artifact.is_builtin and loaded.program is not self.loaded.program:
            for member in self.realm.members.values():
                if type(member) is Closure and member.loaded is loaded:
                    return "code of", self.locate(member)
        return "function", self.locate(loaded.program), loaded.info.index

    def _locate_standard(self, value: Any) -> Locator | None:
        realm = self.realm
        for index, shared in enumerate(_SHARED):
            if shared is value:
                return "shared", index
        if isinstance(value, type | FunctionType):
            is_global = getattr(import_module(value.__module__), value.__name__, None) is value
            return ("python", value.__module__, value.__name__) if is_global else None
        for name, intrinsic in realm.intrinsics.items():
            if intrinsic is value:
                return "intrinsic", name
        for member, built in realm.members.items():
            if built is value:
                for owner, declaration in [*DECLARED.items()]:
                    if member in declaration.members.values():
                        return "member", owner, self.locate(_key_of(member, declaration.members))
                return "helper", _key_of(member, SELF_HOSTED_INTRINSICS)
        return next((("part", name) for name, part in _PARTS.items() if part(realm) is value), None)

    def resolve(self, locator: Locator) -> Any:
        try:
            return _RESOLVERS[locator[0]](self, *locator[1:])
        except KeyError:  # it belongs to another host, or to a module that nothing has imported yet
            raise NotRelocatable from None

    def _program(self, key: bytes) -> LoadedProgram:
        programs = self._directory.programs
        if key not in programs:
            for reference in [*self.realm.agent.programs]:
                program = reference()
                if program is not None and program.realm is self.realm and program.artifact.cache_entry is not None:
                    programs.setdefault(program.artifact.cache_entry.key, program)
        return programs[key]

    def _layout(self, keys: tuple[str, ...]) -> Layout:
        layout = literal_layout(keys, self.realm)
        if layout is None:
            raise NotRelocatable
        return layout

    def _shape(self, proto: Locator, kind: Locator) -> Shape:
        cls = self.resolve(kind)
        return shape_for(self.resolve(proto), cls, cls.preset)


_RESOLVERS: dict[str, Callable[..., Any]] = {
    "plain": lambda r, value: value,
    "shared": lambda r, index: _SHARED[index],
    "python": lambda r, module, name: getattr(import_module(module), name),
    "pattern": lambda r, source, flags: compile_pattern(source, flags),
    "intrinsic": lambda r, name: r.realm.intrinsic(name),
    "member": lambda r, owner, key: r.realm.builtin(owner, r.resolve(key)),
    "helper": lambda r, name: load_helper(name, r.realm),
    "part": lambda r, name: _PARTS[name](r.realm),
    "shape": Relocator._shape,
    "layout": Relocator._layout,
    "own program": lambda r: r.loaded.program,
    "program": Relocator._program,
    "function": lambda r, program, index: r.resolve(program).loaded_function(index),
    "code of": lambda r, closure: r.resolve(closure).loaded,
    "constant": lambda r, index: r.loaded.decoder.constants[index],
    "suspend point": lambda r, pc: r.loaded.suspend_points[pc],
    "undo log": lambda r: r.realm.agent.log,
    "blank registers": lambda r: r.loaded.blank,
    "opener": lambda r, pc: r.loaded.handler_table.scope_plan.openers[pc],
}


def _is_plain(value: object) -> bool:
    return all(map(_is_plain, value)) if type(value) is tuple else value is None or type(value) in (str, int, float)


def _key_of(value: object, table: Mapping[Any, Any]) -> Any:
    for key, each in table.items():
        if each is value:
            return key
    raise NotRelocatable
