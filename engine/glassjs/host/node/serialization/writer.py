"""`v8.serialize`. Objects are numbered as they are met, and one that is met again is written as its number."""

from __future__ import annotations

import struct

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.set_object import SetObject
from glassjs.builtins.date.constructor import DateObject
from glassjs.host.node.buffer.objects import buffer_prototype, memory_of
from glassjs.host.node.serialization.format import CONSTANTS, ERROR_TAGS, HEADER, REGEXP_FLAGS, VIEWS
from glassjs.runtime.agent import poll, reserve, reserve_stack
from glassjs.runtime.arrays import JSArray
from glassjs.runtime.conversions import to_string
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import ErrorObject, Throw, make_error
from glassjs.runtime.objects import JSObject, is_ordinary
from glassjs.runtime.operations import enumerable_keys
from glassjs.runtime.realm import Realm
from glassjs.runtime.regexps import RegExpObject
from glassjs.runtime.typed_arrays import ArrayBuffer, BufferView, TypedArray
from glassjs.runtime.values import BigInt, Key, Symbol, Value, flat, is_number, is_string, same_value
from glassjs.runtime.wrappers import Wrapper


def serialize(realm: Realm, value: Value) -> bytes:
    writer = _Writer(buffer_prototype(realm))
    writer.value(value)
    return bytes(writer.data)


def _refusal(value: Value) -> Throw:
    return Throw(make_error("Error", f"{describe(value)} could not be cloned."))


def _varint(number: int) -> bytes:
    """Seven bits to a byte, the lowest first."""
    data = bytearray()
    while number > 0x7F:
        data.append(number & 0x7F | 0x80)
        number >>= 7
    return bytes([*data, number])


def _bigint(number: int) -> bytes:
    size = -(-number.bit_length() // 64) * 8
    return _varint(size << 1 | (number < 0)) + abs(number).to_bytes(size, "little")


class _Writer:
    def __init__(self, buffer_prototype: Value) -> None:
        self.data = bytearray(HEADER)
        self._numbers: dict[JSObject, int] = {}
        self._buffer_prototype = buffer_prototype

    def value(self, value: Value) -> None:
        poll()
        if is_string(value):
            self._string(flat(value))
        elif is_number(value):
            is_small = -(2**31) <= value < 2**31 and same_value(value, int(value))
            zigzag = is_small and int(value) << 1 ^ int(value) >> 31
            self.data += b"I" + _varint(zigzag) if is_small else b"N" + struct.pack("<d", value)
        elif type(value) is BigInt:
            self.data += b"Z" + _bigint(value.value)
        elif type(value) is Symbol:
            raise _refusal(value)
        elif not isinstance(value, JSObject):
            self.data += next(tag for tag, constant in CONSTANTS.items() if constant is value)
        elif value in self._numbers:
            self.data += b"^" + _varint(self._numbers[value])
        else:
            reserve_stack()
            self._numbers[value] = len(self._numbers)
            self._object(value)

    def _sized(self, tag: bytes, contents: bytes) -> None:
        reserve(len(self.data) + len(contents))
        self.data += tag + _varint(len(contents)) + contents

    def _string(self, text: str) -> None:
        if text.isascii() or max(text) <= "\xff":
            self._sized(b'"', text.encode("latin-1"))
        else:
            padding = (len(self.data) + 1 + len(_varint(2 * len(text)))) % 2  # the units start at an even offset
            self._sized(b"\0" * padding + b"c", text.encode("utf-16-le", "surrogatepass"))

    def _object(self, value: JSObject) -> None:
        match value:
            case JSArray():
                self._array(value)
            case MapObject():
                self._items(b";", [each for entry in value.entries_list() for each in entry], b":")
            case SetObject():
                self._items(b"'", [key for key, _ in value.entries_list()], b",")
            case DateObject():
                self.data += b"D" + struct.pack("<d", value.time)
            case RegExpObject():
                self.data += b"R"
                self.value(value.pattern.source)
                self.data += _varint(sum(1 << REGEXP_FLAGS.index(flag) for flag in value.pattern.flags))
            case Wrapper():
                self._wrapped(value.value)
            case ErrorObject():
                self._error(value)
            case ArrayBuffer() if not value.is_shared and not value.detached:
                self._sized(b"B", bytes(value.data))
            case BufferView():
                self._view(value)
            case _ if is_ordinary(value):
                self.data += b"o"
                self._properties(value, enumerable_keys(value), b"{")
            case _:
                raise _refusal(value)

    def _items(self, opening: bytes, items: list[Value], closing: bytes) -> None:
        self.data += opening
        for item in items:
            self.value(item)
        self.data += closing + _varint(len(items))

    def _properties(self, target: JSObject, keys: list[Key], closing: bytes) -> None:
        for key in keys:
            self.value(key)
            self.value(target.get(key))
        self.data += closing + _varint(len(keys))

    def _array(self, array: JSArray) -> None:
        keys, length = enumerable_keys(array), array.length
        is_dense = length == 0 or (len(keys) >= length and keys[length - 1] == length - 1)
        self.data += (b"A" if is_dense else b"a") + _varint(length)
        for index in range(length if is_dense else 0):
            self.value(array.get(index))
        self._properties(array, keys[length:] if is_dense else keys, b"$" if is_dense else b"@")
        self.data += _varint(length)

    def _wrapped(self, value: Value) -> None:
        if type(value) is bool:
            self.data += b"y" if value else b"x"
        elif type(value) is BigInt:
            self.data += b"z" + _bigint(value.value)
        elif is_number(value):
            self.data += b"n" + struct.pack("<d", value)
        else:
            self.data += b"s"
            self.value(value)

    def _error(self, error: ErrorObject) -> None:
        self.data += b"r" + ERROR_TAGS.get(to_string(error.get("name")), b"")
        for tag, key in (b"m", "message"), (b"c", "cause"), (b"s", "stack"):
            if error.has_own(key):
                self.data += tag
                self.value(error.get(key) if key == "cause" else to_string(error.get(key)))
        self.data += b"."

    def _view(self, view: BufferView) -> None:
        name = view.kind.name if isinstance(view, TypedArray) else "DataView"
        if name not in VIEWS:
            raise _refusal(view)
        index = VIEWS.index("Buffer" if view.get_prototype() is self._buffer_prototype else name)
        self._sized(b"\\" + _varint(index), bytes(memory_of(view) or b""))
