"""The methods of String.prototype that look for a plain string."""

from __future__ import annotations

from glassjs.builtins.string.values import clamped, is_regexp, this_string
from glassjs.runtime.conversions import to_number, to_string
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.values import Rope, Value, substring

methods = Members()

_LONG_NEEDLE = 64


@methods.method("endsWith", 1)
def ends_with(fn: NativeFunction, this: Value, search: Value = None, end: Value = None, *_: Value) -> Value:
    if type(this) is str and type(search) is str and end is None:
        return this.endswith(search)
    if type(this) is Rope and type(search) is str and end is None:
        return bool(substring(this, max(this.length - len(search), 0), this.length) == search)
    text = this_string(fn, this)
    return text.endswith(_needle(fn, search), 0, len(text) if end is None else clamped(end, len(text)))


@methods.method("includes", 1)
def includes(fn: NativeFunction, this: Value, search: Value = None, start: Value = None, *_: Value) -> Value:
    if type(this) is str and type(search) is str and start is None:
        return search in this
    text = this_string(fn, this)
    return text.find(_needle(fn, search), clamped(start, len(text))) >= 0


@methods.method("indexOf", 1)
def index_of(fn: NativeFunction, this: Value, search: Value = None, start: Value = 0, *_: Value) -> Value:
    if type(this) is str and type(search) is str and type(start) is int and 0 <= start <= len(this):
        return this.find(search, start)
    if type(this) is Rope and type(this.right) is range and type(search) is str and type(start) is int:
        part = this.right
        index = this.left.find(search, part.start + clamped(start, this.length), part.stop)
        return index if index < 0 else index - part.start
    text = this_string(fn, this)
    return text.find(to_string(search), clamped(start, len(text)))


@methods.method("lastIndexOf", 1)
def last_index_of(fn: NativeFunction, this: Value, search: Value = None, start: Value = None, *_: Value) -> Value:
    if type(this) is str and type(search) is str and start is None and len(search) < _LONG_NEEDLE:
        return this.rfind(search)
    text, needle, position = this_string(fn, this), to_string(search), to_number(start)
    end = len(text) if position != position else min(clamped(position, len(text)) + len(needle), len(text))
    if len(needle) < _LONG_NEEDLE:
        return text.rfind(needle, 0, end)
    distance = text[:end][::-1].find(needle[::-1])  # `rfind` can take quadratic time, and `find` cannot
    return -1 if distance < 0 else end - distance - len(needle)


@methods.method("startsWith", 1)
def starts_with(fn: NativeFunction, this: Value, search: Value = None, start: Value = 0, *_: Value) -> Value:
    if type(this) is str and type(search) is str and type(start) is int and 0 <= start <= len(this):
        return this.startswith(search, start)
    if type(this) is Rope and type(search) is str and type(start) is int and start == 0:
        return bool(substring(this, 0, min(len(search), this.length)) == search)
    text = this_string(fn, this)
    return text.startswith(_needle(fn, search), clamped(start, len(text)))


def _needle(callee: NativeFunction, search: Value) -> str:
    if is_regexp(search):
        raise type_error(f"First argument to String.prototype.{callee.name} must not be a regular expression")
    return to_string(search)
