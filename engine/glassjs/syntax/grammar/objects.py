"""Object literals, and the keys and method prefixes that classes share with them."""

from __future__ import annotations

from glassjs.syntax import ast, literals, names
from glassjs.syntax.diagnostic import Diagnostic
from glassjs.syntax.grammar import calls, expressions, functions, lists
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import KEY_STARTS, PROPERTY_NAMES

_PREFIXES = ("get", "set", "async", "*")
PLAIN = ("method", False, False)


def parse_object(p: Parser) -> ast.Node:
    start = p.start
    members = lists.parse_list(p, "{", _parse_member)
    prototypes = [member for member in members if type(member) is ast.Property and member.kind == "proto"]
    for member in prototypes[1:]:
        message = "Duplicate __proto__ fields are not allowed in object literals"
        related = (names.first_declared(prototypes[0].key),)
        p.unless_pattern[member] = Diagnostic(member.key.start, member.key.end, "duplicate-proto", message, related)
    return ast.ObjectLiteral(start, p.last_end, members)


def _parse_member(p: Parser) -> ast.Property | ast.Spread:
    if p.kind == "...":
        return calls.parse_spread(p)
    start = p.start
    prefix = parse_method_prefix(p)
    is_word = p.kind in PROPERTY_NAMES
    key, computed = parse_key(p)
    if p.kind == ":" and prefix is PLAIN:
        p.advance()
        value = expressions.parse_assignment(p)
        is_prototype = not computed and type(key) is ast.Literal and key.value == "__proto__"
        return ast.Property(start, p.last_end, key, value, "proto" if is_prototype else "init", computed, False)
    if p.kind == "(" or (p.ts and p.kind == "<") or prefix is not PLAIN:
        kind, is_async, is_generator = prefix
        function = functions.parse_method(p, start, kind, is_async, is_generator)
        return ast.Property(start, p.last_end, key, function, kind, computed, False)
    if is_word and p.kind in (",", "}", "="):
        return _finish_shorthand(p, key)
    return ast.Property(start, p.start, key, p.unexpected("',' or ':'" if is_word else "':'"), "init", computed, False)


def shorthand_name(key: ast.Node) -> ast.Identifier:
    assert isinstance(key, ast.Literal)
    return ast.Identifier(key.start, key.end, str(key.value))


def _finish_shorthand(p: Parser, key: ast.Node) -> ast.Property:
    name = shorthand_name(key)
    names.check_reference(p, name)
    node = ast.Property(key.start, key.end, key, name, "init", False, True)
    if p.kind == "=":
        equals = p.start
        p.advance()
        default = expressions.parse_assignment(p)
        node.value = ast.Assignment(key.start, p.last_end, "=", name, default, equals)
        node.end = p.last_end
        message = "Invalid shorthand property initializer: a property takes ':', not '='"
        p.unless_pattern[node] = Diagnostic(equals, equals + 1, "shorthand-initializer", message)
    return node


def parse_method_prefix(p: Parser) -> tuple[str, bool, bool]:
    """Take `get`, `set`, `async` and `*`, unless the word is itself the key. Return kind, is_async, is_generator."""
    word = p.raw
    if word not in _PREFIXES:
        return PLAIN
    if p.eat("*"):
        return "method", False, True
    ahead = p.peek()
    if word == "async" and (ahead.kind in KEY_STARTS or ahead.kind == "*") and not ahead.on_new_line():
        p.advance()
        return "method", True, p.eat("*")
    if word != "async" and ahead.kind in KEY_STARTS:
        p.advance()
        return word, False, False
    return PLAIN


def parse_key(p: Parser) -> tuple[ast.Node, bool]:
    """A property's key, and whether it is computed."""
    if p.kind in PROPERTY_NAMES:
        key = ast.Literal(p.start, p.end, p.value)
        p.advance()
        return key, False
    if p.kind == "string":
        return literals.parse_string(p), False
    if p.kind == "number":
        number = literals.parse_number(p)
        return number, type(number) is ast.Invalid
    if p.kind != "[":
        return p.unexpected("a property name"), True
    opener = p.open("[")
    expression = expressions.parse_assignment(p)
    lists.close_group(p, "]", opener)
    return expression, True
