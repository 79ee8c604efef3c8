"""Rules for registers, cells and globals. Slot n is the local `cn`, which holds its cell."""

from __future__ import annotations

from glassjs.runtime.objects import JSObject
from glassjs.runtime.values import EMPTY, Key, Value
from glassjs.vm.environment import Cell
from glassjs.vm.jit.constant_properties import constant_property
from glassjs.vm.jit.escape_analysis import virtual_cell
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.barriers import assume_despite_undo, barrier_in_line, new_stamp
from glassjs.vm.jit.type_inference import AN_OBJECT, OBJECTS, OTHER, Expr, StaticType
from glassjs.vm.jit.writer import Writer


def unless_empty(w: Writer, text: str) -> Expr:
    """A value that is speculated to be no hole, and not in its dead zone."""
    return w.checked(text, "{} is not EMPTY")


def load_const(w: Writer, value: Value) -> Expr:
    return w.constant(value)


def check_initialized(w: Writer, value: Expr, name: str) -> Expr | None:
    if w.feedback is None:
        return GENERIC
    if value.kinds & OTHER:
        w.emit(f"assert {w.variable(value)} is not EMPTY")
    return None


def coerce_this(w: Writer, this: Expr) -> Expr:
    if this.is_only(OBJECTS):
        return this
    if w.feedback is None or not w.feedback.only(OBJECTS):
        given = f"{this} if isinstance({this}, JSObject) else op_coerce_this({this}, realm)"
        return Expr(f"(realm.global_object if {w.variable(this)} is None else {given})", AN_OBJECT)
    return w.expect_object(this)


def _value(w: Writer, slot: int) -> str:
    return virtual_cell(slot) if slot in w.virtual.cells else f"{w.cell(slot)}.value"


def current_arguments(w: Writer) -> str:
    """The elements of the virtual `arguments`, as a tuple."""
    slots = w.virtual.changing_parameters()
    values = "".join([f"{_value(w, slot)}, " for slot in slots])
    return f"(({values})[:len(arguments)] + arguments[{len(slots)}:])" if slots else "arguments"


def new_cell(w: Writer, slot: int, value: Expr) -> None:
    if slot in w.virtual.cells:
        w.perform(f"{_value(w, slot)} = {value}")
        return
    cell = w.store("new(Cell)")
    w.assigned.add(w.cell(slot))
    w.perform(f"{cell}.value = {value}{new_stamp(w, cell)}; c{slot} = {cell}")


def renew_cell(w: Writer, slot: int) -> None:
    new_cell(w, slot, Expr(_value(w, slot)))


def get_cell_checked(w: Writer, slot: int) -> Expr | None:
    if w.feedback is not None:
        return unless_empty(w, _value(w, slot))
    value = _value(w, slot)
    check = f"if {value} is EMPTY: raise uninitialized({w.constant(w.code.slots[slot])})"
    w.perform(check, f"{w.result()} = {value}")
    return None


def set_cell(w: Writer, slot: int, value: Expr) -> None:
    if slot not in w.virtual.cells:
        barrier_in_line(w, w.cell(slot))
    w.perform(f"{_value(w, slot)} = {value}")


def _lexical(w: Writer, name: str) -> Cell | None:
    w.names.global_names.add(name)
    return w.realm.lexicals.get(name)


def _assume_initialized(w: Writer, name: str, cell: Cell) -> None:
    lexicals = w.realm.lexicals
    assume_despite_undo(w, cell, lambda: lexicals.get(name) is cell and cell.value is not EMPTY)


def folded(w: Writer, holder: JSObject, key: Key) -> Expr | None:
    """A property of the global object or a standard one, if it can be a constant. Reading that may fail."""
    constant = constant_property(w.realm, holder, key)
    if constant is None:
        return None
    return Expr(constant.name_in(w.names), StaticType(OBJECTS, detail=constant.value))


def get_global(w: Writer, name: str) -> Expr:
    """A later script that shadows a global property with a `let` invalidates all JIT code."""
    cell = _lexical(w, name)
    if cell is not None and cell.value is not EMPTY:  # a dead zone ends for good
        _assume_initialized(w, name, cell)
        return w.constant(cell.value) if name in w.realm.constants else Expr(f"{w.name(cell, 'lexical')}.value")
    holder = w.realm.global_object
    if w.feedback is None or cell is not None or name not in holder.props:
        return GENERIC
    return folded(w, holder, name) or Expr(f"{w.name(holder.props, 'global_values')}[{w.constant(name)}]")


def set_global(w: Writer, name: str, value: Expr) -> Expr | None:
    cell, holder = _lexical(w, name), w.realm.global_object
    if cell is not None and cell.value is not EMPTY and name not in w.realm.constants:
        _assume_initialized(w, name, cell)
        barrier_in_line(w, w.name(cell, "lexical"))
        w.perform(f"{w.name(cell, 'lexical')}.value = {value}")
    elif w.feedback is not None and cell is None and name in holder.shape.settable:
        w.emit(f"assert {w.constant(name)} in {w.name(holder.shape.settable, 'settable_globals')}")
        barrier_in_line(w, w.name(holder, "global_object"), "save", w.constant(name))
        w.perform(f"{w.name(holder.props, 'global_values')}[{w.constant(name)}] = {value}")
    else:
        return GENERIC
    return None


RULES: Rules = {
    "nop": lambda w: None,
    "debugger": lambda w: None,
    "load_const": load_const,
    "move": lambda w, value: value,
    "check_initialized": check_initialized,
    "coerce_this": coerce_this,
    "new_cell": new_cell,
    "renew_cell": renew_cell,
    "get_cell": lambda w, slot: Expr(_value(w, slot)),
    "get_cell_checked": get_cell_checked,
    "set_cell": set_cell,
    "get_global": get_global,
    "find_global": get_global,
    "set_global": set_global,
}
