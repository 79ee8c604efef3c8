"""Running to a breakpoint with recording on, beside `glassjs run`: the small programs, Octane and the libraries.

Both ways have a filled cache; or for Octane, which hardly gains by one, an empty one.
With the names of some programs as arguments, only those are timed.
"""

import gc
import os
import sys
import tempfile
import time
from pathlib import Path

from glassjs.cache.store import open_cache
from glassjs.limits import YOUNG_OBJECTS
from glassjs.program import Program
from tests.benchmarks import npm_libraries
from tests.benchmarks.measuring import check_equal, duration, geometric_mean, print_table, ratio
from tests.benchmarks.workloads import OCTANE_RUNS, SMALL, source
from tests.debug.driving import Driver

GROUPS = {"Small programs": SMALL, "Octane": OCTANE_RUNS, "Libraries": npm_libraries.NAMES}


def _text(name, folder):
    if name in npm_libraries.NAMES:  # a bundle for browsers must not find itself in Node
        return npm_libraries.build_script(name, folder).read_text("utf-8") + "var process, output = work();"
    return source(name) + ("var output = 'passed';" if name in OCTANE_RUNS else "")


def _timed(action):
    gc.collect()
    start = time.process_time()
    action()
    return time.process_time() - start


def _plain(path):
    printed = []
    program = Program(str(path), write=lambda stream, text: printed.append(text), cache=open_cache())
    return _timed(program.run), "".join(printed)


def _debugged(path, expected):
    with Driver(path) as driver:
        seconds = _timed(driver.start)
        execution = driver.debugger.execution
        share = execution.debug_mode.compiled_instructions / execution.agent.clock
        step_back = _timed(lambda: driver.move("step_back", False))
        while driver.move("resume"):
            pass
        check_equal(path.stem, "".join(driver.printed), expected)
    return seconds, share, step_back


def _row(name, folder):
    path = Path(folder, f"{name}.cjs")
    path.write_text(f"{_text(name, folder)}\ndebugger;\nconsole.log('%s', output);\n", "utf-8")
    runs = range(1 if name in OCTANE_RUNS else 2)
    os.environ["GLASSJS_CACHE"] = str(Path(folder, "plain cache"))
    plain, printed = min(_plain(path) for _ in runs)
    os.environ["GLASSJS_CACHE"] = str(Path(folder, "debugger's cache"))
    seconds, share, step_back = min(_debugged(path, printed) for _ in runs)
    return seconds / plain, [name, duration(plain), ratio(seconds / plain), f"{share:.0%}", duration(step_back)]


def main():
    gc.set_threshold(YOUNG_OBJECTS)  # as both commands do
    wanted = set(sys.argv[1:]) if __name__ == "__main__" else None
    with tempfile.TemporaryDirectory() as folder:
        for title, names in GROUPS.items():
            if results := [_row(name, folder) for name in names if not wanted or name in wanted]:
                mean = ["Geometric mean", "", ratio(geometric_mean(each for each, _ in results)), "", ""]
                header = "Program", "Run", "To a breakpoint", "In JIT code", "First step back"
                print_table(f"{title} under the debugger: CPU time", header, [*(row for _, row in results), mean])


if __name__ == "__main__":
    main()
