"""Reading the options of `node:fs`. A value that cannot be honoured is refused before any file is touched."""

from __future__ import annotations

import os
import re

from glassjs.host.errors import integer_argument, invalid_argument, invalid_value
from glassjs.host.node.buffers import decode, encoding_name, make_buffer
from glassjs.runtime.objects import JSObject
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import Value, flat, is_nullish, is_number, is_string
from glassjs.text import to_units

_LARGEST_INT32 = 2**31 - 1
_FLAGS = "r rs sr r+ rs+ sr+ w wx xw w+ wx+ xw+ a ax xa as sa a+ ax+ xa+ as+ sa+"
_FLAG_BITS = {
    "w": os.O_CREAT | os.O_TRUNC, "a": os.O_CREAT | os.O_APPEND, "x": os.O_EXCL, "s": getattr(os, "O_SYNC", 0),
}  # fmt: skip


def option(options: Value, name: str) -> Value:
    return options.get(name) if isinstance(options, JSObject) else None


def encoding_option(options: Value) -> Value:
    """A string in place of the options is the encoding."""
    if not (is_nullish(options) or is_string(options) or isinstance(options, JSObject)):
        raise invalid_argument("options", "one of type string or object", options)
    encoding = flat(options if is_string(options) else option(options, "encoding"))
    if encoding != "buffer":
        encoding_name(encoding)
    return encoding


def encoded_path(realm: Realm, path: str, encoding: Value) -> Value:
    if is_nullish(encoding):
        return to_units(path)
    return make_buffer(realm, os.fsencode(path)) if encoding == "buffer" else decode(os.fsencode(path), encoding)


def boolean_option(options: Value, name: str) -> bool:
    value = option(options, name)
    if value is not None and type(value) is not bool:
        raise invalid_argument(f"options.{name}", "of type boolean", value)
    return bool(value)


def count_option(options: Value, name: str, default: int) -> int:
    value = option(options, name)
    return default if value is None else integer_argument(f"options.{name}", value, 0, _LARGEST_INT32)


def permissions(mode: Value, default: int) -> int:
    """A number, or octal digits."""
    if is_nullish(mode):
        return default
    if is_string(mode):
        if not re.fullmatch("[0-7]{1,11}", flat(mode)):
            raise invalid_value("mode", mode, "must be a 32-bit unsigned integer or an octal string")
        mode = int(flat(mode), 8)
    return integer_argument("mode", mode, 0, 2**32 - 1) & 0o7777


def mode_bits(mode: Value) -> int:
    """Of `accessSync` and `copyFileSync`."""
    return 0 if is_nullish(mode) else integer_argument("mode", mode, 0, 7)


def open_flags(options: Value, default: str) -> int:
    """For `os.open`."""
    flag = flat(option(options, "flag"))
    if is_number(flag):
        return integer_argument("flags", flag, -_LARGEST_INT32 - 1, _LARGEST_INT32)
    letters = default if is_nullish(flag) else flag
    if letters not in _FLAGS.split():
        raise invalid_value("flags", flag)
    access = os.O_RDWR if "+" in letters else os.O_RDONLY if "r" in letters else os.O_WRONLY
    return access | sum(_FLAG_BITS.get(letter, 0) for letter in letters)
