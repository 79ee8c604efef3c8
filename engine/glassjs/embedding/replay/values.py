"""JavaScript values that come from Python, as plain data. An object that Python has been given goes by its handle.

A value is encoded after conversion, so a replay needs none of the rules of marshalling, and none of the host's classes.
It is `[root, nodes]`, where an item is a primitive, `["node", index]`, or another list that starts with a tag.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from glassjs.builtins.collections.set_object import SetObject
from glassjs.builtins.date.constructor import DateObject
from glassjs.embedding.errors import HostError, JSError
from glassjs.embedding.host_functions import HostFunction
from glassjs.embedding.standard_types import new_set, standard_to_javascript
from glassjs.embedding.views import JSFunction, View
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.errors import ErrorObject
from glassjs.runtime.iteration import IteratorRecord
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.promises import Promise
from glassjs.runtime.symbols import WELL_KNOWN
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import MAX_SAFE_INTEGER, NULL, BigInt, Rope, Symbol, Value, flat
from glassjs.text import from_units

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

GLOBAL_OBJECT = 0  # its handle

_AS_THEY_ARE = frozenset({str, int, float, bool, type(None), BigInt})
_SYMBOL_NAMES = {symbol: name for name, symbol in WELL_KNOWN.items()}


class Unrecordable(Exception):
    """Python has done something for which the format has no form."""


def has_identity(value: Value) -> bool:
    return isinstance(value, JSObject | Symbol | IteratorRecord)


def handed_out(result: Any) -> Iterator[Value]:
    """The objects that Python can refer to once it has this result. Each gets the next handle."""
    pending, seen = [result], set()
    while pending:
        item = pending.pop()
        if type(item) in _AS_THEY_ARE:
            continue
        if isinstance(item, View):
            yield item._target
            if isinstance(item, JSFunction) and has_identity(item._this):
                yield item._this
        elif isinstance(item, JSError) and item._origin is not None:
            yield from filter(has_identity, [item._origin[1].value])
        elif isinstance(item, IteratorRecord):
            yield item
        elif type(item) in (list, tuple, dict, set) and id(item) not in seen:
            seen.add(id(item))
            if type(item) is set:  # which has no order, so its views cannot be numbered
                continue
            pending += (*item, *item.values()) if type(item) is dict else item


class Handles:
    """The number of each object that Python may refer to. `on_new` is told of each that has got one."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.numbers: WeakKeyDictionary[Value, int] = WeakKeyDictionary({sandbox.realm.global_object: GLOBAL_OBJECT})
        self.count = 1
        self.on_new: Callable[[int, Value], None] | None = None

    def add(self, target: Value) -> int:
        number = self.numbers[target] = self.count
        self.count += 1
        if self.on_new is not None:
            self.on_new(number, target)
        return number

    def add_all(self, targets: list[Value]) -> int:
        """Gives the first one's number. The others follow it."""
        first = self.count
        for target in targets:
            self.add(target)
        return first


class ValueEncoder:
    """Values that it encodes one after another may share objects, so its nodes are numbered throughout."""

    def __init__(self, handles: Handles) -> None:
        self._handles = handles
        self._indexes: dict[int, int] = {}
        self._objects: list[JSObject] = []

    def encode(self, value: Value) -> list[Any]:
        done, root = len(self._objects), self._item(value)
        nodes: list[Any] = []
        while done + len(nodes) < len(self._objects):
            nodes.append(self._node(self._objects[done + len(nodes)]))
        return [root, nodes]

    def _items(self, values: Any) -> list[Any]:
        return [value if type(value) in _AS_THEY_ARE else self._item(value) for value in values]

    def _item(self, value: Value) -> Any:
        if type(value) in _AS_THEY_ARE:
            return value
        if value is NULL:
            return ["null"]
        if type(value) is Rope:
            return flat(value)
        if (index := self._indexes.get(id(value))) is not None:
            return ["node", index]
        if (number := self._handles.numbers.get(value)) is not None:
            return ["handle", number]
        if type(value) is Symbol and value in _SYMBOL_NAMES:
            return ["symbol", _SYMBOL_NAMES[value]]
        index = self._indexes[id(value)] = len(self._objects)
        self._objects.append(value)
        return ["node", index]

    def _node(self, value: Any) -> list[Any]:
        kind = type(value)
        if kind is JSObject:
            return ["object", self._items(value.props), self._items(value.props.values())]
        if kind is JSArray:
            return ["array", self._items(value.items)]
        if kind is SetObject:
            return ["set", self._items(item for item, _ in value.entries_list())]
        if kind is DateObject:
            return ["date", value.time]
        if isinstance(value, TypedArray):
            return ["bytes", bytes(value.memory(0, len(value.view)))]
        if kind is HostFunction:
            return ["function", self._handles.add(value), value.name, value.arity]
        if kind is Promise:
            return ["promise", self._handles.add(value)]
        if isinstance(value, ErrorObject):
            return ["error", *(flat(peek(value, key) or "") for key in ("name", "message"))]
        raise Unrecordable(f"a {kind.__name__} of which the recording knows nothing")


class ValueDecoder:
    """The inverse of one `ValueEncoder`. `objects` has those with a handle. Malformed data raises Python's errors."""

    def __init__(self, sandbox: Sandbox, objects: dict[int, Value]) -> None:
        self._sandbox = sandbox
        self._objects = objects
        self._made: list[Value] = []

    def decode(self, encoded: list[Any]) -> Value:
        root, nodes = encoded
        made = [self._allocate(node) for node in nodes]
        self._made += made
        for target, node in zip(made, nodes, strict=True):
            self._fill(target, node)
        return self._item(root)

    def _item(self, item: Any) -> Value:
        match item:
            case int() if abs(item) > MAX_SAFE_INTEGER:
                raise ValueError("an integer is too large")
            case ["null"]:
                return NULL
            case ["node", int(index)]:
                return self._made[index]
            case ["handle", int(number)]:
                return self._objects[number]
            case ["symbol", str(name)]:
                return WELL_KNOWN[name]
        if type(item) not in _AS_THEY_ARE:
            raise ValueError("a value has an unknown form")
        return item

    def _allocate(self, node: list[Any]) -> Value:
        sandbox, realm = self._sandbox, self._sandbox.realm
        match node:
            case ["object", _, _]:
                return realm.new_object()
            case ["array", _]:
                return realm.new_array([])
            case ["set", _]:
                return new_set(realm, [])
            case ["date", int(time)]:
                return DateObject(realm.intrinsic("Date.prototype"), time)
            case ["bytes", bytes(data)]:
                return standard_to_javascript(realm, data)
            case ["function", int(number), str(name), int() | None as arity]:
                function = self._objects[number] = HostFunction(sandbox, _absent_function, from_units(name))
                function.arity = arity
                return function
            case ["promise", int(number)]:
                promise = self._objects[number] = Promise(realm)
                return promise
            case ["error", str(name), str(message)]:
                return HostError(realm, JSError(from_units(name), from_units(message)))
        raise ValueError("an object has an unknown form")

    def _fill(self, target: Any, node: list[Any]) -> None:
        match node:
            case ["object", keys, values]:
                target.props.update(zip(map(self._item, keys), map(self._item, values), strict=True))
            case ["array", items]:
                target.items.extend(map(self._item, items))
            case ["set", items]:
                for item in items:
                    target.add(self._item(item))


def _absent_function() -> None:
    raise AssertionError("a replay never calls Python")
