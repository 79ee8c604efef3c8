"""Saving a debug run, and launching a .gjr file."""

import shutil

import pytest

import glassjs
from glassjs.recording.contents import Recording
from tests.dap.client import line_of
from tests.recording.replaying import record, replay

SHOP = """\
const fs = require("fs");
function total(prices) {
  let sum = 0; // @start
  for (const price of prices) {
    sum += price; // @add
  }
  return sum; // @end
}
const prices = JSON.parse(fs.readFileSync(__dirname + "/prices.json", "utf8"));
console.log("first", Math.random());
const sum = total(prices);
fs.writeFileSync(__dirname + "/receipt.txt", `${sum}`);
console.log(sum, Date.now()); // @last
"""


@pytest.fixture
def recorded(dap):
    """A recording whose folder is gone, and the output of its run."""
    dap.write("gone/prices.json", "[3, 4]")
    run = record(str(dap.write("gone/shop.js", SHOP)), dap.folder / "shop.gjr")
    shutil.rmtree(dap.folder / "gone")
    return run.text


def launch_recording(dap, name="shop.gjr", **options):
    dap.ask("initialize", adapterID="glassjs")
    dap.ask("launch", program=str(dap.folder / name), **options)


def test_a_recording_is_debugged_with_no_source_present(dap, recorded):
    launch_recording(dap, stopOnEntry=True)
    assert dap.start()["reason"] == "entry"
    source = dap.top()["source"]
    assert "path" not in source and dap.ask("source", sourceReference=source["sourceReference"])["content"] == SHOP
    dap.ask("setBreakpoints", source=source, breakpoints=[{"line": 5}, {"line": 13}])
    assert [dap.move("continue") and dap.evaluate("sum") for _ in range(3)] == ["0", "3", "7"]
    assert dap.evaluate(".why sum") and "shop.js:5" in dap.output("console")
    assert dap.move("reverseContinue") and dap.locals()["price"] == "4"
    assert dap.evaluate("prices.map((each) => each * 2)") == "(2) [6, 8]"
    for change in "sum = 1", "require('fs').writeFileSync('made', '')":
        assert "a recorded run cannot be changed" in dap.failure_of(change)
    assert "the recording has no answer" in dap.failure_of("require('fs').statSync('.')")
    dap.ask("setBreakpoints", source=source, breakpoints=[])
    assert (dap.finish(), dap.output(), dap.output("stderr")) == (0, recorded, "")
    assert sorted(path.name for path in dap.folder.iterdir()) == ["adapter.stderr", "shop.gjr"]


@pytest.mark.parametrize("is_early", [True, False])
def test_a_copy_of_a_source_in_another_folder_takes_breakpoints(dap, recorded, is_early):
    copy = dap.write("laptop/shop.js", SHOP.replace("\n", "\r\n"))
    dap.ask("initialize", adapterID="glassjs")
    steps = [lambda: dap.break_at("end", path=copy), lambda: dap.ask("launch", program=str(dap.folder / "shop.gjr"))]
    for step in steps if is_early else steps[::-1]:
        step()
    dap.start()
    assert (dap.top()["source"]["path"], dap.marker(), dap.evaluate("sum")) == (str(copy), "end", "7")


def test_bad_files_and_options_are_refused(dap, recorded):
    dap.ask("initialize", adapterID="glassjs")
    assert "is not a glassjs recording" in dap.refusal("launch", program=str(dap.write("bad.gjr", "1")))
    assert '"args" cannot be used' in dap.refusal("launch", program=str(dap.folder / "shop.gjr"), args=["a"])


def test_a_debug_run_is_saved_without_what_the_debugger_did(dap):
    dap.write("prices.json", "[3, 4]")
    dap.run_to(SHOP, "last", env={"UNREAD": "secret"})
    dap.move("stepBack")
    dap.evaluate("console.log('typed', Date.now(), process.env.UNREAD)")
    assert "Saved the run so far" in dap.evaluate(".save so far.gjr")
    assert "is not a recording" in dap.failure_of(".save prices.json")
    dap.move("continue")
    assert dap.finish() == 0
    dap.ask("evaluate", expression=".save whole.gjr", context="repl")
    first, _, last = dap.output().splitlines(keepends=True)
    whole, so_far = replay(dap.folder / "whole.gjr"), replay(dap.folder / "so far.gjr")
    assert (whole.text, whole.notes) == (first + last, [])
    assert (so_far.text, "saved before" in so_far.notes[0]) == (first, True)
    assert "secret" not in Recording.read(str(dap.folder / "whole.gjr")).constants.values()


def test_a_changed_run_is_saved_up_to_the_change_and_its_end_is_a_pause(dap):
    dap.write("prices.json", "[3, 4]")
    dap.run_to(SHOP, "end")
    dap.evaluate("sum = 100")
    assert dap.finish() == 0
    assert "before the first change" in dap.ask("glassjs/saveRecording", path=str(dap.folder / "a.gjr"))["message"]
    dap.ask("restart", arguments={"program": str(dap.folder / "a.gjr")})
    assert "last event" in dap.stopped()["text"]
    assert dap.move("continue") and dap.evaluate("sum") == "7"
    assert "no more" in dap.move("continue")["text"]
    dap.move("reverseContinue")
    assert dap.top()["line"] == line_of(dap.program, "end")


def test_a_failure_in_a_context_is_debugged_without_python(dap):
    rules = "function tax(order) {\n  const rate = rateOf(order.country);\n  return order.net * rate.value;\n}"
    with glassjs.Context(record=dap.folder / "c.gjr") as context:
        context.globals["rateOf"] = {"de": {"value": 0.19}}.get
        context.eval(rules, "rules.js")
        context.call("tax", {"country": "de", "net": 100})
        with pytest.raises(glassjs.JSError):
            context.call("tax", {"country": "xx", "net": 5})
    launch_recording(dap, "c.gjr")
    dap.ask("setExceptionBreakpoints", filters=["uncaught"])
    assert dap.start()["reason"] == "exception"
    assert (dap.top()["line"], dap.locals()["rate"], dap.evaluate("order.country")) == (3, "null", "'xx'")
    assert dap.evaluate(".why rate") and "rules.js:2" in dap.output("console")
    assert dap.evaluate(".why order.country") and "made by the Python program, as order" in dap.output("console")
    assert "cannot be changed" in dap.failure_of("rateOf('de')")
    dap.ask("setBreakpoints", source=dap.top()["source"], breakpoints=[{"line": 3}])
    assert [dap.move("reverseContinue") and dap.evaluate("order.net") for _ in range(2)] == ["5", "100"]
    dap.ask("setBreakpoints", source=dap.top()["source"], breakpoints=[])
    dap.ask("setExceptionBreakpoints", filters=[])
    assert (dap.finish(), dap.output("stderr")) == (0, "")


@pytest.mark.parametrize("no_debug", [False, True])
def test_a_run_is_saved_when_it_ends(dap, no_debug):
    dap.launch("console.log(Math.random()); process.exit(3);", saveRecording="last.gjr", noDebug=no_debug)
    dap.ask("configurationDone")
    assert dap.exit_code() == 3
    assert replay(dap.folder / "last.gjr").text == dap.output()


def test_a_replay_shows_local_sources(dap, recorded):
    copy = dap.write("here/shop.js", SHOP)
    launch_recording(dap, runToEnd=True, localSources=[str(copy), str(dap.folder / "missing.js")])
    assert dap.start()["description"] == "Paused at the end of the run"
    assert [row["source"]["path"] for row in dap.ask("glassjs/events")["rows"]] == [str(copy)] * 2
