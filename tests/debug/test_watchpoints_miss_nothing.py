"""A watchpoint stops at each change and no other time: in JIT code, and backward past the birth of what it watches."""

import pytest

from glassjs.debug import BreakpointSpec, execution
from glassjs.debug.replay import history
from glassjs.runtime import agent
from tests.debug.driving import Driver

# Each `write` changes `other` on most passes, and the watched place when `hit` is true: for i = 399 and 799.
PROGRAM = """\
function spin(n) {{ while (n--); }}
function main() {{
  spin(3000);
  {setup}
  function write(i, hit) {{
    {write}
  }}
  debugger;
  for (let i = 1; i < 900; i++) write(i, i % 400 === 399), spin(3);
  debugger;
}}
main();
"""
SETUP_LINE, WRITE_LINE = 4, 6
COUNTED = ["was set to 0", "changed from 0 to 399", "changed from 399 to 799"]
ADDED = ["was set to 399", "is gone"]
MEMBERSHIP = ["changed from false to true", "changed from true to false"]
CASES = {
    "o.x": ("const o = { x: 0, y: 0 };", "if (hit) o.x = i; else o.y = i;", COUNTED),
    "made.x": ("const made = JSON.parse('[{\"x\": 0}]', (_, v) => v)[0];", "made[hit ? 'x' : 'y'] = i;", COUNTED),
    "to.x": ("const to = { x: 0 };", "Object.assign(to, hit ? { x: i } : { y: i });", COUNTED),
    "o.added": ("const o = {};", "if (!hit) o.y = i; else if (i < 400) o.added = i; else delete o.added;", ADDED),
    "o[key]": (
        "const twin = Symbol('a'), key = Symbol('a'), o = { [twin]: 1, [key]: 0 };",
        "o[hit ? key : twin] = i;",
        COUNTED,
    ),
    "Math[key]": ("const key = Symbol.for('a'); Math[key] = 0;", "Math[hit ? key : 'y'] = i;", COUNTED),
    "a.#balance": (
        "class A { #n = 1; #balance = 0; put(i, hit) { hit ? this.#balance = i : this.#n = i } } const a = new A();",
        "a.put(i, hit);",
        COUNTED,
    ),
    "captured": ("let captured = 0, other;", "if (hit) captured = i; else other = i;", COUNTED),
    "list[2]": ("const list = [1, 1, 0, 1];", "list[hit ? 2 : i & 1] = i;", COUNTED),
    "list.length": (
        "const list = [1, 1];",
        "if (!hit) list[0] = i; else if (i < 400) list.push(i); else list.pop();",
        ["was set to 2", "changed from 2 to 3", "changed from 3 to 2"],
    ),
    "ints[2]": ("const ints = new Int32Array(9).subarray(1);", "ints[hit ? 2 : 1 + 2 * (i & 1)] = i;", COUNTED),
    "ints[1]": (
        "const ints = new Int32Array(4), view = new DataView(ints.buffer);",
        "view.setInt16(hit ? 4 : 8, i, true);",
        COUNTED,
    ),
    "args[0]": (
        "const [args, put] = (function (a) { return [arguments, (v) => a = v] })(0);",
        "if (hit) put(i);",
        COUNTED,
    ),
    "map.get('k')": ("const map = new Map([['k', 0]]);", "map.set(hit ? 'k' : i & 7, i);", COUNTED),
    "map.get(key)": (
        "const map = new Map(), key = {};",
        "if (!hit) map.set(i, i), map.delete(i - 1); else if (i < 400) map.set(key, i); else map.delete(key);",
        ADDED,
    ),
    "weak.get(key)": (
        "const weak = new WeakMap(), key = {}; weak.set(key, 0);",
        "weak.set(hit ? key : {}, i);",
        COUNTED,
    ),
    "set.has(5)": (
        "const set = new Set();",
        "if (!hit) set.add(-i); else if (i < 400) set.add(5); else set.clear();",
        MEMBERSHIP,
    ),
    "map.size": (
        "const map = new Map();",
        "if (hit) map.set(i, i); else if (i > 400) map.set(399, i);",
        ["was set to 0", "changed from 0 to 1", "changed from 1 to 2"],
    ),
}


@pytest.fixture(autouse=True)
def dense_checkpoints(monkeypatch):
    monkeypatch.setattr(history, "_SHORTEST_GAP", 1500)
    monkeypatch.setattr(history, "_GAP_PER_COST", 0)
    monkeypatch.setattr(execution, "LONG_QUANTUM", 8000)


def watch(driver, *expressions):
    offers = driver.debugger.at_stop(
        lambda paused: [paused.console.offer_watchpoint(each, None) for each in expressions]
    )
    breakpoints = driver.debugger.set_data_breakpoints([BreakpointSpec(data_id) for data_id, _ in offers])
    assert all(each.is_verified for each in breakpoints)


def hits(driver, control):
    """The line and the description of each stop at the watchpoint, up to a stop of another kind."""
    seen = []
    while (stop := driver.move(control)) and stop.reason == "data breakpoint":
        line = driver.debugger.at_stop(lambda paused: paused.stack(0, 1)[0][0].location.line)
        seen.append((line, stop.description.split(" ", 1)[1]))
    return seen


@pytest.mark.parametrize("expression", CASES)
def test_forward_in_jit_code_then_back_to_the_start_and_forward_again(tmp_path, expression):
    setup, write, texts = CASES[expression]
    (tmp_path / "main.js").write_text(PROGRAM.format(setup=setup, write=write))
    first = [(SETUP_LINE, text) for text in texts[:-2]]
    later = [(SETUP_LINE if "put" in write else WRITE_LINE, text) for text in texts[-2:]]
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        watch(driver, expression)
        mode = driver.debugger.execution.debug_mode
        before = mode.compiled_instructions
        assert hits(driver, "resume") == later
        if expression not in ("to.x", "map.get(key)"):  # `assign` and `delete` do not tell the barrier their keys
            assert mode.compiled_instructions - before > 5000
        assert [hits(driver, "run_back") for _ in range(2)] == [later[::-1], first]
        assert [hits(driver, "resume") for _ in range(2)] == [first, later]


def test_a_variable_of_a_suspended_call_is_followed_back_over_checkpoints(tmp_path):
    (tmp_path / "main.js").write_text("""function spin(n) { while (n--); }
        function* steps() {
          let n = 1; yield;
          n = 2; yield;
          debugger;
        }
        spin(9000);
        for (const _ of steps()) spin(9000);""")
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        watch(driver, "n")
        assert hits(driver, "run_back") == [(4, "changed from 1 to 2"), (3, "was set to 1")]


def test_what_the_user_has_made_is_followed_back_to_that_change(tmp_path):
    (tmp_path / "main.js").write_text("let o;\ndebugger;\no.x = 2;\nfor (let i = 0; i < 9000; i++);\ndebugger;")
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        driver.evaluate("o = [{ x: 5 }, { x: 1 }][1]", True)
        driver.move("resume")
        watch(driver, "o.x")
        assert [hits(driver, "run_back") for _ in range(2)] == [[(3, "changed from 1 to 2")], []]
        assert [hits(driver, "resume") for _ in range(2)] == [[], [(3, "changed from 1 to 2")]]


def test_without_a_recording_code_that_is_compiled_already_is_watched(tmp_path):
    (tmp_path / "main.js").write_text("""const o = { x: 0 }, other = { x: 0 };
        const put = (target, i) => { target.x = i; };
        for (let i = 0; i < 4000; i++) {
          if (i === 2000) debugger;
          put(i === 3000 ? o : other, i);
        }""")
    with Driver(tmp_path / "main.js", record=False) as driver:
        driver.start()
        watch(driver, "o.x")
        assert hits(driver, "resume") == [(2, "changed from 0 to 3000")]


MIXED = """\
class Account { #total = 0; add(n) { this.#total += n; } }
function mix(seed, depth) {
  let local = 0, shared = 0, state = seed;
  const next = () => (state = (state * 75 + 74) % 65537);
  const plain = { x: 0, y: 0 }, list = [0, 0, 0], bytes = new Uint16Array(4), map = new Map([[plain, 0]]);
  const account = new Account(), steps = (function* () { for (;;) yield plain.x = next(); })();
  const writes = [
    () => shared++, () => list.unshift(next()), () => list.sort((a, b) => a - b), () => list.splice(1, 1),
    () => bytes.fill(next(), 1), () => bytes.reverse(), () => map.set(plain, next()), () => map.delete(plain),
    () => account.add(1), () => steps.next(), () => [1].forEach(() => ({ x: plain.x } = { x: next() })),
    () => { try { plain.x++; null.x; } catch {} }, () => "a".replace(/a/, () => list[1] = next()),
  ];
  if (depth) debugger;
  for (let i = 0; i < 300; i++) {
    plain.y = list[0] = bytes[0] = i;
    if (next() % 20 === 0) writes[next() % writes.length]();
    if (state % 150 === 0) local = depth && local % 2 ? mix(state, 0) : local + 1;
  }
  if (depth) debugger;
  return local + 1;
}
mix(5, 0);
mix(SEED, 1);
"""
PLACES = "local", "shared", "plain.x", "list[1]", "list.length", "bytes[2]", "map.get(plain)", "account.#total"


@pytest.mark.parametrize("seed", [2])
def test_seeded_writes_stop_at_the_same_moments_in_both_tiers_and_both_directions(tmp_path, monkeypatch, seed):
    def moments(driver, control):
        found = []
        while (stop := driver.move(control)).reason == "data breakpoint":
            found.append(
                (
                    driver.debugger.execution.now,
                    stop.description,
                    driver.debugger.at_stop(lambda paused: paused.stack(0, 1)[0][0].address),
                )
            )
        return found

    def session(threshold, controls):
        monkeypatch.setattr(agent, "HOT", threshold)
        with Driver(tmp_path / "main.js") as driver:
            driver.start()
            watch(driver, *PLACES)
            return [moments(driver, control) for control in controls]

    (tmp_path / "main.js").write_text(MIXED.replace("SEED", str(seed)))
    [expected], (forward, backward) = session(None, ["resume"]), session(3, ["resume", "run_back"])
    assert forward == expected == backward[::-1] and len(expected) > 10
