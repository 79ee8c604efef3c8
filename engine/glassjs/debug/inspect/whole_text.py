"""Copy Value: a value with all that it contains, as JavaScript where it has a literal. This runs no JavaScript."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.ordered_table import Table
from glassjs.builtins.proxy.traps import Proxy
from glassjs.debug.inspect.previews import element_of, headline, key_text, preview, shown_properties, size_of, type_name
from glassjs.debug.reports import DebuggerError
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.objects import JSObject
from glassjs.runtime.promises import Promise
from glassjs.runtime.properties import Accessor
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray
from glassjs.runtime.values import EMPTY, Symbol, Value

_MOST_VALUES = 200_000
_LONGEST = 1 << 26
_NOTHING = object()  # a member with no text, such as a hole


def whole_text(value: Value) -> str:
    """The walk keeps its own stack, since a linked list is as deep as it is long."""
    pieces: list[str] = []
    stack: list[tuple[Value, Iterator[tuple[str, Value]], str]] = [(None, iter([("", value)]), "")]
    path: set[int] = set()
    length = 0
    while stack:
        owner, members, closing = stack[-1]
        member = next(members, None)
        if member is None:
            pieces.append(closing)
            path.discard(id(owner))
            stack.pop()
            continue
        before, item = member
        while type(item) is Proxy and item.target is not None:
            item = item.target
        text = "[Circular]" if id(item) in path else _leaf(item)
        if text is None:
            text, closing = _brackets(item)
            stack.append((item, _members(item), closing))
            path.add(id(item))
        pieces.append(before + text)
        length += len(pieces[-1])
        if len(pieces) > _MOST_VALUES or (length > _LONGEST and len(stack) > 1):
            raise DebuggerError("This value is too large to copy; copy a part of it")
    return "".join(pieces)


def _leaf(value: Value) -> str | None:
    if value is _NOTHING:
        return ""
    if isinstance(value, Accessor):
        return "(…)"
    is_leaf = not isinstance(value, JSObject) or isinstance(value, Promise | ArrayBuffer | Proxy) or headline(value)
    return preview(value, longest=1 << 30) if is_leaf else None


def _brackets(value: JSObject) -> tuple[str, str]:
    name = type_name(value)
    if isinstance(value, Table | TypedArray):
        return f"new {name}([", "])"
    return ("[", "]") if isinstance(value, JSArray) else ("{" if name == "Object" else f"{name} {{", "}")


def _members(value: JSObject) -> Iterator[tuple[str, Value]]:
    """Each member, and the text before it."""
    members: Iterator[tuple[str, Value]]
    if isinstance(value, MapObject):
        for index, position in enumerate(value.positions.values()):
            yield ", [" if index else "[", value.keys[position]
            yield ", ", value.values[position]
            yield "]", _NOTHING
        return
    if isinstance(value, Table):
        members = (("", value.keys[position]) for position in value.positions.values())
    elif isinstance(value, JSArray | TypedArray):
        elements = (element_of(value, index) for index in range(size_of(value)))
        members = (("", _NOTHING if each is EMPTY else each) for each in elements)
    else:
        members = ((f"{_key(key)}: ", item) for key, item in shown_properties(value))
    for index, (before, item) in enumerate(members):
        yield f", {before}" if index else before, item


def _key(key: Any) -> str:
    if type(key) is str and not key.replace("$", "_").isidentifier():
        return preview(key, longest=1 << 30)
    return f"[{key_text(key)}]" if type(key) is Symbol else key_text(key)
