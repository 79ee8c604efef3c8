"""On generated programs, the answers that come from searching replays equal those from a trace of every instruction."""

import random
from collections import defaultdict
from pathlib import Path

import pytest

from glassjs.bytecode.opcodes import Op
from glassjs.debug import Document, Page, Questions
from glassjs.debug.flow import written
from glassjs.debug.inspect.previews import preview
from glassjs.program import Program
from glassjs.runtime.agent import Supervisor
from tests.debug.driving import Driver
from tests.generated.flow_programs import PLACES, flow_program
from tests.generated.programs import generate

SEEDS = range(6)
FEW, MANY = 2, 1000003  # moduli
ASKED = (*(place.replace("held", "#held") for place in PLACES), "table.get(1)", "table.get(2)")


class Trace(Supervisor):
    """Looks at each instruction of a plain run, up to its `debugger` statement."""

    def __init__(self, path):
        program = Program(str(path), write=lambda stream, text: None)
        self._agent, self._path = program.agent, str(path)
        self.origins = []  # the time of each `%`
        self.passes = defaultdict(list)  # the times at which each statement starts, by its line and column
        self.writes = defaultdict(list)  # by name, the line and the value
        self._unfinished = {}  # by frame, the write to a register that is under way
        self._is_over = False
        program.agent.jit_threshold = None
        program.agent.supervisors.append(self)
        program.run()

    def safepoint(self):
        frame = self._agent.frame
        if not self._is_over and frame.loaded.artifact.source.name == self._path:
            self._look(frame, frame.loaded.code, frame.loaded.code.instruction_at(frame.pc))
        return 1

    def _look(self, frame, code, instruction):
        position, source, operands = code.debug.position(frame.pc), frame.loaded.artifact.source, instruction.operands
        line = source.position(position.point)[0]
        self._is_over = instruction.opcode is Op.DEBUGGER
        if position.statement:
            self.passes[source.position(position.statement[0])].append(self._agent.clock)
        for name, register, earlier_line in self._unfinished.pop(frame, ()):
            self.writes[name].append((earlier_line, preview(frame.registers[register])))
        if code.info.name == "main":
            names = code.debug.register_names(frame.pc)
            self._unfinished[frame] = [(names[each], each, line) for each in written(instruction) if each in names]
        if instruction.opcode is Op.SET_CELL and operands[1] >= 0:
            self.writes[code.slots[operands[0]]].append((line, preview(frame.registers[operands[1]])))
        if instruction.opcode is Op.SET_PROPERTY and operands[2] >= 0:
            self.writes[code.constants[operands[1]]].append((line, preview(frame.registers[operands[2]])))
        if instruction.opcode.name == "mod":
            self.origins.append(self._agent.clock)


def ask(driver, question, expression):
    page = Page(1000)

    def request(paused):
        questions = Questions(paused)
        question(questions, questions.expression(expression, None), page)

    driver.debugger.at_stop(request)
    return page.rows


@pytest.mark.parametrize("seed", SEEDS)
def test_why_ends_at_the_instruction_that_made_the_value_and_writes_are_all_listed(seed, tmp_path):
    path, asked = tmp_path / "flow.js", random.Random(seed).sample(ASKED, 4)
    path.write_text(flow_program(seed, MANY))
    with Driver(path) as driver:
        driver.start()
        serial_numbers = {place: int(driver.evaluate(place)) for place in asked}
    path.write_text(flow_program(seed, FEW))
    trace = Trace(path)
    with Driver(path) as driver:
        if seed % 2:
            driver.debugger.execution.agent.jit_threshold = 0
        driver.start()
        state = driver.state()
        for place in asked:
            origin = ask(driver, Questions.why, place)[-1]
            assert (place, origin.kind, origin.time) == (place, "computation", trace.origins[serial_numbers[place] - 1])
        for place, name in ("a", "a"), ("shared", "shared"), ("box.p", "p"):
            found = [(row.location.line, row.value) for row in ask(driver, Questions.writes, place)]
            assert found[place == "box.p" :] == trace.writes[name]
        assert driver.state() == state


@pytest.mark.parametrize("seed", SEEDS[:3])
def test_passes_and_counts_are_those_of_the_trace(seed, tmp_path):
    path = tmp_path / "generated.js"
    path.write_text(generate(seed) + "setTimeout(() => {\ndebugger;\n});")
    trace, document = Trace(path), Document(path.name, str(path))
    with Driver(path) as driver:
        driver.start()
        counts = driver.debugger.at_stop(lambda paused: Questions(paused).line_counts(document))
        assert counts.keys() | {max(trace.passes)[0]} == {line for line, _ in trace.passes}
        for line in random.Random(seed).sample(sorted(counts), 5):
            forward, backward = Page(10**6), Page(3)
            driver.debugger.at_stop(lambda paused: Questions(paused).passes(document, line, "", forward))  # noqa: B023
            driver.debugger.at_stop(lambda paused: Questions(paused).passes(document, line, "", backward, before=10**9))  # noqa: B023
            times = [row.time for row in forward.rows]
            assert times in [each for (its_line, _), each in trace.passes.items() if its_line == line]
            assert ([row.time for row in backward.rows], counts[line]) == (times[::-1][:3], len(times))


def test_jit_code_counts_passes_exactly():
    path = Path(__file__).parent / "programs" / "counted.js"
    by_first_pass = sorted(Trace(path).passes.items(), key=lambda each: each[1][0], reverse=True)
    expected = {line: len(times) for (line, _), times in by_first_pass}
    with Driver(path) as driver:
        driver.start()
        agent = driver.debugger.execution.agent
        before = agent.debug_mode.compiled_instructions
        counts = driver.debugger.at_stop(lambda paused: Questions(paused).line_counts(Document(path.name, str(path))))
        assert agent.debug_mode.compiled_instructions - before > agent.clock // 2
    assert counts | {max(expected): 1} == expected  # the `debugger` statement has yet to start
