"""One-line previews of values. A preview runs no JavaScript, changes nothing, and takes no longer for a large value."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, cast

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.ordered_table import Table
from glassjs.builtins.date.constructor import DateObject
from glassjs.builtins.date.formats import iso_text
from glassjs.builtins.proxy.traps import Proxy
from glassjs.builtins.regexp.escaping import escape_source
from glassjs.bytecode.disassembler import printable
from glassjs.debug.reports import DebuggerError
from glassjs.runtime.arrays import JSArray, SparseArray
from glassjs.runtime.describe import describe, type_of
from glassjs.runtime.errors import ErrorObject, Throw, error_header
from glassjs.runtime.iteration import IteratorRecord
from glassjs.runtime.objects import JSObject, peek
from glassjs.runtime.promises import FULFILLED, PENDING, Promise
from glassjs.runtime.properties import Accessor
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.stack import constructor_name
from glassjs.runtime.typed_arrays import ArrayBuffer, TypedArray
from glassjs.runtime.values import EMPTY, NULL, BigInt, PrivateName, Symbol, Value, flat, is_negative_zero, is_string
from glassjs.runtime.wrappers import Wrapper
from glassjs.vm.closures import Closure

if TYPE_CHECKING:
    from glassjs.builtins.temporal.objects import TemporalObject
from glassjs.vm.environment import Cell

UNINITIALIZED = "<uninitialized>"

_MOST_PARTS = 8
_WIDTH = 100  # no further part is added past this
_LONGEST_STRING = 10_000
_LONGEST_INNER_STRING = 40


def is_value(value: object) -> bool:
    """Whether this is a JavaScript value. A register may also hold an internal one, such as an iterator record."""
    return value is None or value is NULL or is_string(value) or isinstance(value, _VALUE_CLASSES)


_VALUE_CLASSES = JSObject, int, float, BigInt, Symbol


def type_name(value: Value) -> str:
    if isinstance(value, JSObject):
        return printable(_shorten(constructor_name(value), _WIDTH))
    return "" if not is_value(value) else "null" if value is NULL else type_of(value)


def preview(value: Value, is_hex: bool = False, longest: int = _LONGEST_STRING) -> str:
    if isinstance(value, JSObject):
        return _shorten(headline(value) or _Previewer(value, is_hex).show(), longest)
    return _primitive(value, is_hex, longest)


def brief(value: Value, is_hex: bool = False) -> str:
    """A preview that leaves out an object's contents."""
    if not isinstance(value, JSObject):
        return _primitive(value, is_hex, _LONGEST_INNER_STRING)
    title = headline(value) or _title(value)
    return "{…}" if title == "Object" else _shorten(title, _WIDTH)


def _primitive(value: Value, is_hex: bool, longest: int) -> str:
    if is_string(value):
        return "'" + printable(_shorten(flat(value), longest).replace("\\", "\\\\").replace("'", "\\'")) + "'"
    if type(value) is BigInt:
        return f"{value.value:#x}n" if is_hex or value.value.bit_length() > longest * 3 else f"{describe(value)}n"
    if not is_value(value):
        return _internal(value)
    if is_negative_zero(value):
        return "-0"
    is_whole = type(value) is int or (type(value) is float and value.is_integer())
    return f"{int(value):#x}" if is_hex and is_whole else printable(_shorten(describe(value), longest))


def _internal(value: object) -> str:
    if isinstance(value, Throw):
        return f"<throw of {brief(value.value)}>"
    if isinstance(value, IteratorRecord):
        return "<iteration, done>" if value.done else "<iteration>"
    if isinstance(value, PrivateName):
        return f"<{printable(value.description)}>"
    return UNINITIALIZED if value is EMPTY else "<cell>" if isinstance(value, Cell) else "<internal>"


def _shorten(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + "…"


def headline(value: JSObject) -> str:
    """The whole preview of a function, error, regular expression, date or wrapper; empty for other objects."""
    if value.call is not None and type(value) is not Proxy:
        name = peek(value, "name")
        text = printable(_shorten(flat(name), _WIDTH)) if is_string(name) else ""
        is_class = type(value) is Closure and value.loaded.info.kind == "constructor"
        return f"class {text}".rstrip() if is_class else f"ƒ {text}()"
    if isinstance(value, ErrorObject):
        return printable(_shorten(error_header(value), _LONGEST_STRING))
    if isinstance(value, RegExpObject):
        return printable(f"/{_shorten(escape_source(value.pattern.source), _WIDTH)}/{value.pattern.flags}")
    if isinstance(value, DateObject):
        return iso_text(value.time) if value.time == value.time else "Invalid Date"
    if value.inspected_as == "temporal":
        return f"{type_name(value)} {cast('TemporalObject', value).text()}"
    return f"{_title(value)} {{{brief(value.value)}}}" if isinstance(value, Wrapper) else ""


def _title(value: JSObject) -> str:
    name = "Proxy" if type(value) is Proxy else type_name(value)
    if isinstance(value, ArrayBuffer):
        return f"{name}({len(value.data)})"
    return f"{name}({size_of(value)})" if isinstance(value, JSArray | TypedArray | Table) else name


def size_of(value: JSObject) -> int:
    """How many elements or entries it has."""
    if isinstance(value, Table):
        return len(value.positions)
    return len(value.view) if isinstance(value, TypedArray) else value.length if isinstance(value, JSArray) else 0


def element_of(value: JSObject, index: int) -> Value:
    """EMPTY for a hole, and the `Accessor` for an element that has a getter or a setter."""
    if type(value) is SparseArray:
        entry = value.find_own(index)
        return entry if isinstance(entry, Accessor) else value.props.get(index, EMPTY)
    return value.get(index) if value.has_own(index) else EMPTY


def is_private_field(key: object) -> bool:
    """Whether a key is a program's `#name`. The engine keeps internal slots under private names too."""
    return type(key) is PrivateName and key.description.startswith("#")


def key_text(key: Any) -> str:
    return printable(key.description if type(key) is PrivateName else str(key))


class _Previewer:
    def __init__(self, value: JSObject, is_hex: bool) -> None:
        self._value = value
        self._is_hex = is_hex

    def show(self) -> str:
        value, title = self._value, _title(self._value)
        if isinstance(value, JSArray | TypedArray):
            elements = (self._element(element_of(value, index)) for index in range(size_of(value)))
            return f"{title.removeprefix('Array') if title.startswith('Array(') else title} [{_join(elements)}]"
        body = f"{{{_join(self._parts(value))}}}"
        return body if title == "Object" else f"{title} {body}"

    def _element(self, item: Value) -> str:
        return "<empty>" if item is EMPTY else self._inner(item)

    def _inner(self, item: Value) -> str:
        if isinstance(item, Accessor):
            return "(…)"
        return "[Circular]" if item is self._value else brief(item, self._is_hex)

    def _parts(self, value: JSObject) -> Iterator[str]:
        if isinstance(value, Table):
            for position in value.positions.values():
                key = self._inner(value.keys[position])
                yield f"{key} => {self._inner(value.values[position])}" if isinstance(value, MapObject) else key
        elif isinstance(value, Promise):
            state = "" if value.state is FULFILLED else f"<{value.state}> "
            yield state.strip() if value.state is PENDING else state + self._inner(value.value)
        elif type(value) is Proxy:
            target = value.target
            yield from ["<revoked>"] if target is None else ["…"] if type(target) is Proxy else self._parts(target)
        else:
            for key, item in shown_properties(value, 4 * _MOST_PARTS):
                yield f"{_shorten(key_text(key), _LONGEST_INNER_STRING)}: {self._inner(item)}"


def shown_properties(value: JSObject, most: int | None = None) -> Iterator[tuple[Any, Value]]:
    """The enumerable and the private ones, among the first `most` keys."""
    attributes = value.shape.attributes
    keys = chain(attributes, (key for key in value.props if key not in attributes))
    for key in list(islice(keys, most)):
        if is_private_field(key) or (type(key) is not PrivateName and JSObject.is_enumerable(value, key)):
            with suppress(DebuggerError):  # building it would ask the host
                entry = value.find_own(key)
                yield key, entry if isinstance(entry, Accessor) else value.props[key]


def _join(parts: Iterable[str]) -> str:
    shown: list[str] = []
    for part in parts:
        if len(shown) == _MOST_PARTS or sum(map(len, shown)) > _WIDTH:
            return ", ".join([*shown, "…"])
        shown.append(part)
    return ", ".join(shown)
