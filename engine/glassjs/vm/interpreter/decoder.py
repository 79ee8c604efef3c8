"""The decoder: turns a function's bytecode into handlers, once. Each is a closure with its operands bound."""

from __future__ import annotations

from typing import Any

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import Instruction
from glassjs.interruption import polled
from glassjs.vm.closures import LoadedFunction
from glassjs.vm.constants import constant_value
from glassjs.vm.hotness import install_loop_counters
from glassjs.vm.interpreter.handler_table import HandlerTable
from glassjs.vm.interpreter.handlers import arithmetic, calls, iteration, jumps, objects, suspension, variables
from glassjs.vm.interpreter.handlers.decoding import InstructionSite, generic_handler
from glassjs.vm.semantics import OPERATIONS

_FACTORIES = {
    name: factory
    for module in (variables, arithmetic, jumps, objects, calls, iteration, suspension)
    for name, factory in module.FACTORIES.items()
}
assert _FACTORIES.keys() | OPERATIONS.keys() == opcodes.BY_NAME.keys(), "every opcode needs a handler or an operation"


def decode(loaded: LoadedFunction) -> None:
    loaded.realm.agent.expect_loading()
    code = loaded.code
    instructions = list(code.instructions())
    own_slots = len(code.slots) - len(loaded.info.captures)

    # A constant operand gets an index in the register file, so that a handler reads constants and registers alike.
    used = sorted({~operand for instruction in instructions for operand in _values(instruction) if operand < 0})
    places = {~index: code.register_count + own_slots + offset for offset, index in enumerate(used)}
    incoming = code.parameter_count + 1
    loaded.blank = [None] * (code.register_count - incoming + own_slots)
    loaded.blank += [constant_value(code.constants[index]) for index in used]
    loaded.blank.append(None)  # the `this` of plain calls
    loaded.incoming = incoming

    handlers: list[Any] = [None] * len(code.bytecode)
    try:
        for instruction in polled(instructions):
            site = InstructionSite(loaded, code, instruction)
            operands = [
                _operand(site, kind, operand, places)
                for kind, operand in zip(instruction.opcode.kinds, instruction.operands, strict=True)
            ]
            handlers[instruction.pc] = _FACTORIES.get(instruction.opcode.name, generic_handler)(site, *operands)
    except BaseException:
        loaded.incoming = -1  # a limit has interrupted decoding, and the next call starts again
        raise
    loaded.handler_table = HandlerTable(handlers)
    loaded.handlers = handlers
    if loaded.realm.agent.threshold is not None:
        install_loop_counters(loaded, instructions)
    for supervisor in loaded.realm.agent.supervisors:
        supervisor.decoded(loaded)


def _values(instruction: Instruction) -> list[int]:
    found: list[int] = []
    for kind, operand in zip(instruction.opcode.kinds, instruction.operands, strict=True):
        if kind == opcodes.VALUE:
            found.append(operand)
        elif kind == opcodes.VALUES:
            found += operand
    return found


def _operand(site: InstructionSite, kind: str, operand: Any, places: dict[int, int]) -> Any:
    """Values and slots become indices in the register file; names and constants become their run-time values."""
    if kind == opcodes.VALUE:
        return places.get(operand, operand)
    if kind == opcodes.VALUES:
        return [places.get(item, item) for item in operand]
    if kind in (opcodes.NAME, opcodes.CONSTANT):
        return constant_value(site.code.constants[operand])
    if kind == opcodes.SLOT:
        return site.loaded.slot_position(operand)
    if kind == opcodes.SLOTS:
        return [site.loaded.slot_position(item) for item in operand]
    return operand
