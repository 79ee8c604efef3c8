"""Value representation: JavaScript values are unboxed Python values, told apart with `type(value) is`.

| JavaScript | Python |
|---|---|
| undefined, null | `None`, `NULL` |
| boolean | `bool` |
| number | `int` (within 2**53, never -0) or `float`; a whole number may be either |
| string | `str` of UTF-16 code units, or a `Rope` |
| bigint, symbol | `BigInt`, `Symbol` |
| object | `JSObject` and its subclasses |

Python's truth test is JavaScript's but for NaN, so a value is truthy when `value and value == value`.
"""

from __future__ import annotations

from math import copysign
from typing import Any, Final, TypeAlias

from glassjs import trashcan
from glassjs.runtime.agent import reserve

Value: TypeAlias = Any

MAX_SAFE_INTEGER: Final = 2**53 - 1
NAN: Final = float("nan")
INFINITY: Final = float("inf")
_NEAR = 32
SLICE_LENGTH: Final = 1 << 16  # a shorter part of a string is copied at once


class Null(tuple[()]):
    """The class of `null`. It is an empty tuple, which is falsy without running any Python code."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "null"


class Empty:
    """The hole, a sentinel for no value: a binding in its dead zone, a gap in an array, the end of an iterator."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "<empty>"


NULL: Final[Value] = Null()
EMPTY: Final[Value] = Empty()


class BigInt:
    __slots__ = ("value",)
    is_undone = False

    def __init__(self, value: int) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return type(other) is BigInt and other.value == self.value

    def __hash__(self) -> int:
        return hash(self.value)

    def __bool__(self) -> bool:
        return self.value != 0


class Symbol:
    __slots__ = ("description", "registered", "stamp", "__weakref__")  # it never changes: the stamp tells its age

    def __init__(self, description: str | None, registered: bool = False) -> None:
        self.description = description
        self.registered = registered

    def __str__(self) -> str:
        return f"Symbol({self.description or ''})"


# A whole number from 0 to 2**53 - 1 is always an `int` key, never its digits.
Key: TypeAlias = str | int | Symbol


class PrivateName:
    """One evaluation of a `#name`. It is a key in `JSObject.props` that no internal method reveals.

    A field is stored under its name. Methods and accessors are kept here, and an object has them if it has `brand`.
    """

    __slots__ = ("description", "brand", "method", "getter", "setter", "stamp")

    def __init__(self, description: str) -> None:
        self.description = description
        self.brand: PrivateName | None = None
        self.method: Value = None
        self.getter: Value = None
        self.setter: Value = None


class Rope:
    """A long string whose halves are not joined yet, so that `s += x` in a loop stays linear.

    It may instead be a *sliced string*, which is not copied yet: `right` is then the range that it takes from `left`.
    A rope may appear wherever a value may. It equals, and hashes like, its text, which `flatten` gives.
    """

    __slots__ = ("left", "right", "length")
    is_undone = False
    if trashcan.IS_NEEDED:
        __del__ = trashcan.defer_parts

    # With no `__init__`, calling the class runs no Python code.
    left: Any
    right: str | Rope | range
    length: int

    def window(self, start: int, stop: int) -> tuple[str, int]:
        """A flat string that has this part of the text, and the offset to add to an index. It avoids flattening."""
        left, right = self.left, self.right
        if type(right) is range:  # a read in the middle of a slice foretells many more
            is_near_an_end = start < _NEAR or stop > self.length - _NEAR
            return (left, right.start) if is_near_an_end else (self.flatten(), 0)
        if type(left) is str and stop <= len(left):
            return left, 0
        if type(right) is str and start >= self.length - len(right):
            return right, len(right) - self.length
        return self.flatten(), 0

    def flatten(self) -> str:
        left, right = self.left, self.right
        if not right and type(left) is str:
            return left
        reserve(self.length)
        text: str
        if type(right) is range:
            text = left[right.start : right.stop]
        else:
            text = left + right if type(left) is str and type(right) is str else "".join(self._pieces())
        self.left, self.right = text, ""
        return text

    def _pieces(self) -> list[str]:
        pieces: list[str] = []
        starts: dict[int, tuple[int, int]] = {}  # `s + s` shares a node, which must not be walked twice
        pending: list[Any] = [self]
        while pending:
            node = pending.pop()
            if type(node) is str:
                pieces.append(node)
            elif type(node) is tuple:
                starts[node[0]] = node[1], len(pieces)
            elif type(node.right) is range:
                pieces.append(node.flatten())
            elif id(node) in starts:
                first, last = starts[id(node)]
                pieces += pieces[first:last]
            else:
                pending += (id(node), len(pieces)), node.right, node.left
        return pieces

    def __eq__(self, other: object) -> bool:
        if other is self:  # as in the test for truth
            return True
        if type(other) is str:
            return len(other) == self.length and self.flatten() == other
        return type(other) is Rope and other.length == self.length and self.flatten() == other.flatten()

    def __hash__(self) -> int:
        return hash(self.flatten())


def substring(text: Value, start: int, stop: int) -> Value:
    """The units of a string in a range within its bounds. A slice retains at most twice its own length."""
    offset, length = 0, stop - start
    if length <= 0:
        return ""
    if type(text) is Rope:
        text, offset = text.window(start, stop)
    if length >= SLICE_LENGTH and length < len(text) < 2 * length:
        part = Rope()
        part.left, part.right, part.length = text, range(start + offset, stop + offset), length
        return part
    return text[start + offset : stop + offset]


def string_length(text: Value) -> int:
    length: int = len(text) if type(text) is str else text.length
    return length


def is_string(value: Value) -> bool:
    return type(value) is str or type(value) is Rope


def is_number(value: Value) -> bool:
    return type(value) is int or type(value) is float


def is_nullish(value: Value) -> bool:
    return value is None or value is NULL


def flat(value: Value) -> Value:
    """The same value, but never a rope."""
    return value.flatten() if type(value) is Rope else value


def strict_equals(left: Value, right: Value) -> bool:
    # Python's `==` differs from `===` only in that True equals 1.
    return (type(left) is bool) is (type(right) is bool) if left == right else False


def same_value_zero(left: Value, right: Value) -> bool:
    return strict_equals(left, right) or (left != left and right != right)


def same_value(left: Value, right: Value) -> bool:
    return same_value_zero(left, right) and is_negative_zero(left) == is_negative_zero(right)


def is_negative_zero(value: Value) -> bool:
    return type(value) is float and value == 0 and copysign(1, value) < 0
