"""The control-flow graph of a function's bytecode: labels, edges and basic blocks.

The verifier, the JIT, the debugger and the listings all take it from here.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Final, Protocol, TypeVar

from glassjs.bytecode.artifact import FunctionCode
from glassjs.bytecode.opcodes import Opcode

# The kinds of edge.
NEXT: Final = "next"
JUMP: Final = "jump"
TAKEN: Final = "taken"  # TAKEN and NOT_TAKEN are the edges of a conditional jump
NOT_TAKEN: Final = "not-taken"
THROW: Final = "throw"


class Instruction(Protocol):
    """An `artifact.Instruction`, or the JIT's richer kind."""

    pc: int
    opcode: Opcode
    next_pc: int

    @property
    def operands(self) -> Sequence[Any]: ...


Kind = TypeVar("Kind", bound=Instruction)


def labels(code: FunctionCode, instructions: Iterable[Instruction]) -> set[int]:
    """The pcs that a jump or a throw goes to."""
    found = {each.operands[-1] for each in instructions if each.opcode.has_label}
    return found | {handler.target for handler in code.handlers}


def normal_edges(instruction: Instruction) -> Iterator[tuple[int, str]]:
    """The successors of an instruction that does not throw: each pc, and the kind of edge."""
    opcode = instruction.opcode
    if opcode.has_label:
        yield instruction.operands[-1], TAKEN if opcode.falls_through else JUMP
    if opcode.falls_through:
        yield instruction.next_pc, NOT_TAKEN if opcode.has_label else NEXT


def edges(code: FunctionCode, instruction: Instruction) -> Iterator[tuple[int, str]]:
    yield from normal_edges(instruction)
    handler = code.handler_at(instruction.pc)
    if handler is not None:
        yield handler.target, THROW


def basic_blocks(
    code: FunctionCode, instructions: Sequence[Kind], ends_at_suspension: bool = False
) -> list[list[Kind]]:
    """The blocks in pc order. All of a block lies in the range of one exception handler, or of none."""
    starts = {0, *labels(code, instructions)}
    for handler in code.handlers:
        starts.update((handler.start, handler.end))
    blocks: list[list[Kind]] = []
    for instruction in instructions:
        if instruction.pc in starts:
            blocks.append([])
        blocks[-1].append(instruction)
        opcode = instruction.opcode
        if opcode.has_label or not opcode.falls_through or (ends_at_suspension and opcode.suspends):
            starts.add(instruction.next_pc)
    return blocks
