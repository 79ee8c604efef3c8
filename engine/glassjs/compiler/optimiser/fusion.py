"""Superinstructions: `lt t, a, b; jump_if_false t, L` becomes `jump_unless_lt a, b, L`, which saves a dispatch."""

from __future__ import annotations

from glassjs.bytecode.constants import NULL
from glassjs.bytecode.opcodes import BY_NAME, FUSED_COMPARISONS, JUMPS, NULLISH, TRUTHY, UNDEFINED, Op
from glassjs.compiler.ir import Body, Const, Instruction, Register
from glassjs.compiler.optimiser.temporaries import feeds

_OPPOSITES = {Op.NE: Op.EQ, Op.STRICT_NE: Op.STRICT_EQ}
_FUSABLE = {*(BY_NAME[name] for name in FUSED_COMPARISONS.values()), *_OPPOSITES}


def fuse_compare_and_jump(body: Body, single_use: set[Register]) -> Body:
    result: Body = []
    for item in body:
        if type(item) is Instruction and item.opcode.condition == TRUTHY and result:
            comparison = feeds(result[-1], item, item.operands[0], single_use)
            if comparison is not None and comparison.opcode in _FUSABLE:
                _fuse(comparison, item)
                continue
        result.append(item)
    return result


def _fuse(comparison: Instruction, jump: Instruction) -> None:
    opcode, (_, left, right) = comparison.opcode, comparison.operands
    is_negated = jump.opcode.is_negated != (opcode in _OPPOSITES)
    opcode = _OPPOSITES.get(opcode, opcode)
    if opcode is Op.EQ and isinstance(right, Const) and right.value in (None, NULL):
        comparison.become(JUMPS[NULLISH, is_negated], left, jump.target)
    elif opcode is Op.STRICT_EQ and isinstance(right, Const) and right.value is None:
        comparison.become(JUMPS[UNDEFINED, is_negated], left, jump.target)
    else:
        comparison.become(JUMPS[opcode.name, is_negated], left, right, jump.target)
