"""Three-address IR: a linear list of instructions and labels, with unlimited temporaries (virtual registers)."""

from __future__ import annotations

from typing import Any, TypeAlias, final

from glassjs.bytecode import constants
from glassjs.bytecode.constants import Constant
from glassjs.bytecode.opcodes import Opcode
from glassjs.compiler.scopes import FunctionScope, Scope, Variable
from glassjs.record import record


@final
@record
class Register:
    """`this`, a parameter or a variable has its index from the start. A temporary gets one at register allocation."""

    index: int
    is_temporary: bool = False
    variable: Variable | None = None


@final
@record
class Const:
    value: Constant


Operand: TypeAlias = Register | Const

UNDEFINED = Const(None)
EMPTY = Const(constants.EMPTY)


@final
@record
class Label:
    region: Region | None = None  # the region whose throws arrive here


@record
class Region:
    """Code that an exception handler protects."""

    kind: str
    register: Register
    target: Label


@record
class LiveScope:
    """One entry into a scope, and where its variables were put."""

    scope: Scope
    parent: LiveScope | None
    first_register: int


@final
@record
class Instruction:
    """Operands are as the opcode's kinds say; a constant or name is itself, and a slot is its `Variable`."""

    opcode: Opcode
    operands: list[Any]
    start: int
    end: int
    point: int
    statement: tuple[int, int] | None  # the statement that starts here
    region: Region | None
    scope: LiveScope
    operand_text: str = ""

    def become(self, opcode: Opcode, *operands: Any) -> None:
        self.opcode, self.operands = opcode, [*operands]

    def inputs(self) -> list[Any]:
        """The operands that it does not write, with the items of a list in the list's place."""
        read = self.operands[self.opcode.out_count :]
        if self.opcode.has_list:
            read += read.pop()
        return read

    @property
    def target(self) -> Label | None:
        """A label is always the last operand."""
        return self.operands[-1] if self.opcode.has_label else None


Body: TypeAlias = list[Instruction | Label]


@record
class FunctionIR:
    function: FunctionScope
    body: Body
    parameter_count: int
    register_count: int  # not counting temporaries, until they are allocated
    slots: dict[Variable, int]
    scopes: list[tuple[LiveScope, dict[Variable, Register]]]
