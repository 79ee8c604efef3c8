"""Each file under a `scripts` folder prints what its `// expect: text` comments say, in glassjs and in Node."""

import pytest

from tests.expectations import TESTS, check, goal_of, name, node_can_run, run_in_node, scripts_in
from tests.host.running import run_here

SCRIPTS = sorted(script for area in TESTS.iterdir() if area.name != "node_modules" for script in scripts_in(area))


@pytest.mark.parametrize("script", SCRIPTS, ids=name)
def test_glassjs_prints_what_is_expected(script):
    check(script, run_here(script, goal=goal_of(script)))


@pytest.mark.parametrize("script", [*filter(node_can_run, SCRIPTS)], ids=name)
def test_node_prints_what_is_expected(script):
    check(script, run_in_node(script))
