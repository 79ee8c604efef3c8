"""Lowering variables: allocating a register or cell when a scope is entered, and reading and writing it."""

from __future__ import annotations

from collections.abc import Mapping

from glassjs.compiler.builder import Builder, Destination
from glassjs.compiler.ir import EMPTY, UNDEFINED, Const, LiveScope, Operand, Register
from glassjs.compiler.scopes import CONSTANT_KINDS, DEFAULT_EXPORT, Scope, Variable
from glassjs.syntax import ast

_FIXED_GLOBALS = {"undefined": UNDEFINED, "NaN": Const(float("nan")), "Infinity": Const(float("inf"))}


def open_scope(b: Builder, scope: Scope) -> None:
    """Make a scope the current one. `create_variables` allocates its variables."""
    b.live = LiveScope(scope, b.live if b.scopes else None, b.next_register)
    b.scopes.append((b.live, {}))


def enter_scope(b: Builder, scope: Scope, node: ast.Node) -> None:
    open_scope(b, scope)
    create_variables(b, node)
    hoist_functions(b)


def leave_scope(b: Builder) -> None:
    assert b.live.parent is not None
    b.next_register = b.live.first_register
    b.live = b.live.parent


def create_variables(b: Builder, node: ast.Node, arriving: Mapping[Variable, Operand] | None = None) -> None:
    """`arriving` holds initial values. A parameter stays in the register in which it arrives."""
    scope, own_registers = b.scope, b.scopes[-1][1]
    for variable in scope.variables.values():
        if variable.scope is not scope or variable.is_global:
            continue
        given = arriving.get(variable) if arriving else None
        initial = given or (EMPTY if variable.ready >= 0 else UNDEFINED)
        if variable in b.function.captures:  # the linker has made this cell
            if variable.kind == "var":
                b.emit(node, "set_cell", variable, initial)
        elif variable.captured:
            b.slots.setdefault(variable, len(b.slots))
            b.emit(node, "new_cell", variable, initial)
        else:
            if isinstance(given, Register) and not given.is_temporary and given.variable is None:
                register = given
            else:
                register = _new_register(b)
            register.variable = variable
            b.registers[variable] = own_registers[variable] = register
            if given is not None or variable.checked or (variable.kind == "var" and scope.kind == "static block"):
                b.move(node, register, initial)


def _new_register(b: Builder) -> Register:
    b.next_register += 1
    b.register_count = max(b.register_count, b.next_register)
    return Register(b.next_register - 1)


def hoist_functions(b: Builder) -> None:
    for node in b.scope.hoisted:
        name = node.name.name if node.name else DEFAULT_EXPORT
        variable = b.scope.variables.get(name)
        if variable is None or variable.is_global:
            store_outer_variable(b, node, name, make_closure(b, node, None), "define_global")
        else:
            initialize(b, node, variable, make_closure(b, node, b.registers.get(variable)))


def make_closure(b: Builder, node: ast.Node, dst: Destination, kind: str = "") -> Register:
    function = b.resolution.function_of[node, kind]
    return b.compute(node, "make_closure", dst, function.index, list(function.captures))


def store_outer_variable(b: Builder, node: ast.Node, name: str, value: Operand, if_global: str) -> None:
    """Assign to a `var` of the current function, passing by blocks and `with`."""
    target = b.scope.var_scope()
    if target is None or target.kind == "global":
        b.emit(node, if_global, name, value)
    elif name in target.variables:
        initialize(b, node, target.variables[name], value)
    elif target.dynamic is not None:
        b.emit(node, "set_binding", read(b, node, target.dynamic), name, value)


def initialize(b: Builder, node: ast.Node, variable: Variable, value: Operand) -> None:
    if variable.is_global:
        b.emit(node, "init_global", variable.name, value)
    elif variable.captured:
        b.emit(node, "set_cell", variable, value)
    else:
        b.move(node, b.registers[variable], value)


def read(b: Builder, node: ast.Node, variable: Variable, dst: Destination = None, check: bool = True) -> Operand:
    if variable.kind == "unreachable":
        b.throw_error(node, "ReferenceError", f"{variable.name} is out of reach: this function does not capture it")
        return UNDEFINED
    check = check and variable.checked and variable.may_be_uninitialized(b.function, node.start)
    if variable.captured:
        return b.compute(node, "get_cell_checked" if check else "get_cell", dst, variable)
    if check:
        b.emit(node, "check_initialized", b.registers[variable], variable.name)
    return b.registers[variable]


def read_hidden(b: Builder, node: ast.Node, name: str, dst: Destination = None) -> Operand:
    """Read `this`, a private name or the like. Only a source with errors can lack one."""
    variable, _ = b.scope.lookup(name)
    if variable is None:
        b.throw_error(node, "SyntaxError", f"{name} is not available here")
        return UNDEFINED
    return read(b, node, variable, dst)


def read_name(
    b: Builder, node: ast.Identifier, variable: Variable | None, dst: Destination, for_typeof: bool = False
) -> Operand:
    """Read a name that no `with` object has."""
    if variable is not None and not variable.is_global:
        return read(b, node, variable, dst)
    if node.name in _FIXED_GLOBALS:
        return _FIXED_GLOBALS[node.name]
    if b.is_builtin:
        return b.compute(node, "load_helper", dst, node.name.removeprefix("$"))
    return b.compute(node, "find_global" if for_typeof else "get_global", dst, node.name)


def write_name(b: Builder, node: ast.Node, name: ast.Identifier, variable: Variable | None, value: Operand) -> None:
    """Assign to a name that no `with` object has."""
    if variable is None or variable.is_global:
        b.emit(node, "set_global", name.name, value)
        return
    if variable.kind == "unreachable" or (variable.checked and variable.may_be_uninitialized(b.function, name.start)):
        read(b, name, variable)
    if variable.kind in CONSTANT_KINDS or (variable.kind == "self" and b.scope.strict):
        b.throw_error(node, "TypeError", "Assignment to constant variable.")
    elif variable.kind not in ("self", "unreachable"):
        initialize(b, node, variable, value)


def writable_register(b: Builder, name: ast.Identifier, variable: Variable | None) -> Register | None:
    """The register of a variable, if assigning to it is nothing but a write there."""
    if variable is None or variable.kind in CONSTANT_KINDS or variable.kind == "self":
        return None
    return None if variable.may_be_uninitialized(b.function, name.start) else b.registers.get(variable)
