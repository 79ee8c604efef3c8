"""Instruction selection: read an instruction's operands, apply its rule, or fall back on the generic operation."""

from __future__ import annotations

from typing import Any

from glassjs.bytecode import opcodes
from glassjs.vm.jit.rules import (
    GENERIC,
    arithmetic,
    bitwise,
    calls,
    conditions,
    elements,
    iteration,
    properties,
    strings,
    variables,
)
from glassjs.vm.jit.type_inference import A_BOOL, A_STRING, ANYTHING, Expr, StaticType
from glassjs.vm.jit.writer import CALL, CONSTRUCT, INLINE, Writer
from glassjs.vm.semantics import OPERATIONS

_RULES = {
    name: rule
    for module in (variables, arithmetic, bitwise, strings, conditions, properties, elements, calls, iteration)
    for name, rule in module.RULES.items()
}
_RESULTS: dict[str | None, StaticType] = {opcodes.BOOLEAN: A_BOOL, opcodes.STRING: A_STRING}


def is_compilable(w: Writer, opcode: opcodes.Opcode) -> bool:
    if opcode.reads_call and w.mode is INLINE:
        return not opcode.reads_arguments
    if opcode.reads_call:
        return w.mode is CALL or w.mode is CONSTRUCT
    return opcode.name in _RULES or opcode.name in OPERATIONS


def apply_rule(w: Writer, operands: list[Any]) -> None:
    name = w.instruction.name
    rule = _RULES.get(name)
    result = GENERIC if rule is None else rule(w, *operands)
    if result is GENERIC:
        w.effect(_operation(w, name, operands), _RESULTS.get(w.instruction.opcode.result, ANYTHING))
    elif result is not None:
        w.define(result)


def write_test(w: Writer) -> tuple[Expr, bool]:
    """The condition of a conditional jump, and whether that condition is free of side effects."""
    name, operands = w.instruction.opcode.condition, read_operands(w)
    assert name is not None
    condition = conditions.TESTS[name](w, *operands)
    assert condition is not None
    if condition is not GENERIC:
        return condition, True
    w.forget_arrays()
    return Expr(_operation(w, name, operands)), False


def read_operands(w: Writer) -> list[Any]:
    instruction = w.instruction
    operands: list[Any] = []
    for kind, operand in zip(instruction.opcode.kinds, instruction.operands, strict=True):
        if kind == opcodes.VALUE or kind == opcodes.REGISTER:
            operands.append(w.read(operand))
        elif kind == opcodes.VALUES:
            operands.append([w.read(item) for item in operand])
        elif kind == opcodes.NAME or kind == opcodes.CONSTANT:
            operands.append(w.constants[operand])
        elif kind != opcodes.OUT and kind != opcodes.LABEL:
            operands.append(operand)
    if w.pending:
        w.drop_dead()
    return operands


def _operation(w: Writer, name: str, operands: list[Any]) -> str:
    context = [read(w) for read in OPERATIONS[name].context]
    return f"op_{name}({', '.join([_source(w, each) for each in (*operands, *context)])})"


def _source(w: Writer, operand: object) -> str:
    if type(operand) is list:
        return f"[{', '.join(map(str, operand))}]"
    return (operand if isinstance(operand, Expr) else w.constant(operand)).text
