"""The outline of a source: its functions, its classes and their members, and its variables."""

from __future__ import annotations

from glassjs.analysis.document import Analysis
from glassjs.analysis.listing.lines import Span, snippet
from glassjs.analysis.navigation import is_written_as
from glassjs.record import record
from glassjs.recursion import deep
from glassjs.syntax import ast


@record
class Symbol:
    name: str
    kind: str  # "function", "class", "method", "constructor", "property", "field", "variable" or "constant"
    span: Span
    name_span: Span
    children: list[Symbol]


_METHOD_KINDS = {"constructor": "constructor", "get": "property", "set": "property"}


@deep
def outline(analysis: Analysis) -> list[Symbol]:
    """What an anonymous function declares is listed in its place."""
    symbols: list[Symbol] = []
    pending: list[tuple[ast.Node, list[Symbol]]] = [(analysis.tree.program, symbols)]
    while pending:
        node, siblings = pending.pop()
        if isinstance(node, ast.VariableDeclaration):
            parts = [_add_variables(analysis, node.kind, declarator, siblings) for declarator in node.declarators]
            pending += reversed([(value, inner) for value, inner in parts if value is not None])
            continue
        named = _name_and_kind(node)
        if named is not None and named[0].start < named[0].end and node.start < node.end:  # not made by desugaring
            siblings.append(_symbol(analysis, node, *named))
            siblings = siblings[-1].children
        pending += reversed([(child, siblings) for child in ast.children(node)])
    return symbols


def _name_and_kind(node: ast.Node) -> tuple[ast.Node, str] | None:
    match node:
        case ast.Function(name=ast.Identifier() as name):
            return name, "function"
        case ast.Class(name=ast.Identifier() as name):
            return name, "class"
        case ast.Method():
            return node.key, _METHOD_KINDS.get(node.function.kind, "method")
        case ast.Field():
            return node.key, "field"
        case ast.Property(value=ast.Function() as function):
            return node.key, _METHOD_KINDS.get(function.kind, "method")
        case ast.Assignment(value=ast.Function(name=None) | ast.Class(name=None)):
            return node.target, _kind_of(node.value, "variable")
    return None


def _kind_of(value: ast.Node | None, otherwise: str) -> str:
    return "function" if isinstance(value, ast.Function) else "class" if isinstance(value, ast.Class) else otherwise


def _add_variables(
    analysis: Analysis, keyword: str, declarator: ast.Declarator, siblings: list[Symbol]
) -> tuple[ast.Node | None, list[Symbol]]:
    """Returns the initializer, and where its symbols go."""
    kind, target = "variable" if keyword in ("var", "let") else "constant", declarator.target
    if isinstance(target, ast.Identifier) and is_written_as(analysis, target, target.name):
        siblings.append(_symbol(analysis, declarator, target, _kind_of(declarator.value, kind)))
        return declarator.value, siblings[-1].children
    names = [name for name in ast.bound_names(target) if is_written_as(analysis, name, name.name)]
    siblings += [_symbol(analysis, name, name, kind) for name in names]
    return declarator.value, siblings


def _symbol(analysis: Analysis, node: ast.Node, name: ast.Node, kind: str) -> Symbol:
    whole, name_span = (min(node.start, name.start), max(node.end, name.end)), (name.start, name.end)
    return Symbol(snippet(analysis.source, name_span, 80) or "<anonymous>", kind, whole, name_span, [])
