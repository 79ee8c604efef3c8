"""Preparsing: as soon as a function of a large source is parsed, its body's tree is replaced by a summary.

The tree of a whole bundle takes thirty times the memory of its text, and most of its functions never run. Scope
analysis of the code around a function needs only its *free* names, those that it uses and does not declare.
`reparse.py` parses a body again when its function is first needed.
"""

from __future__ import annotations

from sys import intern
from typing import Any, TypeAlias

from glassjs.bytecode.artifact import FunctionInfo
from glassjs.compiler.function_table import describe_function
from glassjs.compiler.resolver import finish_resolution
from glassjs.compiler.scope_builder import ScopeBuilder, visit_function
from glassjs.compiler.scopes import CALLEE, HOME, FunctionScope, Resolution, Scope, Variable
from glassjs.record import record
from glassjs.syntax import ast
from glassjs.syntax.state import Parser

# What lowering needs to know of a captured variable: its kind, whether it may be in its dead zone, and its offset.
Facts: TypeAlias = tuple[str, bool, int]

# What it takes to parse a function alone, or to skip it, as plain data for the cache: where its parameters and its body
# start; the text, start and end of its name; whether it binds that name; its free names that are no globals, in order
# of first use; the facts of each; and the names that it assigns to.
_Names: TypeAlias = tuple[str, ...]
Outline: TypeAlias = tuple[int, int, tuple[str, int, int] | None, bool, _Names, tuple[Facts, ...], _Names]

_SHORTEST_BODY = 100  # characters; the tree of a shorter one is no larger than a summary
_LONGEST_BODY = 100_000  # a longer one is most likely a module's wrapper, which is about to run


class CannotSkip(Exception):
    """A skipped function lies inside `with` or beside a sloppy `eval`, so its free names do not say what it uses."""


@record
class _Summary:
    parameters_start: int
    inner: list[_Inner]  # in source order, without those that are inside another skipped body


@record
class _Inner:
    """A function inside a skipped one, or inside the top level: its *owner*."""

    info: FunctionInfo  # its captures still include the owner's free names that will turn out to be globals
    parent: FunctionInfo | None  # None for the owner
    is_free: tuple[bool, ...]  # for each capture, whether it is a free name of the owner
    skipped: ast.Function | None  # if its own body is skipped too
    facts: dict[str, Facts]  # then of its free names that the owner declares
    binds_name: bool


class _AnyName(dict[str, Variable]):
    """The variables of the unknown scopes around a function, which are taken to declare every name."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> Variable:
        variable = self[name] = Variable(name, "var", self.scope)
        return variable


def outer_scope(node: ast.Node) -> Scope:
    """A stand-in for all the scopes around a function that is analysed alone."""
    return Scope("block", None, FunctionScope(node, "function", None, False), node)


class Preparser:
    """A `BodyPolicy` that parses every body, and keeps few."""

    def __init__(self) -> None:
        self._facts: dict[Facts, Facts] = {}  # so that equal ones are one object
        # Free names, and bodies that are kept, are analysed again at each level. This bounds that by the source's size.
        self._repeated_work = 0

    def skip(self, p: Parser) -> None:
        return None

    def parsed(self, p: Parser, function: ast.Function, parameters_start: int) -> None:
        body = function.body
        if type(body) is not ast.Block or not _SHORTEST_BODY <= body.end - body.start <= _LONGEST_BODY:
            return
        if function.kind == "constructor" or p.diagnostics or p.jsx_elements or p.in_jsx:
            return
        if self._repeated_work > len(p.text):
            return
        sb = ScopeBuilder()
        outer = sb.scope = outer_scope(function)
        outer.variables = _AnyName(outer)
        visit_function(sb, function, is_declaration=True)
        if _stands_alone(sb, function):
            finish_resolution(sb)
            free = sb.result.functions[0].captures
            names = tuple([intern(each.name) for each in free])
            if "arguments" not in names:
                written = tuple([each.name for each in free if each.writes])
                summary = _Summary(parameters_start, self._inner_functions(sb.result, outer))
                function.body = ast.SkippedBody(body.start, body.end, names, written, summary)
        self._repeated_work += body.end - body.start if function.body is body else len(outer.variables)
        sb.result.break_cycles()

    def _inner_functions(self, resolution: Resolution, outer: Scope | None) -> list[_Inner]:
        if any(scope.dynamic for scope in resolution.scopes):
            _refuse_dynamic_scopes(resolution)
        infos = {function: describe_function(function) for function in resolution.functions[1:]}
        return [self._inner(function, infos, outer) for function in infos]

    def _inner(self, function: FunctionScope, infos: dict[Any, FunctionInfo], outer: Scope | None) -> _Inner:
        info, parent = infos[function], infos.get(function.parent)
        is_free = tuple([variable.scope is outer for variable in function.captures])
        node, around = function.node, function.scope.parent
        if not is_skipped(node):
            return _Inner(info, parent, is_free, None, {}, False)
        assert isinstance(node, ast.Function) and around is not None
        variables = [variable for variable in function.captures if variable.scope is not outer]
        binds_name = around.function is function
        if binds_name:
            variables += around.variables.values()
        facts = {variable.name: self._facts_of(variable, function) for variable in variables}
        return _Inner(info, parent, is_free, node, facts, binds_name)

    def _facts_of(self, variable: Variable, user: FunctionScope) -> Facts:
        needs_check = variable.checked and variable.may_be_uninitialized(user, user.node.start)
        facts = variable.kind, needs_check, variable.node.start if variable.node else -1
        return self._facts.setdefault(facts, facts)

    def function_table(self, top: Resolution) -> tuple[list[FunctionInfo], dict[int, Outline]]:
        """Now that the top level is resolved, go down through the summaries and drop the names that are globals."""
        first = describe_function(top.functions[0])
        parents: dict[FunctionInfo, FunctionInfo] = {}
        outlines: dict[FunctionInfo, Outline] = {}
        pending: list[tuple[FunctionInfo, dict[str, Facts], list[_Inner]]]
        pending = [(first, {}, self._inner_functions(top, None))]
        while pending:
            owner, known, functions = pending.pop()
            for inner in functions:
                info = inner.info
                parents[info] = inner.parent or owner
                captures = zip(info.captures, inner.is_free, strict=True)
                info.captures = tuple([intern(name) for name, is_free in captures if not is_free or name in known])
                if inner.skipped is not None:
                    body: Any = inner.skipped.body
                    free = {name: facts for name in body.names if (facts := inner.facts.get(name) or known.get(name))}
                    outlines[info] = _outline(inner, free)
                    pending.append((info, free, body.summary.inner))
                    body.summary = None
        table = [first, *sorted(parents, key=lambda info: info.start)]
        for index, info in enumerate(table):
            info.index = index
        for info, parent in parents.items():
            info.parent = parent.index
        return table, {info.index: outline for info, outline in outlines.items()}


def is_skipped(node: ast.Node) -> bool:
    return type(node) is ast.Function and type(node.body) is ast.SkippedBody


def _stands_alone(sb: ScopeBuilder, function: ast.Function) -> bool:
    """Whether free names are all that ties a function to the code around it, with all inner functions in its body."""
    if sb.evals or any(inner.node.start < function.body.start for inner in sb.result.functions[1:]):
        return False
    return function.kind == "function" or not any(name in (HOME, CALLEE) for _, name, _, _ in sb.uses)


def _refuse_dynamic_scopes(resolution: Resolution) -> None:
    for function in resolution.functions:
        if is_skipped(function.node) and any(scope.dynamic for scope in function.scope.chain()):
            raise CannotSkip


def _outline(inner: _Inner, free: dict[str, Facts]) -> Outline:
    node: Any = inner.skipped
    body, name = node.body, node.name and (node.name.name, node.name.start, node.name.end)
    names = body.names if len(free) == len(body.names) else tuple(free)
    return body.summary.parameters_start, body.start, name, inner.binds_name, names, (*free.values(),), body.written
