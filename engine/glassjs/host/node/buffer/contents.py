"""The methods of a Buffer that work on runs of bytes: text, slices, copying, comparing, searching and filling."""

from __future__ import annotations

from glassjs.host.errors import coded_error, integer_argument, invalid_argument, invalid_value, out_of_range
from glassjs.host.node.buffer.encodings import decode, encode, encode_at_most, encoding_argument
from glassjs.host.node.buffer.objects import before_write, buffer_on, bytes_argument, is_byte_array, memory_of
from glassjs.limits import MAX_BUFFER_BYTES, MAX_DENSE_LENGTH
from glassjs.runtime.agent import reserve
from glassjs.runtime.conversions import to_integer_or_infinity, to_number, to_relative_index, to_uint32
from glassjs.runtime.declare import Members
from glassjs.runtime.errors import range_error
from glassjs.runtime.functions import Behaviour, NativeFunction
from glassjs.runtime.objects import JSObject
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.realm import Realm
from glassjs.runtime.realm_state import StateKey
from glassjs.runtime.typed_arrays import BufferView
from glassjs.runtime.values import Value, flat, is_number, is_string

INSPECTED_BYTES: StateKey[float] = StateKey("buffer.INSPECT_MAX_BYTES")

methods = Members()


def make_prototype(realm: Realm, parent: JSObject) -> JSObject:
    """A registered symbol belongs to an agent, so it cannot be the key of a declared member."""
    from glassjs.host.inspect.api import custom_symbol

    prototype = JSObject(parent)
    prototype.define(custom_symbol(realm), NativeFunction(realm, inspect_buffer, "inspect", 2))
    return prototype


def inspected_bytes(realm: Realm) -> float:
    given = realm.state.get(INSPECTED_BYTES)
    return 50 if given is None else given


def _clamped(value: Value, length: int, default: int) -> int:
    return default if value is None else int(min(max(to_integer_or_infinity(value), 0), length))


def _offset(name: str, value: Value, default: int, most: int = MAX_BUFFER_BYTES) -> int:
    return default if value is None else integer_argument(name, value, 0, most)


# Text


@methods.method("toString", 3, ALL_ATTRIBUTES)
def to_text(
    fn: NativeFunction, this: Value, encoding: Value = None, start: Value = None, end: Value = None, *_: Value
) -> str:
    name, length = encoding_argument(encoding), len(bytes_argument("this", this))
    first, last = _clamped(start, length, 0), _clamped(end, length, length)
    return decode(this.view[first:last], name)


methods.alias("toLocaleString", "toString")


@methods.method("write", 4, ALL_ATTRIBUTES)
def write(fn: NativeFunction, this: Value, text: Value = None, *rest: Value) -> int:
    """`write(text[, offset[, length]][, encoding])`"""
    offset, length, encoding, *_ = *rest, None, None, None
    if is_string(offset) and length is None:
        offset, encoding = None, offset
    elif is_string(length):
        length, encoding = None, length
    name, memory = encoding_argument(encoding), bytes_argument("this", this)
    start = _offset("offset", offset, 0, len(memory))
    room = min(_offset("length", length, len(memory), len(memory)), len(memory) - start)
    if not is_string(text):
        raise coded_error("TypeError", "ERR_INVALID_ARG_TYPE", "argument must be a string")
    data = encode_at_most(flat(text), name, room)
    before_write(this, start, len(data))
    memory[start : start + len(data)] = data
    return len(data)


def _methods_for(encoding: str) -> tuple[Behaviour, Behaviour]:
    """Such as `utf8Slice` and `utf8Write`, which Node does not document and packages call for speed."""

    def read_part(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> str:
        return to_text(fn, this, encoding, start, end)

    def write_part(
        fn: NativeFunction, this: Value, text: Value = None, offset: Value = None, length: Value = None, *_: Value
    ) -> int:
        size = len(bytes_argument("this", this))
        return write(fn, this, text, offset or 0, _clamped(length, size, size), encoding)

    return read_part, write_part


for _encoding in "ascii", "base64", "base64url", "latin1", "hex", "ucs2", "utf8":
    for _verb, _behaviour in zip(("Slice", "Write"), _methods_for(_encoding), strict=True):
        methods.method(_encoding + _verb, 0, ALL_ATTRIBUTES)(_behaviour)


@methods.method("toJSON", 0, ALL_ATTRIBUTES)
def to_json(fn: NativeFunction, this: Value, *_: Value) -> Value:
    memory = bytes_argument("this", this)
    if len(memory) > MAX_DENSE_LENGTH:
        raise range_error("Invalid array length")
    reserve(8 * len(memory))
    return fn.realm.new_object({"type": "Buffer", "data": fn.realm.new_array(list(memory))})


@methods.method("inspect", 2, ALL_ATTRIBUTES)
def inspect_buffer(fn: NativeFunction, this: Value, depth: Value = None, options: Value = None, *_: Value) -> str:
    from glassjs.host.inspect.api import read_options
    from glassjs.host.inspect.inspector import inspect
    from glassjs.host.inspect.text import more

    memory = bytes_argument("this", this)
    count = int(min(inspected_bytes(fn.realm), len(memory)))
    parts = [memory[:count].hex(" ") + (f" {more(len(memory) - count, 'byte')}" if count < len(memory) else "")]
    for key in JSObject.own_keys(this):
        if this.is_enumerable(key):
            pair = inspect(fn.realm.new_object({key: this.get(key)}), **read_options(options) | _ON_ONE_LINE)
            parts.append(pair[2:-2])
    return f"<Buffer {', '.join(filter(None, parts))}>"


_ON_ONE_LINE = {"compact": True, "break_length": float("inf")}

# Slices and copies


@methods.method("slice", 2, ALL_ATTRIBUTES)
@methods.method("subarray", 2, ALL_ATTRIBUTES)
def subarray(fn: NativeFunction, this: Value, start: Value = None, end: Value = None, *_: Value) -> Value:
    length = len(bytes_argument("this", this))
    first, last = to_relative_index(start, length), to_relative_index(end, length, length)
    return buffer_on(fn.realm, this.buffer, this.offset + first, max(last - first, 0))


@methods.method("copy", 4, ALL_ATTRIBUTES)
def copy(fn: NativeFunction, this: Value, target: Value = None, *bounds: Value) -> int:
    """`copy(target, targetStart, sourceStart, sourceEnd)`"""
    given = (*bounds, None, None, None)[:3]
    position, start, end = (None if bound is None else to_integer_or_infinity(bound) for bound in given)
    source, destination = bytes_argument("source", this), memory_of(target)
    if destination is None or not isinstance(target, BufferView):
        raise invalid_argument("target", "an instance of Buffer or Uint8Array", target)
    if start is not None and not 0 <= start <= len(source):
        raise out_of_range("sourceStart", f">= 0 && <= {len(source)}", start)
    for name, bound in ("targetStart", position), ("sourceEnd", end):
        if bound is not None and bound < 0:
            raise out_of_range(name, ">= 0", bound)
    room = destination[_clamped(position, len(destination), 0) :]
    part = source[start : _clamped(end, len(source), len(source))][: len(room)]
    before_write(target, len(destination) - len(room), len(part))
    room[: len(part)] = part
    return len(part)


@methods.method("fill", 4, ALL_ATTRIBUTES)
def fill(fn: NativeFunction, this: Value, filler: Value = None, *rest: Value) -> Value:
    """`fill(value[, offset[, end]][, encoding])`"""
    offset, end, encoding, *_ = *rest, None, None, None
    if is_string(filler) and is_string(offset):
        offset, end, encoding = None, None, offset
    elif is_string(filler) and is_string(end):
        end, encoding = None, end
    pattern, memory = _pattern(filler, encoding), bytes_argument("this", this)
    start = _offset("offset", offset, 0)
    part = memory[start : _offset("end", end, len(memory), len(memory))]
    if part and not pattern:
        raise invalid_value("value", filler)
    if part:
        reserve(len(part))
        before_write(this, start, len(part))
        part[:] = memoryview(pattern * -(-len(part) // len(pattern)))[: len(part)]
    return this


def _pattern(filler: Value, encoding: Value) -> bytes:
    if is_string(filler):
        name = encoding_argument(encoding)
        return encode(flat(filler), name) if flat(filler) else b"\0"
    memory = memory_of(filler) if isinstance(filler, BufferView) else None
    return bytes([to_uint32(filler) & 0xFF]) if memory is None else bytes(memory)


def _swapper(size: int) -> Behaviour:
    def swap(fn: NativeFunction, this: Value, *_: Value) -> Value:
        memory = bytes_argument("this", this)
        if len(memory) % size:
            message = f"Buffer size must be a multiple of {8 * size}-bits"
            raise coded_error("RangeError", "ERR_INVALID_BUFFER_SIZE", message)
        reserve(len(memory))
        before_write(this, 0, len(memory))
        old = bytes(memory)
        for index in range(size if old else 0):
            memory[index::size] = old[size - 1 - index :: size]
        return this

    return swap


for _size in 2, 4, 8:
    methods.method(f"swap{8 * _size}", 0, ALL_ATTRIBUTES)(_swapper(_size))

# Comparing and searching


def order(left: memoryview, right: memoryview) -> int:
    one, other = bytes(left), bytes(right)
    return (one > other) - (one < other)


@methods.method("equals", 1, ALL_ATTRIBUTES)
def equals(fn: NativeFunction, this: Value, other: Value = None, *_: Value) -> bool:
    return bytes(bytes_argument("this", this)) == bytes(bytes_argument("otherBuffer", other))


@methods.method("compare", 5, ALL_ATTRIBUTES)
def compare(fn: NativeFunction, this: Value, target: Value = None, *bounds: Value) -> int:
    """`compare(target, targetStart, targetEnd, sourceStart, sourceEnd)`"""
    other_start, other_end, start, end, *_ = *bounds, None, None, None, None
    own, other = bytes_argument("this", this), bytes_argument("target", target)
    other = other[_offset("targetStart", other_start, 0) : _offset("targetEnd", other_end, len(other), len(other))]
    return order(own[_offset("sourceStart", start, 0) : _offset("sourceEnd", end, len(own), len(own))], other)


def _search(this: Value, wanted: Value, offset: Value, encoding: Value, backward: bool) -> int:
    if is_string(offset):
        offset, encoding = None, offset
    position, name = to_number(offset), encoding_argument(encoding if is_string(wanted) else None)
    if not (is_number(wanted) or is_string(wanted) or is_byte_array(wanted)):
        raise invalid_argument("value", "one of type number or string or an instance of Buffer or Uint8Array", wanted)
    needle = encode(flat(wanted), name) if is_string(wanted) else _pattern(wanted, None)
    length, data, base = len(bytes_argument("this", this)), this.buffer.storage, this.offset
    position = length * backward if position != position else to_integer_or_infinity(position)
    if backward and position < -length and needle:
        return -1
    start = to_relative_index(position, length)
    low, high = (base, base + min(start + len(needle), length)) if backward else (base + start, base + length)
    while (found := (data.rfind if backward else data.find)(needle, low, high)) >= 0:
        if name != "utf16le" or not (found - base) & 1:  # a match must start at a code unit
            return int(found - base)
        low, high = (low, found + len(needle) - 1) if backward else (found + 1, high)
    return -1


@methods.method("indexOf", 3, ALL_ATTRIBUTES)
def index_of(
    fn: NativeFunction, this: Value, wanted: Value = None, offset: Value = None, encoding: Value = None, *_: Value
) -> int:
    return _search(this, wanted, offset, encoding, False)


@methods.method("lastIndexOf", 3, ALL_ATTRIBUTES)
def last_index_of(
    fn: NativeFunction, this: Value, wanted: Value = None, offset: Value = None, encoding: Value = None, *_: Value
) -> int:
    return _search(this, wanted, offset, encoding, True)


@methods.method("includes", 3, ALL_ATTRIBUTES)
def includes(fn: NativeFunction, this: Value, *arguments: Value) -> bool:
    return index_of(fn, this, *arguments[:3]) >= 0


methods.getter("parent")(lambda fn, this, *_: this.buffer if is_byte_array(this) else None)
methods.getter("offset")(lambda fn, this, *_: this.offset if is_byte_array(this) else None)
