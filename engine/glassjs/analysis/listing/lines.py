"""The lines that listings are made of."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeAlias

from glassjs.bytecode.artifact import FunctionInfo
from glassjs.bytecode.disassembler import MNEMONIC_WIDTH, Piece, explain, joined, printable, separated
from glassjs.bytecode.opcodes import Opcode
from glassjs.record import record
from glassjs.syntax.excerpt import visible
from glassjs.syntax.source import Source

Span: TypeAlias = tuple[int, int]

_COMMENT_COLUMN = 62
_DEEPEST_INDENT = 40


class ListingError(Exception):
    """There is nothing to show. The message says why."""


@record
class Line:
    kind: str  # "header", "source", "instruction", "section", "entry" or "blank"
    pieces: list[Piece]
    function: int = -1
    span: Span | None = None
    pc: int = -1
    label: int = -1  # the index of the label pieces that lead here
    source_line: int = -1  # the source line that this line is listed under
    meaning: str = ""
    depth: int = -1  # in a listing of a tree
    change: str = ""  # in a diff: "added" or "removed"
    pass_name: str = ""  # the pass whose diff it is part of

    @property
    def text(self) -> str:
        return joined(self.pieces)


def blank() -> Line:
    return Line("blank", [])


def dim(text: str) -> Piece:
    return Piece(text, "comment")


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def place(source: Source, offset: int) -> str:
    return "{}:{}".format(*source.position(offset))


def extent(source: Source, span: Span) -> str:
    return f"{place(source, span[0])}-{place(source, span[1])}"


def snippet(source: Source, span: Span, width: int = 48) -> str:
    """The beginning of a piece of source, on one line."""
    start, end = span
    text = source.text[start : min(end, start + 4 * width)].replace("\r\n", "\n")
    return clip(visible(" ".join(text.split())), width)


def indentation(depth: int) -> Piece:
    """Past some depth a number stands for the spaces; otherwise a long chain would take quadratic space."""
    return Piece("  " * depth) if depth <= _DEEPEST_INDENT else dim(f"{'  ' * _DEEPEST_INDENT}[{depth}] ")


def commented(pieces: list[Piece], comment: str, column: int = _COMMENT_COLUMN) -> list[Piece]:
    if not comment:
        return pieces
    return [*pieces, Piece(" " * max(column - sum(len(piece.text) for piece in pieces), 2)), dim(f"; {comment}")]


def header(source: Source, info: FunctionInfo, facts: Sequence[str] = ()) -> Line:
    keyword = f"{'async ' if info.is_async else ''}function{'*' if info.is_generator else ''}"
    name, line, _ = source.place(info.start)
    file = "" if name == source.name else f" of {visible(os.path.basename(name))}"
    where = [f"line {line}{file}"] if info.parent >= 0 and source.text else []
    title = [Piece(f"{keyword} #{info.index} {printable(info.title)}", "heading")]
    return Line("header", commented(title, ", ".join([*where, *facts]), 0), info.index, (info.start, info.end))


def instruction_pieces(opcode: Opcode, operands: list[list[Piece]]) -> list[Piece]:
    if not operands:
        return [Piece(opcode.name, "opcode")]
    gap = " " * max(MNEMONIC_WIDTH + 1 - len(opcode.name), 1)
    return [Piece(opcode.name, "opcode"), Piece(gap), *separated(operands)]


def label_column(label: str) -> Piece:
    return Piece(f"{label}:".rjust(11), "heading") if label else Piece(" " * 11)


def in_words(opcode: Opcode, operands: list[list[Piece]]) -> str:
    """What an instruction does, with variables and functions called by their names alone."""

    def word(piece: Piece) -> str:
        return piece.text.split(":", 1)[-1] if piece.index >= 0 else piece.text

    return explain(opcode, ["".join(map(word, pieces)) for pieces in operands])


def section(title: str, function: int, entries: Iterable[Line]) -> Iterator[Line]:
    """A section's lines, or none if it has no entries."""
    for number, line in enumerate(entries):
        if number == 0:
            yield blank()
            yield Line("section", [Piece(f"  {title}", "heading")], function)
        yield line


def link_targets(lines: list[Line]) -> dict[tuple[int, int], int]:
    """Where operands lead: the line number by (function, label), and that of a header by (function, -1)."""
    return {
        (line.function, line.label): number
        for number, line in enumerate(lines)
        if line.label >= 0 or line.kind == "header"
    }
