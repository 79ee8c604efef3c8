"""The verifier's errors."""

from __future__ import annotations


class VerifyError(Exception):
    """Bytecode is not safe to run. The message names the function, the pc and the cause."""


class Flaw(Exception):
    """A verification failure that does not name its function yet. The caller turns it into a `VerifyError`."""

    def __init__(self, cause: str, pc: int | None = None) -> None:
        super().__init__(cause)
        self.pc = pc


def require(condition: object, cause: str) -> None:
    if not condition:
        raise Flaw(cause)
