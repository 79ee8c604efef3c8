"""Uint8Array to and from base64 and hexadecimal (ECMA-262, "Uint8Array Objects")."""

from __future__ import annotations

import re
from binascii import a2b_base64, b2a_base64

from glassjs.builtins.receivers import incompatible_receiver
from glassjs.builtins.string.values import reserve_string
from glassjs.builtins.typed_array.creation import allocate, validated_length
from glassjs.record import record
from glassjs.runtime.agent import poll, reserve
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.declare import Members
from glassjs.runtime.describe import quote
from glassjs.runtime.element_kinds import UINT8
from glassjs.runtime.errors import syntax_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import require_object
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import MAX_SAFE_INTEGER, Value, flat, is_string

functions = Members()
methods = Members()

_SPACE = "\t\n\f\r "
_WITHOUT_SPACE = str.maketrans("", "", _SPACE)
_LAST_DIGITS = {"base64": "+/", "base64url": "-_"}
_BAD_CHARACTER = "Found a character that cannot be part of a valid base64 string."


@record
class _Decoded:
    """What was decoded before the end, the lack of room or the error; and how many characters that took."""

    data: bytes
    read: int
    error: str = ""


@functions.method("fromBase64", 1)
def from_base64(fn: NativeFunction, this: Value, text: Value = None, options: Value = None, *_: Value) -> Value:
    return _new_array(fn, _decode_base64(_require_text(text), *_decoding_options(options), MAX_SAFE_INTEGER))


@functions.method("fromHex", 1)
def from_hex(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> Value:
    return _new_array(fn, _decode_hex(_require_text(text), MAX_SAFE_INTEGER))


@methods.method("setFromBase64", 1)
def set_from_base64(fn: NativeFunction, this: Value, text: Value = None, options: Value = None, *_: Value) -> Value:
    array = _this_bytes(fn, this)
    decoded = _decode_base64(_require_text(text), *_decoding_options(options), validated_length(fn, array))
    return _store(fn, array, decoded)


@methods.method("setFromHex", 1)
def set_from_hex(fn: NativeFunction, this: Value, text: Value = None, *_: Value) -> Value:
    array = _this_bytes(fn, this)
    return _store(fn, array, _decode_hex(_require_text(text), validated_length(fn, array)))


@methods.method("toBase64", 0)
def to_base64(fn: NativeFunction, this: Value, options: Value = None, *_: Value) -> Value:
    array, settings = _this_bytes(fn, this), _options_object(options)
    last_digits = _alphabet(settings)
    omit_padding = to_boolean(settings.get("omitPadding"))
    text = b2a_base64(_bytes_to_encode(fn, array, 4 / 3), newline=False).decode()
    return (text.rstrip("=") if omit_padding else text).translate(str.maketrans("+/", last_digits))


@methods.method("toHex", 0)
def to_hex(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return _bytes_to_encode(fn, _this_bytes(fn, this), 2).hex()


def _decode_hex(text: str, room: int) -> _Decoded:
    error = "Input string must contain hex characters in even length"
    if len(text) % 2:
        return _Decoded(b"", 0, error)
    read = min(_span("0-9a-fA-F", text) // 2, room) * 2
    return _Decoded(bytes.fromhex(text[:read]), read, error if read < min(len(text), 2 * room) else "")


def _decode_base64(text: str, last_digits: str, handling: str, room: int) -> _Decoded:
    """Whole groups of four digits are decoded at once; only the last group needs care."""
    end = _span(f"{last_digits}A-Za-z0-9{_SPACE}", text)
    digits = text[:end].translate(str.maketrans(last_digits, "+/", _SPACE))
    groups = min(len(digits) // 4, room // 3)
    result = _Decoded(a2b_base64(digits[: 4 * groups]), _position_after(text, 4 * groups))
    tail, ending = digits[4 * groups :], text[end:].translate(_WITHOUT_SPACE)
    room -= 3 * groups
    is_partial = (tail and not ending) or (len(tail) == 2 and ending == "=")
    if not room or len(tail) > room + 1 or (is_partial and handling == "stop-before-partial"):
        return result
    result.error = _last_group_error(tail, ending, handling == "strict")
    if not result.error:
        result.data += a2b_base64(tail + "==") if tail else b""
        result.read = len(text)
    return result


def _last_group_error(tail: str, ending: str, is_strict: bool) -> str:
    if ending and (len(tail) < 2 or ending != "=" * (4 - len(tail))):
        return _BAD_CHARACTER
    if len(tail) == 1 or (tail and is_strict and not ending):
        return "The base64 input terminates with an incomplete group of characters."
    if is_strict and b2a_base64(a2b_base64(tail + ending), newline=False).decode() != tail + ending:
        return "The base64 input terminates with non-zero padding bits."
    return ""


def _span(characters: str, text: str, start: int = 0) -> int:
    """Where the run of those characters ends."""
    stranger = re.compile(f"[^{characters}]").search(text, start)
    return len(text) if stranger is None else stranger.start()


def _position_after(text: str, count: int) -> int:
    """The position after that many characters other than white space."""
    position = 0
    while count:
        poll()
        start = _span(_SPACE, text, position)
        position = start + count
        count -= len(text[start:position].translate(_WITHOUT_SPACE))
    return position


def _new_array(fn: NativeFunction, decoded: _Decoded) -> TypedArray:
    array = allocate(fn.realm, UINT8, len(decoded.data))
    _store(fn, array, decoded)
    return array


def _store(fn: NativeFunction, array: TypedArray, decoded: _Decoded) -> JSObject:
    array.writable_memory(0, len(decoded.data))[:] = decoded.data
    if decoded.error:
        raise syntax_error(decoded.error)
    return fn.realm.new_object({"read": decoded.read, "written": len(decoded.data)})


def _bytes_to_encode(fn: NativeFunction, array: TypedArray, characters_per_byte: float) -> memoryview:
    length = validated_length(fn, array)
    reserve_string(int(length * characters_per_byte))
    return array.memory(0, length)


def _this_bytes(fn: NativeFunction, this: Value) -> TypedArray:
    if not isinstance(this, TypedArray) or this.kind is not UINT8:
        raise incompatible_receiver(f"Uint8Array.prototype.{fn.name}", this)
    return this


def _require_text(value: Value) -> str:
    if not is_string(value):
        raise type_error("input argument must be a string")
    text: str = flat(value)
    reserve(len(text))
    return text


def _options_object(options: Value) -> JSObject:
    return JSObject(None) if options is None else require_object(options, "The options argument")


def _decoding_options(options: Value) -> tuple[str, str]:
    settings = _options_object(options)
    return _alphabet(settings), _choice(settings, "lastChunkHandling", "loose", "strict", "stop-before-partial")


def _alphabet(settings: JSObject) -> str:
    return _LAST_DIGITS[_choice(settings, "alphabet", *_LAST_DIGITS)]


def _choice(settings: JSObject, name: str, *allowed: str) -> str:
    """Read an option with a fixed set of values, of which the first is the default."""
    value = flat(settings.get(name))
    if value is not None and value not in allowed:
        raise type_error(f"Invalid option {name}: {quote(value)}")
    return value or allowed[0]
