"""Patterns: parsed directly in declarations, and by the cover grammar from expressions when `=` or `=>` follows."""

from __future__ import annotations

from glassjs.syntax import ast, names
from glassjs.syntax.grammar import expressions, lists, objects
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import KEYWORDS, PROPERTY_NAMES

_REST_NOT_LAST = "Rest element must be last element, with no comma after it"
_OBJECT_REST = "'...' in an object pattern must be followed by a name, not by a pattern"


def parse_binding_name(p: Parser) -> ast.Identifier | None:
    if p.kind != "name":
        is_keyword = p.kind in KEYWORDS and not p.on_new_line()
        p.unexpected(f"a name; '{p.raw}' is a reserved word" if is_keyword else "a name")
        return None
    node = ast.Identifier(p.start, p.end, p.value)
    if p.value in names.RESTRICTED:
        names.check_binding(p, node)
    p.advance()
    return node


def parse_binding(p: Parser) -> ast.Node:
    start = p.start
    if p.kind == "[":
        elements = lists.parse_list(p, "[", _parse_element_or_hole)
        return ast.ArrayPattern(start, p.last_end, elements)
    if p.kind == "{":
        properties = lists.parse_list(p, "{", _parse_property)
        return ast.ObjectPattern(start, p.last_end, properties)
    return parse_binding_name(p) or ast.Invalid(start, start)


def parse_element(p: Parser) -> ast.Node:
    """A parameter or an element of an array pattern."""
    if p.kind == "...":
        return _parse_rest(p)
    target = parse_binding(p)
    return parse_default(p, target) if p.kind == "=" else target


def _parse_element_or_hole(p: Parser) -> ast.Node | None:
    return None if p.kind == "," else parse_element(p)


def parse_default(p: Parser, target: ast.Node) -> ast.Node:
    if not p.eat("="):
        return target
    value = expressions.parse_assignment(p)
    return ast.Default(target.start, p.last_end, target, value)


def _parse_rest(p: Parser) -> ast.Rest:
    start = p.start
    p.advance()
    return finish_rest(p, start, parse_binding(p))


def finish_rest(p: Parser, start: int, target: ast.Node) -> ast.Rest:
    node = ast.Rest(start, p.last_end, target)
    if p.kind == ",":
        p.report(node, "invalid-rest", _REST_NOT_LAST)
    return node


def _parse_property(p: Parser) -> ast.Property | ast.Rest:
    if p.kind == "...":
        return _check_object_rest(p, _parse_rest(p))
    start = p.start
    is_word = p.kind in PROPERTY_NAMES
    key, computed = objects.parse_key(p)
    shorthand = is_word and p.kind != ":"
    target: ast.Node
    if shorthand:
        target = objects.shorthand_name(key)
        names.check_binding(p, target)
    else:
        p.expect(":")
        target = parse_binding(p)
    value = parse_default(p, target)
    return ast.Property(start, p.last_end, key, value, "init", computed, shorthand)


def _check_object_rest(p: Parser, rest: ast.Rest) -> ast.Rest:
    if type(rest.target) in (ast.ArrayPattern, ast.ObjectPattern):
        rest.target = p.report(rest.target, "invalid-rest", _OBJECT_REST)
    return rest


# From expressions to patterns


def to_simple_target(p: Parser, node: ast.Node, where: str, allow_call: bool = True) -> ast.Node:
    """Check that an expression is a valid simple assignment target."""
    if type(node) is ast.Identifier:
        names.check_writable(p, node)
        return node
    if type(node) is ast.Member or type(node) is ast.Invalid:
        return node
    if type(node) is ast.Call and allow_call and not p.strict and type(node.callee) is not ast.Super:
        return node
    return _refuse(p, node, f"Invalid left-hand side {where}: only a variable or a property can be assigned to")


def to_target(p: Parser, node: ast.Node, where: str) -> ast.Node:
    """Convert what stands before the `=` of an assignment, or the `in` or `of` of a loop, to a target."""
    if type(node) is ast.ArrayLiteral or type(node) is ast.ObjectLiteral:
        return _to_pattern(p, node, binding=False)
    return to_simple_target(p, node, where)


def to_element(p: Parser, node: ast.Node, binding: bool) -> ast.Node:
    """A parameter of an arrow (a binding), or an element of a pattern."""
    if type(node) is ast.Spread:
        return _to_rest(p, node, binding)
    if type(node) is ast.Assignment and node.operator == "=" and node not in p.parenthesized:
        return ast.Default(node.start, node.end, _to_pattern(p, node.target, binding), node.value)
    return _to_pattern(p, node, binding)


def _to_rest(p: Parser, node: ast.Spread, binding: bool) -> ast.Rest:
    if node in p.before_comma:
        p.report(node, "invalid-rest", _REST_NOT_LAST)
    return ast.Rest(node.start, node.end, _to_pattern(p, node.argument, binding))


def _to_pattern(p: Parser, node: ast.Node, binding: bool) -> ast.Node:
    is_bare = node not in p.parenthesized
    match node:
        case ast.Identifier() if is_bare or not binding:
            names.check_writable(p, node)
            return node
        case ast.Member() if not binding:
            return node
        case ast.ArrayLiteral() if is_bare:
            elements = [element and to_element(p, element, binding) for element in node.elements]
            return ast.ArrayPattern(node.start, node.end, elements)
        case ast.ObjectLiteral() if is_bare:
            return ast.ObjectPattern(node.start, node.end, [_to_property(p, item, binding) for item in node.properties])
        case ast.ArrayPattern() | ast.ObjectPattern():
            # The left of a default became an assignment pattern at its `=`. A binding allows less.
            if binding:
                _check_binds_only(p, node)
            return node
        case ast.Invalid():
            return node
    return _refuse(
        p, node, "Invalid arrow function parameter" if binding else "Invalid destructuring assignment target"
    )


def _to_property(p: Parser, node: ast.Property | ast.Spread, binding: bool) -> ast.Property | ast.Rest:
    if isinstance(node, ast.Spread):
        return _check_object_rest(p, _to_rest(p, node, binding))
    p.unless_pattern.pop(node, None)
    value = to_element(p, node.value, binding)
    return ast.Property(node.start, node.end, node.key, value, "init", node.computed, node.shorthand)


def _check_binds_only(p: Parser, node: ast.Node) -> None:
    match node:
        case ast.ArrayPattern() | ast.ObjectPattern():
            for child in ast.children(node):
                _check_binds_only(p, child)
        case ast.Property():
            _check_binds_only(p, node.value)
        case ast.Default() | ast.Rest():
            _check_binds_only(p, node.target)
        case ast.Member() | ast.Identifier(parenthesized=True):
            p.report(node, "invalid-target", "Invalid arrow function parameter")


def _refuse(p: Parser, node: ast.Node, message: str) -> ast.Node:
    return p.report(node, "invalid-target", message)
