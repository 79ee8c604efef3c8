"""What TypeScript adds to classes: heritage types, modifiers, index signatures and parameter properties."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import KEY_STARTS, words
from glassjs.syntax.typescript import types

_MODIFIERS = words("public protected private readonly override abstract declare static accessor")


def skip_prefixes(p: Parser) -> None:
    """What may stand between `export default` and `class`."""
    if p.raw == "abstract" and p.peek().kind == "class":
        p.advance()


def skip_heritage(p: Parser) -> None:
    """The type arguments of the superclass, and the `implements` clause."""
    if p.kind in ("<", "<<"):
        types.skip_arguments(p)
    if p.eat("implements"):
        types.skip_reference(p)
        while p.eat(","):
            types.skip_reference(p)


def parse_modifiers(p: Parser) -> set[str]:
    modifiers: set[str] = set()
    while p.raw in _MODIFIERS and p.raw not in modifiers:
        ahead = p.peek()
        if not (ahead.kind in KEY_STARTS or ahead.kind in ("*", "{")) or (ahead.on_new_line() and p.raw != "static"):
            break
        modifiers.add(p.raw)
        p.advance()
    return modifiers


def skip_index_signature(p: Parser) -> bool:
    if p.kind != "[" or (ahead := p.peek()).kind != "name" or ahead.peek().kind != ":":
        return False
    types.skip_bracketed_key(p)
    types.skip_annotation(p)
    if not p.eat(","):
        p.end_statement()
    return True


def skip_field_type(p: Parser, key: ast.Node) -> None:
    assert p.ts
    written = types.read_annotation(p)
    if p.options.decorator_metadata:
        p.ts.field_types[key] = written


def finish_class(p: Parser, node: ast.Class) -> None:
    if p.options.legacy_decorators:
        from glassjs.syntax.typescript.legacy_decorators import add_implied

        add_implied(p, node)
    for member in node.members:
        if type(member) is ast.Field and type(member.key) is not ast.PrivateName and p.options.assigns_fields:
            member.is_assigned = True
    for member in node.members:
        if type(member) is ast.Method and member.function.kind == "constructor":
            return _expand_parameter_properties(p, node, member.function)


def _expand_parameter_properties(p: Parser, node: ast.Class, constructor: ast.Function) -> None:
    """Turn `constructor(private x)` into `this.x = x`, as early as `this` exists."""
    assert p.ts
    assert isinstance(constructor.body, ast.Block)
    if constructor.body.start == constructor.body.end:
        return  # the body is missing
    bound = [name for parameter in constructor.parameters for name in ast.bound_names(parameter)]
    properties = [name for name in bound if name in p.ts.parameter_properties]
    body = constructor.body.body
    place = next((index + 1 for index, statement in enumerate(body) if _is_super_call(statement)), 0)
    end = body[place - 1].end if place else constructor.body.start + 1
    added = [_assign_property(ast.Identifier(end - 1, end, name.name)) for name in properties]
    if not p.options.assigns_fields:
        node.members[:0] = [ast.Field(name.start, name.end, _key(name), None, False, False) for name in properties]
    elif added and any(type(member) is ast.Field and not member.static for member in node.members):
        node.has_late_fields = True  # the fields' values may use the parameter properties
        added.append(ast.InitializeFields(end - 1, end))
    body[place:place] = added


def _is_super_call(statement: ast.Node) -> bool:
    match statement:
        case ast.ExpressionStatement(expression=ast.Call(callee=ast.Super())):
            return True
    return False


def _key(name: ast.Identifier) -> ast.Literal:
    return ast.Literal(name.start, name.end, name.name)


def _assign_property(name: ast.Identifier) -> ast.Node:
    span = name.start, name.end
    target = ast.Member(*span, ast.This(*span), _key(name), False, False)
    return ast.ExpressionStatement(*span, ast.Assignment(*span, "=", target, name, span[0]))
