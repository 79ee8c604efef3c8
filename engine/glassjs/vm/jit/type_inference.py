"""Type inference and range analysis: the lattice of static types, and Python expressions that carry a type."""

from __future__ import annotations

from typing import Any, Final, NamedTuple

from glassjs.runtime.arrays import JSArray
from glassjs.runtime.objects import JSObject
from glassjs.runtime.typed_arrays import TypedArray
from glassjs.runtime.values import EMPTY, MAX_SAFE_INTEGER, Null, Rope, Value

# Kinds of value, as bits. ARRAY is the dense form alone; OTHER is a symbol, a BigInt or something internal.
INT, FLOAT, BOOL, STR, ROPE, UNDEFINED, NULL, ARRAY, TYPED, OBJECT, OTHER = (1 << bit for bit in range(11))

ANY: Final = 2 * OTHER - 1
NUMBER: Final = INT | FLOAT
NUMERIC: Final = NUMBER | BOOL  # Python calculates with True and False as JavaScript does
STRING: Final = STR | ROPE
NULLISH: Final = UNDEFINED | NULL
OBJECTS: Final = ARRAY | TYPED | OBJECT

SMALL: Final = 2**30 - 1  # CPython is quickest with integers of one digit
COUNTED: Final = 2**52  # counting by one from a small number would take years to get here
MIN_INT32, MAX_INT32, MAX_UINT32 = -(2**31), 2**31 - 1, 2**32 - 1

KIND_OF_CLASS: Final[dict[type, int]] = {
    int: INT, float: FLOAT, bool: BOOL, str: STR, Rope: ROPE, type(None): UNDEFINED, Null: NULL,
    JSArray: ARRAY, TypedArray: TYPED, JSObject: OBJECT,
}  # fmt: skip


def kind_of(value: Value) -> int:
    return KIND_OF_CLASS.get(type(value)) or (OBJECT if isinstance(value, JSObject) else OTHER)


class StaticType(NamedTuple):
    """The kinds that a value may have. The bounds hold if it is an `int`; they say nothing of a `float`."""

    kinds: int = ANY
    low: int = -MAX_SAFE_INTEGER
    high: int = MAX_SAFE_INTEGER
    detail: Any = None  # the `ElementKind` of a typed array; the class of an iterator record; a known object

    def join(self, other: StaticType) -> StaticType:
        detail = self.detail if self.detail is other.detail else None
        return StaticType(self.kinds | other.kinds, min(self.low, other.low), max(self.high, other.high), detail)

    def lies_in(self, low: int, high: int) -> bool:
        return low <= self.low and self.high <= high


ANYTHING: Final = StaticType()
A_FLOAT: Final = StaticType(FLOAT)
A_NUMBER: Final = StaticType(NUMBER)
A_BOOL: Final = StaticType(BOOL, 0, 1)
A_STR: Final = StaticType(STR)
A_STRING: Final = StaticType(STRING)
AN_OBJECT: Final = StaticType(OBJECTS)
AN_INT32: Final = StaticType(INT, MIN_INT32, MAX_INT32)
A_TUPLE: Final = StaticType(OTHER, detail=tuple)  # in place of an array; see `escape_analysis.py`
A_LENGTH: Final = StaticType(INT, 0, MAX_UINT32)


class Expr:
    """Python source for a value. It has no side effect, but may raise if a speculation fails.

    Some users can do with a cheaper form than `text`:

    - `loose` may give a hole, or a whole number as a `float`: for arithmetic and attributes, which refuse a hole.
      Of a concatenation it is the text with no check of its length.
    - `bits` is an integer whose low 32 bits are right: for bitwise operators.
    - `check` is the condition, on a local `{}` that holds `loose`, which makes it right: for an assignment.
    """

    __slots__ = ("text", "type", "kinds", "is_atom", "value", "loose", "bits", "check")

    def __init__(self, text: str, type_: StaticType = ANYTHING, is_atom: bool = False, value: Value = EMPTY) -> None:
        self.text = self.loose = text
        self.type = type_
        self.kinds = type_.kinds
        self.is_atom = is_atom  # a name or a literal: it cannot fail, and may be repeated or dropped
        self.value = value  # of a constant
        self.bits: Expr | None = None
        self.check = ""

    def __str__(self) -> str:
        return self.text

    def is_only(self, kinds: int) -> bool:
        return not self.kinds & ~kinds
