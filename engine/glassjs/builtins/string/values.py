"""What the methods of String and RegExp share: taking strings in, and building them within the limits."""

from __future__ import annotations

from glassjs.limits import MAX_DENSE_LENGTH, MAX_STRING_LENGTH
from glassjs.runtime import symbols
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_boolean, to_integer_or_infinity, to_string
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.inline_caches import get_named
from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import NULL, Rope, Value

_BYTES_PER_PIECE = 64
_SHORT_STRING = 1_000


def require_coercible(callee: NativeFunction, this: Value) -> None:
    if this is None or this is NULL:
        name = callee.name if callee.name.startswith("[") else f".{callee.name}"
        raise type_error(f"String.prototype{name} called on null or undefined")


def this_string(callee: NativeFunction, this: Value) -> str:
    if type(this) is str:
        return this
    require_coercible(callee, this)
    return to_string(this)


def this_text(callee: NativeFunction, this: Value) -> Value:
    """As `this_string`, for a method that can read a rope without flattening it."""
    return this if type(this) is Rope else this_string(callee, this)


def clamped(position: Value, length: int) -> int:
    """A position as `substring` and `indexOf` take it."""
    index: int = position if type(position) is int else to_integer_or_infinity(position)
    return 0 if index < 0 else length if index > length else index


def is_regexp(value: Value) -> bool:
    if not isinstance(value, JSObject):
        return False
    matcher = get_named(value, symbols.MATCH)
    return value.class_name == "RegExp" if matcher is None else to_boolean(matcher)


def after_code_point(text: str, index: int) -> int:
    is_pair = index + 1 < len(text) and "\ud800" <= text[index] <= "\udbff" and "\udc00" <= text[index + 1] <= "\udfff"
    return index + 2 if is_pair else index + 1


def reserve_string(length: int) -> None:
    if length > _SHORT_STRING:
        if length > MAX_STRING_LENGTH:
            raise range_error("Invalid string length")
        reserve(length)


def reserve_pieces(count: int) -> None:
    """Reserve memory for a list of that many new strings."""
    if count > MAX_DENSE_LENGTH:
        raise range_error("Invalid array length")
    reserve(_BYTES_PER_PIECE * count)


def join_strings(pieces: list[str], separator: str = "") -> str:
    length = sum(map(len, pieces)) + len(separator) * (len(pieces) - 1)
    if length > _SHORT_STRING:
        reserve_string(length)
    return separator.join(pieces)
