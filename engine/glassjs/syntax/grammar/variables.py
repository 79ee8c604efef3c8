"""Declarations with `var`, `let`, `const`, `using` and `await using`."""

from __future__ import annotations

from glassjs.syntax import ast, names
from glassjs.syntax.grammar import expressions, patterns
from glassjs.syntax.lexer import Lexer
from glassjs.syntax.state import Parser


def declaration_kind(p: Parser) -> str | None:
    """The kind of declaration that begins here, if any. `let`, `using` and `await` may also begin an expression."""
    match p.raw:
        case "var" | "const":
            return p.raw
        case "let":
            ahead = p.peek()
            if ahead.kind in ("name", "[", "{") or (p.strict and ahead.kind not in ("=", ".", "(")):
                return "let"
            is_keyword = ahead.raw.isalpha() and ahead.kind not in ("in", "instanceof")
            return "let" if (is_keyword or ahead.kind in ("number", "string")) and not ahead.on_new_line() else None
        case "using":
            return "using" if _name_follows(p) else None
        case "await":
            ahead = p.peek()
            return "await using" if ahead.raw == "using" and not ahead.on_new_line() and _name_follows(ahead) else None
    return None


def _name_follows(lexer: Lexer) -> bool:
    ahead = lexer.peek()
    return ahead.kind == "name" and not ahead.on_new_line()


def parse_statement(p: Parser, kind: str) -> ast.VariableDeclaration:
    declaration = parse_declaration(p, kind, no_in=False)
    p.end_statement()
    check_initializers(p, declaration)
    declaration.end = p.last_end
    return declaration


def parse_declaration(p: Parser, kind: str, no_in: bool) -> ast.VariableDeclaration:
    start = p.start
    if kind == "await using":
        expressions.check_await(p)
        p.advance()
    p.advance()
    declarators = [_parse_declarator(p, kind, no_in)]
    while p.eat(","):
        declarators.append(_parse_declarator(p, kind, no_in))
    return ast.VariableDeclaration(start, p.last_end, kind, declarators)


def _parse_declarator(p: Parser, kind: str, no_in: bool) -> ast.Declarator:
    target = patterns.parse_binding(p)
    for name in (target,) if type(target) is ast.Identifier else ast.bound_names(target):
        if kind == "var":
            names.declare_var(p, name)
        elif name.name == "let":
            p.report(name, "reserved-word", "let is disallowed as a lexically bound name")
        else:
            names.declare(p, name)
    if kind.endswith("using") and type(target) is not ast.Identifier:
        p.report(target, "invalid-using", f"'{kind}' declarations may not have binding patterns")
    if p.ts:
        if p.kind == "!" and not p.on_new_line():
            p.advance()
        p.ts.skip_annotation(p)
    value = expressions.parse_assignment(p, no_in) if p.eat("=") else None
    return ast.Declarator(target.start, p.last_end, target, value)


def check_initializers(p: Parser, declaration: ast.VariableDeclaration) -> None:
    for declarator in declaration.declarators:
        if declarator.value is None:
            what = declaration.kind if type(declarator.target) is ast.Identifier else "destructuring"
            if what not in ("var", "let"):
                p.report(declarator, "missing-initializer", f"Missing initializer in {what} declaration")
