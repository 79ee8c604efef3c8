"""The parameters and return types of functions and methods."""

from __future__ import annotations

from glassjs.record import record
from glassjs.syntax import ast
from glassjs.syntax.grammar import lists, patterns
from glassjs.syntax.state import Parser
from glassjs.syntax.typescript import types

_PROPERTY_MODIFIERS = ("public", "protected", "private", "readonly", "override")


@record
class Parameter:
    pattern: ast.Node
    type: str  # as it is written; for a rest parameter, that of its elements
    decorators: list[ast.Node]


@record
class Signature:
    """What legacy decorators need to know of a method."""

    parameters: list[Parameter]
    returns: str


def parse_signature(p: Parser) -> list[ast.Node]:
    assert p.ts
    parameters = _parse_parameters(p, before_body=True)
    start = p.end
    if p.eat(":"):
        types.skip_return_type(p)
    if p.options.legacy_decorators:
        p.ts.signatures[p.start] = Signature(parameters, p.text[start : p.last_end])
    return [parameter.pattern for parameter in parameters]


def skip_parameters(p: Parser) -> None:
    """Skip the parameters of a function type, where the names mean nothing."""
    was_ambient, p.ambient = p.ambient, True
    _parse_parameters(p, before_body=False)
    p.ambient = was_ambient


def _parse_parameters(p: Parser, before_body: bool) -> list[Parameter]:
    types.skip_parameters(p)
    return [parameter for parameter in lists.parse_list(p, "(", _parse_parameter, before_body) if parameter]


def _parse_parameter(p: Parser) -> Parameter | None:
    assert p.ts
    decorators = _parse_decorators(p) if p.kind == "@" else []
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
    written = types.read_annotation(p)
    if is_property:
        p.ts.parameter_properties.add(target)
    if is_rest:
        element = written.removesuffix("[]") if written.endswith("[]") else ""
        return Parameter(patterns.finish_rest(p, start, target), element, decorators)
    return Parameter(patterns.parse_default(p, target), written, decorators)


def _parse_decorators(p: Parser) -> list[ast.Node]:
    from glassjs.syntax.decorators import parse_decorators

    node = parse_decorators(p)
    if not node.is_legacy:
        p.report(
            node, "invalid-decorator", 'A decorator of a parameter needs "experimentalDecorators" in tsconfig.json'
        )
    elif p.context.kind == "function":
        p.report(node, "invalid-decorator", "Only the parameters of a constructor or a method can be decorated")
    return node.expressions


def lacks_body(p: Parser) -> bool:
    """Whether the signature just read is an overload, or abstract, or ambient. If so, finish it."""
    if p.kind not in (";", "}", "end") and (p.kind == "{" or not p.on_new_line()):
        return False
    if p.kind == "end" and not p.ambient:
        return False
    p.end_statement()
    return True
