"""Lowering rules: the Python that the JIT emits for each opcode.

A rule takes the `Writer` and the operands: an `Expr` for each value, and no result register. It returns an `Expr` for a
result without side effects, None once it has written its own lines, or GENERIC, which calls the operation that the
interpreter uses too.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final, TypeAlias

from glassjs.vm.jit.type_inference import Expr

GENERIC: Final = Expr("")

Rules: TypeAlias = dict[str, Callable[..., Expr | None]]
