"""Rules for registers, cells and globals. Slot n is the local `cn`, which holds its cell."""

from __future__ import annotations

from glassjs.runtime.values import EMPTY, Value
from glassjs.vm.environment import Cell
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.barriers import assume_despite_undo, barrier_in_line, new_stamp
from glassjs.vm.jit.type_inference import AN_OBJECT, OBJECTS, OTHER, Expr
from glassjs.vm.jit.writer import Writer


def unless_empty(w: Writer, text: str) -> Expr:
    """A value that is speculated to be no hole, and not in its dead zone."""
    t = w.temporary()
    value = Expr(f"({t} if ({t} := {text}) is not EMPTY else bail_out())")
    value.loose = text
    return value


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
        return Expr(f"({this} if isinstance({this}, JSObject) else op_coerce_this({this}, realm))", AN_OBJECT)
    w.emit(f"{this}.shape")
    return w.learn(this, AN_OBJECT)


def new_cell(w: Writer, slot: int, value: Expr) -> None:
    cell = w.store("new(Cell)")
    w.assigned.add(w.cell(slot))
    w.perform(f"{cell}.value = {value}{new_stamp(w, cell)}; c{slot} = {cell}")


def renew_cell(w: Writer, slot: int) -> None:
    new_cell(w, slot, Expr(f"{w.cell(slot)}.value"))


def get_cell_checked(w: Writer, slot: int) -> Expr | None:
    if w.feedback is not None:
        return unless_empty(w, f"{w.cell(slot)}.value")
    cell = w.cell(slot)
    check = f"if {cell}.value is EMPTY: raise uninitialized({w.constant(w.code.slots[slot])})"
    w.perform(check, f"{w.result()} = {cell}.value")
    return None


def set_cell(w: Writer, slot: int, value: Expr) -> None:
    barrier_in_line(w, w.cell(slot))
    w.perform(f"{w.cell(slot)}.value = {value}")


def _assume_initialized(w: Writer, name: str, cell: Cell) -> None:
    lexicals = w.realm.lexicals
    assume_despite_undo(w, cell, lambda: lexicals.get(name) is cell and cell.value is not EMPTY)


def get_global(w: Writer, name: str) -> Expr:
    """A later script that shadows a global property with a `let` invalidates all JIT code."""
    cell = w.realm.lexicals.get(name)
    if cell is not None and cell.value is not EMPTY:  # a dead zone ends for good
        _assume_initialized(w, name, cell)
        return w.constant(cell.value) if name in w.realm.constants else Expr(f"{w.name(cell, 'lexical')}.value")
    holder = w.realm.global_object
    if w.feedback is None or cell is not None or name not in holder.props:
        return GENERIC
    return Expr(f"{w.name(holder.props, 'global_values')}[{w.constant(name)}]")


def set_global(w: Writer, name: str, value: Expr) -> Expr | None:
    cell, holder = w.realm.lexicals.get(name), w.realm.global_object
    if cell is not None and cell.value is not EMPTY and name not in w.realm.constants:
        _assume_initialized(w, name, cell)
        barrier_in_line(w, w.name(cell, "lexical"))
        w.perform(f"{w.name(cell, 'lexical')}.value = {value}")
    elif w.feedback is not None and cell is None and name in holder.shape.settable:
        w.emit(f"assert {w.constant(name)} in {w.name(holder.shape.settable, 'settable_globals')}")
        barrier_in_line(w, w.name(holder, "global_object"))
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
    "get_cell": lambda w, slot: Expr(f"{w.cell(slot)}.value"),
    "get_cell_checked": get_cell_checked,
    "set_cell": set_cell,
    "get_global": get_global,
    "find_global": get_global,
    "set_global": set_global,
}
