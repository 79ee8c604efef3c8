"""Data-flow verification: on every path, each instruction finds the kinds that it needs in registers and cells."""

from __future__ import annotations

from itertools import pairwise

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import CATCH, FunctionCode, ProgramArtifact
from glassjs.bytecode.constants import EMPTY
from glassjs.bytecode.opcodes import OPCODES, Op, Opcode
from glassjs.bytecode.verifier import kinds
from glassjs.bytecode.verifier.errors import Flaw
from glassjs.bytecode.verifier.kinds import VALUE, VALUES
from glassjs.bytecode.verifier.rules import HARMLESS, RULES, openers
from glassjs.bytecode.verifier.walk import EFFECTS, Findings, Walk

_FIRST_ALLOWANCE = 5_000_000
_ALLOWANCE_PER_INTEGER = 200


def _is_plain(opcode: Opcode) -> bool:
    """Whether an opcode accepts any JavaScript value, and produces only JavaScript values."""
    effect = EFFECTS[opcode.number]
    if opcode.name in RULES:
        return opcode.name in HARMLESS
    return all(read & VALUE for _, read, _ in effect.reads) and not any(made & ~VALUES for _, made in effect.writes)


_PLAIN = {opcode.number for opcode in OPCODES if _is_plain(opcode)}
assert all(opcode.name in RULES for opcode in OPCODES if {opcodes.SLOT, opcodes.SLOTS} & {*opcode.kinds})


class Flows:
    """Checks the functions of one program, each after its enclosing function."""

    def __init__(self, artifact: ProgramArtifact) -> None:
        self.findings = Findings(artifact, {0: _linked_cells(artifact)}, _FIRST_ALLOWANCE)

    def check(self, code: FunctionCode, used: set[int]) -> None:
        findings, info = self.findings, code.info
        findings.allowance += _ALLOWANCE_PER_INTEGER * len(code.bytecode)
        # the default is for a function of which no closure is ever made
        cells = findings.captures.pop(info.index, None) or [0] * len(info.captures)
        if _has_only_values(code, used, cells):
            return
        walk = Walk(findings, code, RULES)
        walk.partners = _finally_pairs(walk)
        if info.kind == "module":
            _hoist(walk, cells)
        for slot in range(len(code.slots)):
            walk.state.set(walk.slot(slot), cells[slot] if slot < len(cells) else kinds.NO_CELL)
        if info.is_derived:
            walk.state.set(0, VALUE | kinds.EMPTY)
        walk.run()


def _has_only_values(code: FunctionCode, used: set[int], cells: list[int]) -> bool:
    """Most functions never handle the engine's internal values, and then their paths need no analysis."""
    return (
        used <= _PLAIN
        and cells.count(VALUE) == len(code.slots)
        and not (openers(code.info) or code.info.is_derived or EMPTY in code.constants)
        and all(kinds.storable(name) == VALUE for name in code.slots)
        and all(handler.kind == CATCH for handler in code.handlers)
    )


def _linked_cells(artifact: ProgramArtifact) -> list[int]:
    """A module's cells start in their dead zone, but for those of imported namespaces."""
    imports = artifact.module.imports if artifact.module else {}
    slots = range(len(artifact.functions[0].captures))
    return [VALUE if slot in imports and imports[slot].name is None else VALUE | kinds.EMPTY for slot in slots]


def _hoist(walk: Walk, cells: list[int]) -> None:
    """Linking runs no JavaScript and reads no cell, so one that it sets is as good as set from the start."""
    for instruction in walk.instructions.values():
        opcode = instruction.opcode
        if opcode is Op.END_LINKING:
            return
        if not opcode.links:
            raise Flaw(f"{opcode} cannot come before end_linking", instruction.pc)
        if opcode is Op.SET_CELL and instruction.operands[0] < len(cells):
            cells[instruction.operands[0]] = VALUE


def _finally_pairs(walk: Walk) -> dict[int, set[int]]:
    """The registers for `State.cases`. A wrong guess here can only lead to a refusal."""
    partners: dict[int, set[int]] = {}
    for first, second in pairwise(each for each in walk.instructions.values() if each.opcode is not Op.NOP):
        pair = first.opcode, second.opcode
        if pair == (Op.JUMP_UNLESS_STRICT_EQ, Op.RETHROW):
            partners.setdefault(first.operands[0], set()).add(second.operands[0])
        elif pair == (Op.FAIL_RESOURCES, Op.LOAD_CONST):
            partners.setdefault(second.operands[0], set()).add(first.operands[1])
    return partners
