"""`Buffer`, and the functions beside it in `node:buffer`."""

from __future__ import annotations

from glassjs.host.errors import number_argument, out_of_range
from glassjs.host.node.binding import Binding
from glassjs.host.node.buffer.constructor import constructor
from glassjs.host.node.buffer.contents import INSPECTED_BYTES, inspected_bytes
from glassjs.host.node.buffer.encodings import find_encoding
from glassjs.host.node.buffer.objects import buffer_prototype
from glassjs.host.web import base64
from glassjs.limits import MAX_BUFFER_BYTES, MAX_STRING_LENGTH
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import Value

api = Binding("buffer")
api.lazy("Buffer", constructor.of)
api.include(base64.exports)
api.constant("maxLength", MAX_BUFFER_BYTES)
api.constant("maxStringLength", MAX_STRING_LENGTH)
api.function("findEncoding")(find_encoding)
api.function("isAscii")(bytes.isascii)


@api.function("isUtf8")
def is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


@api.getter("inspectedBytes")
def get_inspected_bytes(fn: NativeFunction, this: Value) -> Value:
    return inspected_bytes(fn.realm)


@api.setter("inspectedBytes")
def set_inspected_bytes(fn: NativeFunction, this: Value, count: Value = None) -> None:
    if not number_argument("INSPECT_MAX_BYTES", count) >= 0:
        raise out_of_range("INSPECT_MAX_BYTES", ">= 0", count)
    fn.realm.state[INSPECTED_BYTES] = count


@api.method("isPlainBuffer", 1)
def is_plain_buffer(fn: NativeFunction, this: Value, value: Value) -> bool:
    """Streams ask for each chunk, and `instanceof` takes several times as long."""
    return type(value) is TypedArray and value.shape.proto is buffer_prototype(fn.realm)
