"""The parameters and return types of functions and methods."""

from __future__ import annotations

from glassjs.syntax import ast, extensions
from glassjs.syntax.grammar import lists, patterns
from glassjs.syntax.state import Parser
from glassjs.syntax.typescript import types

_PROPERTY_MODIFIERS = ("public", "protected", "private", "readonly", "override")


def parse_signature(p: Parser) -> list[ast.Node]:
    parameters = _parse_parameters(p, before_body=True)
    if p.eat(":"):
        types.skip_return_type(p)
    return parameters


def skip_parameters(p: Parser) -> None:
    """Those of a type, where the names mean nothing."""
    was_ambient, p.ambient = p.ambient, True
    _parse_parameters(p, before_body=False)
    p.ambient = was_ambient


def _parse_parameters(p: Parser, before_body: bool) -> list[ast.Node]:
    types.skip_parameters(p)
    return [parameter for parameter in lists.parse_list(p, "(", _parse_parameter, before_body) if parameter]


def _parse_parameter(p: Parser) -> ast.Node | None:
    assert p.ts
    extensions.skip_decorators(p)
    if p.eat("this"):
        types.skip_annotation(p)
        return None
    is_property = False
    while p.context.kind == "constructor" and p.raw in _PROPERTY_MODIFIERS and p.peek().kind == "name":
        is_property = True
        p.advance()
    start, is_rest = p.start, p.eat("...")
    target = patterns.parse_binding(p)
    p.eat("?")
    types.skip_annotation(p)
    if is_property:
        p.ts.parameter_properties.add(target)
    return patterns.finish_rest(p, start, target) if is_rest else patterns.parse_default(p, target)


def lacks_body(p: Parser) -> bool:
    """Whether the signature just read is an overload, or abstract, or ambient. If so, finish it."""
    if p.kind not in (";", "}", "end") and (p.kind == "{" or not p.on_new_line()):
        return False
    if p.kind == "end" and not p.ambient:
        return False
    p.end_statement()
    return True
