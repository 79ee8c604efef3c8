"""Use-definition counts of temporaries, for the optimiser's passes."""

from __future__ import annotations

from glassjs.compiler.ir import Body, Instruction, Register


def single_use_temporaries(body: Body) -> set[Register]:
    """The temporaries that are written once and read once, and so can be eliminated."""
    reads: dict[Register, int] = {}
    writes: dict[Register, int] = {}
    for item in body:
        if isinstance(item, Instruction):
            for register in item.reads():
                reads[register] = reads.get(register, 0) + 1
            for register in item.writes():
                writes[register] = writes.get(register, 0) + 1
        elif item.region is not None:
            writes[item.region.register] = 2
    return {
        register for register, count in reads.items() if count == 1 == writes.get(register) and register.is_temporary
    }


def feeds(first: object, second: Instruction, operand: object, single_use: set[Register]) -> Instruction | None:
    """The first of two neighbours, if it only makes a temporary for the second, within one statement."""
    if not isinstance(first, Instruction) or operand not in single_use or second.statement is not None:
        return None
    return first if first.writes() == [operand] and first.region is second.region else None
