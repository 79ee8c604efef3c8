"""Matching V8's functions and positions with our functions and offsets."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from glassjs.analysis.listing.lines import Span
from glassjs.analysis.v8.node import compile_with_node
from glassjs.analysis.v8.printout import V8Function
from glassjs.analysis.v8.strings import Strings
from glassjs.analysis.v8.unparser import Unparsed
from glassjs.compiler.pipeline import Compilation
from glassjs.syntax import ast
from glassjs.syntax.file_types import is_transpiled_file
from glassjs.syntax.goal import Goal
from glassjs.text import astral_offsets, from_units

_INITIALIZERS = {"<instance_members_initializer>": "fields", "<static_initializer>": "static"}


class V8Program:
    """`functions` has V8's function for each of ours, by our index. V8 leaves out those that nothing can reach."""

    def __init__(self, compilation: Compilation, node: str, check: Callable[[], None] = lambda: None) -> None:
        source, goal = compilation.source, compilation.artifact.goal
        self.compilation = compilation
        self.strings = Strings(compilation.program)
        self._unparsed = Unparsed(compilation.program) if is_transpiled_file(source.name) else None
        self._astral = astral_offsets(source.text)
        self._astral_units = [offset + number for number, offset in enumerate(self._astral)]
        text = self._unparsed.text if self._unparsed else source.text
        compiled = compile_with_node(node, text + _uses(compilation.program), goal, check)
        self.node_version = compiled.node_version
        top_level, *inner = compiled.functions
        self.functions = {0: top_level}
        self.unmatched: list[V8Function] = []
        written, classes = self._nestings()
        for function in inner:
            index = self._counterpart(function, written, classes)
            if index is None or self.functions.setdefault(index, function) is not function:
                self.unmatched.append(function)

    def offset(self, position: int) -> int:
        """The offset in the source for one of V8's positions."""
        if self._unparsed:
            return self._unparsed.origin(position)
        return min(position - bisect_left(self._astral_units, position), len(self.compilation.source.text))

    def _nestings(self) -> tuple[_Nesting, _Nesting]:
        extents = self._unparsed.extents if self._unparsed else self._extents_in_source()
        functions: dict[ast.Node, Span] = {
            node: span for node, span in extents.items() if isinstance(node, ast.Function)
        }
        return _Nesting(functions), _Nesting({node: span for node, span in extents.items() if node not in functions})

    def _extents_in_source(self) -> dict[ast.Node, Span]:
        def units(offset: int) -> int:
            return offset + bisect_left(self._astral, offset)

        nodes = (node for node, _ in self.compilation.resolution.function_of if not isinstance(node, ast.Program))
        return {node: (units(node.start), units(node.end)) for node in nodes}

    def _counterpart(self, function: V8Function, written: _Nesting, classes: _Nesting) -> int | None:
        is_default_constructor = function.start == function.end
        role = "constructor" if is_default_constructor else _INITIALIZERS.get(function.name, "")
        node = (classes if role else written).innermost(function.start)
        found = self.compilation.resolution.function_of.get((node, role)) if node else None
        return found.index if found else None


def _uses(program: ast.Program) -> str:
    """V8 drops a local function that nothing mentions. This mentions those of the top level, in code that it drops."""
    functions = (item.function for item in program.body if isinstance(item, ast.FunctionDeclaration))
    names = [from_units(function.name.name) for function in functions if function.name]
    return f"\n;if (0) [{', '.join(names)}];" if names and program.goal is not Goal.SCRIPT else ""


class _Nesting:
    """Nodes whose spans are nested or apart."""

    def __init__(self, spans: dict[ast.Node, Span]) -> None:
        self._spans = spans
        self._nodes = sorted(spans, key=lambda node: (spans[node][0], -spans[node][1]))
        self._parents: dict[ast.Node, ast.Node | None] = {}
        previous = None
        for node in self._nodes:
            self._parents[node] = self._around(previous, spans[node][0])
            previous = node

    def innermost(self, position: int) -> ast.Node | None:
        after = bisect_right(self._nodes, position, key=lambda node: self._spans[node][0])
        return self._around(self._nodes[after - 1] if after else None, position)

    def _around(self, node: ast.Node | None, position: int) -> ast.Node | None:
        while node is not None and self._spans[node][1] <= position:
            node = self._parents[node]
        return node
