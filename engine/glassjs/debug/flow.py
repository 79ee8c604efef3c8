"""Control-flow and data-flow queries on one function's bytecode."""

from __future__ import annotations

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import ExceptionHandler, FunctionCode, Instruction
from glassjs.bytecode.control_flow import edges


def _operands(instruction: Instruction, *kinds: str) -> list[int]:
    found: list[int] = []
    for kind, operand in zip(instruction.opcode.kinds, instruction.operands, strict=True):
        if kind in kinds:
            found += operand if type(operand) is list else [operand]
    return found


def written(instruction: Instruction) -> list[int]:
    return _operands(instruction, opcodes.OUT)


def read(instruction: Instruction) -> list[int]:
    return [each for each in _operands(instruction, opcodes.REGISTER, opcodes.VALUE, opcodes.VALUES) if each >= 0]


def constants_used(instruction: Instruction) -> list[int]:
    values = [~each for each in _operands(instruction, opcodes.VALUE, opcodes.VALUES) if each < 0]
    return sorted({*values, *_operands(instruction, opcodes.CONSTANT, opcodes.NAME)})


def jumps_to(code: FunctionCode, pc: int) -> list[int]:
    return [each.pc for each in code.instructions() if each.target == pc]


def successors(code: FunctionCode, pc: int) -> list[int]:
    """Where the function can go on after an instruction, also if that throws."""
    return [following for following, _ in edges(code, code.instruction_at(pc))]


def handlers_at(code: FunctionCode, pc: int) -> list[ExceptionHandler]:
    """The exception handlers that a throw at `pc` would reach, innermost first."""
    found: list[ExceptionHandler] = []
    while (handler := code.handler_at(pc)) is not None and handler not in found:
        found.append(handler)
        pc = handler.target
    return found


def readers(code: FunctionCode, start: int, register: int) -> list[Instruction]:
    """The instructions that may read what a register holds at `start`."""
    filled = {handler.target for handler in code.handlers if handler.register == register}
    found, seen, pending = [], {start}, [start]
    while pending:
        instruction = code.instruction_at(pending.pop())
        if register in read(instruction):
            found.append(instruction)
        if register not in written(instruction):
            following = set(successors(code, instruction.pc)) - seen - filled
            seen |= following
            pending += following
    return found
