"""Node's text encodings, and what reading a file without one gives: a Uint8Array that has Buffer's `toString`."""

from __future__ import annotations

import base64
import re

from glassjs.host.errors import coded_error, invalid_argument
from glassjs.host.inspect import inspect
from glassjs.host.text_encoding import byte_array, bytes_of
from glassjs.limits import MAX_STRING_LENGTH
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_relative_index
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, flat, is_nullish, is_string
from glassjs.text import to_units, to_well_formed

_ALIASES = {"binary": "latin1", "ucs2": "utf16le"}
_ENCODINGS = "utf8", "utf16le", "latin1", "ascii", "hex", "base64", "base64url"

prototype = Intrinsic("Buffer.prototype", "Uint8Array.prototype")


def encoding_name(encoding: Value) -> str:
    name: str = flat(encoding).lower().replace("-", "") if is_string(encoding) else ""
    name = "utf8" if is_nullish(encoding) else _ALIASES.get(name, name)
    if name not in _ENCODINGS:
        message = f"The argument 'encoding' is invalid encoding. Received {inspect(encoding)}"
        raise coded_error("TypeError", "ERR_INVALID_ARG_VALUE", message)
    return name


def decode(data: bytes, encoding: Value) -> str:
    if len(data) > MAX_STRING_LENGTH:
        raise range_error("Invalid string length")
    reserve(2 * len(data))
    match encoding_name(encoding):
        case "utf8":
            return to_units(data.decode("utf-8", "replace"))
        case "utf16le":
            return to_units(data[: len(data) & ~1].decode("utf-16-le", "surrogatepass"))
        case "latin1":
            return data.decode("latin-1")
        case "ascii":
            return data.translate(bytes(range(128)) * 2).decode()
        case "hex":
            return data.hex()
        case "base64":
            return base64.b64encode(data).decode()
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def encode(text: str, encoding: Value) -> bytes:
    match encoding_name(encoding):
        case "utf8":
            return to_well_formed(text).encode()
        case "utf16le":
            return text.encode("utf-16-le", "surrogatepass")
        case "latin1" | "ascii":
            return text.encode("utf-16-le", "surrogatepass")[::2]
        case "hex":
            digits = re.split("[^0-9a-fA-F]", text, maxsplit=1)[0]
            return bytes.fromhex(digits[: len(digits) & ~1])
    digits = re.sub("[^A-Za-z0-9+/_-]", "", text.partition("=")[0])
    return base64.urlsafe_b64decode(digits[: len(digits) - (len(digits) % 4 == 1)] + "==")


def to_bytes(name: str, data: Value, encoding: Value) -> bytes:
    """Of an argument that may be text or a view."""
    content = encode(flat(data), encoding) if is_string(data) else bytes_of(data)
    if content is None:
        raise invalid_argument(name, "of type string or an instance of Buffer, TypedArray, or DataView", data)
    return content


def make_buffer(realm: Realm, data: bytes) -> Value:
    return byte_array(realm, data, prototype.of(realm))


@prototype.method("toString", 3)
def to_string(
    fn: NativeFunction, this: Value, encoding: Value = None, start: Value = None, end: Value = None, *_: Value
) -> str:
    data = to_bytes("this", this, None)
    return decode(data[to_relative_index(start, len(data)) : to_relative_index(end, len(data), len(data))], encoding)
