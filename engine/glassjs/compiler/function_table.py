"""The rows of an artifact's function table, from scope analysis."""

from __future__ import annotations

from itertools import takewhile

from glassjs.bytecode.artifact import FunctionInfo
from glassjs.compiler.scopes import FunctionScope
from glassjs.syntax import ast


def describe_function(function: FunctionScope) -> FunctionInfo:
    node, shown = function.node, function.owner or function.node
    required = takewhile(lambda parameter: not isinstance(parameter, ast.Default | ast.Rest), function.parameters)
    return FunctionInfo(
        function.index,
        function.parent.index if function.parent and function.index else -1,
        function.name,
        function.inferred_name,
        function.kind,
        function.is_async,
        function.is_generator,
        function.is_derived,
        function.strict,
        len([*required]),
        node.start,
        node.end,
        (shown.start, shown.end),
        tuple([variable.name for variable in function.captures]),
    )
