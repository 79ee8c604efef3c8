"""Generic operations: the semantics of each opcode that needs no frame, as a function of its operands.

This is the one table from opcodes to their semantics. A tier may handle common cases in line, and calls these functions
for the rest. A function takes the operands in order, without the result's register, and then what its entry asks of the
`Context`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Protocol

from glassjs.bytecode.opcodes import DESUGARING_HELPERS
from glassjs.runtime import access, iteration, operators
from glassjs.runtime.conversions import to_boolean, to_key, to_number, to_numeric, to_object
from glassjs.runtime.declare import SELF_HOSTED_INTRINSICS
from glassjs.runtime.describe import type_of
from glassjs.runtime.disposal import Resources
from glassjs.runtime.errors import Throw, make_error
from glassjs.runtime.operations import copy_data_properties, get_method, instance_of
from glassjs.runtime.promises import Promise
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, NULL, Value, strict_equals
from glassjs.vm import classes, enumeration, environment, literals
from glassjs.vm.modules import dynamic_import

if TYPE_CHECKING:
    from glassjs.vm.closures import LoadedProgram


class Context(Protocol):
    """What each tier knows about the instruction that it is preparing."""

    @property
    def realm(self) -> Realm: ...

    @property
    def program(self) -> LoadedProgram: ...

    @property
    def strict(self) -> bool: ...

    @property
    def operand_text(self) -> str: ...


class Operation:
    __slots__ = ("function", "context")

    def __init__(self, function: Callable[..., Value], *context: Callable[[Context], object]) -> None:
        self.function = function
        self.context = context


def _realm(context: Context) -> Realm:
    return context.realm


def _program(context: Context) -> LoadedProgram:
    return context.program


def _strict(context: Context) -> bool:
    return context.strict


def _operand_text(context: Context) -> str:
    return context.operand_text


def throw(value: Value) -> None:
    raise Throw(value)


def rethrow(held: Throw) -> None:
    raise held


def throw_error(kind: str, message: str) -> None:
    raise Throw(make_error(kind, message))


def check_initialized(value: Value, name: str) -> None:
    if value is EMPTY:
        raise environment.uninitialized(name)


def coerce_this(this: Value, realm: Realm) -> Value:
    return realm.global_object if this is None or this is NULL else to_object(this, realm)


def iterator_next(record: iteration.IteratorRecord) -> Value:
    value = EMPTY if record.done else record.step()
    return None if value is EMPTY else value


def dispose(resources: Resources) -> Value:
    pending = resources.advance()
    return None if pending is EMPTY else pending


def load_helper(name: str, realm: Realm) -> Value:
    """A self-hosting intrinsic, or a standard global as it was before the program ran."""
    if name in DESUGARING_HELPERS:
        import glassjs.vm.desugaring  # noqa: F401  (it declares them)
    if name in SELF_HOSTED_INTRINSICS:
        return SELF_HOSTED_INTRINSICS[name].of(realm)
    return realm.library.global_properties[name].build(realm.global_object)


OPERATIONS: dict[str, Operation] = {
    "check_initialized": Operation(check_initialized),
    "declare_globals": Operation(environment.declare_globals, _realm),
    "get_global": Operation(environment.get_global, _realm),
    "find_global": Operation(environment.find_global, _realm),
    "set_global": Operation(environment.set_global, _realm, _strict),
    "init_global": Operation(environment.init_global, _realm),
    "define_global": Operation(environment.define_global, _realm),
    "hoist_global": Operation(environment.hoist_global, _realm),
    "delete_global": Operation(environment.delete_global, _realm),
    "new_variables": Operation(environment.new_variables),
    "declare_variable": Operation(environment.declare_variable),
    "find_binding": Operation(environment.find_binding),
    "get_binding": Operation(environment.get_binding, _strict),
    "set_binding": Operation(environment.set_binding, _strict),
    "binding_this": Operation(environment.binding_this),
    "add": Operation(operators.add),
    "sub": Operation(operators.subtract),
    "mul": Operation(operators.multiply),
    "div": Operation(operators.divide),
    "mod": Operation(operators.remainder),
    "pow": Operation(operators.power),
    "bit_and": Operation(operators.bit_and),
    "bit_or": Operation(operators.bit_or),
    "bit_xor": Operation(operators.bit_xor),
    "shl": Operation(operators.shift_left),
    "shr": Operation(operators.shift_right),
    "ushr": Operation(operators.shift_right_unsigned),
    "lt": Operation(operators.less_than),
    "le": Operation(operators.less_equal),
    "gt": Operation(operators.greater_than),
    "ge": Operation(operators.greater_equal),
    "eq": Operation(operators.loose_equals),
    "ne": Operation(lambda left, right: not operators.loose_equals(left, right)),
    "strict_eq": Operation(strict_equals),
    "strict_ne": Operation(lambda left, right: not strict_equals(left, right)),
    "in": Operation(access.has_element),
    "instanceof": Operation(instance_of),
    "not": Operation(lambda value: not to_boolean(value)),
    "negate": Operation(operators.negate),
    "bit_not": Operation(operators.bit_not),
    "typeof": Operation(type_of),
    "increment": Operation(operators.increment),
    "decrement": Operation(operators.decrement),
    "to_number": Operation(to_number),
    "to_numeric": Operation(to_numeric),
    "to_string": Operation(literals.template_part),
    "to_object": Operation(to_object, _realm),
    "to_key": Operation(literals.computed_key),
    "concat": Operation(literals.join_template),
    "throw": Operation(throw),
    "rethrow": Operation(rethrow),
    "throw_error": Operation(throw_error),
    "new_object": Operation(lambda keys, values, realm: realm.new_object(dict(zip(keys, values, strict=True))), _realm),
    "new_array": Operation(lambda items, realm: realm.new_array(items), _realm),
    "append": Operation(literals.append),
    "append_spread": Operation(literals.append_spread, _realm, _operand_text),
    "new_regexp": Operation(literals.new_regexp, _realm),
    "get_template": Operation(literals.template_object, _program),
    "define_field": Operation(classes.define_field),
    "define_method": Operation(classes.define_method),
    "set_prototype": Operation(literals.set_prototype),
    "copy_properties": Operation(lambda to, source, keys: copy_data_properties(to, source, [*map(to_key, keys)])),
    "get_property": Operation(access.get_property, _realm),
    "set_property": Operation(access.set_property, _strict),
    "get_element": Operation(access.get_element, _realm),
    "set_element": Operation(access.set_element, _strict),
    "delete_element": Operation(access.delete_element, _strict),
    "element_key": Operation(access.element_key),
    "get_method": Operation(get_method),
    "check_destructurable": Operation(access.check_destructurable, _operand_text),
    "get_prototype": Operation(classes.get_prototype),
    "get_super": Operation(classes.get_super),
    "set_super": Operation(classes.set_super, _strict),
    "init_class": Operation(classes.init_class),
    "check_unbound": Operation(classes.check_unbound),
    "derived_result": Operation(classes.derived_result),
    "new_private_name": Operation(classes.new_private_name),
    "define_private": Operation(classes.define_private),
    "define_private_method": Operation(classes.define_private_method),
    "get_private": Operation(classes.get_private),
    "set_private": Operation(classes.set_private),
    "has_private": Operation(classes.has_private),
    "set_function_name": Operation(classes.set_function_name),
    "coerce_this": Operation(coerce_this, _realm),
    "load_helper": Operation(load_helper, _realm),
    "get_iterator": Operation(iteration.get_iterator, _realm, _operand_text),
    "get_keys": Operation(enumeration.enumerate_keys, _realm),
    "iterator_next": Operation(iterator_next),
    "iterator_skip": Operation(lambda record: record.done or record.skip()),
    "iterator_rest": Operation(lambda record, realm: realm.new_array(iteration.remaining_values(record)), _realm),
    "iterator_close": Operation(lambda record: record.done or record.close()),
    "iterator_abandon": Operation(lambda record: record.done or record.abandon()),
    "check_result": Operation(iteration.check_result),
    "resolve_promise": Operation(Promise.resolve),
    "reject_promise": Operation(Promise.reject_with),
    "new_resources": Operation(Resources),
    "add_resource": Operation(lambda resources, value, is_async: resources.add(value, bool(is_async))),
    "fail_resources": Operation(Resources.fail),
    "dispose": Operation(dispose),
    "import_call": Operation(dynamic_import.import_call, _program),
    "import_meta": Operation(dynamic_import.import_meta, _program),
}
