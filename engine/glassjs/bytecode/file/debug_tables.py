"""A function's debugInfo in a file. Positions are columns of deltas, which mostly fit in a byte."""

from __future__ import annotations

from operator import add

from glassjs.bytecode.artifact import FunctionCode
from glassjs.bytecode.debug_info import DebugInfo, Position, ScopeInfo, VariableInfo
from glassjs.bytecode.file.streams import Reader, Writer, pick


def write_debug_info(out: Writer, code: FunctionCode) -> None:
    debug, base = code.debug, code.info.start
    positions = [debug.positions[pc] for pc in sorted(debug.positions)]
    out.deltas((position.start for position in positions), base)
    out.numbers([position.end - position.start for position in positions])
    out.numbers([position.point - position.start for position in positions])
    statements = [(index, each.start, each.statement) for index, each in enumerate(positions) if each.statement]
    out.deltas((index for index, _, _ in statements), 0)
    out.numbers([first - start for _, start, (first, _) in statements])
    out.numbers([last - first for _, _, (first, last) in statements])
    out.deltas(debug.operand_texts, 0)
    out.strings(debug.operand_texts.values())
    _write_variables(out, debug.captures, base)
    out.rows((out.index(each.kind), each.binds_this, each.parent, each.start_pc, each.end_pc) for each in debug.scopes)
    for scope in debug.scopes:
        _write_variables(out, scope.variables, base)


def _write_variables(out: Writer, variables: list[VariableInfo], base: int) -> None:
    out.rows(
        (out.index(each.name), out.index(each.kind), ~each.index if each.in_slot else each.index, each.ready_pc)
        for each in variables
    )
    out.deltas((variable.declared_at for variable in variables), base)


def read_debug_info(reader: Reader, pcs: list[int], base: int) -> DebugInfo:
    starts = reader.deltas(base, len(pcs))
    ends, points = (map(add, starts, reader.numbers(len(pcs))) for _ in range(2))
    positions = [*map(Position, starts, ends, points)]
    marked = pick(positions, reader.deltas(0))
    for position, lead, size in zip(marked, reader.numbers(len(marked)), reader.numbers(len(marked)), strict=True):
        position.statement = position.start + lead, position.start + lead + size
    blamed = reader.deltas(0)
    operand_texts = dict(zip(blamed, reader.strings(len(blamed)), strict=True))
    captures = _read_variables(reader, base)
    scopes = [
        ScopeInfo(reader.string(kind), bool(binds_this), parent, start, end, _read_variables(reader, base))
        for kind, binds_this, parent, start, end in reader.rows(5)
    ]
    return DebugInfo(dict(zip(pcs, positions, strict=True)), operand_texts, scopes, captures)


def _read_variables(reader: Reader, base: int) -> list[VariableInfo]:
    rows, string = [*reader.rows(4)], reader.string
    return [
        VariableInfo(string(name), string(kind), index < 0, ~index if index < 0 else index, ready_pc, declared_at)
        for (name, kind, index, ready_pc), declared_at in zip(rows, reader.deltas(base, len(rows)), strict=True)
    ]


def without_debug_info(code: FunctionCode) -> DebugInfo:
    """The debugInfo of a stripped function. Most error messages then show a value in place of its source text."""
    opcodes = {instruction.pc: instruction.opcode for instruction in code.instructions()}
    operand_texts = {pc: "(intermediate value)" for pc, opcode in opcodes.items() if opcode.needs_operand_text}
    start = code.info.start
    # each instruction counts as a statement, so that a debugger's step ends
    nowhere = Position(start, start, start, (start, start))
    return DebugInfo(dict.fromkeys(opcodes, nowhere), operand_texts, [], [])
