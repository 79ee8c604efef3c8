"""Types inside expressions: assertions, type arguments, and the heads of arrows."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Diagnostic
from glassjs.syntax.grammar import calls, expressions, patterns, primaries
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import EXPRESSION_STARTS
from glassjs.syntax.typescript import types
from glassjs.syntax.typescript.attempts import attempt, checkpoint, rewind

_PARAMETER_LIKE = (ast.Identifier, ast.Assignment, ast.ArrayLiteral, ast.ObjectLiteral, ast.Spread)


def skip_suffix(p: Parser) -> bool:
    """Take a `!` or type arguments after an operand, if they are there."""
    assert p.ts
    if p.kind == "!":
        return not p.on_new_line() and p.eat("!")
    return p.kind in ("<", "<<") and p.start not in p.ts.not_type_arguments and attempt(p, _skip_type_arguments)


def _skip_type_arguments(p: Parser) -> bool:
    """`a < b > c` is two comparisons: only what follows the `>` tells."""
    if not types.skip_arguments(p) or p.kind in ("+", "-", "<", ">"):
        return False
    return p.kind in ("(", "`") or p.kind not in EXPRESSION_STARTS or p.raw in p.precedence or p.on_new_line()


def parse_angled(p: Parser) -> ast.Node:
    """`<T>value`, or the head of a generic arrow."""
    if not attempt(p, _skip_arrow_type_parameters):
        types.skip_arguments(p)
    p.descend()
    operand = expressions.parse_unary(p)
    p.depth -= 1
    return operand


def _skip_arrow_type_parameters(p: Parser) -> bool:
    types.skip_parameters(p)
    return p.kind == "("


def skip_async_type_parameters(p: Parser) -> None:
    if p.kind == "<":
        attempt(p, _skip_arrow_type_parameters)


def parse_item(p: Parser) -> ast.Node:
    """An expression in parentheses, or a parameter of an arrow with its type."""
    assert p.ts
    is_optional = p.kind == "name" and (ahead := p.peek()).kind == "?" and ahead.peek().kind in (":", ",", ")", "=")
    item = primaries.parse_reference(p) if is_optional else calls.parse_element(p)
    if p.kind not in ("?", ":"):
        return item
    error = Diagnostic(p.start, p.end, "unexpected-token", f"Unexpected token '{p.kind}'")
    p.eat("?")
    types.skip_annotation(p)
    if p.kind == "=":
        equals, target = p.start, patterns.to_target(p, item, "in assignment")
        p.advance()
        value = expressions.parse_assignment(p)
        item = ast.Assignment(item.start, p.last_end, "=", target, value, equals)
    p.unless_pattern[item] = error
    return item


def skip_arrow_return_type(p: Parser, before: int, items: list[ast.Node]) -> None:
    """After `(…)`, take `: type` if `=>` follows. `before` is where the token before the head ends."""
    assert p.ts
    if p.kind != ":" or p.start in p.ts.not_arrows or not all(type(item) in _PARAMETER_LIKE for item in items):
        return
    colon = p.start
    is_typed = any(item in p.unless_pattern for item in items)
    if is_typed:
        _skip_return_type(p)
    elif not p.text.endswith(tuple("+-*/%&|^!~<"), 0, before) and attempt(p, _skip_return_type):
        p.ts.doubtful_arrows[p.start] = colon


def _skip_return_type(p: Parser) -> bool:
    p.advance()
    types.skip_return_type(p)
    return p.kind == "=>"


def parse_consequent(p: Parser) -> ast.Node:
    """In `a ? (b) : c => d` the colon first parses as a return type's. If the `?` then has no colon, parse again."""
    assert p.ts
    if p.halted_at:
        return expressions.parse_nested(p)
    point = checkpoint(p)
    node = expressions.parse_nested(p)
    if p.kind != ":" and not p.stopped and (colon := _doubtful_colon(p, node)):
        p.ts.not_arrows.add(colon)
        rewind(p, point)
        return expressions.parse_nested(p)
    return node


def _doubtful_colon(p: Parser, node: ast.Node) -> int | None:
    """The colon of the first arrow that reaches the end of the expression and might not be an arrow."""
    assert p.ts
    while node not in p.parenthesized:
        match node:
            case ast.Function(kind="arrow"):
                if colon := p.ts.doubtful_arrows.get(p.text.rfind("=>", node.start, node.body.start)):
                    return colon
                node = node.body
            case ast.Assignment():
                node = node.value
            case _:
                break
    return None
