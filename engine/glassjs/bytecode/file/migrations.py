"""Migrations of an old file's code to the current instruction set. They need no source, so suit stripped files too.

A file names its opcodes, so adding or renumbering them needs nothing here. Any other change to what stored code means
(an opcode's operands or behaviour, its removal, a constant's shape, the calling convention) needs a new `REVISION`,
and a migration from the last one. docs/bytecode-file.md has the steps.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from glassjs.bytecode.artifact import FunctionCode
from glassjs.bytecode.debug_info import DebugInfo, Position
from glassjs.bytecode.disassembler import printable
from glassjs.bytecode.file.contents import FormatError
from glassjs.bytecode.file.packing import OpcodeSignature
from glassjs.bytecode.file.streams import damaged
from glassjs.bytecode.opcodes import BY_NAME, SLOTS, VALUES, Opcode
from glassjs.record import record


@record
class StoredInstruction:
    """An instruction that is being migrated. Its pc and its label are still those of the file."""

    pc: int
    name: str
    operands: list[Any]


# A migration returns the instructions that replace one: at least one, and all with the pc of the original. It may also
# change the function, to add a constant or a register for instance. The verifier checks the result.
Migration: TypeAlias = Callable[[FunctionCode, StoredInstruction], list[StoredInstruction]]

MIGRATIONS: list[Migration] = []  # the first leads from revision 1 to revision 2


def since(revision: int) -> list[Migration]:
    return MIGRATIONS[revision - 1 :]


def current_opcode(name: str, kinds: tuple[str, ...] | None = None) -> Opcode:
    opcode = BY_NAME.get(name)
    if opcode is None or kinds not in (None, opcode.kinds):
        raise FormatError(f"has an instruction that this glassjs does not know, {printable(name[:40])}: is it newer?")
    return opcode


@record
class Moves:
    moved: dict[int, int]  # from each old pc to the first of its new ones
    origins: dict[int, int]  # from each new pc to its old one

    def apply_to(self, debug: DebugInfo) -> None:
        moved, old, origins = self.moved, debug.positions, self.origins.items()
        debug.positions = {
            pc: old[origin] if moved[origin] == pc else Position(old[origin].start, old[origin].end, old[origin].point)
            for pc, origin in origins
        }
        debug.operand_texts = {
            pc: debug.operand_texts[origin] for pc, origin in origins if origin in debug.operand_texts
        }
        for scope in debug.scopes:
            scope.start_pc, scope.end_pc = moved[scope.start_pc], moved[scope.end_pc]
            for variable in scope.variables:
                variable.ready_pc = moved[variable.ready_pc]


def migrate(
    code: FunctionCode, pcs: list[int], signatures: dict[int, OpcodeSignature], migrations: Sequence[Migration]
) -> Moves:
    """The code has the file's numbers for its opcodes, and is not verified yet, so anything in it may be wrong."""
    try:
        instructions = [_stored_instruction(code.bytecode, pc, signatures[code.bytecode[pc]]) for pc in pcs]
        for migration in migrations:
            instructions = [new for instruction in instructions for new in migration(code, instruction)]
        return _assemble(code, instructions)
    except (LookupError, TypeError, ValueError):
        raise damaged("a function cannot be brought up to date") from None


def _stored_instruction(bytecode: list[int], pc: int, signature: OpcodeSignature) -> StoredInstruction:
    end = pc + 1 + len(signature.kinds)
    operands: list[Any] = bytecode[pc + 1 : end]
    if signature.kinds[-1:] in ((VALUES,), (SLOTS,)):
        operands[-1] = bytecode[end : end + operands[-1]]
    return StoredInstruction(pc, signature.name, operands)


def _assemble(code: FunctionCode, instructions: list[StoredInstruction]) -> Moves:
    bytecode: list[int] = []
    moved: dict[int, int] = {}
    labels: list[int] = []
    origins: dict[int, int] = {}
    for instruction in instructions:
        opcode, operands = current_opcode(instruction.name), instruction.operands
        moved.setdefault(instruction.pc, len(bytecode))
        origins[len(bytecode)] = instruction.pc
        bytecode.append(opcode.number)
        bytecode += (*operands[:-1], len(operands[-1]), *operands[-1]) if opcode.has_list else map(int, operands)
        if opcode.has_label:
            labels.append(len(bytecode) - 1)
    moved[len(code.bytecode)] = len(bytecode)
    for at in labels:
        bytecode[at] = moved[bytecode[at]]
    code.bytecode = bytecode
    for handler in code.handlers:
        handler.start, handler.end, handler.target = moved[handler.start], moved[handler.end], moved[handler.target]
    code.strict_ranges = [(moved[start], moved[end]) for start, end in code.strict_ranges]
    return Moves(moved, origins)
