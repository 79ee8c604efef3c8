"""The write barrier in JIT code, which has one only if its agent has an undo log (`runtime/undo_log.py`).

The barrier is no side effect: it may run again after a bailout. So it goes before `perform`, like a guard.
"""

from __future__ import annotations

from collections.abc import Callable

from glassjs.vm.jit.type_inference import Expr
from glassjs.vm.jit.writer import Writer


def barrier_in_line(w: Writer, target: Expr | str, save: str = "save", *place: Expr | str) -> None:
    """`target` is evaluated more than once. `save` names the log's slow path, and `place` is its other arguments."""
    log = w.realm.agent.log
    if log is not None and not w.is_fresh(str(target)):
        name = w.name(log, "undo_log")
        call = f"{name}.{save}({', '.join(map(str, (target, *place)))})"
        test = f"{call} if {target}.stamp < {name}.floor else None"
        w.emit(f"try: {test}")
        w.emit(f"except AttributeError: {target}.stamp = 0; {test}")  # it was made while no log was open


def has_barriers(w: Writer) -> bool:
    return w.realm.agent.log is not None


def new_stamp(w: Writer, made: Expr | str) -> str:
    """The text to append to the line that allocates an object."""
    log = w.realm.agent.log
    return "" if log is None else f"; {made}.stamp = {w.name(log, 'undo_log')}.newborn"


def assume_despite_undo(w: Writer, key: object, holds: Callable[[], bool]) -> None:
    """The code relies on something that only an undo can make untrue. Such an undo invalidates it."""
    log, warm = w.realm.agent.log, w.names.values["__entry__"].warm if "__entry__" in w.names.values else None
    if log is not None and log.epochs and warm is not None:
        log.assumptions[warm, key] = lambda: holds() or bool(warm.invalidate())
