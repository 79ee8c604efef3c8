"""Instructions as text. Hover, `glassjs dis`, `--trace` and the debugger all show these same rows."""

from __future__ import annotations

from typing import Any

from glassjs.bytecode import opcodes
from glassjs.bytecode.artifact import FunctionCode, Instruction, ProgramArtifact
from glassjs.bytecode.constants import Constant, Tagged
from glassjs.bytecode.debug_info import Position
from glassjs.record import record
from glassjs.text import from_units

_LONGEST_CONSTANT = 48
_MNEMONIC_WIDTH = 15
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\r": "\\r", "\t": "\\t"}


@record
class Row:
    instruction: Instruction
    label: str  # its own, if anything jumps or throws to it
    operands: list[str]  # such as `r2:total`, `c0:count`, `"name"`, `L1` or `(r1, 2)`
    position: Position

    @property
    def pc(self) -> int:
        return self.instruction.pc

    @property
    def text(self) -> str:
        return f"{self.instruction.opcode.name:<{_MNEMONIC_WIDTH}} {', '.join(self.operands)}".rstrip()

    @property
    def meaning(self) -> str:
        """What this very instruction does, in words."""
        opcode = self.instruction.opcode
        return opcode.meaning.format_map(dict(zip(opcode.fields, self.operands, strict=True)))


def disassemble(artifact: ProgramArtifact, index: int) -> list[Row]:
    code = artifact.code(index)
    instructions = list(code.instructions())
    labels = label_names(code, instructions)
    return [_row(artifact, code, instruction, labels) for instruction in instructions]


def label_names(code: FunctionCode, instructions: list[Instruction]) -> dict[int, str]:
    """By pc, numbered from the top."""
    targets = {each.operands[-1] for each in instructions if each.opcode.kinds[-1:] == (opcodes.LABEL,)}
    targets.update(handler.target for handler in code.handlers)
    return {pc: f"L{number}" for number, pc in enumerate(sorted(targets), 1)}


def _row(artifact: ProgramArtifact, code: FunctionCode, instruction: Instruction, labels: dict[int, str]) -> Row:
    names = code.debug.register_names(instruction.pc)

    def show(kind: str, operand: Any) -> str:
        if kind in (opcodes.VALUES, opcodes.SLOTS):
            return f"({', '.join(show(opcodes.VALUE if kind == opcodes.VALUES else opcodes.SLOT, o) for o in operand)})"
        if kind in (opcodes.CONSTANT, opcodes.NAME) or (kind == opcodes.VALUE and operand < 0):
            return show_constant(code.constants[operand if operand >= 0 else ~operand])
        if kind == opcodes.SLOT:
            return f"c{operand}:{printable(code.slots[operand])}"
        if kind == opcodes.FUNCTION:
            return f"#{operand}:{printable(artifact.functions[operand].title)}"
        if kind == opcodes.LABEL:
            return labels[operand]
        if kind == opcodes.NUMBER:
            return str(operand)
        return f"r{operand}:{printable(names[operand])}" if operand in names else f"r{operand}"

    operands = [show(*pair) for pair in zip(instruction.opcode.kinds, instruction.operands, strict=True)]
    return Row(instruction, labels.get(instruction.pc, ""), operands, code.debug.position(instruction.pc))


def printable(units: str) -> str:
    """Text that stays on its line, and that no terminal takes for a command."""
    return "".join(c if c.isprintable() else _escape(c) for c in from_units(units))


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
