"""The methods of a Buffer that read and write numbers: `readUInt32LE`, `writeDoubleBE` and the rest."""

from __future__ import annotations

from struct import Struct
from typing import Literal, TypeAlias

from glassjs.host.errors import coded_error, invalid_argument, number_argument, out_of_range
from glassjs.host.node.buffer.objects import before_write, bytes_argument
from glassjs.runtime.conversions import to_number
from glassjs.runtime.declare import Members
from glassjs.runtime.floats import to_float32
from glassjs.runtime.functions import Behaviour, NativeFunction
from glassjs.runtime.properties import ALL_ATTRIBUTES
from glassjs.runtime.values import BigInt, Value

ByteOrder: TypeAlias = Literal["little", "big"]

_ORDERS: dict[str, ByteOrder] = {"LE": "little", "BE": "big"}
_LONGEST_INTEGER = 6  # bytes that a number holds exactly

methods = Members()


def _position(memory: memoryview, offset: Value, size: int) -> int:
    last = len(memory) - size
    if type(offset) is int and 0 <= offset <= last:
        return offset
    if not float(number_argument("offset", offset)).is_integer() and abs(offset) != float("inf"):
        raise out_of_range("offset", "an integer", offset)
    if last < 0:
        raise coded_error("RangeError", "ERR_BUFFER_OUT_OF_BOUNDS", "Attempt to access memory outside buffer bounds")
    if not 0 <= offset <= last:
        raise out_of_range("offset", f">= 0 and <= {last}", offset)
    return int(offset)


def _size(given: Value) -> int:
    if not float(number_argument("byteLength", given)).is_integer():
        raise out_of_range("byteLength", "an integer", given)
    if not 1 <= given <= _LONGEST_INTEGER:
        raise out_of_range("byteLength", f">= 1 and <= {_LONGEST_INTEGER}", given)
    return int(given)


def _whole(value: Value, size: int, signed: bool) -> int:
    """The integer to store. Eight bytes take a BigInt."""
    if size == 8 and type(value) is not BigInt:
        raise invalid_argument("value", "of type bigint", value)
    number = value.value if size == 8 else to_number(value)
    bits = 8 * size - signed
    if number > (1 << bits) - 1 or number < -(signed << bits):
        raise out_of_range("value", _range_text(size, signed), value if size == 8 else number)
    return int(number) if number == number else 0


def _range_text(size: int, signed: bool) -> str:
    bits, n = 8 * size - signed, "n" * (size == 8)
    if size <= 4:
        return f">= {-(signed << bits)} and <= {(1 << bits) - 1}"
    return f">= {f'-(2{n} ** {bits}{n})' if signed else f'0{n}'} and < 2{n} ** {bits}{n}"


def _integer_methods(size: int | None, signed: bool, order: ByteOrder) -> tuple[Behaviour, Behaviour]:
    """With no size, it is the last argument, and the offset has no default."""
    first = 0 if size else None

    def read(fn: NativeFunction, this: Value, offset: Value = None, length: Value = None, *_: Value) -> Value:
        memory, count = bytes_argument("this", this), size or _size(length)
        start = _position(memory, first if offset is None else offset, count)
        whole = int.from_bytes(memory[start : start + count], order, signed=signed)
        return BigInt(whole) if count == 8 else whole

    def write(
        fn: NativeFunction, this: Value, value: Value = None, offset: Value = None, length: Value = None, *_: Value
    ) -> int:
        count = size or _size(length)
        whole, memory = _whole(value, count, signed), bytes_argument("this", this)
        start = _position(memory, first if offset is None else offset, count)
        before_write(this, start, count)
        memory[start : start + count] = whole.to_bytes(count, order, signed=signed)
        return start + count

    return read, write


def _float_methods(layout: Struct) -> tuple[Behaviour, Behaviour]:
    def read(fn: NativeFunction, this: Value, offset: Value = None, *_: Value) -> Value:
        memory = bytes_argument("this", this)
        return layout.unpack_from(memory, _position(memory, 0 if offset is None else offset, layout.size))[0]

    def write(fn: NativeFunction, this: Value, value: Value = None, offset: Value = None, *_: Value) -> int:
        number, memory = to_number(value), bytes_argument("this", this)
        start = _position(memory, 0 if offset is None else offset, layout.size)
        before_write(this, start, layout.size)
        layout.pack_into(memory, start, to_float32(number) if layout.size == 4 else number)
        return start + layout.size

    return read, write


def _declare(name: str, behaviours: tuple[Behaviour, Behaviour], required: int = 0) -> None:
    for verb, behaviour, length in zip(("read", "write"), behaviours, (required, required + 1), strict=True):
        methods.method(verb + name, length, ALL_ATTRIBUTES)(behaviour)
        if "UInt" in name:
            methods.alias(verb + name.replace("UInt", "Uint"), verb + name)


for _signed, _kind in (False, "UInt"), (True, "Int"):
    _declare(f"{_kind}8", _integer_methods(1, _signed, "big"))
    for _suffix, _order in _ORDERS.items():
        _declare(f"{_kind}16{_suffix}", _integer_methods(2, _signed, _order))
        _declare(f"{_kind}32{_suffix}", _integer_methods(4, _signed, _order))
        _declare(f"Big{_kind}64{_suffix}", _integer_methods(8, _signed, _order))
        _declare(f"{_kind}{_suffix}", _integer_methods(None, _signed, _order), 2)
for _suffix, _mark in ("LE", "<"), ("BE", ">"):
    _declare(f"Float{_suffix}", _float_methods(Struct(f"{_mark}f")))
    _declare(f"Double{_suffix}", _float_methods(Struct(f"{_mark}d")))
