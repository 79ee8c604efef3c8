"""Run the benchmarks and print their tables: `python -m tests.benchmarks [TOPIC...]`.

A topic is a module in this folder that has a `main()`. Each runs in a process of its own.
"""

import argparse
import platform
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.measuring import ROOT


def topics():
    modules = sorted(Path(__file__).parent.glob("[a-z]*.py"))
    return [path.stem for path in modules if "\ndef main(" in path.read_text("utf-8")]


def run_topics():
    known = topics()
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"any of: {', '.join(known)}; by default all")
    chosen = parser.parse_args().topics or known
    for topic in set(chosen) - set(known):
        parser.error(f"there is no topic {topic!r}; choose from {', '.join(known)}")
    print(f"{platform.python_implementation()} {platform.python_version()} on {platform.platform()}", flush=True)
    failed = [topic for topic in chosen if _run(topic)]
    return f"failed: {', '.join(failed)}" if failed else 0


def _run(topic):
    return subprocess.call([sys.executable, "-c", f"from tests.benchmarks.{topic} import main; main()"], cwd=ROOT)


sys.exit(run_topics())
