"""Dead code elimination: removes unreachable instructions, and those that do nothing."""

from __future__ import annotations

from glassjs.bytecode.opcodes import Op
from glassjs.compiler.ir import Body, Instruction, Label


def remove_dead_code(body: Body) -> Body:
    live = reachable(body)
    result: Body = []
    follows_nop = False
    for item in body:
        if type(item) is Label:
            if item in live:
                _drop_jump_to(item, result)
                result.append(item)
        elif item in live:
            if follows_nop:
                _drop_nop_before(item, result)
            if item.opcode is not Op.NOP or item.statement is not None:
                result.append(item)
                follows_nop = item.opcode is Op.NOP
    return result


def reachable(body: Body) -> set[Instruction | Label]:
    """The instructions that can run, and the labels that they jump or throw to."""
    positions = {item: index for index, item in enumerate(body) if type(item) is Label}
    live: set[Instruction | Label] = set()
    pending = [0]
    while pending:
        for index in range(pending.pop(), len(body)):
            item = body[index]
            if type(item) is Label:
                continue
            if item in live:
                break
            live.add(item)
            if item.opcode.has_label or item.region:
                for label in item.target, item.region.target if item.region else None:
                    if label is not None and label not in live:
                        live.add(label)
                        pending.append(positions[label])
            if not item.opcode.falls_through:
                break
    return live


def _drop_jump_to(label: Label, emitted: Body) -> None:
    index = len(emitted) - 1
    while index >= 0 and isinstance(emitted[index], Label):
        index -= 1
    last = emitted[index] if index >= 0 else None
    if type(last) is Instruction and last.opcode is Op.JUMP and last.target is label and last.statement is None:
        del emitted[index]


def _drop_nop_before(instruction: Instruction, emitted: Body) -> None:
    """A `nop` that starts a statement passes that mark to the next instruction of the same statement."""
    last = emitted[-1] if emitted else None
    if type(last) is not Instruction or last.opcode is not Op.NOP or last.statement is None:
        return
    start, end = last.statement
    if instruction.statement is None and start <= instruction.start and instruction.end <= end:
        instruction.statement = last.statement
        emitted.pop()
