"""Warnings for code that throws whenever it is reached. Code that only may throw gets no warning."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter

from glassjs.compiler.scopes import CONSTANT_KINDS, NEVER, FunctionScope, Resolution, Scope, Variable
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Diagnostic, Related
from glassjs.text import from_units

_FIXED_KINDS = CONSTANT_KINDS | {"self"}


def certain_throws(resolution: Resolution) -> Iterator[Diagnostic]:
    dynamic = sorted((scope for scope in resolution.scopes if scope.dynamic is not None), key=_start)
    early: dict[FunctionScope, dict[ast.Node, Variable]] = {}
    for variable, declaration in _suspects(resolution):
        if variable.writes and (variable.kind in CONSTANT_KINDS or _is_fixed_name(variable)):
            writes = set(variable.writes)
            uses = (use for use in variable.references if use.start in writes and _is_sure(use, variable, dynamic))
            yield from (_assignment(use, variable) for use in uses)
        if 0 <= (ready := variable.ready) < NEVER:
            owner = variable.scope.function
            # A use at the declaration was generated, for a TypeScript namespace.
            for use in [use for use in variable.references if ready > use.start != declaration.start]:
                if not _is_in_closure(use, owner, resolution) and _is_sure(use, variable, dynamic):
                    early.setdefault(owner, {})[use] = variable
    for function, candidates in early.items():
        yield from (_dead_zone(use, candidates[use]) for use in _evaluated_early(function, candidates))


def _suspects(resolution: Resolution) -> list[tuple[Variable, ast.Node]]:
    """A quick sieve, as it runs over the whole file after each edit."""
    return [
        (variable, variable.node)
        for scope in resolution.scopes
        if scope.variables
        for variable in scope.variables.values()
        if variable.checked or variable.is_global or (variable.writes and variable.kind in _FIXED_KINDS)
        if variable.node is not None and variable.scope is scope
    ]


def _is_in_closure(use: ast.Node, owner: FunctionScope, resolution: Resolution) -> bool:
    """Most early uses are, and this spares them the walk from the owner downwards."""
    functions = resolution.functions
    function = functions[bisect_right(functions, use.start, 1, key=attrgetter("node.start")) - 1]
    while function is not owner and function.parent is not None:
        if isinstance(node := function.node, ast.Function) and node.body.start <= use.start < node.end:
            return function.index > owner.index
        function = function.parent
    return False


def _is_fixed_name(variable: Variable) -> bool:
    """Assigning to a function expression's own name throws only in strict code."""
    return variable.kind == "self" and variable.scope.strict


def _is_sure(use: ast.Node, variable: Variable, dynamic: list[Scope]) -> bool:
    """Whether no `with` object, and no variable that an `eval` declares, can shadow the name."""
    before = bisect_right(dynamic, use.start, key=_start)
    # a dynamic scope that holds the use also holds the last dynamic scope before the use
    around = dynamic[before - 1].chain() if before else []
    innermost = next((scope for scope in around if scope.dynamic and use.start < scope.node.end), None)
    return innermost is None or innermost in variable.scope.chain()


def _start(scope: Scope) -> int:
    return scope.node.start


def _evaluated_early(function: FunctionScope, candidates: dict[ast.Node, Variable]) -> Iterator[ast.Node]:
    """The uses that the function itself evaluates. A closure may be called later, and a pattern binds as it goes."""
    starts = sorted(use.start for use in candidates)
    pending: list[tuple[ast.Node, ast.Node | None]] = [(node, None) for node in _own_parts(function)]
    while pending:
        node, pattern = pending.pop()
        if node in candidates:
            declared = candidates[node].node
            if not (pattern and declared and pattern.start <= declared.start < node.start):
                yield node
        elif bisect_left(starts, node.start) < bisect_left(starts, node.end):
            pattern = pattern or (node if isinstance(node, ast.ArrayPattern | ast.ObjectPattern) else None)
            pending += [(child, pattern) for child in _evaluated_children(node)]


def _own_parts(function: FunctionScope) -> list[ast.Node]:
    if isinstance(function.node, ast.Class):
        blocks = [member for member in function.node.members if isinstance(member, ast.StaticBlock)]
        return [statement for block in blocks for statement in block.body]
    return [*ast.children(function.node)]


def _evaluated_children(node: ast.Node) -> list[ast.Node]:
    if isinstance(node, ast.Function | ast.StaticBlock | ast.ExportList | ast.Decorators):
        return []
    if isinstance(node, ast.Unary) and node.operator == "delete" and isinstance(node.argument, ast.Identifier):
        return []
    return [node.key] if isinstance(node, ast.Field) else [*ast.children(node)]


def _assignment(use: ast.Node, variable: Variable) -> Diagnostic:
    advice = ""
    if variable.kind == "const" and variable.scope.kind != "class":
        advice = "; declare it with 'let' if it has to change"
    what = "an import" if variable.kind == "import" else "a constant"
    message = f"'{from_units(variable.name)}' is {what}, so assigning to it throws a TypeError{advice}"
    return Diagnostic(use.start, use.end, "const-assignment", message, _declaration(variable), "warning")


def _dead_zone(use: ast.Node, variable: Variable) -> Diagnostic:
    message = f"'{from_units(variable.name)}' is used before it is initialized, which throws a ReferenceError"
    return Diagnostic(use.start, use.end, "dead-zone", message, _declaration(variable), "warning")


def _declaration(variable: Variable) -> tuple[Related, ...]:
    node = variable.node
    return (Related(node.start, node.end, f"'{from_units(variable.name)}' is declared here"),) if node else ()
