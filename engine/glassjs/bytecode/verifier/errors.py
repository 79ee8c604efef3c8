"""How the verifier says no."""

from __future__ import annotations


class VerifyError(Exception):
    """Bytecode is not safe to run. The message names the function, the pc and the cause."""


class Flaw(Exception):
    """A cause, on its way up to where the function is known."""

    def __init__(self, cause: str, pc: int | None = None) -> None:
        super().__init__(cause)
        self.pc = pc


def require(condition: object, cause: str) -> None:
    if not condition:
        raise Flaw(cause)
