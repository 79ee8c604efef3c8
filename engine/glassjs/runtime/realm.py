"""A realm: one global object and one copy of the standard library."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from glassjs.runtime.agent import Agent
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.barrier import mark_new, open_logs
from glassjs.runtime.library import Library
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import Deferred
from glassjs.runtime.shapes import Shape, shape_for
from glassjs.runtime.values import Key, Value

if TYPE_CHECKING:
    from glassjs.runtime.declare import Intrinsic, Member
    from glassjs.runtime.realm_state import RealmState
    from glassjs.vm.environment import Cell

DECLARED: dict[str, Intrinsic] = {}  # filled as the modules of the standard library are imported

_new = object.__new__  # much faster than calling the class


class Realm:
    __slots__ = (
        "agent", "library", "intrinsics", "members", "global_object", "lexicals", "constants",
        "object_prototype", "function_prototype", "object_shape", "array_shape", "array_iteration", "state",
    )  # fmt: skip
    undone_slots = "lexicals", "constants", "state"  # the rest is timeless
    value_slots = "lexicals", "constants"

    def __init__(self, agent: Agent, library: Library) -> None:
        self.agent = agent
        self.library = library
        agent.realms.append(self)
        self.intrinsics: dict[str, JSObject] = {}
        self.members: dict[Deferred, Value] = {}
        self.lexicals: dict[str, Cell] = {}  # the `let`, `const` and `class` at the top of classic scripts
        self.constants: set[str] = set()  # which of those are `const`
        self.array_shape: Shape | None = None
        self.array_iteration: tuple[JSObject, JSObject] | None = None
        self.state = cast("RealmState", {})

        self.object_prototype = self.intrinsic("Object.prototype")
        self.object_shape = shape_for(self.object_prototype, JSObject, JSObject.preset)
        # a stand-in until Function.prototype, which is itself a function, exists
        self.function_prototype = self.object_prototype
        self.function_prototype = self.intrinsic("Function.prototype")
        self.global_object = JSObject(self.object_prototype)
        self.global_object.define_deferred(library.global_properties)
        self.global_object.shape.realm = self

    def intrinsic(self, name: str) -> JSObject:
        """A standard object by the specification's name, without the percent signs."""
        return self.intrinsics.get(name) or self.library.declaration(name).of(self)

    def builtin(self, owner: str, key: Key) -> Value:
        """The original value of a standard property, such as ("Array.prototype", "values")."""
        member: Member = self.library.declaration(owner).members[key]  # type: ignore[assignment]
        return member.of(self)

    def new_object(self, props: dict[Any, Value] | None = None) -> JSObject:
        """A plain object, which takes over the dict."""
        made = _new(JSObject)
        made.props, made.shape = {} if props is None else props, self.object_shape
        if open_logs:
            mark_new(made)
        return made

    def new_array(self, items: list[Value]) -> JSArray:
        """A plain array, which takes over the list."""
        array = _new(JSArray)
        array.props, array.items = {}, items
        array.shape = self.array_shape or self._find_array_shape()
        if open_logs:
            mark_new(array)
        return array

    def _find_array_shape(self) -> Shape:
        self.array_shape = JSArray(self.intrinsic("Array.prototype"), []).shape
        return self.array_shape

    def prepare_array_iteration(self) -> tuple[JSObject, JSObject]:
        """`Array.prototype.values` and an iterator made by it, to tell whether either has been tampered with."""
        values = self.builtin("Array.prototype", "values")
        self.array_iteration = values, values.call(values, self.new_array([]))
        return self.array_iteration
