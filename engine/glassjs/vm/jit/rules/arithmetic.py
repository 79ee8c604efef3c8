"""Rules for arithmetic.

Python's operators do most of the guarding: they raise for undefined, null, objects and BigInts. What is left is to keep
strings away from `+` and `*`, integers within 2**53, and the sign of zero right.
"""

from __future__ import annotations

from glassjs.runtime.values import MAX_SAFE_INTEGER
from glassjs.vm.jit.rules import GENERIC, Rules, strings
from glassjs.vm.jit.type_feedback import FRACTION, LARGE, NEGATIVE, NOT_FINITE, TypeFeedback
from glassjs.vm.jit.type_inference import (
    A_FLOAT,
    A_NUMBER,
    ANY,
    ANYTHING,
    BOOL,
    COUNTED,
    FLOAT,
    INT,
    NUMBER,
    NUMERIC,
    SMALL,
    UNDEFINED,
    Expr,
    StaticType,
)
from glassjs.vm.jit.writer import Writer

_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "increment": "+", "decrement": "-"}


def operand(expr: Expr) -> str:
    """An operand's text, for an operator that raises on a hole by itself."""
    return expr.loose if expr.type is ANYTHING else expr.text


def numeric(expr: Expr) -> str:
    """An operand's text, for an operator that might accept a string or null: a unary plus raises for those."""
    return expr.text if expr.is_only(NUMERIC) else f"+{operand(expr)}"


def _beside_float(expr: Expr) -> str:
    """CPython is quickest where both operands are floats."""
    return f"({float(expr.value)})" if type(expr.value) is int else expr.loose


def arithmetic(w: Writer, a: Expr, b: Expr) -> Expr | None:
    feedback, symbol = w.feedback, _SYMBOLS[w.instruction.name]
    if feedback is None:
        return GENERIC
    if feedback.only(NUMERIC | UNDEFINED) and not feedback.only(NUMERIC):
        return _on_either(w, _nan_if_undefined(w, a), symbol, _nan_if_undefined(w, b))
    if not (feedback.only(NUMERIC) and a.kinds & NUMERIC and b.kinds & NUMERIC):
        return strings.add(w, feedback, a, b) if w.instruction.name == "add" else GENERIC
    if FLOAT in (a.kinds, b.kinds) or feedback.result & ANY == FLOAT or feedback.result & FRACTION:
        return _on_floats(w, feedback, a, symbol, b)
    if feedback.result & FLOAT:
        return _on_either(w, a, symbol, b)
    return _product(w, feedback, a, b) if symbol == "*" else _sum(w, feedback, a, symbol, b)


def _nan_if_undefined(w: Writer, expr: Expr) -> Expr:
    """One missing property should not make a loop generic for good."""
    if expr.is_only(NUMERIC):
        return expr
    name = w.variable(expr)
    return w.store(f"NAN if {name} is None else {name}")


def _on_floats(w: Writer, feedback: TypeFeedback, a: Expr, symbol: str, b: Expr) -> Expr:
    if FLOAT not in (a.kinds, b.kinds) and int not in (type(a.value), type(b.value)):
        if a.is_atom and feedback.kinds(0) == FLOAT:
            a = w.expect(a, FLOAT)
        elif b.is_atom and feedback.kinds(1) == FLOAT:
            b = w.expect(b, FLOAT)
        else:
            a = Expr(f"({a.loose} * 1.0)")
    return Expr(f"({_beside_float(a)} {symbol} {_beside_float(b)})", A_FLOAT)


def _on_either(w: Writer, a: Expr, symbol: str, b: Expr) -> Expr:
    """For a result whose type feedback has both `int` and `float`, but no fraction."""
    if symbol == "*":
        a, b = w.atom(a), w.atom(b)
        result = w.store(f"{numeric(a)} * {numeric(b)}", A_NUMBER)
        exact, odd = f"multiply_numbers({a}, {b})", f"not (0 < {result} <= {SMALL} or 0 > {result} >= -{SMALL})"
    else:
        result = w.store(f"{operand(a)} {symbol} {operand(b)}", A_NUMBER)
        exact, odd = f"from_integer({result})", f"not -{SMALL} <= {result} <= {SMALL}"
    w.emit(f"if type({result}) is not float and {odd}: {result} = {exact}")
    return result


def _sum(w: Writer, feedback: TypeFeedback, a: Expr, symbol: str, b: Expr) -> Expr:
    x, y = a.type, b.type
    low, high = (x.low + y.low, x.high + y.high) if symbol == "+" else (x.low - y.high, x.high - y.low)
    return _in_range(
        w, feedback, Expr(f"({operand(a)} {symbol} {operand(b)})", StaticType(_result_kinds(a, b), low, high))
    )


def _product(w: Writer, feedback: TypeFeedback, a: Expr, b: Expr) -> Expr:
    if a.type.low <= 0 and b.type.low <= 0:  # a zero times a negative number is -0
        if (feedback.operands[0] | feedback.operands[1]) & NEGATIVE:
            a, b = w.subject(a), w.subject(b)
            w.emit(f"assert {a} and {b} or {a} >= 0 and {b} >= 0")
        else:
            a, b = (w.bound(a, 0),) * 2 if a is b or a.text == b.text else (w.bound(a, 0), w.bound(b, 0))
    corners = [x * y for x in (a.type.low, a.type.high) for y in (b.type.low, b.type.high)]
    type_ = StaticType(_result_kinds(a, b), min(corners), max(corners))
    return _in_range(w, feedback, Expr(f"({numeric(a)} * {numeric(b)})", type_))


def _result_kinds(a: Expr, b: Expr) -> int:
    return INT if a.is_only(INT | BOOL) and b.is_only(INT | BOOL) else NUMBER


def _in_range(w: Writer, feedback: TypeFeedback, result: Expr) -> Expr:
    """Guard against overflow. A tight bound spares the next check; a variable, which may grow, gets the widest."""
    if result.type.lies_in(-MAX_SAFE_INTEGER, MAX_SAFE_INTEGER):
        return result
    limit = MAX_SAFE_INTEGER if feedback.result & LARGE or w.pinned & w.instruction.writes else SMALL
    type_ = result.type
    return w.bound(
        result,
        -limit if type_.low < -MAX_SAFE_INTEGER else type_.low,
        limit if type_.high > MAX_SAFE_INTEGER else type_.high,
    )


def count(w: Writer, a: Expr) -> Expr | None:
    if w.feedback is None or a.kinds != INT or COUNTED not in (a.type.high, -a.type.low):
        return arithmetic(w, a, w.constant(1))
    change = 1 if w.instruction.name == "increment" else -1
    low, high = (limit if abs(limit) == COUNTED else limit + change for limit in (a.type.low, a.type.high))
    return _in_range(w, w.feedback, Expr(f"({a} {_SYMBOLS[w.instruction.name]} 1)", StaticType(INT, low, high)))


def divide(w: Writer, a: Expr, b: Expr) -> Expr:
    feedback = w.feedback
    if feedback is None or not feedback.only(NUMERIC):
        return GENERIC
    if feedback.result & NOT_FINITE:
        return Expr(f"divide_numbers({numeric(a)}, {numeric(b)})", A_NUMBER)
    text = f"({a.loose} / {b.loose})"
    has_whole_results = feedback.result & INT and not (feedback.result & FRACTION and feedback.operands[0] & FRACTION)
    result = Expr(f"quotient{text}", A_NUMBER) if has_whole_results else Expr(text, A_FLOAT)
    result.loose = text
    if a.kinds == INT and a.type.low >= 0 and type(b.value) is int and b.value > 0:
        result.bits = Expr(f"({a} // {b})", StaticType(INT, 0, a.type.high // b.value))
    return result


def remainder(w: Writer, a: Expr, b: Expr) -> Expr:
    feedback = w.feedback
    if feedback is None or not feedback.only(NUMERIC):
        return GENERIC
    if not feedback.only(INT) or (feedback.operands[0] | feedback.operands[1]) & NEGATIVE or feedback.result & FLOAT:
        return Expr(f"remainder_numbers({numeric(a)}, {numeric(b)})", A_NUMBER)
    a = w.bound(a if a.kinds == INT else w.expect(a, INT), 0)
    b = w.bound(b if b.kinds == INT else w.expect(b, INT), 0)
    return Expr(f"({a} % {b})", StaticType(INT, 0, min(a.type.high, b.type.high - 1)))


def power(w: Writer, a: Expr, b: Expr) -> Expr:
    feedback = w.feedback
    if feedback is None or not feedback.only(NUMERIC):
        return GENERIC
    if type(b.value) is int and b.value == 2 and feedback.result & ANY == FLOAT:
        base = w.store(f"{a.loose} * 1.0")
        return Expr(f"({base} * {base})", A_FLOAT)
    return Expr(f"power_numbers({numeric(a)}, {numeric(b)})", A_NUMBER)


def negate(w: Writer, a: Expr) -> Expr:
    feedback = w.feedback
    if feedback is None or not feedback.only(NUMBER):
        return GENERIC
    if a.kinds == FLOAT or feedback.result & ANY == FLOAT:
        return Expr(f"({a.loose} * -1.0)", A_FLOAT)
    a = w.atom(a)
    return Expr(f"(-{a} or {a} * -1.0)", StaticType(NUMBER, -a.type.high, -a.type.low))


def to_number(w: Writer, a: Expr) -> Expr:
    if a.is_only(NUMBER):
        return a
    if w.feedback is None or not w.feedback.only(NUMERIC):
        return GENERIC
    return w.expect(a, INT) if w.feedback.only(INT) else Expr(f"(+{operand(a)})", A_NUMBER)


RULES: Rules = {
    **dict.fromkeys(("add", "sub", "mul"), arithmetic),
    "increment": count,
    "decrement": count,
    "div": divide,
    "mod": remainder,
    "pow": power,
    "negate": negate,
    "to_number": to_number,
    "to_numeric": to_number,
}
