"""Enums. A `const enum` is built like any other, for its users may be in other files."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.grammar import expressions, lists, objects, patterns
from glassjs.syntax.state import Parser
from glassjs.syntax.typescript import namespaces

Entry = tuple[ast.Identifier, ast.Node | None, int]  # a member's name, its value and its end


def parse_enum(p: Parser) -> ast.Node:
    start, is_exported = p.start, namespaces.follows_export(p)
    is_const = p.eat("const")
    p.advance()
    name = patterns.parse_binding_name(p)
    if not name:
        return ast.Invalid(start, p.last_end)
    container = namespaces.open_container(p, name, is_exported)
    entries = lists.parse_list(p, "{", _parse_entry)
    namespaces.leave_container(p, container)
    body: list[ast.Node] = []
    previous: tuple[ast.Identifier, ast.Node] | None = None
    for member, written, end in entries:
        value = written or _next_value(container, member, previous)
        container.members.add(member.name)
        body += _define(container, ast.Node(member.start, end), member, value)
        previous = member, value
    declaration = namespaces.declare_container(p, container, start, body)
    if p.ts and is_const:
        p.ts.const_enums.add(declaration)
    return declaration


def _parse_entry(p: Parser) -> Entry:
    key, _ = objects.parse_key(p)
    if type(key) is not ast.Literal:
        p.report(key, "unexpected-token", "The name of an enum member must be a word or a string")
    name = ast.Identifier(key.start, key.end, str(key.value) if type(key) is ast.Literal else "")
    value = expressions.parse_assignment(p) if p.eat("=") else None
    return name, value, max(p.last_end, name.end)


def _next_value(
    container: namespaces.Container, member: ast.Node, previous: tuple[ast.Identifier, ast.Node] | None
) -> ast.Node:
    span = member.start, member.end
    if previous is None:
        return ast.Literal(*span, 0)
    name, value = previous
    if type(value) is ast.Literal and type(value.value) is int and value.value < 2**53 - 1:
        return ast.Literal(*span, value.value + 1)
    return ast.Binary(*span, "+", container.member(ast.Identifier(*span, name.name)), ast.Literal(*span, 1), span[0])


def _define(container: namespaces.Container, place: ast.Node, name: ast.Identifier, value: ast.Node) -> list[ast.Node]:
    """`E.name = value`, and unless the value is a string, `E[value] = "name"` to find the name by."""
    span = place.start, place.end
    forward = namespaces.assign(place, container.member(name), value)
    if type(value) is ast.Literal and type(value.value) is str:
        return [forward]
    by_value = ast.Member(*span, container.object(name), container.member(name), True, False)
    backward = namespaces.assign(place, by_value, ast.Literal(*span, name.name))
    if type(value) is ast.Literal:
        return [forward, backward]
    kind = ast.Unary(*span, "typeof", container.member(name))
    return [
        forward,
        ast.If(*span, ast.Binary(*span, "!==", kind, ast.Literal(*span, "string"), span[0]), backward, None),
    ]
