"""The declarations that only TypeScript has. One that leaves nothing behind becomes an `Empty` node."""

from __future__ import annotations

from glassjs.syntax import ast
from glassjs.syntax.grammar import classes, statements
from glassjs.syntax.state import Parser, Scope
from glassjs.syntax.tokens import words
from glassjs.syntax.typescript import enums, modules, namespaces, types

_STARTS = words("type interface declare abstract enum const namespace module global import export")
_DECLARABLE = words("var let const function async class abstract enum type interface namespace module global")


def parse_declaration(p: Parser) -> ast.Node | None:
    """The declaration that begins here, if it is TypeScript's own. Most of their keywords are ordinary names too."""
    if p.raw not in _STARTS:
        return None
    if p.kind == "import":
        return modules.parse_import(p)
    if p.kind == "export":
        return modules.parse_export(p)
    word, ahead = p.raw, p.peek()
    if word == "enum" or (word == "const" and ahead.kind == "enum"):
        return enums.parse_enum(p)
    if ahead.on_new_line():
        return None
    if word == "type" and ahead.kind == "name" and (ahead.raw not in p.precedence or ahead.peek().kind in ("=", "<")):
        return _skip_named_type(p)
    if word == "interface" and ahead.kind == "name":
        return _skip_named_type(p)
    if word == "declare" and ahead.raw in _DECLARABLE:
        return _skip_ambient(p)
    if word == "abstract" and ahead.kind == "class":
        p.advance()
        return classes.parse_declaration(p)
    is_named = ahead.kind in ("name", "string") and ahead.raw not in p.precedence
    if (word in ("namespace", "module") and is_named) or (word == "global" and ahead.kind == "{" and p.ambient):
        return namespaces.parse_namespace(p)
    return None


def note_type_name(p: Parser, name: str) -> None:
    assert p.ts
    if p.scope.parent is None:
        p.ts.type_names.add(name)


def _skip_named_type(p: Parser) -> ast.Node:
    start, is_alias = p.start, p.raw == "type"
    p.advance()
    name = p.value
    note_type_name(p, name)
    p.advance()
    types.skip_parameters(p)
    if is_alias:
        type_start = p.end
        p.expect("=")
        types.skip_type(p)
        if p.ts and p.options.decorator_metadata:
            p.ts.aliases[name] = p.text[type_start : p.last_end]
        p.end_statement()
    else:
        while p.eat("extends") or p.eat(","):
            types.skip_reference(p)
        types.skip_members(p)
    return ast.Empty(start, p.last_end)


def _skip_ambient(p: Parser) -> ast.Node:
    """`declare …` is parsed like any declaration, with the early errors off, and thrown away."""
    assert p.ts
    start = p.start
    p.advance()
    if p.kind == "const" and p.peek().kind == "enum":  # tsc would put its values in the place of its uses
        declaration = enums.parse_enum(p)
        p.ts.ambient_enums.add(declaration)
        return declaration
    outer = p.scope, p.ambient, p.exported, p.exported_locals
    scope = Scope(p.scope.parent, True, {})
    p.scope, p.ambient, p.exported, p.exported_locals = scope, True, {}, []
    statements.parse_item(p)
    p.scope, p.ambient, p.exported, p.exported_locals = outer
    for name in scope.names:
        note_type_name(p, name)
    return ast.Empty(start, p.last_end)
