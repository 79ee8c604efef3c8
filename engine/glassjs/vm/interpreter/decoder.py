"""The decoder: turns a function's bytecode into handlers, once. Each is a closure with its operands bound."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import Instruction
from glassjs.interruption import polled
from glassjs.record import record
from glassjs.runtime.values import Value
from glassjs.vm.closures import InstructionHandler, LoadedFunction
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


@record
class _Plan:
    """How to decode an opcode: its factory, and which of its operands are of the kinds that need converting."""

    factory: Callable[..., InstructionHandler]
    values: list[int]
    constants: list[int]
    slots: list[int]
    list_kind: str | None  # of its last operand, if that is a list


def _plan(opcode: opcodes.Opcode) -> _Plan:
    def indices(*kinds: str) -> list[int]:
        return [index for index, kind in enumerate(opcode.kinds) if kind in kinds]

    operands = indices(opcodes.VALUE), indices(opcodes.NAME, opcodes.CONSTANT), indices(opcodes.SLOT)
    return _Plan(_FACTORIES.get(opcode.name, generic_handler), *operands, opcode.kinds[-1] if opcode.has_list else None)


_PLANS = {opcode: _plan(opcode) for opcode in opcodes.OPCODES}


def decode(loaded: LoadedFunction) -> None:
    loaded.realm.agent.expect_loading()
    code = loaded.code
    instructions = list(code.instructions())
    constants = [*map(constant_value, code.constants)]
    own_slots = len(code.slots) - len(loaded.info.captures)

    # A constant operand gets an index in the register file, so that a handler reads constants and registers alike.
    used = _constant_operands(instructions)
    places = {~index: code.register_count + own_slots + offset for offset, index in enumerate(used)}
    incoming = code.parameter_count + 1
    loaded.blank = [None] * (code.register_count - incoming + own_slots)
    loaded.blank += [constants[index] for index in used]
    loaded.blank.append(None)  # the `this` of plain calls
    loaded.incoming = incoming
    try:
        handlers = _make_handlers(loaded, instructions, constants, places)
    except BaseException:
        loaded.incoming = -1  # a limit has interrupted decoding, and the next call starts again
        raise
    loaded.handler_table = HandlerTable(handlers)
    loaded.handlers = handlers
    if loaded.realm.agent.threshold is not None:
        install_loop_counters(loaded, instructions)
    for supervisor in loaded.realm.agent.supervisors:
        supervisor.decoded(loaded)


def _constant_operands(instructions: list[Instruction]) -> list[int]:
    """The indices of the constants that stand where a register could."""
    values: list[int] = []
    for instruction in instructions:
        plan, operands = _PLANS[instruction.opcode], instruction.operands
        for index in plan.values:
            values.append(operands[index])
        if plan.list_kind == opcodes.VALUES:
            values += operands[-1]
    return sorted([~value for value in set(values) if value < 0])


def _make_handlers(
    loaded: LoadedFunction, instructions: list[Instruction], constants: list[Value], places: dict[int, int]
) -> list[InstructionHandler]:
    """Values and slots become indices in the register file; names and constants become their run-time values."""
    code = loaded.code
    slots = [*map(loaded.slot_position, range(len(code.slots)))]
    handlers: list[Any] = [None] * len(code.bytecode)
    for instruction in polled(instructions):
        plan, operands = _PLANS[instruction.opcode], instruction.operands.copy()
        for index in plan.values:
            if operands[index] < 0:
                operands[index] = places[operands[index]]
        for index in plan.constants:
            operands[index] = constants[operands[index]]
        for index in plan.slots:
            operands[index] = slots[operands[index]]
        if plan.list_kind == opcodes.VALUES:
            operands[-1] = [places.get(item, item) for item in operands[-1]]
        elif plan.list_kind == opcodes.SLOTS:
            operands[-1] = [slots[item] for item in operands[-1]]
        handlers[instruction.pc] = plan.factory(InstructionSite(loaded, code, instruction), *operands)
    return handlers
