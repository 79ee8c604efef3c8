"""Timing and tables, shared by the benchmarks. Every figure is CPU time, and is shown beside a peer of the same run."""

import gc
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
NODE_MODULES = ROOT / "tests" / "node_modules"

os.environ.setdefault("GLASSJS_CACHE", "")  # a figure does not depend on what has run before, unless it says so


class Timing(NamedTuple):
    seconds: float
    result: object


class ProcessCost(NamedTuple):
    seconds: float
    peak_bytes: int
    output: str


def cpu_time(action, repeats=3):
    """The quickest of a few calls of `action()`, and what the last one returned."""
    best, result = float("inf"), None
    for _ in range(repeats):
        result = None
        gc.collect()
        start = time.process_time()
        result = action()
        best = min(best, time.process_time() - start)
    return Timing(best, result)


def process_cost(command, repeats=1):
    """The CPU time, peak memory and standard output of the quickest of a few runs of a command, which must succeed."""
    return min(_run(command) for _ in range(repeats))


def net_cost(command, idle_command, repeats=3):
    """As `process_cost`, less the time of a command that only starts. The two take turns, to share the noise."""
    runs = [(_run(idle_command), _run(command)) for _ in range(repeats)]
    idle, whole = map(min, zip(*runs, strict=True))
    return whole._replace(seconds=whole.seconds - idle.seconds)


def _run(command):
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command, output)
    return ProcessCost(
        usage.ru_utime + usage.ru_stime, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024), output
    )


def check_equal(what, found, expected):
    """A time counts only if the work came out right."""
    if found != expected:
        raise SystemExit(f"{what}: expected {expected!r:.200}, got {found!r:.200}")


def geometric_mean(values):
    return statistics.geometric_mean(values)


def duration(seconds):
    for unit, scale in ("s", 1), ("ms", 1e3), ("µs", 1e6):
        if seconds * scale >= 1:
            return f"{_three_digits(seconds * scale)} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def ratio(value):
    return f"{_three_digits(value)}×"


def _three_digits(value):
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def print_table(title, header, rows):
    """As Markdown, with the first column to the left and the others to the right."""
    lines = [[str(cell) for cell in row] for row in (header, *rows)]
    widths = [max(3, *map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * widths[0], *("-" * (width - 1) + ":" for width in widths[1:])])
    print(f"\n### {title}\n")
    for first, *others in lines:
        cells = first.ljust(widths[0]), *(cell.rjust(width) for cell, width in zip(others, widths[1:], strict=True))
        print(f"| {' | '.join(cells)} |", flush=True)
