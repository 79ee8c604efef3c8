"""How each instruction is written in Python.

A rule is given the `Writer` and the operands: an `Expr` for each value, and no result register. It answers with an
`Expr` for a result that changes nothing, with None once it has written its own lines, or with GENERIC, which calls
the operation that the interpreter uses too.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeAlias

from glassjs.vm.jit.type_inference import Expr

GENERIC: Final = Expr("")

Rules: TypeAlias = dict[str, Callable[..., Expr | None]]
