"""String (ECMA-262, "String Objects"): the constructor, the iterator, and the methods that cut and join."""

from __future__ import annotations

from contextlib import suppress

from glassjs.builtins.string import html, patterns, searching, unicode
from glassjs.builtins.string.values import after_code_point, clamped, reserve_string, this_string, this_text
from glassjs.runtime import symbols
from glassjs.runtime.agent import POLL_MASK, poll
from glassjs.runtime.barrier import open_logs, write_barrier
from glassjs.runtime.conversions import (
    to_integer_or_infinity,
    to_length,
    to_number,
    to_object,
    to_relative_index,
    to_string,
    to_uint32,
)
from glassjs.runtime.declare import Constructor, Intrinsic
from glassjs.runtime.describe import describe
from glassjs.runtime.errors import range_error, type_error
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.iteration import NativeIterator
from glassjs.runtime.numerals import WHITESPACE
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import length_of, prototype_from_constructor
from glassjs.runtime.operators import concatenate
from glassjs.runtime.values import (
    EMPTY,
    INFINITY,
    NAN,
    SLICE_LENGTH,
    Rope,
    Symbol,
    Value,
    flat,
    string_length,
    substring,
)
from glassjs.runtime.wrappers import StringObject
from glassjs.text import from_units

prototype = Intrinsic("String.prototype", make=lambda realm, proto: StringObject(proto, ""))
constructor = Constructor("String", 1, prototype=prototype)

_FEW_CODES = 8


@constructor.call
def call_string(fn: NativeFunction, this: Value, value: Value = "", *_: Value) -> Value:
    return str(value) if type(value) is Symbol else to_string(value)


@constructor.construct
def construct_string(fn: NativeFunction, new_target: JSObject, value: Value = "", *_: Value) -> Value:
    text = to_string(value)
    return StringObject(prototype_from_constructor(new_target, "String.prototype"), text)


@constructor.method("fromCharCode", 1)
def from_char_code(fn: NativeFunction, this: Value, *codes: Value) -> Value:
    if len(codes) == 1 and type(codes[0]) is int:
        return chr(codes[0] & 0xFFFF)
    if len(codes) > _FEW_CODES:
        with suppress(TypeError, ValueError):  # unless all are bytes
            return bytes(codes).decode("latin-1")
    return "".join([chr((code if type(code) is int else to_uint32(code)) & 0xFFFF) for code in codes])


@constructor.method("fromCodePoint", 1)
def from_code_point(fn: NativeFunction, this: Value, *values: Value) -> Value:
    codes = [code if type(code) is int and 0 <= code <= 0x10FFFF else _to_code_point(code) for code in values]
    text = "%c" * len(codes) % tuple(codes)
    if text.isascii():
        return text
    units = memoryview(text.encode("utf-16", "surrogatepass")).cast("H")[1:]  # without the byte order mark
    return "%c" * len(units) % tuple(units)


def _to_code_point(value: Value) -> int:
    number = to_number(value)
    if not (0 <= number <= 0x10FFFF and number == int(number)):
        raise range_error(f"Invalid code point {describe(value)}")
    return int(number)


@constructor.method("raw", 1)
def raw(fn: NativeFunction, this: Value, template: Value = None, *substitutions: Value) -> Value:
    literals = to_object(to_object(template).get("raw"))
    result: Value = ""
    for index in range(length_of(literals)):
        if not index & POLL_MASK:
            poll()
        if 0 < index <= len(substitutions):
            result = concatenate(result, to_string(substitutions[index - 1]))
        result = concatenate(result, to_string(literals.get(index)))
    return result


@prototype.method("at", 1)
def at(fn: NativeFunction, this: Value, position: Value = None, *_: Value) -> Value:
    text, index = this_text(fn, this), to_integer_or_infinity(position)
    return _unit_at(text, index if index >= 0 else index + string_length(text)) or None


@prototype.method("charAt", 1)
def char_at(fn: NativeFunction, this: Value, index: Value = 0, *_: Value) -> Value:
    if type(this) is str and type(index) is int:
        return this[index] if 0 <= index < len(this) else ""
    return _unit_at(this_text(fn, this), to_integer_or_infinity(index))


@prototype.method("charCodeAt", 1)
def char_code_at(fn: NativeFunction, this: Value, index: Value = 0, *_: Value) -> Value:
    if type(this) is str and type(index) is int:
        return ord(this[index]) if 0 <= index < len(this) else NAN
    if type(this) is not Rope or type(index) is not int:
        this, index = this_text(fn, this), to_integer_or_infinity(index)
    unit = _unit_at(this, index)
    return ord(unit) if unit else NAN


def _unit_at(text: Value, index: Value) -> Value:
    if type(text) is str:
        return text[index] if 0 <= index < len(text) else ""
    if not 0 <= index < text.length:
        return ""
    units, offset = text.window(index, index + 1)
    return units[index + offset]


@prototype.method("codePointAt", 1)
def code_point_at(fn: NativeFunction, this: Value, index: Value = 0, *_: Value) -> Value:
    if type(this) is not str or type(index) is not int:
        this, index = this_string(fn, this), to_integer_or_infinity(index)
    if not 0 <= index < len(this):
        return None
    code = ord(this[index])
    return ord(from_units(this[index : index + 2])[0]) if 0xD800 <= code < 0xDC00 else code


@prototype.method("concat", 1)
def concat(fn: NativeFunction, this: Value, *others: Value) -> Value:
    result = this if type(this) is str else this_text(fn, this)
    for other in others:
        result = concatenate(result, other if type(other) is str or type(other) is Rope else to_string(other))
    return result


@prototype.method("padEnd", 1)
def pad_end(fn: NativeFunction, this: Value, length: Value = None, filler: Value = None, *_: Value) -> Value:
    text = this_string(fn, this)
    return text + _padding(text, length, filler)


@prototype.method("padStart", 1)
def pad_start(fn: NativeFunction, this: Value, length: Value = None, filler: Value = None, *_: Value) -> Value:
    text = this_string(fn, this)
    return _padding(text, length, filler) + text


def _padding(text: str, length: Value, filler: Value) -> str:
    missing = to_length(length) - len(text)
    if missing <= 0:
        return ""
    fill = " " if filler is None else to_string(filler)
    if not fill:
        return ""
    reserve_string(len(text) + missing)
    return fill * (missing // len(fill)) + fill[: missing % len(fill)]


@prototype.method("repeat", 1)
def repeat(fn: NativeFunction, this: Value, count: Value = None, *_: Value) -> Value:
    text = this_string(fn, this)
    times = to_integer_or_infinity(count)
    if not 0 <= times < INFINITY:
        raise range_error(f"Invalid count value: {describe(count)}")
    reserve_string(len(text) * times)
    return text and text * times


@prototype.method("slice", 2)
def slice_(fn: NativeFunction, this: Value, start: Value = 0, end: Value = None, *_: Value) -> Value:
    if type(this) is str and type(start) is int and (end is None or type(end) is int):  # noqa: SIM102
        if len(this) < SLICE_LENGTH or (end is not None and start >= 0 and 0 <= end - start < SLICE_LENGTH):
            return this[start:end]
    text: Value = this if type(this) is str or type(this) is Rope else this_string(fn, this)
    length = len(text) if type(text) is str else text.length
    if type(start) is int and start >= 0 and end is None:
        return substring(text, start, length)
    return substring(text, to_relative_index(start, length), to_relative_index(end, length, length))


@prototype.method("substr", 2)
def substr(fn: NativeFunction, this: Value, start: Value = 0, count: Value = None, *_: Value) -> Value:
    text = this_text(fn, this)
    length = string_length(text)
    first = to_relative_index(start, length)
    return substring(text, first, length if count is None else first + clamped(count, length - first))


@prototype.method("substring", 2)
def substring_(fn: NativeFunction, this: Value, start: Value = 0, end: Value = None, *_: Value) -> Value:
    if type(this) is str and type(start) is int and start >= 0:
        if type(end) is int and 0 <= end - start < SLICE_LENGTH:
            return this[start:end]
        if end is None and len(this) < SLICE_LENGTH:
            return this[start:]
    text = this_text(fn, this)
    length = string_length(text)
    first, last = clamped(start, length), length if end is None else clamped(end, length)
    return substring(text, first, last) if first <= last else substring(text, last, first)


@prototype.method("toString", 0)
@prototype.method("valueOf", 0)
def value_of(fn: NativeFunction, this: Value, *_: Value) -> Value:
    value = this.value if type(this) is StringObject else flat(this)
    if type(value) is not str:
        raise type_error(f"String.prototype.{fn.name} requires that 'this' be a String")
    return value


@prototype.method("trim", 0)
def trim(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return (this if type(this) is str else this_string(fn, this)).strip(WHITESPACE)


@prototype.method("trimEnd", 0)
def trim_end(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return this_string(fn, this).rstrip(WHITESPACE)


@prototype.method("trimStart", 0)
def trim_start(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return this_string(fn, this).lstrip(WHITESPACE)


prototype.alias("trimLeft", "trimStart")
prototype.alias("trimRight", "trimEnd")
prototype.include(searching.methods)
prototype.include(patterns.methods)
prototype.include(unicode.methods)
prototype.include(html.methods)


class StringIterator(NativeIterator):
    __slots__ = ("text", "index")

    def __init__(self, proto: JSObject, text: str) -> None:
        JSObject.__init__(self, proto)
        self.text = text
        self.index = 0

    def step(self) -> Value:
        text, start = self.text, self.index
        if start >= len(text):
            return EMPTY
        if open_logs:
            write_barrier(self)
        end = self.index = start + 1 if text[start] < "\ud800" else after_code_point(text, start)
        return text[start:end]


@prototype.method(symbols.ITERATOR, 0)
def iterate(fn: NativeFunction, this: Value, *_: Value) -> Value:
    return StringIterator(iterator_prototype.of(fn.realm), this_string(fn, this))


iterator_prototype = Intrinsic("StringIteratorPrototype", "Iterator.prototype")
iterator_prototype.iterator_next(StringIterator)
iterator_prototype.tag("String Iterator")
