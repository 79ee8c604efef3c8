"""Folding ranges for a listing: a node of a tree with its children, a function, or a section of one."""

from __future__ import annotations

from glassjs.analysis.listing.lines import Line

_DEPTH_BY_KIND = {"header": 0, "section": 1}


def folds(lines: list[Line]) -> list[tuple[int, int]]:
    """The first and last line of each, in the order of their first lines."""
    found: list[tuple[int, int]] = []
    opened: list[tuple[int, int]] = []  # the depth and the number of each line that later ones may lie under
    last = 0

    def close(depth: int) -> None:
        while opened and opened[-1][0] >= depth:
            if (first := opened.pop()[1]) < last:
                found.append((first, last))

    for number, line in enumerate(lines):
        if line.kind != "blank":
            depth = line.depth if line.depth >= 0 else _DEPTH_BY_KIND.get(line.kind, 2)
            close(depth)
            opened.append((depth, number))
            last = number
    close(0)
    return sorted(found)
