"""Short ways to build the nodes that desugaring adds to a tree. Each takes its span from the node given first."""

from __future__ import annotations

from glassjs.syntax import ast


def name(at: ast.Node, text: str) -> ast.Node:
    return ast.Identifier(at.start, at.end, text)


def literal(at: ast.Node, value: str | int | None) -> ast.Literal:
    return ast.Literal(at.start, at.end, value)


def undefined(at: ast.Node) -> ast.Node:
    return ast.Unary(at.start, at.end, "void", literal(at, 0))


def member(holder: ast.Node, key: str) -> ast.Member:
    return ast.Member(holder.start, holder.end, holder, literal(holder, key), False, False)


def dotted(at: ast.Node, path: str) -> ast.Node:
    first, *keys = path.split(".")
    node = ast.This(at.start, at.end) if first == "this" else name(at, first)
    for key in keys:
        node = member(node, key)
    return node


def data_property(key: str, value: ast.Node) -> ast.Property:
    return ast.Property(value.start, value.end, ast.Literal(value.start, value.start, key), value, "init", False, False)


def named(key: str, value: ast.Node) -> ast.Node:
    """`({ key: value }).key`, which gives an anonymous function or class its name."""
    if not isinstance(value, ast.Function | ast.Class):
        return value
    holder = ast.ObjectLiteral(value.start, value.end, [data_property(key, value)])
    return ast.Member(value.start, value.end, holder, ast.Literal(value.start, value.start, key), False, False)


def call(callee: ast.Node, *arguments: ast.Node) -> ast.Call:
    return ast.Call(callee.start, callee.end, callee, [*arguments], False)


def call_helper(at: ast.Node, helper: str, *arguments: ast.Node) -> ast.Call:
    return call(ast.Helper(at.start, at.end, helper), *arguments)


def require(at: ast.Node, specifier: str) -> ast.Call:
    return call(name(at, "require"), literal(at, specifier))


def assign(target: ast.Node, value: ast.Node) -> ast.Assignment:
    return ast.Assignment(target.start, target.end, "=", target, value, target.start)


def function(kind: str, parameters: list[str], result: ast.Node) -> ast.Function:
    """An arrow, a getter or a setter that returns an expression."""
    names = [name(result, parameter) for parameter in parameters]
    return ast.Function(result.start, result.end, None, names, result, kind, False, False, True)


def declare_var(text: str) -> ast.Node:
    return ast.VariableDeclaration(0, 0, "var", [ast.Declarator(0, 0, ast.Identifier(0, 0, text), None)])
