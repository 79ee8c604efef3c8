"""The `node:test` and mocha tests that a source declares, read from its syntax tree."""

from __future__ import annotations

from collections.abc import Iterator

from glassjs.analysis.document import Analysis
from glassjs.analysis.listing.lines import Span
from glassjs.record import record
from glassjs.recursion import deep
from glassjs.syntax import ast

_FRAMEWORKS = {"node:test": "node", "mocha": "mocha"}  # by module
_TESTS = {"test", "it", "specify"}
_SUITES = {"suite", "describe", "context"}
_MODIFIERS = {"only", "skip", "todo"}
_MODULE = "default"  # in place of the name of an export: the module itself, which in node:test is `test`
_CONTEXT = "t"  # likewise: the parameter of a test's body


@record
class DeclaredTest:
    name: str
    is_suite: bool
    span: Span
    children: list[DeclaredTest]


@deep
def declared_tests(analysis: Analysis) -> tuple[str | None, list[DeclaredTest]]:
    """The framework, and the tests. A test or suite whose name is computed is left out, with what is in it.

    Functions that the file neither imports nor declares are taken to be mocha's globals.
    """
    program = analysis.tree.program
    bindings = [*_top_level_bindings(program)]
    imported = {local: (module, export) for local, module, export in bindings if module in _FRAMEWORKS}
    framework = next((_FRAMEWORKS[module] for module, _ in imported.values()), "mocha")
    names = {local: export for local, (_, export) in imported.items()}
    if framework == "mocha":
        names |= {name: name for name in (_TESTS | _SUITES) - {local for local, _, _ in bindings}}
    found = _tests_in(program, names, framework == "node")
    return (framework if found or imported else None), found


def _top_level_bindings(program: ast.Program) -> Iterator[tuple[str, str, str]]:
    """Each name, with the module and the export that it comes from; both are empty if it is not imported."""
    for statement in ast.children(program):
        match statement:
            case ast.Import():
                source = statement.source.value
                yield from ((each.local.name, source, each.imported or _MODULE) for each in statement.specifiers)
            case ast.VariableDeclaration():
                for declarator in statement.declarators:
                    yield from _declared(declarator)
            case ast.FunctionDeclaration(function=ast.Function(name=ast.Identifier(name=name))):
                yield name, "", ""


def _declared(declarator: ast.Declarator) -> Iterator[tuple[str, str, str]]:
    module, export = _required(declarator.value)
    match declarator.target:
        case ast.Identifier(name=name):
            yield name, module, export
        case ast.ObjectPattern(properties=properties) if module:
            for each in properties:
                match each:
                    case ast.Property(key=ast.Literal(value=str(key)), value=ast.Identifier(name=name)):
                        yield name, module, key
        case target:
            yield from ((each.name, "", "") for each in ast.bound_names(target))


def _required(value: ast.Node | None) -> tuple[str, str]:
    match value:
        case ast.Call(callee=ast.Identifier(name="require"), arguments=[ast.Literal(value=str(module))]):
            return module, _MODULE
        case ast.Member(property=ast.Literal(value=str(export))):
            return _required(value.object)[0], export
    return "", ""


def _export_of(callee: ast.Node, names: dict[str, str]) -> str | None:
    """Which of the framework's functions an expression is, such as "describe" for `test.describe.only`."""
    match callee:
        case ast.Identifier(name=name):
            return names.get(name)
        case ast.Member(property=ast.Literal(value=str(key))):
            owner = _export_of(callee.object, names)
            if owner == _CONTEXT:
                return key if key == "test" else None
            return owner if key in _MODIFIERS else key if owner in (_MODULE, "test", "it") else None
    return None


def _tests_in(root: ast.Node, names: dict[str, str], has_subtests: bool) -> list[DeclaredTest]:
    found: list[DeclaredTest] = []
    pending = [root]
    while pending:
        node = pending.pop()
        export = _export_of(node.callee, names) if isinstance(node, ast.Call) else None
        if not isinstance(node, ast.Call) or export not in {_MODULE, *_TESTS, *_SUITES}:
            pending += reversed([*ast.children(node)])
        elif node.arguments and (name := _written_name(node.arguments[0])):
            body, is_suite = node.arguments[-1], export in _SUITES
            inner = names if is_suite else _with_context(names, body)
            children = _tests_in(body, inner, has_subtests) if is_suite or has_subtests else []
            found.append(DeclaredTest(name, is_suite, (node.start, node.end), children))
    return found


def _with_context(names: dict[str, str], body: ast.Node) -> dict[str, str]:
    match body:
        case ast.Function(parameters=[ast.Identifier(name=name), *_]):
            return {**names, name: _CONTEXT}
    return names


def _written_name(argument: ast.Node) -> str | None:
    match argument:
        case ast.Literal(value=str(name)) | ast.Function(name=ast.Identifier(name=name)):
            return name
        case ast.TemplateLiteral(strings=[only]):
            return only.cooked
    return None
