"""Node's text encodings: between strings of UTF-16 code units and bytes."""

from __future__ import annotations

import binascii
import re
from typing import TypeAlias

from glassjs.host.errors import coded_error
from glassjs.limits import MAX_STRING_LENGTH
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_string
from glassjs.runtime.values import Value, is_nullish
from glassjs.text import to_units, to_well_formed

Bytes: TypeAlias = bytes | bytearray | memoryview

NAMES = "utf8", "utf16le", "latin1", "ascii", "hex", "base64", "base64url"
_SPELLINGS = {
    **{name: name for name in NAMES},
    "utf-8": "utf8",
    "binary": "latin1",
    "ucs2": "utf16le",
    "ucs-2": "utf16le",
    "utf-16le": "utf16le",
}

_SEVEN_BITS = bytes(range(128)) * 2
_HEX_PAIRS = re.compile("[0-9a-fA-F]*")
_FROM_URL, _TO_URL = bytes.maketrans(b"-_", b"+/"), bytes.maketrans(b"+/", b"-_")
_NOT_BASE64 = bytes(byte for byte in range(256) if not (bytes([byte]).isalnum() or byte in b"+/-_"))


def find_encoding(name: str) -> str | None:
    return _SPELLINGS.get(name) or _SPELLINGS.get(name.lower())


def encoding_argument(value: Value) -> str:
    """One of NAMES. With no value it is UTF-8."""
    if is_nullish(value) or value == "":
        return "utf8"
    name = to_string(value)
    encoding = find_encoding(name)
    if encoding is None:
        raise coded_error("TypeError", "ERR_UNKNOWN_ENCODING", f"Unknown encoding: {name}")
    return encoding


def decode(data: Bytes, encoding: str) -> str:
    if len(data) * (2 if encoding == "hex" else 1) > MAX_STRING_LENGTH:
        message = f"Cannot create a string longer than {MAX_STRING_LENGTH:#x} characters"
        raise coded_error("Error", "ERR_STRING_TOO_LONG", message)
    reserve(2 * len(data))
    match encoding:
        case "utf8":
            return to_units(str(data, "utf-8", "replace"))
        case "utf16le":
            return to_units(str(data[: len(data) & ~1], "utf-16-le", "surrogatepass"))
        case "latin1":
            return str(data, "latin-1")
        case "ascii":
            return bytes(data).translate(_SEVEN_BITS).decode()
        case "hex":
            return data.hex()
    digits = binascii.b2a_base64(data, newline=False)
    return (digits if encoding == "base64" else digits.translate(_TO_URL, b"=")).decode()


def encode(text: str, encoding: str) -> bytes:
    """Like Node, this passes over what is not a digit of Base64, and stops at what is not a digit of hex."""
    reserve(2 * len(text))
    match encoding:
        case "utf8":
            return to_well_formed(text).encode()
        case "utf16le":
            return text.encode("utf-16-le", "surrogatepass")
        case "latin1" | "ascii":
            return _low_bytes(text)
        case "hex":
            digits = _HEX_PAIRS.match(text)
            return binascii.a2b_hex(text[: digits.end() & ~1] if digits else "")
    sextets = _low_bytes(text).partition(b"=")[0].translate(_FROM_URL, _NOT_BASE64)
    return binascii.a2b_base64(sextets[: len(sextets) - (len(sextets) % 4 == 1)] + b"==")


def encode_at_most(text: str, encoding: str, room: int) -> bytes:
    """As much as fits, with no part of a character."""
    data = encode(text if encoding.startswith(("base64", "hex")) else text[: room + 1], encoding)
    if len(data) <= room:
        return data
    if encoding == "utf16le":
        room &= ~1
    while encoding == "utf8" and room and data[room] & 0xC0 == 0x80:
        room -= 1
    return data[:room]


def encoded_length(text: str, encoding: str) -> int:
    """Of Base64 and hex, it takes the text to be well formed."""
    match encoding:
        case "utf8":
            return len(text) if text.isascii() else len(encode(text, encoding))
        case "utf16le":
            return 2 * len(text)
        case "hex":
            return len(text) // 2
        case "base64" | "base64url":
            return len(text.removesuffix("=").removesuffix("=")) * 3 // 4
    return len(text)


def _low_bytes(text: str) -> bytes:
    return text.encode() if text.isascii() else text.encode("utf-16-le", "surrogatepass")[::2]
