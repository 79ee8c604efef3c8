"""The call printer: expressions as error messages name them, following V8: `user.greet is not a function`."""

from __future__ import annotations

from glassjs.syntax import ast

_UNNAMED = "(intermediate value)"
_MAX_LINKS = 12


def print_operand(node: ast.Node, links: int = _MAX_LINKS) -> str:
    if type(node) is ast.Identifier or type(node) is ast.PrivateName:
        return node.name
    if not links:
        return _UNNAMED
    if isinstance(node, ast.Member):
        holder, key = print_operand(node.object, links - 1), node.property
        if isinstance(key, ast.Literal) and type(key.value) is str:
            return f"{holder}{'?.' if node.optional else '.'}{key.value}"
        if not node.computed:
            return f"{holder}.{print_operand(key)}"
        return f"{holder}{'?.' if node.optional else ''}[{print_operand(key, links // 2)}]"
    if isinstance(node, ast.Call):
        return f"{print_operand(node.callee, links - 1)}(...)"
    if isinstance(node, ast.OptionalChain):
        return print_operand(node.expression, links)
    if isinstance(node, ast.Literal):
        if type(node.value) is str:
            return f'"{node.value}"'
        return "null" if node.value is None else str(node.value).lower()
    if isinstance(node, ast.Sequence) and len(node.expressions) == 1:
        return print_operand(node.expressions[0], links)
    if isinstance(node, ast.Sequence) and len(node.expressions) == 2:
        return f"({print_operand(node.expressions[0], links // 2)} , {print_operand(node.expressions[1], links // 2)})"
    return "this" if isinstance(node, ast.This) else _UNNAMED


def inferred_name(target: ast.Node) -> str:
    """What to call an anonymous function that is assigned to a property."""
    if not isinstance(target, ast.Member):
        return ""
    return print_operand(target).replace(".prototype.", ".").removeprefix("this.").removeprefix(f"{_UNNAMED}.")
