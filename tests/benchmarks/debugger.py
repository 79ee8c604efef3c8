"""What the debugger costs, beside `glassjs run`: recording, going back, and opening a large array."""

import gc
import statistics
import tempfile
import time
from pathlib import Path

from glassjs.limits import YOUNG_OBJECTS
from glassjs.program import Program
from tests.benchmarks.measuring import check_equal, cpu_time, duration, print_table, ratio
from tests.debug.driving import Driver
from tests.packages.workloads import classic_script

# Most run for about 20 million instructions. Each leaves its result in `result`.
WORK = {
    "Arithmetic and calls, a small heap": """
        const mix = (a, b) => (a * 31 + b) % 1000003;
        let result = 0;
        for (let i = 0; i < 2_500_000; i++) result = mix(result, i);
    """,
    "The same in one call, which the step passes over": """
        const mix = (a, b) => (a * 31 + b) % 1000003;
        function work(sum) { for (let i = 0; i < 2_250_000; i++) sum = mix(sum, i); return sum; }
        const result = work(0);
    """,
    "Garbage, 10,000 live objects": """
        const ring = [];
        let result = 0;
        for (let i = 0; i < 1_700_000; i++) { ring[i % 10000] = { i }; result += ring[(i >> 1) % 10000].i & 1; }
    """,
    "200,000 live objects": """
        const all = Array.from({ length: 200_000 }, (_, i) => ({ i, hits: 0 }));
        let result = 0;
        for (let i = 0; i < 1_900_000; i++) result += ++all[i % 200_000].hits;
    """,
    "A heap that only grows": """
        let list = null, result = 0;
        for (let i = 0; i < 1_000_000; i++) {
          list = { i, next: list };
          for (let j = 0; j < 3; j++) result += j;
        }
    """,
    "An array of a million numbers, all rewritten": """
        const all = Array(1e6).fill(0.5);
        let result = 0;
        for (let i = 0; i < 2_000_000; i++) result += all[i % 1e6] += 1;
    """,
    "A Map that only grows": """
        const seen = new Map();
        let result = 0;
        for (let i = 0; i < 1_000_000; i++) result = seen.set(i * 7, i).size;
    """,
    "Few instructions, and slow built-ins": """
        const text = JSON.stringify(Array.from({ length: 100 }, (_, id) => ({ id, name: `item ${id}` })));
        let result = 0;
        for (let i = 0; i < 1_000_000; i++) result ^= i;
        for (let i = 0; i < 10_000; i++) result += JSON.parse(text).length;
    """,
    "acorn parsing itself, in one call": f"const result = {classic_script('acorn')}.length;\n",
}
ENDING = "debugger;\nconsole.log(result);\n"
REPEATS = 10


def _timed(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def _plain(path):
    printed = []
    program = Program(str(path), write=lambda stream, text: printed.append(text))
    gc.collect()
    return _timed(program.run), printed


def _history_row(title, path):
    plain, printed = _plain(path)
    with Driver(path) as driver:
        gc.collect()
        recording = _timed(driver.start)
        execution = driver.debugger.execution
        clock, size = execution.agent.clock, execution.history.checkpoint_bytes()
        first, *others = (_timed(lambda: driver.move("step_back", False)) for _ in range(1 + REPEATS))
        while driver.move("resume"):
            pass
        check_equal(title, driver.printed, printed)
    costs = ratio(recording / plain), duration(first), f"{first / plain:.1%}", duration(statistics.median(others))
    return title, f"{clock / 1e6:.2g} M", duration(plain), *costs, f"{size / 2**20:.0f} MB"


def _opening_rows(path):
    def open_array(paused, name):
        shown = paused.console.evaluate(name, paused.stack(0, 1)[0][0].id, False, False, False)
        members = (paused.tree.members(shown.handle, which, 0, 100, False) for which in ("indexed", "named"))
        return sum(map(len, members))

    def cost(name):
        timing = cpu_time(lambda: driver.debugger.at_stop(lambda paused: open_array(paused, name)), repeats=20)
        check_equal(name, timing.result, 102)
        return timing.seconds

    path.write_text("const small = Array(100).fill(1), large = Array(1e6).fill(1);\ndebugger;")
    with Driver(path) as driver:
        driver.start()
        small, large = cost("small"), cost("large")
    return [("100 items", duration(small), ratio(1)), ("1,000,000 items", duration(large), ratio(large / small))]


def main():
    gc.set_threshold(YOUNG_OBJECTS)  # as both commands do
    with tempfile.TemporaryDirectory() as folder:
        path, rows = Path(folder, "work.js"), []
        for title, text in WORK.items():
            path.write_text(text + ENDING, "utf-8")
            rows.append(_history_row(title, path))
        header = "Program", "Instructions", "Run", "Recording", "First step back", "Of the run", "Next ones", "History"
        print_table("Running to a breakpoint with recording on, and stepping back from it", header, rows)
        print_table("Opening an array's first page", ("Array", "Time", "Ratio"), _opening_rows(path))


if __name__ == "__main__":
    main()
