"""`while`, `do` and the three kinds of `for`."""

from __future__ import annotations

from glassjs.syntax import ast, names
from glassjs.syntax.grammar import expressions, lists, patterns, statements, variables
from glassjs.syntax.state import Parser


def parse_loop(p: Parser) -> ast.Node:
    keyword, start = p.kind, p.start
    p.advance()
    if keyword == "for":
        outer = names.enter_block(p)
        loop = _finish_for(p, start)
        p.scope = outer
        return loop
    if keyword == "while":
        test, body = statements.parse_condition(p), _parse_body(p)
        return ast.While(start, p.last_end, test, body)
    body = _parse_body(p)
    p.expect("while")
    test = statements.parse_condition(p)
    p.eat(";")
    return ast.DoWhile(start, p.last_end, body, test)


def _parse_body(p: Parser) -> ast.Node:
    context = p.context
    was_in_loop, context.in_loop = context.in_loop, True
    body = statements.parse_substatement(p)
    context.in_loop = was_in_loop
    return body


def _finish_for(p: Parser, start: int) -> ast.Node:
    is_await = p.raw == "await"
    if is_await:
        expressions.check_await(p)
        p.advance()
    opener = p.open("(")
    first_word = p.raw
    init = _parse_init(p)
    if init and p.raw == "of":
        if first_word == "let" and type(init) is not ast.VariableDeclaration:
            p.report(init, "invalid-loop", "The left-hand side of a for-of loop may not start with 'let'")
        elif first_word == "async" and type(init) is ast.Identifier and not is_await:
            p.report(init, "invalid-loop", "The left-hand side of a for-of loop may not be 'async'")
        return _finish_for_each(p, start, opener, init, is_await and p.context.is_async)
    if is_await:
        p.unexpected("'of'")
    if init and p.kind == "in":
        return _finish_for_each(p, start, opener, init, False)
    return _finish_counting_for(p, start, opener, init)


def _parse_init(p: Parser) -> ast.Node | None:
    if p.kind == ";":
        return None
    kind = variables.declaration_kind(p)
    if kind == "using" and (ahead := p.peek()).raw == "of" and ahead.peek().kind not in ("=", ":"):
        kind = None  # `for (using of list)`
    return variables.parse_declaration(p, kind, no_in=True) if kind else expressions.parse_expression(p, no_in=True)


def _finish_counting_for(p: Parser, start: int, opener: int, init: ast.Node | None) -> ast.Node:
    p.expect(";")
    if type(init) is ast.VariableDeclaration:
        variables.check_initializers(p, init)
    test = None if p.kind == ";" else expressions.parse_expression(p)
    p.expect(";")
    update = None if p.kind == ")" else expressions.parse_expression(p)
    lists.close_group(p, ")", opener)
    body = _parse_body(p)
    return ast.For(start, p.last_end, init, test, update, body)


def _finish_for_each(p: Parser, start: int, opener: int, target: ast.Node, is_await: bool) -> ast.Node:
    word = p.raw
    if type(target) is ast.VariableDeclaration:
        _check_loop_variable(p, target, word)
    else:
        target = patterns.to_target(p, target, f"in for-{word} loop")
    p.advance()
    subject = expressions.parse_expression(p) if word == "in" else expressions.parse_assignment(p)
    lists.close_group(p, ")", opener)
    body = _parse_body(p)
    if word == "in":
        return ast.ForIn(start, p.last_end, target, subject, body)
    return ast.ForOf(start, p.last_end, target, subject, body, is_await)


def _check_loop_variable(p: Parser, declaration: ast.VariableDeclaration, word: str) -> None:
    first, *others = declaration.declarators
    is_legacy = word == "in" and declaration.kind == "var" and type(first.target) is ast.Identifier and not p.strict
    if others:
        p.report(others[0], "invalid-loop", f"Invalid left-hand side in for-{word} loop: Must have a single binding")
    elif first.value and not is_legacy:
        p.report(first, "invalid-loop", f"for-{word} loop variable declaration may not have an initializer")
    elif word == "in" and declaration.kind.endswith("using"):
        p.report(declaration, "invalid-using", f"'{declaration.kind}' cannot declare the variable of a for-in loop")
