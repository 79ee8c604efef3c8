"""Lowering operators, assignments and conditions."""

from __future__ import annotations

from itertools import groupby

from glassjs.bytecode.constants import NULL, Tagged
from glassjs.bytecode.opcodes import BINARY_OPERATORS
from glassjs.compiler import scopes as names
from glassjs.compiler.builder import Builder, Destination, Lowerings
from glassjs.compiler.calls import optional_chain
from glassjs.compiler.ir import UNDEFINED, Const, Label, Operand
from glassjs.compiler.patterns import destructure
from glassjs.compiler.references import Name, reference
from glassjs.compiler.variables import read_hidden, read_name
from glassjs.syntax import ast

_UNARY_OPERATORS = {"-": "negate", "+": "to_number", "!": "not", "~": "bit_not", "typeof": "typeof"}
_SHORT_CIRCUITS = {"&&": "jump_if_false", "||": "jump_if_true", "??": "jump_unless_nullish"}


def effect(b: Builder, node: ast.Node) -> None:
    """Lower an expression for its side effects alone."""
    if isinstance(node, ast.Update):
        b.result(ast.Update(node.start, node.end, node.operator, True, node.argument))
    elif isinstance(node, ast.Sequence):
        for expression in node.expressions:
            effect(b, expression)
    elif isinstance(node, ast.Logical) and node.operator != "??":
        end = Label()
        branch(b, node.left, node.operator == "||", end)
        effect(b, node.right)
        b.place(end)
    else:
        b.result(node)


def branch(b: Builder, test: ast.Node, when: bool, target: Label) -> None:
    """Jump if a condition is truthy, or if it is falsy; else fall through. `!`, `&&` and `||` need no values."""
    pending: list[Label | tuple[ast.Node, bool, Label]] = [(test, when, target)]
    while pending:
        item = pending.pop()
        if isinstance(item, Label):
            b.place(item)
            continue
        node, when, target = item
        if isinstance(node, ast.Unary) and node.operator == "!":
            pending.append((node.argument, not when, target))
        elif isinstance(node, ast.Logical) and node.operator != "??":
            decides, skip = node.operator == "||", Label()
            pending += skip, (node.right, when, target), (node.left, decides, target if decides == when else skip)
        else:
            b.emit(node, "jump_if_true" if when else "jump_if_false", b.result(node), target)


def lower_identifier(b: Builder, node: ast.Identifier, dst: Destination) -> Operand:
    variable, objects = b.scope.lookup(node.name)
    return Name(b, node).load(dst) if objects else read_name(b, node, variable, dst)


def lower_binary(b: Builder, node: ast.Binary, dst: Destination) -> Operand:
    chain = [node]  # a long one leans left, and is walked without recursion
    while isinstance(chain[-1].left, ast.Binary):
        chain.append(chain[-1].left)
    first = chain[-1].left
    value = b.operand(first)
    for link in reversed(chain):
        name = "has_private" if isinstance(link.left, ast.PrivateName) else BINARY_OPERATORS[link.operator]
        right = b.result(link.right)
        value = b.compute(link, name, dst if link is node else None, value, right, point=link.operator_start)
    return value


def lower_logical(b: Builder, node: ast.Logical, dst: Destination) -> Operand:
    chain = [node]
    while isinstance(chain[-1].left, ast.Logical):
        chain.append(chain[-1].left)
    out = b.into(chain[-1].left, b.scratch(dst))
    for _, run in groupby(reversed(chain), key=lambda link: link.operator):
        end = Label()  # a value that decides one `||` decides all those that follow it
        for link in run:
            b.emit(link, _SHORT_CIRCUITS[link.operator], out, end)
            b.into(link.right, out)
        b.place(end)
    return out


def lower_conditional(b: Builder, node: ast.Conditional, dst: Destination) -> Operand:
    out, otherwise, end = dst or b.temporary(), Label(), Label()
    branch(b, node.test, False, otherwise)
    b.into(node.consequent, out)
    b.emit(node, "jump", end)
    b.place(otherwise)
    b.into(node.alternate, out)
    b.place(end)
    return out


def lower_sequence(b: Builder, node: ast.Sequence, dst: Destination) -> Operand:
    for expression in node.expressions[:-1]:
        effect(b, expression)
    return b.result(node.expressions[-1], dst)


def lower_unary(b: Builder, node: ast.Unary, dst: Destination) -> Operand:
    argument = node.argument
    if node.operator == "void":
        effect(b, argument)
        return UNDEFINED
    if node.operator == "delete":
        if isinstance(argument, ast.OptionalChain):
            return optional_chain(b, node, dst, lambda out: _delete(b, node, argument.expression, out), Const(True))
        return _delete(b, node, argument, dst)
    if node.operator == "typeof" and isinstance(argument, ast.Identifier):
        return b.compute(node, "typeof", dst, Name(b, argument).load(for_typeof=True))
    return b.compute(node, _UNARY_OPERATORS[node.operator], dst, b.result(argument))


def _delete(b: Builder, node: ast.Node, argument: ast.Node, dst: Destination) -> Operand:
    if isinstance(argument, ast.Identifier | ast.Member):
        return reference(b, argument).delete(node, dst)
    effect(b, argument)
    return Const(True)


def lower_update(b: Builder, node: ast.Update, dst: Destination) -> Operand:
    place = reference(b, node.argument)
    place.settle_key()
    old = place.load()
    if not node.prefix:
        old = b.compute(node, "to_numeric", b.scratch(dst), old)
    new = b.compute(node, "increment" if node.operator == "++" else "decrement", place.register, old)
    place.store(node, new)
    return new if node.prefix else old


def lower_assignment(b: Builder, node: ast.Assignment, dst: Destination) -> Operand:
    if isinstance(node.target, ast.ArrayPattern | ast.ObjectPattern):
        whole = b.into(node.value, b.scratch(dst))
        destructure(b, node.target, whole, declares=False, origin=node.value)
        return whole
    place, operator = reference(b, node.target), node.operator[:-1]
    if not operator:
        value = b.result(node.value, place.register)
        place.store(node, value, node.operator_start)
        return value
    place.settle_key()
    if operator in _SHORT_CIRCUITS:
        out, end = b.scratch(dst), Label()
        b.move(node.target, out, place.load(out))
        b.emit(node, _SHORT_CIRCUITS[operator], out, end)
        place.store(node, b.into(node.value, out), node.operator_start)
        b.place(end)
        return out
    old = b.keep(node.target, place.load())
    right = b.result(node.value)
    new = b.compute(node, BINARY_OPERATORS[operator], place.register, old, right, point=node.operator_start)
    place.store(node, new, node.operator_start)
    return new


def lower_invalid(b: Builder, node: ast.Node, dst: Destination = None) -> Operand:
    """Only an editor lowers a source with errors, to show the parts that are intact."""
    b.throw_error(node, "SyntaxError", "This part of the source has an error")
    return UNDEFINED


LOWERINGS: Lowerings = {
    ast.Literal: lambda b, node, dst: Const(NULL if node.value is None else node.value),
    ast.BigIntLiteral: lambda b, node, dst: Const(Tagged("bigint", node.value)),
    ast.Identifier: lower_identifier,
    ast.Member: lambda b, node, dst: reference(b, node).load(dst),
    ast.PrivateName: lambda b, node, dst: read_hidden(b, node, node.name, dst),
    ast.This: lambda b, node, dst: read_hidden(b, node, names.THIS, dst),
    ast.NewTarget: lambda b, node, dst: read_hidden(b, node, names.NEW_TARGET, dst),
    ast.ImportMeta: lambda b, node, dst: b.compute(node, "import_meta", dst),
    ast.Helper: lambda b, node, dst: b.compute(node, "load_helper", dst, node.name),
    ast.Binary: lower_binary,
    ast.Logical: lower_logical,
    ast.Conditional: lower_conditional,
    ast.Sequence: lower_sequence,
    ast.Unary: lower_unary,
    ast.Update: lower_update,
    ast.Assignment: lower_assignment,
    **dict.fromkeys((ast.Invalid, ast.Super, ast.Spread, ast.ArrayPattern, ast.ObjectPattern), lower_invalid),
    **dict.fromkeys((ast.Default, ast.Rest), lower_invalid),
}
