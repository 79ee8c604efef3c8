"""Incremental compilation, for an editor: a `Compilation` is changed in place to be that of the edited source.

An edit is parsed by the statement (`syntax/incremental.py`) and resolved by the function (`rebinding.py`). All that
follows it moves by its growth, which takes a few hundredths of the time that parsing that text would.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from glassjs.collector import loading
from glassjs.compiler.pipeline import Compilation
from glassjs.compiler.rebinding import rebind
from glassjs.compiler.resolver import resolve
from glassjs.compiler.scopes import NEVER, FunctionScope, Resolution
from glassjs.recursion import deep
from glassjs.syntax import ast
from glassjs.syntax.goal import Goal
from glassjs.syntax.incremental import MODULE_ITEMS, EntryPoints, Region, RegionParser, Reparsed, find_region
from glassjs.syntax.offsets import NodeOffsets
from glassjs.syntax.source import Edit, Source, find_edit

_ALWAYS_WORTH = 5000  # characters


class Editor:
    def __init__(self, compilation: Compilation, entries: EntryPoints) -> None:
        self._compilation = compilation
        nodes = ast.walk(compilation.program)
        self._offsets = NodeOffsets(nodes, compilation.source.text)
        self._parser = RegionParser(compilation.parsed, compilation.options)
        self._parser.entries |= {node: entries[node] for node in entries.keys() & nodes}

    @loading
    def update(self, source: Source) -> bool:
        """False, with nothing changed, if the edit needs the whole source compiled again."""
        compilation = self._compilation
        edit = find_edit(compilation.source.text, source.text)
        found = self._reparse(source, edit) if self._can_move() else None
        if found is None:
            return False
        function, region, reparsed = found
        removed = self._splice(region, reparsed, source.text, edit.growth)
        if not rebind(compilation.resolution, function, removed):
            compilation.resolution = deep(resolve)(compilation.program)[0]
        compilation.source = source
        compilation.diagnostics = compilation.parsed.diagnostics = reparsed.result.diagnostics
        compilation.parsed.faults = reparsed.result.faults
        compilation.describe(compilation.artifact.goal)
        return True

    def _splice(self, region: Region, reparsed: Reparsed, text: str, growth: int) -> set[ast.Node]:
        """Put the new statements in the tree, move all that follows them, and return the nodes that are gone."""
        statements, entries = reparsed.result.program.body, self._parser.entries
        removed, added = set(ast.walk(*region.statements[region.places])), ast.walk(*statements)
        region.statements[region.places] = statements
        self._offsets.remove(removed, region.start, region.stop)
        self._offsets.move(region.stop, growth)
        self._offsets.insert(added, region.start, text)
        _move_scopes(self._compilation.resolution, region.start, region.stop, growth)
        for node in entries.keys() & removed:
            del entries[node]
        entries |= {node: reparsed.entries[node] for node in reparsed.entries.keys() & added}
        return removed

    def _can_move(self) -> bool:
        """Whether no offset has become part of a name or a constant, and no edit inside a function changes the goal."""
        compilation = self._compilation
        program, classes = compilation.program, compilation.resolution.members_scope_of.values()
        is_module = program.goal is Goal.MODULE or compilation.options.lowers_modules
        if is_module and compilation.parsed.desugared_names is None and not _has_module_items(program):
            return False
        is_named_by_offset = any("@" in name for scope in classes for name in scope.variables)
        return not (is_named_by_offset or compilation.options.jsx_development or compilation.parsed.faults is None)

    @deep
    def _reparse(self, source: Source, edit: Edit) -> tuple[FunctionScope, Region, Reparsed] | None:
        """Try the innermost function first. Each region is parsed twice, so all must stay under half the source."""
        compilation, spent = self._compilation, 0
        for function in _functions_around(compilation.resolution, edit):
            owner = function.node
            if not (isinstance(owner, ast.Function | ast.Program) and self._parser.can_enter(owner)):
                continue
            if (region := find_region(owner, compilation.source, edit)) is None:
                continue
            if (spent := spent + region.stop - region.start) > max(len(source.text) // 2, _ALWAYS_WORTH):
                return None
            private = tuple(name for scope in function.scope.chain() for name in scope.variables if name[0] == "#")
            old = self._parser.parse(region, compilation.source, region.stop, private)
            if old is None or not _stands_for(old, region, compilation):
                continue
            new = self._parser.parse(region, source, region.stop + edit.growth, private)
            if new is not None and new.ties == old.ties and _cannot_clash(old, new, function):
                return function, region, new
        return None


def _has_module_items(program: ast.Program) -> bool:
    return any(isinstance(statement, MODULE_ITEMS) for statement in program.body)


def _functions_around(resolution: Resolution, edit: Edit) -> Iterator[FunctionScope]:
    functions = resolution.functions
    function: FunctionScope | None = functions[max(bisect_left(functions, edit.start, key=_function_start) - 1, 0)]
    while function is not None:
        if edit.old_end <= function.node.end:
            yield function
        function = function.parent


def _function_start(function: FunctionScope) -> int:
    return function.node.start


def _stands_for(old: Reparsed, region: Region, compilation: Compilation) -> bool:
    """Whether the region, parsed alone, is what the tree has, and holds all the errors of the file."""
    alone, in_tree = old.result.program.body, region.statements[region.places]
    outlines = [[(type(each), each.start, each.end) for each in statements] for statements in (alone, in_tree)]
    return outlines[0] == outlines[1] and old.result.faults == compilation.parsed.faults


def _cannot_clash(old: Reparsed, new: Reparsed, function: FunctionScope) -> bool:
    """Whether no name that the region now declares may be declared beside it, and none that it drops is exported."""
    variables = function.body_scope.variables
    is_new = (name in variables for name, how in new.names.items() if old.names.get(name) != how)
    return not any(is_new) and not any(
        variables.get(name) in function.captures for name in old.names.keys() - new.names
    )


def _move_scopes(resolution: Resolution, start: int, stop: int, growth: int) -> None:
    for function in resolution.functions:
        if function.created_at >= stop:
            function.created_at += growth
        if function.body_scope is not function.scope and isinstance(function.node, ast.Function):
            extent = function.body_scope.node  # which is no node of the tree
            extent.start, extent.end = function.node.body.start, function.node.body.end
    for scope in resolution.scopes:
        if scope.variables and scope.node.end >= stop + min(growth, 0):
            for variable in scope.variables.values():
                if stop <= variable.ready < NEVER and variable.scope is scope:
                    variable.ready += growth
                if (writes := variable.writes) and writes[-1] >= start and variable.scope is scope:
                    writes[bisect_left(writes, start) :] = [offset + growth for offset in writes if offset >= stop]
