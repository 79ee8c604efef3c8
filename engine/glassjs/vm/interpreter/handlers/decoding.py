"""What a handler factory knows about an instruction, and the generic handler for an opcode with an `Operation`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode, Instruction
from glassjs.runtime.values import Value
from glassjs.vm.closures import InstructionHandler, LoadedFunction
from glassjs.vm.semantics import OPERATIONS

Registers: TypeAlias = list[Value]
HandlerFactories: TypeAlias = dict[str, Callable[..., InstructionHandler]]


class InstructionSite:
    __slots__ = ("loaded", "code", "instruction", "following", "program", "realm", "agent")

    def __init__(self, loaded: LoadedFunction, code: FunctionCode, instruction: Instruction) -> None:
        self.loaded = loaded
        self.code = code
        self.instruction = instruction
        self.following = instruction.next_pc
        self.program = loaded.program
        self.realm = loaded.realm
        self.agent = loaded.realm.agent

    @property
    def undefined(self) -> int:
        """An index in the register file that always holds undefined."""
        return self.loaded.incoming + len(self.loaded.blank) - 1

    @property
    def strict(self) -> bool:
        return self.code.is_strict(self.instruction.pc)

    @property
    def operand_text(self) -> str:
        return self.code.debug.operand_texts.get(self.instruction.pc, "")

    @property
    def operation(self) -> Callable[..., Value]:
        return OPERATIONS[self.instruction.opcode.name].function


def gather(places: Sequence[int]) -> Callable[[Registers], Sequence[Value]]:
    """A function, written in C, that picks several entries from the register file."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def generic_handler(site: InstructionSite, *operands: Any) -> InstructionHandler:
    opcode, following = site.instruction.opcode, site.following
    operation = OPERATIONS[opcode.name]
    function = operation.function
    inputs = [(kind, operand) for kind, operand in zip(opcode.kinds, operands, strict=True) if kind != opcodes.OUT]
    out = operands[0] if len(inputs) < len(operands) else None
    context = [read(site) for read in operation.context]

    if all(kind in (opcodes.VALUE, opcodes.REGISTER) for kind, _ in inputs):
        fetch = gather([operand for _, operand in inputs])
    else:
        readers = [_reader(kind, operand) for kind, operand in inputs]

        def fetch(r: Registers) -> Sequence[Value]:
            return [read(r) for read in readers]

    def handler(r: Registers) -> int:
        result = function(*fetch(r), *context)
        if out is not None:
            r[out] = result
        return following

    return handler


def _reader(kind: str, operand: Any) -> Callable[[Registers], Any]:
    if kind in (opcodes.VALUE, opcodes.REGISTER):
        return itemgetter(operand)
    if kind == opcodes.VALUES:
        fetch = gather(operand)
        return lambda r: [*fetch(r)]
    return lambda r: operand
