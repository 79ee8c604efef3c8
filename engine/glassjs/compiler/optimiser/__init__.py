"""Small passes over the IR. None changes what a program does, or what a debugger can see of it.

So no pass touches a write to a named variable, or removes or jumps over a reachable start of a statement.
"""

from __future__ import annotations

from glassjs.compiler.ir import FunctionIR
from glassjs.compiler.optimiser.constant_folding import fold_constants
from glassjs.compiler.optimiser.dead_code import remove_dead_code
from glassjs.compiler.optimiser.fusion import fuse_compare_and_jump
from glassjs.compiler.optimiser.jump_threading import thread_jumps
from glassjs.compiler.optimiser.move_elimination import eliminate_moves
from glassjs.compiler.optimiser.temporaries import single_use_temporaries


def optimise(ir: FunctionIR) -> None:
    single_use = single_use_temporaries(ir.body)
    body = fold_constants(ir.body, single_use)
    body = eliminate_moves(body, single_use)
    body = fuse_compare_and_jump(body, single_use)
    ir.body = remove_dead_code(thread_jumps(body))
