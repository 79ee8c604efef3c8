"""Byte streams for a file's body: counts, runs of bytes, lists of integers, and references to strings.

Every item takes at least one byte of the file, so a small file cannot ask for much memory.
"""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, Final, TypeVar

from glassjs.bytecode.file.contents import FormatError
from glassjs.text import from_units, to_units

T = TypeVar("T")

WIDTHS: Final = 1, 2, 4
CODES: Final = "bhi"  # for `struct`


def damaged(cause: str) -> FormatError:
    return FormatError(f"is damaged: {cause}")


def scale_of(numbers: Sequence[int]) -> int:
    """The index in WIDTHS of the narrowest width that holds all the numbers."""
    largest = max(max(numbers), -1 - min(numbers)) if numbers else 0
    return 0 if largest < 0x80 else 1 if largest < 0x8000 else 2


def pick(items: Sequence[T], indices: Sequence[int]) -> list[T]:
    if indices and not 0 <= min(indices) <= max(indices) < len(items):
        raise damaged("it refers to something that it does not hold")
    return [items[index] for index in indices]


class Writer:
    def __init__(self) -> None:
        self.data = bytearray()
        self._strings: dict[str, int] = {}

    def count(self, number: int) -> None:
        """A varint: seven bits to a byte, lowest first; the eighth bit says that more follow."""
        while number >= 0x80:
            self.data.append(number & 0x7F | 0x80)
            number >>= 7
        self.data.append(number)

    def blob(self, data: bytes) -> None:
        self.count(len(data))
        self.data += data

    def text(self, text: str) -> None:
        self.blob(text.encode("utf-8", "surrogatepass"))

    def numbers(self, numbers: Sequence[int]) -> None:
        scale = scale_of(numbers)
        self.count(len(numbers) << 2 | scale)
        self.data += struct.pack(f"<{len(numbers)}{CODES[scale]}", *numbers)

    def deltas(self, numbers: Iterable[int], base: int) -> None:
        self.numbers([after - before for before, after in pairwise((base, *numbers))])

    def rows(self, rows: Iterable[Sequence[int]]) -> None:
        self.numbers([number for row in rows for number in row])

    def index(self, units: str) -> int:
        """The index of a string in the file's one string table."""
        return self._strings.setdefault(units, len(self._strings))

    def strings(self, strings: Iterable[str]) -> None:
        self.numbers([*map(self.index, strings)])

    def part(self) -> Writer:
        """A writer for a part that goes into a blob, which a reader can skip."""
        part = Writer()
        part._strings = self._strings
        return part

    def body(self) -> bytes:
        """The table of strings, and then all that was written."""
        table = Writer()
        table.numbers([len(to_units(string)) for string in self._strings])
        table.text(from_units(to_units("".join(self._strings))))
        return bytes(table.data + self.data)


class Reader:
    def __init__(self, data: bytes, table: list[str]) -> None:
        self.data = data
        self.at = 0
        self.table = table

    def read_table(self) -> None:
        lengths, units = self.numbers(), to_units(self.text())
        if min(lengths, default=0) < 0 or sum(lengths) != len(units):
            raise damaged("its strings do not add up")
        self.table = [units[start:end] for start, end in pairwise(accumulate(lengths, initial=0))]

    def count(self) -> int:
        at = self.at
        if at < len(self.data) and self.data[at] < 0x80:
            self.at = at + 1
            return self.data[at]
        number = 0
        for shift in (0, 7, 14, 21, 28):
            byte = self.take(1)[0]
            number |= (byte & 0x7F) << shift
            if byte < 0x80:
                return number
        raise damaged("a count is too long")

    def take(self, size: int) -> bytes:
        start = self.at
        self.at += size
        if self.at > len(self.data):
            raise damaged("something in it runs past its end")
        return self.data[start : self.at]

    def blob(self) -> bytes:
        return self.take(self.count())

    def text(self) -> str:
        try:
            return self.blob().decode("utf-8", "surrogatepass")
        except UnicodeDecodeError:
            raise damaged("a text is not UTF-8") from None

    def numbers(self, expected: int | None = None) -> tuple[int, ...]:
        size, scale = divmod(self.count(), 4)
        if scale == len(WIDTHS) or expected not in (None, size):
            raise damaged("a list has the wrong size")
        return struct.unpack(f"<{size}{CODES[scale]}", self.take(size * WIDTHS[scale])) if size else ()

    def deltas(self, base: int, expected: int | None = None) -> list[int]:
        return [*accumulate(self.numbers(expected), initial=base)][1:]

    def rows(self, width: int) -> Iterator[Any]:
        numbers = self.numbers()
        if not numbers:
            return iter(())
        if len(numbers) % width:
            raise damaged("a table has an incomplete row")
        return zip(*[iter(numbers)] * width, strict=True)

    def string(self, index: int) -> str:
        if not 0 <= index < len(self.table):
            raise damaged("it refers to a string that it does not hold")
        return self.table[index]

    def strings(self, expected: int | None = None) -> list[str]:
        return pick(self.table, self.numbers(expected))

    def pairs(self) -> tuple[tuple[str, str], ...]:
        return tuple((self.string(first), self.string(second)) for first, second in self.rows(2))
