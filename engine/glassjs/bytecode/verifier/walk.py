"""Abstract interpretation of one function over value kinds, iterated to a fixed point."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from heapq import heappop, heappush
from typing import TypeAlias

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import CATCH, FunctionCode, Instruction, ProgramArtifact
from glassjs.bytecode.constants import EMPTY
from glassjs.bytecode.control_flow import labels
from glassjs.bytecode.opcodes import OPCODES, Op, Opcode
from glassjs.bytecode.verifier import kinds
from glassjs.bytecode.verifier.errors import Flaw
from glassjs.bytecode.verifier.kinds import FRESH, OBJECT, VALUE
from glassjs.bytecode.verifier.state import State
from glassjs.record import record

# A transfer function. It is called instead of `Walk.finish`, once the operands have been read.
Rule: TypeAlias = Callable[["Walk", Instruction], None]

_READS = opcodes.REGISTER, opcodes.VALUE, opcodes.VALUES
_VISIT = 16  # the cost of interpreting an instruction, where copying one place costs 1


@record
class Effect:
    """What the opcode table says about an instruction: operands by their index, with their kinds."""

    reads: list[tuple[int, int, bool]]  # the flag says whether the operand may escape to JavaScript
    writes: list[tuple[int, int]]


def _effect(opcode: Opcode) -> Effect:
    operands = list(enumerate(zip(opcode.kinds, opcode.holds, strict=True)))
    wanted = [(index, kinds.accepted(kinds.named(holds))) for index, (kind, holds) in operands if kind in _READS]
    reads = [(index, accepted, _shares(opcode, accepted)) for index, accepted in wanted]
    writes = [(index, kinds.named(holds)) for index, (kind, holds) in operands if kind == opcodes.OUT]
    reads.sort(key=lambda read: not read[2])  # so that an array that escapes is not then taken for fresh
    return Effect(reads, writes)


def _shares(opcode: Opcode, accepted: int) -> bool:
    if accepted == kinds.CLOSURE:
        return opcode is not Op.SET_FUNCTION_NAME
    return bool(accepted & OBJECT) and opcode is not Op.RETURN


EFFECTS = [_effect(opcode) for opcode in OPCODES]


@record
class Findings:
    """What the walks of one program share."""

    artifact: ProgramArtifact
    captures: dict[int, list[int]]  # for each function that is made anywhere, the kinds in its cells
    allowance: int  # of work, which bounds time and memory


class Walk:
    """The places of its states are the registers, the slots, and then `phase` and `globals`."""

    def __init__(self, findings: Findings, code: FunctionCode, rules: Mapping[str, Rule]) -> None:
        self.findings = findings
        self.code = code
        self.rules = rules
        self.instructions = {instruction.pc: instruction for instruction in code.instructions()}
        self.phase = self.slot(len(code.slots))
        self.globals = self.phase + 1
        self.state = State.of_values(self.globals + 1)
        self.goes_on = True  # whether the next instruction is reached
        self.partners: dict[int, set[int]] = {}  # the pairs of `State.cases`
        self.lexicals: set[str] | None = None  # the globals that the function declares with a dead zone
        self._entries: dict[int, State] = {}
        self._waiting: list[int] = []
        self._is_waiting: set[int] = set()
        self._labels = labels(code, self.instructions.values())

    def slot(self, index: int) -> int:
        return self.code.register_count + index

    def kinds_of(self, operand: int) -> int:
        if operand >= 0:
            return self.state.get(operand)
        return kinds.EMPTY if self.code.constants[~operand] == EMPTY else VALUE

    def spend(self, work: int) -> None:
        self.findings.allowance -= work
        if self.findings.allowance < 0:
            raise Flaw("it is too intricate to verify")

    def run(self) -> None:
        self.go_to(0, self.state)
        while self._waiting:
            pc = heappop(self._waiting)
            self._is_waiting.remove(pc)
            self._follow(pc)

    def go_to(self, pc: int, state: State) -> None:
        self.spend(state.mask + sum(map(len, state.cases.values())) * _VISIT)
        entry = self._entries.get(pc)
        if entry is None:
            self._entries[pc] = state.copy()
        if (entry is None or entry.absorb(state)) and pc not in self._is_waiting:
            self._is_waiting.add(pc)
            heappush(self._waiting, pc)

    def finish(self, instruction: Instruction) -> None:
        """Write an instruction's results and take its jump, as the opcode table describes them."""
        effect = EFFECTS[instruction.opcode.number]
        for index, written in effect.writes:
            self.state.set(instruction.operands[index], written)
        if instruction.opcode.has_label:
            self.go_to(instruction.operands[-1], self.state)

    def _follow(self, pc: int) -> None:
        """Interpret the instructions from one label to the next."""
        state = self.state = self._entries[pc].copy()
        start, handler, count = pc, None, 0
        try:
            while True:
                instruction = self.instructions[pc]
                self._read(instruction)
                if self.code.handlers and (state.changed or handler is None or handler.end <= pc):
                    handler, state.changed = self.code.handler_at(pc), False
                    if handler is not None:
                        caught = state.copy()
                        caught.set(handler.register, VALUE if handler.kind == CATCH else kinds.THROW)
                        self.go_to(handler.target, caught)
                self.goes_on = instruction.opcode.falls_through
                self.rules.get(instruction.opcode.name, Walk.finish)(self, instruction)
                count += 1 + len(state.cases)
                if not self.goes_on or instruction.next_pc in self._labels:
                    break
                pc = instruction.next_pc
            self.spend(count * _VISIT + instruction.next_pc - start)
        except Flaw as flaw:
            raise Flaw(f"{instruction.opcode}: {flaw}", pc) from None
        if self.goes_on:
            self.go_to(instruction.next_pc, state)

    def _read(self, instruction: Instruction) -> None:
        for index, accepted, shares in EFFECTS[instruction.opcode.number].reads:
            operand = instruction.operands[index]
            for item in operand if type(operand) is list else (operand,):
                held = self.kinds_of(item)
                if held & ~accepted:
                    raise mismatch(f"r{item}" if item >= 0 else "a constant", held, accepted)
                if shares and held & FRESH:
                    self.state.set(item, kinds.shared(held))


def mismatch(where: str, held: int, accepted: int) -> Flaw:
    return Flaw(f"{where} may hold {kinds.describe(held & ~accepted)}, but needs {kinds.describe(accepted)}")
