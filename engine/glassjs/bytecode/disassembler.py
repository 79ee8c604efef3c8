"""The disassembler. Hover, `glassjs dis`, `--trace` and the debugger all show its rows."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from glassjs.bytecode import control_flow, opcodes
from glassjs.bytecode.artifact import FunctionCode, Instruction, ProgramArtifact
from glassjs.bytecode.constants import Constant, Tagged
from glassjs.bytecode.debug_info import Position, ScopeInfo
from glassjs.record import record
from glassjs.text import from_units

_LONGEST_CONSTANT = 48
MNEMONIC_WIDTH = 16
_SIGILS = {"register": "r", "slot": "c", "function": "#"}
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


@record
class Piece:
    """A part of a line. A "register", "slot", "label" or "function" has an `index`; other roles are for colour."""

    text: str
    role: str = ""
    index: int = -1
    writes: bool = False


_OPEN, _COMMA, _CLOSE = Piece("("), Piece(", "), Piece(")")


@record
class Row:
    instruction: Instruction
    label: str  # the instruction's own label, if a jump or a throw goes to it
    operands: list[str]  # such as `r2:total`, `c0:count`, `"name"`, `L1` or `(r1, 2)`
    position: Position
    pieces: list[list[Piece]]  # what each operand is made of

    @property
    def pc(self) -> int:
        return self.instruction.pc

    @property
    def text(self) -> str:
        return f"{self.instruction.opcode.name:<{MNEMONIC_WIDTH}} {', '.join(self.operands)}".rstrip()

    @property
    def meaning(self) -> str:
        """What this very instruction does, in words."""
        return explain(self.instruction.opcode, self.operands)


def explain(opcode: opcodes.Opcode, operands: list[str]) -> str:
    return opcode.meaning.format_map(dict(zip(opcode.fields, operands, strict=True)))


def disassemble(artifact: ProgramArtifact, index: int) -> list[Row]:
    code = artifact.code(index)
    instructions = list(code.instructions())
    labels = label_names(code, instructions)
    named = zip(instructions, _register_names(code, instructions), strict=True)
    return [_row(artifact, code, instruction, labels, names) for instruction, names in named]


def label_names(code: FunctionCode, instructions: list[Instruction]) -> dict[int, str]:
    """The name of each label by pc, numbered from the top."""
    return {pc: f"L{number}" for number, pc in enumerate(sorted(control_flow.labels(code, instructions)), 1)}


def _register_names(code: FunctionCode, instructions: list[Instruction]) -> Iterator[dict[int, str]]:
    """`DebugInfo.register_names` for each instruction in turn, in one sweep. The one dict is changed as it goes."""
    opening: dict[int, list[ScopeInfo]] = {}
    closing: dict[int, list[ScopeInfo]] = {}
    for scope in code.debug.scopes:
        opening.setdefault(scope.start_pc, []).append(scope)
        closing.setdefault(scope.end_pc, []).append(scope)
    names: dict[int, str] = {}
    for instruction in instructions:
        for scope in closing.get(instruction.pc, ()):
            for variable in scope.variables:
                if not variable.in_slot:
                    names.pop(variable.index, None)
        for scope in opening.get(instruction.pc, ()):
            names.update((variable.index, variable.name) for variable in scope.variables if not variable.in_slot)
        yield names


def _row(
    artifact: ProgramArtifact,
    code: FunctionCode,
    instruction: Instruction,
    labels: dict[int, str],
    names: dict[int, str],
) -> Row:
    def show(kind: str, operand: Any) -> Piece:
        if kind in (opcodes.CONSTANT, opcodes.NAME) or (kind in (opcodes.VALUE, opcodes.VALUES) and operand < 0):
            return constant_piece(code.constants[operand if operand >= 0 else ~operand])
        if kind in (opcodes.SLOT, opcodes.SLOTS):
            return named_piece("slot", operand, code.slots[operand])
        if kind == opcodes.FUNCTION:
            return named_piece("function", operand, artifact.functions[operand].title)
        if kind == opcodes.LABEL:
            return Piece(labels[operand], "label", operand)
        if kind == opcodes.NUMBER:
            return constant_piece(operand)
        return named_piece("register", operand, names.get(operand, ""), kind == opcodes.OUT)

    pieces = [
        listed([show(kind, item) for item in operand]) if type(operand) is list else [show(kind, operand)]
        for kind, operand in zip(instruction.opcode.kinds, instruction.operands, strict=True)
    ]
    pc = instruction.pc
    return Row(instruction, labels.get(pc, ""), [*map(joined, pieces)], code.debug.position(pc), pieces)


def named_piece(role: str, index: int, name: str, writes: bool = False) -> Piece:
    return Piece(f"{_SIGILS[role]}{index}{':' if name else ''}{printable(name)}", role, index, writes)


def constant_piece(constant: Constant) -> Piece:
    return Piece(show_constant(constant), "string" if isinstance(constant, str) else "constant")


def listed(items: list[Piece]) -> list[Piece]:
    return [_OPEN, *separated([[item] for item in items]), _CLOSE]


def separated(groups: list[list[Piece]]) -> list[Piece]:
    return [piece for group in groups for piece in (_COMMA, *group)][1:]


def joined(pieces: list[Piece]) -> str:
    return pieces[0].text if len(pieces) == 1 else "".join([piece.text for piece in pieces])


def printable(units: str) -> str:
    """Text that stays on its line, and that no terminal takes for a command."""
    return units if units.isprintable() else "".join(c if c.isprintable() else _escape(c) for c in from_units(units))


def _escape(character: str) -> str:
    number = ord(character)
    return _ESCAPES.get(character) or (f"\\u{number:04x}" if number <= 0xFFFF else f"\\u{{{number:x}}}")


def _shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_CONSTANT else text[: _LONGEST_CONSTANT - 1] + "…"


def show_constant(constant: Constant) -> str:
    """As JavaScript would write it, shortened if it is long."""
    if isinstance(constant, Tagged):
        return _shorten(_show_tagged(constant.tag, constant.data))
    if isinstance(constant, str):
        return '"' + printable(_shorten(constant).replace("\\", "\\\\").replace('"', '\\"')) + '"'
    if isinstance(constant, float):
        text = repr(constant).removesuffix(".0")
        return text.replace("inf", "Infinity").replace("nan", "NaN")
    return "undefined" if constant is None else str(constant).lower()


def _show_tagged(tag: str, data: Any) -> str:
    match tag:
        case "bigint":
            return f"{data}n" if data.bit_length() < 256 else f"{data:#x}n"
        case "regexp":
            return printable(f"/{data[0]}/{data[1]}")
        case "template":
            return printable(f"`{'${}'.join(data[1])}`")
        case "keys":
            return "{" + ", ".join(printable(str(key)) for key in data) + "}"
        case "globals":
            return "{" + ", ".join(printable(name) for group in data[:5] for name in group) + "}"
        case "site":
            return f"<{len(data.scopes)} scopes>"
    return "null" if tag == "null" else f"<{tag}>"
