"""Rules for the 32-bit operators.

Python's integers are exact, so their low 32 bits are always right. A result is cut down to an int32 only when
something other than a bitwise operator uses it, and not at all if its bounds show that it is one already.
"""

from __future__ import annotations

from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.arithmetic import operand
from glassjs.vm.jit.type_feedback import NOT_FINITE, WIDE
from glassjs.vm.jit.type_inference import (
    AN_INT32,
    BOOL,
    FLOAT,
    INT,
    MAX_INT32,
    MAX_UINT32,
    MIN_INT32,
    NUMERIC,
    SMALL,
    UNDEFINED,
    Expr,
    Fact,
)
from glassjs.vm.jit.writer import Writer

_SYMBOLS = {"bit_and": "&", "bit_or": "|", "bit_xor": "^"}


def low_bits(w: Writer, expr: Expr, traits: int) -> Expr:
    """An integer, or something that the operator will refuse."""
    if expr.bits is not None:
        return expr.bits
    if expr.kinds == INT:
        return expr
    if traits & (NOT_FINITE | UNDEFINED):
        value = w.variable(expr)
        return Expr(f"({value} if type({value}) is int else 0 if {value} is None else to_int32(+{value}))", Fact(INT))
    if traits & FLOAT or expr.kinds == FLOAT:
        return Expr(f"trunc({expr.loose})", Fact(INT, -(2**1024), 2**1024))
    return Expr(operand(expr), expr.fact, expr.is_atom)


def int32(w: Writer, exact: Expr, traits: int) -> Expr:
    if exact.fact.lies_in(MIN_INT32, MAX_INT32):
        return exact
    t = w.temporary()
    if traits & WIDE:
        unsigned = exact.text if exact.fact.lies_in(0, MAX_UINT32) else f"{exact} & 0xFFFFFFFF"
        text = f"({t} - 0x100000000 if ({t} := {unsigned}) > 0x7FFFFFFF else {t})"
    else:
        above = "" if exact.fact.low >= MIN_INT32 else f" and {t} >= -{SMALL}"
        text = f"({t} if ({t} := {exact}) <= {SMALL}{above} else to_int32({t}))"
    result = Expr(text, AN_INT32._replace(kinds=exact.kinds))
    result.bits = exact
    return result


def _is_speculable(w: Writer) -> bool:
    return w.seen is not None and w.seen.only(NUMERIC | UNDEFINED)


def logical(w: Writer, a: Expr, b: Expr) -> Expr:
    if not _is_speculable(w):
        return GENERIC
    assert w.seen is not None
    symbol = _SYMBOLS[w.access.name]
    x, y = low_bits(w, a, w.seen.operands[0]), low_bits(w, b, w.seen.operands[1])
    if symbol != "&" and b.text == "0" and x.kinds == INT:
        return int32(w, x, w.seen.result)
    sign = "+" if x.kinds & y.kinds & BOOL else ""  # of two Booleans, Python would make a Boolean
    return int32(w, Expr(f"({sign}{x} {symbol} {y})", _logical_bounds(symbol, x.fact, y.fact)), w.seen.result)


def _logical_bounds(symbol: str, x: Fact, y: Fact) -> Fact:
    if symbol == "&" and (x.low >= 0 or y.low >= 0):
        return Fact(INT, 0, min(fact.high for fact in (x, y) if fact.low >= 0))
    ceiling = 1 << max(x.high, y.high, ~x.low, ~y.low, 0).bit_length()
    return Fact(INT, 0 if x.low >= 0 and y.low >= 0 else -ceiling, ceiling - 1)


def shift(w: Writer, a: Expr, b: Expr) -> Expr:
    if not _is_speculable(w):
        return GENERIC
    assert w.seen is not None
    value, count = low_bits(w, a, w.seen.operands[0]), low_bits(w, b, w.seen.operands[1])
    if not count.fact.lies_in(0, 31):
        count = Expr(f"({count} & 31)", Fact(INT, 0, 31))
    least, most = count.fact.low, count.fact.high
    if w.access.name == "shl":
        low, high = value.fact.low, value.fact.high
        fact = Fact(INT, min(low << least, low << most), max(high << least, high << most))
        return int32(w, Expr(f"({value} << {count})", fact), w.seen.result)
    if w.access.name == "shr":
        value = int32(w, value, w.seen.operands[0])
    elif not value.fact.lies_in(0, MAX_UINT32):
        value = Expr(f"({value} & 0xFFFFFFFF)", Fact(INT, 0, MAX_UINT32))
    if b.text == "0" and value.kinds == INT:
        return value
    low, high = value.fact.low, value.fact.high
    return Expr(f"({value} >> {count})", Fact(INT, min(low >> least, low >> most), max(high >> least, high >> most)))


def invert(w: Writer, a: Expr) -> Expr:
    if not _is_speculable(w):
        return GENERIC
    assert w.seen is not None
    value = low_bits(w, a, w.seen.operands[0])
    text = f"(~{value})" if value.kinds == INT else f"({value} ^ -1)"
    return int32(w, Expr(text, Fact(INT, ~value.fact.high, ~value.fact.low)), w.seen.result)


RULES: Rules = {**dict.fromkeys(_SYMBOLS, logical), **dict.fromkeys(("shl", "shr", "ushr"), shift), "bit_not": invert}
