"""The members of a value, as rows of the variable tree. Listing them runs no JavaScript and changes nothing."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, Final

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.ordered_table import Table
from glassjs.builtins.collections.weak_references import WeakRefObject
from glassjs.builtins.function.constructor import BoundFunction
from glassjs.builtins.proxy.traps import Proxy
from glassjs.debug.inspect.previews import brief, element_of, is_private_field, key_text, size_of, type_name
from glassjs.debug.reports import DebuggerError
from glassjs.record import record
from glassjs.runtime.arrays import JSArray, SparseArray
from glassjs.runtime.errors import ErrorObject, Throw
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import Promise
from glassjs.runtime.properties import Accessor, Deferred
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray
from glassjs.runtime.values import EMPTY, Symbol, Value, flat, is_string
from glassjs.runtime.wrappers import Wrapper
from glassjs.text import from_units

_LONGEST_LITERAL = 200
_NAME = re.compile(r"#?[^\W\d][\w$]*|\$[\w$]*")
_SIMPLE_EXPRESSION = re.compile(r"""[^\W\d][\w$#.]*(\[\d+\][\w$#.]*|\["[^"\\]*"\][\w$#.]*)*""")

# How an object stores a member, and what the member's `key` is then.
PROPERTY: Final = "property"
ENTRY: Final = "entry"  # a Map's value for the key
KEY: Final = "key"  # a Map's key, or a Set's member
SLOT: Final = "slot"  # an internal slot of that name


@record
class Member:
    """A row: a value or a text, and perhaps a container of children.

    `holder` is the cell, frame or object that stores it.
    """

    name: str
    value: Value = EMPTY
    expression: str = ""
    holder: Any = None
    key: Any = None
    text: str | None = None
    container: Container | None = None
    storage: str = PROPERTY
    label: str = ""  # for a watchpoint, if neither the expression nor the name will do


class Container:
    """The children of a row: `size` indexed elements, which are made on demand, and the named members."""

    size = 0

    def elements(self, start: int, stop: int) -> list[Member]:
        return []

    def named(self) -> list[Member]:
        return []

    def find(self, name: str) -> Member:
        index = int(name) if name.isascii() and name.isdigit() and len(name) < 20 else self.size
        members = self.elements(index, index + 1) if index < self.size else self.named()
        found = next((member for member in members if member.name == name), None)
        if found is None:
            raise DebuggerError(f"There is nothing named {name} here")
        return found


class FixedContainer(Container):
    def __init__(self, members: list[Member]) -> None:
        self._members = members

    def named(self) -> list[Member]:
        return self._members


class LiveContainer(Container):
    """Lists its members afresh each time, since the user may have changed them."""

    def __init__(self, make: Callable[[], list[Member]]) -> None:
        self._make = make

    def named(self) -> list[Member]:
        return self._make()


class Getter(Container):
    """A lazy row: the getter runs only when the user opens it."""

    def __init__(self, member: Member, function: JSObject, receiver: Value) -> None:
        self.member = member
        self.function = function
        self.receiver = receiver


class ElementRange(Container):
    """A range of the elements of a long container, for a client that does not ask for pages."""

    def __init__(self, whole: Container, start: int, stop: int) -> None:
        self.whole = whole
        self.start = start
        self.stop = stop

    def find(self, name: str) -> Member:
        return self.whole.find(name)


class ObjectContainer(Container):
    def __init__(self, target: JSObject, expression: str, receiver: JSObject | None = None) -> None:
        self._target = target
        self._receiver = receiver or target  # the object whose prototype the target is
        is_simple = not expression or _SIMPLE_EXPRESSION.fullmatch(expression)
        self._expression = expression if is_simple else f"({expression})"
        self.size = size_of(target)

    def elements(self, start: int, stop: int) -> list[Member]:
        target = self._target
        if isinstance(target, Table):
            positions = islice(target.positions.values(), start, stop)
            return [self._entry(target, index, position) for index, position in enumerate(positions, start)]
        indices = range(start, min(stop, size_of(target)))
        return [self._member(index, item) for index in indices if (item := element_of(target, index)) is not EMPTY]

    def named(self) -> list[Member]:
        target = self._target
        members = [self.property(key) for key in named_keys(target)]
        if isinstance(target, JSArray):
            members.append(self._member("length", target.length))
        if target is self._receiver:
            members += self._inherited_getters()
        members += (self._slot(name, value) for name, value in internal_slots(target))
        if (proto := target.shape.proto) is not None:
            members.append(Member("[[Prototype]]", proto, container=ObjectContainer(proto, "", self._receiver)))
        return members

    def property(self, key: Any) -> Member:
        target = self._target
        if key in target.props:
            return self._member(key, target.props[key])
        entry = target.shape.attributes.get(key)
        if key == "stack" and isinstance(entry, Deferred):  # reading it would fix its first line too early
            return self._member(key, target.plain_stack() if isinstance(target, ErrorObject) else entry.build(target))
        try:
            own = target.get_own(key)
        except Throw:  # an export in its dead zone
            return Member(key_text(key))
        except DebuggerError:
            return Member(key_text(key), text="<not made yet>")
        assert own is not None
        return self._member(key, Accessor(own.getter, own.setter, 0) if own.is_accessor else own.value)

    def _inherited_getters(self) -> Iterator[Member]:
        """The getters inherited from the program's own classes, and not from built-in prototypes."""
        seen = {*self._target.shape.attributes}
        proto = self._target.shape.proto
        while proto is not None and proto.shape.realm is None:
            if proto.call is not None:  # a function's own accessors of these names appear only once they are read
                seen.update(("arguments", "caller"))
            for key, entry in proto.shape.attributes.items():
                if isinstance(entry, Accessor) and entry.getter and key not in seen and key not in self._target.props:
                    yield self._member(key, entry)
                seen.add(key)
            proto = proto.shape.proto

    def _member(self, key: Any, value: Value) -> Member:
        member = Member(key_text(key), value, self._expression_for(key), self._target, key)
        if type(key) is Symbol:
            member.label = self._label(f"[{member.name}]")
        if isinstance(value, Accessor):
            member.value = None
            if value.getter is not None:
                member.text, member.container = "(…)", Getter(member, value.getter, self._receiver)
        return member

    def _slot(self, name: str, value: Value) -> Member:
        expression = self._expression_for(name) if name.isalpha() else ""
        return Member(name, value, expression, self._target, name, storage=SLOT, label=self._label(f".{name}"))

    def _label(self, access: str) -> str:
        return f"{self._expression or type_name(self._target)}{access}"

    def _entry(self, table: Table, index: int, position: int) -> Member:
        key, value = self._halves(table, position)
        if not isinstance(table, MapObject):
            key.name = str(index)
            return key
        pair = LiveContainer(lambda: [*self._halves(table, position)] if _has_entry_at(table, position) else [])
        value.name, value.text, value.container = str(index), f"{brief(key.value)} => {brief(value.value)}", pair
        return value

    def _halves(self, table: Table, position: int) -> tuple[Member, Member]:
        key, value = table.keys[position], table.values[position]
        expression = f"{self._expression}.get({literal})" if self._expression and (literal := _literal(key)) else ""
        return (
            Member("key", key, "", table, key, storage=KEY, label=self._label(f".has({brief(key)})")),
            Member("value", value, expression, table, key, storage=ENTRY, label=self._label(f".get({brief(key)})")),
        )

    def _expression_for(self, key: Any) -> str:
        if not self._expression or type(key) is Symbol:
            return ""
        if type(key) is int:
            return f"{self._expression}[{key}]"
        name = from_units(key if type(key) is str else key.description)
        is_name = _NAME.fullmatch(name) and name.startswith("#") == is_private_field(key)
        return f"{self._expression}.{name}" if is_name else f"{self._expression}[{json.dumps(name)}]"


def named_keys(target: JSObject) -> list[Any]:
    """An object's own keys, except the indices of its elements."""
    if type(target) is Proxy:
        keys: list[Any] = []
    elif isinstance(target, JSArray | TypedArray | Wrapper):
        keys = [key for key in JSObject.own_keys(target) if type(target) is not SparseArray or type(key) is not int]
    else:
        keys = target.own_keys()
    return [*keys, *filter(is_private_field, target.props)]


def _has_entry_at(table: Table, position: int) -> bool:
    return position < len(table.keys) and table.keys[position] is not EMPTY


def _literal(key: Value) -> str:
    """Source text for a key; empty if it has none."""
    if is_string(key):
        return json.dumps(from_units(flat(key))) if len(flat(key)) <= _LONGEST_LITERAL else ""
    return "" if isinstance(key, JSObject | Symbol) else brief(key)


def internal_slots(target: JSObject) -> list[tuple[str, Value]]:
    if type(target) is Proxy:
        return [("[[Target]]", target.target), ("[[Handler]]", target.handler)]
    if isinstance(target, Promise):
        return [("[[PromiseState]]", target.state), ("[[PromiseResult]]", target.value)]
    if isinstance(target, TypedArray):
        return [("length", len(target.view)), ("byteOffset", target.offset), ("buffer", target.buffer)]
    if isinstance(target, Table):
        return [("size", size_of(target))]
    if isinstance(target, ArrayBuffer):
        return [("byteLength", len(target.data))]
    if isinstance(target, BoundFunction):
        return [("[[TargetFunction]]", target.target), ("[[BoundThis]]", target.this)]
    if isinstance(target, WeakRefObject):
        return [("[[WeakRefTarget]]", target.reference())]
    return [("[[PrimitiveValue]]", target.value)] if isinstance(target, Wrapper) else []
