"""Lowering one whole function to IR: its prologue, its parameters and its body."""

from __future__ import annotations

from glassjs.bytecode.artifact import REJECT
from glassjs.bytecode.constants import GlobalNames, Tagged
from glassjs.compiler import calls, classes, expressions, generators, literals, loops, statements
from glassjs.compiler import scopes as names
from glassjs.compiler.builder import Builder
from glassjs.compiler.control import closing, leave, opening, protect, with_resources
from glassjs.compiler.ir import UNDEFINED, FunctionIR, Operand, Register
from glassjs.compiler.patterns import apply_default, bind
from glassjs.compiler.resolver import has_sloppy_arguments
from glassjs.compiler.scopes import FunctionScope, Resolution, Variable
from glassjs.compiler.variables import create_variables, hoist_functions, initialize, open_scope, read
from glassjs.syntax import ast
from glassjs.syntax.goal import COMMONJS_PARAMETERS

_LOWERINGS = {
    node_type: lowering
    for module in (expressions, literals, calls, classes, generators, statements, loops)
    for node_type, lowering in module.LOWERINGS.items()
}


def lower_function(resolution: Resolution, function: FunctionScope, is_builtin: bool = False) -> FunctionIR:
    b = Builder(resolution, function, _LOWERINGS, is_builtin)
    listed = [parameter for parameter in function.parameters if not isinstance(parameter, ast.Rest)]
    count = len(COMMONJS_PARAMETERS) if function.kind == "commonjs" else len(listed)
    incoming = [Register(index) for index in range(count + 1)]
    b.next_register = b.register_count = len(incoming)
    head = opening(function.node)
    _open_function(b, head, incoming)
    if function.kind == "module":
        hoist_functions(b)
        b.emit(head, "end_linking")
    if function.is_async and not function.is_generator:
        _lower_async(b, head, incoming)
    else:
        _lower_rest(b, head, incoming)
    return FunctionIR(function, b.body, count, b.register_count, b.slots, b.scopes)


def _open_function(b: Builder, head: ast.Node, incoming: list[Register]) -> None:
    """Allocate the function's own variables. Nothing in this part runs the program's code."""
    function, scope = b.function, b.function.scope
    if scope.parent is not None and scope.parent.kind == "name" and scope.parent.function is function:
        open_scope(b, scope.parent)
        for itself in scope.parent.variables.values():
            if itself.references or itself.captured:
                create_variables(b, head, {itself: b.compute(head, "load_callee", None)})
    open_scope(b, scope)
    if function.kind == "constructor":
        b.emit(head, "require_new")
    arriving: dict[Variable, Operand] = {}
    this = scope.variables.get(names.THIS)
    if this is not None:
        if not function.strict and function.kind not in ("script", "eval"):
            b.emit(head, "coerce_this", incoming[0], incoming[0])
        arriving[this] = incoming[0]
    for name, opcode in (names.NEW_TARGET, "load_new_target"), (names.CALLEE, "load_callee"):
        if name in scope.variables:
            arriving[scope.variables[name]] = b.compute(head, opcode, None)
    if scope.dynamic is not None:
        arriving[scope.dynamic] = b.compute(head, "new_variables", None)
    arriving.update(_parameters_in_place(b, incoming))
    create_variables(b, head, arriving)
    _create_arguments(b, head)


def _parameters_in_place(b: Builder, incoming: list[Register]) -> dict[Variable, Register]:
    """The parameters that are just the register in which they arrive, or a cell that starts with its value."""
    if b.function.kind == "commonjs":
        return {b.scope.variables[name]: incoming[index] for index, name in enumerate(COMMONJS_PARAMETERS, 1)}
    in_place = {}
    for register, parameter in zip(incoming[1:], b.function.parameters, strict=False):
        variable = b.resolution.variable_of.get(parameter.target if isinstance(parameter, ast.Default) else parameter)
        if (
            variable is not None
            and not variable.checked
            and not (variable.captured and isinstance(parameter, ast.Default))
        ):
            in_place[variable] = register
    return in_place


def _create_arguments(b: Builder, head: ast.Node) -> None:
    variable = b.scope.variables.get("arguments")
    if variable is None or variable.kind != "arguments":
        return
    dst = b.registers.get(variable)
    if b.function.maps_arguments:
        parameters = [b.resolution.variable_of[parameter] for parameter in b.function.parameters]
        initialize(b, head, variable, b.compute(head, "load_mapped_arguments", dst, parameters))
    else:
        initialize(b, head, variable, b.compute(head, "load_arguments", dst, int(has_sloppy_arguments(b.function))))


def _lower_async(b: Builder, head: ast.Node, incoming: list[Register]) -> None:
    promise = b.promise = b.compute(head, "start_async", None)
    region = protect(b, REJECT, lambda: _lower_rest(b, head, incoming))
    end = closing(b.function.node)
    b.place(region.target)
    b.emit(end, "reject_promise", promise, region.register)
    b.emit(end, "return", promise)


def _lower_rest(b: Builder, head: ast.Node, incoming: list[Register]) -> None:
    function, node = b.function, b.function.node
    if function.kind == "constructor" and not function.is_derived:
        classes.initialize_fields(b, head, incoming[0])
    _bind_parameters(b, incoming)
    if function.body_scope is not function.scope:
        _open_body(b, head)
    if function.kind in ("script", "eval"):
        _declare_outer_variables(b, head)
        b.completion = b.temporary()
        if not any(isinstance(statement, ast.ExpressionStatement) for statement in ast.children(node)):
            b.move(head, b.completion, UNDEFINED)
    if function.kind != "module":
        hoist_functions(b)
    if function.is_generator:
        b.emit(head, "create_generator")

    if isinstance(node, ast.Class):
        if function.is_derived:
            classes.lower_default_derived_constructor(b, head)
            return
        if function.kind != "constructor":
            classes.lower_initializer(b, node, incoming[0])
    elif isinstance(node, ast.Function) and not isinstance(node.body, ast.Block):
        b.mark(node.body)
        leave(b, node.body, None, b.result(node.body))
        return
    elif isinstance(node, ast.Function | ast.Program):
        body = node.body if isinstance(node.body, list) else list(ast.children(node.body))
        with_resources(b, node, lambda: b.statements(body))
        if isinstance(node, ast.Function):
            b.mark(closing(node))
    leave(b, closing(node), None, b.completion or UNDEFINED)


def _bind_parameters(b: Builder, incoming: list[Register]) -> None:
    in_place = set(_parameters_in_place(b, incoming))
    for index, parameter in enumerate(b.function.parameters):
        if isinstance(parameter, ast.Rest):
            _bind_rest(b, parameter, index)
        elif isinstance(parameter, ast.Default) and b.resolution.variable_of.get(parameter.target) in in_place:
            apply_default(b, parameter, incoming[index + 1])
        elif b.resolution.variable_of.get(parameter) not in in_place:
            _bind_argument(b, parameter, incoming[index + 1])


def _bind_rest(b: Builder, parameter: ast.Rest, index: int) -> None:
    bind(b, parameter.target, lambda dst: b.compute(parameter, "load_rest", dst, index), declares=True)


def _bind_argument(b: Builder, parameter: ast.Node, argument: Register) -> None:
    bind(b, parameter, lambda dst: argument, declares=True)


def _open_body(b: Builder, head: ast.Node) -> None:
    """Closures in the parameters do not see the body's variables. A `var` named like a parameter starts as a copy."""
    outer, scope = b.function.scope, b.function.body_scope
    arriving: dict[Variable, Operand] = {
        variable: read(b, head, outer.variables[name], check=False) if name in outer.variables else UNDEFINED
        for name, variable in scope.variables.items()
        if variable.kind == "var"
    }
    open_scope(b, scope)
    if scope.dynamic is not None:
        arriving[scope.dynamic] = b.compute(head, "new_variables", None)
    create_variables(b, head, arriving)


def _declare_outer_variables(b: Builder, head: ast.Node) -> None:
    """GlobalDeclarationInstantiation and EvalDeclarationInstantiation."""
    declared, target = b.function.outer_variables, b.scope.var_scope()
    if target is not None and target.kind != "global":
        for name in declared:
            if name not in target.variables and target.dynamic is not None:
                b.emit(head, "declare_variable", read(b, head, target.dynamic), name)
        return
    kinds = declared | {name: v.kind for name, v in b.scope.variables.items() if v.is_global and v.ready >= 0}
    groups = ("function",), ("var",), ("hoisted",), ("let", "class"), ("const",)
    functions, variables, hoisted, lets, consts = (tuple(n for n in kinds if kinds[n] in group) for group in groups)
    if kinds:
        all_names = GlobalNames(functions, variables, hoisted, lets, consts, deletable=b.function.kind == "eval")
        b.emit(head, "declare_globals", Tagged("globals", all_names))
