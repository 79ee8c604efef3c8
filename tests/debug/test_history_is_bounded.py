"""What a recording keeps."""

import gc
import tracemalloc
from itertools import pairwise

import pytest

from glassjs.debug import execution
from glassjs.debug.replay import history, retained_size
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
    _eagerly(monkeypatch, MOST_CHECKPOINT_BYTES=2_000_000)
    (tmp_path / "long.js").write_text(LONG)
    with Driver(tmp_path / "long.js") as driver:
        driver.start()
        start = driver.evaluate("start")
        driver.move("resume")
        recording = driver.debugger.execution.history
        assert len(recording.checkpoints) > 2 and recording.checkpoint_bytes() <= 2_000_000
        assert driver.move("run_back").reason == "breakpoint"
        assert (driver.evaluate("start"), driver.evaluate("kept.length")) == (start, "0")


def test_a_full_effect_log_moves_the_start_of_the_recording(tmp_path, monkeypatch):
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


MEGABYTE_VALUES = {
    "string": "String(i % 10).repeat(1e6)",
    "rope": "String(i % 10).repeat(1e6) + i",
    "rope of many pieces": "pieces(i)",
    "BigInt": "1n << BigInt(8e6 + i)",
    "buffer": "new Uint8Array(1e6)",
    "key": "{ [String.fromCharCode(65 + i).repeat(1e6)]: 1 }",
    "short strings": "String.fromCharCode(65 + i).repeat(99).concat(' ').repeat(7e3).split(' ')",
    "file": "require('fs').readFileSync(__filename + '.data', 'latin1')",
}


@pytest.mark.parametrize("value", MEGABYTE_VALUES.values(), ids=MEGABYTE_VALUES)
def test_what_only_the_history_keeps_alive_is_within_the_bound(value, tmp_path, monkeypatch):
    _eagerly(monkeypatch, MOST_CHECKPOINT_BYTES=4_000_000, MOST_LOG_BYTES=3_000_000)
    monkeypatch.setattr(execution, "LONG_QUANTUM", 2000 if "pieces" in value else 20)
    for name, limit in {
        "_SHORTEST_WAIT": 20_000 if "pieces" in value else 4000,
        "_BACK_OFF": 0,
        "_HARMLESS_GROWTH": -1e18,
        "_FREE_OBJECTS": 1e9,
    }.items():
        monkeypatch.setattr(retained_size, name, limit)
    (tmp_path / "big.js.data").write_bytes(bytes(1_000_000))
    (tmp_path / "big.js").write_text(f"""
        function pieces(i) {{ let text = "x".repeat(999); for (let j = 0; j < 6000; j++) text += j; return text; }}
        let i = 0, value = {value};
        debugger;
        for (; i < {12 if "pieces" in value else 25}; i++) {{ value = {value}; for (let j = 0; j < 10; j++); }}
        debugger;""")
    with Driver(tmp_path / "big.js") as driver:
        driver.start()
        tracemalloc.start()
        try:
            driver.move("resume")
            gc.collect()
            kept = tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()
    assert kept < 4_000_000 + (3_000_000 if "fs" in value else 0) + 2_000_000  # the program itself has two values


def test_jit_code_that_is_slow_for_its_count_gets_checkpoints(tmp_path, monkeypatch):
    """By a clock on which 50,000 instructions take as long as a gap may."""
    (tmp_path / "slow.js").write_text("let sum = 0; for (let i = 0; i < 1e5; i++) sum += Math.sin(i); debugger;")
    with Driver(tmp_path / "slow.js") as driver:
        execution = driver.debugger.execution

        def seconds():
            return execution.agent.clock / 50_000 * history.LONGEST_GAP_SECONDS

        monkeypatch.setattr(history, "thread_time", seconds)
        monkeypatch.setattr(execution.debug_mode, "_read_time", seconds)
        driver.start()
        clocks = [each.moment.clock for each in execution.history.checkpoints] + [execution.agent.clock]
        assert max(later - earlier for earlier, later in pairwise(clocks[1:])) < 120_000
        assert execution.debug_mode.compiled_instructions > execution.agent.clock // 2


def test_the_walk_meets_each_object_once_and_stops_at_what_is_shared():
    chain = last = Cell(None)
    for _ in range(100_000):
        chain = Cell(chain)
    last.value = [chain, Source("text"), Cell, "text"]
    assert len(reachable([chain, last])) == 100_002
