"""Lowering array, object, template and regular expression literals."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import takewhile

from glassjs.bytecode.constants import Tagged
from glassjs.compiler.builder import Builder, Destination, Lowerings
from glassjs.compiler.call_printer import print_operand
from glassjs.compiler.classes import define_method, member_key, member_value
from glassjs.compiler.ir import EMPTY, Const, Operand, Register
from glassjs.compiler.variables import enter_scope, initialize, leave_scope, make_closure
from glassjs.syntax import ast

_BATCH = 64  # values that one instruction collects, and so the most registers that a literal ties up


def array_of(b: Builder, node: ast.Node, elements: Sequence[ast.Node | None], dst: Destination = None) -> Register:
    first = _batch(b, elements, 0)
    if len(first) == len(elements):
        return b.compute(node, "new_array", dst, first)
    array = b.compute(node, "new_array", b.scratch(dst), first)
    index = len(first)
    while index < len(elements):
        element = elements[index]
        if isinstance(element, ast.Spread):
            b.emit(
                element,
                "append_spread",
                array,
                b.result(element.argument),
                operand_text=print_operand(element.argument),
            )
            index += 1
        else:
            values = _batch(b, elements, index)
            b.emit(node, "append", array, values)
            index += len(values)
    return array


def _batch(b: Builder, elements: Sequence[ast.Node | None], start: int) -> list[Operand]:
    plain = takewhile(lambda element: not isinstance(element, ast.Spread), elements[start : start + _BATCH])
    return [EMPTY if element is None else b.operand(element) for element in plain]


def lower_object(b: Builder, node: ast.ObjectLiteral, dst: Destination) -> Operand:
    """The plain members at the front are collected and made in one go; the others are added one by one."""
    scope = b.resolution.scope_of.get(node)
    home = scope.variables.get("%object") if scope else None
    if scope is not None:
        enter_scope(b, scope, node)
    keys, values = [], []
    for member in node.properties[:_BATCH]:
        if isinstance(member, ast.Spread) or member.kind not in ("init", "method") or not _has_plain_key(member):
            break
        key = member_key(b, member)
        assert isinstance(key, Const)
        keys.append(key.value)
        values.append(b.keep(member, member_value(b, member, key)))
    rest = node.properties[len(keys) :]
    result = b.compute(node, "new_object", b.scratch(dst) if rest else dst, Tagged("keys", tuple(keys)), values)
    if home is not None:
        initialize(b, node, home, result)
    for member in rest:
        _add_member(b, result, member)
    if scope is not None:
        leave_scope(b)
    return result


def _has_plain_key(member: ast.Property) -> bool:
    return not member.computed and isinstance(member.key, ast.Literal)


def _add_member(b: Builder, target: Register, member: ast.Property | ast.Spread) -> None:
    if isinstance(member, ast.Spread):
        b.emit(member, "copy_properties", target, b.result(member.argument), [])
    elif member.kind == "proto":
        b.emit(member, "set_prototype", target, b.result(member.value))
    elif member.kind != "init" and isinstance(member.value, ast.Function):
        define_method(b, target, member, member.value, enumerable=True)
    else:
        key = member_key(b, member)
        b.emit(member, "define_field", target, key, member_value(b, member, key))


def lower_template(b: Builder, node: ast.TemplateLiteral, dst: Destination) -> Operand:
    parts: list[Operand] = []
    for index, text in enumerate(node.strings):
        if text.cooked:
            parts.append(Const(text.cooked))
        if index < len(node.expressions):
            expression = node.expressions[index]
            value = b.result(expression)
            is_last = index == len(node.expressions) - 1  # any other is converted before the next is evaluated
            parts.append(value if is_last else b.compute(expression, "to_string", None, value))
    return b.compute(node, "concat", dst, parts) if node.expressions else Const(node.strings[0].cooked)


LOWERINGS: Lowerings = {
    ast.ArrayLiteral: lambda b, node, dst: array_of(b, node, node.elements, dst),
    ast.ObjectLiteral: lower_object,
    ast.TemplateLiteral: lower_template,
    ast.RegExpLiteral: lambda b, node, dst: b.compute(
        node, "new_regexp", dst, Tagged("regexp", (node.pattern, node.flags))
    ),
    ast.Function: make_closure,
}
