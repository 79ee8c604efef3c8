"""Deep copies of JavaScript's data in plain Python, and comparing with them."""

from __future__ import annotations

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING, Any

from glassjs.builtins.array.elements import polled, reserve_list
from glassjs.embedding.views import JSArray, JSObject, PlainView
from glassjs.limits import MAX_NESTING
from glassjs.runtime.agent import poll, reserve_stack
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.operations import enumerable_keys, length_of
from glassjs.runtime.values import Value, flat
from glassjs.text import from_units

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox


def to_python(value: Any) -> Any:
    """A deep copy of a JavaScript object, array, Map or Set in dicts, lists and sets. Anything else is left alone."""
    if not isinstance(value, PlainView):
        return value
    return value._sandbox.enter(_Copy(value._sandbox).of, value._target)


class _Copy:
    """A deep copy in progress, which preserves sharing and cycles.

    It has slots so that the memory limit sees the copies.
    """

    __slots__ = ("sandbox", "copies", "originals", "depth")

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.copies: dict[int, Any] = {}
        self.originals: list[Value] = []  # so that no id is reused
        self.depth = 0

    def of(self, value: Value, owner: Value = None) -> Any:
        value = flat(value)
        if id(value) in self.copies:
            return self.copies[id(value)]
        view = self.sandbox.to_python(value, owner)
        if not isinstance(view, PlainView):
            return self._remember(value, view) if isinstance(view, str | bytes) and view is not value else view
        if self.depth >= MAX_NESTING:  # Python's own `repr`, `==` and `json` would crash on it
            raise range_error(f"A value that is nested more than {MAX_NESTING:,} deep cannot be copied")
        poll()
        reserve_stack()
        self.depth += 1
        copy = self._fill(view, value)
        self.depth -= 1
        return copy

    def _remember(self, value: Value, copy: Any) -> Any:
        self.copies[id(value)] = copy
        self.originals.append(value)
        return copy

    def _fill(self, view: PlainView, target: Value) -> Any:
        if isinstance(view, JSArray):
            items, length = self._remember(target, []), length_of(target)
            reserve_list(length)
            for index in polled(range(length)):
                items.append(self.of(target.get(index)))
            return items
        if isinstance(view, JSObject):
            fields, keys = self._remember(target, {}), enumerable_keys(target)
            for index in polled(range(len(keys))):
                fields[from_units(str(keys[index]))] = self.of(target.get(keys[index]), target)
            return fields
        return self._fill_table(target, isinstance(view, Set))

    def _fill_table(self, target: Value, is_set: bool) -> Any:
        table, entries = self._remember(target, set() if is_set else {}), target.entries_list()
        for index in polled(range(len(entries))):
            key = self.of(entries[index][0])
            if isinstance(key, dict | list | set) or key in table:
                raise type_error("Cannot copy a Map or Set whose keys are objects, or are equal in Python")
            if is_set:
                table.add(key)
            else:
                table[key] = self.of(entries[index][1])
        return table


def are_equal(view: PlainView, other: object) -> bool:
    """As `==` on the plain forms, but it ends on cycles, and takes shared parts once."""
    if not isinstance(other, PlainView | Mapping | Set | list):
        return False
    pending: list[tuple[Any, Any]] = [(to_python(view), other)]
    compared: dict[tuple[int, int], object] = {}
    while pending:
        mine, theirs = pending.pop()
        if not isinstance(mine, dict | list):
            if mine != theirs:
                return False
        elif (id(mine), id(theirs)) not in compared:
            compared[id(mine), id(theirs)] = theirs
            theirs = to_python(theirs)
            if isinstance(mine, list) and isinstance(theirs, list) and len(mine) == len(theirs):
                pending += zip(mine, theirs, strict=True)
            elif isinstance(mine, dict) and isinstance(theirs, Mapping) and mine.keys() == theirs.keys():
                pending += [(item, theirs[key]) for key, item in mine.items()]
            else:
                return False
    return True
