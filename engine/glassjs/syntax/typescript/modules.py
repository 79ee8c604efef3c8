"""Imports and exports of types, and the dropping of those that turn out to name no value."""

from __future__ import annotations

from glassjs.syntax import ast, generated, names
from glassjs.syntax.file_types import extension_of
from glassjs.syntax.goal import Goal
from glassjs.syntax.grammar import expressions, modules, patterns, statements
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
        return _parse_alias(p, start, is_type)
    node = modules.finish_import(p, start)
    for specifier in node.specifiers if type(node) is ast.Import else ():
        declarations.note_type_name(p, specifier.local.name)
    return ast.Empty(start, p.last_end)


def _parse_alias(p: Parser, start: int, is_type: bool) -> ast.Node:
    """`import x = require("m")` or `import x = N.y`, which are constants."""
    assert p.ts
    name = patterns.parse_binding_name(p)
    p.expect("=")
    value = expressions.parse_assignment(p)
    p.end_statement()
    if name is None or is_type:
        declarations.note_type_name(p, name.name if name else "")
        return ast.Empty(start, p.last_end)
    match value:
        case ast.Call(callee=ast.Identifier(name="require"), arguments=[ast.Literal(value=str() as text) as source]):
            if _is_true_module(p) and p.scope.parent is None:  # a true module has no `require`
                specifier = ast.ImportSpecifier(name.start, name.end, "default", name)
                return ast.Import(
                    start, p.last_end, [specifier], ast.ModuleSpecifier(source.start, source.end, text, [])
                )
    names.declare(p, name)
    node = ast.VariableDeclaration(start, p.last_end, "const", [ast.Declarator(name.start, value.end, name, value)])
    p.ts.import_aliases[node] = name.name
    return node


def _is_true_module(p: Parser) -> bool:
    is_declared = p.options.module_format == "module" or extension_of(p.source.name) == ".mts"
    return is_declared and p.goal is Goal.MODULE and not p.options.lowers_modules


def _parse_export_assignment(p: Parser, start: int) -> ast.Node:
    """`export = value` is `module.exports = value`, at the end of the file."""
    assert p.ts
    keyword = ast.Node(p.start, p.end)
    if _is_true_module(p):
        p.report(keyword, "invalid-export", "An ES module cannot have 'export ='; write 'export default'")
    p.advance()
    p.advance()
    value = expressions.parse_assignment(p)
    p.end_statement()
    assignment = ast.Assignment(start, value.end, "=", generated.dotted(keyword, "module.exports"), value, start)
    if not p.ambient:
        p.ts.export_assignment = ast.ExpressionStatement(start, p.last_end, assignment)
    return ast.Empty(start, p.last_end)


def parse_export(p: Parser) -> ast.Node | None:
    """An export that leaves nothing behind, or one from a namespace; None for any other."""
    assert p.ts
    start, ahead = p.start, p.peek()
    if ahead.kind == "=":
        return _parse_export_assignment(p, start)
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
    if not modules.declared_names(declaration):
        return declaration
    if p.scope.parent is None and p.goal is not Goal.MODULE:
        p.report(
            ast.Node(start, start + len("export")), "module-syntax", "Cannot use export statement outside a module"
        )
        return declaration
    return ast.ExportDeclaration(start, p.last_end, declaration)


def _skip_type_export(p: Parser, start: int) -> ast.Node:
    """`export type { … }`, `export type * …` or `export as namespace N`."""
    p.advance()
    if p.eat("as"):
        p.expect("namespace")
        expressions.parse_assignment(p)
        p.end_statement()
        return ast.Empty(start, p.last_end)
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
    if p.ambient:  # of a declaration file, only the const enums are values
        return _const_enums(p, body)
    ambient_enums = p.ts.ambient_enums
    body = [*sorted(body, key=lambda node: _without_export(node) not in ambient_enums), *_export_assignment(p)]
    for container in p.ts.containers:
        namespaces.resolve_members(container)
    imports = [statement for statement in body if type(statement) is ast.Import]
    if p.ts.type_lookups and not p.options.lowers_modules:
        from glassjs.syntax.typescript.legacy_decorators import import_through_namespaces

        import_through_namespaces(p, imports)
    body = body if p.options.keeps_imports else _without_unused_aliases(p, body)
    imported = {specifier.local.name for statement in imports for specifier in statement.specifiers}
    # An import that shares its name with a local value can only be a type.
    candidates = imported.difference(p.scope.names)
    used = {name.name for _, name in references.find_uses(ast.Program(0, 0, body, p.goal, True), candidates)}
    used |= candidates if p.options.keeps_imports else set()
    types = p.ts.type_names.difference(p.scope.names, imported)
    p.exported_locals = [local for local in p.exported_locals if local.name not in types]
    return [statement for statement in body if _prune(p, statement, used, types)]


def _const_enums(p: Parser, body: list[ast.Node]) -> list[ast.Node]:
    assert p.ts
    for container in p.ts.containers:
        namespaces.resolve_members(container)
    p.exported_locals = []
    return [node for node in body if _without_export(node) in p.ts.const_enums]


def _without_export(node: ast.Node) -> ast.Node:
    return node.declaration if type(node) is ast.ExportDeclaration else node


def _export_assignment(p: Parser) -> list[ast.Node]:
    assert p.ts
    match p.ts.export_assignment:
        case ast.ExpressionStatement(expression=ast.Assignment(value=ast.Identifier(name=name))):
            if name in p.ts.type_names and name not in p.scope.names:
                return []
    return [p.ts.export_assignment] if p.ts.export_assignment else []


def _without_unused_aliases(p: Parser, body: list[ast.Node]) -> list[ast.Node]:
    """An alias may use one before it, so they are judged last first."""
    assert p.ts
    aliases = p.ts.import_aliases

    def uses(nodes: list[ast.Node]) -> set[str]:
        return {name.name for _, name in references.find_uses(ast.Program(0, 0, nodes, p.goal, True), aliases.values())}

    used = uses([node for node in body if node not in aliases])
    for node in reversed(body):
        if aliases.get(node) in used:
            used |= uses([node])
    return [node for node in body if node not in aliases or aliases[node] in used]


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
