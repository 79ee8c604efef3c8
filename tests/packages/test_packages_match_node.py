"""Packages from npm, unchanged, give the same output as in Node."""

import pytest

from glassjs.syntax.goal import Goal
from tests.host.running import run_code, run_here, run_node
from tests.packages.workloads import LIBRARIES, NODE_MODULES, OCTANE, classic_script, command_line


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_package_gives_the_same_output_as_in_node(name):
    expected, result = run_node(*command_line(name)), run_here(*command_line(name))
    assert (expected.code, result.code) == (0, 0), expected.stderr + result.stderr
    assert len(expected.stdout) > 20_000
    assert result.stdout.split("\n") == expected.stdout.split("\n")


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_workload_gives_the_same_output_as_one_classic_script(name):
    assert run_node("-", stdin=f"process.stdout.write({classic_script(name)})") == run_node(*command_line(name))


def test_packages_are_imported_as_modules(monkeypatch):
    monkeypatch.chdir(NODE_MODULES.parent)
    code = """
      import { parseExpressionAt } from 'acorn';
      import { load } from 'js-yaml';
      import Mustache from 'mustache';
      import moment from 'moment';
      import 'moment/locale/fr.js';
      import chunk from 'lodash/chunk.js';
      import { z } from 'zod';
      console.log(parseExpressionAt('1 + a', 0, { ecmaVersion: 2020 }), load('a: [1]'), Mustache.render('{{.}}', '<'));
      console.log(moment.utc(0).format('LLLL'), chunk([1, 2, 3], 2));
      console.log(z.object({ n: z.number().min(2), at: z.email() }).safeParse({ n: 1, at: 'x' }).error.issues);"""
    assert run_code(code) == run_node("--input-type=module", "-e", code)


RUN_SUITE = """
  for (const suite of BenchmarkSuite.suites) for (const benchmark of suite.benchmarks) {
    benchmark.Setup(); benchmark.run(); benchmark.TearDown();
    console.log(benchmark.name);
  }"""


@pytest.mark.parametrize(
    ("name", "sabotage"),
    [("Richards", "COUNT = 10"), ("DeltaBlue", "Plan.prototype.execute = function () {}")],
)
def test_octane_passes_its_own_checks(name, sabotage):
    options = {"includes": [str(OCTANE / "base.js"), str(OCTANE / f"{name.lower()}.js")], "goal": Goal.SCRIPT}
    assert run_code(RUN_SUITE, **options) == (0, f"{name}\n", "")
    assert run_code(f"{sabotage}; {RUN_SUITE}", **options).code == 1
