"""Static dependency analysis: the specifiers that a source imports or requires."""

from __future__ import annotations

from glassjs.compiler.pipeline import Compilation
from glassjs.record import record
from glassjs.syntax import ast
from glassjs.text import from_units


@record
class Use:
    specifier: str | None  # None if it is put together at run time
    how: str  # "import" or "require"
    offset: int
    is_static: bool = False  # the module cannot even start without it
    is_certain: bool = True  # false for a function that is only named like `require`


def uses(compilation: Compilation) -> list[Use]:
    """In the order of the source."""
    module = compilation.artifact.module
    found = [Use(from_units(each.specifier), "import", each.offset, True) for each in module.requests] if module else []
    for node in ast.walk(compilation.program):
        if isinstance(node, ast.ImportCall):
            found.append(Use(_text(node.specifier), "import", node.start))
        elif isinstance(node, ast.Call) and node.arguments and (name := _require_name(node.callee)) is not None:
            variable = compilation.resolution.variable_of.get(name)
            is_certain = variable is None or variable.scope.function.index == 0
            found.append(Use(_text(node.arguments[0]), "require", node.start, is_certain=is_certain))
    return sorted(found, key=lambda use: use.offset)


def _require_name(callee: ast.Node) -> ast.Identifier | None:
    """The name in `require`, `require.resolve` or `module.require`. Bundlers call theirs `__require`."""
    if isinstance(callee, ast.Identifier):
        return callee if callee.name in ("require", "__require") else None
    if not isinstance(callee, ast.Member) or not isinstance(callee.object, ast.Identifier):
        return None
    names = callee.object.name, _text(callee.property)
    return callee.object if names in (("require", "resolve"), ("module", "require")) else None


def _text(node: ast.Node) -> str | None:
    text: object = node.value if isinstance(node, ast.Literal) else None
    if isinstance(node, ast.TemplateLiteral) and not node.expressions:
        text = node.strings[0].cooked
    return from_units(text) if isinstance(text, str) else None
