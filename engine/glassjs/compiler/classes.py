"""Lowering classes, and the members that object literals share with them.

Fields are set by two functions that the compiler generates: one for instances, and one that runs once for the class.
"""

from __future__ import annotations

from glassjs.compiler import decorators
from glassjs.compiler import scopes as names
from glassjs.compiler.builder import Builder, Destination, Lowerings
from glassjs.compiler.control import closing, opening
from glassjs.compiler.ir import EMPTY, UNDEFINED, Const, Operand, Register
from glassjs.compiler.scope_builder import is_anonymous_definition, static_name
from glassjs.compiler.variables import enter_scope, initialize, leave_scope, make_closure, read, read_hidden
from glassjs.syntax import ast


def lower_class(b: Builder, node: ast.Class, dst: Destination, name: Operand | None = None) -> Operand:
    """`name` is the key that names an anonymous class, where that is known only at run time."""
    head = opening(node)
    name_scope = b.resolution.scope_of[node]
    own = decorators.evaluate(b, node.decorators) if node.decorators and decorators.is_standard(node) else None
    enter_scope(b, name_scope, head)
    parent = b.operand(node.superclass) if node.superclass else EMPTY
    enter_scope(b, b.resolution.members_scope_of[node], head)
    for variable in b.scope.variables.values():
        if variable.name[0] == "#" or variable.name in (names.BRAND, names.STATIC_BRAND):
            at = variable.node or head
            initialize(b, at, variable, b.compute(at, "new_private_name", b.registers.get(variable), variable.name))

    written = next((m.function for m in node.members if isinstance(m, ast.Method) and _is_constructor(m)), None)
    constructor = make_closure(b, written or node, b.scratch(dst), "" if written else "constructor")
    if name is not None:
        b.emit(head, "set_function_name", constructor, name, "")
    prototype = b.compute(node.superclass or head, "init_class", None, constructor, parent)
    _share(b, head, "%class", constructor)
    _share(b, head, "%prototype", prototype)

    if own is not None:
        _share(b, head, ast.DECORATION, decorators.call_helper(b, head, "beginDecoration", [constructor]))
    keys = {
        member: _define_member(b, member, constructor if member.static else prototype)
        for member in node.members
        if not isinstance(member, ast.StaticBlock) and not (isinstance(member, ast.Method) and _is_constructor(member))
    }
    result: Operand = constructor
    if own is not None and node.decorators is not None:
        result = decorators.call_decoration(b, node.decorators if node.decorators.expressions else head, "apply", own)
    _finish_class(b, node, result, name_scope)
    if own is None and node.decorators is not None:
        result = decorators.apply_legacy(b, node, constructor, prototype, keys)
        if node.name is not None and result is not constructor:
            initialize(b, closing(node), name_scope.variables[node.name.name], result)
    leave_scope(b)
    leave_scope(b)
    return result


def _define_member(b: Builder, member: ast.Method | ast.Field, target: Register) -> Operand:
    """What happens to a member when its class is evaluated. Returns its key, if that is computed or decorated."""
    written = member.decorators if decorators.is_standard(member) else None
    values = decorators.evaluate(b, written) if written and written.expressions else None
    key: Operand = UNDEFINED
    if isinstance(member, ast.Method):
        key = define_method(b, target, member, member.function, enumerable=False)
    elif member.computed or (member.decorators and not isinstance(member.key, ast.PrivateName)):
        key = member_key(b, member)
    if member.computed:
        _share(b, member.key, ast.computed_key_name(member), key)
    if values is not None:
        decorators.add_member(b, member, key, values)
    return key


def _finish_class(b: Builder, node: ast.Class, constructor: Operand, name_scope: names.Scope) -> None:
    end = closing(node)
    if (node, "fields") in b.resolution.function_of:
        _share(b, end, names.INITIALIZER, make_closure(b, node, None, "fields"))
    if node.name is not None:
        initialize(b, end, name_scope.variables[node.name.name], constructor)
    if names.STATIC_BRAND in b.scope.variables:
        b.emit(end, "define_private", constructor, read_hidden(b, end, names.STATIC_BRAND), UNDEFINED)
    if (node, "static") in b.resolution.function_of:
        b.compute(end, "call_method", None, make_closure(b, node, None, "static"), constructor, [])
    if node.decorators is not None and decorators.is_standard(node):
        decorators.call_decoration(b, end, "runInitializers", Const("class"), constructor)


def _is_constructor(member: ast.Method) -> bool:
    return member.function.kind == "constructor"


def _share(b: Builder, node: ast.Node, name: str, value: Operand) -> None:
    """Set one of the class's hidden variables, which exists only if a member needs it."""
    if name in b.scope.variables:
        initialize(b, node, b.scope.variables[name], value)


def member_key(b: Builder, member: ast.Property | ast.Method | ast.Field) -> Operand:
    key = b.result(member.key)
    return b.compute(member.key, "to_key", None, key) if member.computed else key


def member_value(b: Builder, member: ast.Property | ast.Field, key: Operand) -> Operand:
    value = member.value
    if value is None:
        return UNDEFINED
    if static_name(member) is not None or not is_anonymous_definition(value):
        return b.result(value)
    if isinstance(value, ast.Class):
        return lower_class(b, value, None, key)
    function = make_closure(b, value, None)
    b.emit(member, "set_function_name", function, key, "")
    return function


def define_method(
    b: Builder, target: Register, member: ast.Property | ast.Method, node: ast.Function, enumerable: bool
) -> Operand:
    """Returns the key."""
    key = member_key(b, member)
    function = make_closure(b, node, None)
    if static_name(member) is None:
        b.emit(member, "set_function_name", function, key, "" if node.kind == "method" else node.kind)
    if isinstance(member, ast.Method) and isinstance(member.key, ast.PrivateName):
        brand = read_hidden(b, member.key, names.STATIC_BRAND if member.static else names.BRAND)
        b.emit(member, "define_private_method", key, brand, function, node.kind)
    else:
        b.emit(member, "define_method", target, key, function, node.kind, int(enumerable))
    return key


def initialize_fields(b: Builder, node: ast.Node, this: Operand) -> None:
    variable, _ = b.scope.lookup(names.FIELDS)
    if variable is not None:
        b.compute(node, "call_method", None, read(b, node, variable), this, [])


def lower_initializer(b: Builder, node: ast.Class, this: Register) -> None:
    """The body of a function of kind "fields" or "static"."""
    static = b.function.kind == "static"
    if not static and names.BRAND in b.resolution.members_scope_of[node].variables:
        b.emit(opening(node), "define_private", this, read_hidden(b, opening(node), names.BRAND), UNDEFINED)
    if any(
        isinstance(each, ast.Method) and each.static == static and decorators.is_standard(each) for each in node.members
    ):
        decorators.call_decoration(b, opening(node), "runInitializers", Const("static" if static else "instance"), this)
    for member in node.members:
        if isinstance(member, ast.Field) and member.static == static:
            _initialize_field(b, member, this)
        elif isinstance(member, ast.StaticBlock) and static:
            b.statement(member)


def _initialize_field(b: Builder, field: ast.Field, this: Register) -> None:
    element = Const(field.decorators.start) if field.decorators and decorators.is_standard(field) else None
    if field.is_assigned and field.value is None and element is None:
        return
    at = ast.Node(field.key.start, field.end) if field.decorators else field
    b.mark(at)
    key = read_hidden(b, field.key, ast.computed_key_name(field)) if field.computed else b.result(field.key)
    value = member_value(b, field, key)
    if element is not None:
        value = decorators.call_decoration(b, at, "initialValue", element, this, value)
    public = "set_element" if field.is_assigned else "define_field"
    b.emit(at, "define_private" if isinstance(field.key, ast.PrivateName) else public, this, key, value)
    if element is not None:
        decorators.call_decoration(b, at, "runInitializers", element, this)


def lower_default_derived_constructor(b: Builder, node: ast.Node) -> None:
    """`constructor(...args) { super(...args); }`, but with no iterator involved."""
    parent = b.compute(node, "get_prototype", None, b.compute(node, "load_callee", None))
    new_target = b.compute(node, "load_new_target", None)
    this = b.compute(node, "construct_spread", None, parent, new_target, b.compute(node, "load_rest", None, 0))
    initialize_fields(b, node, this)
    b.emit(node, "return", this)


def lower_class_declaration(b: Builder, node: ast.ClassDeclaration) -> None:
    b.mark(node)
    name = node.definition.name
    variable = b.scope.variables[name.name if name else names.DEFAULT_EXPORT]
    initialize(b, node, variable, lower_class(b, node.definition, None))


def lower_late_fields(b: Builder, node: ast.InitializeFields) -> None:
    initializer = read_hidden(b, node, names.INITIALIZER)
    b.compute(node, "call_method", None, initializer, read_hidden(b, node, names.THIS), [])


LOWERINGS: Lowerings = {
    ast.Class: lower_class,
    ast.InitializeFields: lower_late_fields,
    ast.ClassDeclaration: lower_class_declaration,
}
