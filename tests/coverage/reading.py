"""Our lcov, as the public `lcov-parse` reads it."""

import json
from pathlib import Path

from tests.host.running import run_node

PARSER = Path(__file__).parents[1] / "node_modules" / "lcov-parse"
_PROGRAM = "require(process.argv[1])(process.argv[2], (error, files) => console.log(JSON.stringify(files)))"


def read_lcov(path):
    """By path. Each file's totals are checked against its details."""
    files = json.loads(run_node("-e", _PROGRAM, PARSER, path).stdout)
    for file in files:
        for kind, field in ("lines", "hit"), ("functions", "hit"), ("branches", "taken"):
            details = file[kind]["details"]
            assert file[kind]["found"] == len(details)
            assert file[kind]["hit"] == sum(detail[field] > 0 for detail in details)
        check_consistency(file)
    return {file["file"]: file for file in files}


def check_consistency(file):
    """What genhtml demands since lcov 2.3."""
    counts, taken = lines(file), {line for line, count in branches(file) if count}
    for function in file["functions"]["details"]:
        assert function["line"] in counts
        assert counts[function["line"]] or not function["hit"]
    for line, _ in branches(file):
        assert line in counts
        assert (counts[line] > 0) == (line in taken)


def lines(file):
    return {detail["line"]: detail["hit"] for detail in file["lines"]["details"]}


def functions(file):
    return {detail["name"]: detail["hit"] for detail in file["functions"]["details"]}


def branches(file):
    return [(detail["line"], detail["taken"]) for detail in file["branches"]["details"]]
