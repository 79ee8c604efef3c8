"""An attached debugger goes back through calls in both directions, and Python's functions run only once."""

import pytest

from tests.dap.hosting import Host
from tests.recording.replaying import replay

RULES = """\
var calls = 0, last;
function total(cart) {
  const receipt = (last = { sum: 0, luck: Math.random() }); // @start
  calls++;
  for (const item of cart) {
    receipt.sum += price(item, receipt, (n) => {
      const doubled = 2 * n; // @double
      return doubled; // @inner
    }); // @add
  }
  console.log("total", receipt.sum);
  return receipt; // @end
}
"""
SHOP = """
    ctx = glassjs.Context({options})
    kept = []
    def price(sku, receipt, double):
        print("price", sku)
        kept.append(receipt)
        return double(len(sku))
    ctx.globals.update(price=price, old={{"from": "before"}})
    ctx.run_file("rules.js")
    total, old = ctx.globals["total"], ctx.globals["old"]
    listen(ctx)
    for line in sys.stdin:
        old["touched"] = [old]
        receipt = total(["a", "bc"])
        print(receipt["sum"], receipt == kept[-1] == ctx.globals["last"], ctx.globals["calls"])
    ctx.close()
"""


def one_run(number):
    return ["price a", "price bc", "total 6", f"6 True {number}"]


@pytest.fixture
def start(tmp_path):
    hosts = []
    (tmp_path / "rules.js").write_text(RULES)

    def start(*markers, options="", **attach):
        hosts.append(host := Host(tmp_path, SHOP.format(options=options)))
        dap = host.attach(**attach)
        dap.program = tmp_path / "rules.js"
        dap.break_at(*markers)
        dap.ask("configurationDone")
        host.go_on()
        dap.stopped()
        return host, dap

    yield start
    for host in hosts:
        host.process.kill()


def leave(host, dap):
    dap.ask("disconnect")
    return host.finish()


@pytest.mark.parametrize("options", ["", "timeout=60, memory_limit=10**8, instruction_limit=10**6"])
def test_back_over_calls_into_python_and_into_an_earlier_call(start, options):
    host, dap = start("end", options=options)
    luck = dap.evaluate("receipt.luck")
    host.go_on()
    assert dap.move("continue") and dap.evaluate("calls") == "2"
    dap.break_at("inner", "end")
    seen = [dap.move("reverseContinue") and (dap.marker(), dap.evaluate("[calls, last.sum].join()")) for _ in range(3)]
    assert seen == [("inner", "'2,2'"), ("inner", "'2,0'"), ("end", "'1,6'")]
    assert dap.evaluate("receipt.luck") == luck
    assert "past of a Python program cannot be changed" in dap.failure_of("calls = 7")
    dap.break_at("end")
    assert dap.move("continue") and dap.evaluate("calls") == "2"
    assert dap.evaluate("old.touched[0] === old") == "true"
    assert leave(host, dap) == one_run(1) + one_run(2)


def test_back_out_of_a_python_function_that_is_still_running(start):
    host, dap = start("inner")
    assert dap.walk("stepBack", "next", "stepBack") == ["double", "inner", "double"]
    dap.break_at("start")
    assert dap.walk("reverseContinue") == ["start"]
    dap.break_at("end")
    assert dap.walk("continue") == ["end"]
    assert leave(host, dap) == one_run(1)


def test_the_host_goes_on_from_the_present_when_the_client_leaves_in_the_past(start):
    host, dap = start("end")
    dap.break_at("start")
    dap.move("reverseContinue")
    host.go_on()
    assert leave(host, dap) == one_run(1) + one_run(2)


def test_questions_are_answered_in_the_present_and_in_the_past(start):
    host, dap = start("end")
    dap.evaluate(".writes receipt.sum")
    in_present = dap.output("console")
    dap.move("stepBack")
    dap.evaluate(".writes receipt.sum")
    assert in_present.count("rules.js:") == 3 and dap.output("console").count("rules.js:") == 6
    assert dap.walk("next") == ["end"]
    assert leave(host, dap) == one_run(1)


def test_after_a_change_the_history_starts_at_the_next_call(start):
    host, dap = start("end")
    dap.evaluate("calls = 10")
    assert "Nothing has been recorded" in dap.refusal("stepBack", threadId=1)
    host.go_on()
    dap.move("continue")
    dap.break_at("start")
    assert dap.move("reverseContinue") and dap.evaluate("calls") == "10"
    assert leave(host, dap) == one_run(10) + one_run(11)


def test_a_context_that_records_to_a_file_can_be_debugged_meanwhile(start, tmp_path):
    host, dap = start("end", options="record='c.gjr'")
    dap.evaluate("Date.now(), receipt.sum")
    assert dap.walk("stepBack", "next")[-1] == "end"
    assert leave(host, dap) == one_run(1)
    replayed = replay(tmp_path / "c.gjr")
    assert (replayed.text, replayed.notes) == ("total 6\n", [])


def test_recording_can_be_turned_off(start):
    host, dap = start("end", record=False)
    assert "cannot go back" in dap.refusal("stepBack", threadId=1)
    assert leave(host, dap) == one_run(1)


def test_a_data_breakpoint_stops_in_the_past_and_one_that_is_set_there_lasts_into_the_present(start):
    _, dap = start("end")
    dap.break_at()
    dap.watch(dap.result("receipt")["variablesReference"], "sum")
    texts = [dap.move("reverseContinue")["description"] for _ in range(3)]
    assert texts == [f"receipt.sum {text}" for text in ("changed from 2 to 6", "changed from 0 to 2", "was set to 0")]
    dap.move("continue")
    dap.watch(dap.result("receipt")["variablesReference"], "sum", hitCondition="2")
    dap.break_at("end")
    assert dap.walk("continue") == ["end"]
    dap.evaluate("Promise.resolve().then(() => { receipt.sum = 7; })")
    dap.break_at()
    assert dap.move("continue")["description"] == "receipt.sum changed from 6 to 7"
