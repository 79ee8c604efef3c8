"""Arguments of `fs` and the standard streams that may be text or bytes."""

from __future__ import annotations

from glassjs.host.errors import invalid_argument, invalid_value
from glassjs.host.node.buffer import encodings
from glassjs.host.node.buffer.objects import memory_of
from glassjs.host.node.buffer.objects import new_buffer as make_buffer
from glassjs.runtime.values import Value, flat, is_nullish, is_string

__all__ = ["decode", "encoding_name", "make_buffer", "to_bytes"]


def encoding_name(encoding: Value) -> str:
    name = "utf8" if is_nullish(encoding) else is_string(encoding) and encodings.find_encoding(flat(encoding))
    if not name:
        raise invalid_value("encoding", encoding, "is invalid encoding")
    return name


def decode(data: bytes, encoding: Value) -> str:
    return encodings.decode(data, encoding_name(encoding))


def to_bytes(name: str, data: Value, encoding: Value) -> bytes:
    content = encodings.encode(flat(data), encoding_name(encoding)) if is_string(data) else memory_of(data)
    if content is None:
        raise invalid_argument(name, "of type string or an instance of Buffer, TypedArray, or DataView", data)
    return bytes(content)
