"""The IR: labels in place of addresses, temporaries (`t0`) in place of registers, and no constant pool."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from glassjs.analysis.listing.interleaving import Interleaver
from glassjs.analysis.listing.lines import (
    Line,
    blank,
    commented,
    count,
    header,
    in_words,
    instruction_pieces,
    label_column,
)
from glassjs.bytecode import opcodes
from glassjs.bytecode.debug_info import Position
from glassjs.bytecode.disassembler import Piece, constant_piece, listed, named_piece
from glassjs.compiler.ir import Const, FunctionIR, Instruction, Label, Register
from glassjs.compiler.pipeline import Compilation


def ir_listing(compilation: Compilation, indices: Iterable[int], optimised: bool, explain: bool) -> Iterator[Line]:
    for number, index in enumerate(indices):
        if number:
            yield blank()
        yield from IRLister(compilation, compilation.ir(index, optimised)).lines(explain)


class IRLister:
    def __init__(self, compilation: Compilation, ir: FunctionIR) -> None:
        self.artifact = compilation.artifact
        self.ir = ir
        self.instructions = [item for item in ir.body if isinstance(item, Instruction)]
        used = {item.target for item in self.instructions}
        used.update(item.region.target for item in self.instructions if item.region)
        labels = [item for item in ir.body if isinstance(item, Label) and item in used]
        self.labels = {label: number for number, label in enumerate(labels, 1)}

    def lines(self, explain: bool) -> Iterator[Line]:
        source, index = self.artifact.source, self.ir.function.index
        yield header(source, self.artifact.functions[index], [count(len(self.instructions), "instruction")])
        interleaver = Interleaver(source, index)
        waiting: list[int] = []
        for item in self.ir.body:
            if isinstance(item, Label):
                waiting += [self.labels[item]] if item in self.labels else []
                continue
            yield from interleaver.before(Position(item.start, item.end, item.point, item.statement), item.opcode)
            yield from (Line("entry", [label_column(f"L{label}")], index, label=label) for label in waiting[:-1])
            line = self.instruction(item, waiting[-1] if waiting else -1, explain)
            line.source_line = interleaver.line
            yield line
            waiting = []
        yield from (Line("entry", [label_column(f"L{label}")], index, label=label) for label in waiting)

    def instruction(self, item: Instruction, label: int, explain: bool) -> Line:
        operands = [
            listed([self.operand(kind, each) for each in operand])
            if kind in (opcodes.VALUES, opcodes.SLOTS)
            else [self.operand(kind, operand)]
            for kind, operand in zip(item.opcode.kinds, item.operands, strict=True)
        ]
        meaning = in_words(item.opcode, operands)
        guard = f"throws to L{self.labels[item.region.target]}" if item.region else ""
        lead = [label_column(f"L{label}" if label >= 0 else ""), Piece("  ")]
        pieces = commented(lead + instruction_pieces(item.opcode, operands), meaning if explain else guard)
        return Line("instruction", pieces, self.ir.function.index, (item.start, item.end), -1, label, meaning=meaning)

    def operand(self, kind: str, operand: Any) -> Piece:
        if isinstance(operand, Register):
            if operand.is_temporary:
                return Piece(f"t{operand.index}", "temporary")
            name = operand.variable.name if operand.variable else ""
            return named_piece("register", operand.index, name, kind == opcodes.OUT)
        if kind in (opcodes.SLOT, opcodes.SLOTS):
            return named_piece("slot", self.ir.slots[operand], operand.name)
        if kind == opcodes.FUNCTION:
            return named_piece("function", operand, self.artifact.functions[operand].title)
        if kind == opcodes.LABEL:
            return Piece(f"L{self.labels[operand]}", "label", self.labels[operand])
        return constant_piece(operand.value if isinstance(operand, Const) else operand)
