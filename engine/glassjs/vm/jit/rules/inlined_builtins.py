"""Inlining of built-ins, at call sites whose type feedback shows only the original built-in."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.limits import MAX_ARGUMENTS, MAX_DENSE_LENGTH
from glassjs.runtime.functions import NativeFunction
from glassjs.vm.jit.rules import GENERIC, inlined_lookups, inlined_strings
from glassjs.vm.jit.rules.arithmetic import numeric
from glassjs.vm.jit.rules.barriers import barrier_in_line
from glassjs.vm.jit.rules.bitwise import int32
from glassjs.vm.jit.rules.builtin_call import BuiltinCall, InlinedBuiltins
from glassjs.vm.jit.rules.conditions import truth
from glassjs.vm.jit.rules.properties import array_of
from glassjs.vm.jit.rules.species import guard_plain_species, original_species
from glassjs.vm.jit.rules.variables import current_arguments, unless_empty
from glassjs.vm.jit.type_feedback import GLOBAL, NOT_FINITE, SELF_HOSTED, TypeFeedback, is_builtin
from glassjs.vm.jit.type_inference import (
    A_BOOL,
    A_FLOAT,
    A_LENGTH,
    A_NUMBER,
    A_STR,
    ANY,
    ARRAY,
    FLOAT,
    INT,
    NUMBER,
    OBJECT,
    OBJECTS,
    STR,
    Expr,
    StaticType,
)
from glassjs.vm.jit.writer import Writer


def inline_builtin(w: Writer, feedback: TypeFeedback, callee: Expr, this: Expr, arguments: list[Expr]) -> Expr | None:
    for (owner, name, count), rule in _BY_NAME.get(feedback.detail.name, ()):
        if count in (len(arguments), None) and is_builtin(feedback.detail, owner, name):
            return rule(BuiltinCall(w, feedback, callee, this), *arguments)
    return GENERIC


def _float_function(call: BuiltinCall, x: Expr) -> Expr:
    """Python raises where JavaScript answers NaN or an infinity."""
    if not call.had(ANY, NUMBER) or call.result & NOT_FINITE:
        return GENERIC
    call.guard_callee()
    text = f"{call.function.name}({x.loose})"
    return Expr(f"quotient({text})", A_NUMBER) if call.result & ANY == INT else Expr(text, A_FLOAT)


def _round(call: BuiltinCall, x: Expr) -> Expr:
    """`floor`, `ceil` and `trunc`, whose result is -0 only for a negative operand."""
    if not call.had(ANY, NUMBER) or call.result & FLOAT:
        return GENERIC
    w, name = call.guard_callee(), call.function.name
    if x.kinds == INT:
        return x
    if x.bits is not None and x.kinds & FLOAT and name != "ceil":  # a quotient of natural numbers
        return x.bits
    value = w.store(x.loose)
    zero = f"(0 if {value} > 0 or str({value})[0] == '0' else bail_out())"
    return w.bound(Expr(f"({name}({value}) or {zero})", StaticType(INT, -(2**1024), 2**1024)))


def _absolute(call: BuiltinCall, x: Expr) -> Expr:
    if not call.had(ANY, NUMBER):
        return GENERIC
    call.guard_callee()
    return Expr(f"abs({x})", StaticType(x.kinds if x.is_only(NUMBER) else NUMBER, 0, max(x.type.high, -x.type.low)))


def _extreme(call: BuiltinCall, x: Expr, y: Expr) -> Expr:
    if not call.had(ANY, NUMBER, NUMBER):
        return GENERIC
    w, symbol = call.guard_callee(), ">" if call.function.name == "max" else "<"
    if call.had(ANY, INT, INT):
        x, y, pick = w.expect(x, INT), w.expect(y, INT), max if symbol == ">" else min
        return Expr(
            f"({x} if {x} {symbol} {y} else {y})",
            StaticType(INT, pick(x.type.low, y.type.low), pick(x.type.high, y.type.high)),
        )
    x, y = (w.atom(each) if each.is_only(NUMBER) else w.store(f"+{each}") for each in (x, y))
    return Expr(f"({x} if {x} {symbol} {y} else {y} if {y} {symbol} {x} else {call.text(x, y)})", A_NUMBER)


def _power(call: BuiltinCall, x: Expr, y: Expr) -> Expr:
    if not call.had(ANY, NUMBER, NUMBER):
        return GENERIC
    call.guard_callee()
    return Expr(f"power_numbers({numeric(x)}, {numeric(y)})", A_NUMBER)


def _parse_int(call: BuiltinCall, number: Expr) -> Expr:
    return call.guard_callee().expect(number, INT) if call.had(ANY, INT) else GENERIC


def _boolean(call: BuiltinCall, value: Expr) -> Expr:
    return Expr(f"(True if {truth(call.guard_callee(), value)} else False)", A_BOOL)


def _imul(call: BuiltinCall, x: Expr, y: Expr) -> Expr:
    if not call.had(ANY, INT, INT):
        return GENERIC
    w = call.guard_callee()
    x, y = (each.bits or (each if each.kinds == INT else w.expect(each, INT)) for each in (x, y))
    limit = max(x.type.high, -x.type.low) * max(y.type.high, -y.type.low)
    return int32(w, Expr(f"({x} * {y})", StaticType(INT, -limit, limit)), call.result)


def _predicate(template: str, kinds: int = ANY) -> Callable[[BuiltinCall, Expr], Expr]:
    def rule(call: BuiltinCall, value: Expr) -> Expr:
        if not call.had(ANY, kinds):
            return GENERIC
        return Expr(f"({template.format(call.guard_callee().variable(value))})", A_BOOL)

    return rule


def _string(call: BuiltinCall, value: Expr) -> Expr:
    if not (call.had(ANY, STR) or call.had(ANY, INT)):
        return GENERIC
    w = call.guard_callee()
    return w.expect(value, STR) if call.had(ANY, STR) else Expr(f"str({w.expect(value, INT)})", A_STR)


def _digits(call: BuiltinCall) -> Expr:
    return Expr(f"str({call.guard_callee().expect(call.this, INT)})", A_STR) if call.had(INT) else GENERIC


def _object(call: BuiltinCall, value: Expr) -> Expr:
    return call.guard_callee().expect_object(value) if call.had(ANY, OBJECTS) else GENERIC


def _at(call: BuiltinCall, index: Expr) -> Expr:
    """Python counts a negative index from the end too."""
    if not call.had(ARRAY, INT):
        return GENERIC
    w = call.guard_callee()
    array, at = w.expect(call.this, ARRAY), w.expect(index, INT)
    item = unless_empty(w, f"{array}.items[{at}]")
    return Expr(f"({item} if -len({array}.items) <= {at} < len({array}.items) else None)")


def _search(template: str, type_: StaticType) -> Callable[[BuiltinCall, Expr], Expr]:
    """For a string or an object, Python's `==` is `===`. No limit can interrupt the search, so there must be none."""

    def rule(call: BuiltinCall, wanted: Expr) -> Expr:
        if call.w.has_safepoints or not (call.had(ARRAY, STR) or call.had(ARRAY, OBJECTS)):
            return GENERIC
        w = call.guard_callee()
        array = w.expect(call.this, ARRAY)
        wanted = w.expect(wanted, STR) if call.had(ARRAY, STR) else w.expect_object(wanted)
        w.emit(f"assert ELEMENTS in {array}.shape.settable")
        return Expr(template.format(items=f"{array}.items", wanted=wanted), type_)

    return rule


def _slice(call: BuiltinCall, *positions: Expr) -> Expr:
    """No limit counts the copy, so there must be none."""
    if call.w.has_safepoints or len(positions) > 2 or not call.had(ARRAY, INT, INT) or not original_species(call.w):
        return GENERIC
    w = call.guard_callee()
    array = w.expect(call.this, ARRAY)
    guard_plain_species(w, array)
    w.emit(f"assert ELEMENTS in {array}.shape.settable")
    return array_of(w, f"{array}.items[{_span(w, positions)}]")


def _span(w: Writer, positions: tuple[Expr, ...]) -> str:
    start, end, *_ = *(w.expect(position, INT).text for position in positions), "", ""
    return f"{start}:{end}"


def _push(call: BuiltinCall, *values: Expr) -> Expr | None:
    if not call.had(ARRAY) or not values:
        return GENERIC
    w = call.guard_callee()
    array = w.expect(call.this, ARRAY)
    w.emit(f"assert ELEMENTS in {array}.shape.settable and len({array}.items) <= {MAX_DENSE_LENGTH - len(values)}")
    barrier_in_line(w, array, "save_element", f"len({array}.items)")
    listed = ", ".join(map(str, values))
    append = f"{array}.items.append({listed})" if len(values) == 1 else f"{array}.items.extend(({listed}))"
    w.perform(append, *([f"{w.result(A_LENGTH)} = len({array}.items)"] if w.is_used else []))
    return None


def _pop(call: BuiltinCall) -> Expr | None:
    if not call.had(ARRAY):
        return GENERIC
    w = call.guard_callee()
    array = w.expect(call.this, ARRAY)
    w.emit(f"assert not {array}.items or {array}.items[-1] is not EMPTY")
    barrier_in_line(w, array, "save_element", f"len({array}.items) - 1")
    w.effect(f"{array}.items.pop() if {array}.items else None", runs_javascript=False)
    return None


def _call(call: BuiltinCall, *arguments: Expr) -> Expr | None:
    if not call.had(OBJECT) or not arguments:
        return GENERIC
    w = call.guard_callee()
    callee, forwarded = w.variable(call.this), call.feedback.forwarded
    if w.virtual.is_arguments(arguments[0].text):
        return _slice_arguments(w, callee, *arguments[1:])
    if forwarded is not None and type(forwarded.detail) is NativeFunction:
        result = inline_builtin(w, forwarded, callee, arguments[0], [*arguments[1:]])
        if result is not GENERIC:
            return result
    w.call(callee, *arguments)
    return None


def _slice_arguments(w: Writer, callee: Expr, *positions: Expr) -> Expr:
    w.emit(f"assert {callee} is {w.name(w.realm.builtin('Array.prototype', 'slice'), 'builtin')}")
    return array_of(w, f"[*{current_arguments(w)}[{_span(w, positions)}]]")


def _apply(call: BuiltinCall, this: Expr, array: Expr) -> Expr | None:
    is_virtual = call.w.virtual.is_arguments(array.text)
    if not (is_virtual or call.had(OBJECT, ANY, ARRAY)):
        return GENERIC
    w = call.guard_callee()
    callee = w.variable(call.this)
    w.emit(f"assert {callee}.call")
    if is_virtual:
        listed = current_arguments(w)
    else:
        listed = f"{w.expect(array, ARRAY)}.items"
        w.emit(f"assert len({listed}) <= {MAX_ARGUMENTS} and EMPTY not in {listed}")
    w.effect(f"forward({callee}.call, {callee}, {this}, {listed})")
    return None


def _array_receiver(call: BuiltinCall, this: Expr, method: Expr) -> Expr:
    return call.guard_callee().expect(this, ARRAY) if call.had(ANY, ARRAY) else GENERIC


def _length_of(call: BuiltinCall, array: Expr) -> Expr:
    return Expr(f"len({call.guard_callee().expect(array, ARRAY)}.items)", A_LENGTH) if call.had(ANY, ARRAY) else GENERIC


def _require_callable(call: BuiltinCall, value: Expr) -> Expr:
    w = call.guard_callee()
    value = w.variable(value)
    w.emit(f"assert {value}.call")
    return value


def _define_element(call: BuiltinCall, target: Expr, index: Expr, value: Expr) -> Expr | None:
    """How `map` and `filter` fill their result."""
    if not call.had(ANY, ARRAY, INT):
        return GENERIC
    w = call.guard_callee()
    array, at, value = w.expect(target, ARRAY), w.atom(index), w.atom(value)
    w.emit(f"assert {array}.shape.shared is None")
    barrier_in_line(w, array, "save_element", at)
    w.perform(f"if {at} == len({array}.items): {array}.items.append({value})", f"else: {array}.items[{at}] = {value}")
    return None


INLINED: InlinedBuiltins = {
    **{("Math", name, 1): _float_function for name in ("sqrt", "sin", "cos", "exp", "log")},
    **{("Math", name, 1): _round for name in ("floor", "ceil", "trunc")},
    ("Math", "abs", 1): _absolute,
    ("Math", "max", 2): _extreme,
    ("Math", "min", 2): _extreme,
    ("Math", "pow", 2): _power,
    ("Math", "imul", 2): _imul,
    **inlined_strings.INLINED,
    **inlined_lookups.INLINED,
    (GLOBAL, "String", 1): _string,
    (GLOBAL, "Object", 1): _object,
    (GLOBAL, "Boolean", 1): _boolean,
    ("GlobalFunctions", "isNaN", 1): _predicate("isnan({0})", NUMBER),
    ("GlobalFunctions", "isFinite", 1): _predicate("isfinite({0})", NUMBER),
    ("GlobalFunctions", "parseInt", 1): _parse_int,
    ("Number.prototype", "toString", 0): _digits,
    ("Number", "isNaN", 1): _predicate("type({0}) is float and isnan({0})"),
    ("Number", "isFinite", 1): _predicate("type({0}) is int or type({0}) is float and isfinite({0})"),
    ("Number", "isInteger", 1): _predicate("type({0}) is int or type({0}) is float and {0}.is_integer()"),
    ("Array", "isArray", 1): _predicate(
        "type({0}) is JSArray or type({0}) is not str and isinstance({0}, ExoticObject)"
        " and (isinstance({0}, JSArray) or {0}.class_name == 'Proxy' and bail_out())"
    ),
    ("Array.prototype", "at", 1): _at,
    ("Array.prototype", "includes", 1): _search("({wanted} in {items})", A_BOOL),
    ("Array.prototype", "indexOf", 1): _search(
        "({items}.index({wanted}) if {wanted} in {items} else -1)", A_LENGTH._replace(low=-1)
    ),
    ("Array.prototype", "push", None): _push,
    ("Array.prototype", "slice", None): _slice,
    ("Array.prototype", "pop", 0): _pop,
    ("Function.prototype", "call", None): _call,
    ("Function.prototype", "apply", 2): _apply,
    (SELF_HOSTED, "arrayReceiver", 2): _array_receiver,
    (SELF_HOSTED, "lengthOf", 1): _length_of,
    (SELF_HOSTED, "requireCallable", 1): _require_callable,
    (SELF_HOSTED, "defineElement", 3): _define_element,
}
_BY_NAME = {name: [entry for entry in INLINED.items() if entry[0][1] == name] for _, name, _ in INLINED}
