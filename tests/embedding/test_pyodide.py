"""The engine under Pyodide, where Python is WebAssembly and no native engine can be installed."""

import subprocess
from pathlib import Path

import tzdata

import glassjs

HERE = Path(__file__).parent


def test_evaluating_the_limits_and_dis_work():
    folders = [Path(package.__file__).parents[1] for package in (glassjs, tzdata)]
    command = ["node", HERE / "in_pyodide.mjs", HERE / "pyodide_checks.py", *folders]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert finished.stdout == "all passed\n", finished.stderr[-3000:]
