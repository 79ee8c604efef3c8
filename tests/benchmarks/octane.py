"""Suites of Octane, unchanged, beside quickjs-ng; and the memory that Splay takes."""

import sys

from tests.benchmarks.engines import in_quickjs, seconds_in_glassjs
from tests.benchmarks.measuring import check_equal, duration, geometric_mean, print_table, process_cost, ratio
from tests.benchmarks.workloads import LARGE_OCTANE_RUNS, OCTANE_RUNS, octane_program


def peak_bytes(module):
    """Of a Python process that runs Splay in that engine."""
    code = (
        f"import {module}, tests.benchmarks.workloads as w; print({module}.Context().eval(w.octane_program('splay')))"
    )
    cost = process_cost([sys.executable, "-c", code])
    check_equal(f"splay in {module}", cost.output.strip(), "passed")
    return cost.peak_bytes


def print_suites(title, names, repeats):
    rows, ratios = [], []
    for name in names:
        script = octane_program(name)
        peer = in_quickjs(script, repeats)
        seconds = seconds_in_glassjs(name, script, peer.result, repeats)
        ratios.append(seconds / peer.seconds)
        rows.append([name, duration(peer.seconds), duration(seconds), ratio(ratios[-1])])
    rows.append(["Geometric mean", "", "", ratio(geometric_mean(ratios))])
    print_table(title, ["Suite", "quickjs-ng", "glassjs", "Ratio"], rows)


def main():
    ours, theirs = peak_bytes("glassjs"), peak_bytes("quickjs")  # first: a child starts with its parent's peak
    print_suites("Octane: CPU time", OCTANE_RUNS, repeats=2)
    print_suites("Octane's large programs, one pass each: CPU time", LARGE_OCTANE_RUNS, repeats=1)
    row = ["splay", f"{theirs / 1e6:.0f} MB", f"{ours / 1e6:.0f} MB", ratio(ours / theirs)]
    print_table("Octane: peak memory of the process", ["Suite", "quickjs-ng", "glassjs", "Ratio"], [row])
