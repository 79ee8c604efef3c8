"""zlib's streams, a bounded step at a time.

A checkpoint cannot restore the inside of a zlib stream, so each step works on a copy, which then takes its place.
"""

from __future__ import annotations

import struct
import zlib
from typing import TYPE_CHECKING, Any

from glassjs.host.node.binding import Binding, from_plain, to_plain
from glassjs.host.node.buffer.objects import bytes_argument
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import Value

if TYPE_CHECKING:
    from zlib import _Compress, _Decompress

api = Binding("zlib")
api.function("crc32")(zlib.crc32)

_LARGEST_INPUT = 64 * 1024  # of one step
_GZIP_MAGIC = b"\x1f\x8b"
_WINDOW_BITS = {"zlib": (1, 0), "raw": (-1, 0), "gzip": (1, 16), "any": (1, 32)}  # zlib's way: a sign and an offset
_NEED_DICT, _DATA_ERROR, _BUF_ERROR = 2, -3, -5


class _Failure(Exception):
    """Its arguments are zlib's error number and a message."""


def _window_bits(container: str, bits: int) -> int:
    sign, offset = _WINDOW_BITS[container]
    return sign * (bits or (zlib.MAX_WBITS if container == "raw" else 0)) + offset


class Deflater(JSObject):
    __slots__ = ("settings", "stream", "checksum", "size", "owes_trailer", "has_ended")

    def __init__(self, container: str, bits: int, dictionary: bytes, level: int, memory: int, strategy: int) -> None:
        JSObject.__init__(self, None)
        self.settings = (container, max(bits, 9), memory)
        preset = [dictionary] if dictionary and container != "gzip" else []
        window = _window_bits(container, max(bits, 9))
        self.stream: _Compress = zlib.compressobj(level, zlib.DEFLATED, window, memory, strategy, *preset)
        self.checksum, self.size = int(container == "zlib"), 0
        self.owes_trailer = self.has_ended = False

    def step(self, data: bytes, flush: int, room: int) -> tuple[bytes, int]:
        write_barrier(self)
        if self.has_ended:
            return b"", 0
        container = self.settings[0]
        self.stream = self.stream.copy()
        self.checksum = (zlib.adler32 if container == "zlib" else zlib.crc32)(data, self.checksum)
        self.size += len(data)
        self.has_ended = flush == zlib.Z_FINISH
        output = self.stream.compress(data) + self.stream.flush(flush)
        if self.has_ended and self.owes_trailer:
            is_gzip = container == "gzip"
            output += struct.pack("<II", self.checksum, self.size % 2**32) if is_gzip else self.checksum.to_bytes(4)
        return output, len(data)

    def change_level(self, level: int, strategy: int) -> None:
        """Python lacks `deflateParams`. But after a flush, a new raw stream can go on where the old one stopped."""
        write_barrier(self)
        container, bits, memory = self.settings
        self.stream = zlib.compressobj(level, zlib.DEFLATED, -bits, memory, strategy)
        self.owes_trailer = container != "raw"


class Inflater(JSObject):
    __slots__ = ("settings", "stream", "head", "has_ended")

    def __init__(self, container: str, bits: int, dictionary: bytes) -> None:
        JSObject.__init__(self, None)
        self.settings = (container, bits, dictionary)
        self.stream = self._new_stream()
        self.head = b""  # the first bytes of the input
        self.has_ended = False

    def _new_stream(self) -> _Decompress:
        container, bits, dictionary = self.settings
        return zlib.decompressobj(_window_bits(container, bits), *([dictionary] if dictionary else []))

    def step(self, data: bytes, flush: int, room: int) -> tuple[bytes, int]:
        write_barrier(self)
        if self.has_ended:
            return b"", 0
        self.head += data[: len(_GZIP_MAGIC) - len(self.head)]
        if not self.stream.eof:
            self.stream = self.stream.copy()
        elif self.head == _GZIP_MAGIC and data[:1] not in (b"", b"\0"):  # another member, and not padding
            self.stream = self._new_stream()
        else:
            self.has_ended = bool(data)
            return b"", 0
        try:
            output = self.stream.decompress(data, room)
        except zlib.error as error:
            raise self._failure(str(error)) from None
        if flush == zlib.Z_FINISH and not self.stream.eof and len(output) < room:
            raise _Failure(_BUF_ERROR, "unexpected end of file")
        return output, len(data) - len(self.stream.unused_data if self.stream.eof else self.stream.unconsumed_tail)

    @staticmethod
    def _failure(text: str) -> _Failure:
        """Python tells zlib's error number only in the message."""
        if "zdict" in text:
            return _Failure(_NEED_DICT, "Bad dictionary")
        if text.startswith(f"Error {_NEED_DICT} "):
            return _Failure(_NEED_DICT, "Missing dictionary")
        return _Failure(_DATA_ERROR, text.partition(": ")[2])


api.method("newDeflater", 6)(lambda fn, this, *settings: Deflater(*map(to_plain, settings)))
api.method("newInflater", 3)(lambda fn, this, *settings: Inflater(*map(to_plain, settings)))
api.method("changeLevel", 3)(lambda fn, this, codec, *settings: codec.change_level(*map(int, settings)))


@api.method("step", 5)
def step(fn: NativeFunction, this: Value, codec: Deflater | Inflater, data: Value, *numbers: Value) -> Value:
    """`step(codec, data, offset, flush, room)`. An inflater gives at most `room` bytes; a deflater gives all it has."""
    offset, flush, room = map(int, numbers)
    rest = bytes_argument("data", data)[offset:]
    result: dict[str, Any]
    try:
        is_last = len(rest) <= _LARGEST_INPUT
        output, used = codec.step(bytes(rest[:_LARGEST_INPUT]), flush if is_last else zlib.Z_NO_FLUSH, room)
        is_done = codec.has_ended or (used == len(rest) and (len(output) < room or type(codec) is Deflater))
        result = {"output": output, "used": used, "isDone": is_done}
    except _Failure as failure:
        result = dict(zip(("errno", "message"), failure.args, strict=True))
    return from_plain(fn.realm, result)
