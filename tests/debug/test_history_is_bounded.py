"""What a recording keeps, and that a snapshot puts every kind of state back."""

from glassjs.debug import history
from glassjs.debug.snapshot import Snapshot
from glassjs.runtime.heap import reachable
from glassjs.syntax.source import Source
from glassjs.vm.environment import Cell
from tests.debug.driving import Driver

LONG = """
    const kept = [], start = Date.now();
    debugger;
    for (let i = 0; i < 60000; i++) kept[i % 500] = { time: Date.now() };
    debugger;
"""


def _eagerly(monkeypatch, **limits):
    for name, value in {"_SHORTEST_GAP": 0, "_GAP_PER_COST": 0, **limits}.items():
        monkeypatch.setattr(history, name, value)


def test_checkpoints_are_thinned_and_the_start_stays_in_reach(tmp_path, monkeypatch):
    _eagerly(monkeypatch, MOST_CHECKPOINT_BYTES=800_000)
    (tmp_path / "long.js").write_text(LONG)
    with Driver(tmp_path / "long.js") as driver:
        driver.start()
        start = driver.evaluate("start")
        driver.move("resume")
        checkpoints = driver.debugger.execution.history.checkpoints
        assert len(checkpoints) > 2 and sum(each.snapshot.size for each in checkpoints) <= 800_000
        assert driver.move("run_back").reason == "breakpoint"
        assert (driver.evaluate("start"), driver.evaluate("kept.length")) == (start, "0")


def test_too_many_answers_move_the_start_of_the_recording(tmp_path, monkeypatch):
    _eagerly(monkeypatch, MOST_LOG_BYTES=500_000)
    (tmp_path / "long.js").write_text(LONG)
    with Driver(tmp_path / "long.js") as driver:
        driver.start()
        driver.move("resume")
        times = driver.evaluate("JSON.stringify(kept)")
        assert driver.move("run_back").description == "Paused at the start of the recording"
        assert 40_000 < int(driver.evaluate("i")) < 60_000
        driver.move("resume")
        assert driver.evaluate("JSON.stringify(kept)") == times


def test_a_snapshot_restores_in_place_by_identity():
    cell, unset = Cell(1), Cell.__new__(Cell)
    table, items, members, data = {"a": 1, "b": cell}, [0.0, unset], {1}, bytearray(b"ab")
    snapshot = Snapshot([(table, items, members, data)])
    table["a"], cell.value, items[0], unset.value, data[0] = True, items, -0.0, 5, 0
    table["b"] = table.pop("b")
    members.add(2)
    snapshot.restore()
    assert repr((table["a"], cell.value, items[0], members, data)) == "(1, 1, 0.0, {1}, bytearray(b'ab'))"
    assert table["b"] is cell and not hasattr(unset, "value")
    assert snapshot.holds(cell) and not snapshot.holds(Cell(1))


def test_the_walk_meets_each_object_once_and_stops_at_what_is_shared():
    chain = last = Cell(None)
    for _ in range(100_000):
        chain = Cell(chain)
    last.value = [chain, Source("text"), Cell, "text"]
    assert len(reachable([chain, last])) == 100_002
