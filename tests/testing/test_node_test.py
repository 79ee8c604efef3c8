"""`node:test` runs tests in Node's order, and gives them Node's outcomes."""

import json
import re
from pathlib import Path

import pytest

from tests.host.running import run_code, run_here, run_node

PROGRAMS = Path(__file__).parent / "programs"
_STABLE_TAP = re.compile(
    r" *(TAP|(not )?ok|1\.\.|# (?!duration|Error|Warning)|(failureType|error|type|expected|actual|operator):)"
)


def logged(result):
    return [line for line in result.stdout.split("\n") if line.startswith("log:")]


def tap(result):
    return [line for line in result.stdout.split("\n") if _STABLE_TAP.match(line)]


@pytest.mark.parametrize("program", sorted(PROGRAMS.iterdir()), ids=lambda path: path.name)
def test_order_and_outcomes_are_nodes(program):
    expected, result = run_node(program), run_here(program)
    assert tap(expected), expected.stderr
    assert (logged(result), result.stderr) == (logged(expected), "")
    assert tap(result) == tap(expected)
    assert result.code == expected.code


@pytest.mark.parametrize(
    ("settings", "names"),
    [
        ({"patterns": [["^APP", "i"], ["nuts wal", ""]]}, ["apple", "nuts > walnut"]),
        ({"only": True}, ["pear > stalk", "pear > core", "berries > red", "berries > black", "nuts > hazel"]),
        ({"patterns": [["berries", ""]]}, ["berries > red", "berries > black"]),
        ({"select": [["pear", "skin"], ["roots"]]}, ["pear > skin", "roots > carrot"]),
        ({"select": [["berries"]], "exclude": [["berries", "red"]]}, ["berries > black"]),
    ],
)
def test_tests_are_chosen_by_name_or_mark(settings, names, monkeypatch):
    monkeypatch.setenv("GLASSJS_TEST", json.dumps(settings))
    assert logged(run_here(PROGRAMS / "filters.js")) == [f"log: {name}" for name in names]


def test_an_exit_in_the_middle_of_a_test_is_no_success():
    result = run_code('require("node:test")("exits", () => process.exit(0))')
    assert (result.code, "not ok 1 - exits" in result.stdout) == (1, True)


def test_a_failing_hook_of_the_file_fails_the_run():
    result = run_code('const test = require("node:test"); test("a"); test.after(() => { throw new Error("oh") })')
    assert (result.code, "Error: oh" in result.stdout) == (1, True)


def test_the_report_goes_round_mocks():
    code = 'const test = require("node:test"); test.mock.method(process.stdout, "write", () => {}); test("a")'
    assert "ok 1 - a" in run_code(code).stdout


def test_a_mock_interval_can_clear_itself():
    code = """const { timers } = require("node:test").mock; timers.enable(); let count = 0;
    const interval = setInterval(() => ++count === 4 && clearInterval(interval), 10);
    timers.tick(100); console.log(count)"""
    assert run_code(code).stdout == "4\n"
