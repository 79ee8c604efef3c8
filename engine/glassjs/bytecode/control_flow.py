"""The control-flow graph of a function's bytecode: labels, edges and basic blocks.

The verifier, the JIT, the debugger and the listings all take it from here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from glassjs.bytecode.artifact import FunctionCode, Instruction

# The kinds of edge.
NEXT: Final = "next"
JUMP: Final = "jump"
TAKEN: Final = "taken"  # TAKEN and NOT_TAKEN are the edges of a conditional jump
NOT_TAKEN: Final = "not-taken"
THROW: Final = "throw"


def labels(code: FunctionCode, instructions: Iterable[Instruction]) -> set[int]:
    """The pcs that a jump or a throw goes to."""
    found = {each.operands[-1] for each in instructions if each.opcode.has_label}
    return found | {handler.target for handler in code.handlers}


def normal_edges(instruction: Instruction) -> Iterator[tuple[int, str]]:
    """The successors of an instruction that does not throw: each pc, and the kind of edge."""
    target, falls_through = instruction.target, instruction.opcode.falls_through
    if target is not None:
        yield target, TAKEN if falls_through else JUMP
    if falls_through:
        yield instruction.next_pc, NEXT if target is None else NOT_TAKEN


def edges(code: FunctionCode, instruction: Instruction) -> Iterator[tuple[int, str]]:
    yield from normal_edges(instruction)
    handler = code.handler_at(instruction.pc)
    if handler is not None:
        yield handler.target, THROW


def basic_blocks(
    code: FunctionCode, instructions: Sequence[Instruction], ends_at_suspension: bool = False
) -> list[list[Instruction]]:
    """The blocks in pc order. All of a block lies in the range of one exception handler, or of none."""
    starts = {0, *labels(code, instructions)}
    for handler in code.handlers:
        starts.update((handler.start, handler.end))
    blocks: list[list[Instruction]] = []
    for instruction in instructions:
        if instruction.pc in starts:
            blocks.append([])
        blocks[-1].append(instruction)
        opcode = instruction.opcode
        if opcode.has_label or not opcode.falls_through or (ends_at_suspension and opcode.suspends):
            starts.add(instruction.next_pc)
    return blocks
