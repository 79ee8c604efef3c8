"""A debugging session shows the same with the JIT on as in the interpreter, and hot code stays compiled meanwhile."""

import random
from contextlib import suppress
from pathlib import Path

import pytest

from glassjs.debug import INTO, OUT, OVER, BreakpointSpec, DebuggerError, Document, execution
from glassjs.debug.replay import history
from glassjs.runtime import agent
from glassjs.vm.jit import tiering
from tests.debug.driving import Driver
from tests.host.running import run_here

PROGRAM = Path(__file__).parent / "programs" / "hot_callbacks.js"
LINES = [number for number, line in enumerate(PROGRAM.read_text().split("\n"), 1) if line.endswith("// stop")]


@pytest.fixture(autouse=True)
def _empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GLASSJS_CACHE", str(tmp_path / "cache"))


def _dense_checkpoints(monkeypatch, quantum=6000):
    monkeypatch.setattr(history, "_SHORTEST_GAP", quantum / 20)
    monkeypatch.setattr(history, "_GAP_PER_COST", 0)
    monkeypatch.setattr(execution, "LONG_QUANTUM", quantum)


def _break_at(driver, path, *specs):
    driver.debugger.set_breakpoints(Document(path.name, str(path)), [*specs])


def _in_frame(driver, index, action):
    def ask(paused):
        frames = [entry for entry in paused.stack(0, None)[0] if entry.location]
        return action(paused, frames[min(index, len(frames) - 1)].id)

    return driver.debugger.at_stop(ask)


def _enter(driver, index, text):
    return _in_frame(driver, index, lambda paused, frame: paused.console.evaluate(text, frame, True, False, True).text)


def _act(driver, rng):
    """Returns the next stop, if the program has moved."""
    roll, index = rng.random(), rng.randrange(4)
    if roll < 0.4:
        line = rng.choice(LINES)
        rarity = 600 if line == LINES[0] else 40 if line == LINES[1] else 3
        _break_at(driver, PROGRAM, BreakpointSpec((line, None), hit_condition=f"% {rng.randrange(rarity, 2 * rarity)}"))
        driver.debugger.set_exception_filters({"caught": ""} if rng.random() < 0.2 else {})
        return driver.move("resume" if roll < 0.33 else "run_back")
    if roll < 0.6:
        return driver.move("step", rng.choice((INTO, OVER, OUT, OUT)), False)
    if roll < 0.8:
        return driver.move("step_back", rng.random() < 0.3)
    with suppress(DebuggerError):
        if roll < 0.92:
            _enter(driver, index, rng.choice(("own += 5", "n++", "total++", "start = 7", "results.push('new')")))
        elif _in_frame(driver, index, lambda paused, frame: paused.stack_frame(frame).name in ("spin", "mix")):
            _in_frame(driver, index, lambda paused, frame: paused.controls.restart_frame(frame))
            return driver.wait()
    return True


def _session(seed):
    rng, seen = random.Random(seed), []
    with Driver(PROGRAM, stop_on_entry=True) as driver:
        stop = driver.start()
        while stop and len(seen) < 25:
            seen.append(driver.state(1))
            stop = _act(driver, rng)
        _break_at(driver, PROGRAM)
        driver.debugger.set_exception_filters({})
        while stop:
            stop = driver.move("resume")
        return seen, driver.printed, driver.debugger.execution.debug_mode.compiled_instructions


def check_session(seed, monkeypatch):
    monkeypatch.setattr(agent, "HOT", None)
    *interpreted, _ = _session(seed)
    monkeypatch.setattr(agent, "HOT", (0, 3, 50)[seed % 3])
    if seed % 2:
        _dense_checkpoints(monkeypatch)
    for cache in "empty", "filled":
        states, printed, compiled = _session(seed)
        for number, (found, true) in enumerate(zip(states, interpreted[0], strict=True)):
            assert found == true, (cache, number)
        assert printed == interpreted[1] and compiled


@pytest.mark.parametrize("seed", range(6))
def test_a_seeded_session_shows_what_it_shows_in_the_interpreter(seed, monkeypatch):
    check_session(seed, monkeypatch)


CALLERS = {
    "a function": "slow()",
    "a getter": "({ get x() { return slow(); } }).x",
    "a setter": "({ set x(v) { slow(); } }).x = 4",
    "sort": "[3, undefined, 1, 2, 0].sort((a, b) => slow() && a - b).join()",
    "toSorted": "[3, 1, 2].toSorted((a, b) => slow() && a - b).join()",
    "a typed array's sort": "Int8Array.of(3, 1, 2).sort((a, b) => slow() && a - b).join()",
    "replace": "'a1b22c'.replace(/\\d+/g, (text) => slow() + text)",
    "replaceAll": "'a--b--c'.replaceAll('--', (text, at) => slow() + at)",
    "an executor": "await new Promise((resolve) => resolve(slow()))",
    "an executor that throws": "await new Promise(() => { throw slow(); }).catch((error) => -error)",
    "apply": "slow.bind(null).apply(null, [])",
    "a generator": "(function* () { yield slow(); })().next().value",
    "a loop over a generator": "(() => { for (var x of (function* () { yield slow(); slow(); })()); return x; })()",
    "a resumed async function": "await (async () => { await 0; return slow(); })()",
}


@pytest.mark.parametrize("threshold", [None, 0])
def test_a_program_goes_on_from_a_checkpoint_under_each_kind_of_caller(threshold, tmp_path, monkeypatch):
    path, calls = tmp_path / "callers.js", "\n".join(f"console.log({text});" for text in CALLERS.values())
    path.write_text(f"""let calls = 0;
        function slow() {{
          let sum = ++calls; for (let i = 0; i < 2500; i++) sum = (sum * 7 + i) % 1009;
          return sum + 1;
        }}
        (async () => {{ {calls} }})();""")
    monkeypatch.setattr(agent, "HOT", threshold)
    _dense_checkpoints(monkeypatch)
    with Driver(path) as driver:
        _break_at(driver, path, BreakpointSpec((4, None)))
        stop, stops = driver.start(), 0
        while stop:
            debugged = driver.debugger.execution
            assert debugged.now.clock - debugged.history.checkpoints[-1].moment.clock <= 8000, stops
            state = driver.state(1)
            driver.move("step_back", True)
            driver.move("step", INTO, True)
            assert driver.state(1) == state
            stop, stops = driver.move("resume"), stops + 1
        assert "".join(driver.printed) == run_here(str(path)).stdout and stops > len(CALLERS)


HOT_LOOP = """function add(a, b) {
      if (b === -1) return 0;
      return a + b;
    }
    function sum(count) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        total = add(total, 1);
        if (i === count - 5) pause();
      }
      return total;
    }
    function pause() {
      debugger;
    }
    console.log(sum(100000));
    console.log(sum(100000));"""


def test_a_new_breakpoint_is_hit_in_a_function_that_a_waiting_caller_has_inlined(tmp_path):
    (path := tmp_path / "hot.js").write_text(HOT_LOOP)
    with Driver(path) as driver:
        driver.start()
        debugged = driver.debugger.execution
        assert debugged.debug_mode.compiled_instructions > 0.9 * debugged.now.clock
        _break_at(driver, path, BreakpointSpec((3, None), condition="a === 99998 || a === 3"))
        seen = [driver.move("resume") and driver.evaluate("a") for _ in range(2)]
        assert seen == ["99998", "3"]


def _run_through(path):
    with Driver(path) as driver:
        stop = driver.start()
        while stop:
            stop = driver.move("resume")
        return driver.printed


def test_a_second_launch_generates_no_code(tmp_path, monkeypatch):
    (path := tmp_path / "hot.js").write_text("""
        function make(n) { let own = n; const bump = () => ({ own: own++ }); return bump().own + bump().own; }
        function main() { let total = 0; for (let i = 0; i < 5000; i++) total += make(i); return total; }
        console.log(main());""")
    generated, generate = [], tiering.generate_code
    monkeypatch.setattr(tiering, "generate_code", lambda *given: generated.append(given) or generate(*given))
    assert _run_through(path) == ["25000000\n"] and generated
    generated.clear()
    assert _run_through(path) == ["25000000\n"] and not generated


@pytest.mark.parametrize(("is_set_first", "expected"), [(True, ["30", "2998"]), (False, ["2998", "30"])])
def test_a_breakpoint_is_hit_in_a_function_that_cached_code_has_inlined(is_set_first, expected, tmp_path):
    (path := tmp_path / "hot.js").write_text(HOT_LOOP.replace("100000", "3000"))
    _run_through(path)
    with Driver(path, stop_on_entry=is_set_first) as driver:
        driver.start()
        _break_at(driver, path, BreakpointSpec((3, None), condition="a === 2998 || a === 30"))
        seen = []
        while len(seen) < 2 and driver.move("resume"):
            seen += [driver.evaluate("a")] if driver.evaluate("typeof a") == "'number'" else []
        assert seen == expected


def test_a_variable_of_a_compiled_caller_can_be_set_and_a_step_out_ends_there(tmp_path):
    (path := tmp_path / "hot.js").write_text(HOT_LOOP)
    with Driver(path) as driver:
        driver.start()
        assert _enter(driver, 1, "[i, total, total = 7].join()") == "'99995,99996,7'"
        driver.move("step", OUT, False)
        assert driver.evaluate("total") == "7"
        while driver.move("resume"):
            pass
        assert driver.printed == ["11\n", "100000\n"]


def test_going_back_replays_in_compiled_code(tmp_path):
    (path := tmp_path / "hot.js").write_text(HOT_LOOP)
    with Driver(path) as driver:
        driver.start()
        mode = driver.debugger.execution.debug_mode
        before = mode.compiled_instructions
        assert driver.move("run_back").reason == "entry"
        assert mode.compiled_instructions > 1.5 * before > 0


@pytest.mark.parametrize(
    "recursion",
    [
        "function f(n) { deepest = n; f(n + 1); }",
        "const o = { get x() { f(deepest + 1); } }; function f(n) { deepest = n; o.x; }",
    ],
    ids=["calls", "getters"],
)
def test_a_replay_overflows_the_stack_at_the_same_call(recursion, tmp_path, monkeypatch):
    _dense_checkpoints(monkeypatch, 30000)
    (path := tmp_path / "deep.js").write_text(f"""let deepest; {recursion}
        debugger;
        try {{ f(0); }} catch {{}}
        debugger;""")
    with Driver(path) as driver:
        driver.start()
        driver.move("resume")
        end = driver.state(1)
        for back in ("step_back", True), ("run_back",):
            driver.move(*back)
            driver.move("resume")
            assert driver.state(1) == end
