"""Each file under a `scripts` folder prints what its `// expect: text` comments say, in glassjs and in Node.

A first line `// node: too old` skips Node, for what Node 20 lacks.
"""

import re
from pathlib import Path

import pytest

from tests.host.running import run_here, run_node

TESTS = Path(__file__).parent
AREAS = [area for area in TESTS.iterdir() if area.name != "node_modules"]
SCRIPTS = sorted(script for area in AREAS for script in area.glob("**/scripts/**/*.js"))
FOR_NODE = [script for script in SCRIPTS if not script.read_text("utf-8").startswith("// node: too old")]


def name(script):
    return script.relative_to(TESTS).as_posix()


def check(script, result):
    expected = re.findall(r"// expect: ?(.*)", script.read_text("utf-8"))
    assert expected, "the script expects nothing"
    assert result.code == 0, result.stderr
    assert result.stdout.split("\n") == [*expected, ""]


@pytest.mark.parametrize("script", SCRIPTS, ids=name)
def test_glassjs_prints_what_is_expected(script):
    check(script, run_here(script))


@pytest.mark.parametrize("script", FOR_NODE, ids=name)
def test_node_prints_what_is_expected(script):
    check(script, run_node(script))
