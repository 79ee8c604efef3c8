"""Rules for building strings. Short ones are joined by Python; long ones become ropes, as in the interpreter."""

from __future__ import annotations

from glassjs.runtime.operators import ROPE_LENGTH
from glassjs.vm.jit.rules import GENERIC, Rules
from glassjs.vm.jit.type_feedback import TypeFeedback
from glassjs.vm.jit.type_inference import A_STR, A_STRING, AN_OBJECT, ANY, INT, OBJECTS, OTHER, ROPE, STR, STRING, Expr
from glassjs.vm.jit.writer import Writer


def _part(w: Writer, expr: Expr, kinds: int) -> Expr:
    """A primitive as a string."""
    if expr.is_only(STRING):
        return expr
    if INT in (expr.kinds, kinds):
        return Expr(f"str({expr if expr.kinds == INT else w.expect(expr, INT)})", A_STR)
    if kinds == STR:
        return w.expect(expr, STR)
    if kinds & ~STRING:
        return Expr(f"string_part({expr})", A_STRING)
    text = w.variable(expr)
    w.emit(f"assert type({text}) is str or type({text}) is Rope")
    return w.learn(text, A_STRING)


def add(w: Writer, feedback: TypeFeedback, a: Expr, b: Expr) -> Expr | None:
    left, right = (expr.kinds if expr.is_only(STRING) else feedback.kinds(index) for index, expr in enumerate((a, b)))
    if (left | right) & (OBJECTS | OTHER) or (left & ~STRING and right & ~STRING):
        return GENERIC
    is_short = not feedback.result & ROPE and feedback.only(STR | INT)
    if is_short and feedback.only(STR):  # beside a `str`, Python's `+` is the guard
        return _short(w, a if STR in (a.kinds, b.kinds) else w.expect(a, STR), b)
    if not (a.is_only(STRING) or b.is_only(STRING) or STR in (left, right)):
        a, b = w.variable(a), w.variable(b)
        text = b if left & ~STRING else a
        w.emit(f"assert type({text}) is Rope or type({text}) is str")
        a, b = (a, Expr(b.text, A_STRING, True)) if text is b else (Expr(a.text, A_STRING, True), b)
    x, y = _part(w, a, feedback.kinds(0)), _part(w, b, feedback.kinds(1))
    if is_short:
        return _short(w, x, y)
    w.effect(f"concatenate({x}, {y})", A_STRING, runs_javascript=False)
    return None


def _short(w: Writer, *parts: Expr) -> Expr:
    """Guard that a concatenation is short, once for a whole chain of them. Python's `+` raises for a rope."""
    joined = f"({' + '.join([part.loose if part.kinds == STR else part.text for part in parts])})"
    return w.checked(joined, f"len({{}}) < {ROPE_LENGTH}", A_STR)


def to_string(w: Writer, value: Expr) -> Expr:
    if w.feedback is None or w.feedback.kinds(0) & (OBJECTS | OTHER):
        return value if value.is_only(STRING) else GENERIC
    return _part(w, value, w.feedback.kinds(0))


def concat(w: Writer, parts: list[Expr]) -> Expr:
    feedback = w.feedback
    if (
        feedback is None
        or not feedback.only(ANY & ~(OBJECTS | OTHER | ROPE))
        or feedback.result & ROPE
        or not 0 < len(parts) <= len(feedback.operands)
    ):
        return GENERIC
    texts = [_part(w, part, feedback.kinds(n)) for n, part in enumerate(parts)]
    return _short(w, *texts) if texts[0].kinds == STR else _short(w, w.constant(""), *texts)


def get_template(w: Writer, site: tuple[object, object, int]) -> Expr:
    if w.feedback is None:
        return GENERIC
    return Expr(f"{w.name(w.program, 'program')}.template_objects[{int(site[2])}]", AN_OBJECT)


RULES: Rules = {"to_string": to_string, "concat": concat, "get_template": get_template}
