"""The IR builder: the state of lowering one function, and the primitives that every lowering uses."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from glassjs.bytecode.opcodes import BY_NAME
from glassjs.compiler.ir import Const, Instruction, Label, LiveScope, Operand, Region, Register
from glassjs.compiler.scopes import FunctionScope, Resolution, Scope, Variable
from glassjs.interruption import STRIDE, poll
from glassjs.syntax import ast

if TYPE_CHECKING:
    from glassjs.compiler.control import Control

# An expression is lowered by `(builder, node, destination) -> Operand`, a statement by `(builder, node)`.
Lowerings: TypeAlias = Mapping[type, Callable[..., Any]]
Destination: TypeAlias = Register | None  # where the value is wanted; it need not end up there


class Builder:
    live: LiveScope

    def __init__(self, resolution: Resolution, function: FunctionScope, lowerings: Lowerings, is_builtin: bool) -> None:
        self.resolution = resolution
        self.function = function
        self.lowerings = lowerings
        self.is_builtin = is_builtin
        self.body: list[Instruction | Label] = []

        self.registers: dict[Variable, Register] = {}
        self.slots = dict(function.captures)
        self.scopes: list[tuple[LiveScope, dict[Variable, Register]]] = []
        self.next_register = self.register_count = 0
        self.temporary_count = 0

        self.region: Region | None = None
        # the control stack: what a `break`, `continue` or `return` must unwind, innermost last
        self.controls: list[Control] = []
        self.labels: list[str] = []  # the labels of the loop that is about to be lowered
        self.chain_exit: Label | None = None  # where `?.` goes
        self.resources: Register | None = None  # of the innermost scope with `using`
        self.completion: Register | None = None  # the value of a script or an eval so far
        self.promise: Register | None = None  # of an async function

        self._statement: tuple[int, int] | None = None
        self._horizon = function.node.end  # the end of the node whose operands are being collected

    @property
    def scope(self) -> Scope:
        return self.live.scope

    def emit(self, node: ast.Node, name: str, *operands: Any, point: int = -1, operand_text: str = "") -> None:
        self._append(node, name, [*operands], point, operand_text)

    def compute(
        self, node: ast.Node, name: str, dst: Destination, *operands: Any, point: int = -1, operand_text: str = ""
    ) -> Register:
        """Emit an instruction that has a result."""
        out = dst or self.temporary()
        self._append(node, name, [out, *operands], point, operand_text)
        return out

    def _append(self, node: ast.Node, name: str, operands: list[Any], point: int, text: str) -> None:
        point, statement, self._statement = node.start if point < 0 else point, self._statement, None
        self.body.append(
            Instruction(BY_NAME[name], operands, node.start, node.end, point, statement, self.region, self.live, text)
        )
        if not len(self.body) % STRIDE:
            poll()

    def place(self, label: Label) -> None:
        self.body.append(label)

    def mark(self, node: ast.Node) -> None:
        """The next instruction starts a statement: a place for a breakpoint, and for a step to end."""
        self._statement = node.start, node.end

    def temporary(self) -> Register:
        self.temporary_count += 1
        return Register(self.temporary_count - 1, True)

    def scratch(self, dst: Destination) -> Register:
        """A register in which to build a value in stages. A variable must not hold the value until it is finished."""
        return dst if dst is not None and dst.is_temporary else self.temporary()

    def move(self, node: ast.Node, dst: Register, value: Operand) -> Register:
        if type(value) is Const:
            self.emit(node, "load_const", dst, value.value)
        elif value is not dst:
            self.emit(node, "move", dst, value)
        return dst

    def throw_error(self, node: ast.Node, kind: str, message: str) -> None:
        self.emit(node, "throw_error", kind, message)

    def result(self, node: ast.Node, dst: Destination = None) -> Operand:
        """Lower an expression whose value is used at once."""
        outer, self._horizon = self._horizon, node.end
        value: Operand = self.lowerings[type(node)](self, node, dst)
        self._horizon = outer
        return value

    def operand(self, node: ast.Node) -> Operand:
        """Lower an expression whose value must last while its siblings are evaluated."""
        return self.keep(node, self.result(node))

    def keep(self, node: ast.Node, value: Operand) -> Operand:
        """In `x + (x = 1)`, the first `x` cannot stay in its variable's register."""
        if type(value) is Register and value.variable is not None and (writes := value.variable.writes):
            later = bisect_left(writes, node.end)
            if later < len(writes) and writes[later] < self._horizon:
                return self.move(node, self.temporary(), value)
        return value

    def into(self, node: ast.Node, dst: Register) -> Register:
        return self.move(node, dst, self.result(node, dst))

    def statement(self, node: ast.Node) -> None:
        outer, self._horizon = self._horizon, node.end
        self.lowerings[type(node)](self, node)
        self._horizon, self._statement = outer, None

    def statements(self, nodes: list[ast.Node]) -> None:
        for node in nodes:
            self.statement(node)
