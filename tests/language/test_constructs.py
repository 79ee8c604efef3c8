"""The scripts for the language's constructs hold in each tier and without the optimiser, and leave no opcode out."""

from pathlib import Path

import pytest

from glassjs.bytecode.opcodes import BY_NAME
from glassjs.compiler.goals import compile_file
from glassjs.program import Program
from glassjs.runtime.agent import Supervisor
from glassjs.syntax.source import Source
from tests.expectations import check, goal_of, name, scripts_in
from tests.host.running import Result

SCRIPTS = scripts_in(Path(__file__).parent)
MODES = {
    "interpreter": {"jit_threshold": None},
    "jit at once": {"jit_threshold": 0},
    "jit with feedback": {"jit_threshold": 2},
    "unoptimised": {"jit_threshold": None, "optimised": False},
}


def run(script, *supervisors, jit_threshold, optimised=True):
    output = {"stdout": "", "stderr": ""}

    def write(stream, text):
        output[stream] += text

    artifact = compile_file(Source.read(str(script)), goal_of(script), optimised=optimised).checked()
    program = Program(artifact, write=write)
    program.agent.jit_threshold = jit_threshold
    program.agent.supervisors += supervisors
    return Result(program.run(), **output)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("script", SCRIPTS, ids=name)
def test_a_script_prints_what_is_expected(script, mode):
    check(script, run(script, **MODES[mode]))


class OpcodeCollector(Supervisor):
    """It sees the code of `eval` too, which exists only while a script runs."""

    def __init__(self):
        self.names = set()

    def program_loaded(self, program):
        if not program.artifact.is_builtin:
            self.names |= {each.opcode.name for code in program.artifact.all_code() for each in code.instructions()}


def test_the_scripts_emit_every_opcode_that_a_script_can():
    collector = OpcodeCollector()
    for script in SCRIPTS:
        run(script, collector, jit_threshold=None)
    assert set(BY_NAME) - collector.names == {"load_helper"}  # only self-hosted built-ins have it
