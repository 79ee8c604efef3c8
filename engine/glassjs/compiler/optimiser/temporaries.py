"""Use-definition counts of temporaries, for the optimiser's passes."""

from __future__ import annotations

from collections import Counter

from glassjs.compiler.ir import Body, Instruction, Register


def single_use_temporaries(body: Body) -> set[Register]:
    """The temporaries that are written once and read once, and so can be eliminated."""
    read: list[object] = []
    written: list[Register] = []
    for item in body:
        if isinstance(item, Instruction):
            read += item.inputs()
            written += item.writes()
        elif item.region is not None:
            written += 2 * [item.region.register]
    reads = Counter([operand for operand in read if type(operand) is Register])
    return {each for each, writes in Counter(written).items() if each.is_temporary and writes == 1 == reads.get(each)}


def feeds(first: object, second: Instruction, operand: object, single_use: set[Register]) -> Instruction | None:
    """The first of two neighbours, if it only makes a temporary for the second, within one statement."""
    if not isinstance(first, Instruction) or operand not in single_use or second.statement is not None:
        return None
    return first if first.writes() == [operand] and first.region is second.region else None
