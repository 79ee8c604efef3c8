"""Imports and exports of types, and the dropping of those that turn out to name no value."""

from __future__ import annotations

from glassjs.syntax import ast, extensions, names
from glassjs.syntax.grammar import expressions, modules, statements
from glassjs.syntax.state import Parser
from glassjs.syntax.tokens import PROPERTY_NAMES
from glassjs.syntax.typescript import declarations, namespaces, references

_TYPE_ONLY_EXPORTS = ("type", "interface", "declare")


def parse_import(p: Parser) -> ast.Node | None:
    """`import type …` or `import name = …`; None for any other."""
    start, first = p.start, p.peek()
    second = first.peek()
    is_default_named_type = second.kind in (",", "=") or (second.raw == "from" and second.peek().kind == "string")
    is_type = first.raw == "type" and not is_default_named_type
    is_alias = (second.peek() if is_type else second).kind == "=" and first.kind == "name"
    if not is_type and not is_alias:
        return None
    p.advance()
    if is_type:
        p.advance()
    if is_alias:
        return _skip_alias(p, start, is_type)
    node = modules.finish_import(p, start)
    for specifier in node.specifiers if type(node) is ast.Import else ():
        declarations.note_type_name(p, specifier.local.name)
    return ast.Empty(start, p.last_end)


def _skip_alias(p: Parser, start: int, is_type: bool) -> ast.Node:
    declarations.note_type_name(p, p.value)
    p.advance()
    p.expect("=")
    if p.raw == "require":
        message = "'import x = require()' is not supported; write 'const x = require()', or in a module 'import x from'"
    else:
        message = "'import x = N.y' is not supported; write 'const x = N.y' or 'type x = N.y'"
    return _skip_assigned(p, start, None if is_type else message)


def _skip_assigned(p: Parser, start: int, message: str | None) -> ast.Node:
    expressions.parse_assignment(p)
    p.end_statement()
    if message is None:
        return ast.Empty(start, p.last_end)
    extensions.report_unsupported(p, ast.Node(start, p.last_end), "", message)
    return ast.Invalid(start, p.last_end)


def parse_export(p: Parser) -> ast.Node | None:
    """An export that leaves nothing behind, or one from a namespace; None for any other."""
    assert p.ts
    start, ahead = p.start, p.peek()
    if ahead.kind == "=":
        p.advance()
        p.advance()
        message = "'export =' is not supported; write 'module.exports =', or in a module 'export default'"
        return _skip_assigned(p, start, message)
    if ahead.raw == "as" or (ahead.raw == "type" and ahead.peek().kind in ("{", "*")):
        return _skip_type_export(p, start)
    is_default_interface = ahead.kind == "default" and ahead.peek().raw == "interface"
    in_namespace = p.ts.namespace is not None and p.ts.namespace.scope is p.scope and not p.ambient
    if not (ahead.raw in _TYPE_ONLY_EXPORTS or ahead.kind == "import" or is_default_interface or in_namespace):
        return None
    p.advance()
    if is_default_interface:
        p.advance()
    declaration = (
        parse_import(p) if p.kind == "import" else None if p.kind == "export" else statements.parse_declaration(p)
    )
    if declaration is None:
        p.unexpected("a declaration")
        return ast.Invalid(start, p.last_end)
    return ast.ExportDeclaration(start, p.last_end, declaration) if modules.declared_names(declaration) else declaration


def _skip_type_export(p: Parser, start: int) -> ast.Node:
    """`export type { … }`, `export type * …` or `export as namespace N`."""
    p.advance()
    if p.eat("as"):
        p.expect("namespace")
        return _skip_assigned(p, start, None)
    p.advance()
    outer = p.exported, p.exported_locals
    p.exported, p.exported_locals = {}, []
    modules.finish_export(p, start)
    p.exported, p.exported_locals = outer
    return ast.Empty(start, p.last_end)


def skip_type_specifier(p: Parser) -> bool:
    """Step over `type T` or `type T as U` in braces. In `type as x`, though, `type` is the name."""
    if p.raw != "type":
        return False
    ahead, length = p.peek(), 1
    while length < 4 and (ahead.kind in PROPERTY_NAMES or ahead.kind == "string"):
        ahead, length = ahead.peek(), length + 1
    if length % 2:
        return False
    for _ in range(length - 1):
        p.advance()
    declarations.note_type_name(p, p.value)
    p.advance()
    return True


def finish_program(p: Parser, body: list[ast.Node]) -> list[ast.Node]:
    """Like tsc, keep only the imports that are used as values, and only the exports of values."""
    assert p.ts
    if p.ambient:
        return []
    for container in p.ts.containers:
        namespaces.resolve_members(container)
    imports = [statement for statement in body if type(statement) is ast.Import]
    imported = {specifier.local.name for statement in imports for specifier in statement.specifiers}
    # An import that shares its name with a local value can only be a type.
    candidates = imported.difference(p.scope.names)
    used = {name.name for _, name in references.find_uses(ast.Program(0, 0, body, p.goal, True), candidates)}
    types = p.ts.type_names.difference(p.scope.names, imported)
    p.exported_locals = [local for local in p.exported_locals if local.name not in types]
    return [statement for statement in body if _prune(p, statement, used, types)]


def _prune(p: Parser, statement: ast.Node, used: set[str], types: set[str]) -> bool:
    """Take the types out of a statement, and return whether anything is left."""
    match statement:
        case ast.Import(specifiers=[_, *_]):
            statement.specifiers = [specifier for specifier in statement.specifiers if specifier.local.name in used]
            for specifier in statement.specifiers:
                names.declare(p, specifier.local)
            return bool(statement.specifiers)
        case ast.ExportList(source=None):
            statement.specifiers = [item for item in statement.specifiers if item.local.name not in types]
        case ast.ExportDefault(value=ast.Identifier(name=name)):
            return name not in types
    return type(statement) is not ast.Empty
