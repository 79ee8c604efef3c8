"""Handlers for jumps. `jump_unless_x` is `jump_if_x` with its two targets swapped."""

from __future__ import annotations

from glassjs.runtime.operators import loose_equals
from glassjs.runtime.values import NULL
from glassjs.vm.closures import InstructionHandler
from glassjs.vm.interpreter.handlers.arithmetic import ORDERINGS
from glassjs.vm.interpreter.handlers.decoding import HandlerFactories, InstructionSite, Registers
from glassjs.vm.semantics import OPERATIONS


def _ways(site: InstructionSite, target: int) -> tuple[int, int]:
    """Where to go if the condition holds, and where if it does not."""
    return (site.following, target) if site.opcode.is_negated else (target, site.following)


def jump(site: InstructionSite, target: int) -> InstructionHandler:
    return lambda r: target


def on_truth(site: InstructionSite, a: int, target: int) -> InstructionHandler:
    yes, no = _ways(site, target)
    return lambda r: yes if (x := r[a]) and x == x else no


def on_nullish(site: InstructionSite, a: int, target: int) -> InstructionHandler:
    yes, no = _ways(site, target)
    return lambda r: yes if (x := r[a]) is None or x is NULL else no


def on_undefined(site: InstructionSite, a: int, target: int) -> InstructionHandler:
    yes, no = _ways(site, target)
    return lambda r: yes if r[a] is None else no


def on_done(site: InstructionSite, iteration: int, target: int) -> InstructionHandler:
    following = site.following
    return lambda r: target if r[iteration].done else following


def on_order(site: InstructionSite, a: int, b: int, target: int) -> InstructionHandler:
    yes, no = _ways(site, target)
    name = site.opcode.name[-2:]
    fast, slow = ORDERINGS[name], OPERATIONS[name].function

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        if (type(x) is int or type(x) is float) and (type(y) is int or type(y) is float):
            return yes if fast(x, y) else no
        return yes if slow(x, y) else no

    return handler


def on_strict_equality(site: InstructionSite, a: int, b: int, target: int) -> InstructionHandler:
    yes, no = _ways(site, target)

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        return yes if x == y and (type(x) is bool) is (type(y) is bool) else no

    return handler


def on_equality(site: InstructionSite, a: int, b: int, target: int) -> InstructionHandler:
    yes, no = _ways(site, target)

    def handler(r: Registers) -> int:
        x, y = r[a], r[b]
        return yes if (x == y if type(x) is type(y) else loose_equals(x, y)) else no

    return handler


_CONDITIONS: HandlerFactories = {
    "nullish": on_nullish,
    "undefined": on_undefined,
    "eq": on_equality,
    "strict_eq": on_strict_equality,
    **dict.fromkeys(ORDERINGS, on_order),
}
FACTORIES: HandlerFactories = {
    "jump": jump,
    "jump_if_true": on_truth,
    "jump_if_false": on_truth,
    "jump_if_done": on_done,
    **{f"jump_{word}_{name}": factory for name, factory in _CONDITIONS.items() for word in ("if", "unless")},
}
