"""`TextEncoder` and `TextDecoder`."""

from __future__ import annotations

import codecs

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.builtins.typed_array.creation import allocate
from glassjs.host.errors import coded_error, invalid_argument, string_argument
from glassjs.runtime.agent import reserve
from glassjs.runtime.barrier import write_barrier
from glassjs.runtime.conversions import to_boolean, to_string
from glassjs.runtime.declare import Constructor, Members
from glassjs.runtime.element_kinds import UINT8
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import prototype_from_constructor
from glassjs.runtime.realm import Realm
from glassjs.runtime.typed_arrays import ArrayBuffer, BufferView, TypedArray
from glassjs.runtime.values import Value, is_nullish
from glassjs.text import to_units, to_well_formed

_LABELS = {
    "utf-8": "utf-8 utf8 unicode-1-1-utf-8",
    "utf-16le": "utf-16le utf-16 ucs-2 unicode",
    "utf-16be": "utf-16be",
    "windows-1252": "windows-1252 cp1252 latin1 l1 iso-8859-1 iso8859-1 ascii us-ascii",
}
_DECODERS = {"utf-8": codecs.utf_8_decode, "utf-16le": codecs.utf_16_le_decode, "utf-16be": codecs.utf_16_be_decode}
_WINDOWS_1252 = {byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(0x80, 0xA0)}

encoder = Constructor("TextEncoder", 0)
decoder = Constructor("TextDecoder", 0)
encoder.prototype.tag("TextEncoder")
decoder.prototype.tag("TextDecoder")

exports = Members()
exports.lazy("TextEncoder", encoder.of)
exports.lazy("TextDecoder", decoder.of)


def byte_array(realm: Realm, data: bytes, proto: JSObject | None = None) -> TypedArray:
    array = allocate(realm, UINT8, len(data), proto)
    array.buffer.data[:] = data
    return array


def bytes_of(source: Value) -> bytes | None:
    """Of a buffer or a view of one."""
    if isinstance(source, BufferView):
        return bytes(memoryview(source.buffer.data)[source.offset :][: max(source.available_bytes(), 0)])
    return bytes(source.data) if isinstance(source, ArrayBuffer) else None


@encoder.construct
def construct_encoder(fn: NativeFunction, new_target: JSObject, *_: Value) -> Value:
    return JSObject(prototype_from_constructor(new_target, "TextEncoder.prototype"))


encoder.prototype.getter("encoding")(lambda fn, *_: "utf-8")


@encoder.prototype.method("encode", 0)
def encode(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> Value:
    return byte_array(fn.realm, to_well_formed("" if text is None else to_string(text)).encode())


@encoder.prototype.method("encodeInto", 2)
def encode_into(fn: NativeFunction, this: Value, source: Value = None, target: Value = None, *_: Value) -> Value:
    text = string_argument("src", source)
    if not isinstance(target, TypedArray) or target.kind is not UINT8:
        raise invalid_argument("dest", "an instance of Uint8Array", target)
    room = len(target.view)
    fitting = to_well_formed(text[: room + 1]).encode()[:room].decode("utf-8", "ignore")
    data = fitting.encode()
    target.writable_memory(0, len(data))[:] = data
    return fn.realm.new_object({"read": len(to_units(fitting)), "written": len(data)})


class Decoder(JSObject):
    __slots__ = ("encoding", "fatal", "keeps_bom", "pending", "has_started")

    def __init__(self, proto: JSObject, encoding: str, fatal: bool, keeps_bom: bool) -> None:
        JSObject.__init__(self, proto)
        self.encoding = encoding
        self.fatal = fatal
        self.keeps_bom = keeps_bom
        self.pending = b""  # of a stream: the start of a character
        self.has_started = False

    def decode(self, data: bytes, is_last: bool) -> str:
        if self.encoding not in _DECODERS:
            return data.decode("latin-1").translate(_WINDOWS_1252)
        write_barrier(self)
        data, has_started = self.pending + data, self.has_started
        self.pending, self.has_started = b"", False
        try:
            text, used = _DECODERS[self.encoding](data, "strict" if self.fatal else "replace", is_last)
        except UnicodeDecodeError:
            message = f"The encoded data was not valid for encoding {self.encoding}"
            raise coded_error("TypeError", "ERR_ENCODING_INVALID_ENCODED_DATA", message) from None
        if not is_last:
            self.pending, self.has_started = data[used:], has_started or bool(text)
        return to_units(text if has_started or self.keeps_bom else text.removeprefix("\ufeff"))


def _flag(options: Value, name: str) -> bool:
    if not (is_nullish(options) or isinstance(options, JSObject)):
        raise invalid_argument("options", "of type object", options)
    return isinstance(options, JSObject) and to_boolean(options.get(name))


@decoder.construct
def construct_decoder(
    fn: NativeFunction, new_target: JSObject, label: Value = None, options: Value = None, *_: Value
) -> Value:
    name = "utf-8" if label is None else to_string(label)
    for encoding, labels in _LABELS.items():
        if name.strip().lower() in labels.split():
            proto = prototype_from_constructor(new_target, "TextDecoder.prototype")
            return Decoder(proto, encoding, _flag(options, "fatal"), _flag(options, "ignoreBOM"))
    raise coded_error("RangeError", "ERR_ENCODING_NOT_SUPPORTED", f'The "{name}" encoding is not supported')


def _this_decoder(fn: NativeFunction, this: Value) -> Decoder:
    if not isinstance(this, Decoder):
        raise incompatible_receiver(f"TextDecoder.prototype.{fn.name}", this)
    return this


decoder.prototype.getter("encoding")(lambda fn, this, *_: _this_decoder(fn, this).encoding)
decoder.prototype.getter("fatal")(lambda fn, this, *_: _this_decoder(fn, this).fatal)
decoder.prototype.getter("ignoreBOM")(lambda fn, this, *_: _this_decoder(fn, this).keeps_bom)


@decoder.prototype.method("decode", 0)
def decode(fn: NativeFunction, this: Value, source: Value = None, options: Value = None, *_: Value) -> str:
    data = b"" if source is None else bytes_of(source)
    if data is None:
        raise invalid_argument("input", "an instance of ArrayBuffer or ArrayBufferView", source)
    reserve(2 * len(data))
    return _this_decoder(fn, this).decode(data, not _flag(options, "stream"))
