"""The tokens and the syntax tree."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum

from glassjs.analysis.listing.lines import Line, Span, clip, commented, dim, extent, indentation, place
from glassjs.bytecode.constants import NULL, Tagged
from glassjs.bytecode.disassembler import Piece, constant_piece, printable
from glassjs.syntax import ast
from glassjs.syntax.source import Source
from glassjs.syntax.tokens import KEYWORDS, PUNCTUATORS, Token

_TOKEN_ROLES = {
    "keyword": "opcode",
    "string": "string",
    "template": "string",
    "number": "constant",
    "regex": "constant",
}
_UNSHOWN_FIELDS = "start", "end", "operator_start"


def token_listing(source: Source, tokens: Iterable[Token]) -> Iterator[Line]:
    for token in tokens:
        kind = "keyword" if token.kind in KEYWORDS else "punctuator" if token.kind in PUNCTUATORS else token.kind
        text = source.text[token.start : token.end].replace("\r\n", "\n")
        pieces = [
            dim(f"{place(source, token.start):>9}  "),
            Piece(f"{kind:<12}"),
            Piece(printable(clip(text, 72)), _TOKEN_ROLES.get(kind, "source")),
        ]
        yield Line("entry", pieces, span=(token.start, token.end), source_line=source.line_of(token.start))


def tree_listing(source: Source, roots: list[ast.Node]) -> Iterator[Line]:
    pending: list[tuple[int, str, ast.Node | None]] = [(0, "", root) for root in reversed(roots)]
    while pending:
        depth, field, node = pending.pop()
        lead = [indentation(depth), dim(f"{field}: " if field else "")]
        if node is None:
            yield Line("entry", [*lead, Piece("(hole)")], depth=depth)
            continue
        span: Span = node.start, node.end
        pieces = commented([*lead, Piece(type(node).__name__, "opcode"), *_attributes(node)], extent(source, span))
        yield Line("entry", pieces, span=span, source_line=source.line_of(node.start), depth=depth)
        pending += reversed([(depth + 1, name, child) for name, child in _branches(node)])


def _fields(node: ast.Node) -> list[tuple[str, object]]:
    names: tuple[str, ...] = node.__match_args__
    return [(name, getattr(node, name)) for name in names if name not in _UNSHOWN_FIELDS]


def _branches(node: ast.Node) -> Iterator[tuple[str, ast.Node | None]]:
    for name, value in _fields(node):
        if isinstance(value, ast.Node):
            yield name, value
        elif isinstance(value, list) and not isinstance(node, ast.ModuleSpecifier):
            yield from ((f"{name}[{index}]", item) for index, item in enumerate(value))


def _attributes(node: ast.Node) -> Iterator[Piece]:
    """A node's fields other than child nodes: a literal's value, a name, an operator, and the flags that are set."""
    if isinstance(node, ast.Literal | ast.BigIntLiteral):
        value = Tagged("bigint", node.value) if isinstance(node, ast.BigIntLiteral) else node.value
        yield from (Piece(" "), constant_piece(NULL if value is None else value))
        return
    for name, field in _fields(node):
        if field is True:
            yield Piece(f" {name.removeprefix('is_')}")
        elif isinstance(field, Enum):
            yield Piece(f" {field.value}")
        elif isinstance(field, str) and name in ("name", "operator", "kind", "label"):
            yield Piece(f" {printable(field)}", "source")
        elif isinstance(field, str):
            yield from (Piece(f" {name}="), constant_piece(field))
        elif isinstance(field, list) and isinstance(node, ast.ModuleSpecifier):
            for key, text in field:
                yield from (Piece(f" with {printable(key)}="), constant_piece(text))
