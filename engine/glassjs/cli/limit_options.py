"""`--timeout` and `--memory-limit`."""

from __future__ import annotations

import argparse
from collections.abc import Callable

from glassjs.program import Program
from glassjs.text import to_well_formed

_UNITS = {"K": 10**3, "M": 10**6, "G": 10**9}


def add_limit_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--timeout", type=_seconds, metavar="SECONDS", help="stop the program after this long")
    parser.add_argument(
        "--memory-limit", type=_size, metavar="BYTES", help="stop the program if it needs more, such as 64M"
    )


def _positive(digits: str, complaint: str) -> float:
    try:
        amount = float(digits)
    except ValueError:
        amount = 0
    if not 0 < amount < 1e30:
        raise argparse.ArgumentTypeError(complaint)
    return amount


def _seconds(text: str) -> float:
    return _positive(text, f"{text!r} is not a number of seconds above 0")


def _size(text: str) -> int:
    digits = text.upper().removesuffix("B")
    unit = _UNITS.get(digits[-1:], 1)
    amount = _positive(digits[:-1] if unit > 1 else digits, f"{text!r} is not a size, such as 64000000 or 64M")
    return max(int(amount * unit), 1)


def run_limited(
    program: Program, timeout: float | None, memory: int | None, on_breach: Callable[[str], None] | None = None
) -> int:
    """The limits hold for the whole run, with its timers. `on_breach` is told the report of a breach."""
    from glassjs.host.limits.supervisor import LimitError, Limits

    limits = Limits(program.agent, timeout, memory, None)
    try:
        limits.start()
        return program.run()
    except LimitError as error:
        report = to_well_formed(f"LimitError: {error}\n")
        if on_breach is not None:
            on_breach(report)
        program.host.output("stderr", report)
        return 1
    finally:
        limits.stop()
