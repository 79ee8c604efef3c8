"""Node's API at work, beside `node --jitless`, at two sizes to show how the time grows.

Each program in `node_programs` takes its size as an argument, and prints a check value. With the names of some of them
as arguments, `python -m tests.benchmarks.node_api` times only those.
"""

import sys
from pathlib import Path

from tests.benchmarks.measuring import check_equal, duration, net_cost, print_table, ratio

PROGRAMS = Path(__file__).parent / "node_programs"
SIZES = {
    "codecs": (1_000_000, "bytes"),
    "pipeline": (10_000, "chunks"),
    "lines": (100_000, "lines"),
    "requests": (200, "requests"),
}
GROWTH = 10
ENGINES = [sys.executable, "-m", "glassjs", "run"], ["node", "--jitless", "--no-expose-wasm"]


def measure(name, size):
    """The CPU time of each engine, less that of a run at size 0."""
    program = PROGRAMS / f"{name}.js"
    for count in size, size * GROWTH:
        ours, peer = (net_cost([*engine, program, str(count)], [*engine, program, "0"]) for engine in ENGINES)
        check_equal(name, ours.output, peer.output)
        yield count, ours.seconds, peer.seconds


def rows_of(name):
    size, unit = SIZES[name]
    smaller = None
    for count, ours, peer in measure(name, size):
        growth = "" if smaller is None else ratio(ours / smaller)
        smaller = ours
        times = duration(peer), duration(ours), ratio(ours / peer)
        yield [f"{name}: {count:,} {unit}", *times, f"{count / ours:,.0f}", growth]


def main():
    header = "Work", "Node --jitless", "glassjs", "Ratio", "glassjs: a second", "Growth"
    print_table("Node's API: CPU time", header, [row for name in sys.argv[1:] or SIZES for row in rows_of(name)])


if __name__ == "__main__":
    main()
