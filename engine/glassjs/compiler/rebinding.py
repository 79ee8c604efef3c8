"""Incremental scope analysis: part of a program is resolved again, inside the scopes that are already around it.

That part is the edited statements, or their function if a name elsewhere in it may now mean something else. A
function's slots are numbered in the order of first use, counting the uses by inner functions. So if what a function
takes from beyond its parent has changed, the parent is resolved again too, and so on outwards.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable
from operator import attrgetter

from glassjs.compiler.resolver import finish_resolution
from glassjs.compiler.scope_builder import ScopeBuilder, visit_function
from glassjs.compiler.scopes import FIELDS, FunctionScope, Resolution, Variable
from glassjs.record import record
from glassjs.recursion import deep
from glassjs.syntax import ast
from glassjs.syntax.offsets import NodeOffsets

_SMALL = 5000  # characters
_start = attrgetter("start")


@record
class Splice:
    """Some statements of a function's body have taken the place of others."""

    function: FunctionScope
    statements: list[ast.Node]
    removed: set[ast.Node]  # all the nodes that are gone
    offsets: range  # of the new statements
    tree: NodeOffsets


def rebind(resolution: Resolution, splice: Splice) -> bool:
    """False if it takes the whole program to bring the resolution up to date. It is then of no more use."""
    function = splice.function
    captured_before = {scope.function: [*scope.function.captures] for scope in function.scope.chain()}
    if _is_plain(resolution, function) and _replace_statements(resolution, splice):
        return True
    largest = max(resolution.functions[0].node.end // 3, _SMALL)  # to replace more costs as much as to start anew
    while (parent := function.parent) and function.node.end - function.node.start <= largest:
        if isinstance(function.node, ast.Function):
            new = _replace_function(resolution, function, function.node, splice.removed)
            if function.has_eval or new.has_eval:
                return False
            before, now = captured_before[function], [*new.captures]
            if _leaves_unchanged(parent, new.node.start, before, now):
                _recount(set(before).difference(now))
                return True
        function = parent
    return False


# Statements


def _is_plain(resolution: Resolution, function: FunctionScope) -> bool:
    """Whether the function takes nothing from its statements but declarations and the uses of names."""
    if resolution.functions[0].has_eval or "arguments" in function.scope.variables:
        return False
    if isinstance(function.node, ast.Program):
        return not function.is_async
    return not any(scope.kind in ("class", "object", "with") for scope in function.scope.chain())


def _replace_statements(resolution: Resolution, splice: Splice) -> bool:
    """False if the rest of the function may be affected. It can then still be replaced as a whole."""
    function, removed, scope = splice.function, splice.removed, splice.function.body_scope
    gone = {each for each in resolution.functions if each.node in removed}
    children = [each.node for each in gone if each.parent is function and isinstance(each.node, ast.Function)]
    before = _variables_of(resolution, removed)
    used_directly = _variables_of(resolution, removed.difference(ast.walk(*children)))
    had_block_function = not resolution.hoisted_out.isdisjoint(children)
    _forget(resolution, gone, removed, splice.offsets, before)
    resolution.hoisted_out -= removed

    sb, declared = _visit_statements(splice)
    if not _take_over(resolution, sb, splice, declared):
        return False
    finish_resolution(sb)
    del sb.result.functions[0]
    _merge(resolution, sb.result, function.index + 1)
    scope.hoisted = sorted((node for node in scope.hoisted if node not in removed), key=_start)
    now = _variables_of(sb.result, sb.result.variable_of)
    for variable in now:
        variable.writes.sort()

    has_block_function = had_block_function or any(block.function is function for block, _ in sb.block_functions)
    still_direct = {sb.result.variable_of.get(node) for user, _, node, _ in sb.uses if user.function is function}
    may_be_unused = (each for each in used_directly if each not in still_direct and function in each.captured_by)
    if has_block_function or any(may_be_unused) or not _is_plain(resolution, function):
        return False
    before, now = ([each for each in used if each.scope in scope.chain()] for used in (before, now))
    if not _leaves_unchanged(function, splice.offsets.start, before, now):
        return False
    _recount(before)
    return True


def _variables_of(resolution: Resolution, nodes: Iterable[ast.Node]) -> list[Variable]:
    """In the order of their first mention."""
    names = sorted((node for node in nodes if node in resolution.variable_of), key=_start)
    return [*dict.fromkeys(resolution.variable_of[node] for node in names)]


@deep
def _visit_statements(splice: Splice) -> tuple[ScopeBuilder, dict[str, Variable]]:
    """What they declare in their function is kept apart."""
    sb = ScopeBuilder()
    sb.result.functions.append(splice.function)
    sb.scope = scope = splice.function.body_scope
    variables, scope.variables = scope.variables, {}
    sb.visit_all(splice.statements)
    declared, scope.variables = scope.variables, variables
    return sb, declared


def _take_over(resolution: Resolution, sb: ScopeBuilder, splice: Splice, declared: dict[str, Variable]) -> bool:
    """Put the new declarations among the function's variables. False if that changes what a name elsewhere means."""
    scope = splice.function.body_scope
    hoisted = {node.name for node in resolution.hoisted_out if isinstance(node, ast.Function)}

    def is_earlier(variable: Variable) -> bool:
        if variable.node is None:
            return variable.kind == "parameter"
        return variable.node.start < splice.offsets.start and variable.node not in hoisted

    earlier = {name: each for name, each in scope.variables.items() if is_earlier(each)}
    old = {name: each for name, each in scope.variables.items() if each.node in splice.removed}
    later = {name: each for name, each in scope.variables.items() if name not in earlier and name not in old}
    new = {name: each for name, each in declared.items() if name not in earlier}
    is_linked = any(each.kind == "import" for each in (*old.values(), *new.values()))
    changed = {name for name, _ in _kinds(old) ^ _kinds(new)}
    if is_linked or not later.keys().isdisjoint(new) or (changed and _is_mentioned(resolution, splice, changed)):
        return False
    for name in new.keys() - changed:
        old[name].node, old[name].ready, new[name] = new[name].node, new[name].ready, old[name]
    scope.variables = earlier | new | later
    for node, variable in sb.result.variable_of.items():
        if declared.get(variable.name) is variable:
            sb.result.variable_of[node] = scope.variables[variable.name]
    return True


def _kinds(variables: dict[str, Variable]) -> set[tuple[str, str]]:
    return {(name, variable.kind) for name, variable in variables.items()}


def _is_mentioned(resolution: Resolution, splice: Splice, names: set[str]) -> bool:
    """Whether the rest of the function has one of the names, other than for a variable of an inner function."""
    function, around = splice.function, {scope.function for scope in splice.function.scope.chain()}
    nodes = splice.tree.within(function.node.start, function.node.end)
    mentions = [node for node in nodes if type(node) is ast.Identifier and node.name in names]
    variables = (resolution.variable_of.get(node) for node in mentions if node.start not in splice.offsets)
    return any(variable is None or variable.scope.function in around for variable in variables)


# Functions


def _replace_function(
    resolution: Resolution, old: FunctionScope, node: ast.Function, removed: set[ast.Node]
) -> FunctionScope:
    parts = [*node.parameters, node.body]  # without the name, or a method's key, which belong to the scope around it
    gone, nodes = {old}, removed.union([node], ast.walk(*parts))
    for function in resolution.functions[old.index :]:
        if function.parent in gone:
            gone.add(function)
    _forget(resolution, gone, nodes, range(parts[0].start, node.end), old.captures)
    resolution.hoisted_out -= nodes - {node}
    sb = _visit_in_place_of(old, node)
    finish_resolution(sb)
    new = sb.result.functions[0]
    _merge(resolution, sb.result, old.index)
    for variable in new.captures:
        variable.writes.sort()
    return new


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


# Both


def _forget(
    resolution: Resolution, gone: set[FunctionScope], nodes: set[ast.Node], offsets: range, used: Iterable[Variable]
) -> None:
    """Take out some functions and nodes, with their uses of the variables around them."""
    if gone or any(node in resolution.scope_of for node in nodes):
        resolution.functions = [function for function in resolution.functions if function not in gone]
        resolution.scopes = [each for each in resolution.scopes if not (each.function in gone or each.node in nodes)]
    for function in gone:
        del resolution.function_of[function.node, function.kind if isinstance(function.node, ast.Class) else ""]
        if function.body_scope is not function.scope:
            del resolution.scope_of[function.body_scope.node]
    for node in nodes:
        resolution.variable_of.pop(node, None)
        resolution.scope_of.pop(node, None)
        if isinstance(node, ast.Class):
            resolution.members_scope_of.pop(node, None)
    for variable in used:
        variable.references = [node for node in variable.references if node not in nodes]
        variable.writes = [offset for offset in variable.writes if offset not in offsets]
        variable.captured_by = [function for function in variable.captured_by if function not in gone]


def _merge(resolution: Resolution, part: Resolution, index: int) -> None:
    """The index decides among functions that start at one offset."""
    functions = resolution.functions
    functions[index:index] = part.functions
    functions[1:] = sorted(functions[1:], key=attrgetter("node.start"))
    for number, function in enumerate(functions):
        function.index = number
    resolution.scopes += part.scopes
    resolution.function_of |= part.function_of
    resolution.scope_of |= part.scope_of
    resolution.members_scope_of |= part.members_scope_of
    resolution.variable_of |= part.variable_of
    resolution.hoisted_out |= part.hoisted_out


def _leaves_unchanged(function: FunctionScope, offset: int, before: list[Variable], now: list[Variable]) -> bool:
    """Whether a function, and all outside it, has the same variables and slots with either list used at an offset."""
    if any(map(_bears_on_arguments, (*before, *now))):
        return False
    if function.has_eval or before == now:
        return before == now
    earlier = _statements_before(function, offset)

    def matters(variable: Variable) -> bool:
        if variable.node is None and variable.kind == "hidden":  # made on demand, as `this` is
            return True
        return variable.scope.function is not function and all(use.start not in earlier for use in variable.references)

    return [*filter(matters, before)] == [*filter(matters, now)]


def _statements_before(function: FunctionScope, offset: int) -> range:
    """Desugaring moves things within a statement, and into a constructor. Else the order of use is that of the text."""
    node = function.node
    if not (isinstance(node, ast.Function) and isinstance(node.body, ast.Block)) or function.kind == "constructor":
        return range(0)
    statements = node.body.body
    at = bisect_right(statements, offset, key=attrgetter("end"))
    return range(node.body.start, statements[at - 1].end if at else 0)


def _bears_on_arguments(variable: Variable) -> bool:
    """Whether `arguments` aliases the parameters depends on how both are used."""
    return variable.kind in ("parameter", "arguments") and "arguments" in variable.scope.variables


def _recount(variables: Iterable[Variable]) -> None:
    """They have lost some of their uses."""
    for variable in variables:
        owner = variable.scope.function
        variable.captured = bool(variable.captured_by) or variable in owner.captures
        uses = *((owner, node.start) for node in variable.references), *((user, 0) for user in variable.captured_by)
        variable.checked = variable.ready >= 0 and any(variable.may_be_uninitialized(*use) for use in uses)
