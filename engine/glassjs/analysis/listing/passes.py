"""Each pass of the compiler as a diff of the IR: the optimiser's, register allocation, and backpatching.

A pass changes instructions in place or drops them, and never reorders them. So the diff goes by identity, not by text.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, Final

from glassjs.analysis.listing.interleaving import Interleaver
from glassjs.analysis.listing.intermediate import IRLister
from glassjs.analysis.listing.lines import Line, ListingError, blank, commented, count, dim, header, snippet
from glassjs.bytecode import opcodes
from glassjs.bytecode.debug_info import Position
from glassjs.bytecode.disassembler import Piece, named_piece
from glassjs.bytecode.opcodes import Opcode
from glassjs.compiler import optimiser
from glassjs.compiler.emit import assemble
from glassjs.compiler.ir import Instruction, Label, Register
from glassjs.compiler.optimiser.temporaries import single_use_temporaries
from glassjs.compiler.pipeline import Compilation
from glassjs.compiler.registers import allocate_registers, live_ranges
from glassjs.record import record

_REGISTERS, _ADDRESSES = "register-allocation", "backpatching"
PASSES: Final = *optimiser.PASSES, _REGISTERS, _ADDRESSES
SIDES: Final = "before", "after"


@record
class _Row:
    line: Line
    origin: tuple[Position, Opcode] | None  # None for a label


_Rows = dict[Instruction | Label, _Row]


def passes_of(compilation: Compilation) -> tuple[str, ...]:
    return PASSES if compilation.optimised else (_REGISTERS, _ADDRESSES)


def passes_listing(
    compilation: Compilation,
    indices: Iterable[int],
    only: str | None = None,
    side: str | None = None,
    explain: bool = False,
) -> Iterator[Line]:
    """The diffs, or `only` that of one pass. With a `side`, the whole IR before or after that pass."""
    if only is not None and only not in passes_of(compilation):
        raise ListingError(f"the pass '{only}' does not run with the optimiser off")
    for number, index in enumerate(indices):
        if number:
            yield blank()
        history = _History(compilation, index, explain)
        yield header(compilation.source, compilation.artifact.functions[index])
        for name, (before, after) in zip(passes_of(compilation), pairwise(history.states()), strict=True):
            if name == only and side:
                yield from history.with_source((before if side == "before" else after).values())
            elif only in (None, name):
                yield from history.diff(name, before, after)


class _History(IRLister):
    """Takes one function through the passes. Labels and instructions keep the numbers that they had at first."""

    def __init__(self, compilation: Compilation, index: int, explain: bool) -> None:
        super().__init__(compilation, compilation.ir(index, False))
        self.index, self.explain, self.is_optimised = index, explain, compilation.optimised
        self.numbers: dict[Instruction | Label, int] = {item: n for n, item in enumerate(self.instructions, 1)}
        self.addresses: dict[Label, int] = {}
        self.is_allocated = False
        self.live_ranges: list[Line] = []

    def states(self) -> Iterator[_Rows]:
        ir = self.ir
        yield self._rows()
        single_use = single_use_temporaries(ir.body)
        for run in optimiser.PASSES.values() if self.is_optimised else ():
            ir.body = run(ir.body, single_use)
            yield self._rows()
        ranges = [(temporary.index, temporary, times) for temporary, times in live_ranges(ir.body).items()]
        allocate_registers(ir)
        self.is_allocated, self.live_ranges = True, [self._live_range(*each) for each in ranges]
        yield self._rows()
        self.addresses = assemble(ir).addresses
        yield self._rows()

    def _rows(self) -> _Rows:
        rows: _Rows = {}
        for item in self.ir.body:
            if isinstance(item, Instruction):
                line = self.instruction(item, -1, self.explain)
                line.pieces[:2] = [Piece(" " * 13)]
                rows[item] = _Row(line, (Position(item.start, item.end, item.point, item.statement), item.opcode))
            elif item in self.labels:
                pieces = [Piece(f"{self.operand(opcodes.LABEL, item).text}:".rjust(11), "heading")]
                rows[item] = _Row(Line("entry", pieces, self.index, label=self.labels[item]), None)
        return rows

    def operand(self, kind: str, operand: Any) -> Piece:
        if isinstance(operand, Register) and operand.is_temporary and self.is_allocated:
            return named_piece("register", operand.index, "", kind == opcodes.OUT)
        if kind == opcodes.LABEL and self.addresses:
            return Piece(str(self.addresses[operand]), "label", self.labels[operand])
        return super().operand(kind, operand)

    def _live_range(self, number: int, temporary: Register, times: list[int]) -> Line:
        first, last = (self._instruction_from(time // 2) for time in times)
        pieces = [
            Piece(f"t{number}".rjust(11), "temporary"),
            Piece(" gets "),
            named_piece("register", temporary.index, ""),
            Piece(f", live from {self.numbers[first]} to {self.numbers[last]}"),
        ]
        span = first.start, first.end
        return Line("entry", commented(pieces, snippet(self.artifact.source, span)), self.index, span)

    def _instruction_from(self, position: int) -> Instruction:
        while isinstance(item := self.ir.body[position], Label):
            position += 1
        return item

    def with_source(self, rows: Iterable[_Row]) -> Iterator[Line]:
        interleaver = Interleaver(self.artifact.source, self.index)
        for row in rows:
            if row.origin is not None:
                yield from interleaver.before(*row.origin)
                row.line.source_line = interleaver.line
            yield row.line

    def diff(self, name: str, before: _Rows, after: _Rows) -> Iterator[Line]:
        removed = [item for item in before if item not in after]
        changed = {item for item, row in after.items() if row.line.text != before[item].line.text}
        facts = [
            f"{count(len(items), 'line')} {verb}"
            for items, verb in ((changed, "changed"), (removed, "removed"))
            if items
        ]
        title = commented([Piece(f"  {name}", "heading")], ", ".join(facts) or "no change", 0)
        yield Line("section", title, self.index, pass_name=name)
        rows = []
        for item, row in before.items():
            if item in changed or item not in after:
                rows.append(self._marked(item, row, "removed"))
            if item in changed:
                rows.append(self._marked(item, after[item], "added"))
        for line in (*self.with_source(rows), *(self.live_ranges if name == _REGISTERS else ())):
            line.pass_name = name
            yield line

    def _marked(self, item: Instruction | Label, row: _Row, change: str) -> _Row:
        line, sign = row.line, Piece("-" if change == "removed" else "+", change)
        if row.origin is None:
            pieces = [sign, Piece(line.text[1:], "heading")]
        else:
            pieces = [sign, dim(f"{self.numbers[item]:>10}  "), *line.pieces[1:]]
        return _Row(Line(line.kind, pieces, self.index, line.span, meaning=line.meaning, change=change), row.origin)
