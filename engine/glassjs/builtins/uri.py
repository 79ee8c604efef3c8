"""Percent-encoding (ECMA-262, "URI Handling Functions"), with Annex B's `escape` and `unescape`."""

from __future__ import annotations

import re
from binascii import a2b_qp

from glassjs.limits import MAX_STRING_LENGTH
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.conversions import to_string
from glassjs.runtime.declare import Intrinsic
from glassjs.runtime.errors import Throw, make_error, range_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Value
from glassjs.text import from_units, to_units

_WORD = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"
_UNRESERVED = _WORD + "-.!~*'()"
_RESERVED = ";/?:@&=+$,#"
_CHUNK = 1 << 16

_URI_ESCAPE = re.compile(r"%([0-7][0-9A-Fa-f])|(%[C-Fc-f][0-9A-Fa-f](?:%[89ABab][0-9A-Fa-f]){1,3})|%")
_ONLY_ASCII_ESCAPES = re.compile(r"(?:[!-$&-<>-~]++|%[0-7][0-9A-Fa-f])*+")
_LEGACY_ESCAPE = re.compile(r"%u([0-9A-Fa-f]{4})|%([0-9A-Fa-f]{2})")


class _Escapes(dict[int, str]):
    """A table for `str.translate`."""

    def __init__(self, kept: str) -> None:
        super().__init__((code, chr(code) if chr(code) in kept else f"%{code:02X}") for code in range(256))

    def __missing__(self, code: int) -> str:
        return f"%u{code:04X}"


_FOR_URI = _Escapes(_UNRESERVED + _RESERVED)
_FOR_COMPONENT = _Escapes(_UNRESERVED)
_FOR_ESCAPE = _Escapes(_WORD + "@*+-./")

functions = Intrinsic("URIFunctions")


@functions.method("decodeURI", 1)
def decode_uri(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _URI_ESCAPE.sub(lambda match: _decode(match, _RESERVED), to_string(value))


@functions.method("decodeURIComponent", 1)
def decode_uri_component(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    text = to_string(value)
    if len(text) <= _CHUNK and _ONLY_ASCII_ESCAPES.fullmatch(text):
        return a2b_qp(text.replace("%", "=")).decode()  # quoted-printable, which is the same code with another prefix
    return _URI_ESCAPE.sub(_decode, text)


def _decode(match: re.Match[str], preserved: str = "") -> str:
    poll()
    if match[1]:
        character = chr(int(match[1], 16))
        return match[0] if character in preserved else character
    if not match[2]:
        raise _malformed()
    try:
        return to_units(bytes.fromhex(match[2].replace("%", "")).decode())
    except UnicodeDecodeError:
        raise _malformed() from None


@functions.method("encodeURI", 1)
def encode_uri(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _escape(_utf8_octets(to_string(value)), _FOR_URI)


@functions.method("encodeURIComponent", 1)
def encode_uri_component(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _escape(_utf8_octets(to_string(value)), _FOR_COMPONENT)


def _utf8_octets(text: str) -> str:
    """One character for each byte."""
    if text.isascii():
        return text
    reserve(6 * len(text))
    try:
        return from_units(text).encode().decode("latin-1")
    except UnicodeEncodeError:
        raise _malformed() from None


def _escape(text: str, table: _Escapes) -> str:
    if len(text) <= _CHUNK:
        return text.translate(table)
    pieces = []
    length = 0
    for start in range(0, len(text), _CHUNK):
        pieces.append(text[start : start + _CHUNK].translate(table))
        length += len(pieces[-1])
        if length > MAX_STRING_LENGTH:
            raise range_error("Invalid string length")
        poll()
        reserve(length)
    return "".join(pieces)


@functions.method("escape", 1)
def escape(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _escape(to_string(value), _FOR_ESCAPE)


@functions.method("unescape", 1)
def unescape(fn: NativeFunction, this: Value, value: Value = None, *_: Value) -> Value:
    return _LEGACY_ESCAPE.sub(_unescape_unit, to_string(value))


def _unescape_unit(match: re.Match[str]) -> str:
    poll()
    return chr(int(match[1] or match[2], 16))


def _malformed() -> Throw:
    return Throw(make_error("URIError", "URI malformed"))
