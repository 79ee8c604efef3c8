"""Built-ins that are written out in line, where a call has only ever gone to the original."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.limits import MAX_DENSE_LENGTH
from glassjs.vm.jit.rules import GENERIC
from glassjs.vm.jit.rules.bitwise import int32, low_bits
from glassjs.vm.jit.rules.elements import index_of
from glassjs.vm.jit.rules.properties import holder
from glassjs.vm.jit.type_feedback import NEGATIVE, NOT_FINITE, SELF_HOSTED, Seen, is_builtin
from glassjs.vm.jit.type_inference import (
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
    STR,
    STRING,
    Expr,
    Fact,
)
from glassjs.vm.jit.writer import Writer


class Site:
    """A call of one built-in. `traits` has those of `this`, and then those of the arguments."""

    def __init__(self, w: Writer, seen: Seen, callee: Expr, this: Expr) -> None:
        self.w = w
        self.function = seen.detail
        self.callee = callee
        self.this = this
        self.traits = seen.operands[1:] if w.access.name == "call_method" else [0, *seen.operands[1:]]
        self.result = seen.result

    def had(self, *kinds: int) -> bool:
        return all(not traits & ANY & ~allowed for traits, allowed in zip(self.traits, kinds, strict=False))

    def commit(self) -> Writer:
        """Guard the callee."""
        w = self.w
        if self.callee.fact.detail is not self.function:
            w.emit(f"assert {holder(w, self.callee)} is {w.name(self.function, 'builtin')}")
        self.this = w.atom(self.this)
        return w


def inline_builtin(w: Writer, seen: Seen, callee: Expr, this: Expr, arguments: list[Expr]) -> Expr | None:
    for (owner, name, count), rule in INLINED.items():
        if count in (len(arguments), None) and is_builtin(seen.detail, owner, name):
            return rule(Site(w, seen, callee, this), *arguments)
    return GENERIC


def _float_function(site: Site, x: Expr) -> Expr:
    """Python raises where JavaScript answers NaN or an infinity."""
    if not site.had(ANY, NUMBER) or site.result & NOT_FINITE:
        return GENERIC
    site.commit()
    text = f"{site.function.name}({x.loose})"
    return Expr(f"quotient({text})", A_NUMBER) if site.result & ANY == INT else Expr(text, A_FLOAT)


def _round(site: Site, x: Expr) -> Expr:
    """`floor`, `ceil` and `trunc`, whose result is -0 only for a negative operand."""
    if not site.had(ANY, NUMBER) or site.result & FLOAT:
        return GENERIC
    w, name = site.commit(), site.function.name
    if x.kinds == INT:
        return x
    if x.bits is not None and x.kinds & FLOAT and name != "ceil":  # a quotient of natural numbers
        return x.bits
    value = w.store(x.loose)
    zero = f"(0 if {value} > 0 or str({value})[0] == '0' else leave())"
    return w.bound(Expr(f"({name}({value}) or {zero})", Fact(INT, -(2**1024), 2**1024)))


def _absolute(site: Site, x: Expr) -> Expr:
    if not site.had(ANY, NUMBER):
        return GENERIC
    site.commit()
    return Expr(f"abs({x})", Fact(x.kinds if x.is_only(NUMBER) else NUMBER, 0, max(x.fact.high, -x.fact.low)))


def _extreme(site: Site, x: Expr, y: Expr) -> Expr:
    if not site.had(ANY, NUMBER, NUMBER):
        return GENERIC
    w, symbol = site.commit(), ">" if site.function.name == "max" else "<"
    if site.had(ANY, INT, INT):
        x, y, pick = w.expect(x, INT), w.expect(y, INT), max if symbol == ">" else min
        return Expr(
            f"({x} if {x} {symbol} {y} else {y})",
            Fact(INT, pick(x.fact.low, y.fact.low), pick(x.fact.high, y.fact.high)),
        )
    x, y = (w.atom(each) if each.is_only(NUMBER) else w.store(f"+{each}") for each in (x, y))
    function = w.name(site.function, "builtin")
    tie = f"{function}.call({function}, None, {x}, {y})"
    return Expr(f"({x} if {x} {symbol} {y} else {y} if {y} {symbol} {x} else {tie})", A_NUMBER)


def _imul(site: Site, x: Expr, y: Expr) -> Expr:
    if not site.had(ANY, INT, INT):
        return GENERIC
    w = site.commit()
    x, y = (each.bits or (each if each.kinds == INT else w.expect(each, INT)) for each in (x, y))
    limit = max(x.fact.high, -x.fact.low) * max(y.fact.high, -y.fact.low)
    return int32(w, Expr(f"({x} * {y})", Fact(INT, -limit, limit)), site.result)


def _char_code_at(site: Site, index: Expr) -> Expr:
    if not site.had(STRING, INT) or site.traits[1] & NEGATIVE:
        return GENERIC
    w = site.commit()
    text, at = w.expect(site.this, STR, site.traits[0]), index_of(w, index, INT)
    if site.result & ANY == INT:
        return Expr(f"ord({text}[{at}])", Fact(INT, 0, 0xFFFF))
    at = w.expect(at, INT)
    return Expr(f"(ord({text}[{at}]) if {at} < len({text}) else NAN)", Fact(NUMBER, 0, 0xFFFF))


def _char_at(site: Site, index: Expr) -> Expr:
    if not site.had(STRING, INT) or site.traits[1] & NEGATIVE:
        return GENERIC
    w = site.commit()
    text, at = w.expect(site.this, STR, site.traits[0]), w.expect(index_of(w, index, INT), INT)
    return Expr(f"({text}[{at}] if {at} < len({text}) else '')", A_STR)


def _from_char_code(site: Site, code: Expr) -> Expr:
    if not site.had(ANY, INT):
        return GENERIC
    return Expr(f"chr({low_bits(site.commit(), code, INT)} & 0xFFFF)", A_STR)


def _push(site: Site, value: Expr) -> Expr | None:
    if not site.had(ARRAY):
        return GENERIC
    w = site.commit()
    array = w.expect(site.this, ARRAY)
    w.emit(f"assert ELEMENTS in {array}.shape.settable and len({array}.items) < {MAX_DENSE_LENGTH}")
    append = f"{array}.items.append({value})"
    w.perform(append, *([f"{w.result(A_LENGTH)} = len({array}.items)"] if w.is_used else []))
    return None


def _pop(site: Site) -> Expr | None:
    if not site.had(ARRAY):
        return GENERIC
    w = site.commit()
    array = w.expect(site.this, ARRAY)
    w.emit(f"assert not {array}.items or {array}.items[-1] is not EMPTY")
    w.effect(f"{array}.items.pop() if {array}.items else None", runs_javascript=False)
    return None


def _call(site: Site, *arguments: Expr) -> Expr | None:
    if not site.had(OBJECT) or not arguments:
        return GENERIC
    w = site.commit()
    w.call(w.variable(site.this), *arguments)
    return None


def _apply(site: Site, this: Expr, array: Expr) -> Expr | None:
    if not site.w.unmade.is_arguments(array.text):
        return GENERIC
    w = site.commit()
    callee = w.variable(site.this)
    w.emit(f"assert {callee}.call")
    w.effect(f"forward({callee}.call, {callee}, {this}, arguments)")
    return None


def _define_element(site: Site, target: Expr, index: Expr, value: Expr) -> Expr | None:
    """How `map` and `filter` fill their result."""
    if not site.had(ANY, ARRAY, INT):
        return GENERIC
    w = site.commit()
    array, at, value = w.expect(target, ARRAY), w.atom(index), w.atom(value)
    w.emit(f"assert {array}.shape.shared is None")
    w.perform(f"if {at} == len({array}.items): {array}.items.append({value})", f"else: {array}.items[{at}] = {value}")
    return None


# By the specification's names for the owner and the property, and by the count of arguments, if that matters.
INLINED: dict[tuple[str, str, int | None], Callable[..., Expr | None]] = {
    **{("Math", name, 1): _float_function for name in ("sqrt", "sin", "cos", "exp", "log")},
    **{("Math", name, 1): _round for name in ("floor", "ceil", "trunc")},
    ("Math", "abs", 1): _absolute,
    ("Math", "max", 2): _extreme,
    ("Math", "min", 2): _extreme,
    ("Math", "imul", 2): _imul,
    ("String.prototype", "charCodeAt", 1): _char_code_at,
    ("String.prototype", "charAt", 1): _char_at,
    ("String", "fromCharCode", 1): _from_char_code,
    ("Array.prototype", "push", 1): _push,
    ("Array.prototype", "pop", 0): _pop,
    ("Function.prototype", "call", None): _call,
    ("Function.prototype", "apply", 2): _apply,
    (SELF_HOSTED, "defineElement", 3): _define_element,
}
