"""Exact counts of chosen instructions in debug mode, which both tiers keep.

Each such instruction has a number. The interpreter counts them one by one. JIT code counts the *path* from one resume
point to the next, as a tuple of numbers, when it has come to its end: a bailout before that runs the path again.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from glassjs.runtime.values import Value
from glassjs.vm.interpreter.handler_table import COUNTING, HandlerTable

if TYPE_CHECKING:
    from glassjs.vm.closures import InstructionHandler


class PassCounts:
    def __init__(self) -> None:
        self.paths: defaultdict[tuple[int, ...], int] = defaultdict(int)
        self.times: list[int] = []  # of the paths that are known beforehand, since an index is quicker than a key
        self._indexes: dict[tuple[int, ...], int] = {}
        self._numbers: dict[Hashable, int] = {}  # they are kept, so that JIT code which has them can be used again
        self._tables: list[HandlerTable] = []

    def index_of(self, path: tuple[int, ...]) -> int:
        if path not in self._indexes:
            self._indexes[path] = len(self.times)
            self.times.append(0)
        return self._indexes[path]

    def count(self, table: HandlerTable, names: Mapping[int, Hashable]) -> None:
        """Start counting some instructions of a function. `names` has one for each pc."""
        numbers = {pc: self._numbers.setdefault(name, len(self._numbers)) for pc, name in names.items()}
        for pc, number in numbers.items():
            table.patch(pc, COUNTING, partial(self._counting, self.index_of((number,))))
        table.set_counted(numbers)
        self._tables.append(table)

    def _counting(self, index: int, step: InstructionHandler) -> InstructionHandler:
        times = self.times

        def handler(r: list[Value]) -> int:
            times[index] += 1
            return step(r)

        return handler

    def stop(self) -> Counter[Any]:
        """The counts by name. No JIT frame may be running."""
        for table in self._tables:
            for pc in table.counted:
                table.unpatch(pc, COUNTING)
            table.set_counted({})
        names, counts = [*self._numbers], Counter[Any]()
        for path, times in *self.paths.items(), *zip(self._indexes, self.times, strict=True):
            for number in path:
                counts[names[number]] += times
        self._tables.clear()
        self.paths.clear()
        self.times[:] = [0] * len(self.times)
        return +counts
