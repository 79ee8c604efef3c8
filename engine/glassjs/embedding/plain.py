"""Deep copies of JavaScript's data in plain Python, and comparing with them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any

from glassjs.builtins.array.elements import polled, reserve_list
from glassjs.embedding import views
from glassjs.embedding.copying import Refusal
from glassjs.embedding.iterable_views import JSAsyncIterable, JSIterable, JSIterator
from glassjs.embedding.views import PlainView
from glassjs.interruption import STRIDE
from glassjs.limits import MAX_NESTING
from glassjs.runtime.agent import POLL_MASK, poll, reserve_stack
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.errors import ErrorObject, range_error, type_error
from glassjs.runtime.iteration import iterable_to_list
from glassjs.runtime.objects import JSObject, is_callable, is_ordinary
from glassjs.runtime.operations import call, enumerable_keys, length_of
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.values import EMPTY, NULL, BigInt, Key, Rope, Symbol, Value
from glassjs.runtime.wrappers import Wrapper
from glassjs.text import from_units

if TYPE_CHECKING:
    from glassjs.embedding.sandbox import Sandbox

_SHALLOW = 8  # levels that need no room on Python's stack
_DATA_TYPES = frozenset({str, int, float, bool, type(NULL), Rope, BigInt, JSObject, JSArray})
_SHORT_TEXT = 256  # a longer string is converted once, however often it occurs


def to_python(value: Any) -> Any:
    """A deep copy of a JavaScript object, array, Map or Set in dicts, lists and sets. Anything else is left alone."""
    if not isinstance(value, PlainView):
        return value
    return value._sandbox.enter(copy_out, value)


def copy_out(view: PlainView) -> Any:
    return PlainCopy(view._sandbox).of(view._target, None, 0)


class PlainCopy:
    """A deep copy in progress, which preserves sharing and cycles.

    Arrays and objects of plain data are copied in C, and then only those items are replaced that differ in Python.
    It has slots so that the memory limit sees the copies.
    """

    __slots__ = ("sandbox", "copies", "plain_shapes")

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.copies: dict[Value, Any] = {}
        self.plain_shapes = {sandbox.realm.new_object().shape}  # of objects that are nothing but their properties

    def of(self, value: Value, owner: Value, depth: int) -> Any:
        kind, copies = type(value), self.copies
        if kind is not JSObject and kind is not JSArray and not isinstance(value, JSObject):
            return self._primitive(value)
        if value in copies:
            return copies[value]
        if not len(copies) & POLL_MASK and copies:
            poll()
            self.sandbox.agent.expect_loading()  # the copies all survive, so the collector would trace them in vain
        if depth > _SHALLOW:
            if depth >= MAX_NESTING:  # Python's own `repr`, `==` and `json` would crash on it
                raise range_error(f"A value that is nested more than {MAX_NESTING:,} deep cannot be copied")
            reserve_stack()
        if kind is JSArray:
            return self._list(value, value.items.copy(), depth)
        if value.shape in self.plain_shapes and (fields := self._plain_fields(value)) is not None:
            copies[value] = fields
            self._replace(fields, fields.items(), value, depth + 1)
            return fields
        poll()
        return self._other(value, self.sandbox.to_python(value, owner), depth)

    def _primitive(self, value: Value) -> Any:
        text = value.flatten() if type(value) is Rope else value
        if type(text) is not str or len(text) <= _SHORT_TEXT or text.isascii():
            return self.sandbox.to_python(text)
        if text not in self.copies:
            self.copies[text] = self.sandbox.to_python(text)
        return self.copies[text]

    def _plain_fields(self, target: Any) -> dict[Any, Value] | None:
        """A copy of the properties, if all their keys are the same in Python, and in the order that they have there."""
        fields: dict[Any, Value] = target.slot_values() if target.is_fast else target.props.copy()
        try:
            keys = "".join(fields)
        except TypeError:  # an index or a symbol
            return None
        return fields if keys.isascii() or keys.isprintable() else None  # no surrogate is printable

    def _list(self, target: Value, items: list[Value], depth: int) -> list[Any]:
        self.copies[target] = items
        if len(items) > STRIDE:
            reserve_list(len(items))
            for start in range(0, len(items), STRIDE):
                poll()
                self._replace(items, enumerate(items[start : start + STRIDE], start), target, depth + 1)
        else:
            self._replace(items, enumerate(items), target, depth + 1)
        return items

    def _replace(self, container: Any, items: Iterable[tuple[Any, Value]], target: Value, depth: int) -> None:
        try:
            for key, item in items:
                kind = type(item)
                if kind is str:
                    if not item.isascii():
                        container[key] = from_units(item) if len(item) <= _SHORT_TEXT else self._primitive(item)
                    continue
                if kind is int or kind is bool or (kind is float and not item.is_integer()):
                    continue
                if item is NULL:
                    container[key] = None
                    continue
                if item is EMPTY:  # a hole, behind which a prototype may have something
                    item = target.get(key)
                container[key] = self.of(item, None if type(key) is int else target, depth)
        except Refusal as refusal:
            refusal.path.append(f"[{key!r}]")
            raise

    def _other(self, target: Value, view: Any, depth: int) -> Any:
        """`view` is the shallow conversion."""
        if not isinstance(view, PlainView) or self._stays_a_view(view, depth):
            if isinstance(view, bytes):
                self.copies[target] = view
            return view
        if isinstance(view, views.JSArray):
            length = length_of(target)
            reserve_list(length)
            return self._list(target, [target.get(index) for index in polled(range(length), 8)], depth)
        if not isinstance(view, views.JSObject):
            return self._table(target, isinstance(view, Set), depth + 1)
        if isinstance(target, Wrapper):
            return self._primitive(target.value)
        if isinstance(target, RegExpObject):
            return {"source": self._primitive(target.get("source")), "flags": self._primitive(target.get("flags"))}
        keys = _keys_of_error(target) if isinstance(target, ErrorObject) else enumerable_keys(target)
        if isinstance(view, JSIterator) or (isinstance(view, JSIterable) and not keys):
            return self._list(target, iterable_to_list(target, self.sandbox.realm), depth)
        if not keys and not is_ordinary(target) and target.class_name != "Proxy" and target.shape.proto is not None:
            return view  # its state is in internal slots, as in a WeakMap
        if not keys and (form := _json_form(target)) is not target:
            return self.of(form, None, depth + 1)  # its state is private, as a URL's is
        is_shared = target.shape.shared is None and not target.shape.attributes
        if is_shared and type(view) is views.JSObject and is_ordinary(target):
            self.plain_shapes.add(target.shape)
        return self._fields(target, keys, depth)

    def _stays_a_view(self, view: PlainView, depth: int) -> bool:
        """To copy an iterator uses it up, which the copy of an object around it should not do."""
        return isinstance(view, JSAsyncIterable) or (depth > 0 and isinstance(view, JSIterator))

    def _fields(self, target: Value, keys: list[Key], depth: int) -> dict[str, Any]:
        fields = self.copies[target] = {}
        for index in polled(range(len(keys))):
            fields[from_units(str(keys[index]))] = target.get(keys[index])
        self._replace(fields, fields.items(), target, depth + 1)
        return fields

    def _table(self, target: Value, is_set: bool, depth: int) -> Any:
        table: Any = set() if is_set else {}
        self.copies[target], entries = table, target.entries_list()
        for index in polled(range(len(entries))):
            key = self.of(entries[index][0], None, depth)
            if isinstance(key, dict | list | set | PlainView) or key in table:
                raise type_error("Cannot copy a Map or Set whose keys are objects, or are equal in Python")
            if is_set:
                table.add(key)
            else:
                table[key] = self.of(entries[index][1], None, depth)
        return table


def _json_form(target: JSObject) -> Value:
    to_json = target.get("toJSON")
    return call(to_json, target, "") if is_callable(to_json) else target


def _keys_of_error(error: ErrorObject) -> list[Key]:
    """What makes an error is not enumerable."""
    return [*dict.fromkeys(["name", "message", *filter(error.has_own, ("cause", "errors")), *enumerable_keys(error)])]


class JSONCopy(PlainCopy):
    """A copy that `json.dumps` takes. It honours `toJSON`, and leaves out what `JSON.stringify` does."""

    __slots__ = ()

    def _plain_fields(self, target: Any) -> dict[Any, Value] | None:
        fields = PlainCopy._plain_fields(self, target)
        if fields is None or "toJSON" in fields or not _DATA_TYPES.issuperset(map(type, fields.values())):
            return None
        return fields

    def _stays_a_view(self, view: PlainView, depth: int) -> bool:
        return isinstance(view, JSAsyncIterable)

    def _primitive(self, value: Value) -> Any:
        return None if type(value) is Symbol else PlainCopy._primitive(self, value)

    def _other(self, target: Value, view: Any, depth: int) -> Any:
        if (form := _json_form(target)) is not target:
            return self.of(form, None, depth + 1)
        if isinstance(view, bytes):
            reserve_list(len(view))
            return [*view]
        if is_callable(target):
            return None
        copy = PlainCopy._other(self, target, view, depth)
        if isinstance(copy, views.JSPromise):
            raise Refusal("A promise is not plain data", "Await it in JavaScript")
        if isinstance(copy, views.View):
            raise Refusal(f"{copy._js_describe()} is not plain data", "Use `eval` or `globals` to get a view of it")
        return copy

    def _fields(self, target: Value, keys: list[Key], depth: int) -> dict[str, Any]:
        fields = self.copies[target] = {}
        for index in polled(range(len(keys))):
            item = target.get(keys[index])
            if not (item is None or type(item) is Symbol or is_callable(item)):
                fields[from_units(str(keys[index]))] = item
        self._replace(fields, fields.items(), target, depth + 1)
        return fields

    def _table(self, target: Value, is_set: bool, depth: int) -> Any:
        if is_set:
            return self._list(target, [item for item, _ in target.entries_list()], depth - 1)
        return PlainCopy._table(self, target, is_set, depth)


def json_copy(sandbox: Sandbox, value: Value) -> Any:
    if is_callable(value) or type(value) is Symbol:
        raise TypeError("The result is a function or a symbol, not plain data. Use `eval` or `globals` to get a view")
    try:
        return JSONCopy(sandbox).of(value, None, 0) if isinstance(value, JSObject) else sandbox.to_python(value)
    except Refusal as refusal:
        raise TypeError(refusal.describe("result")) from None


def are_equal(view: PlainView, other: object) -> bool:
    """As `==` on the plain forms, but it ends on cycles, and takes shared parts once."""
    if not isinstance(other, PlainView | Mapping | Set | list):
        return False
    pending: list[tuple[Any, Any]] = [(to_python(view), other)]
    compared: dict[tuple[int, int], object] = {}
    while pending:
        mine, theirs = pending.pop()
        if isinstance(mine, views.View):
            if not views.View.__eq__(mine, theirs):
                return False
        elif not isinstance(mine, dict | list):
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
