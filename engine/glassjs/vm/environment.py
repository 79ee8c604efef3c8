"""Environments, for variables outside registers: cells, the global scope, and the objects of `with` and `eval`."""

from __future__ import annotations

from glassjs.bytecode.constants import GlobalNames
from glassjs.runtime import symbols
from glassjs.runtime.access import set_property
from glassjs.runtime.barrier import mark_new, open_logs, write_barrier
from glassjs.runtime.conversions import to_boolean
from glassjs.runtime.errors import Throw, reference_error, syntax_error, type_error
from glassjs.runtime.objects import JSObject
from glassjs.runtime.operations import define_or_throw
from glassjs.runtime.properties import ALL_ATTRIBUTES, ENUMERABLE, WRITABLE, Descriptor
from glassjs.runtime.realm import Realm
from glassjs.runtime.values import EMPTY, Value

NO_THIS = "Must call super constructor in derived class before accessing 'this' or returning from derived constructor"


class Cell:
    """A captured variable. Its function and all the closures that see it share this one object."""

    __slots__ = ("value", "stamp")
    is_cell = True  # the undo log has a compact form for cells

    def __init__(self, value: Value) -> None:
        self.value = value
        if open_logs:
            mark_new(self)


def uninitialized(name: str) -> Throw:
    if name == "this":
        return reference_error(NO_THIS)
    return reference_error(f"Cannot access '{name}' before initialization")


def undefined_name(name: str) -> Throw:
    return reference_error(f"{name} is not defined")


# The global scope: cells for `let`, `const` and `class`, in front of the properties of the global object


def declare_globals(names: GlobalNames, realm: Realm) -> None:
    """Check everything first, so that a script that clashes declares nothing."""
    holder = realm.global_object
    for name in (*names.lets, *names.consts):
        own = holder.get_own(name)
        if name in realm.lexicals or (own is not None and not own.configurable):
            raise _redeclared(name)
    for name in (*names.functions, *names.variables):
        if name in realm.lexicals:
            raise _redeclared(name)
    for name in (*names.functions, *names.variables):
        own = holder.get_own(name)
        if own is None and not holder.is_extensible():
            raise type_error(f"Cannot define property {name}, object is not extensible")
        if own and name in names.functions and not (own.configurable or (own.writable and own.enumerable)):
            raise type_error(f"Cannot redefine property: {name}")

    flags = ALL_ATTRIBUTES if names.deletable else WRITABLE | ENUMERABLE
    for name in (*names.hoisted, *names.functions, *names.variables):
        own = holder.get_own(name)
        if name not in realm.lexicals and (own is None or (own.configurable and name in names.functions)):
            holder.define_own(name, Descriptor.data(None, flags))
    if realm.agent.jit and any(name in holder.props for name in (*names.lets, *names.consts)):
        realm.agent.jit.invalidate()  # JIT code may read the global property that is now shadowed
    realm.lexicals.update((name, Cell(EMPTY)) for name in (*names.lets, *names.consts))
    realm.constants.update(names.consts)


def _redeclared(name: str) -> Throw:
    return syntax_error(f"Identifier '{name}' has already been declared")


def find_global(name: str, realm: Realm) -> Value:
    cell = realm.lexicals.get(name)
    if cell is None:
        return realm.global_object.get(name)
    if cell.value is EMPTY:
        raise uninitialized(name)
    return cell.value


def get_global(name: str, realm: Realm) -> Value:
    if name not in realm.lexicals and not realm.global_object.has(name):
        raise undefined_name(name)
    return find_global(name, realm)


def set_global(name: str, value: Value, realm: Realm, strict: bool) -> None:
    cell = realm.lexicals.get(name)
    if cell is None:
        if strict and not realm.global_object.has(name):
            raise undefined_name(name)
        set_property(realm.global_object, name, value, strict)
    elif cell.value is EMPTY:
        raise uninitialized(name)
    elif name in realm.constants:
        raise type_error("Assignment to constant variable.")
    else:
        if open_logs:
            write_barrier(cell)
        cell.value = value


def init_global(name: str, value: Value, realm: Realm) -> None:
    if name in realm.lexicals:  # the REPL may have given up on the declaration, at an `await` that took too long
        write_barrier(realm.lexicals[name])
        realm.lexicals[name].value = value


def define_global(name: str, value: Value, realm: Realm) -> None:
    define_or_throw(realm.global_object, name, Descriptor(value))


def hoist_global(name: str, value: Value, realm: Realm) -> None:
    if name not in realm.lexicals:
        realm.global_object.set(name, value)


def delete_global(name: str, realm: Realm) -> bool:
    return name not in realm.lexicals and realm.global_object.delete(name)


# Scopes that are objects


class EvalVariables(JSObject):
    """The variables that sloppy evals have added to a function. No program can get hold of this object."""

    __slots__ = ()


def new_variables() -> EvalVariables:
    return EvalVariables(None)


def declare_variable(home: JSObject, name: str) -> None:
    write_barrier(home)
    home.props.setdefault(name, None)


def find_binding(name: str, scopes: list[JSObject]) -> JSObject | None:
    for scope in scopes:
        if scope.has(name):
            hidden = scope.get(symbols.UNSCOPABLES)
            if not (isinstance(hidden, JSObject) and to_boolean(hidden.get(name))):
                return scope
    return None


def get_binding(scope: JSObject, name: str, strict: bool) -> Value:
    if scope.has(name):  # the property may have been deleted since it was resolved
        return scope.get(name)
    if strict:
        raise undefined_name(name)
    return None


def set_binding(scope: JSObject, name: str, value: Value, strict: bool) -> None:
    if not scope.has(name) and strict:
        raise undefined_name(name)
    set_property(scope, name, value, strict)


def binding_this(scope: JSObject | None) -> Value:
    return None if type(scope) is EvalVariables else scope
