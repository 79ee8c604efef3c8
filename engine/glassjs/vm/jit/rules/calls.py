"""Rules for closures, calls and returns. Calling a value that is not a function raises, so it needs no guard."""

from __future__ import annotations

from glassjs.runtime.functions import NativeFunction
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.barriers import new_stamp
from glassjs.vm.jit.rules.inlined_builtins import inline_builtin
from glassjs.vm.jit.rules.properties import array_of, named_holder
from glassjs.vm.jit.type_inference import AN_OBJECT, OBJECT, OBJECTS, Expr, StaticType
from glassjs.vm.jit.writer import Writer, call_text
from glassjs.vm.semantics import load_helper


def _listed(expressions: list[Expr]) -> str:
    return "".join(f"{expr}, " for expr in expressions)


def _cells(w: Writer, slots: list[int], environment: str | None = None) -> str:
    return f"({''.join(f'{item}, ' for item in (*map(w.cell, slots), environment) if item)})"


def make_closure(w: Writer, index: int, captures: list[int]) -> Expr:
    loaded, made = w.name(w.program.loaded_function(index), "loaded"), w.store("new(Closure)", StaticType(OBJECT))
    shared = "; ".join(f"{made}.{slot} = {loaded}.{slot}" for slot in ("shape", "call", "construct")) + new_stamp(
        w, made
    )
    cells = _cells(w, captures, None if w.scopes is None else w.scopes.open())
    w.emit(f"{made}.props = {{}}; {shared}; {made}.loaded = {loaded}; {made}.cells = {cells}")
    return made


def call_method(w: Writer, callee: Expr, this: Expr, arguments: list[Expr]) -> Expr | None:
    if w.feedback is not None and type(w.feedback.detail) is NativeFunction:
        result = inline_builtin(w, w.feedback, callee, this, arguments)
        if result is not GENERIC:
            return result
    if w.pc in w.no_speculation:
        w.effect(f"call_list({callee}, {this}, ({_listed(arguments)}), {w.constant(w.operand_text)})")
    else:
        w.call(named_holder(w, callee), this, *arguments)
    return None


def call_spread(w: Writer, callee: Expr, this: Expr, array: Expr) -> None:
    if w.pc in w.no_speculation:
        w.effect(f"call_list({callee}, {this}, spread_arguments({array}), {w.constant(w.operand_text)})")
    else:
        callee = named_holder(w, callee)
        w.effect(f"forward({callee}.call or bail_out(), {callee}, {this}, spread_arguments({array}))")


def construct(w: Writer, callee: Expr, new_target: Expr, arguments: list[Expr]) -> None:
    if w.pc in w.no_speculation:
        w.effect(
            f"construct_list({callee}, {new_target}, ({_listed(arguments)}), {w.constant(w.operand_text)})", AN_OBJECT
        )
    else:
        callee = named_holder(w, callee)
        w.effect(call_text(callee, "construct", new_target, *arguments), AN_OBJECT)


def new(w: Writer, callee: Expr, arguments: list[Expr]) -> None:
    callee = w.variable(callee)
    construct(w, callee, callee, arguments)


def construct_spread(w: Writer, callee: Expr, new_target: Expr, array: Expr) -> None:
    w.effect(
        f"construct_list({callee}, {new_target}, spread_arguments({array}), {w.constant(w.operand_text)})", AN_OBJECT
    )


def new_this_lines(w: Writer, made: str) -> list[str]:
    """Make the object that a base constructor starts with."""
    shape, cls = w.temporary(), w.temporary()
    return [
        f"{shape} = {w.new_target}.props['prototype'].shape.child_shapes[JSObject]",
        f"if {cls} := {shape}.fast_class: {made} = {cls}(); {made}.shape = {shape}{new_stamp(w, made)}",
        f"else: {made} = new(JSObject); {made}.props = {{}}; {made}.shape = {shape}{new_stamp(w, made)}",
    ]


def return_(w: Writer, value: Expr) -> None:
    w.leave(value if w.new_target is None else constructed(w, value, w.local("r0")))


def constructed(w: Writer, returned: Expr, this: Expr) -> Expr:
    """The result of `new`."""
    if returned.is_only(OBJECTS):
        return returned
    returned = w.atom(returned)
    if not returned.kinds & OBJECTS:
        return this
    return Expr(f"({returned} if isinstance({returned}, JSObject) else {this})", AN_OBJECT)


def require_new(w: Writer) -> None:
    if w.new_target is None:
        w.throw(f"class_called({w.function})")


def load_arguments(w: Writer, is_sloppy: int) -> Expr:
    if w.instruction is w.virtual.arguments:
        return w.constant(None)
    return w.store(f"{'SloppyArguments' if is_sloppy else 'Arguments'}(fn, arguments)", AN_OBJECT)


def load_mapped_arguments(w: Writer, slots: list[int]) -> Expr:
    if w.instruction is w.virtual.arguments:
        return w.constant(None)
    return w.store(f"MappedArguments(fn, arguments, {_cells(w, slots)})")


def check_unbound(w: Writer, this: Expr) -> Expr | None:
    if w.feedback is None:
        return GENERIC
    w.emit(f"assert {w.variable(this)} is EMPTY")
    return None


def derived_result(w: Writer, value: Expr, this: Expr) -> Expr:
    return this if value.value is None and this.is_only(OBJECTS) else GENERIC


RULES: Rules = {
    "make_closure": make_closure,
    "call": lambda w, callee, arguments: call_method(w, callee, w.constant(None), arguments),
    "call_method": call_method,
    "call_spread": call_spread,
    "new": new,
    "construct": construct,
    "construct_spread": construct_spread,
    "return": return_,
    "throw": lambda w, value: w.throw(f"Throw({value})"),
    "require_new": require_new,
    "check_unbound": check_unbound,
    "derived_result": derived_result,
    "load_callee": lambda w: Expr(w.function, StaticType(OBJECT), True),
    "load_new_target": lambda w: w.new_target or w.constant(None),
    "load_rest": lambda w, first: array_of(w, f"[*arguments{f'[{first}:]' if first else ''}]"),
    "load_arguments": load_arguments,
    "load_mapped_arguments": load_mapped_arguments,
    "load_helper": lambda w, name: w.constant(load_helper(name, w.realm), "helper"),
    "start_async": lambda w: w.store("Promise(realm)", AN_OBJECT),
}
