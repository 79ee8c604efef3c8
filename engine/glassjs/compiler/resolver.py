"""Scope analysis, second half: with all declarations known, resolve each use to its variable."""

from __future__ import annotations

from glassjs.bytecode.constants import EvalSite, SiteScope
from glassjs.compiler import scopes as names
from glassjs.compiler.module_interface import exported_variables
from glassjs.compiler.scope_builder import ScopeBuilder
from glassjs.compiler.scopes import LEXICAL_KINDS, NEVER, FunctionScope, Resolution, Scope, Variable
from glassjs.syntax import ast
from glassjs.syntax.diagnostic import Diagnostic
from glassjs.syntax.goal import Goal, Surroundings


def resolve(program: ast.Program, site: EvalSite | None = None) -> tuple[Resolution, list[Diagnostic]]:
    """The only errors left to find here are those of an eval that declares a name which its site has taken."""
    sb = ScopeBuilder()
    sb.visit_program(program, site and _rebuild_site(site, program, sb.result))
    return sb.result, finish_resolution(sb)


def finish_resolution(sb: ScopeBuilder) -> list[Diagnostic]:
    """Resolve what the builder has visited: a program, or one function."""
    functions = sb.result.functions
    functions[1:] = sorted(functions[1:], key=lambda function: function.node.start)
    errors = [_redeclaration(name) for scope, name in sb.var_declarations if _blocks_var(scope, name.name)]
    for scope, node in sb.block_functions:
        _hoist_out_of_block(sb, scope, node)
    for index, function in enumerate(functions):
        function.index = index
        _declare_unspoken(function)
    root = functions[0].node
    if isinstance(root, ast.Program) and root.goal is Goal.MODULE:
        _share_with_linker(root, functions[0])
    for scope in sb.evals:
        _prepare_for_eval(scope)
    _bind_uses(sb)
    _capture_eval_targets(functions[0])
    for scope in sb.evals:
        for variable in visible_variables(scope):
            variable.checked = variable.ready >= 0
            scope.function.capture(variable)
    for function in functions:
        _decide_on_mapping(sb, function)
    for scope in sb.result.scopes:
        for variable in scope.variables.values():
            variable.writes.sort()
    return errors


def _bind_uses(sb: ScopeBuilder) -> None:
    variable_of = sb.result.variable_of
    for scope, name, node, writes in sb.uses:
        variable, objects = scope.lookup(name)
        function = scope.function
        for holder in objects:
            if holder.scope.function is not function:
                function.capture(holder)
        if variable is None:
            continue
        if node not in variable_of:
            variable_of[node] = variable
            variable.references.append(node)
        if writes:
            variable.writes.append(node.start)
        if variable.is_global or variable.kind == "unreachable":
            continue
        if variable.scope.function is not function:
            function.capture(variable)
        if variable.ready >= 0 and variable.may_be_uninitialized(function, node.start):
            variable.checked = True


def _blocks_var(start: Scope | None, name: str) -> bool:
    """Whether a `var` written in a scope would clash with a name on its way to where it belongs."""
    for scope in start.chain() if start else ():
        variable = scope.variables.get(name)
        is_var_scope = scope.kind in names.VAR_SCOPE_KINDS
        if variable is not None and scope.kind != "name":
            if variable.kind in LEXICAL_KINDS or scope.kind == "parameters":
                return True
            if variable.kind == "function" and not is_var_scope:
                return True
        if is_var_scope:
            break
    return False


def _redeclaration(name: ast.Identifier) -> Diagnostic:
    return Diagnostic(name.start, name.end, "redeclaration", f"Identifier '{name.name}' has already been declared")


def _hoist_out_of_block(sb: ScopeBuilder, block: Scope, node: ast.Function) -> None:
    """In sloppy code, a function in a block is also a `var`, where that clashes with nothing (Annex B)."""
    assert node.name is not None
    name, function, target = node.name.name, block.function, block.var_scope()
    parameter = function.scope.variables.get(name)
    if _blocks_var(block.parent, name) or (parameter is not None and parameter.kind == "parameter"):
        return
    if name == "arguments" and _has_arguments_object(function):  # `arguments` counts as a parameter
        return
    sb.result.hoisted_out.add(node)
    if target is None or target.function is not function or target.kind == "global":
        function.outer_variables.setdefault(name, "hoisted")
    if target is not None and target.function is function:
        target.declare(name, "var", node.name).writes.append(node.start)


def _has_arguments_object(function: FunctionScope) -> bool:
    is_replaced = any(node.name and node.name.name == "arguments" for node in function.scope.hoisted)
    return function.scope.binds_this and function.kind not in ("script", "eval") and not is_replaced


def _declare_unspoken(function: FunctionScope) -> None:
    """Declare implicit variables: a derived constructor returns `this`, and `var arguments` starts as the object."""
    if function.is_derived and isinstance(function.node, ast.Function):
        function.declare_implicit(names.THIS)
    declared = function.body_scope.variables.get("arguments")
    if declared is None or declared.kind != "var" or not function.scope.binds_this:
        return
    if function.scope is not function.body_scope:
        function.declare_implicit("arguments")
    elif function.scope.kind == "function":
        declared.kind = "arguments"


def _decide_on_mapping(sb: ScopeBuilder, function: FunctionScope) -> None:
    """Sloppy `arguments` aliases the parameters. That is slow, and needless where neither side is ever written."""
    arguments = function.scope.variables.get("arguments")
    if arguments is None or arguments.kind != "arguments" or not has_sloppy_arguments(function):
        return
    parameters = [variable for variable in function.scope.variables.values() if variable.kind == "parameter"]
    redeclared = {node.name.name for node in function.scope.hoisted if node.name}
    written = any(variable.writes or variable.name in redeclared for variable in parameters)
    if function.parameters and (written or function.has_eval or not sb.plain_reads.issuperset(arguments.references)):
        function.maps_arguments = True
        for variable in parameters:
            variable.captured = True


def has_sloppy_arguments(function: FunctionScope) -> bool:
    return not function.strict and all(isinstance(parameter, ast.Identifier) for parameter in function.parameters)


def _share_with_linker(program: ast.Program, module: FunctionScope) -> None:
    imported = [variable for variable in module.scope.variables.values() if variable.kind == "import"]
    for variable in (*imported, *exported_variables(program, module.scope).values()):
        variable.captured = True
        module.captures.setdefault(variable, len(module.captures))


# Direct eval


def _prepare_for_eval(scope: Scope) -> None:
    """An eval may use anything that a function has on demand, and if sloppy, may add variables to it."""
    for name in (names.THIS, names.NEW_TARGET, names.CALLEE, names.HOME, "arguments"):
        scope.lookup(name)
    for outer in scope.chain():
        outer.function.has_eval = True
    target = scope.var_scope()
    if not scope.strict and target is not None and target.kind != "global" and target.dynamic is None:
        target.dynamic = target.declare(names.EVAL_VARIABLES, "hidden")


def _capture_eval_targets(top: FunctionScope) -> None:
    """What a sloppy eval declares goes into a variable of its site's function, or into the object beside them."""
    target = top.scope.var_scope()
    if target is not None and target.kind != "global" and top.outer_variables:
        for variable in (target.dynamic, *(target.variables.get(name) for name in top.outer_variables)):
            if variable is not None:
                top.capture(variable)


def visible_variables(scope: Scope) -> list[Variable]:
    """In the order of the scope's `eval_site`."""
    return [variable for outer in reversed(scope.chain()) for _, variable in _site_entries(outer)]


def _site_entries(scope: Scope) -> list[tuple[str, Variable]]:
    return [(name, variable) for name, variable in scope.variables.items() if not variable.is_global]


def eval_site(scope: Scope) -> EvalSite:
    chain = scope.chain()
    owner = next((outer.function for outer in chain if outer.binds_this), scope.function)
    described = tuple(
        SiteScope(outer.kind, outer.binds_this, tuple((name, entry.kind) for name, entry in _site_entries(outer)))
        for outer in reversed(chain)
    )
    return EvalSite(scope.strict, owner.kind in ("fields", "static"), described)


def _rebuild_site(site: EvalSite, program: ast.Program, result: Resolution) -> Scope:
    outer = FunctionScope(program, "fields" if site.in_field_initializer else "function", None, False)
    scope = outer.scope = Scope("block", None, outer, program)
    for described in site.scopes:
        scope = Scope(described.kind, scope, outer, program)
        scope.strict, scope.binds_this = False, described.binds_this
        for name, kind in described.variables:
            has_dead_zone = kind in LEXICAL_KINDS or kind in ("parameter", "import") or name == names.THIS
            variable = scope.declare(name, kind, ready=NEVER if has_dead_zone else -1)
            result.site_variables.append(variable)
            if name in (names.WITH, names.EVAL_VARIABLES):
                scope.dynamic = variable
    return scope


def surroundings(site: EvalSite) -> Surroundings:
    """What the parser may allow in an eval at this site."""
    own = next((dict(scope.variables) for scope in reversed(site.scopes) if scope.binds_this), {})
    return Surroundings(
        strict=site.strict,
        new_target=names.NEW_TARGET in own,
        super_property=names.HOME in own,
        super_call=names.CALLEE in own,
        in_field_initializer=site.in_field_initializer,
        private_names=tuple(name for scope in site.scopes for name, _ in scope.variables if name[0] == "#"),
    )
