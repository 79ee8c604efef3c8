"""Speculative parsing with backtracking, where no short lookahead can decide."""

from __future__ import annotations

from collections.abc import Callable

from glassjs.syntax.lexer import Position
from glassjs.syntax.state import Parser

Checkpoint = tuple[Position, int, int, int, bool]


def checkpoint(p: Parser) -> Checkpoint:
    return p.save(), len(p.diagnostics), p.failures, p.quiet_until, p.stopped


def rewind(p: Parser, point: Checkpoint) -> None:
    position, count, p.failures, p.quiet_until, p.stopped = point
    p.restore(position)
    del p.diagnostics[count:]
    p.halted_at = None


def attempt(p: Parser, read: Callable[[Parser], bool]) -> bool:
    """Keep what `read` takes if it meets no error and returns true. The parser must not be halted."""
    assert p.ts
    if (p.start, read) in p.ts.failed_attempts:
        return False
    point, was_stopped = checkpoint(p), p.stopped
    p.stopped = True  # so that an error is not recovered from
    if read(p) and not p.halted_at:
        p.stopped = was_stopped
        return True
    rewind(p, point)
    p.ts.failed_attempts.add((p.start, read))
    return False
