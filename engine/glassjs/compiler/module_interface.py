"""What a module imports and exports, for the linker."""

from __future__ import annotations

from glassjs.bytecode.artifact import ImportedName, ModuleInterface, ModuleRequest
from glassjs.compiler import scopes as names
from glassjs.compiler.scopes import Scope, Variable
from glassjs.syntax import ast


def module_interface(program: ast.Program, scope: Scope) -> ModuleInterface:
    interface = ModuleInterface([], {}, {}, {}, [])
    slots = scope.function.captures
    requests: dict[object, int] = {}

    def request(source: ast.ModuleSpecifier) -> int:
        attributes = tuple(sorted(source.attributes))
        index = requests.setdefault((source.value, attributes), len(requests))
        if index == len(interface.requests):
            interface.requests.append(ModuleRequest(source.value, attributes, source.start))
        return index

    for node in program.body:
        if isinstance(node, ast.Import):
            index = request(node.source)
            for imported in node.specifiers:
                slot = slots.get(scope.variables[imported.local.name], -1)
                interface.imports[slot] = ImportedName(index, imported.imported, imported.start)
        elif isinstance(node, ast.ExportList) and node.source is not None:
            index = request(node.source)
            for passed in node.specifiers:
                interface.indirect_exports[passed.exported] = ImportedName(index, passed.local.name, passed.start)
        elif isinstance(node, ast.ExportAll) and node.exported is not None:
            interface.indirect_exports[node.exported] = ImportedName(request(node.source), None, node.start)
        elif isinstance(node, ast.ExportAll):
            interface.star_exports.append(request(node.source))
    for name, variable in exported_variables(program, scope).items():
        if slots[variable] in interface.imports:
            interface.indirect_exports[name] = interface.imports[slots[variable]]
        else:
            interface.local_exports[name] = slots[variable]
    return interface


def exported_variables(program: ast.Program, scope: Scope) -> dict[str, Variable]:
    """The variables of a module by the names that it exports them under."""
    pairs: list[tuple[str, str]] = []
    for node in program.body:
        if isinstance(node, ast.ExportList) and node.source is None:
            pairs += [(specifier.exported, specifier.local.name) for specifier in node.specifiers]
        elif isinstance(node, ast.ExportDeclaration):
            pairs += [(name, name) for name in _declared_names(node.declaration)]
        elif isinstance(node, ast.ExportDefault):
            pairs.append(("default", next(iter(_declared_names(node.value)), names.DEFAULT_EXPORT)))
    return {exported: scope.variables[local] for exported, local in pairs if local in scope.variables}


def _declared_names(node: ast.Node) -> list[str]:
    if isinstance(node, ast.VariableDeclaration):
        return [name.name for declarator in node.declarators for name in ast.bound_names(declarator.target)]
    if isinstance(node, ast.FunctionDeclaration | ast.ClassDeclaration):
        name = node.function.name if isinstance(node, ast.FunctionDeclaration) else node.definition.name
        return [name.name] if name else []
    return []
