"""Inlining of the built-ins that look up a key in an object, a Map or a Set."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.vm.jit.rules import GENERIC
from glassjs.vm.jit.rules.builtin_call import BuiltinCall, InlinedBuiltins
from glassjs.vm.jit.rules.elements import props_key
from glassjs.vm.jit.type_inference import A_BOOL, ANY, ANYTHING, ARRAY, INT, OBJECT, OBJECTS, STR, Expr, StaticType


def _has_own(call: BuiltinCall, key: Expr) -> Expr:
    receiver = call.feedback.receiver
    if not call.had(OBJECT | ARRAY, STR | INT) or (call.had(OBJECT) and getattr(receiver, "is_exotic", False)):
        return GENERIC
    w = call.guard_callee()
    target, key = w.variable(call.this), props_key(w, key, call.traits[1] & ANY)
    otherwise = f"has_own({target}, {key})"
    if key.kinds == STR and call.had(OBJECT):  # a name is its own key
        otherwise = (
            f"({key} in {target}.shape.attributes if {key} >= ':' and not {target}.shape.is_exotic else {otherwise})"
        )
    return Expr(f"({key} in {target}.props or {otherwise})", A_BOOL)


def _in_table(owner: str, template: str, type_: StaticType) -> Callable[[BuiltinCall, Expr], Expr]:
    """Strings, integers and objects are their own keys in a table's `positions`."""

    def rule(call: BuiltinCall, key: Expr) -> Expr:
        cls, kinds = call.feedback.receiver, call.traits[1] & ANY
        if getattr(cls, "constructor_name", None) != owner or not (kinds in (STR, INT) or call.had(ANY, OBJECTS)):
            return GENERIC
        w = call.guard_callee()
        table = w.variable(call.this)
        w.emit(f"assert {table}.__class__ is {w.name(cls, owner)}")
        if kinds in (STR, INT):
            key = w.expect(key, kinds)
        else:
            w.emit(f"{(key := w.variable(key))}.shape")
        return Expr(template.format(table=table, key=key, t=w.temporary()), type_)

    return rule


_HAS = "({key} in {table}.positions)"
_GET = "(None if ({t} := {table}.positions.get({key})) is None else {table}.values[{t}])"

INLINED: InlinedBuiltins = {
    ("Object.prototype", "hasOwnProperty", 1): _has_own,
    ("Map.prototype", "get", 1): _in_table("Map", _GET, ANYTHING),
    ("Map.prototype", "has", 1): _in_table("Map", _HAS, A_BOOL),
    ("Set.prototype", "has", 1): _in_table("Set", _HAS, A_BOOL),
}
