"""The element types of typed arrays, DataView and Atomics (ECMA-262, "The TypedArray Constructors").

A *number* here is an element as `struct` sees it: a Python `int` or `float`, also where the program sees a BigInt.
"""

from __future__ import annotations

from collections.abc import Callable
from struct import Struct
from typing import Any

from glassjs.runtime.conversions import to_bigint, to_number
from glassjs.runtime.floats import to_float16, to_float32
from glassjs.runtime.values import INFINITY, BigInt, Value


class ElementKind:
    """`narrow` turns any number into one that an element can hold. `code` is the format character of `struct`."""

    __slots__ = ("name", "prototype_name", "code", "narrow", "layout", "size", "is_bigint", "is_float")
    is_undone = False

    def __init__(self, name: str, code: str, narrow: Callable[[Any], Any] | None = None) -> None:
        self.name = name
        self.prototype_name = f"{name}.prototype"
        self.code: Any = code
        self.layout = Struct(f"={code}")
        self.size = self.layout.size
        self.is_bigint = code in "qQ"
        self.is_float = code in "efd"
        self.narrow = narrow or _wrapping(8 * self.size, code.islower())

    def convert(self, value: Value) -> Any:
        """Convert a value to the number that an element would hold. This may run JavaScript."""
        if type(value) is int and not self.is_bigint:
            return self.narrow(value)
        return self.narrow(to_bigint(value).value if self.is_bigint else to_number(value))

    def to_value(self, number: Any) -> Value:
        return BigInt(number) if self.is_bigint else number

    def view_of(self, memory: memoryview) -> Any:
        """What `TypedArray.view` holds."""
        if self.code == "e":
            return _Float16View(memory.cast("H"))
        cells = memory.cast(self.code)
        return _BigIntView(cells) if self.is_bigint else cells


def _wrapping(bits: int, is_signed: bool) -> Callable[[Any], int]:
    mask, bias = (1 << bits) - 1, 1 << bits - 1 if is_signed else 0
    return lambda number: (int(number) + bias & mask) - bias if -INFINITY < number < INFINITY else 0


def _clamp(number: float) -> int:
    return 255 if number >= 255 else round(number) if number > 0 else 0


class _AdaptedView:
    """Stands in for a memoryview whose items would not be JavaScript values."""

    __slots__ = ("cells",)
    is_undone = False

    def __init__(self, cells: memoryview) -> None:
        self.cells = cells

    def __len__(self) -> int:
        return len(self.cells)


class _BigIntView(_AdaptedView):
    __slots__ = ()

    def __getitem__(self, index: int) -> Value:
        return BigInt(self.cells[index])

    def __setitem__(self, index: int, value: Value) -> None:
        if type(value) is not BigInt:
            raise TypeError
        self.cells[index] = value.value


class _Float16View(_AdaptedView):
    __slots__ = ()

    def __getitem__(self, index: int) -> Value:
        return FLOAT16.layout.unpack_from(self.cells, 2 * index)[0]

    def __setitem__(self, index: int, value: Value) -> None:
        if type(value) is not float and type(value) is not int:
            raise TypeError
        self.cells[index] = UINT16.layout.unpack(FLOAT16.layout.pack(float(value)))[0]


INT8 = ElementKind("Int8Array", "b")
UINT8 = ElementKind("Uint8Array", "B")
UINT8_CLAMPED = ElementKind("Uint8ClampedArray", "B", _clamp)
INT16 = ElementKind("Int16Array", "h")
UINT16 = ElementKind("Uint16Array", "H")
INT32 = ElementKind("Int32Array", "i")
UINT32 = ElementKind("Uint32Array", "I")
FLOAT16 = ElementKind("Float16Array", "e", to_float16)
FLOAT32 = ElementKind("Float32Array", "f", to_float32)
FLOAT64 = ElementKind("Float64Array", "d", float)
BIGINT64 = ElementKind("BigInt64Array", "q")
BIGUINT64 = ElementKind("BigUint64Array", "Q")

KINDS = INT8, UINT8, UINT8_CLAMPED, INT16, UINT16, INT32, UINT32, FLOAT16, FLOAT32, FLOAT64, BIGINT64, BIGUINT64
