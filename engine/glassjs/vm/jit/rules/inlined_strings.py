"""Inlining of the methods of strings."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.runtime import symbols
from glassjs.runtime.values import SLICE_LENGTH, Symbol
from glassjs.vm.jit.rules import GENERIC
from glassjs.vm.jit.rules.bitwise import low_bits
from glassjs.vm.jit.rules.builtin_call import BuiltinCall, InlinedBuiltins
from glassjs.vm.jit.rules.elements import index_of
from glassjs.vm.jit.type_feedback import NEGATIVE
from glassjs.vm.jit.type_inference import (
    A_BOOL,
    A_LENGTH,
    A_STR,
    ANY,
    INT,
    NUMBER,
    OBJECT,
    STR,
    STRING,
    UNDEFINED,
    Expr,
    StaticType,
)

_A_POSITION = StaticType(INT, -1, A_LENGTH.high)


def _char_code_at(call: BuiltinCall, index: Expr) -> Expr:
    if not call.had(STRING, INT) or call.traits[1] & NEGATIVE:
        return GENERIC
    w = call.guard_callee()
    text, at = w.expect(call.this, STR, call.traits[0]), index_of(w, index, INT)
    if call.result & ANY == INT:
        return Expr(f"ord({text}[{at}])", StaticType(INT, 0, 0xFFFF))
    at = w.expect(at, INT)
    return Expr(f"(ord({text}[{at}]) if {at} < len({text}) else NAN)", StaticType(NUMBER, 0, 0xFFFF))


def _code_point_at(call: BuiltinCall, index: Expr) -> Expr:
    if not call.had(STR, INT):
        return GENERIC
    (text, at), t = _expect_operands(call, (index,), INT), call.w.temporary()
    is_single = f"{at} >= 0 and {at} < len({text}) and ({t} := ord({text}[{at}])) < 0xD800"
    return Expr(f"({t} if {is_single} else {call.text(at)})", StaticType(INT | UNDEFINED, 0, 0x10FFFF))


def _char_at(call: BuiltinCall, index: Expr) -> Expr:
    if not call.had(STRING, INT) or call.traits[1] & NEGATIVE:
        return GENERIC
    w = call.guard_callee()
    text, at = w.expect(call.this, STR, call.traits[0]), index_of(w, index, INT, is_exact=True)
    return Expr(f"({text}[{at}] if {at} < len({text}) else '')", A_STR)


def _from_char_code(call: BuiltinCall, code: Expr) -> Expr:
    if not call.had(ANY, INT):
        return GENERIC
    return Expr(f"chr({low_bits(call.guard_callee(), code, INT)} & 0xFFFF)", A_STR)


def _search(template: str, type_: StaticType) -> Callable[[BuiltinCall, Expr], Expr]:
    def rule(call: BuiltinCall, sought: Expr) -> Expr:
        if not call.had(STR, STR):
            return GENERIC
        w = call.guard_callee()
        return Expr(template.format(w.expect(call.this, STR), w.expect(sought, STR)), type_)

    return rule


def _expect_operands(call: BuiltinCall, operands: tuple[Expr, ...], *kinds: int) -> list[Expr]:
    """The receiver, which is a `str`, and then the operands, as atoms of these kinds."""
    w = call.guard_callee()
    call.this = w.expect(call.this, STR)
    return [call.this, *map(w.expect, operands, kinds)]


def _search_from(method: str, type_: StaticType) -> Callable[..., Expr]:
    def rule(call: BuiltinCall, *operands: Expr) -> Expr:
        if not call.had(STR, STR, INT):
            return GENERIC
        text, sought, start = _expect_operands(call, operands, STR, INT)
        is_usual = f"{sought} and {start} >= 0"
        return Expr(f"({text}.{method}({sought}, {start}) if {is_usual} else {call.text(sought, start)})", type_)

    return rule


def _part(template: str, condition: str = "") -> Callable[..., Expr]:
    """`slice` and its kin, where a condition on the positions makes them a Python slice. A long part may be a rope."""

    def rule(call: BuiltinCall, *positions: Expr) -> Expr:
        if not call.had(STR, INT, INT) or call.result & ANY != STR:
            return GENERIC
        operands = _expect_operands(call, positions, INT, INT)
        part = template.format(*operands)
        if condition:
            part += f" if {condition.format(*operands)} else {call.text(*operands[1:])}"
        return call.w.checked(f"({part})", f"len({{}}) < {SLICE_LENGTH}", A_STR)

    return rule


def _conversion(template: str) -> Callable[[BuiltinCall], Expr]:
    def rule(call: BuiltinCall) -> Expr:
        if not call.had(STR):
            return GENERIC
        return Expr(template.format(*_expect_operands(call, ()), call=call.text()), A_STR)

    return rule


def _by_pattern(symbol: Symbol, count: int) -> Callable[..., Expr | None]:
    """`replace` and its kin only hand over to the pattern's own method, with `count` arguments."""

    def rule(call: BuiltinCall, pattern: Expr, other: Expr | None = None) -> Expr | None:
        if not call.had(STR, OBJECT):
            return GENERIC
        (text,), w = _expect_operands(call, ()), call.w
        pattern, key = w.variable(pattern), w.name(symbol, "symbol")
        w.emit(f"assert {key} not in {pattern}.props")
        w.call(w.store(f"{pattern}.shape.inherited[{key}]"), pattern, *(text, other or w.constant(None))[:count])
        return None

    return rule


INLINED: InlinedBuiltins = {
    ("String.prototype", "charCodeAt", 1): _char_code_at,
    ("String.prototype", "charAt", 1): _char_at,
    ("String", "fromCharCode", 1): _from_char_code,
    ("String.prototype", "includes", 1): _search("({1} in {0})", A_BOOL),
    ("String.prototype", "startsWith", 1): _search("{0}.startswith({1})", A_BOOL),
    ("String.prototype", "endsWith", 1): _search("{0}.endswith({1})", A_BOOL),
    ("String.prototype", "indexOf", 1): _search("{0}.find({1})", _A_POSITION),
    ("String.prototype", "indexOf", 2): _search_from("find", _A_POSITION),
    ("String.prototype", "startsWith", 2): _search_from("startswith", A_BOOL),
    ("String.prototype", "codePointAt", 1): _code_point_at,
    ("String.prototype", "slice", 1): _part("{0}[{1}:]"),
    ("String.prototype", "slice", 2): _part("{0}[{1}:{2}]"),
    ("String.prototype", "substring", 1): _part("{0}[{1}:]", "{1} >= 0"),
    ("String.prototype", "substring", 2): _part("{0}[{1}:{2}]", "{1} >= 0 and {1} <= {2}"),
    ("String.prototype", "substr", 1): _part("{0}[{1}:]"),
    ("String.prototype", "substr", 2): _part("{0}[{1}:{1} + {2}]", "{1} >= 0 and {2} >= 0"),
    ("String.prototype", "toLowerCase", 0): _conversion("({0}.lower() if {0}.isascii() else {call})"),
    ("String.prototype", "toUpperCase", 0): _conversion("({0}.upper() if {0}.isascii() else {call})"),
    ("String.prototype", "trim", 0): _conversion("{0}.strip(WHITESPACE)"),
    ("String.prototype", "trimStart", 0): _conversion("{0}.lstrip(WHITESPACE)"),
    ("String.prototype", "trimEnd", 0): _conversion("{0}.rstrip(WHITESPACE)"),
    ("String.prototype", "match", 1): _by_pattern(symbols.MATCH, 1),
    ("String.prototype", "replace", 2): _by_pattern(symbols.REPLACE, 2),
    ("String.prototype", "split", 1): _by_pattern(symbols.SPLIT, 2),
}
