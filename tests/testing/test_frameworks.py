"""mocha, jasmine and tape run unchanged: their own commands print what they print in Node."""

import re
from pathlib import Path

import pytest

from tests.host.running import run_command, run_node

FOLDER = Path(__file__).parent / "frameworks"
PACKAGES = Path(__file__).parents[1] / "node_modules"
COMMANDS = {
    "mocha": ["mocha/bin/mocha.js", "--timeout", "60000", "--slow", "60000", "*.spec.*js"],
    "jasmine": ["jasmine/bin/jasmine.js", "--random=false", "--no-color", "*.spec.js"],
    "tape": ["tape/bin/tape", "*.js"],
}


def stable(result):
    """Without times, and without stack frames, of which Node has its own."""
    text = re.sub(r"[\d.]+ ?(m?s|seconds?)\b", "TIME", result.stdout)
    return [line for line in text.split("\n") if not re.match(r"\s+at:? |\s*$", line)]


@pytest.mark.parametrize("name", COMMANDS)
def test_a_framework_reports_as_in_node(name):
    script, *words = COMMANDS[name]
    expected, result = (run(PACKAGES / script, *words, cwd=FOLDER / name) for run in (run_node, run_command))
    assert "differs" in expected.stdout, expected.stderr
    assert (stable(result), result.stderr, result.code) == (stable(expected), "", expected.code)


@pytest.mark.parametrize("package", ["minimist", "fast-json-stable-stringify", "function-bind", "side-channel"])
def test_a_packages_own_suite_passes_as_in_node(package):
    """These are installed as dependencies of others, and ship their tests."""
    words = PACKAGES / "tape/bin/tape", "test/*.js"
    expected, result = (run(*words, cwd=PACKAGES / package) for run in (run_node, run_command))
    assert (expected.code, "\nok 10 " in expected.stdout) == (0, True), expected.stderr
    assert result == expected
