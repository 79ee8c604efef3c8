"""Rules for building strings. Short ones are joined by Python; long ones become ropes, as in the interpreter."""

from __future__ import annotations

from glassjs.runtime.operators import ROPE_LENGTH
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.type_feedback import TypeFeedback
from glassjs.vm.jit.type_inference import A_STR, A_STRING, INT, OBJECTS, OTHER, ROPE, STR, STRING, Expr
from glassjs.vm.jit.writer import Writer


def _part(w: Writer, expr: Expr, kinds: int) -> Expr:
    """A primitive as a string."""
    if expr.is_only(STRING):
        return expr
    if INT in (expr.kinds, kinds):
        return Expr(f"str({expr if expr.kinds == INT else w.expect(expr, INT)})", A_STR)
    return w.expect(expr, STR) if kinds == STR else Expr(f"string_part({expr})", A_STRING)


def add(w: Writer, feedback: TypeFeedback, a: Expr, b: Expr) -> Expr | None:
    left, right = (expr.kinds if expr.is_only(STRING) else feedback.kinds(index) for index, expr in enumerate((a, b)))
    if (left | right) & (OBJECTS | OTHER) or (left & ~STRING and right & ~STRING):
        return GENERIC
    if not (a.is_only(STRING) or b.is_only(STRING) or STR in (left, right)):
        a, b = w.variable(a), w.variable(b)
        text = b if left & ~STRING else a
        w.emit(f"assert type({text}) is Rope or type({text}) is str")
        a, b = (a, Expr(b.text, A_STRING, True)) if text is b else (Expr(a.text, A_STRING, True), b)
    x, y = _part(w, a, feedback.kinds(0)), _part(w, b, feedback.kinds(1))
    if feedback.result & ROPE or not (feedback.only(STR | INT) and x.is_only(STRING) and y.is_only(STRING)):
        w.effect(f"concatenate({x}, {y})", A_STRING, runs_javascript=False)
        return None
    return _short(w, f"{x} + {y}")


def _short(w: Writer, text: str) -> Expr:
    """Guard that a concatenation is short. Python's `+` raises for a rope, and a long result bails out."""
    result = w.store(text, A_STR)
    w.emit(f"assert len({result}) < {ROPE_LENGTH}")
    return result


def to_string(w: Writer, value: Expr) -> Expr:
    if w.feedback is None or w.feedback.kinds(0) & (OBJECTS | OTHER):
        return value if value.is_only(STRING) else GENERIC
    return _part(w, value, w.feedback.kinds(0))


def concat(w: Writer, parts: list[Expr]) -> Expr:
    feedback = w.feedback
    if (
        feedback is None
        or not feedback.only(STR | INT)
        or feedback.result & ROPE
        or not 0 < len(parts) <= len(feedback.operands)
    ):
        return GENERIC
    return _short(w, " + ".join(['""', *(_part(w, part, feedback.kinds(n)).text for n, part in enumerate(parts))]))


RULES: Rules = {"to_string": to_string, "concat": concat}
