"""The JSON serializer (ECMA-262, "JSON.stringify")."""

from __future__ import annotations

import re
from json.encoder import encode_basestring
from math import isfinite

from glassjs.limits import MAX_CALL_DEPTH, MAX_STRING_LENGTH
from glassjs.runtime.access import get_value
from glassjs.runtime.agent import poll, reserve, reserve_stack
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_integer_or_infinity, to_key, to_number, to_string
from glassjs.runtime.errors import Throw, range_error, stack_overflow, type_error
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.numerals import number_to_string
from glassjs.runtime.objects import JSObject, SlottedObject, is_callable
from glassjs.runtime.operations import enumerable_keys, is_array, length_of, plain_names
from glassjs.runtime.properties import ENUMERABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.stack import constructor_name
from glassjs.runtime.values import NULL, BigInt, Key, Symbol, Value, flat, is_number, is_string
from glassjs.runtime.wrappers import NumberObject, StringObject, Wrapper
from glassjs.text import in_pieces

# A high surrogate with no low one after it, or the reverse. `re` scans quickly for a pattern that starts with a class.
_LONE_SURROGATE = re.compile(
    "[\ud800-\udfff](?:(?<=[\ud800-\udbff])(?![\udc00-\udfff])|(?<=[\udc00-\udfff])(?<![\ud800-\udbff].))"
)
_FINAL_TYPES = frozenset((str, int, float, bool))  # these have no `toJSON` to ask
_MAX_GAP = 10
_SHALLOW = 2  # levels that need no more of Python's stack than any other built-in
_BATCH = 512  # pieces written between two checks of the limits
_LONG_TEXT = 4096  # a longer piece is checked at once


def _escape_lone_surrogates(units: str) -> str:
    return _LONE_SURROGATE.sub(lambda match: f"\\u{ord(match[0]):04x}", units)


class RawJSON(JSObject):
    """What `JSON.rawJSON` makes."""

    __slots__ = ()

    def __init__(self, text: str) -> None:
        super().__init__(None)
        self.define("rawJSON", text, ENUMERABLE)
        self.prevent_extensions()


class Serializer:
    __slots__ = ("realm", "replacer", "allowed", "gap", "path", "labels", "pieces", "chunks", "length")

    def __init__(self, realm: Realm, replacer: Value, space: Value) -> None:
        self.realm = realm
        self.replacer: JSObject | None = replacer if is_callable(replacer) else None
        self.allowed = _allowed_keys(replacer) if self.replacer is None and is_array(replacer) else None
        self.gap = "" if space is None else _gap(space)
        self.path: dict[JSObject, tuple[JSObject, Key]] = {}  # each open object, outermost first, and where it is held
        self.labels: dict[Key, str] = {}  # such as `"name":`
        self.pieces: list[str] = []
        self.chunks: list[str] = []  # earlier pieces, joined
        self.length = 0  # of the chunks

    def serialize(self, value: Value) -> str | None:
        if not self._write(self.realm.new_object({"": value}), "", value, "", "\n" if self.gap else ""):
            return None
        if not self.chunks:
            return "".join(self.pieces)
        self._flush()
        return "".join(self.chunks)

    def _write(self, holder: JSObject, key: Key, value: Value, prefix: str, newline: str) -> bool:
        """SerializeJSONProperty. If the value has no JSON form, not even the prefix is written."""
        kind = type(value)
        if self.replacer is None and (kind is JSObject or kind is JSArray or isinstance(value, SlottedObject)):  # noqa: SIM102
            if value.shape.inherited.get("toJSON", value) is None and "toJSON" not in value.props:
                return self._write_container(holder, key, value, prefix, newline, kind is JSArray)
        if kind not in _FINAL_TYPES or self.replacer is not None:
            value = self._substitute(holder, key, value)
            kind = type(value)
        if kind is str:
            text = encode_basestring(value) if len(value) < _LONG_TEXT and value.isascii() else self._quote(value)
        elif kind is int:
            text = str(value)
        elif isinstance(value, JSObject):
            return self._write_special(holder, key, value, prefix, newline)
        elif kind is float:
            text = number_to_string(value) if isfinite(value) else "null"
        elif kind is bool:
            text = "true" if value else "false"
        elif value is NULL:
            text = "null"
        elif kind is BigInt:
            raise type_error("Do not know how to serialize a BigInt")
        else:
            return False
        self.pieces.append(prefix + text)
        return True

    def _substitute(self, holder: JSObject, key: Key, value: Value) -> Value:
        """What is written in the value's place, after `toJSON`, the replacer and unwrapping."""
        if isinstance(value, JSObject):
            method = get_named(value, "toJSON")
        else:
            method = get_value(value, "toJSON", self.realm) if type(value) is BigInt else None
        if method is not None and is_callable(method):
            value = method.call(method, value, str(key))
        if self.replacer is not None:
            value = self.replacer.call(self.replacer, holder, str(key), value)
        if isinstance(value, Wrapper) and type(value.value) is not Symbol:
            return _unwrap(value) if isinstance(value, (NumberObject, StringObject)) else value.value
        return flat(value)

    def _write_special(self, holder: JSObject, key: Key, value: JSObject, prefix: str, newline: str) -> bool:
        """Write an object that may be a function, raw JSON or a proxy."""
        if value.call is not None:
            return False
        if isinstance(value, RawJSON):
            self.pieces += prefix, value.props["rawJSON"]
            self._flush()
            return True
        return self._write_container(holder, key, value, prefix, newline, is_array(value))

    def _write_container(
        self, holder: JSObject, key: Key, value: JSObject, prefix: str, newline: str, is_list: bool
    ) -> bool:
        path = self.path
        if value in path:
            raise self._circularity(holder, key, value)
        if len(path) > _SHALLOW:
            if len(path) >= MAX_CALL_DEPTH:
                raise stack_overflow()
            reserve_stack()
        path[value] = holder, key
        if is_list:
            self._write_array(value, prefix, newline)
        else:
            self._write_object(value, prefix, newline)
        del path[value]
        return True

    def _write_object(self, value: JSObject, prefix: str, newline: str) -> None:
        pieces, labels, is_direct = self.pieces, self.labels, self.replacer is None
        pieces.append(prefix + "{")
        separator = inner = newline + self.gap
        comma = "," + inner
        for key in plain_names(value) or enumerable_keys(value) if self.allowed is None else self.allowed:
            if len(pieces) > _BATCH:
                self._flush()
            label = labels[key] if key in labels else self._label(key)
            item = value.props[key] if key in value.props else value.get(key)
            if type(item) is str and is_direct and len(item) < _LONG_TEXT and item.isascii():
                pieces.append(f"{separator}{label}{encode_basestring(item)}")
                separator = comma
            elif type(item) is int and is_direct:
                pieces.append(f"{separator}{label}{item}")
                separator = comma
            elif self._write(value, key, item, separator + label, inner):
                separator = comma
            else:
                poll()
        pieces.append(newline + "}" if separator is comma else "}")

    def _write_array(self, value: JSObject, prefix: str, newline: str) -> None:
        length = len(value.items) if type(value) is JSArray else length_of(value)
        if 2 * length > MAX_STRING_LENGTH:
            raise range_error("Invalid string length")
        pieces = self.pieces
        pieces.append(prefix + "[")
        separator = inner = newline + self.gap
        comma = "," + inner
        for index in range(length):
            if len(pieces) > _BATCH:
                self._flush()
            if not self._write(value, index, value.get(index), separator, inner):
                pieces.append(separator + "null")
            separator = comma
        pieces.append(newline + "]" if length else "]")

    def _label(self, key: Key) -> str:
        label = self._quote(str(key)) + (": " if self.gap else ":")
        if len(label) < _LONG_TEXT:
            self.labels[key] = label
        return label

    def _quote(self, text: str) -> str:
        """QuoteJSONString."""
        if len(text) >= _LONG_TEXT:
            self._flush(len(text))
        quoted = encode_basestring(text)
        return quoted if text.isascii() else in_pieces(_escape_lone_surrogates, quoted)

    def _flush(self, coming: int = 0) -> None:
        """Check the limits, and join the pieces: a small structure that shares its parts can make endless text."""
        self.length += sum(map(len, self.pieces))
        if self.length + coming > MAX_STRING_LENGTH:
            raise range_error("Invalid string length")
        poll()
        reserve(self.length + coming)
        self.chunks.append("".join(self.pieces))
        self.pieces.clear()

    def _circularity(self, holder: JSObject, key: Key, start: JSObject) -> Throw:
        circle = list(self.path)
        links = [
            f"|     {_describe_link(*self.path[member])} -> object with constructor '{constructor_name(member)}'"
            for member in circle[circle.index(start) + 1 :]
        ]
        lines = [
            "Converting circular structure to JSON",
            f"--> starting at object with constructor '{constructor_name(start)}'",
            *(links if len(links) <= 3 else (*links[:2], "|     ...", links[-1])),
            f"--- {_describe_link(holder, key)} closes the circle",
        ]
        return type_error("\n    ".join(lines))


def _describe_link(holder: JSObject, key: Key) -> str:
    if type(key) is int and is_array(holder):
        return f"index {key}"
    return "<anonymous>" if key == "" else f"property '{key}'"


def _unwrap(value: Value) -> Value:
    """Number and String objects are converted, which may run their methods."""
    if isinstance(value, NumberObject):
        return to_number(value)
    return to_string(value) if isinstance(value, StringObject) else value


def _allowed_keys(names: JSObject) -> list[Key]:
    keys: dict[Key, None] = {}
    for index in range(length_of(names)):
        poll()
        name = names.get(index)
        if is_string(name) or is_number(name) or isinstance(name, (NumberObject, StringObject)):
            keys[to_key(to_string(name))] = None
    return list(keys)


def _gap(space: Value) -> str:
    space = _unwrap(space)
    if is_number(space):
        width: int = max(0, min(_MAX_GAP, to_integer_or_infinity(space)))
        return " " * width
    return to_string(space)[:_MAX_GAP] if is_string(space) else ""
