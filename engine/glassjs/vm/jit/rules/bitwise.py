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
    StaticType,
)
from glassjs.vm.jit.writer import Writer

_SYMBOLS = {"bit_and": "&", "bit_or": "|", "bit_xor": "^"}


def low_bits(w: Writer, expr: Expr, traits: int) -> Expr:
    """An operand of a bitwise operator: an integer, or a value for which Python's operator raises."""
    if expr.bits is not None:
        return expr.bits
    if expr.kinds == INT:
        return expr
    if traits & (NOT_FINITE | UNDEFINED):
        value = w.variable(expr)
        return Expr(
            f"({value} if type({value}) is int else 0 if {value} is None else to_int32(+{value}))", StaticType(INT)
        )
    if traits & FLOAT or expr.kinds == FLOAT:
        return Expr(f"trunc({expr.loose})", StaticType(INT, -(2**1024), 2**1024))
    return Expr(operand(expr), expr.type, expr.is_atom)


def int32(w: Writer, exact: Expr, traits: int) -> Expr:
    if exact.type.lies_in(MIN_INT32, MAX_INT32):
        return exact
    t = w.temporary()
    if traits & WIDE:
        unsigned = exact.text if exact.type.lies_in(0, MAX_UINT32) else f"{exact} & 0xFFFFFFFF"
        text = f"({t} - 0x100000000 if ({t} := {unsigned}) > 0x7FFFFFFF else {t})"
    else:
        above = "" if exact.type.low >= MIN_INT32 else f" and {t} >= -{SMALL}"
        text = f"({t} if ({t} := {exact}) <= {SMALL}{above} else to_int32({t}))"
    result = Expr(text, AN_INT32._replace(kinds=exact.kinds))
    result.bits = exact
    return result


def _is_speculable(w: Writer) -> bool:
    return w.feedback is not None and w.feedback.only(NUMERIC | UNDEFINED)


def logical(w: Writer, a: Expr, b: Expr) -> Expr:
    if not _is_speculable(w):
        return GENERIC
    assert w.feedback is not None
    symbol = _SYMBOLS[w.instruction.name]
    x, y = low_bits(w, a, w.feedback.operands[0]), low_bits(w, b, w.feedback.operands[1])
    if symbol != "&" and b.text == "0" and x.kinds == INT:
        return int32(w, x, w.feedback.result)
    sign = "+" if x.kinds & y.kinds & BOOL else ""  # of two Booleans, Python would make a Boolean
    return int32(w, Expr(f"({sign}{x} {symbol} {y})", _logical_bounds(symbol, x.type, y.type)), w.feedback.result)


def _logical_bounds(symbol: str, x: StaticType, y: StaticType) -> StaticType:
    if symbol == "&" and (x.low >= 0 or y.low >= 0):
        return StaticType(INT, 0, min(type_.high for type_ in (x, y) if type_.low >= 0))
    ceiling = 1 << max(x.high, y.high, ~x.low, ~y.low, 0).bit_length()
    return StaticType(INT, 0 if x.low >= 0 and y.low >= 0 else -ceiling, ceiling - 1)


def shift(w: Writer, a: Expr, b: Expr) -> Expr:
    if not _is_speculable(w):
        return GENERIC
    assert w.feedback is not None
    value, count = low_bits(w, a, w.feedback.operands[0]), low_bits(w, b, w.feedback.operands[1])
    if not count.type.lies_in(0, 31):
        count = Expr(f"({count} & 31)", StaticType(INT, 0, 31))
    least, most = count.type.low, count.type.high
    if w.instruction.name == "shl":
        low, high = value.type.low, value.type.high
        type_ = StaticType(INT, min(low << least, low << most), max(high << least, high << most))
        return int32(w, Expr(f"({value} << {count})", type_), w.feedback.result)
    if w.instruction.name == "shr":
        value = int32(w, value, w.feedback.operands[0])
    elif not value.type.lies_in(0, MAX_UINT32):
        value = Expr(f"({value} & 0xFFFFFFFF)", StaticType(INT, 0, MAX_UINT32))
    if b.text == "0" and value.kinds == INT:
        return value
    low, high = value.type.low, value.type.high
    return Expr(
        f"({value} >> {count})", StaticType(INT, min(low >> least, low >> most), max(high >> least, high >> most))
    )


def invert(w: Writer, a: Expr) -> Expr:
    if not _is_speculable(w):
        return GENERIC
    assert w.feedback is not None
    value = low_bits(w, a, w.feedback.operands[0])
    text = f"(~{value})" if value.kinds == INT else f"({value} ^ -1)"
    return int32(w, Expr(text, StaticType(INT, ~value.type.high, ~value.type.low)), w.feedback.result)


RULES: Rules = {**dict.fromkeys(_SYMBOLS, logical), **dict.fromkeys(("shl", "shr", "ushr"), shift), "bit_not": invert}
