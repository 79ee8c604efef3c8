"""The decoder: turns a function's bytecode into handlers, once. Each is a closure with its operands bound.

Decoding is lazy, since much of most functions never runs. Every pc starts with the same *stub* for a handler, which
decodes from the running frame's pc up to the next jump. Most of a top level, or of a very long function, runs only
once, so there a handler is kept only from its second run.
"""

from __future__ import annotations

from collections.abc import Callable

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode
from glassjs.interruption import STRIDE, poll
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

_LONGEST_RUN = 100  # instructions that one call of the stub decodes
_LONG_FUNCTION = 1000  # in the length of its bytecode


@record
class _Plan:
    """How to decode an opcode: its factory, and which of its operands are of the kinds that need converting."""

    opcode: opcodes.Opcode
    size: int  # without the items of a list
    factory: Callable[..., InstructionHandler]
    values: list[int]
    constants: list[int]
    slots: list[int]
    list_kind: str | None  # of its last operand, if that is a list


def _plan(opcode: opcodes.Opcode) -> _Plan:
    def indices(*kinds: str) -> list[int]:
        return [index for index, kind in enumerate(opcode.kinds) if kind in kinds]

    operands = indices(opcodes.VALUE), indices(opcodes.NAME, opcodes.CONSTANT), indices(opcodes.SLOT)
    factory = _FACTORIES.get(opcode.name, generic_handler)
    return _Plan(opcode, 1 + len(opcode.kinds), factory, *operands, opcode.kinds[-1] if opcode.has_list else None)


_PLANS = [*map(_plan, opcodes.OPCODES)]  # by number


def decode(loaded: LoadedFunction) -> None:
    """Lay out the function's register file, and give it handlers."""
    agent, code = loaded.realm.agent, loaded.code
    agent.expect_loading()
    used, back_edges, suspensions = _survey(code)
    constants = [*map(constant_value, code.constants)]
    first_constant = code.register_count + len(code.slots) - len(loaded.info.captures)

    # A constant operand gets an index in the register file, so that a handler reads constants and registers alike.
    places = {operand: place for place, operand in enumerate(used, first_constant)}
    incoming = code.parameter_count + 1
    loaded.blank = [None] * (first_constant - incoming)
    loaded.blank += [constants[~operand] for operand in used]
    loaded.blank.append(None)  # the `this` of plain calls
    decoder = loaded.decoder = Decoder(InstructionSite(loaded, code, first_constant + len(used)), constants, places)
    for pc in suspensions:  # their factories make the suspend points, which JIT code may need sooner
        decoder.handler_at(pc)
    handlers = [decoder.stub] * len(code.bytecode)
    loaded.handler_table = HandlerTable(handlers)
    loaded.handlers, loaded.incoming = handlers, incoming
    if agent.threshold is not None:
        install_loop_counters(loaded, back_edges)
    for supervisor in agent.supervisors:
        supervisor.decoded(loaded)


def _survey(code: FunctionCode) -> tuple[list[int], dict[int, int], list[int]]:
    """The constants that stand where a register could, the last jump back to each loop header, and what suspends."""
    values: list[int] = []
    back_edges: dict[int, int] = {}
    suspensions: list[int] = []
    bytecode, pc, end = code.bytecode, 0, len(code.bytecode)
    while pc < end:
        stop = min(pc + STRIDE, end)
        while pc < stop:  # `operands_at` would take twice as long
            plan = _PLANS[bytecode[pc]]
            for index in plan.values:
                values.append(bytecode[pc + 1 + index])
            following = pc + plan.size
            if plan.list_kind is not None:
                items, following = following, following + bytecode[following - 1]
                values += bytecode[items:following] if plan.list_kind == opcodes.VALUES else ()
            if plan.opcode.has_label and bytecode[following - 1] <= pc:
                back_edges[bytecode[following - 1]] = pc
            if plan.opcode.suspends:
                suspensions.append(pc)
            pc = following
        if pc < end:
            poll()
    return sorted([value for value in set(values) if value < 0], reverse=True), back_edges, suspensions


class Decoder:
    __slots__ = ("site", "constants", "places", "handlers", "is_new", "stub")

    def __init__(self, site: InstructionSite, constants: list[Value], places: dict[int, int]) -> None:
        self.site = site
        self.constants = constants  # the run-time values of the constant pool
        self.places = places  # in the register file, by the operand that stands for a constant
        self.handlers: dict[int, InstructionHandler] = {}  # by pc, as far as they have been decoded
        length = len(site.code.bytecode)
        may_run_once = length >= _LONG_FUNCTION or site.code.info.parent < 0
        self.is_new = bytearray(b"\1") * length if may_run_once else None  # by pc: whether it has never run
        self.stub: InstructionHandler = self._decode_and_run

    def handler_at(self, pc: int) -> InstructionHandler:
        return self.handlers.get(pc) or self.handlers.setdefault(pc, self._decode(pc))

    def _decode_and_run(self, r: list[Value]) -> int:
        site, known = self.site, self.handlers
        pc = site.agent.running_frame.pc
        first = known.get(pc)
        if first is None and self.is_new is not None and self.is_new[pc]:
            self.is_new[pc] = False
            return self._decode(pc)(r)
        run = {pc: first or self._decode(pc)}
        while first is None and len(run) < _LONGEST_RUN and site.opcode.falls_through and not site.opcode.has_label:
            following = site.following
            if following in known:
                break
            run[following] = self._decode(following)
        known.update(run)
        site.loaded.handler_table.replace_bases(self.stub, run)
        return run[pc](r)

    def _decode(self, pc: int) -> InstructionHandler:
        """Values and slots become indices in the register file; names and constants become their run-time values."""
        site, places = self.site, self.places
        site.pc = pc
        site.opcode, operands, site.following = site.code.operands_at(pc)
        plan = _PLANS[site.opcode.number]
        for index in plan.values:
            if operands[index] < 0:
                operands[index] = places[operands[index]]
        for index in plan.constants:
            operands[index] = self.constants[operands[index]]
        for index in plan.slots:
            operands[index] = site.loaded.slot_position(operands[index])
        if plan.list_kind == opcodes.VALUES:
            operands[-1] = [*map(places.get, operands[-1], operands[-1])]
        elif plan.list_kind == opcodes.SLOTS:
            operands[-1] = [*map(site.loaded.slot_position, operands[-1])]
        return plan.factory(site, *operands)
