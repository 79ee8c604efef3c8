"""The search for the previous statement leaves out the middle of a long call."""

import pytest

from glassjs.debug import OVER
from glassjs.debug.execution import Execution
from glassjs.debug.replay import history
from tests.debug.driving import Driver

HELPERS = """
function spin(count = 30000) { let sum = 0; while (count--) sum += count; return sum; }
function* slowly() { yield spin(); yield spin(); }
function fail() { spin(); throw 1; }
const tree = (depth) => depth ? tree(depth - 1) + tree(depth - 1) : 1;
const lazy = { get value() { return spin(); } }, steps = slowly();
"""
STATEMENTS = """
  let result = spin();
  result = spin() + spin(10) + spin();
  result = Array(9000).fill(1).map((n) => n + 1).length;
  result = lazy.value;
  result = steps.next().value + steps.next().value;
  result = [...slowly()];
  result = tree(14);
  try { fail(); } catch (error) { result = error; }
  result = (async () => spin())();
"""
AROUND = (
    "{}",
    "(function main() {{ {} }})();",
    "(async function main() {{ await spin(); {} }})();",
    "(function* main() {{ {} }})().next();",
    "(function main(depth) {{ if (depth) return main(depth - 1); {} }})(3);",
)


@pytest.fixture(autouse=True)
def checkpoint_at_every_safepoint(monkeypatch):
    monkeypatch.setattr(history, "_SHORTEST_GAP", 0)
    monkeypatch.setattr(history, "_GAP_PER_COST", 0)


@pytest.mark.parametrize("around", AROUND)
def test_steps_back_meet_the_statements_that_steps_over_do(around, tmp_path):
    path = tmp_path / "long.js"
    path.write_text(HELPERS + around.format(f"debugger; {STATEMENTS} debugger;"))
    with Driver(path) as driver:
        driver.start()
        states = [driver.state()]
        while driver.move("step", OVER, False).reason == "step":
            states.append(driver.state())
    with Driver(path) as driver:
        driver.start()
        driver.move("resume")
        for state in reversed(states):
            driver.move("step_back", False)
            assert driver.state() == state
    assert len(states) > STATEMENTS.count("\n")


def test_most_of_the_call_is_not_replayed(tmp_path, monkeypatch):
    (tmp_path / "long.js").write_text(f"{HELPERS}let result = 1;\nresult = spin(2000000);\ndebugger;")
    ranges, go_back = [[0, None]], Execution.go_back

    def note_and_go_back(execution, checkpoint):
        ranges[-1][1] = execution.agent.clock
        ranges.append([checkpoint.moment.clock, None])
        go_back(execution, checkpoint)

    monkeypatch.setattr(Execution, "go_back", note_and_go_back)
    with Driver(tmp_path / "long.js") as driver:
        driver.start()
        driver.move("step_back", False)
        assert driver.evaluate("result") == "1"
        ranges[-1][1] = driver.debugger.execution.agent.clock
        forward, *replayed = (end - start for start, end in ranges)
        assert sum(replayed) < forward / 2
