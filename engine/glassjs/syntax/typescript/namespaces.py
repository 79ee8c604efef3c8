"""Namespaces, and what they share with enums. Each becomes a function that fills an object:

namespace N { export const x = 1 }
var N = ((object) => { const x = 1; object.x = x; return object })(N = {})
"""

from __future__ import annotations

from glassjs.record import record
from glassjs.syntax import ast, names
from glassjs.syntax.grammar import patterns, statements
from glassjs.syntax.grammar.modules import declared_names
from glassjs.syntax.state import Context, Parser, Scope
from glassjs.syntax.typescript import declarations, references


@record
class Container:
    """One declaration of an enum or namespace. Several of the same name merge."""

    name: ast.Identifier
    path: str  # its name after those of the namespaces around it
    key: object  # the same for those that merge
    members: set[str]  # what they export, all together
    scope: Scope
    exporter: Container | None  # the namespace that exports this one
    outer: tuple[Container | None, Context]
    block: ast.Block

    def object(self, place: ast.Node) -> ast.Identifier:
        """The parameter that holds the object. Its name is one that nothing in the source can hide."""
        return ast.Identifier(place.start, place.end, f"({self.path})")

    def member(self, name: ast.Identifier) -> ast.Member:
        span = name.start, name.end
        return ast.Member(*span, self.object(name), ast.Literal(*span, name.name), False, False)


def open_container(p: Parser, name: ast.Identifier, is_exported: bool) -> Container:
    assert p.ts
    exporter = p.ts.namespace if is_exported and p.ts.namespace and p.ts.namespace.scope is p.scope else None
    key = (exporter.key if exporter else p.scope, name.name)
    members = p.ts.members.setdefault(key, set())
    outer = p.ts.namespace, p.context
    path = f"{p.ts.namespace.path}.{name.name}" if p.ts.namespace else name.name
    container = Container(name, path, key, members, Scope(p.scope, True, {}), exporter, outer, ast.Block(0, 0, []))
    p.ts.namespace, p.scope = container, container.scope
    p.context = Context("namespace", False, False, False, False, False, True, {})
    return container


def leave_container(p: Parser, container: Container) -> None:
    assert p.ts and container.scope.parent
    (p.ts.namespace, p.context), p.scope = container.outer, container.scope.parent


def declare_container(p: Parser, container: Container, start: int, body: list[ast.Node]) -> ast.Node:
    """The statement that runs the body of an enum or namespace and, the first time, declares its name."""
    assert p.ts
    name, span = container.name, (start, p.last_end)
    p.ts.containers.append(container)
    block = container.block
    block.start, block.end = span
    block.body = [*body, ast.Return(name.start, name.end, container.object(name))]
    function = ast.Function(*span, None, [container.object(name)], block, "arrow", False, False, p.strict)
    variable = ast.Identifier(name.start, name.end, name.name)
    if name.name in p.scope.names:
        return ast.ExpressionStatement(*span, ast.Call(*span, function, [variable], False))
    kind = "let" if p.scope.parent else "var"
    value: ast.Node = ast.ObjectLiteral(name.start, name.end, [])
    if container.exporter:
        value = ast.Assignment(name.start, name.end, "||=", container.exporter.member(name), value, name.start)
    elif kind == "var":
        value = ast.Assignment(name.start, name.end, "=", variable, value, name.start)
    names.declare(p, name)
    return ast.VariableDeclaration(
        *span, kind, [ast.Declarator(*span, name, ast.Call(*span, function, [value], False))]
    )


def resolve_members(container: Container) -> None:
    """Inside a container, a bare name may mean one of its members, even one that a later declaration adds."""

    def replace(use: ast.Identifier) -> ast.Node:
        return container.member(use) if use.name in container.members else container.object(use)

    references.replace_uses(container.block, {container.name.name, *container.members}, replace)


def parse_namespace(p: Parser) -> ast.Node:
    start, is_exported = p.start, follows_export(p)
    p.advance()
    if p.kind == "name":
        return _finish_namespace(p, start, is_exported)
    if not p.ambient:  # `module "name"` or `global`
        return p.unexpected("a name")
    if p.kind == "string":
        p.advance()
    if p.kind == "{":
        statements.parse_block(p)
    else:
        p.end_statement()
    return ast.Empty(start, p.last_end)


def follows_export(p: Parser) -> bool:
    return p.text.endswith("export", 0, p.last_end)


def _finish_namespace(p: Parser, start: int, is_exported: bool) -> ast.Node:
    name = patterns.parse_binding_name(p)
    if not name:
        return ast.Invalid(start, p.last_end)
    container = open_container(p, name, is_exported)
    if p.eat("."):
        p.descend()
        inner = _finish_namespace(p, p.start, is_exported=True)
        p.depth -= 1
        body = [ast.ExportDeclaration(inner.start, inner.end, inner) if declared_names(inner) else inner]
    else:
        body = statements.parse_braces(p).body
    leave_container(p, container)
    if all(type(statement) is ast.Empty for statement in body):
        declarations.note_type_name(p, name.name)
        return ast.Empty(start, p.last_end)
    return declare_container(p, container, start, [new for old in body for new in _lower_export(container, old)])


def _lower_export(container: Container, statement: ast.Node) -> list[ast.Node]:
    if type(statement) is not ast.ExportDeclaration:
        return [statement]
    declaration = statement.declaration
    exported = declared_names(declaration)
    container.members.update(name.name for name in exported)
    if type(declaration) is ast.VariableDeclaration and declaration.kind != "const":
        # These can change, so they live only in the object: `resolve_members` redirects every use.
        return [assign(item, item.target, item.value) for item in declaration.declarators if item.value]
    copies = [
        assign(name, container.member(name), ast.Identifier(name.start, name.end, name.name)) for name in exported
    ]
    return [declaration, *copies]


def assign(place: ast.Node, target: ast.Node, value: ast.Node) -> ast.ExpressionStatement:
    span = place.start, place.end
    return ast.ExpressionStatement(*span, ast.Assignment(*span, "=", target, value, place.start))
