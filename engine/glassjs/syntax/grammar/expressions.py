"""Expressions by precedence climbing, from the comma operator down to the prefix and postfix ones."""

from __future__ import annotations

from glassjs.limits import MAX_CHAIN
from glassjs.syntax import ast, names
from glassjs.syntax.goal import Goal
from glassjs.syntax.grammar import calls, functions, patterns, primaries
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import (
    ASSIGNMENT_OPERATORS,
    EXPRESSION_STARTS,
    OPERAND_ONLY,
    PRECEDENCE,
    PREFIX_OPERATORS,
    words,
)

_ENDERS = words(", ) ; ] } :")
_NOT_PLAIN_NAMES = names.RESTRICTED | {"async"}
_LOGICAL, _RELATIONAL = PRECEDENCE["&&"], PRECEDENCE["in"]


def parse_expression(p: Parser, no_in: bool = False) -> ast.Node:
    """`no_in` holds in the head of a `for`, where `in` is not an operator."""
    start = p.start
    first = parse_assignment(p, no_in)
    if p.kind != ",":
        return first
    items = [first]
    while p.eat(","):
        items.append(parse_assignment(p, no_in))
    return ast.Sequence(start, p.last_end, items)


def parse_assignment(p: Parser, no_in: bool = False, is_alternate: bool = False) -> ast.Node:
    """An expression with no comma. An alternate stops before a `?`, so that a chain of `?:` needs no recursion."""
    start = p.start
    if p.raw == "yield" and _yield_is_operator(p):
        return _parse_yield(p, no_in)
    left = _parse_private_operand(p) if p.kind == "private" and not no_in else parse_unary(p)
    if p.kind in _ENDERS:
        return left
    if p.raw in p.precedence:
        left = _parse_binary(p, left, start, 0, no_in)
    if p.kind in ASSIGNMENT_OPERATORS:
        return _finish_assignment(p, left, start, no_in)
    if p.kind == "?" and not is_alternate:
        return _parse_conditionals(p, left, start, no_in)
    if p.kind == "=>":
        return functions.parse_arrow(p, left, start, no_in)
    return left


def parse_nested(p: Parser, no_in: bool = False) -> ast.Node:
    """An assignment expression that lies inside another, with no bracket to count its depth."""
    p.descend()
    node = parse_assignment(p, no_in)
    p.depth -= 1
    return node


def _finish_assignment(p: Parser, left: ast.Node, start: int, no_in: bool) -> ast.Node:
    operator, operator_start = p.kind, p.start
    if operator == "=":
        target = patterns.to_target(p, left, "in assignment")
    else:
        target = patterns.to_simple_target(p, left, "in assignment", allow_call=operator not in ("&&=", "||=", "??="))
    p.advance()
    value = parse_nested(p, no_in)
    return ast.Assignment(start, p.last_end, operator, target, value, operator_start)


def _parse_conditionals(p: Parser, node: ast.Node, start: int, no_in: bool) -> ast.Node:
    links: list[tuple[int, ast.Node, ast.Node]] = []
    chain_start = start
    while p.kind == "?" and len(links) <= MAX_CHAIN and not _ends_in_block_arrow_or_yield(p, node):
        p.advance()
        links.append((start, node, p.ts.parse_consequent(p) if p.ts else parse_nested(p)))
        p.expect(":")
        start = p.start
        p.descend()
        node = parse_assignment(p, no_in, is_alternate=True)
        p.depth -= 1
    if len(links) > 1:
        p.check_chain(chain_start, len(links))
    for start, test, consequent in reversed(links):
        node = ast.Conditional(start, p.last_end, test, consequent, node)
    return node


def _ends_in_block_arrow_or_yield(p: Parser, node: ast.Node) -> bool:
    """Whether an alternate stopped before a `?` because it can take no operator at all."""
    is_arrow = type(node) is ast.Function and node.kind == "arrow"
    return (is_arrow or type(node) in (ast.Yield, ast.Assignment)) and node not in p.parenthesized


def _parse_binary(p: Parser, left: ast.Node, start: int, floor: int, no_in: bool) -> ast.Node:
    """Precedence climbing: take the operators that bind tighter than `floor`."""
    while (level := p.precedence.get(p.raw, 0)) > floor and not (no_in and p.kind == "in"):
        operator, operator_start = p.kind, p.start
        if operator == "name" and p.on_new_line():
            break
        p.advance()
        if operator == "name" and p.ts:  # `as` or `satisfies`
            p.ts.skip_type(p)
            continue
        right_start = p.start
        is_private = p.kind == "private" and level < _RELATIONAL and not no_in
        right = _parse_private_operand(p) if is_private else parse_unary(p)
        if operator == "**":
            right = _finish_exponent(p, left, right, right_start)
        elif p.precedence.get(p.raw, 0) > level:
            right = _parse_binary(p, right, right_start, level, no_in)
        if level > _LOGICAL:
            left = ast.Binary(start, p.last_end, operator, left, right, operator_start)
            continue
        if operator == "??" and (_is_bare_and_or(p, left) or _is_bare_and_or(p, right)):
            place = ast.Node(operator_start, operator_start + 2)
            p.report(place, "ambiguous-operators", "'??' cannot be mixed with '||' or '&&' without parentheses")
        left = ast.Logical(start, p.last_end, operator, left, right)
    return left


def _is_bare_and_or(p: Parser, node: ast.Node) -> bool:
    return type(node) is ast.Logical and node.operator != "??" and node not in p.parenthesized


def _finish_exponent(p: Parser, base: ast.Node, exponent: ast.Node, exponent_start: int) -> ast.Node:
    """`**` alone groups to the right."""
    if type(base) in (ast.Unary, ast.Await) and base not in p.parenthesized:
        message = "Unary operator used immediately before exponentiation expression; write (-a) ** b or -(a ** b)"
        p.report(base, "ambiguous-operators", message)
    p.descend()
    exponent = _parse_binary(p, exponent, exponent_start, PRECEDENCE["**"] - 1, False)
    p.depth -= 1
    return exponent


def _parse_private_operand(p: Parser) -> ast.Node:
    """The `#x` of `#x in object`."""
    return names.use_private(p) if p.peek().kind == "in" else primaries.parse_primary(p)


def parse_unary(p: Parser) -> ast.Node:
    start = p.start
    node: ast.Node
    if p.kind == "name" and p.value not in _NOT_PLAIN_NAMES:
        node = ast.Identifier(start, p.end, p.value)
        p.advance()
    elif p.kind in PREFIX_OPERATORS:
        return _parse_prefix(p)
    elif p.raw == "await" and _await_is_operator(p):
        return _parse_await(p)
    else:
        node = primaries.parse_primary(p)
    if p.kind in p.suffix_starts:
        node = calls.parse_chain(p, node, start)
        if (p.kind == "++" or p.kind == "--") and not p.on_new_line():
            node = ast.Update(start, p.end, p.kind, False, patterns.to_simple_target(p, node, "in postfix operation"))
            p.advance()
    return node


def _parse_operand(p: Parser) -> ast.Node:
    """Step over a prefix operator and parse what it applies to."""
    p.advance()
    p.descend()
    operand = parse_unary(p)
    p.depth -= 1
    return operand


def _parse_prefix(p: Parser) -> ast.Node:
    start, operator = p.start, p.kind
    operand = _parse_operand(p)
    if operator in ("++", "--"):
        target = patterns.to_simple_target(p, operand, "in prefix operation")
        return ast.Update(start, p.last_end, operator, True, target)
    if operator == "delete":
        _check_delete(p, operand)
    return ast.Unary(start, p.last_end, operator, operand)


def _check_delete(p: Parser, operand: ast.Node) -> None:
    member = operand.expression if type(operand) is ast.OptionalChain else operand
    if type(member) is ast.Member and type(member.property) is ast.PrivateName:
        p.report(member.property, "invalid-delete", "Private fields can not be deleted")
    elif p.strict and type(operand) is ast.Identifier:
        p.report(operand, "invalid-delete", "Delete of an unqualified identifier in strict mode")


def _operand_follows(p: Parser) -> bool:
    """Whether the current word, read as a name, would be followed by an error. It was then meant as an operator."""
    ahead = p.peek()
    return ahead.kind in OPERAND_ONLY and ahead.raw not in ("of", "as") and not ahead.on_new_line()


def _await_is_operator(p: Parser) -> bool:
    if p.goal is Goal.MODULE:
        return p.context.is_async or p.peek().kind in EXPRESSION_STARTS
    return p.context.is_async or _operand_follows(p)


def check_await(p: Parser) -> None:
    """Check that `await` is allowed here."""
    if not p.context.is_async:
        code = "module-syntax" if p.context.kind == "program" else "invalid-await"
        p.report(None, code, "await is only valid in async functions and the top level bodies of modules")


def _parse_await(p: Parser) -> ast.Node:
    start = p.start
    check_await(p)
    operand = _parse_operand(p)
    if not p.context.is_async:
        return ast.Invalid(start, p.last_end)
    node = p.context.last_suspension = ast.Await(start, p.last_end, operand)
    return node


def _yield_is_operator(p: Parser) -> bool:
    return p.context.is_generator or _operand_follows(p)


def _parse_yield(p: Parser, no_in: bool) -> ast.Node:
    start = p.start
    if not p.context.is_generator:
        p.report(None, "invalid-yield", "yield is only valid in generator functions, which are written function*")
    p.advance()
    same_line = not p.on_new_line()
    delegate = same_line and p.eat("*")
    argument = parse_nested(p, no_in) if delegate or (same_line and p.kind in EXPRESSION_STARTS) else None
    if not p.context.is_generator:
        return ast.Invalid(start, p.last_end)
    node = p.context.last_suspension = ast.Yield(start, p.last_end, argument, delegate)
    return node
