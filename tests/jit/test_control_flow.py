"""Loops, branches, handlers and suspended frames come out of the JIT as they went in."""

import pytest

from tests.jit.engines import Engine, same_in_both_tiers


def test_a_hot_loop_at_the_top_level_is_entered_while_it_runs():
    engine = Engine(50)
    assert engine.eval("var total = 0; for (var i = 0; i < 100000; i++) total += i; total") == 4999950000
    assert engine.agent.clock < 2000


def test_labelled_jumps_leave_and_repeat_outer_loops():
    script = """
      var result = 0;
      outer: for (let a = 0; a < 40; a++) {
        middle: for (let b = 0; b < 9; b++) {
          for (let c = 0; ; c++) {
            if (c > b) continue middle;
            if (a % 7 === c && b > 4) continue outer;
            if (a + b + c === 45) break outer;
            if ((a & 1 && b & 2) || c === 3) result += c; else result--;
          }
        }
        result += 1000;
      }
    """
    assert same_in_both_tiers(script) == -61


def test_handlers_run_in_order():
    script = """
      function risky(i) { if (i % 3 === 0) throw i; return i % 5 ? i : null.x; }
      function f(i) { try { return risky(i); } catch (e) { if (e === 30) throw e; return -1; } finally { result++; } }
      var result = 0;
      for (let i = 0; i < 300; i++) try { const value = f(i); result += value; } catch (e) { result += 1000 * e; }
    """
    assert same_in_both_tiers(script) == 54161


def test_a_generator_goes_on_in_the_middle_of_nested_loops():
    script = """
      function* pairs(n) {
        try {
          for (let a = 0; a < n; a++) for (let b = 0; b < a; b++) if ((a + b) % 3) a += (yield () => a * b) ?? 0;
        } finally { result += 0.5; }
      }
      function* all() { yield* pairs(30); yield* pairs(20); }
      var result = 0;
      for (const product of all()) result += product();
      const steps = pairs(1000);
      for (let i = 0; i < 200; i++) result += steps.next(i % 2).value();
      steps.return();
    """
    assert same_in_both_tiers(script) == 486931.5


def test_async_functions_keep_their_order():
    script = """
      const log = [];
      async function inner(i) { if (i % 2) await null; if (i % 7 === 0) throw i; return i; }
      async function* source(name) { for (let i = 0; i < 60; i++) yield await inner(i).catch(() => name); }
      async function drain(name) { for await (const value of source(name)) log.push(value); }
      drain("a"); drain("b");
    """
    assert same_in_both_tiers(script, "log.join()").startswith("a,b,1,1,2,2,")


@pytest.mark.parametrize(
    "body",
    [
        "for (let i = 0; i < 1; i++) " * 30 + "result++;",
        "if (result++ >= 0) {" * 150 + "}" * 150,
        "result = " + " + ".join(["result"] + ["(n & 1)"] * 500),
        "switch (n) {" + "".join(f"case {n}: result += {n};" + "break;" * (n % 3 > 0) for n in range(600)) + "}",
    ],
    ids=["loops", "branches", "sum", "switch"],
)
def test_what_python_finds_hard_to_compile_still_runs(body):
    assert same_in_both_tiers(f"var result = 0; function f(n) {{ {body} }} for (let n = 0; n < 60; n++) f(n);") > 0
