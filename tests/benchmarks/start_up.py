"""A whole `glassjs run` process that does next to nothing, beside a Python process that does nothing."""

import sys
from pathlib import Path

from tests.benchmarks.measuring import duration, print_table, process_cost, ratio


def main():
    bare = process_cost([sys.executable, "-c", "pass"], repeats=20).seconds
    ours = process_cost([Path(sys.executable).with_name("glassjs"), "run", "-e", "1"], repeats=20).seconds
    rows = ["python -c pass", duration(bare), ratio(1)], ["glassjs run -e 1", duration(ours), ratio(ours / bare)]
    print_table("Start-up: CPU time of the process", ["Command", "Time", "Ratio"], rows)
