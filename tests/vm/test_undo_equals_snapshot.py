"""Undoing gives back the state that a whole-heap snapshot saw, and the program then runs again as it did."""

import os

import pytest

from glassjs.host.node.process_state import ProgramExit
from glassjs.program import Program
from glassjs.runtime.errors import Throw
from glassjs.vm.interpreter.loop import run
from tests.expectations import TESTS, goal_of, name, scripts_in
from tests.generated.object_programs import array_program, property_program
from tests.generated.programs import generate
from tests.jit.engines import Engine
from tests.vm.snapshot import Auditor

IS_THOROUGH = bool(os.environ.get("GLASSJS_AUDIT_ALL"))
SCRIPTS = sorted(script for area in TESTS.iterdir() if area.name != "node_modules" for script in scripts_in(area))
NODE_PROGRAMS = sorted((TESTS / "host" / "programs").glob("**/*.js"))
CONSOLE = "var printed = [], console = { log(...values) { printed.push(values.join(' ')); } };"


@pytest.mark.parametrize("threshold", [None, 2])
@pytest.mark.parametrize("generator", [generate, property_program, array_program])
@pytest.mark.parametrize("seed", range(40 if IS_THOROUGH else 2))
def test_generated_programs(seed, generator, threshold):
    engine, text = Engine(threshold), generator(seed)
    engine.eval(CONSOLE)
    outcomes = []
    for _ in range(2):
        with engine.agent:
            auditor = Auditor(engine.agent, seed, gap=20, growth=1.5)
            engine.eval(text)
            outcomes.append(engine.eval("printed.join('\\n')"))
            assert auditor.undo_all() == []
    assert outcomes[0] == outcomes[1] != ""


def _audit(path, threshold, **options):
    program = Program(str(path), write=lambda stream, text: None, **options)
    program.agent.jit_threshold = threshold
    with program.agent:
        auditor = Auditor(program.agent, path.name, gap=10, growth=1.3 if IS_THOROUGH else 2)
        try:
            run(program.agent, program.start())
        except (Throw, ProgramExit):
            pass
        finally:
            program.host.close()
        assert auditor.undo_all() == []


@pytest.mark.parametrize("threshold", [None, 2] if IS_THOROUGH else [2])
@pytest.mark.parametrize("script", SCRIPTS if IS_THOROUGH else SCRIPTS[::12], ids=name)
def test_scripts(script, threshold):
    _audit(script, threshold, goal=goal_of(script))


@pytest.mark.parametrize("path", NODE_PROGRAMS if IS_THOROUGH else NODE_PROGRAMS[::25], ids=name)
def test_programs_that_use_nodes_modules(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _audit(path, None)
