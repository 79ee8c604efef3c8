"""How `inspect` shows each kind of object."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import TYPE_CHECKING, Any

from glassjs.host.inspect.layout import Outline, lay_out
from glassjs.host.inspect.text import Options, more, plural, show_primitive
from glassjs.record import record
from glassjs.runtime import symbols
from glassjs.runtime.arrays import JSArray, SparseArray
from glassjs.runtime.describe import type_of
from glassjs.runtime.objects import MAX_ARRAY_INDEX, JSObject, peek
from glassjs.runtime.values import EMPTY, Key, Symbol, Value, flat, is_string
from glassjs.vm.closures import Closure, function_class

if TYPE_CHECKING:
    from glassjs.host.inspect.inspector import Inspector


@record
class Label:
    constructor: str | None  # None for an object with no prototype
    tag: str

    def prefix(self, fallback: str, size: str = "") -> str:
        """Such as `Map(2) `, `Cart [Shop] ` or `[Object: null prototype] `."""
        name = f"[{fallback}{size}: null prototype]" if self.constructor is None else self.constructor + size
        return f"{name}{self.tag_suffix(fallback)} "

    def tag_suffix(self, fallback: str = "") -> str:
        return f" [{self.tag}]" if self.tag not in ("", self.constructor or fallback) else ""


def outline_of(inspector: Inspector, target: JSObject, label: Label) -> Outline:
    if target.call is not None:
        return _function(inspector, target, label)
    if target.inspected_as is not None:
        return SHAPES[target.inspected_as](inspector, target, label)
    if _inherits_from_error(target):
        return _error(inspector, target, label)
    is_plain = label.constructor == "Object" and not label.tag
    return Outline(listed_keys(inspector, target), "{" if is_plain else label.prefix("Object") + "{")


def listed_keys(inspector: Inspector, target: JSObject, keys: list[Key] | None = None) -> list[Key]:
    keys = target.own_keys() if keys is None else keys
    return keys if inspector.options.show_hidden else [key for key in keys if target.is_enumerable(key)]


def _keys_beside_elements(inspector: Inspector, target: JSObject, *hidden: Key) -> list[Key]:
    keys = [key for key in JSObject.own_keys(target) if type(key) is not int or key > MAX_ARRAY_INDEX]
    return listed_keys(inspector, target, [*hidden, *keys])


def _shown_count(inspector: Inspector, length: int) -> int:
    return int(max(0, min(length, inspector.options.max_array_length)))


def _rest(count: int) -> list[str]:
    return [more(count, "item")] if count > 0 else []


def _array(inspector: Inspector, array: JSArray, label: Label) -> Outline:
    is_plain = label.constructor == "Array" and not label.tag
    opening = "[" if is_plain else label.prefix("Array", f"({array.length})") + "["
    keys = _keys_beside_elements(inspector, array, "length")
    first = range(min(array.length, _shown_count(inspector, array.length) + len(keys) + 1))
    elements = [array.props.get(i) if type(array) is SparseArray else _element(array, i) for i in first]
    return Outline(
        keys, opening, (lambda: _elements(inspector, array)) if array.length else None, "]", elements=elements
    )


def _element(array: JSArray, index: int) -> Value:
    return array.get(index) if array.has_own(index) else None


def _elements(inspector: Inspector, array: JSArray) -> list[str]:
    """A run of holes is one entry."""
    length, is_sparse = array.length, type(array) is SparseArray
    candidates = [key for key in array.own_keys() if type(key) is int and key < length] if is_sparse else range(length)
    entries: list[str] = []
    room, position = _shown_count(inspector, length), 0
    for index in (*islice(filter(array.has_own, candidates), room), length):
        if index > position and len(entries) < room:
            entries.append(inspector.options.paint(f"<{plural(index - position, 'empty item')}>", "undefined"))
            position = index
        if index < length and len(entries) < room:
            own = array.get_own(index) if is_sparse else None
            entries.append(inspector.show_slot(array, own) if own else inspector.show_inner(_element(array, index)))
            position += 1
    return entries + _rest(length - position)


def _typed_array(inspector: Inspector, array: Any, label: Label) -> Outline:
    length = len(array.view)
    count = _shown_count(inspector, length)
    elements = [array.view[index] for index in range(min(length, count + 1))]
    label.tag = label.tag or array.kind.name

    def entries() -> list[str]:
        return [inspector.show(element) for element in elements[:count]] + _rest(length - count)

    opening = label.prefix(array.kind.name, f"({length})") + "["
    return Outline(
        _keys_beside_elements(inspector, array), opening, entries if length else None, "]", elements=elements
    )


def _first_entries(inspector: Inspector, table: Any, start: int = 0) -> list[tuple[Value, Value]]:
    live = (index for index in range(start, len(table.keys)) if table.keys[index] is not EMPTY)
    return [(table.keys[i], table.values[i]) for i in islice(live, _shown_count(inspector, len(table.positions)))]


def _collection(inspector: Inspector, table: Any, label: Label) -> Outline:
    size, is_set = len(table.positions), table.values is table.keys

    def entries() -> list[str]:
        show, pairs = inspector.show_inner, _first_entries(inspector, table, table.first)
        shown = [show(key) if is_set else f"{show(key)} => {show(value)}" for key, value in pairs]
        return shown + _rest(size - len(pairs))

    opening = label.prefix("Set" if is_set else "Map", f"({size})") + "{"
    return Outline(listed_keys(inspector, table), opening, entries if size else None)


def _collection_iterator(inspector: Inspector, iterator: Any, label: Label) -> Outline:
    table, start = iterator.table, iterator.position
    if table is not None and table.numbering is not iterator.numbering:
        start = table.numbering.position_from(iterator.numbering.serial_at(start) if iterator.numbering else start)

    def entries() -> list[str]:
        if table is None:
            return []
        pairs = _first_entries(inspector, table, start)
        remaining = sum(key is not EMPTY for key in table.keys[start:])
        return [_entry(inspector, pair, iterator.kind) for pair in pairs] + _rest(remaining - len(pairs))

    title = label.tag.replace("Iterator", "Entries") if iterator.kind == "entries" else label.tag
    return Outline(listed_keys(inspector, iterator), f"[{title}] {{", entries)


def _entry(inspector: Inspector, pair: tuple[Value, Value], kind: str) -> str:
    if kind != "entries":
        return inspector.show_inner(pair[kind == "values"])
    parts = [inspector.show_inner(value) for value in pair]
    return lay_out(Outline([], "[", closing="]"), parts, inspector.options, inspector.indentation + 2, True)


def _function(inspector: Inspector, function: JSObject, label: Label) -> Outline:
    name = inspector.read(function, "name")
    name = name if type(name) is str else ""
    if isinstance(function, Closure) and function.loaded.info.kind == "constructor":
        base = _class_title(function, name if function.has_own("name") else "", label)
    else:
        kind = function_class(function.loaded.info) if isinstance(function, Closure) else "Function"
        orphan = " (null prototype)" if label.constructor is None else ""
        base = f"[{kind}{orphan}{f': {name}' if name else ' (anonymous)'}]"
        base += ("" if label.constructor in (kind, None) else f" {label.constructor}") + label.tag_suffix()
    return Outline(listed_keys(inspector, function), base=base, style="special")


def _class_title(function: JSObject, name: str, label: Label) -> str:
    title = f"class {name or '(anonymous)'}"
    title += ("" if label.constructor in ("Function", None) else f" [{label.constructor}]") + label.tag_suffix()
    parent = function.shape.proto
    parent_name = "[null prototype]" if parent is None else flat(peek(parent, "name"))
    return f"[{title} extends {parent_name}]" if is_string(parent_name) and parent_name else f"[{title}]"


def _titled(inspector: Inspector, target: JSObject, label: Label, text: str) -> Outline:
    prefix = label.prefix(target.class_name)
    base = text if prefix == f"{target.class_name} " else prefix + text
    return Outline(listed_keys(inspector, target), base=base, style=target.class_name.lower())


def _regexp(inspector: Inspector, regexp: Any, label: Label) -> Outline:
    from glassjs.builtins.regexp.escaping import escape_source

    flags = "".join(sorted(regexp.pattern.flags))
    return _titled(inspector, regexp, label, f"/{escape_source(regexp.pattern.source)}/{flags}")


def _temporal(inspector: Inspector, value: Any, label: Label) -> Outline:
    title = value.title if value.title == f"Temporal.{label.constructor}" else label.prefix(value.title).rstrip()
    return Outline(listed_keys(inspector, value), base=f"{title} {value.text()}", style="date")


def _date(inspector: Inspector, date: Any, label: Label) -> Outline:
    from glassjs.builtins.date.formats import iso_text

    return _titled(inspector, date, label, iso_text(date.time) if date.time == date.time else "Invalid Date")


def _inherits_from_error(target: JSObject) -> bool:
    proto = target.shape.proto
    while proto is not None:
        if proto.shape.realm is not None and proto is proto.shape.realm.intrinsics.get("Error.prototype"):
            return True
        proto = proto.shape.proto
    return False


def _error(inspector: Inspector, error: JSObject, label: Label) -> Outline:
    from glassjs.host.inspect.errors import error_outline

    return error_outline(inspector, error, label, listed_keys(inspector, error))


def _wrapper(inspector: Inspector, wrapper: Any, label: Label) -> Outline:
    style = type_of(wrapper.value)
    kind = "BigInt" if style == "bigint" else style.capitalize()
    origin = "" if label.constructor == kind else f" ({label.constructor or 'null prototype'})"
    options = Options(compact=True, numeric_separator=inspector.options.numeric_separator)
    base = f"[{kind}{origin}: {show_primitive(wrapper.value, options)}]{label.tag_suffix()}"
    return Outline(listed_keys(inspector, wrapper, JSObject.own_keys(wrapper)), base=base, style=style)


def _holding(inspector: Inspector, target: JSObject, prefix: str, entries: Callable[[], list[str]]) -> Outline:
    return Outline(listed_keys(inspector, target), prefix + "{", entries)


def _promise(inspector: Inspector, promise: Any, label: Label) -> Outline:
    def entries() -> list[str]:
        state = [] if promise.state == "fulfilled" else [inspector.special(f"<{promise.state}>")]
        return [" ".join(state if promise.state == "pending" else [*state, inspector.show_inner(promise.value)])]

    return _holding(inspector, promise, label.prefix("Promise"), entries)


def _weak_collection(inspector: Inspector, table: JSObject, label: Label) -> Outline:
    return _holding(inspector, table, label.prefix(label.tag), lambda: [inspector.special("<items unknown>")])


def _buffer(inspector: Inspector, buffer: Any, label: Label) -> Outline:
    def entries() -> list[str]:
        count = _shown_count(inspector, len(buffer.data))
        rest = f" {more(len(buffer.data) - count, 'byte')}" if count < len(buffer.data) else ""
        contents = f"{inspector.special('[Uint8Contents]')}: <{buffer.data[:count].hex(' ')}{rest}>"
        length = f"byteLength: {inspector.show(len(buffer.data))}"
        return [inspector.special("(detached)") if buffer.detached else contents, length]

    return _holding(inspector, buffer, label.prefix("ArrayBuffer"), entries)


def _data_view(inspector: Inspector, view: Any, label: Label) -> Outline:
    def entries() -> list[str]:
        fields = {"byteLength": max(view.available_bytes(), 0), "byteOffset": view.offset, "buffer": view.buffer}
        return [f"{name}: {inspector.show_inner(value)}" for name, value in fields.items()]

    return _holding(inspector, view, label.prefix("DataView"), entries)


def _arguments(inspector: Inspector, arguments: JSObject, label: Label) -> Outline:
    return Outline(listed_keys(inspector, arguments), "[Arguments] {")


def _namespace(inspector: Inspector, namespace: JSObject, label: Label) -> Outline:
    hidden = [symbols.TO_STRING_TAG] if inspector.options.show_hidden else []
    names = [key for key in namespace.own_keys() if type(key) is not Symbol]
    return Outline([*names, *hidden], "[Module: null prototype] {", list)


# By a class's `inspected_as`, not by the class, so that showing an object does not import the whole standard library.
SHAPES: dict[str, Callable[[Inspector, Any, Label], Outline]] = {
    "array": _array,
    "typed array": _typed_array,
    "collection": _collection,
    "collection iterator": _collection_iterator,
    "regexp": _regexp,
    "date": _date,
    "temporal": _temporal,
    "error": _error,
    "wrapper": _wrapper,
    "promise": _promise,
    "weak collection": _weak_collection,
    "buffer": _buffer,
    "data view": _data_view,
    "arguments": _arguments,
    "namespace": _namespace,
}
