"""The bytecode as numbers, with the jumps that were patched and all of the debugInfo."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from glassjs.analysis.listing.bytecode import function_listing
from glassjs.analysis.listing.lines import Line, blank, commented, extent, section, snippet
from glassjs.bytecode.artifact import FunctionCode, ProgramArtifact
from glassjs.bytecode.disassembler import Piece, Row, disassemble, named_piece
from glassjs.syntax.source import Source


def raw_listing(artifact: ProgramArtifact, indices: Iterable[int], *, explain: bool = False) -> Iterator[Line]:
    for number, index in enumerate(indices):
        if number:
            yield blank()
        code, rows = artifact.code(index), disassemble(artifact, index)
        yield from function_listing(artifact, code, rows, explain, _numbers)
        yield from section("jumps", index, _jumps(index, rows))
        if artifact.source.text:
            yield from section("debugInfo: positions", index, _positions(artifact.source, index, rows))
        yield from section("debugInfo: variables", index, _variables(code))


def _numbers(code: FunctionCode, row: Row) -> str:
    return " ".join(map(str, code.bytecode[row.pc : row.instruction.next_pc]))


def _jumps(function: int, rows: list[Row]) -> Iterator[Line]:
    """The backpatched jumps: emitting leaves a placeholder for a forward label, and patches it at the label."""
    for row in rows:
        target = row.instruction.target
        if target is not None:
            how = f"was patched to {target}" if target > row.pc else f"is {target}, which was known already"
            pieces = [
                Piece(f"  {row.pc:>6}  "),
                row.pieces[-1][0],
                Piece(f": word {row.instruction.next_pc - 1} {how}"),
            ]
            yield Line("entry", pieces, function, (row.position.start, row.position.end), row.pc)


def _positions(source: Source, function: int, rows: list[Row]) -> Iterator[Line]:
    for row in rows:
        span = row.position.start, row.position.end
        text = f"  {row.pc:>6}  {extent(source, span):<17} {'statement' if row.position.statement else ''}"
        yield Line("entry", commented([Piece(text.rstrip())], snippet(source, span), 39), function, span, row.pc)


def _variables(code: FunctionCode) -> Iterator[Line]:
    for scope in code.debug.scopes:
        for variable in scope.variables:
            location = named_piece("slot" if variable.in_slot else "register", variable.index, variable.name)
            ready = f", ready at {variable.ready_pc}" if variable.ready_pc > scope.start_pc else ""
            facts = f"{variable.kind}, pc {scope.start_pc} up to {scope.end_pc}{ready}"
            pieces = [Piece("    "), location, Piece(f"{' ' * max(20 - len(location.text), 1)}{facts}")]
            declared = variable.declared_at, variable.declared_at + len(variable.name)
            yield Line("entry", pieces, code.info.index, declared if variable.declared_at >= 0 else None)
