"""Reverse execution."""

import random
from pathlib import Path

import pytest

PROGRAM = """\
function square(n) {
  const product = n * n; // @product
  return product; // @return
}
const list = []; // @first
for (let i = 1; i <= 3; i++) // @head
  list.push(square(i)); // @push
list.reverse(); // @reverse
console.log(list); // @log
"""


def test_back_by_statement_passes_over_calls_and_leaves_by_the_caller(dap):
    dap.run_to(PROGRAM, "log")
    assert (dap.walk("stepBack"), dap.evaluate("list")) == (["reverse"], "(3) [1, 4, 9]")
    assert (dap.walk("stepBack", "stepBack", "stepBack"), dap.evaluate("list")) == (
        ["head", "head", "push"],
        "(2) [1, 4]",
    )
    dap.break_at("return")
    dap.move("continue")
    assert dap.walk("stepBack", "stepBack") == ["product", "push"]


def test_a_step_back_undoes_the_step_before_it(dap):
    dap.run_to(PROGRAM, "first")
    forward = dap.walk("next", "next", "next", "stepIn", "next", "stepOut", "next")
    assert dap.walk(*["stepBack"] * 7) == [*forward[-2::-1], "first"]


def test_back_by_instruction_restores_the_registers(dap):
    dap.run_to(PROGRAM, "return")
    after = dap.scope("Registers"), int(dap.scope("Frame")["instructions executed"])
    dap.move("stepBack", granularity="instruction")
    assert dap.scope("Registers") == after[0] | {"r2:product": "<uninitialized>"}
    assert int(dap.scope("Frame")["instructions executed"]) == after[1] - 1


def test_reverse_continue_finds_each_earlier_hit_and_then_the_start(dap):
    dap.run_to(PROGRAM, "log")
    dap.break_at("product", condition="n !== 2")
    for n in "31":
        assert (dap.move("reverseContinue")["reason"], dap.locals()["n"]) == ("breakpoint", n)
    assert (dap.move("reverseContinue")["reason"], dap.marker()) == ("entry", "first")
    assert dap.walk("stepBack", "continue") == ["first", "product"]


def test_hit_counts_and_log_points_follow_the_clock(dap):
    dap.launch(PROGRAM)
    asked = [{"line": 2, "hitCondition": "2"}, {"line": 3, "logMessage": "{n}"}, {"line": 9}]
    dap.ask("setBreakpoints", source={"path": str(dap.program)}, breakpoints=asked)
    dap.start()
    assert (dap.walk("continue", "reverseContinue"), dap.locals()["n"]) == (["log", "product"], "2")
    assert (dap.walk("reverseContinue", "continue"), dap.locals()["n"]) == (["first", "product"], "2")
    assert dap.walk("continue") == ["log"] and dap.output("console") == "1\n2\n3\n"


WORLD = """\
const fs = require("fs");
const seen = []; // @first
seen.push(Math.random(), Date.now(), performance.now(), fs.readFileSync("input.txt", "utf8"));
fs.appendFileSync("output.txt", "x");
console.log("printed");
const weak = new WeakRef({});
setTimeout(() => seen.push("b", Math.random(), Date.now(), !weak.deref()), 2);
setTimeout(() => seen.push("a", require("./late.js")), 1);
setTimeout(() => {
  console.log("end"); // @end
}, 5) && seen;
"""


def test_the_past_is_exact_and_the_world_sees_it_once(dap):
    dap.write("input.txt", "before")
    dap.write("late.js", "module.exports = Math.random();")
    dap.run_to(WORLD.replace('"end"', '"end", seen.length'), "end")
    first = dap.evaluate("JSON.stringify(seen)")
    dap.write("input.txt", "after")
    dap.write("late.js", "broken (")
    assert dap.move("reverseContinue")["reason"] == "entry"
    dap.evaluate("Math.random() + Date.now()")
    assert (dap.walk("continue"), dap.evaluate("JSON.stringify(seen)")) == (["end"], first)
    assert (dap.finish(), dap.output(), (dap.folder / "output.txt").read_text()) == (0, "printed\nend 10\n", "x")


def test_a_change_starts_a_new_future_and_stays_in_the_past(dap):
    dap.run_to(PROGRAM + "debugger; // @end\n")
    dap.break_at("reverse")
    dap.move("reverseContinue")
    dap.ask("setVariable", variablesReference=dap.result("list")["variablesReference"], name="0", value="Math.random()")
    dap.evaluate("list.push(Date.now()), console.log('typed')")
    changed = dap.evaluate("list.toReversed().join()")
    dap.break_at()
    assert (dap.walk("continue"), dap.evaluate("list.join()")) == (["end"], changed)
    assert (dap.walk("reverseContinue", "continue"), dap.evaluate("list.join()")) == (["first", "end"], changed)
    assert [line[:6] for line in dap.output().splitlines()[:2]] == ["[ 9, 4", "typed"]
    assert dap.output().count("typed") == 1 and dap.output().count("[") == 2


def test_back_inside_the_callback_of_a_built_in_and_across_await(dap):
    dap.run_to(
        """
        async function work(name) {
          const sorted = [2, 1].sort((a, b) => { // @sort
            const difference = a - b; // @difference
            return difference; // @compare
          });
          await 0; // @await
          name; // @resumed
        }
        work("one"); work("two");
        setTimeout(() => {
          0; // @timer
        });
        """,
        "compare",
    )
    assert dap.walk("stepBack", "stepBack") == ["difference", "sort"]
    dap.break_at("resumed")
    assert (dap.walk("continue", "stepBack"), dap.locals()["name"]) == (["resumed", "await"], "'one'")
    dap.break_at("timer")
    dap.move("continue")
    assert (dap.walk("stepBack"), dap.locals()["name"]) == (["}"], "'two'")


def test_back_over_a_long_call(dap):
    program = """
        function busy() { const kept = []; for (let i = 0; i < 1e5; i++) kept[i % 100] = { i }; return kept; }
        let kept = null;
        kept = busy(); // @call
        kept; // @after
    """
    dap.run_to(program, "after")
    assert (dap.walk("stepBack"), dap.evaluate("kept")) == (["call"], "null")
    assert (dap.walk("next"), dap.evaluate("kept[99].i")) == (["after"], "99999")


def test_a_long_way_back_reports_progress_and_can_be_cancelled(dap):
    dap.run_to("let n = 0;\nwhile (n < 5e5)\n  n++; // @count\nn; // @end\n", "end")
    dap.break_at("count", condition="n < 0")
    dap.ask("reverseContinue", threadId=1)
    dap.ask("cancel", progressId=dap.event("progressStart")["body"]["progressId"])
    assert dap.stopped()["reason"] == "pause" and dap.event("progressEnd")
    dap.break_at("end")
    assert (dap.walk("continue"), dap.evaluate("n")) == (["end"], "500000")


def test_with_no_recording_going_back_is_refused(dap):
    dap.run_to(PROGRAM, "log", record=False)
    assert dap.event("capabilities")["body"]["capabilities"] == {"supportsStepBack": False}
    assert "not being recorded" in dap.refusal("stepBack", threadId=1)
    assert dap.finish() == 0


def test_steps_back_through_compiled_callers_and_callbacks_show_what_the_steps_forward_showed(dap):
    text = Path(__file__).parents[1].joinpath("debug/programs/hot_callbacks.js").read_text()
    dap.run_to(
        text.replace("// stop", "").replace("return results.join", "if (n === 9) debugger;\nreturn results.join")
    )
    rng, seen = random.Random(1), []
    for _ in range(30):
        seen.append((dap.ask("stackTrace", threadId=1)["stackFrames"][0]["line"], dap.evaluate("total", "hover")))
        dap.move(rng.choice(("stepIn", "stepIn", "next")))
    for state in reversed(seen):
        dap.move("stepBack")
        assert (dap.ask("stackTrace", threadId=1)["stackFrames"][0]["line"], dap.evaluate("total", "hover")) == state
    assert len({*seen}) > 10


WITH_IO = """\
const fs = require("fs"), seen = new Map();
function churn(text) { let sum = 0; for (let i = 0; i < 3000; i++) sum = (sum * 31 + text.length) % 1009; return sum; }
async function work(name) {
  for (let round = 0; round < 4; round++) {
    await fs.promises.appendFile(name, `${Math.random()}\\n`);
    seen.set(name + round, [churn(await fs.promises.readFile(name, "utf8")), Date.now()]);
    await new Promise((resolve) => setTimeout(resolve, round));
    console.log(name, round); // @round
  }
}
Promise.all([work("a"), work("b")]);
"""


@pytest.mark.parametrize("seed", range(2))
def test_a_seeded_walk_through_asynchronous_io_meets_the_same_states_and_repeats_no_effect(dap, seed):
    dap.run_to(WITH_IO, "round")
    rng, states, at = random.Random(seed), {}, 0
    while True:
        state = dap.locals(), dap.evaluate("JSON.stringify([...seen])", "hover"), dap.scope("Frame")
        assert states.setdefault(at, state) == state
        if at == 7:
            break
        is_back = at > 0 and rng.random() < 0.35
        dap.move("reverseContinue" if is_back else "continue")
        at += -1 if is_back else 1
    assert dap.finish() == 0 and sorted(dap.output().splitlines()) == [f"{x} {n}" for x in "ab" for n in range(4)]
    assert [(dap.folder / name).read_text().count("\n") for name in "ab"] == [4, 4]
