"""Inspection never changes the program's state, and inspecting the past keeps the recorded future."""

from _random import Random

import pytest

from glassjs.debug import BreakpointSpec, DebuggerError
from glassjs.debug.inspect.state_changes import INCIDENTAL_SLOTS, Baseline
from glassjs.runtime.heap import slots_of
from tests.debug.driving import Driver

PROGRAM = """\
const fs = require("fs"), x = 1, o = { length: 1, 0: "a" }, list = [3, 1, 2], map = new Map([[1, o]]);
const pattern = /a/g, error = new Error("first"), queue = Array.from({ length: 2000 }, (_, i) => i);
const weak = new WeakMap([[o, 1]]), reference = new WeakRef(list), cursor = list.values(), bytes = new Uint8Array(2);
const sneaky = { length: 1, 0: 5, valueOf: [].pop }, proxy = new Proxy(list, { get: Reflect.deleteProperty });
function Fresh() {}
queue.shift();
debugger;
fs.appendFileSync(__filename + ".out", "line\\n");
debugger;
error.message = "second";
console.log(o, list, map.size, pattern.lastIndex, error.stack.split("\\n")[0], queue.length, weak.get(o), bytes);
console.log(cursor.next().value, sneaky.length, Fresh.prototype.leak, Atomics.leak, typeof new Date().getDay());
"""
UNTOUCHED = (
    "{ '0': 'a', length: 1 } [ 3, 1, 2 ] 1 0 Error: second 1999 1 Uint8Array(2) [ 0, 0 ]\n"
    "3 1 undefined undefined number\n"
)

READS = {
    "(() => { let sum = 0; for (let i = 0; i < 20000; i++) sum += i; return sum; })()": "199990000",
    "list.map((n) => ({ n })).length": "3",
    "typeof (Date.now() + performance.now() + Math.random() + new Date().getHours())": "'number'",
    "Object.create(o).length + (new Fresh() instanceof Fresh)": "2",
    "new (class extends Map {})(map).size": "1",
    "error.stack.slice(0, 12)": "'Error: first'",
    "Object.keys(queue).length + queue.slice(1).length": "3997",
    "new WeakMap([[o, 2], [list, 3]]).get(list) + weak.get(o)": "4",
    "reference.deref() === list": "true",
    "new Uint8Array(bytes.buffer).length": "2",
    "structuredClone(list).sort().join()": "'1,2,3'",
    "Symbol.for('new').description + String.raw`a` + 'aXa'.replace(/X/, 'b')": "'newaaba'",
    "[...(function* () { yield* list; })()].length": "3",
    "Promise.resolve(1) instanceof Promise": "true",
    "require('node:path').basename('a/b') + new AbortController().signal.aborted": "'bfalse'",
    "Buffer.from('ab').toString('hex') + typeof process.cwd() + typeof process.hrtime()": "'6162stringobject'",
    "list.push(1), list.pop()": "1",
    "btoa('a') + require('path').posix.join('a', '..', 'b')": "'YQ==b'",
}
WRITES = [
    "Array.of.call(function () { return o }, 9)",
    "Array.from.call(function () { return o }, [9])",
    "Object.assign([1], { constructor: { [Symbol.species]: function () { return o } } }).map((n) => n)",
    "JSON.parse('[1, 2]', function (key, value) { if (key === '0') this[1] = o; return 7 })",
    "sneaky + 1",
    "proxy[0]",
    "Math.max(sneaky)",
    "[...cursor]",
    "new Set(cursor)",
    "Object.freeze(o)",
    "Object.setPrototypeOf(o, null)",
    "Object.defineProperty(o, 0, { enumerable: false })",
    "weak.set(o, 2)",
    "weak.set(list, 2)",
    "weak.delete(o)",
    "queue.shift()",
    "Atomics.store(bytes, 0, 1)",
    "bytes.buffer.transfer()",
    "Atomics.leak = 1",
    "Fresh.prototype.leak = 1",
    "delete Math.hypot",
    "error.stack = 'mine'",
    "require('node:path').leak = 1",
    "AbortController.leak = 1",
    "queueMicrotask(Fresh)",
    "process.nextTick(Fresh)",
    "setImmediate(Fresh)",
]


@pytest.fixture
def past(tmp_path):
    """Stopped before a write that has been made already."""
    (tmp_path / "main.js").write_text(PROGRAM)
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        driver.move("resume")
        driver.move("run_back")
        driver.written = lambda: (tmp_path / "main.js.out").read_text().count("line")
        yield driver


def finish(driver):
    driver.printed.clear()
    while driver.move("resume"):
        pass
    return "".join(driver.printed)


@pytest.mark.parametrize("is_console", [False, True], ids=["hover", "console"])
def test_reading_keeps_the_future(past, is_console):
    assert {text: past.evaluate(text, is_console) for text in READS} == READS
    assert past.printed == []
    assert (finish(past), past.written()) == (UNTOUCHED, 1)


def test_the_console_prints_and_reads_files_without_starting_a_new_future(past):
    past.evaluate("console.log(x, o, map, error)", True)
    assert past.evaluate("fs.readFileSync(__filename + '.out', 'utf8')", True) == "'line\\n'"
    assert len(past.printed) == 1 and past.printed[0].startswith("1 { '0': 'a', length: 1 } Map(1)")
    assert (finish(past), past.written()) == (UNTOUCHED, 1)


def test_a_hover_that_would_write_is_refused_whatever_it_goes_through(past):
    for text in [*WRITES, "fs.appendFileSync(__filename + '.out', 'line')"]:
        with pytest.raises(DebuggerError, match="would change"):
            past.evaluate(text)
            pytest.fail(text)
    assert (finish(past), past.written()) == (UNTOUCHED, 1)


def test_conditions_and_log_points_keep_the_future(past, tmp_path):
    specs = [BreakpointSpec((8, None), "list.map(String).length", log_message=f"{{{WRITES[0]}}} {{[...map].length}}")]
    past.move("run_back")
    document = past.debugger.at_stop(lambda paused: paused.stack(0, 1)[0][0].location.document)
    past.debugger.set_breakpoints(document, specs)
    assert (finish(past), past.written()) == ("<it would change the program> 1\n" + UNTOUCHED, 1)


@pytest.mark.parametrize("text", ["o[0] = 'b'", "Atomics.leak = 1", "pattern.test('a')", "console.count()"])
def test_a_real_change_starts_a_new_future_and_says_so(past, text):
    past.evaluate(text, True)
    assert "starts a new future" in past.printed[-1]
    past.printed.clear()
    past.evaluate("list.push(4)", True)
    assert past.printed == []  # there is no future left to drop
    finish(past)
    assert past.written() == 2


@pytest.mark.parametrize(
    "tampering", ["fs.appendFileSync = Date.now", "__filename += '2'", "fs.appendFileSync = Fresh"]
)
def test_a_replay_that_diverges_stops_and_says_so(past, tmp_path, tampering):
    def tamper(paused):
        paused.execution.history.branch = lambda moment, change: None  # as a write that escaped notice would
        paused.console.evaluate(tampering, paused.stack(0, 1)[0][0].id, True, False, False)

    past.debugger.at_stop(tamper)
    past.printed.clear()
    while (stop := past.move("resume")).reason == "breakpoint":
        pass
    assert "diverged" in stop.description and ["has diverged" in text for text in past.printed] == [True]
    assert [path.name for path in tmp_path.glob("*.out")] == ["main.js.out"] and past.written() == 1
    assert finish(past).count("\n") == 2


def test_opening_every_value_changes_nothing(past):
    def open_all(paused):
        evaluator, baseline = paused.execution.evaluator, Baseline(paused.execution.agent)
        evaluator.supervisor.built = baseline.built
        handles = [scope.handle for scope in paused.scopes(paused.stack(0, 1)[0][0].id)]
        for _ in range(2):
            members = [each for handle in handles for each in paused.tree.members(handle, None, 0, None, False)]
            handles = [each.handle for each in members if each.handle and not each.is_lazy]
        has_changed = baseline.has_changed()
        baseline.end(undoes=False)
        return len(members), has_changed

    count, has_changed = past.debugger.at_stop(open_all)
    assert count > 300 and not has_changed
    assert (finish(past), past.written()) == (UNTOUCHED, 1)


BUSY = """\
const timer = setTimeout(() => console.log("timer"), 5), pattern = /a/g, later = Promise.withResolvers();
later.promise.then((value) => console.log(value));
function deep(depth) {
  if (depth) return deep(depth - 1);
  for (let i = 0; i < 40; i++) setTimeout(Object), queueMicrotask(Object);
  debugger;
  later.resolve("program");
  console.log(pattern.lastIndex, timer.hasRef(), Math.random());
}
setTimeout(deep, 0, 40);
"""


def test_a_hover_leaves_timers_jobs_and_random_numbers_alone_and_does_not_copy_them(tmp_path, monkeypatch):
    (tmp_path / "main.js").write_text(BUSY)
    with Driver(tmp_path / "main.js") as driver:
        driver.start()
        twin = Random()
        twin.setstate(driver.debugger.at_stop(lambda paused: paused.execution.agent.host.rng.getstate()))
        number = driver.evaluate(repr(twin.random()))
        assert len({driver.evaluate("Math.random()", is_console) for is_console in (False, False, True, True)}) == 4
        for text in "clearTimeout(timer)", "timer.unref()", "timer.refresh()", "later.reject(1)", "depth = 1":
            with pytest.raises(DebuggerError, match="would change"):
                driver.evaluate(text)
                pytest.fail(text)
        assert driver.evaluate("pattern.test('a') && Date.now() > performance.now() && timer.hasRef()") == "true"
        sizes, end = [], Baseline.end
        monkeypatch.setattr(
            Baseline, "end", lambda self, undoes: (sizes.append(self._epoch.entry_count), end(self, undoes))
        )
        assert driver.evaluate("depth + 1") == "1" and sizes[0] < 40
        assert finish(driver) == f"0 true {number}\nprogram\ntimer\n"


def test_the_slots_that_are_called_incidental_exist():
    for cls, names in INCIDENTAL_SLOTS.items():
        assert set(names) <= {slot.__name__ for slot in slots_of(cls)}
