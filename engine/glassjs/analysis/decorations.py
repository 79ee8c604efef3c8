"""Editor decorations: each function's size, each variable's location, and inline values while paused."""

from __future__ import annotations

from collections.abc import Iterator

from glassjs.analysis.document import Analysis
from glassjs.analysis.listing.bytecode import size_facts
from glassjs.analysis.listing.lines import Span
from glassjs.analysis.navigation import is_written_as
from glassjs.bytecode.artifact import FunctionInfo
from glassjs.syntax import ast
from glassjs.text import from_units


def written_functions(analysis: Analysis) -> list[FunctionInfo]:
    """The functions in the source: not the top level, nor those that the compiler generates for a class."""
    functions = analysis.resolution.functions
    return [info for info in analysis.artifact.functions if isinstance(functions[info.index].node, ast.Function)]


def size_of(analysis: Analysis, function: int) -> str:
    code = analysis.artifact.code(function)
    return ", ".join(size_facts(code, sum(1 for _ in code.instructions())))


def location_hints(analysis: Analysis, span: Span) -> list[tuple[int, str]]:
    """After each variable's declaration, its register or slot."""
    hints: dict[int, str] = {}
    for scope in analysis.resolution.scopes:
        for variable in scope.variables.values():
            node = variable.node
            if node is not None and span[0] <= node.end <= span[1] and is_written_as(analysis, node, variable.name):
                location = analysis.locations.find(variable, variable.scope.function)
                if location is not None:
                    hints.setdefault(node.end, f"{'c' if location.in_slot else 'r'}{location.index}")
    return sorted(hints.items())


def paused_variables(analysis: Analysis, span: Span, stopped_at: int) -> Iterator[tuple[Span, str]]:
    """The names whose values are worth showing: in the paused function, up to the current line, once on each line.

    A debugger looks them up by name, so a name that means another variable at the stop is left out.
    """
    source, scope = analysis.source, analysis.tree.scope_along(analysis.tree.path_to(stopped_at))
    first = max(span[0], scope.function.node.start)
    last = min(span[1], scope.function.node.end, source.line_span(source.line_of(stopped_at))[1])
    uses = [pair for pair in analysis.resolution.variable_of.items() if first <= pair[0].start < last]
    seen: set[tuple[int, str]] = set()
    for node, variable in sorted(uses, key=lambda pair: pair[0].start):
        key = source.line_of(node.start), variable.name
        is_data = variable.kind not in ("hidden", "function", "class", "self") and variable.node is not None
        if key in seen or not is_data or not is_written_as(analysis, node, variable.name):
            continue
        is_in_reach = variable.scope.function is scope.function or variable in scope.function.captures
        if (is_in_reach or variable.is_global) and scope.lookup(variable.name)[0] is variable:
            seen.add(key)
            yield (node.start, node.end), from_units(variable.name)
