"""Lowering calls: plain, method, `new`, `super`, `eval`, tagged templates and optional chains."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.bytecode.constants import Tagged
from glassjs.compiler import scopes as names
from glassjs.compiler.builder import Builder, Destination, Lowerings
from glassjs.compiler.call_printer import print_operand
from glassjs.compiler.classes import initialize_fields
from glassjs.compiler.ir import UNDEFINED, Label, Operand, Register
from glassjs.compiler.literals import array_of
from glassjs.compiler.references import reference
from glassjs.compiler.resolver import eval_site, visible_variables
from glassjs.compiler.scope_builder import is_direct_eval
from glassjs.compiler.variables import initialize, read, read_hidden
from glassjs.syntax import ast

_MAX_LISTED = 255  # more arguments are passed in an array


def lower_call(b: Builder, node: ast.Call, dst: Destination) -> Operand:
    if isinstance(node.callee, ast.Super):
        return _lower_super_call(b, node)
    arguments = node.arguments
    if b.is_builtin and isinstance(node.callee, ast.Identifier) and node.callee.name == "$call":
        callee, this = b.operand(arguments[0]), b.operand(arguments[1])
        return _call(b, node, dst, callee, this, arguments[2:])
    callee, found_on = _callee_and_this(b, node.callee)
    if node.optional:
        b.emit(node.callee, "jump_if_nullish", callee, b.chain_exit)
    if is_direct_eval(node):
        site, visible = Tagged("site", eval_site(b.scope)), visible_variables(b.scope)
        operands = callee, found_on or UNDEFINED, array_of(b, node, arguments), site, visible
        return b.compute(node, "call_eval", dst, *operands, operand_text="eval")
    return _call(b, node, dst, callee, found_on, arguments)


def _call(
    b: Builder, node: ast.Call, dst: Destination, callee: Operand, this: Operand | None, arguments: list[ast.Node]
) -> Operand:
    operands: tuple[object, ...]
    if _needs_array(arguments):
        name, operands = "call_spread", (this or UNDEFINED, array_of(b, node, arguments))
    else:
        values = [b.operand(argument) for argument in arguments]
        name, operands = ("call", (values,)) if this is None else ("call_method", (this, values))
    return b.compute(
        node, name, dst, callee, *operands, point=_call_point(node.callee), operand_text=print_operand(node.callee)
    )


def _call_point(callee: ast.Node) -> int:
    """Where V8 says that a call is: at the name that is called, or else at the parenthesis."""
    if isinstance(callee, ast.Sequence) and len(callee.expressions) == 1:  # an import, lowered to CommonJS
        return callee.start
    if isinstance(callee, ast.Member) and not callee.computed:
        return callee.property.start
    return callee.start if isinstance(callee, ast.Identifier) else callee.end


def _needs_array(arguments: list[ast.Node]) -> bool:
    return len(arguments) > _MAX_LISTED or ast.Spread in map(type, arguments)


def _callee_and_this(b: Builder, node: ast.Node) -> tuple[Operand, Operand | None]:
    if type(node) is ast.Identifier or type(node) is ast.Member:
        place = reference(b, node)
        return b.keep(node, place.load()), place.this()
    if isinstance(node, ast.OptionalChain):  # `(a?.b)()` is still a call on `a`
        this = b.move(node, b.temporary(), UNDEFINED)

        def load_both(out: Register) -> Operand:
            callee, found_on = _callee_and_this(b, node.expression)
            b.move(node, this, found_on or UNDEFINED)
            return callee

        return optional_chain(b, node, None, load_both), this
    return b.operand(node), None


def optional_chain(
    b: Builder, node: ast.Node, dst: Destination, lower: Callable[[Register], Operand], otherwise: Operand = UNDEFINED
) -> Register:
    out, short_circuit, end = b.scratch(dst), Label(), Label()
    outer, b.chain_exit = b.chain_exit, short_circuit
    b.move(node, out, lower(out))
    b.chain_exit = outer
    b.emit(node, "jump", end)
    b.place(short_circuit)
    b.move(node, out, otherwise)
    b.place(end)
    return out


def lower_new(b: Builder, node: ast.New, dst: Destination) -> Operand:
    callee, name = b.operand(node.callee), print_operand(node.callee)
    if _needs_array(node.arguments):
        return b.compute(
            node, "construct_spread", dst, callee, callee, array_of(b, node, node.arguments), operand_text=name
        )
    return b.compute(node, "new", dst, callee, [b.operand(argument) for argument in node.arguments], operand_text=name)


def _lower_super_call(b: Builder, node: ast.Call) -> Operand:
    parent = b.compute(node.callee, "get_prototype", None, read_hidden(b, node.callee, names.CALLEE))
    new_target = read_hidden(b, node.callee, names.NEW_TARGET)
    if _needs_array(node.arguments):
        this = b.compute(node, "construct_spread", None, parent, new_target, array_of(b, node, node.arguments))
    else:
        this = b.compute(node, "construct", None, parent, new_target, [b.operand(each) for each in node.arguments])
    variable, _ = b.scope.lookup(names.THIS)
    if variable is not None:
        b.emit(node, "check_unbound", read(b, node, variable, check=False))
        initialize(b, node, variable, this)
    initialize_fields(b, node, this)
    return this


def lower_tagged_template(b: Builder, node: ast.TaggedTemplate, dst: Destination) -> Operand:
    callee, this = _callee_and_this(b, node.tag)
    strings = node.template.strings
    site = Tagged("template", (tuple(text.cooked for text in strings), tuple(text.raw for text in strings), node.end))
    values = [b.compute(node.template, "get_template", None, site), *[b.operand(e) for e in node.template.expressions]]
    point = _call_point(node.tag)
    return b.compute(
        node, "call_method", dst, callee, this or UNDEFINED, values, point=point, operand_text=print_operand(node.tag)
    )


def lower_import_call(b: Builder, node: ast.ImportCall, dst: Destination) -> Operand:
    specifier = b.operand(node.specifier)
    return b.compute(node, "import_call", dst, specifier, b.result(node.options) if node.options else UNDEFINED)


LOWERINGS: Lowerings = {
    ast.Call: lower_call,
    ast.New: lower_new,
    ast.TaggedTemplate: lower_tagged_template,
    ast.ImportCall: lower_import_call,
    ast.OptionalChain: lambda b, node, dst: optional_chain(b, node, dst, lambda out: b.result(node.expression, out)),
}
