"""What TypeScript adds to classes: heritage types, modifiers, index signatures and parameter properties."""

from __future__ import annotations

from glassjs.syntax import ast, extensions
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import KEY_STARTS, words
from glassjs.syntax.typescript import types

_MODIFIERS = words("public protected private readonly override abstract declare static accessor")


def skip_prefixes(p: Parser) -> None:
    """What may stand between `export default` and `class`."""
    extensions.skip_decorators(p)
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
        if p.raw == "accessor":
            message = "'accessor' fields are not supported; write a private field with a getter and a setter"
            extensions.report_unsupported(p, None, "decorator", message)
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


def expand_parameter_properties(p: Parser, constructor: ast.Function) -> list[ast.Field]:
    """Turn `constructor(private x)` into `this.x = x`, as early as `this` exists. Return the fields to declare."""
    assert p.ts
    assert isinstance(constructor.body, ast.Block)
    if constructor.body.start == constructor.body.end:
        return []  # it is missing
    bound = [name for parameter in constructor.parameters for name in ast.bound_names(parameter)]
    properties = [name for name in bound if name in p.ts.parameter_properties]
    body = constructor.body.body
    place = next((index + 1 for index, statement in enumerate(body) if _is_super_call(statement)), 0)
    end = body[place - 1].end if place else constructor.body.start + 1
    body[place:place] = [_assign_property(ast.Identifier(end - 1, end, name.name)) for name in properties]
    return [ast.Field(name.start, name.end, _key(name), None, False, False) for name in properties]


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
