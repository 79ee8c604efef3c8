"""Rules for arithmetic.

Python's operators do most of the guarding: they raise for undefined, null, objects and BigInts. What is left is to
keep strings away from `+` and `*`, integers within 2**53, and the sign of zero.
"""

from __future__ import annotations

from glassjs.runtime.values import MAX_SAFE_INTEGER
from glassjs.vm.jit.rules import GENERIC, Rules, strings
from glassjs.vm.jit.type_feedback import FRACTION, LARGE, NEGATIVE, NOT_FINITE, Seen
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
    Expr,
    Fact,
)
from glassjs.vm.jit.writer import Writer

_SYMBOLS = {"add": "+", "sub": "-", "mul": "*", "increment": "+", "decrement": "-"}


def operand(expr: Expr) -> str:
    """For an operator that raises on a hole."""
    return expr.loose if expr.fact is ANYTHING else expr.text


def numeric(expr: Expr) -> str:
    """For an operator that might take a string or null for a sequence: a unary plus raises for those."""
    return expr.text if expr.is_only(NUMERIC) else f"+{operand(expr)}"


def _beside_float(expr: Expr) -> str:
    """CPython is quickest where both operands are floats."""
    return f"({float(expr.value)})" if type(expr.value) is int else expr.loose


def arithmetic(w: Writer, a: Expr, b: Expr) -> Expr | None:
    seen, symbol = w.seen, _SYMBOLS[w.access.name]
    if seen is None:
        return GENERIC
    if not (seen.only(NUMERIC) and a.kinds & NUMERIC and b.kinds & NUMERIC):
        return strings.add(w, seen, a, b) if w.access.name == "add" else GENERIC
    if FLOAT in (a.kinds, b.kinds) or seen.result & ANY == FLOAT or seen.result & FRACTION:
        return _on_floats(w, seen, a, symbol, b)
    if seen.result & FLOAT:
        return _on_either(w, a, symbol, b)
    return _product(w, seen, a, b) if symbol == "*" else _sum(w, seen, a, symbol, b)


def _on_floats(w: Writer, seen: Seen, a: Expr, symbol: str, b: Expr) -> Expr:
    if FLOAT not in (a.kinds, b.kinds) and int not in (type(a.value), type(b.value)):
        if a.is_atom and seen.kinds(0) == FLOAT:
            a = w.expect(a, FLOAT)
        elif b.is_atom and seen.kinds(1) == FLOAT:
            b = w.expect(b, FLOAT)
        else:
            a = Expr(f"({a.loose} * 1.0)")
    return Expr(f"({_beside_float(a)} {symbol} {_beside_float(b)})", A_FLOAT)


def _on_either(w: Writer, a: Expr, symbol: str, b: Expr) -> Expr:
    """The result has been an `int` and has been a `float`, but never a fraction."""
    if symbol == "*":
        a, b = w.atom(a), w.atom(b)
        result = w.store(f"{numeric(a)} * {numeric(b)}", A_NUMBER)
        exact, odd = f"multiply_numbers({a}, {b})", f"not (0 < {result} <= {SMALL} or 0 > {result} >= -{SMALL})"
    else:
        result = w.store(f"{operand(a)} {symbol} {operand(b)}", A_NUMBER)
        exact, odd = f"from_integer({result})", f"not -{SMALL} <= {result} <= {SMALL}"
    w.emit(f"if type({result}) is not float and {odd}: {result} = {exact}")
    return result


def _sum(w: Writer, seen: Seen, a: Expr, symbol: str, b: Expr) -> Expr:
    x, y = a.fact, b.fact
    low, high = (x.low + y.low, x.high + y.high) if symbol == "+" else (x.low - y.high, x.high - y.low)
    return _in_range(w, seen, Expr(f"({operand(a)} {symbol} {operand(b)})", Fact(_result_kinds(a, b), low, high)))


def _product(w: Writer, seen: Seen, a: Expr, b: Expr) -> Expr:
    if a.fact.low <= 0 and b.fact.low <= 0:  # a zero times a negative number is -0
        if (seen.operands[0] | seen.operands[1]) & NEGATIVE:
            a, b = w.subject(a), w.subject(b)
            w.emit(f"assert {a} and {b} or {a} >= 0 and {b} >= 0")
        else:
            a, b = (w.bound(a, 0),) * 2 if a is b or a.text == b.text else (w.bound(a, 0), w.bound(b, 0))
    corners = [x * y for x in (a.fact.low, a.fact.high) for y in (b.fact.low, b.fact.high)]
    fact = Fact(_result_kinds(a, b), min(corners), max(corners))
    return _in_range(w, seen, Expr(f"({numeric(a)} * {numeric(b)})", fact))


def _result_kinds(a: Expr, b: Expr) -> int:
    return INT if a.is_only(INT | BOOL) and b.is_only(INT | BOOL) else NUMBER


def _in_range(w: Writer, seen: Seen, result: Expr) -> Expr:
    """A tight bound spares the next operator its check. A variable, which may well grow, gets the widest."""
    if result.fact.lies_in(-MAX_SAFE_INTEGER, MAX_SAFE_INTEGER):
        return result
    limit = MAX_SAFE_INTEGER if seen.result & LARGE or w.pinned & w.access.writes else SMALL
    fact = result.fact
    return w.bound(
        result,
        -limit if fact.low < -MAX_SAFE_INTEGER else fact.low,
        limit if fact.high > MAX_SAFE_INTEGER else fact.high,
    )


def count(w: Writer, a: Expr) -> Expr | None:
    if w.seen is None or a.kinds != INT or COUNTED not in (a.fact.high, -a.fact.low):
        return arithmetic(w, a, w.constant(1))
    change = 1 if w.access.name == "increment" else -1
    low, high = (limit if abs(limit) == COUNTED else limit + change for limit in (a.fact.low, a.fact.high))
    return _in_range(w, w.seen, Expr(f"({a} {_SYMBOLS[w.access.name]} 1)", Fact(INT, low, high)))


def divide(w: Writer, a: Expr, b: Expr) -> Expr:
    seen = w.seen
    if seen is None or not seen.only(NUMERIC):
        return GENERIC
    if seen.result & NOT_FINITE:
        return Expr(f"divide_numbers({numeric(a)}, {numeric(b)})", A_NUMBER)
    text = f"({a.loose} / {b.loose})"
    has_whole_results = seen.result & INT and not (seen.result & FRACTION and seen.operands[0] & FRACTION)
    result = Expr(f"quotient{text}", A_NUMBER) if has_whole_results else Expr(text, A_FLOAT)
    result.loose = text
    if a.kinds == INT and a.fact.low >= 0 and type(b.value) is int and b.value > 0:
        result.bits = Expr(f"({a} // {b})", Fact(INT, 0, a.fact.high // b.value))
    return result


def remainder(w: Writer, a: Expr, b: Expr) -> Expr:
    seen = w.seen
    if seen is None or not seen.only(NUMERIC):
        return GENERIC
    if not seen.only(INT) or (seen.operands[0] | seen.operands[1]) & NEGATIVE or seen.result & FLOAT:
        return Expr(f"remainder_numbers({numeric(a)}, {numeric(b)})", A_NUMBER)
    a = w.bound(a if a.kinds == INT else w.expect(a, INT), 0)
    b = w.bound(b if b.kinds == INT else w.expect(b, INT), 0)
    return Expr(f"({a} % {b})", Fact(INT, 0, min(a.fact.high, b.fact.high - 1)))


def power(w: Writer, a: Expr, b: Expr) -> Expr:
    seen = w.seen
    if seen is None or not seen.only(NUMERIC):
        return GENERIC
    if type(b.value) is int and b.value == 2 and seen.result & ANY == FLOAT:
        base = w.store(f"{a.loose} * 1.0")
        return Expr(f"({base} * {base})", A_FLOAT)
    return Expr(f"power_numbers({numeric(a)}, {numeric(b)})", A_NUMBER)


def negate(w: Writer, a: Expr) -> Expr:
    seen = w.seen
    if seen is None or not seen.only(NUMBER):
        return GENERIC
    if a.kinds == FLOAT or seen.result & ANY == FLOAT:
        return Expr(f"({a.loose} * -1.0)", A_FLOAT)
    a = w.atom(a)
    return Expr(f"(-{a} or {a} * -1.0)", Fact(NUMBER, -a.fact.high, -a.fact.low))


def to_number(w: Writer, a: Expr) -> Expr:
    if a.is_only(NUMBER):
        return a
    if w.seen is None or not w.seen.only(NUMERIC):
        return GENERIC
    return w.expect(a, INT) if w.seen.only(INT) else Expr(f"(+{operand(a)})", A_NUMBER)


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
