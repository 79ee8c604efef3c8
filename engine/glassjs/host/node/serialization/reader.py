"""`v8.deserialize`. Objects are numbered as they are met, as the writer has numbered them."""

from __future__ import annotations

import struct
from collections.abc import Iterator

from glassjs.builtins.collections.map import MapObject
from glassjs.builtins.collections.set_object import SetObject
from glassjs.host.node.buffer.objects import new_buffer
from glassjs.host.node.serialization.format import CONSTANTS, ERROR_TAGS, HEADER, REGEXP_FLAGS, VIEWS
from glassjs.runtime.agent import poll, reserve_stack
from glassjs.runtime.arrays import array_create
from glassjs.runtime.conversions import to_key, to_object
from glassjs.runtime.errors import ErrorObject, Throw, make_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import construct
from glassjs.runtime.properties import WRITABLE_CONFIGURABLE
from glassjs.runtime.realm import Realm
from glassjs.runtime.typed_arrays import ArrayBuffer
from glassjs.runtime.values import BigInt, Value
from glassjs.text import to_units

_ERROR_KINDS = {tag: kind for kind, tag in ERROR_TAGS.items()}
_ERROR_FIELDS = {b"m": "message", b"c": "cause", b"s": "stack"}


def deserialize(realm: Realm, data: bytes) -> Value:
    if not data.startswith(HEADER):
        raise _damaged(" due to invalid or unsupported version")
    return _Reader(realm, data).value()


def _damaged(reason: str = "") -> Throw:
    return Throw(make_error("Error", f"Unable to deserialize cloned data{reason}."))


class _Reader:
    def __init__(self, realm: Realm, data: bytes) -> None:
        self._realm = realm
        self._data = data
        self._at = len(HEADER)
        self._objects: list[Value] = []

    def _take(self, size: int) -> bytes:
        self._at += size
        if self._at > len(self._data):
            raise _damaged()
        return self._data[self._at - size : self._at]

    def _skips(self, tag: bytes) -> bool:
        is_next = self._data.startswith(tag, self._at)
        self._at += is_next
        return is_next

    def _varint(self) -> int:
        number = 0
        for shift in range(0, 35, 7):
            byte = self._take(1)[0]
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number & 0xFFFFFFFF
        raise _damaged()

    def _double(self) -> float:
        number: float = struct.unpack("<d", self._take(8))[0]
        return number

    def _bigint(self) -> BigInt:
        size, is_negative = divmod(self._varint(), 2)
        magnitude = int.from_bytes(self._take(size), "little")
        return BigInt(-magnitude if is_negative else magnitude)

    def _string(self) -> str:
        text = self.value()
        if type(text) is not str:
            raise _damaged()
        return text

    def value(self) -> Value:
        poll()
        while (tag := self._take(1)) == b"\0":
            pass
        match tag:
            case b'"':
                return self._take(self._varint()).decode("latin-1")
            case b"c" if (size := self._varint()) % 2 == 0:
                return to_units(self._take(size).decode("utf-16-le", "surrogatepass"))
            case b"I":
                zigzag = self._varint()
                return zigzag >> 1 ^ -(zigzag & 1)
            case b"N":
                return self._double()
            case b"Z":
                return self._bigint()
            case b"^" if (number := self._varint()) < len(self._objects):
                return self._objects[number]
        if tag in CONSTANTS:
            return CONSTANTS[tag]
        reserve_stack()
        return self._container(tag) or self._numbered(self._leaf(tag))

    def _numbered(self, target: Value) -> Value:
        self._objects.append(target)
        return target

    def _container(self, tag: bytes) -> Value:
        """An object that gets its number before the values in it are read. None if the tag is of another kind."""
        intrinsic = self._realm.intrinsic
        match tag:
            case b"o":
                return self._properties(self._numbered(self._realm.new_object()), b"{")
            case b"A" | b"a":
                return self._array(tag == b"A")
            case b";":
                table = self._numbered(MapObject(intrinsic("Map.prototype")))
                for _ in self._until(b":"):
                    table.put(self.value(), self.value())
                return table
            case b"'":
                table = self._numbered(SetObject(intrinsic("Set.prototype")))
                for _ in self._until(b","):
                    table.add(self.value())
                return table
            case b"r":
                return self._error()
        return None

    def _until(self, closing: bytes) -> Iterator[None]:
        while not self._skips(closing):
            yield
        self._varint()  # how many there were

    def _properties(self, target: JSObject, closing: bytes) -> JSObject:
        for _ in self._until(closing):
            target.create_data_property(to_key(self.value()), self.value())
        return target

    def _array(self, is_dense: bool) -> JSObject:
        length = self._varint()
        if is_dense and length > len(self._data) - self._at:
            raise _damaged()
        array: JSObject = self._numbered(array_create(self._realm.intrinsic("Array.prototype"), length))
        for index in range(length if is_dense else 0):
            if not self._skips(b"-"):  # a hole
                array.create_data_property(index, self.value())
        self._properties(array, b"$" if is_dense else b"@")
        self._varint()  # the length again
        return array

    def _error(self) -> Value:
        kind = next((kind for tag, kind in _ERROR_KINDS.items() if self._skips(tag)), "Error")
        error = self._numbered(ErrorObject(self._realm, self._realm.intrinsic(f"{kind}.prototype"), None))
        while (tag := self._take(1)) != b".":
            if tag not in _ERROR_FIELDS:
                raise _damaged()
            error.define(_ERROR_FIELDS[tag], self.value(), WRITABLE_CONFIGURABLE)
        return error

    def _leaf(self, tag: bytes) -> Value:
        realm = self._realm
        match tag:
            case b"D":
                return construct(realm.intrinsic("Date"), self._double())
            case b"R":
                source, bits = self._string(), self._varint()
                flags = "".join(flag for bit, flag in enumerate(REGEXP_FLAGS) if bits >> bit & 1)
                return construct(realm.intrinsic("RegExp"), source, flags)
            case b"x" | b"y":
                return to_object(tag == b"y", realm)
            case b"n" | b"z" | b"s":
                return to_object({b"n": self._double, b"z": self._bigint, b"s": self._string}[tag](), realm)
            case b"B":
                return self._array_buffer()
            case b"\\" if (index := self._varint()) < len(VIEWS):
                if VIEWS[index] == "Buffer":
                    return new_buffer(realm, self._take(self._varint()))
                return construct(realm.intrinsic(VIEWS[index]), self._array_buffer())
        raise _damaged()

    def _array_buffer(self) -> ArrayBuffer:
        data = self._take(self._varint())
        return ArrayBuffer(self._realm.intrinsic("ArrayBuffer.prototype"), bytearray(data), None)
