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
    decorators, p.decorators = p.decorators, None
    start, was_strict = decorators.start if decorators else p.start, p.strict
    p.strict = True
    p.advance()
    is_anonymous = p.kind in ("extends", "{", "<") or (p.ts and p.raw == "implements")
    name = None if is_anonymous else patterns.parse_binding_name(p)
    if p.ts:
        p.ts.skip_type_parameters(p)
    superclass = _parse_superclass(p) if p.eat("extends") else None
    if p.ts:
        p.ts.skip_heritage(p)
    p.private_scopes.append(PrivateScope({}, []))
    members = _parse_members(p, derived=superclass is not None)
    names.leave_class(p)
    p.strict = was_strict
    node = ast.Class(start, p.last_end, name, superclass, members, decorators)
    if p.ts:
        p.ts.finish_class(p, node)
    if any(map(ast.decorators_of, members)):
        from glassjs.syntax.decorators import finish_class

        finish_class(p, node)
    return node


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
        if not p.eat(";") and (member := _parse_member(p, derived)):
            members.append(member)
        if p.halted_at:
            from glassjs.syntax.recovery.resume import resume_members

            members += resume_members(p, start)
    constructors = [item for item in members if type(item) is ast.Method and item.function.kind == "constructor"]
    for extra in constructors[1:]:
        first = names.first_declared(constructors[0].key)
        p.report(extra.key, "duplicate-constructor", "A class may only have one constructor", first)
    p.close("}", opener)
    return members


def _parse_decorated_member(p: Parser, derived: bool) -> Member | None:
    from glassjs.syntax.decorators import decorate_member, parse_decorators

    decorators = parse_decorators(p)
    member = _parse_member(p, derived, is_decorated=True)
    decorate_member(p, member, decorators)
    return member


def _parse_member(p: Parser, derived: bool, is_decorated: bool = False) -> Member | None:
    """None stands for a member that only TypeScript sees."""
    if p.kind == "@":
        return _parse_decorated_member(p, derived)
    start = p.start
    modifiers = p.ts.parse_modifiers(p) if p.ts else _parse_modifiers(p)
    if "static" in modifiers and p.kind == "{":
        return _parse_static_block(p, start)
    if p.ts and p.ts.skip_index_signature(p):
        return None
    member = _parse_field_or_method(p, start, "static" in modifiers, derived)
    is_signature = type(member) is ast.Method and functions.is_signature(member.function)
    if is_signature or "abstract" in modifiers or "declare" in modifiers:
        if not is_decorated or type(member) is not ast.Field:
            return None
        member.is_assigned = True  # so that only its decorators are left
    if "accessor" in modifiers:
        _mark_accessor(p, member)
    if type(member.key) is ast.PrivateName:
        kind = member.function.kind if type(member) is ast.Method else "field"
        names.declare_private(p, member.key, kind, member.static)
    elif not member.computed:
        _check_name(p, member)
    return member


def _parse_modifiers(p: Parser) -> set[str]:
    modifiers = set()
    if p.raw == "static" and ((kind := p.peek().kind) in KEY_STARTS or kind in ("*", "{")):
        modifiers.add("static")
        p.advance()
    if p.raw == "accessor" and (ahead := p.peek()).kind in KEY_STARTS and not ahead.on_new_line():
        modifiers.add("accessor")
        p.advance()
    return modifiers


def _mark_accessor(p: Parser, member: ast.Field | ast.Method) -> None:
    if type(member) is ast.Field:
        member.decorators = ast.Decorators(member.start, member.start, [], "accessor", False, [])
    else:
        p.report(member.key, "invalid-class-member", "Only a field can be an 'accessor'")


def _parse_field_or_method(p: Parser, start: int, static: bool, derived: bool) -> ast.Field | ast.Method:
    function_start = p.start
    prefix = objects.parse_method_prefix(p)
    key, computed = _parse_key(p)
    if p.ts and p.kind in ("?", "!"):
        p.advance()
    if prefix is objects.PLAIN and p.kind != "(" and not (p.ts and p.kind == "<"):
        if p.ts:
            p.ts.skip_field_type(p, key)
        value = _parse_initializer(p) if p.eat("=") else None
        p.end_statement()
        return ast.Field(start, p.last_end, key, value, computed, static)
    kind, is_async, is_generator = prefix
    if prefix is objects.PLAIN and not (static or computed) and _name_of(key) == "constructor":
        kind = "constructor"
    super_call = derived and kind == "constructor"
    function = functions.parse_method(p, function_start, kind, is_async, is_generator, super_call, overloads=True)
    return ast.Method(start, p.last_end, key, function, computed, static)


def _name_of(key: ast.Node) -> object:
    return key.value if type(key) is ast.Literal else None


def _check_name(p: Parser, member: ast.Field | ast.Method) -> None:
    name = _name_of(member.key)
    if name == "prototype" and member.static:
        p.report(member.key, "invalid-class-member", "Classes may not have a static property named 'prototype'")
    elif name == "constructor" and isinstance(member, ast.Field):
        p.report(member.key, "invalid-class-member", "Classes may not have a field named 'constructor'")
    elif name == "constructor" and type(member) is ast.Method and not member.static and member.function.kind != name:
        p.report(member.key, "invalid-class-member", "Class constructor may not be an accessor, a generator or async")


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
