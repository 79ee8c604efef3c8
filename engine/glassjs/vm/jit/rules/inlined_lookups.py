"""Inlining of the built-ins that look up or add a key in an object, a Map or a Set."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.vm.jit.rules import GENERIC
from glassjs.vm.jit.rules.barriers import has_barriers
from glassjs.vm.jit.rules.builtin_call import BuiltinCall, InlinedBuiltins
from glassjs.vm.jit.rules.elements import is_key, props_key
from glassjs.vm.jit.type_inference import (
    A_BOOL,
    AN_OBJECT,
    ANY,
    ANYTHING,
    ARRAY,
    INT,
    OBJECT,
    OBJECTS,
    STR,
    Expr,
    StaticType,
)
from glassjs.vm.jit.writer import Writer


def _has_own_property(call: BuiltinCall, key: Expr) -> Expr:
    receiver = call.feedback.receiver
    if not call.had(OBJECT | ARRAY, STR | INT) or (call.had(OBJECT) and getattr(receiver, "is_exotic", False)):
        return GENERIC
    return _own_test(call.guard_callee(), call.this, key, *call.traits[:2])


def _has_own(call: BuiltinCall, target: Expr, key: Expr) -> Expr:
    if not call.had(ANY, OBJECT | ARRAY, STR | INT):
        return GENERIC
    return _own_test(call.guard_callee(), target, key, *call.traits[1:3])


def _own_test(w: Writer, target: Expr, key: Expr, target_traits: int, key_traits: int) -> Expr:
    target, key = w.variable(target), props_key(w, key, key_traits & ANY)
    otherwise = f"has_own({target}, {key})"
    if key.kinds == STR and not target_traits & ARRAY:  # a name is its own key
        otherwise = (
            f"({key} in {target}.shape.attributes if {is_key(key)} and not {target}.shape.is_exotic else {otherwise})"
        )
    return Expr(f"({key} in {target}.props or {otherwise})", A_BOOL)


def _expect_table(call: BuiltinCall, owner: str, key: Expr) -> tuple[Expr, Expr] | None:
    """The table and the key, as atoms. Strings, integers and objects are their own keys in a table's `positions`."""
    cls, kinds = call.feedback.receiver, call.traits[1] & ANY
    if getattr(cls, "constructor_name", None) != owner or not (kinds in (STR, INT) or call.had(ANY, OBJECTS)):
        return None
    w = call.guard_callee()
    table = w.variable(call.this)
    w.emit(f"assert {table}.__class__ is {w.name(cls, owner)}")
    return table, w.expect(key, kinds) if kinds in (STR, INT) else w.expect_object(key)


def _in_table(owner: str, template: str, type_: StaticType) -> Callable[[BuiltinCall, Expr], Expr]:
    def rule(call: BuiltinCall, key: Expr) -> Expr:
        if (operands := _expect_table(call, owner, key)) is None:
            return GENERIC
        return Expr(template.format(table=operands[0], key=operands[1], t=call.w.temporary()), type_)

    return rule


def _insertion(owner: str, method: str) -> Callable[..., Expr | None]:
    """The table's own method runs no JavaScript. JIT code with barriers leaves it to the built-in."""

    def rule(call: BuiltinCall, key: Expr, *value: Expr) -> Expr | None:
        w = call.w
        if has_barriers(w) or (operands := _expect_table(call, owner, key)) is None:
            return GENERIC
        table, key = operands
        insertion = f"{table}.{method}({', '.join(map(str, (key, *value)))})"
        w.perform(insertion, *([f"{w.result(AN_OBJECT)} = {table}"] if w.is_used else []))
        return None

    return rule


_HAS = "({key} in {table}.positions)"
_GET = "(None if ({t} := {table}.positions.get({key})) is None else {table}.values[{t}])"

INLINED: InlinedBuiltins = {
    ("Object.prototype", "hasOwnProperty", 1): _has_own_property,
    ("Object", "hasOwn", 2): _has_own,
    ("Map.prototype", "set", 2): _insertion("Map", "put"),
    ("Set.prototype", "add", 1): _insertion("Set", "add"),
    ("Map.prototype", "get", 1): _in_table("Map", _GET, ANYTHING),
    ("Map.prototype", "has", 1): _in_table("Map", _HAS, A_BOOL),
    ("Set.prototype", "has", 1): _in_table("Set", _HAS, A_BOOL),
}
