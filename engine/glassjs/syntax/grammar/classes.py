"""Classes and their members."""

from __future__ import annotations

from glassjs.syntax import ast, names
from glassjs.syntax.grammar import calls, expressions, functions, objects, patterns, primaries, statements
from glassjs.syntax.state import Context, Parser, PrivateScope, Scope
from glassjs.syntax.tokens import KEY_STARTS

Member = ast.Method | ast.Field | ast.StaticBlock


def parse_declaration(p: Parser, needs_name: bool = True) -> ast.Node:
    keyword = ast.Node(p.start, p.end)
    definition = parse_class(p)
    if definition.name:
        names.declare(p, definition.name)
    elif needs_name:
        p.report(keyword, "missing-name", "Class declarations require a class name")
        return ast.ExpressionStatement(definition.start, definition.end, definition)
    return ast.ClassDeclaration(definition.start, definition.end, definition)


def parse_class(p: Parser) -> ast.Class:
    start, was_strict = p.start, p.strict
    p.strict = True
    p.advance()
    name = patterns.parse_binding_name(p) if p.kind not in ("extends", "{") else None
    superclass = _parse_superclass(p) if p.eat("extends") else None
    failures = p.failures
    p.private_scopes.append(PrivateScope({}, []))
    members = _parse_members(p, derived=superclass is not None)
    names.leave_class(p, damaged=p.failures > failures)
    p.strict = was_strict
    return ast.Class(start, p.last_end, name, superclass, members)


def _parse_superclass(p: Parser) -> ast.Node:
    start = p.start
    p.descend()
    superclass = calls.parse_chain(p, primaries.parse_primary(p), start)
    p.depth -= 1
    return superclass


def _parse_members(p: Parser, derived: bool) -> list[Member]:
    members: list[Member] = []
    opener = p.open("{")
    while p.kind != "}" and p.kind != "end":
        start = p.start
        if not p.eat(";"):
            members.append(_parse_member(p, derived))
        if p.halted_at:
            from glassjs.syntax.recovery.resume import resume_members

            members += resume_members(p, start)
    constructors = [
        member for member in members if type(member) is ast.Method and member.function.kind == "constructor"
    ]
    for extra in constructors[1:]:
        first = names.first_declared(constructors[0].key)
        p.report(extra.key, "duplicate-constructor", "A class may only have one constructor", first)
    p.close("}", opener)
    return members


def _parse_member(p: Parser, derived: bool) -> Member:
    start = p.start
    static = p.raw == "static" and ((kind := p.peek().kind) in KEY_STARTS or kind in ("*", "{")) and p.eat("static")
    if static and p.kind == "{":
        return _parse_static_block(p, start)
    function_start = p.start
    prefix = objects.parse_method_prefix(p)
    key, computed = _parse_key(p)
    name = key.value if type(key) is ast.Literal and not computed else None
    kind, is_async, is_generator = prefix
    if type(key) is ast.PrivateName:
        names.declare_private(p, key, kind, static)
    if static and name == "prototype":
        p.report(key, "invalid-class-member", "Classes may not have a static property named 'prototype'")
    if p.kind != "(" and prefix is objects.PLAIN:
        if name == "constructor":
            p.report(key, "invalid-class-member", "Classes may not have a field named 'constructor'")
        value = _parse_initializer(p) if p.eat("=") else None
        p.end_statement()
        return ast.Field(start, p.last_end, key, value, computed, static)
    if name == "constructor" and not static:
        if prefix is objects.PLAIN:
            kind = "constructor"
        else:
            p.report(key, "invalid-class-member", "Class constructor may not be an accessor, a generator or async")
    function = functions.parse_method(
        p, function_start, kind, is_async, is_generator, derived and kind == "constructor"
    )
    return ast.Method(start, p.last_end, key, function, computed, static)


def _parse_key(p: Parser) -> tuple[ast.Node, bool]:
    if p.kind != "private":
        return objects.parse_key(p)
    key = ast.PrivateName(p.start, p.end, p.value)
    p.advance()
    return key, False


def _initializer_context(kind: str) -> Context:
    return Context(kind, False, False, True, True, False, False, {})


def _parse_initializer(p: Parser) -> ast.Node:
    outer = p.context
    p.context = _initializer_context("field")
    value = expressions.parse_assignment(p)
    p.context = outer
    return value


def _parse_static_block(p: Parser, start: int) -> ast.StaticBlock:
    outer_context, outer_scope = p.context, p.scope
    p.context, p.scope = _initializer_context("static block"), Scope(outer_scope, True, {})
    block = statements.parse_braces(p)
    p.context, p.scope = outer_context, outer_scope
    return ast.StaticBlock(start, block.end, block.body)
