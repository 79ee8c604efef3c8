"""The map from a function's bytecode back to its source."""

from __future__ import annotations

import marshal
from itertools import starmap
from typing import Any

from glassjs.record import record


@record
class Position:
    """The source of one instruction, in offsets."""

    start: int
    end: int
    point: int  # where a stack trace points: the name of a called method, an operator
    statement: tuple[int, int] | None = None  # the statement, or part of a loop's head, that starts here


@record
class VariableInfo:
    name: str  # the compiler's own variables are `this`, `new.target`, and names that start with `%` or `#`
    kind: str  # as in `compiler.scopes.Variable`
    in_slot: bool  # captured; otherwise in a register
    index: int
    ready_pc: int  # before this pc the register's value is meaningless: the variable is in its dead zone
    declared_at: int  # an offset, or -1


@record
class ScopeInfo:
    kind: str  # as in `compiler.scopes.Scope`
    binds_this: bool
    parent: int  # an index into `DebugInfo.scopes`, or -1
    start_pc: int
    end_pc: int
    variables: list[VariableInfo]


@record
class DebugInfo:
    positions: dict[int, Position]  # by pc, for every instruction
    operand_texts: dict[int, str]  # by pc: how an error message names what is called, iterated or destructured
    scopes: list[ScopeInfo]  # outer ones first
    captures: list[VariableInfo]  # the variables of other functions, in the first slots

    def position(self, pc: int) -> Position:
        return self.positions[pc]

    def scopes_at(self, pc: int) -> list[ScopeInfo]:
        """Innermost first."""
        return [scope for scope in reversed(self.scopes) if scope.start_pc <= pc < scope.end_pc]

    def register_names(self, pc: int) -> dict[int, str]:
        return {
            variable.index: variable.name
            for scope in self.scopes_at(pc)
            for variable in scope.variables
            if not variable.in_slot
        }

    def variable_registers(self) -> set[int]:
        """The registers that hold a variable anywhere in the function."""
        return {each.index for scope in self.scopes for each in scope.variables if not each.in_slot}


class PackedDebugInfo(DebugInfo):
    """DebugInfo whose tables stay marshalled rows until they are first read. Most runs read few of them."""

    __slots__ = ("packed_positions", "packed_scopes")

    def __init__(self, operand_texts: dict[int, str], packed_positions: bytes, packed_scopes: bytes) -> None:
        self.operand_texts = operand_texts
        self.packed_positions = packed_positions  # for each instruction, its pc and the fields of a `Position`
        self.packed_scopes = packed_scopes  # the fields of each `ScopeInfo`, and of each capture's `VariableInfo`

    def __getattr__(self, name: str) -> Any:
        if name == "positions":
            self.positions = {pc: Position(*fields) for pc, *fields in marshal.loads(self.packed_positions)}
        elif name in ("scopes", "captures"):
            scopes, captures = marshal.loads(self.packed_scopes)
            self.scopes = [*starmap(ScopeInfo, [(*row[:-1], [*starmap(VariableInfo, row[-1])]) for row in scopes])]
            self.captures = [*starmap(VariableInfo, captures)]
        return object.__getattribute__(self, name)

    def variable_registers(self) -> set[int]:
        scopes, _ = marshal.loads(self.packed_scopes)
        return {index for scope in scopes for _, _, in_slot, index, _, _ in scope[-1] if not in_slot}

    def __repr__(self) -> str:
        return repr(DebugInfo(self.positions, self.operand_texts, self.scopes, self.captures))
