"""Move elimination: `op t, …; move x, t` becomes `op x, …`."""

from __future__ import annotations

from glassjs.bytecode.opcodes import Op
from glassjs.compiler.ir import Body, Instruction, Register
from glassjs.compiler.optimiser.temporaries import feeds


def eliminate_moves(body: Body, single_use: set[Register]) -> Body:
    result: Body = []
    for item in body:
        if type(item) is Instruction and item.opcode is Op.MOVE and result:
            producer = feeds(result[-1], item, item.operands[1], single_use)
            if producer is not None and producer.target is None:
                producer.operands[0] = item.operands[0]
                continue
        result.append(item)
    return result
