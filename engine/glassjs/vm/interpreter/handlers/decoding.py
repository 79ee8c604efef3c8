"""What a handler factory knows about an instruction, and the generic handler for an opcode with an `Operation`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, TypeAlias

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode
from glassjs.runtime.values import Value
from glassjs.vm.closures import InstructionHandler, LoadedFunction
from glassjs.vm.semantics import OPERATIONS

Registers: TypeAlias = list[Value]
HandlerFactories: TypeAlias = dict[str, Callable[..., InstructionHandler]]

_IN_REGISTERS = frozenset((opcodes.VALUE, opcodes.REGISTER))


class InstructionSite:
    """The decoder moves one site from instruction to instruction, so a handler must not hold on to it."""

    __slots__ = ("loaded", "code", "program", "realm", "agent", "undefined", "pc", "opcode", "following")

    pc: int
    opcode: opcodes.Opcode
    following: int  # the next pc

    def __init__(self, loaded: LoadedFunction, code: FunctionCode, undefined: int) -> None:
        self.loaded = loaded
        self.code = code
        self.program = loaded.program
        self.realm = loaded.realm
        self.agent = loaded.realm.agent
        self.undefined = undefined  # an index in the register file that always holds undefined

    def encoded(self, index: int) -> int:
        """An operand as the bytecode has it."""
        return self.code.bytecode[self.pc + 1 + index]

    @property
    def strict(self) -> bool:
        return self.code.is_strict(self.pc)

    @property
    def operand_text(self) -> str:
        return self.code.debug.operand_texts.get(self.pc, "")

    @property
    def operation(self) -> Callable[..., Value]:
        return OPERATIONS[self.opcode.name].function


def gather(places: Sequence[int]) -> Callable[[Registers], Sequence[Value]]:
    """A function, written in C, that picks several entries from the register file."""
    if len(places) > 1:
        return itemgetter(*places)
    return itemgetter(slice(places[0], places[0] + 1) if places else slice(0))


def generic_handler(site: InstructionSite, *operands: Any) -> InstructionHandler:
    opcode, following = site.opcode, site.following
    operation = OPERATIONS[opcode.name]
    function = operation.function
    out = operands[0] if opcode.out_count else None
    kinds, inputs = opcode.kinds[opcode.out_count :], operands[opcode.out_count :]
    context = [read(site) for read in operation.context] if operation.context else ()

    if _IN_REGISTERS.issuperset(kinds):
        fetch = gather(inputs)
    else:
        readers = [*map(_reader, kinds, inputs)]

        def fetch(r: Registers) -> Sequence[Value]:
            return [read(r) for read in readers]

    def handler(r: Registers) -> int:
        result = function(*fetch(r), *context)
        if out is not None:
            r[out] = result
        return following

    return handler


def _reader(kind: str, operand: Any) -> Callable[[Registers], Any]:
    if kind in _IN_REGISTERS:
        return itemgetter(operand)
    if kind == opcodes.VALUES:
        fetch = gather(operand)
        return lambda r: [*fetch(r)]
    return lambda r: operand
