"""Definition and references, from the scope analysis."""

from __future__ import annotations

from glassjs.analysis.document import Analysis
from glassjs.analysis.listing.lines import Span
from glassjs.compiler.scopes import Variable
from glassjs.record import record
from glassjs.syntax import ast
from glassjs.text import from_units


@record
class Occurrence:
    span: Span
    declares: bool
    writes: bool


def definition(analysis: Analysis, offset: int) -> Span | None:
    name = analysis.tree.name_at(offset)
    variable = analysis.resolution.variable_of.get(name) if name else None
    return (variable.node.start, variable.node.end) if variable and variable.node else None


def occurrences(analysis: Analysis, offset: int) -> list[Occurrence]:
    """The occurrences of the variable under the cursor, in source order."""
    name, variable_of = analysis.tree.name_at(offset), analysis.resolution.variable_of
    if name is None:
        return []
    variable = variable_of.get(name)
    if variable is None:
        nodes = [node for node in ast.walk(analysis.tree.program) if node not in variable_of]
        return _described(analysis, name.name, nodes, set())
    # A class has one name for two variables, and so has a function that is hoisted out of its block.
    bindings = {node: other for node, other in variable_of.items() if other is variable or _are_twins(other, variable)}
    return _described(analysis, name.name, [*bindings], set(bindings.values()))


def _are_twins(one: Variable, other: Variable) -> bool:
    return one.node is other.node and one.node is not None


def _described(analysis: Analysis, name: str, nodes: list[ast.Node], variables: set[Variable]) -> list[Occurrence]:
    declarations = {variable.node.start for variable in variables if variable.node}
    writes = {offset for variable in variables for offset in variable.writes} | declarations
    spans = {(node.start, node.end) for node in nodes if is_written_as(analysis, node, name)}
    return [Occurrence(span, span[0] in declarations, span[0] in writes) for span in sorted(spans)]


def is_written_as(analysis: Analysis, node: ast.Node, name: str) -> bool:
    """The tree of a TypeScript enum or namespace has names that the source has not."""
    if not isinstance(node, ast.Identifier | ast.PrivateName) or node.name != name:
        return False
    written = analysis.source.text[node.start : node.end]
    return written == from_units(name) or "\\u" in written
