"""Syntax checks of breakpoint conditions and log messages, made when a breakpoint is set."""

from __future__ import annotations

from functools import lru_cache

from glassjs.debug.inspect.rewriting import as_expression, parse_input
from glassjs.debug.reports import DebuggerError

_MOST_INNER_BRACES = 100


def condition_error(condition: str) -> str:
    """Why a condition does not parse; empty if it parses."""
    error = _syntax_error(condition)
    return error and f"The condition does not parse: {error}"


def log_message_error(message: str) -> str:
    try:
        split_log_message(message)
    except DebuggerError as error:
        return str(error)
    return ""


@lru_cache(maxsize=256)
def split_log_message(message: str) -> list[str]:
    """Text and expressions by turns. An expression ends at the first `}` up to which it parses."""
    parts: list[str] = []
    done, start = 0, message.find("{")
    while start >= 0:
        end = start + 1
        if not message.startswith("}", end):
            end = _closing_brace(message, end)
            parts += message[done:start], message[start + 1 : end]
            done = end + 1
        start = message.find("{", end)
    return [*parts, message[done:]]


def _closing_brace(message: str, start: int) -> int:
    ends = [at for at in range(start, len(message)) if message[at] == "}"][:_MOST_INNER_BRACES]
    if not ends:
        raise DebuggerError("The log message has a { with no }")
    found = next((end for end in ends if not _syntax_error(message[start:end])), None)
    if found is None:
        end = next((end for end in ends if message.count("{", start, end) == message.count("}", start, end)), ends[-1])
        expression = message[start:end]
        raise DebuggerError(f"{{{expression}}} in the log message does not parse: {_syntax_error(expression)}")
    return found


def _syntax_error(text: str) -> str:
    """The frame is not known yet, so either JavaScript or TypeScript will do."""
    plain, typed = (parse_input(as_expression(text, each), each).diagnostics for each in (False, True))
    return plain[0].message if plain and typed else ""
