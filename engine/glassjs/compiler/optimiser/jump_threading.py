"""Jump threading: a jump to a jump goes straight to the final target."""

from __future__ import annotations

from glassjs.bytecode.opcodes import Op
from glassjs.compiler.ir import Body, Instruction, Label


def thread_jumps(body: Body) -> Body:
    leads_to: dict[Label, Label] = {}
    following: Instruction | None = None
    for item in reversed(body):  # backwards, so that a chain of forward jumps is already shortened
        if type(item) is Instruction:
            following = item
        elif following is not None and following.opcode is Op.JUMP and following.statement is None:
            leads_to[item] = leads_to.get(following.operands[0], following.operands[0])
    for item in body if leads_to else ():
        if type(item) is Instruction and item.target in leads_to:
            item.operands[-1] = leads_to[item.operands[-1]]
    return body
