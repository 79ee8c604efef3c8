"""Expressions as error messages and stack traces name them, following V8: `user.greet is not a function`."""

from __future__ import annotations

from glassjs.syntax import ast

_UNNAMED = "(intermediate value)"
_MAX_LINKS = 12


def culprit(node: ast.Node, links: int = _MAX_LINKS) -> str:
    if isinstance(node, ast.Identifier | ast.PrivateName):
        return node.name
    if not links:
        return _UNNAMED
    if isinstance(node, ast.Member):
        holder, key = culprit(node.object, links - 1), node.property
        if isinstance(key, ast.Literal) and type(key.value) is str:
            return f"{holder}{'?.' if node.optional else '.'}{key.value}"
        if not node.computed:
            return f"{holder}.{culprit(key)}"
        return f"{holder}{'?.' if node.optional else ''}[{culprit(key, links // 2)}]"
    if isinstance(node, ast.Call):
        return f"{culprit(node.callee, links - 1)}(...)"
    if isinstance(node, ast.OptionalChain):
        return culprit(node.expression, links)
    if isinstance(node, ast.Literal):
        if type(node.value) is str:
            return f'"{node.value}"'
        return "null" if node.value is None else str(node.value).lower()
    if isinstance(node, ast.Sequence) and len(node.expressions) == 1:
        return culprit(node.expressions[0], links)
    if isinstance(node, ast.Sequence) and len(node.expressions) == 2:
        return f"({culprit(node.expressions[0], links // 2)} , {culprit(node.expressions[1], links // 2)})"
    return "this" if isinstance(node, ast.This) else _UNNAMED


def inferred_name(target: ast.Node) -> str:
    """What to call an anonymous function that is assigned to a property."""
    if not isinstance(target, ast.Member):
        return ""
    return culprit(target).replace(".prototype.", ".").removeprefix("this.").removeprefix(f"{_UNNAMED}.")
