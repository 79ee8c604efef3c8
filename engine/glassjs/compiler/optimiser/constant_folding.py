"""Constant folding: evaluates `60 * 60`, `"a" + "b"`, `-1` and `while (true)` at compile time."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from glassjs.bytecode.constants import Constant, Tagged
from glassjs.bytecode.opcodes import TRUTHY, VALUE, VALUES, Op
from glassjs.compiler.ir import Body, Const, Instruction, Operand, Register
from glassjs.interruption import polled

_MAX_EXACT = 2**53 - 1
_MAX_TEXT = 4096  # a long chain of `+` must not be copied over and over

_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "add": operator.add, "sub": operator.sub, "mul": operator.mul, "div": operator.truediv,
}  # fmt: skip
_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "lt": operator.lt, "le": operator.le, "gt": operator.gt, "ge": operator.ge,
    "eq": operator.eq, "ne": operator.ne, "strict_eq": operator.eq, "strict_ne": operator.ne,
}  # fmt: skip
_BITWISE: dict[str, Callable[[int, int], int]] = {
    "bit_and": operator.and_, "bit_or": operator.or_, "bit_xor": operator.xor,
    "shl": lambda value, count: value << (count & 31), "shr": lambda value, count: value >> (count & 31),
}  # fmt: skip
_FOLDABLE = {*_ARITHMETIC, *_COMPARISONS, *_BITWISE, "negate", "not"}


def fold_constants(body: Body, single_use: set[Register]) -> Body:
    known: dict[Register, Instruction] = {}  # temporaries that hold a folded value, and the loads that put it there
    for item in polled(body):
        if type(item) is not Instruction:
            continue
        if known:
            _substitute(item, known)
        name = item.opcode.name
        if name in _FOLDABLE and (folded := _evaluate(name, item.operands[1:])) is not None:
            item.become(Op.LOAD_CONST, item.operands[0], folded.value)
            if item.operands[0] in single_use:
                known[item.operands[0]] = item
        elif item.opcode.condition == TRUTHY and (truth := _truth(item.operands[0])) is not None:
            if truth == item.opcode.is_negated:
                item.become(Op.NOP)
            else:
                item.become(Op.JUMP, item.target)
    return body


def _substitute(instruction: Instruction, known: dict[Register, Instruction]) -> None:
    """Use known values as operands. The loads become `nop`s, which are removed as dead code."""

    def replaced(operand: Operand) -> Operand:
        if type(operand) is not Register or operand not in known:
            return operand
        load = known.pop(operand)
        value = Const(load.operands[1])
        load.become(Op.NOP)
        return value

    operands = instruction.operands
    for index, kind in enumerate(instruction.opcode.kinds):
        if kind == VALUE:
            operands[index] = replaced(operands[index])
        elif kind == VALUES:
            operands[index] = [replaced(operand) for operand in operands[index]]


def _evaluate(name: str, operands: list[Operand]) -> Const | None:
    """Fold only the cases in which Python's result is plainly the same as JavaScript's."""
    values: list[Any] = [operand.value for operand in operands if isinstance(operand, Const)]
    if len(values) < len(operands):
        return None
    if name == "not":
        truth = _truth(operands[0])
        return None if truth is None else Const(not truth)
    kinds = {type(value) for value in values}
    if name in _COMPARISONS and (kinds == {str} or kinds <= {int, float}):
        return Const(_COMPARISONS[name](*values))
    if name == "add" and kinds == {str}:
        return Const(values[0] + values[1]) if len(values[0]) + len(values[1]) <= _MAX_TEXT else None
    if name in _BITWISE:
        return Const(_int32(_BITWISE[name](_int32(values[0]), values[1]))) if kinds == {int} else None
    if not kinds <= {int, float} or (name == "div" and values[1] == 0):
        return None
    return Const(_number(-float(values[0]) if name == "negate" else _ARITHMETIC[name](*map(float, values))))


def _int32(value: int) -> int:
    return (value + 2**31) % 2**32 - 2**31


def _number(value: float) -> Constant:
    return int(value) if value.is_integer() and abs(value) <= _MAX_EXACT and str(value) != "-0.0" else value


def _truth(operand: Operand) -> bool | None:
    if not isinstance(operand, Const) or isinstance(operand.value, Tagged):
        return None
    return bool(operand.value and operand.value == operand.value)
