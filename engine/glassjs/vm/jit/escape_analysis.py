"""Escape analysis: *virtual objects*, which JIT code never allocates and deoptimisation materialises.

- An `arguments` that is only measured, indexed, sliced or passed on by `apply` stays the tuple in which it came.
  Where it aliases parameters that may change, their cells are read at each use.
- The iteration of an array pattern, as in `[a, b] = pair`, is just the array: the pc tells how far it has got.
- The array of `[a, b] = [b, a]` is a tuple.
- The cell of a variable that only cold code captures is just its value, in a local.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from glassjs.bytecode.artifact import FunctionCode
from glassjs.bytecode.opcodes import OPCODES, SLOTS, Op
from glassjs.record import record
from glassjs.runtime.iteration import ArrayRecord
from glassjs.runtime.values import Value
from glassjs.vm.arguments import Arguments, MappedArguments, SloppyArguments
from glassjs.vm.environment import Cell
from glassjs.vm.frames import Frame
from glassjs.vm.jit.flow import FlowInstruction
from glassjs.vm.jit.type_feedback import NEGATIVE, OWN, FeedbackVector, is_builtin
from glassjs.vm.jit.type_inference import ANY, INT, OBJECT

_PASSING_CELLS = [opcode for opcode in OPCODES if SLOTS in opcode.kinds]


@record
class Pattern:
    register: int
    start: int  # the pcs of its `get_iterator`, its `iterator_close` and each `iterator_next`
    end: int
    nexts: list[int]


class VirtualObjects:
    def __init__(self, vector: FeedbackVector, omits_cold_code: bool, has_arguments: bool) -> None:
        self.flow = vector.flow
        is_debugged = vector.loaded.realm.agent.debug_mode is not None
        self.arguments = _lazy_arguments(vector, is_debugged) if omits_cold_code and has_arguments else None
        self.cells = (
            _uncaptured(vector, self.arguments) if omits_cold_code and has_arguments and not is_debugged else ()
        )
        self.patterns = [
            found for instruction in vector.flow.named(Op.GET_ITERATOR) if (found := _pattern(vector, instruction))
        ]
        self.pattern_at = {pc: each for each in self.patterns for pc in (each.start, each.end, *each.nexts)}

    def packed(self) -> tuple[Any, ...]:
        """All that materialising needs, as plain data."""
        patterns = [(each.register, each.start, each.end, each.nexts) for each in self.patterns]
        return self.arguments and self.arguments.pc, (*self.cells,), patterns

    @staticmethod
    def unpacked(code: FunctionCode, packed: tuple[Any, ...]) -> VirtualObjects:
        virtual = VirtualObjects.__new__(VirtualObjects)
        arguments_pc, virtual.cells, patterns = packed
        virtual.arguments = None if arguments_pc is None else FlowInstruction(code, arguments_pc)
        virtual.patterns = [Pattern(*fields) for fields in patterns]
        return virtual

    def is_arguments(self, local: str) -> bool:
        return self.arguments is not None and local == f"r{self.arguments.out}"

    def changing_parameters(self) -> Sequence[int]:
        """The slots of the parameters that the virtual `arguments` aliases, unless all of them keep their values."""
        if self.arguments is None or self.arguments.opcode is not Op.LOAD_MAPPED_ARGUMENTS:
            return ()
        slots: Sequence[int] = self.arguments.operands[1]
        kept = {*self.cells} - {each.operands[0] for each in self.flow.named(Op.SET_CELL)}
        return () if kept.issuperset(slots) else slots

    def only_feeds_pattern(self, literal: FlowInstruction, pinned: int) -> bool:
        pattern = self.pattern_at.get(literal.next_pc)
        if pattern is None or pattern.start != literal.next_pc or literal.writes & pinned:
            return False
        opening = self.flow.instructions[pattern.start]
        is_last_use = opening.reads == literal.writes and not opening.live_after & literal.writes & ~opening.writes
        return is_last_use and pattern.start not in self.flow.blocks

    def materialise(self, frame: Frame, pc: int, arguments: Sequence[Value]) -> None:
        """Allocate the virtual objects of a frame whose registers are the locals at a resume point."""
        if self.arguments is not None and pc > self.arguments.pc:
            frame.registers[self.arguments.out] = _arguments_object(self.arguments, frame, arguments)
        for pattern in self.patterns:
            array = frame.registers[pattern.register]
            if pattern.start < pc <= pattern.end:
                array = array.iterator if type(array) is ArrayRecord else array
                array = frame.loaded.realm.new_array([*array]) if type(array) is tuple else array
                frame.registers[pattern.register] = ArrayRecord(array, sum(each < pc for each in pattern.nexts))

    def materialise_cells(self, frame: Frame, variables: Mapping[str, Value]) -> None:
        for slot in self.cells:
            if virtual_cell(slot) in variables:
                frame.registers[frame.loaded.slot_position(slot)] = Cell(variables[virtual_cell(slot)])


def virtual_cell(slot: int) -> str:
    return f"v{slot}"


def _arguments_object(instruction: FlowInstruction, frame: Frame, values: Sequence[Value]) -> Arguments:
    if instruction.opcode is Op.LOAD_ARGUMENTS:
        return (SloppyArguments if instruction.operands[1] else Arguments)(frame.function, values)
    cells = [frame.registers[frame.loaded.slot_position(slot)] for slot in instruction.operands[1]]
    return MappedArguments(frame.function, values, cells)


def _uncaptured(vector: FeedbackVector, virtual_arguments: FlowInstruction | None) -> Collection[int]:
    """The function's own slots whose cells no instruction that has run passes on."""
    flow, code = vector.flow, vector.flow.code
    if len(code.slots) == len(code.info.captures) or flow.suspends:
        return ()
    slots = set(range(len(code.info.captures), len(code.slots)))
    for opcode in _PASSING_CELLS:
        for instruction in flow.named(opcode):
            if instruction.pc in vector.slots and instruction is not virtual_arguments:
                slots.difference_update(instruction.operands[-1])
    return slots


def _lazy_arguments(vector: FeedbackVector, is_debugged: bool) -> FlowInstruction | None:
    flow = vector.flow
    mapped = [] if is_debugged else flow.named(Op.LOAD_MAPPED_ARGUMENTS)
    distinct = [each for each in mapped if len({*each.operands[1]}) == len(each.operands[1])]
    for made in *flow.named(Op.LOAD_ARGUMENTS), *distinct:
        uses = [
            instruction
            for instruction in flow.instructions.values()
            if (instruction.reads | instruction.writes) & made.writes and instruction is not made
        ]
        is_simple = flow.blocks[0].pinned & made.writes and not flow.suspends
        if is_simple and all(_needs_no_object(vector, instruction, made.out) for instruction in uses):
            return made
    return None


def _needs_no_object(vector: FeedbackVector, instruction: FlowInstruction, register: int) -> bool:
    feedback = vector.slots.get(instruction.pc)
    if feedback is None:
        return True
    if instruction.pc in vector.no_speculation or instruction.out == register or instruction.inputs.count(register) > 1:
        return False
    if instruction.opcode is Op.GET_PROPERTY:
        return bool(vector.flow.code.constants[instruction.operands[2]] == "length")
    if instruction.opcode is Op.GET_ELEMENT:
        return instruction.inputs[0] == register and feedback.only(INT, 1) and not feedback.operands[1] & NEGATIVE
    if instruction.opcode is not Op.CALL_METHOD:
        return False
    if instruction.inputs[2:3] == (register,) and (forwarded := feedback.forwarded) is not None:
        is_call = is_builtin(feedback.detail, "Function.prototype", "call") and feedback.only(OBJECT, 1)
        has_positions = len(instruction.inputs) <= 5 and all(kinds & ANY == INT for kinds in feedback.operands[3:])
        return is_call and has_positions and is_builtin(forwarded.detail, "Array.prototype", "slice")
    return instruction.inputs[3:] == (register,) and is_builtin(feedback.detail, "Function.prototype", "apply")


def _pattern(vector: FeedbackVector, opening: FlowInstruction) -> Pattern | None:
    """Match an array pattern. For the pc to give the position, jumps must go forward and skip no `iterator_next`."""
    feedback = vector.slots.get(opening.pc)
    if feedback is None or feedback.detail is not ArrayRecord or opening.pc in vector.no_speculation:
        return None
    nexts: list[int] = []
    reach = 0
    for instruction in vector.flow.after(opening):
        if (
            instruction.opcode.suspends
            or instruction.pc in vector.no_speculation
            or 0 <= instruction.target <= instruction.pc
        ):
            return None
        if (instruction.reads | instruction.writes) & opening.writes:
            feedback = vector.slots.get(instruction.pc)
            if reach > instruction.pc or feedback is None or instruction.writes & opening.writes:
                return None
            if instruction.opcode is Op.ITERATOR_CLOSE:
                return Pattern(opening.out, opening.pc, instruction.pc, nexts)
            if instruction.opcode is not Op.ITERATOR_NEXT or feedback.places != OWN:
                return None
            nexts.append(instruction.pc)
        reach = max(reach, instruction.target)
    return None
