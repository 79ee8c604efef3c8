"""Rules for comparisons and tests of truth. A fused jump uses the rule of its comparison."""

from __future__ import annotations

from glassjs.runtime.values import EMPTY, NULL
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.rules.arithmetic import operand
from glassjs.vm.jit.type_inference import (
    A_BOOL,
    A_STR,
    ANY,
    BOOL,
    FLOAT,
    INT,
    NULLISH,
    NUMBER,
    NUMERIC,
    OBJECTS,
    OTHER,
    STR,
    STRING,
    UNDEFINED,
    Expr,
    StaticType,
)
from glassjs.vm.jit.writer import LocalTypes, Writer

_ORDERINGS = {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_TYPE_TESTS = {
    "undefined": "{0} is None",
    "boolean": "type({0}) is bool",
    "number": "type({0}) is int or type({0}) is float",
    "string": "type({0}) is str or type({0}) is Rope",
    "symbol": "type({0}) is Symbol",
    "bigint": "type({0}) is BigInt",
    "function": "{is_object} and {0}.call is not None",
    "object": "{0}.call is None if {is_object} else {0} is NULL",
}
_EXCLUSIONS = {STR: "type({}) is not str", UNDEFINED: "{} is not None", INT: "type({}) is not int"}


class Condition(Expr):
    """A Boolean, with the narrowed types of locals on each branch."""

    __slots__ = ("if_true", "if_false")

    def __init__(self, text: str) -> None:
        super().__init__(f"({text})", A_BOOL)
        self.if_true: LocalTypes = {}
        self.if_false: LocalTypes = {}


class TypeName(Expr):
    """The result of `typeof`, whose comparison with a constant is a test of the operand."""

    __slots__ = ("subject", "is_object")

    def __init__(self, text: str, subject: Expr, seen: int) -> None:
        super().__init__(text, A_STR)
        self.subject = subject
        self.is_object = object_test(subject, seen)


def object_test(value: Expr, seen: int) -> str:
    """Whether a local holds an object. `isinstance` is slow to say no, so a primitive that was seen is tested first."""
    if value.is_only(OBJECTS):
        return "True"
    first = next((f"{test.format(value)} and " for kind, test in _EXCLUSIONS.items() if seen & kind), "")
    return f"{first}isinstance({value}, JSObject)"


def narrowings(condition: Expr) -> tuple[LocalTypes, LocalTypes]:
    """What is learnt where a condition holds, and where it does not."""
    return (condition.if_true, condition.if_false) if isinstance(condition, Condition) else ({}, {})


def _opposite(condition: Expr) -> Expr:
    return condition if condition is GENERIC else Condition(f"not {condition}")


def _identified(w: Writer, expr: Expr) -> str:
    """An operand's text for the left of an `is`, where Python warns of a literal or a constant expression."""
    return w.variable(expr).text if expr.is_atom or not expr.kinds & NULLISH else expr.text


def truth(w: Writer, value: Expr) -> Expr:
    """Python's truth test is JavaScript's, except for NaN."""
    if value.value is None:
        return w.constant(False)
    if not value.kinds & FLOAT:
        return Expr(value.text)
    name = value.text if value.is_atom else w.temporary()
    first = name if value.is_atom else f"({name} := {value})"
    is_flag = w.feedback is not None and w.feedback.only(BOOL | NULLISH) and not w.feedback.only(NULLISH)
    if is_flag and value.value is EMPTY:
        return Expr(f"({first} and ({name} is True or {name} == {name}))")
    return Expr(f"({first} and {name} == {name})")


def is_undefined(w: Writer, value: Expr) -> Expr:
    if value.value is not EMPTY:  # such as the argument of an inlined call
        return w.constant(value.value is None)
    return Condition(f"{_identified(w, value)} is None")


def is_nullish(w: Writer, value: Expr) -> Expr:
    name = w.variable(value)
    return Condition(f"{name} is NULL or {name} is None")


def is_done(w: Writer, record: Expr) -> Expr:
    return Condition(f"{record}.done")


def ordering(w: Writer, a: Expr, b: Expr) -> Expr:
    """Python orders two numbers and two strings as JavaScript does, and raises for any other pair."""
    feedback, symbol = w.feedback, _ORDERINGS[w.instruction.name[-2:]]
    if feedback is not None and feedback.only(NUMERIC | STR) and feedback.kinds(0) & feedback.kinds(1) & STR:
        return Condition(f"{operand(a)} {symbol} {operand(b)}")  # a comparator may get strings, or else numbers
    if feedback is None or not feedback.only(NUMERIC | UNDEFINED):
        return GENERIC
    if (feedback.kinds(0) | feedback.kinds(1)) & UNDEFINED:
        return Condition(f"{_undefined_as_nan(w, a)} {symbol} {_undefined_as_nan(w, b)}")
    is_float = FLOAT in (feedback.kinds(0), feedback.kinds(1), a.kinds, b.kinds)
    x, y = (f"({float(e.value)})" if is_float and type(e.value) is int else operand(e) for e in (a, b))
    condition = Condition(f"{x} {symbol} {y}")
    smaller, larger = (a, b) if symbol[0] == "<" else (b, a)
    is_strict = len(symbol) == 1
    condition.if_true = _narrowed(smaller, larger, is_strict)
    condition.if_false = _narrowed(larger, smaller, not is_strict)
    return condition


def _undefined_as_nan(w: Writer, expr: Expr) -> str:
    if not expr.kinds & UNDEFINED:
        return expr.text
    name = w.variable(expr)
    return f"(NAN if {name} is None else {name})"


def _narrowed(smaller: Expr, larger: Expr, gap: int) -> LocalTypes:
    """Range narrowing. Bounds hold only for integers, so only a known integer on one side narrows the other."""
    types, x, y = {}, smaller.type, larger.type
    if smaller.text[0] == "r" and smaller.is_atom and y.kinds == INT:
        types[smaller.text] = StaticType(x.kinds & NUMERIC, x.low, min(x.high, y.high - gap))
    if larger.text[0] == "r" and larger.is_atom and x.kinds == INT:
        types[larger.text] = StaticType(y.kinds & NUMERIC, max(y.low, x.low + gap), y.high)
    return {name: type_ for name, type_ in types.items() if type_.kinds and type_.low <= type_.high}


def strict_equality(w: Writer, a: Expr, b: Expr) -> Expr:
    """Python's `==` differs from `===` only in that True equals 1."""
    if a.value is not EMPTY or isinstance(b, TypeName):
        a, b = b, a
    if isinstance(a, TypeName) and type(b.value) is str and b.value in _TYPE_TESTS:
        return Condition(_TYPE_TESTS[b.value].format(a.subject, is_object=a.is_object))
    if b.value is None or b.value is NULL or type(b.value) is bool:
        return Condition(f"{_identified(w, a)} is {b}")
    if w.feedback is not None and w.feedback.only(OBJECTS) and not (a.is_only(OBJECTS) or b.is_only(OBJECTS)):
        a = w.expect_object(a)
    if a.is_only(OBJECTS) or b.is_only(OBJECTS):
        return Condition(f"{_identified(w, a)} is {_identified(w, b)}")
    if not (_may_confuse(a, b) or _may_confuse(b, a)):
        return Condition(f"{a} == {b}")
    if a.is_only(NUMBER):
        a, b = b, w.atom(a)
    a = w.variable(a)
    if b.is_only(NUMBER):
        other = f"{a} is not {bool(b.value)}" if type(b.value) is int else f"type({a}) is not bool"
        return Condition(f"{a} == {b} and {other}")
    b = w.variable(b)
    return Condition(f"{a} == {b} and ({a} is {b} or (type({a}) is bool) is (type({b}) is bool))")


def _may_confuse(boolean: Expr, number: Expr) -> bool:
    if not boolean.kinds & BOOL:
        return False
    return bool(number.kinds & FLOAT or (number.kinds & INT and number.type.low <= 1 and number.type.high >= 0))


def loose_equality(w: Writer, a: Expr, b: Expr) -> Expr:
    feedback = w.feedback
    if a.is_atom and a.is_only(NULLISH):
        a, b = b, a
    if b.is_atom and b.is_only(NULLISH):
        return is_nullish(w, a)
    if any(a.is_only(kinds) and b.is_only(kinds) for kinds in (STRING, OBJECTS, NUMBER, BOOL)):
        return strict_equality(w, a, b)
    if feedback is None:
        return GENERIC
    if feedback.only(NUMERIC):
        x, y = (expr.text if expr.is_only(NUMERIC) else f"+{operand(expr)}" for expr in (a, b))
        return Condition(f"{x} == {y}")
    if not (feedback.only(OBJECTS | NULLISH) or feedback.only(ANY & ~OBJECTS & ~OTHER)):
        return GENERIC
    if feedback.kinds(0) & feedback.kinds(1) & OBJECTS:
        a, b = w.variable(a), w.variable(b)
        are_simple = f"{a} and {a}.shape and ({b} is NULL or {b} is None or {b}.shape)"
        return Condition(f"{a} is {b} if {are_simple} else loosely_equal({a}, {b})")
    a, b = w.variable(a), w.atom(b)
    return Condition(f"{a} == {b} if type({a}) is type({b}) else loosely_equal({a}, {b})")


def negation(w: Writer, value: Expr) -> Expr:
    return Condition(f"not {truth(w, value)}")


def type_of(w: Writer, value: Expr) -> Expr:
    subject, seen = w.variable(value), ANY if w.feedback is None else w.feedback.kinds(0)
    text = f"type_of({subject})"
    if not seen & ~OBJECTS:
        text = f"('object' if {subject}.call is None else 'function')"
    elif seen & STR:
        text = f"('string' if type({subject}) is str else {text})"
    elif seen & INT:
        text = f"('number' if type({subject}) is int else {text})"
    return TypeName(text, subject, seen)


RULES: Rules = {
    **dict.fromkeys(_ORDERINGS, ordering),
    "strict_eq": strict_equality,
    "strict_ne": lambda w, a, b: _opposite(strict_equality(w, a, b)),
    "eq": loose_equality,
    "ne": lambda w, a, b: _opposite(loose_equality(w, a, b)),
    "not": negation,
    "typeof": type_of,
}
TESTS: Rules = {
    **RULES,
    "truthy": truth,
    "undefined": is_undefined,
    "nullish": is_nullish,
    "done": is_done,
}
