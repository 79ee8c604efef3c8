"""Punycode (RFC 3492), by Python's codec."""

from __future__ import annotations

from glassjs.host.node.binding import Binding
from glassjs.runtime.errors import range_error

api = Binding("punycode")


@api.function("encode")
def encode(text: str) -> str:
    return text.encode("punycode").decode()


@api.function("decode")
def decode(text: str) -> str:
    if not text.rpartition("-")[0].isascii():
        raise range_error("Illegal input >= 0x80 (not a basic code point)")
    try:
        return text.encode().decode("punycode")
    except UnicodeError:
        raise range_error("Invalid input") from None
