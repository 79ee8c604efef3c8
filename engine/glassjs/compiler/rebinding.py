"""Incremental scope analysis: one function is resolved again, inside the scopes that are already around it.

A function's slots are numbered in the order of first use, counting the uses by inner functions. So if what a function
takes from beyond its parent has changed, the parent is resolved again too, and so on outwards.
"""

from __future__ import annotations

from glassjs.compiler.resolver import finish_resolution
from glassjs.compiler.scope_builder import ScopeBuilder, visit_function
from glassjs.compiler.scopes import FIELDS, FunctionScope, Resolution, Variable
from glassjs.recursion import deep
from glassjs.syntax import ast

_SMALL = 5000  # characters


def rebind(resolution: Resolution, function: FunctionScope, removed: set[ast.Node]) -> bool:
    """Bring the resolution up to date with an edit, which has `removed` nodes from the function.

    False if it takes the whole program to do so. The resolution is then of no more use.
    """
    captured_before = {scope.function: [*scope.function.captures] for scope in function.scope.chain()}
    largest = max(resolution.functions[0].node.end // 3, _SMALL)  # to replace more costs as much as to start anew
    while (parent := function.parent) and function.node.end - function.node.start <= largest:
        if isinstance(function.node, ast.Function):
            new = _replace(resolution, function, function.node, removed)
            if function.has_eval or new.has_eval:
                return False
            if _leaves_unchanged(parent, captured_before[function], [*new.captures]):
                for variable in set(captured_before[function]).difference(new.captures):
                    _recount(variable)
                return True
        function = parent
    return False


def _replace(resolution: Resolution, old: FunctionScope, node: ast.Function, removed: set[ast.Node]) -> FunctionScope:
    parts = [*node.parameters, node.body]  # without the name, or a method's key, which belong to the scope around it
    _forget(resolution, old, removed.union([node], ast.walk(*parts)), range(parts[0].start, node.end))
    sb = _visit_in_place_of(old, node)
    finish_resolution(sb)
    part, functions = sb.result, resolution.functions
    functions[old.index : old.index] = part.functions
    functions[1:] = sorted(functions[1:], key=lambda function: function.node.start)
    for index, function in enumerate(functions):
        function.index = index
    resolution.scopes += part.scopes
    resolution.function_of |= part.function_of
    resolution.scope_of |= part.scope_of
    resolution.members_scope_of |= part.members_scope_of
    resolution.variable_of |= part.variable_of
    resolution.hoisted_out |= part.hoisted_out
    for variable in part.functions[0].captures:
        variable.writes.sort()
    return part.functions[0]


@deep
def _visit_in_place_of(old: FunctionScope, node: ast.Function) -> ScopeBuilder:
    """What the code around a function says of it, such as its name, is as it was."""
    sb = ScopeBuilder()
    sb.scope = next(scope for scope in old.scope.chain() if scope.function is not old)
    new = visit_function(sb, node, old.name, is_declaration=old.scope.parent is sb.scope)
    new.inferred_name, new.created_at, new.owner, new.home = old.inferred_name, old.created_at, old.owner, old.home
    if FIELDS in old.scope.variables:
        new.scope.variables[FIELDS] = old.scope.variables[FIELDS]
        sb.uses.append((new.scope, FIELDS, node, False))
    return sb


def _forget(resolution: Resolution, root: FunctionScope, nodes: set[ast.Node], offsets: range) -> None:
    """Take out a function and those inside it, with their uses of outer variables."""
    gone = {root}
    for function in resolution.functions[root.index :]:
        if function.parent in gone:
            gone.add(function)
    resolution.functions = [function for function in resolution.functions if function not in gone]
    resolution.scopes = [scope for scope in resolution.scopes if scope.function not in gone]
    for function in gone:
        del resolution.function_of[function.node, function.kind if isinstance(function.node, ast.Class) else ""]
        if function.body_scope is not function.scope:
            del resolution.scope_of[function.body_scope.node]
    for node in nodes:
        resolution.variable_of.pop(node, None)
        resolution.scope_of.pop(node, None)
        if isinstance(node, ast.Class):
            resolution.members_scope_of.pop(node, None)
    resolution.hoisted_out -= nodes - {root.node}
    for variable in root.captures:
        variable.references = [node for node in variable.references if node not in nodes]
        variable.writes = [offset for offset in variable.writes if offset not in offsets]
        variable.captured_by = [function for function in variable.captured_by if function not in gone]


def _leaves_unchanged(parent: FunctionScope, before: list[Variable], now: list[Variable]) -> bool:
    """Whether the parent, and all outside it, has the same variables and slots with either list of captures."""
    if any(map(_bears_on_arguments, (*before, *now))):
        return False
    if parent.has_eval:
        return before == now

    def matters(variable: Variable) -> bool:
        is_made_on_demand = variable.node is None and variable.kind == "hidden"  # such as `this`
        return is_made_on_demand or variable.scope.function is not parent

    return [*filter(matters, before)] == [*filter(matters, now)]


def _bears_on_arguments(variable: Variable) -> bool:
    """Whether `arguments` aliases the parameters depends on how both are used."""
    return variable.kind in ("parameter", "arguments") and "arguments" in variable.scope.variables


def _recount(variable: Variable) -> None:
    """One function has stopped using the variable."""
    owner = variable.scope.function
    variable.captured = bool(variable.captured_by) or variable in owner.captures
    uses = *((owner, node.start) for node in variable.references), *((user, 0) for user in variable.captured_by)
    variable.checked = any(variable.may_be_uninitialized(user, offset) for user, offset in uses)
