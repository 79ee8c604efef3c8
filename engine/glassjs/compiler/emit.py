"""Bytecode emission: from IR to a flat array of integers, with its constant pool, exception table and debugInfo."""

from __future__ import annotations

import marshal
from typing import Any, TypeAlias

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import ExceptionHandler, FunctionCode, FunctionInfo
from glassjs.bytecode.constants import ConstantPool
from glassjs.bytecode.debug_info import DebugInfo, PackedDebugInfo
from glassjs.compiler.ir import FunctionIR, Instruction, Label, LiveScope, Operand, Region, Register
from glassjs.compiler.scopes import Variable
from glassjs.interruption import polled

Row: TypeAlias = tuple[Any, ...]  # the fields of a record of debugInfo

_UNSHARED = 2  # the last version of `marshal` that does not look for shared objects, which takes most of its time


class Emitter:
    def __init__(self, ir: FunctionIR) -> None:
        self.ir = ir
        self.bytecode: list[int] = []
        self.pool = ConstantPool()
        self.addresses: dict[Label, int] = {}
        self.unpatched: dict[Label, list[int]] = {}  # backpatching: where each forward label has to be filled in
        self.spans: list[tuple[int, int, Instruction]] = []  # each instruction with its pc and the next pc

    def place(self, label: Label) -> None:
        address = self.addresses[label] = len(self.bytecode)
        for placeholder in self.unpatched.pop(label, ()):
            self.bytecode[placeholder] = address

    def emit(self, instruction: Instruction) -> None:
        bytecode, pc = self.bytecode, len(self.bytecode)
        kinds, index = instruction.opcode.kinds, -1
        assert len(kinds) == len(instruction.operands)
        bytecode.append(instruction.opcode.number)
        for operand in instruction.operands:
            index += 1
            if type(operand) is Register:
                bytecode.append(operand.index)
            elif kinds[index] == opcodes.VALUES:
                bytecode += len(operand), *map(self._value, operand)
            elif kinds[index] == opcodes.SLOTS:
                bytecode += len(operand), *map(self.ir.slots.__getitem__, operand)
            else:
                bytecode.append(self._single(kinds[index], operand))
        self.spans.append((pc, len(bytecode), instruction))

    def _value(self, operand: Operand) -> int:
        return operand.index if type(operand) is Register else ~self.pool.index_of(operand.value)

    def _single(self, kind: str, operand: Any) -> int:
        """The encoding of an operand that is neither a register nor a list."""
        if kind == opcodes.NAME or kind == opcodes.CONSTANT:
            return self.pool.index_of(operand)
        if kind == opcodes.VALUE:
            return ~self.pool.index_of(operand.value)
        if kind == opcodes.SLOT:
            return self.ir.slots[operand]
        if kind != opcodes.LABEL:
            return int(operand)
        if operand not in self.addresses:
            self.unpatched.setdefault(operand, []).append(len(self.bytecode))
        return self.addresses.get(operand, -1)


def assemble(ir: FunctionIR) -> Emitter:
    emitter = Emitter(ir)
    for item in polled(ir.body):
        if type(item) is Label:
            emitter.place(item)
        else:
            emitter.emit(item)
    assert not emitter.unpatched, "a jump to a label that was never placed"
    return emitter


def emit(ir: FunctionIR, info: FunctionInfo) -> FunctionCode:
    emitter = assemble(ir)
    spans = emitter.spans
    handlers = [
        ExceptionHandler(start, end, emitter.addresses[region.target], region.register.index, region.kind)
        for start, end, region in _runs([(pc, end, item.region) for pc, end, item in spans if item.region])
    ]
    strict = [] if info.strict else _runs([(pc, end, None) for pc, end, item in spans if item.scope.scope.strict])
    return FunctionCode(
        info,
        emitter.bytecode,
        emitter.pool.constants,
        ir.parameter_count,
        ir.register_count,
        [variable.name for variable in ir.slots],
        handlers,
        [(start, end) for start, end, _ in strict],
        _debug_info(ir, spans),
    )


def _runs(ranges: list[tuple[int, int, Region | None]]) -> list[tuple[int, int, Any]]:
    """Join neighbouring ranges that have the same region."""
    runs: list[tuple[int, int, Region | None]] = []
    for start, end, region in ranges:
        if runs and runs[-1][1] == start and runs[-1][2] is region:
            start = runs.pop()[0]
        runs.append((start, end, region))
    return runs


def _debug_info(ir: FunctionIR, spans: list[tuple[int, int, Instruction]]) -> DebugInfo:
    positions = [(pc, item.start, item.end, item.point, item.statement) for pc, _, item in spans]
    operand_texts = {pc: item.operand_text for pc, _, item in spans if item.operand_text}
    captures = [_describe(variable.name, variable, True, slot, 0) for variable, slot in ir.function.captures.items()]
    packed = [marshal.dumps(table, _UNSHARED) for table in (positions, (_scope_table(ir, spans), captures))]
    return PackedDebugInfo(operand_texts, *packed)


def _scope_table(ir: FunctionIR, spans: list[tuple[int, int, Instruction]]) -> list[Row]:
    extents = _extents(ir, spans)
    ready = _ready_pcs(spans)
    table: list[Row] = []
    indices: dict[LiveScope | None, int] = {None: -1}
    for live, registers in ir.scopes:
        scope = live.scope
        if live not in extents or not (scope.variables or live.parent is None or scope is ir.function.scope):
            indices[live] = indices[live.parent]
            continue
        start, end = extents[live]
        variables = []
        for name, variable in scope.variables.items():
            if variable in registers:
                register = registers[variable]
                is_preset = register.index <= ir.parameter_count or variable.kind == "var"
                ready_pc = start if is_preset else ready.get(register, end)
                variables.append(_describe(name, variable, False, register.index, ready_pc))
            elif variable in ir.slots:
                variables.append(_describe(name, variable, True, ir.slots[variable], start))
        indices[live] = len(table)
        table.append((scope.kind, scope.binds_this, indices[live.parent], start, end, variables))
    return table


def _describe(name: str, variable: Variable, in_slot: bool, index: int, ready_pc: int) -> Row:
    return name, variable.kind, in_slot, index, ready_pc, variable.node.start if variable.node else -1


def _extents(ir: FunctionIR, spans: list[tuple[int, int, Instruction]]) -> dict[LiveScope, tuple[int, int]]:
    starts = {item.scope: pc for pc, _, item in reversed(spans)}
    ends = {item.scope: end for _, end, item in spans}
    extents = {live: (start, ends[live]) for live, start in starts.items()}
    for live, _ in reversed(ir.scopes):
        if live in extents and live.parent is not None:
            (start, end), (outer_start, outer_end) = extents[live], extents.get(live.parent, extents[live])
            extents[live.parent] = min(start, outer_start), max(end, outer_end)
    return extents


def _ready_pcs(spans: list[tuple[int, int, Instruction]]) -> dict[Register, int]:
    """The pc from which each variable's register is valid: after the write that initializes the variable."""
    ready: dict[Register, int] = {}
    for _, end, item in spans:
        if not item.opcode.out_count or (variable := (register := item.operands[0]).variable) is None:
            continue
        if register not in ready or (item.start < variable.ready and not variable.checked):
            ready[register] = end
    return ready
