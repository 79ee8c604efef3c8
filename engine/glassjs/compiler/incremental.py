"""Incremental compilation, for an editor: a `Compilation` is changed in place to be that of the edited source.

An edit is parsed by the statement (`syntax/incremental.py`), and as a rule resolved so too (`rebinding.py`). All that
follows it moves by its growth, which takes a few hundredths of the time that parsing that text would. The statements
around each error are parsed again too, to show that the edit has no bearing on them.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator

from glassjs.collector import loading
from glassjs.compiler.pipeline import Compilation
from glassjs.compiler.rebinding import Splice, rebind
from glassjs.compiler.resolver import resolve
from glassjs.compiler.scopes import NEVER, FunctionScope, Resolution, Scope, Variable
from glassjs.record import record
from glassjs.recursion import deep
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Diagnostic, Related
from glassjs.syntax.goal import Goal
from glassjs.syntax.incremental import MODULE_ITEMS, EntryPoints, Region, RegionParser, Reparsed, find_region
from glassjs.syntax.offsets import NodeOffsets
from glassjs.syntax.recovery.layout import MAX_CUTS
from glassjs.syntax.source import Edit, Source, find_edit

_ALWAYS_WORTH = 5000  # characters


@record
class Part:
    """A region that holds the edit or an error, or several that are close together."""

    span: Edit  # what it had to cover
    function: FunctionScope
    region: Region
    old: Reparsed
    new: Reparsed  # the same, unless it holds the edit


class Editor:
    def __init__(self, compilation: Compilation, entries: EntryPoints) -> None:
        self._compilation = compilation
        nodes = ast.walk(compilation.program)
        self._offsets = NodeOffsets(nodes, compilation.source.text)
        self._parser = RegionParser(compilation.parsed, compilation.options)
        self._parser.entries |= {node: entries[node] for node in entries.keys() & nodes}

    @loading
    def update(self, source: Source) -> FunctionScope | None:
        """The function that was edited. None, with nothing changed, if the whole source must be compiled again."""
        compilation = self._compilation
        edit = find_edit(compilation.source.text, source.text)
        parts = self._find_parts(source, edit) if self._can_move() else None
        if parts is None or not _add_up(parts, compilation.parsed.faults):
            return None
        (edited,) = (part for part in parts if part.new is not part.old)
        region, statements = edited.region, edited.new.result.program.body
        removed = self._splice(region, edited.new, source.text, edit.growth)
        offsets = range(region.start, region.stop + edit.growth)
        if not rebind(compilation.resolution, Splice(edited.function, statements, removed, offsets, self._offsets)):
            compilation.resolution = deep(resolve)(compilation.program)[0]
        compilation.source = source
        compilation.diagnostics = compilation.parsed.diagnostics = [
            _moved(each, edit.growth) if part.region.start > region.start else each
            for part in parts
            for each in part.new.result.diagnostics
        ]
        compilation.parsed.faults = sum(part.new.result.faults or 0 for part in parts)
        compilation.drop_artifact()
        return edited.function

    def _splice(self, region: Region, reparsed: Reparsed, text: str, growth: int) -> set[ast.Node]:
        """Put the new statements in the tree, move all that follows them, and return the nodes that are gone."""
        statements, entries = reparsed.result.program.body, self._parser.entries
        removed, added = set(ast.walk(*region.statements[region.places])), ast.walk(*statements)
        region.statements[region.places] = statements
        self._offsets.remove(removed, region.start, region.stop)
        keys = _computed_keys(self._compilation.resolution, region.stop)
        self._offsets.move(region.stop, growth)
        _rename(keys)
        self._offsets.insert(added, region.start, text)
        _move_scopes(self._compilation.resolution, region.start, region.stop, growth)
        for node in entries.keys() & removed:
            del entries[node]
        entries |= {node: reparsed.entries[node] for node in reparsed.entries.keys() & added}
        return removed

    def _can_move(self) -> bool:
        """Whether no offset has become part of the tree, and no edit inside a function changes the goal."""
        compilation = self._compilation
        program, classes = compilation.program, compilation.resolution.members_scope_of.values()
        is_module = program.goal is Goal.MODULE or compilation.options.lowers_modules
        if is_module and compilation.parsed.desugared_names is None and not _has_module_items(program):
            return False
        has_accessor = any(name[0] == "#" and "@" in name for scope in classes for name in scope.variables)
        return not (has_accessor or compilation.options.jsx_development)

    @deep
    def _find_parts(self, source: Source, edit: Edit) -> list[Part] | None:
        """In source order. Recovery goes by indentation, so two on one line become one."""
        line_of, parts = self._compilation.source.line_of, list[Part]()
        errors = [Edit(each.start, each.end, each.end) for each in self._compilation.diagnostics]
        if len(errors) > MAX_CUTS:
            return None
        for span, has_edit in sorted([(edit, True), *((error, False) for error in errors)]):
            part = self._part_around(span, source, edit if has_edit else None)
            while part and parts and line_of(parts[-1].region.stop) >= line_of(part.region.start):
                last = parts.pop()
                end = max(last.span.old_end, part.span.old_end)
                is_edited = last.new is not last.old or part.new is not part.old
                part = self._part_around(Edit(last.span.start, end, end), source, edit if is_edited else None)
            if part is None:
                return None
            parts.append(part)
        return parts

    def _part_around(self, span: Edit, source: Source, edit: Edit | None) -> Part | None:
        """Try the innermost function first. Each region is parsed twice, so all must stay under half the source."""
        compilation, spent = self._compilation, 0
        for function in _functions_around(compilation.resolution, span):
            owner = function.node
            if not (isinstance(owner, ast.Function | ast.Program) and self._parser.can_enter(owner)):
                continue
            if (region := find_region(owner, compilation.source, span)) is None:
                continue
            if (spent := spent + region.stop - region.start) > max(len(source.text) // 2, _ALWAYS_WORTH):
                return None
            private = tuple(name for scope in function.scope.chain() for name in scope.variables if name[0] == "#")
            old = self._parser.parse(region, compilation.source, region.stop, private)
            if old is None or not _stands_for(old, region, compilation):
                continue
            if edit is None:
                return Part(span, function, region, old, old)
            new = self._parser.parse(region, source, region.stop + edit.growth, private)
            if new is not None and new.ties == old.ties and _cannot_clash(old, new, function):
                return Part(span, function, region, old, new)
            if _depth(source, edit.start, edit.new_end) != _depth(compilation.source, edit.start, edit.old_end):
                return None  # no region further out would pair the braces
        return None


def _depth(source: Source, start: int, end: int) -> int:
    return source.text.count("{", start, end) - source.text.count("}", start, end)


def _add_up(parts: list[Part], faults: int | None) -> bool:
    """Whether the parts hold all the errors of the file, and none of them bears on another."""
    if sum(part.old.result.faults or 0 for part in parts) != faults:
        return False
    readings = [reading for part in parts for reading in {part.old, part.new}]
    added = {name for part in parts for name, how in part.new.names.items() if part.old.names.get(name) != how}
    return len(parts) == 1 or (
        all(reading.is_separable for reading in readings)
        and sum(reading.result.faults or 0 for reading in readings) <= MAX_CUTS
        and all(added.isdisjoint(part.old.names) for part in parts if part.new is part.old)
    )


def _moved(error: Diagnostic, growth: int) -> Diagnostic:
    related = tuple(Related(each.start + growth, each.end + growth, each.message) for each in error.related)
    return Diagnostic(error.start + growth, error.end + growth, error.code, error.message, related, error.severity)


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
    """Whether the region, parsed alone, is what the tree has, with the same errors."""
    alone, in_tree = old.result.program.body, region.statements[region.places]
    outlines = [[(type(each), each.start, each.end) for each in statements] for statements in (alone, in_tree)]
    within = [each for each in compilation.diagnostics if region.start <= each.start <= region.stop]
    errors = [[(each.start, each.message) for each in found] for found in (old.result.diagnostics, within)]
    return outlines[0] == outlines[1] and errors[0] == errors[1]


def _cannot_clash(old: Reparsed, new: Reparsed, function: FunctionScope) -> bool:
    """Whether no name that the region now declares may be declared beside it, and none that it drops is exported."""
    variables = function.body_scope.variables
    is_new = (name in variables for name, how in new.names.items() if old.names.get(name) != how)
    return not any(is_new) and not any(
        variables.get(name) in function.captures for name in old.names.keys() - new.names
    )


def _computed_keys(resolution: Resolution, first: int) -> list[tuple[Scope, Variable, ast.Field]]:
    """The hidden variables that are named after the offset of a field, from `first` on."""
    return [
        (scope, scope.variables[ast.computed_key_name(member)], member)
        for node, scope in resolution.members_scope_of.items()
        if any("@" in name for name in scope.variables)
        for member in node.members
        if isinstance(member, ast.Field) and member.computed and member.start >= first
    ]


def _rename(keys: list[tuple[Scope, Variable, ast.Field]]) -> None:
    for _, variable, field in keys:
        variable.name = ast.computed_key_name(field)
    for scope in {scope for scope, _, _ in keys}:
        scope.variables = {variable.name: variable for variable in scope.variables.values()}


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
