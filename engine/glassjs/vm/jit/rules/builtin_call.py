"""A call of a built-in that is being inlined: what its site has seen, and the guard on the callee."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from glassjs.vm.jit.rules.properties import holder
from glassjs.vm.jit.type_feedback import TypeFeedback
from glassjs.vm.jit.type_inference import ANY, Expr
from glassjs.vm.jit.writer import Writer

# Rules by the specification's names for the owner and the property, and by the count of arguments, if that matters.
InlinedBuiltins: TypeAlias = dict[tuple[str, str, int | None], Callable[..., Expr | None]]


class BuiltinCall:
    """A call of one built-in. `traits` has those of `this`, and then those of the arguments."""

    def __init__(self, w: Writer, feedback: TypeFeedback, callee: Expr, this: Expr) -> None:
        self.w = w
        self.feedback = feedback
        self.function = feedback.detail
        self.callee = callee
        self.this = this
        self.traits = feedback.operands[1:] if w.instruction.name == "call_method" else [0, *feedback.operands[1:]]
        self.result = feedback.result

    def had(self, *kinds: int) -> bool:
        return all(not traits & ANY & ~allowed for traits, allowed in zip(self.traits, kinds, strict=False))

    def guard_callee(self) -> Writer:
        """Guard that the callee is still the built-in."""
        w = self.w
        if self.callee.type.detail is not self.function:
            w.emit(f"assert {holder(w, self.callee)} is {w.name(self.function, 'builtin')}")
        elif not self.callee.is_atom:
            w.emit(self.callee.text)  # a constant property, which may have changed
        self.this = w.atom(self.this)
        return w

    def text(self, *arguments: Expr) -> str:
        """The call itself, for rare operands. They must be such that it has no side effect."""
        function = self.w.name(self.function, "builtin")
        return f"{function}.call({', '.join(map(str, (function, self.this, *arguments)))})"
