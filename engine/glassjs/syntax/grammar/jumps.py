"""`return`, `throw`, `break`, `continue` and labels."""

from __future__ import annotations

from glassjs.syntax import ast, names
from glassjs.syntax.goal import Goal
from glassjs.syntax.grammar import expressions, statements
from glassjs.syntax.state import Label, Parser


def parse_jump(p: Parser) -> ast.Node:
    keyword, start = p.kind, p.start
    p.advance()
    if keyword == "return":
        return _finish_return(p, start)
    if keyword == "throw":
        return _finish_throw(p, start)
    return _finish_break_or_continue(p, start, keyword)


def _finish_return(p: Parser, start: int) -> ast.Node:
    is_bare = p.kind in (";", "}", "end") or p.on_new_line()
    argument = None if is_bare else expressions.parse_expression(p)
    p.end_statement()
    kind = p.context.kind
    if kind == "static block" or (kind == "program" and p.goal is not Goal.COMMONJS):
        p.report(ast.Node(start, start + 6), "invalid-return", "Illegal return statement: it is not in a function")
        return ast.ExpressionStatement(start, p.last_end, argument) if argument else ast.Invalid(start, p.last_end)
    return ast.Return(start, p.last_end, argument)


def _finish_throw(p: Parser, start: int) -> ast.Node:
    if p.on_new_line() and p.kind != "end":
        p.report(ast.Node(start, p.last_end), "newline-after-throw", "Illegal newline after throw")
    argument = expressions.parse_expression(p)
    p.end_statement()
    return ast.Throw(start, p.last_end, argument)


def _finish_break_or_continue(p: Parser, start: int, keyword: str) -> ast.Node:
    place, label = ast.Node(start, p.last_end), None
    if p.kind == "name" and not p.on_new_line():
        place, label = ast.Node(p.start, p.end), p.value
        names.check_word(p, ast.Identifier(p.start, p.end, label))
        p.advance()
    p.end_statement()
    if problem := _missing_target(p, keyword, label):
        p.report(place, f"invalid-{keyword}", problem)
        return ast.Invalid(start, p.last_end)
    return (ast.Break if keyword == "break" else ast.Continue)(start, p.last_end, label)


def _missing_target(p: Parser, keyword: str, label: str | None) -> str | None:
    context = p.context
    if label is None:
        if context.in_loop or (context.in_switch and keyword == "break"):
            return None
        return f"Illegal {keyword} statement: no surrounding {'loop or switch' if keyword == 'break' else 'loop'}"
    if label not in context.labels:
        return f"Undefined label '{label}'"
    if keyword == "continue" and not context.labels[label].on_loop:
        return f"Illegal continue statement: '{label}' does not denote an iteration statement"
    return None


def parse_labeled(p: Parser, name: ast.Identifier) -> ast.Node:
    """Parse a labelled statement from its colon."""
    labels = p.context.labels
    p.advance()
    outer = labels.get(name.name)
    if outer:
        message = f"Label '{name.name}' has already been declared"
        p.report(name, "duplicate-label", message, names.first_declared(outer.name))
    labels[name.name] = Label(name, p.start)
    if p.kind in ("for", "while", "do"):
        _mark_loop(labels, p.start)
    body = statements.parse_single(p, allow_function=True)
    if outer:
        labels[name.name] = outer
    else:
        del labels[name.name]
    return ast.Labeled(name.start, p.last_end, name.name, body)


def _mark_loop(labels: dict[str, Label], start: int) -> None:
    """In `a: b: for (…)` both labels are on the loop."""
    for label in reversed(labels.values()):
        if label.body_start != start:
            return
        label.on_loop = True
        start = label.name.start
