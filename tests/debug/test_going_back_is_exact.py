"""Seeded walks through generated programs, forward and back."""

import random
from contextlib import suppress

import pytest

from glassjs.debug import INTO, OUT, OVER, DebuggerError
from glassjs.debug.replay import history
from tests.debug.driving import Driver
from tests.generated.object_programs import array_program, property_program
from tests.generated.programs import generate
from tests.host.running import run_here
from tests.packages.workloads import command_line
from tests.vm.snapshot import Snapshot

GENERATORS = generate, generate, property_program, array_program
LOOKS = "out", "out.length", "this", "show(out)", "out.push(1)", "fuel--", "Math.random()", "new Error().stack", "$r1"


@pytest.fixture(params=range(12))
def rng(request, monkeypatch):
    if request.param % 3 == 0:  # a checkpoint at every safepoint, and so much thinning
        monkeypatch.setattr(history, "_SHORTEST_GAP", 0)
        monkeypatch.setattr(history, "_GAP_PER_COST", 0.2)
        monkeypatch.setattr(history, "MOST_CHECKPOINTS", 5)
    return random.Random(request.param)


@pytest.fixture
def program(rng, tmp_path):
    path = tmp_path / "generated.js"
    path.write_text(rng.choice(GENERATORS)(rng.randrange(10**6)) + "\nsetTimeout(() => { debugger; });")
    return path


def _forward(driver, rng, by_instruction):
    return driver.move("step", rng.choices((INTO, OVER, OUT), (12, 6, 1))[0], by_instruction)


def test_n_steps_forward_and_k_back_is_the_state_at_step_n_minus_k(program, rng):
    by_instruction = rng.random() < 0.5
    with Driver(program, stop_on_entry=True) as driver:
        driver.start()
        states = [driver.state()]
        for _ in range(4):
            for _ in range(rng.randrange(5, 40)):
                stop = _forward(driver, rng, by_instruction)
                states.append(driver.state())
                if stop.reason == "breakpoint":
                    break
            for _ in range(rng.randrange(1, min(len(states), 12))):
                driver.move("step_back", by_instruction)
                states.pop()
                assert driver.state() == states[-1]


def test_the_instructions_before_a_stop_are_found_with_no_steps_to_undo(program, rng):
    with Driver(program, stop_on_entry=True) as driver:
        driver.start()
        driver.move("resume")
        end, states = driver.state(), []
        for _ in range(25):
            driver.move("step_back", True)
            states.append(driver.state())
        for state in [*states[-2::-1], end]:
            driver.move("step", INTO, True)
            assert driver.state() == state


def test_stepping_and_inspection_leave_the_output_unchanged(program, rng):
    with Driver(program, stop_on_entry=True) as driver:
        stop = driver.start()
        for _ in range(60):
            roll = rng.random()
            if roll < 0.25 or stop.reason == "breakpoint":
                stop = driver.move("step_back", rng.random() < 0.5) if roll > 0.02 else driver.move("run_back")
            elif roll < 0.5:
                driver.state(3)
                with suppress(DebuggerError):
                    driver.evaluate(rng.choice(LOOKS))
            else:
                stop = _forward(driver, rng, rng.random() < 0.2) if roll < 0.98 else driver.move("resume")
        while driver.move("resume"):
            pass
        assert "".join(driver.printed) == run_here(str(program)).stdout != ""


def test_a_package_at_work_replays_to_the_same_state_after_everything_has_been_inspected(tmp_path):
    work, *_ = command_line("mustache")
    (tmp_path / "main.js").write_text(f"const start = Date.now();\nrequire({work!r});\ndebugger;\n")
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        end, printed = driver.state(), list(driver.printed)
        assert driver.move("run_back").reason == "entry"
        driver.debugger.at_stop(_open_globals)
        driver.move("resume")
        assert (driver.state(), driver.printed) == (end, printed) and printed


def _open_globals(paused):
    handle = paused.scopes(paused.stack(0, 1)[0][0].id)[-1].handle
    for shown in paused.tree.members(handle, None, 0, None, False):
        if shown.handle and not shown.is_lazy:
            paused.tree.members(shown.handle, None, 0, None, False)


def test_going_back_to_a_checkpoint_equals_a_snapshot_taken_there(program, rng, monkeypatch):
    snapshots, differences = {}, []
    take, go_back_to = history.History._take, history.History.go_back_to

    def take_with_snapshot(self, work):
        take(self, work)
        snapshots[self.checkpoints[-1]] = Snapshot(self._agent)

    def go_back_and_compare(self, checkpoint, now):
        go_back_to(self, checkpoint, now)
        differences.append(snapshots[checkpoint].differences(self._agent.log))

    monkeypatch.setattr(history.History, "_take", take_with_snapshot)
    monkeypatch.setattr(history.History, "go_back_to", go_back_and_compare)
    monkeypatch.setattr(history, "_SHORTEST_GAP", 1000)
    with Driver(program) as driver:
        driver.start()
        driver.move("step_back", False)
        driver.move("run_back")
    assert differences and not any(differences)
