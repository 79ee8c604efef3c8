"""Finds the uses of some outer names in a piece of tree, leaving out those that an inner declaration hides."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from glassjs.syntax import ast
from glassjs.syntax.grammar.modules import declared_names

Use = tuple[ast.Node, ast.Identifier]  # the node that holds a name, and the name


def find_uses(root: ast.Node, names: Iterable[str]) -> Iterator[Use]:
    pending = [(root, frozenset(names))]
    while pending:
        node, visible = pending.pop()
        if hidden := [name.name for name in _declared_by(node) if name.name in visible]:
            visible = visible.difference(hidden)
        if not visible or type(node) is ast.Import or (type(node) is ast.ExportList and node.source):
            continue
        for child in ast.children(node):
            if type(child) is not ast.Identifier:
                pending.append((child, visible))
            elif child.name in visible:
                yield node, child


def replace_uses(root: ast.Node, names: Iterable[str], replace: Callable[[ast.Identifier], ast.Node]) -> None:
    uses: dict[ast.Node, dict[object, ast.Node]] = {}
    for holder, name in find_uses(root, names):
        uses.setdefault(holder, {})[name] = replace(name)
    for holder, replacements in uses.items():
        fields: tuple[str, ...] = holder.__match_args__
        for field in fields:
            value = getattr(holder, field)
            if type(value) is list:
                value[:] = [replacements.get(item, item) for item in value]
            else:
                setattr(holder, field, replacements.get(value, value))
        if type(holder) is ast.Property:
            holder.shorthand = False


def _declared_by(node: ast.Node) -> list[ast.Identifier]:
    match node:
        case ast.Function():
            bound = [name for pattern in (node.name, *node.parameters) for name in ast.bound_names(pattern)]
            return bound + _hoisted(node.body)
        case ast.Block() | ast.StaticBlock():
            return [name for statement in node.body for name in declared_names(statement)]
        case ast.Switch():
            return [name for case in node.cases for statement in case.body for name in declared_names(statement)]
        case ast.For(init=ast.Node() as head) | ast.ForIn(target=head) | ast.ForOf(target=head):
            return declared_names(head)
        case ast.Catch(parameter=pattern) | ast.Class(name=pattern):
            return ast.bound_names(pattern)
    return []


_HOLD_STATEMENTS = (
    *(ast.Block, ast.If, ast.While, ast.DoWhile, ast.For, ast.ForIn, ast.ForOf),
    *(ast.Labeled, ast.With, ast.Switch, ast.Case, ast.Try, ast.Catch),
)


def _hoisted(body: ast.Node) -> list[ast.Identifier]:
    found, pending = [], [body]
    while pending:
        node = pending.pop()
        if type(node) is ast.VariableDeclaration and node.kind == "var":
            found += declared_names(node)
        elif type(node) in _HOLD_STATEMENTS:
            pending += ast.children(node)
    return found
