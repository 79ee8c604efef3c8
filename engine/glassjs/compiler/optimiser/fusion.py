"""`lt t, a, b; jump_if_false t, L` becomes `jump_unless_lt a, b, L`: a dispatch is dear in Python."""

from __future__ import annotations

from glassjs.bytecode.constants import NULL
from glassjs.bytecode.opcodes import FUSED_COMPARISONS
from glassjs.compiler.ir import Body, Const, Instruction, Register
from glassjs.compiler.optimiser.temporaries import feeds

_OPPOSITES = {"ne": "eq", "strict_ne": "strict_eq"}
_FUSABLE = {*FUSED_COMPARISONS.values(), *_OPPOSITES}


def fuse_compare_and_jump(body: Body, single_use: set[Register]) -> Body:
    result: Body = []
    for item in body:
        if isinstance(item, Instruction) and item.opcode.name in ("jump_if_true", "jump_if_false") and result:
            comparison = feeds(result[-1], item, item.operands[0], single_use)
            if comparison is not None and comparison.opcode.name in _FUSABLE:
                _fuse(comparison, item)
                continue
        result.append(item)
    return result


def _fuse(comparison: Instruction, jump: Instruction) -> None:
    name, (_, left, right) = comparison.opcode.name, comparison.operands
    word = "if" if (jump.opcode.name == "jump_if_true") != (name in _OPPOSITES) else "unless"
    name = _OPPOSITES.get(name, name)
    if name == "eq" and isinstance(right, Const) and right.value in (None, NULL):
        comparison.become(f"jump_{word}_nullish", left, jump.target)
    elif name == "strict_eq" and isinstance(right, Const) and right.value is None:
        comparison.become(f"jump_{word}_undefined", left, jump.target)
    else:
        comparison.become(f"jump_{word}_{name}", left, right, jump.target)
