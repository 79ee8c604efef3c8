"""Lowering decorators. The class is built as usual, and a helper written in JavaScript applies them.

Standard decorators are evaluated in source order and collected in the class's `DECORATION` object, which calls them
once all methods are defined. TypeScript's legacy decorators are evaluated and called after the class is complete.
"""

from __future__ import annotations

from collections.abc import Sequence

from glassjs.compiler.builder import Builder
from glassjs.compiler.ir import UNDEFINED, Const, Operand, Register
from glassjs.compiler.references import reference
from glassjs.compiler.variables import make_closure, read_hidden
from glassjs.syntax import ast


def is_standard(node: ast.Class | ast.Method | ast.Field) -> bool:
    return node.decorators is not None and not node.decorators.is_legacy


def evaluate(b: Builder, node: ast.Decorators) -> Register:
    """An array that holds each decorator, followed by the `this` to call it with."""
    values: list[Operand] = []
    for expression in node.expressions:
        if isinstance(expression, ast.Member) and not node.is_legacy:
            place = reference(b, expression)
            pair = place.load(), place.this() or UNDEFINED
        else:
            pair = b.result(expression), UNDEFINED
        values += [value if isinstance(value, Const) else b.move(expression, b.temporary(), value) for value in pair]
    return b.compute(node, "new_array", None, values)


def call_helper(b: Builder, at: ast.Node, name: str, arguments: Sequence[Operand]) -> Register:
    return b.compute(at, "call", None, b.compute(at, "load_helper", None, name), [*arguments])


def call_decoration(b: Builder, at: ast.Node, method: str, *arguments: Operand) -> Register:
    """Call a method of the object that `begin_decoration.js` makes."""
    decoration = read_hidden(b, at, ast.DECORATION)
    function = b.compute(at, "get_property", None, decoration, method)
    return b.compute(at, "call", None, function, [*arguments])


def add_member(b: Builder, member: ast.Method | ast.Field, key: Operand, decorators: Operand) -> None:
    node = member.decorators
    assert node is not None
    private: Operand = UNDEFINED
    if isinstance(member.key, ast.PrivateName):
        key = Const(member.key.name)
        private = b.compute(node, "new_array", None, [make_closure(b, each, None) for each in node.functions])
    call_decoration(b, node, "add", Const(node.start), Const(node.kind), key, Const(member.static), decorators, private)


def apply_legacy(
    b: Builder, node: ast.Class, constructor: Operand, prototype: Operand, keys: dict[ast.Method | ast.Field, Operand]
) -> Operand:
    """Apply the decorators of instance members, static members and the class. Returns what replaces the class."""
    for member in sorted(keys, key=lambda member: member.static):
        if member.decorators is not None and not isinstance(member.key, ast.PrivateName):
            target, has_descriptor = constructor if member.static else prototype, isinstance(member, ast.Method)
            arguments = evaluate(b, member.decorators), target, keys[member], Const(has_descriptor)
            call_helper(b, member.decorators, "applyLegacyDecorators", arguments)
    if node.decorators is None or not node.decorators.expressions:
        return constructor
    return call_helper(b, node.decorators, "applyLegacyDecorators", (evaluate(b, node.decorators), constructor))
