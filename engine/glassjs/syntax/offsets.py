"""Moving the offsets of a tree after an edit. A flat list of its nodes is much quicker for that than a walk."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Any

from glassjs.syntax import ast

_start = attrgetter("start")
_OPERATORS = ast.Binary, ast.Assignment  # which have an `operator_start`


class NodeOffsets:
    def __init__(self, nodes: list[ast.Node], text: str) -> None:
        # Each list is sorted by start. An edit lies in braces or in the program, so only the `_braced` can span it.
        self._all: list[ast.Node] = []
        self._operators: list[Any] = []
        self._braced: list[Any] = []
        self.insert(nodes, 0, text)

    def insert(self, nodes: list[ast.Node], start: int, text: str) -> None:
        nodes = sorted(dict.fromkeys(nodes), key=_start)  # desugaring can use one node twice
        operators = [node for node in nodes if isinstance(node, _OPERATORS)]
        braced = [node for node in nodes if type(node) is ast.Program or text.find("{", node.start, node.end) >= 0]
        for kept, new in (self._all, nodes), (self._operators, operators), (self._braced, braced):
            at = bisect_right(kept, start, key=_start)
            kept[at:at] = new

    def within(self, start: int, stop: int) -> list[ast.Node]:
        return self._all[bisect_left(self._all, start, key=_start) : bisect_right(self._all, stop, key=_start)]

    def remove(self, nodes: set[ast.Node], start: int, stop: int) -> None:
        for kept in self._all, self._operators, self._braced:
            within = slice(bisect_left(kept, start, key=_start), bisect_right(kept, stop, key=_start))
            kept[within] = [node for node in kept[within] if node not in nodes]

    def move(self, first: int, growth: int) -> None:
        """Add to each offset from `first` on."""
        if not growth:
            return
        for node in self._braced[: bisect_left(self._braced, first, key=_start)]:
            if node.end >= first:
                node.end += growth
                if isinstance(node, _OPERATORS) and node.operator_start >= first:
                    node.operator_start += growth
        for node in self._operators[bisect_left(self._operators, first, key=_start) :]:
            node.operator_start += growth
        for node in self._all[bisect_left(self._all, first, key=_start) :]:
            node.start += growth
            node.end += growth
