"""The bytecode listing. It needs nothing but the artifact."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from glassjs.analysis.listing.interleaving import Interleaver
from glassjs.analysis.listing.lines import (
    Line,
    blank,
    commented,
    count,
    dim,
    header,
    in_words,
    instruction_pieces,
    label_column,
    section,
)
from glassjs.bytecode.artifact import FunctionCode, ProgramArtifact
from glassjs.bytecode.disassembler import Piece, Row, constant_piece, disassemble, named_piece, separated

Beside: TypeAlias = Callable[[FunctionCode, Row], str]  # an extra column, such as the instruction's bytes

_BESIDE_WIDTH = 20
_TABLE_WIDTH = 100


def bytecode_listing(
    artifact: ProgramArtifact, indices: Iterable[int], *, explain: bool = False, beside: Beside | None = None
) -> Iterator[Line]:
    for number, index in enumerate(indices):
        if number:
            yield blank()
        yield from function_listing(artifact, artifact.code(index), disassemble(artifact, index), explain, beside)


def function_listing(
    artifact: ProgramArtifact, code: FunctionCode, rows: list[Row], explain: bool, beside: Beside | None
) -> Iterator[Line]:
    index = code.info.index
    yield header(artifact.source, code.info, size_facts(code, len(rows)))
    interleaver = Interleaver(artifact.source, index)
    for row in rows:
        yield from interleaver.before(row.position, row.instruction.opcode)
        line = _instruction(index, row, explain, f"{beside(code, row):<{_BESIDE_WIDTH}}  " if beside else "")
        line.source_line = interleaver.line
        yield line
    yield from _tables(code, rows)


def size_facts(code: FunctionCode, instructions: int) -> list[str]:
    facts = [count(instructions, "instruction"), count(code.register_count, "register")]
    return [*facts, count(len(code.slots), "slot")] if code.slots else facts


def _instruction(function: int, row: Row, explain: bool, extra: str) -> Line:
    opcode, target = row.instruction.opcode, row.instruction.target
    meaning = in_words(opcode, row.pieces)
    pieces = [label_column(row.label), dim(f" {row.pc:>4}  {extra}"), *instruction_pieces(opcode, row.pieces)]
    comment = meaning if explain else "" if target is None else f"{'' if target > row.pc else 'back '}to {target}"
    span = row.position.start, row.position.end
    label = row.pc if row.label else -1
    return Line("instruction", commented(pieces, comment), function, span, row.pc, label, meaning=meaning)


def _tables(code: FunctionCode, rows: list[Row]) -> Iterator[Line]:
    index = code.info.index
    captures = [[named_piece("slot", slot, name)] for slot, name in enumerate(code.info.captures)]
    constants = [[dim(f"[{number}] "), constant_piece(value)] for number, value in enumerate(code.constants)]
    lines = [
        *_flowed("captures" if code.info.parent >= 0 else "linked", index, captures),
        *_flowed("constants", index, constants),
    ]
    yield from [blank(), *lines] if lines else ()
    yield from section("handlers", index, _handlers(code, rows))


def _flowed(title: str, function: int, items: list[list[Piece]]) -> Iterator[Line]:
    """Short items after a title, as many to a line as fit."""
    filled: list[list[list[Piece]]] = []
    room = 0
    for item in items:
        width = sum(len(piece.text) for piece in item) + 2
        if width > room:
            filled.append([])
            room = _TABLE_WIDTH
        filled[-1].append(item)
        room -= width
    for number, group in enumerate(filled):
        lead = Piece(f"  {'' if number else title:<11}", "heading")
        yield Line("entry" if number else "section", [lead, *separated(group)], function)


def _handlers(code: FunctionCode, rows: list[Row]) -> Iterator[Line]:
    labels = {row.pc: row.label for row in rows if row.label}
    for handler in code.handlers:
        pieces = [
            Piece(f"    {handler.kind:<9}pc {handler.start} up to {handler.end} throws to "),
            Piece(labels[handler.target], "label", handler.target),
            Piece(", in "),
            named_piece("register", handler.register, ""),
        ]
        yield Line("entry", pieces, code.info.index)
