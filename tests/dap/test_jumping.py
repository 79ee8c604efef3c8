"""Jump to cursor, and restarting a frame."""

import pytest

from tests.dap.client import line_of

PROGRAM = """\
function f(list) {
  let n = 0; // @start
  n += 1; // @again
  console.log("n", n); // @print
  const skipped = 5, kept = () => skipped;
  console.log(skipped, kept); // @late
  { let inner = 1;
    n += inner; // @block
  }
  for (const item of list)
    n += item; // @of
  for (var key in list)
    n++; // @in
  try {
    n++; // @try
  } finally {
    n++; // @finally
  }
  return n; // @end
}
f([1]); // @outside
"""


def target(dap, marker):
    line = line_of(dap.program, marker)
    return dap.ask("gotoTargets", source={"path": str(dap.program)}, line=line)["targets"][0]["id"]


def jump(dap, marker):
    assert dap.move("goto", targetId=target(dap, marker))["reason"] == "goto"
    assert dap.marker() == marker


def test_back_and_forward_and_it_stays_in_the_past(dap):
    dap.run_to(PROGRAM, "print")
    jump(dap, "again")
    assert (dap.walk("next"), dap.locals()["n"]) == (["print"], "2")
    jump(dap, "late")
    dap.break_at("end")
    assert (dap.walk("continue"), dap.output()) == (["end"], "undefined undefined\n")
    assert (dap.walk("reverseContinue", "continue"), dap.locals()["n"]) == (["outside", "end"], "7")
    assert dap.output() == "undefined undefined\n"


@pytest.mark.parametrize(
    ("start", "goal", "reason"),
    [
        ("print", "block", "scope"),
        ("print", "of", "handler"),
        ("print", "try", "handler"),
        ("print", "in", "state"),
        ("print", "finally", "state"),
        ("of", "end", "clean-up"),
        ("try", "end", "clean-up"),
    ],
)
def test_a_jump_that_does_not_fit_is_refused_with_the_reason(dap, start, goal, reason):
    dap.run_to(PROGRAM, start)
    assert reason in dap.refusal("goto", threadId=1, targetId=target(dap, goal))
    assert dap.marker() == start and dap.finish() == 0


def test_out_of_a_block_but_not_out_of_the_function(dap):
    dap.run_to(PROGRAM, "block")
    source = {"path": str(dap.program)}
    assert "function" in dap.refusal("gotoTargets", source=source, line=line_of(dap.program, "outside"))
    jump(dap, "end")
    assert dap.locals()["n"] == "1"


def test_a_jump_from_an_exception_drops_the_throw(dap):
    dap.run_to("null.x;\nconsole.log('on'); // @on\ndebugger;", filters=["uncaught"])
    jump(dap, "on")
    dap.move("continue")
    assert dap.walk("reverseContinue", "continue") == ["null.x;", "debugger;"]
    assert (dap.finish(), dap.output()) == (0, "on\n")


def test_a_restarted_frame_runs_again_with_its_arguments(dap):
    dap.run_to(
        """
        let calls = 0;
        function inner() {
          return 1; // @inner
        }
        function outer(n) {
          n += ++calls; // @first
          return inner() + n;
        }
        console.log(outer(10));
        """,
        "inner",
    )
    stack = dap.stack()
    assert [frame["canRestart"] for frame in stack] == [True, True, False]
    assert "top level" in dap.refusal("restartFrame", frameId=stack[2]["id"])
    dap.ask("restartFrame", frameId=stack[1]["id"])
    assert (dap.stopped()["reason"], dap.marker(), dap.locals()) == ("restart", "first", {"n": "10"})
    dap.break_at()
    assert (dap.finish(), dap.output()) == (0, "13\n")
