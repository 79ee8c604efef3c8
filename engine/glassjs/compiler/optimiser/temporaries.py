"""Use-definition counts of temporaries, for the optimiser's passes."""

from __future__ import annotations

from glassjs.compiler.ir import Body, Instruction, Register

_WRITE = 1 << 28


def single_use_temporaries(body: Body) -> set[Register]:
    """The temporaries that are written once and read once, and so can be eliminated."""
    uses: dict[Register, int] = {}  # a read counts as 1, and a write as `_WRITE`
    for item in body:
        if type(item) is Instruction:
            for operand in item.inputs():
                if type(operand) is Register and operand.is_temporary:
                    uses[operand] = uses.get(operand, 0) + 1
            for index in range(item.opcode.out_count):
                uses[item.operands[index]] = uses.get(item.operands[index], 0) + _WRITE
        elif item.region is not None:
            uses[item.region.register] = 2 * _WRITE
    return {each for each, count in uses.items() if count == _WRITE + 1 and each.is_temporary}


def feeds(first: object, second: Instruction, operand: object, single_use: set[Register]) -> Instruction | None:
    """The first of two neighbours, if it only makes a temporary for the second, within one statement."""
    if type(first) is not Instruction or operand not in single_use or second.statement is not None:
        return None
    return (
        first
        if first.opcode.out_count == 1 and first.operands[0] is operand and first.region is second.region
        else None
    )
