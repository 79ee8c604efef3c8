"""Small passes over the IR. None changes what a program does, or what a debugger can see of it.

So no pass touches a write to a named variable, or removes or jumps over a reachable start of a statement.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glassjs.compiler.ir import Body, FunctionIR, Register
from glassjs.compiler.optimiser.constant_folding import fold_constants
from glassjs.compiler.optimiser.dead_code import remove_dead_code
from glassjs.compiler.optimiser.fusion import fuse_compare_and_jump
from glassjs.compiler.optimiser.jump_threading import thread_jumps
from glassjs.compiler.optimiser.move_elimination import eliminate_moves
from glassjs.compiler.optimiser.temporaries import single_use_temporaries

# In the order that they run. Each takes the instructions, and the temporaries that are used only once.
PASSES: Final[dict[str, Callable[[Body, set[Register]], Body]]] = {
    "constant-folding": fold_constants,
    "move-elimination": eliminate_moves,
    "fusion": fuse_compare_and_jump,
    "jump-threading": lambda body, _: thread_jumps(body),
    "dead-code": lambda body, _: remove_dead_code(body),
}


def optimise(ir: FunctionIR) -> None:
    single_use = single_use_temporaries(ir.body)
    for run in PASSES.values():
        ir.body = run(ir.body, single_use)
