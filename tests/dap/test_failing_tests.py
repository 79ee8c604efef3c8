"""A debugged test stops at the throw that fails it, and at no throw that it expects."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

LIBRARY = """\
class Expectation {
  constructor(actual) { this.actual = actual; }
  equal(expected) {
    const isSame = this.actual === expected;
    if (!isSame) throw new Error(`expected ${this.actual} to equal ${expected}`);
  }
}
exports.expect = (actual) => new Expectation(actual);
"""
HEAD = """\
const assert = require("node:assert");
const { expect } = require("expectations");
const it = globalThis.it ?? require("node:test");
const shared = new Error("shared");
function raise() {
  throw shared; // @raise
}
it("expects throws", async () => {
  assert.throws(raise);
  await assert.rejects(async () => raise());
  try { assert.ok(false); } catch {}
  console.log("passed");
});
"""
FAILING = """\
it("fails", async () => {
  let total = 1;
  await null;
  total += 1; // @before
  %s // @check
});
it("comes later", () => console.log("later"));
"""
OPTIONS = {"filters": ["uncaught"], "skipFiles": ["**/node_modules/**"]}


@pytest.fixture(autouse=True)
def library(dap):
    dap.write("node_modules/expectations/index.js", LIBRARY)


def shown_frame(dap):
    """The one that an editor selects."""
    with_source = [frame for frame in dap.stack() if "source" in frame]
    return next(frame for frame in with_source if frame["source"].get("presentationHint") != "deemphasize")


@pytest.mark.parametrize(
    "check",
    [
        "assert.strictEqual(total, 3);",
        "expect(total).equal(3);",
        "assert.throws(() => {});",
        "await Promise.reject(new Error('rejected'));",
    ],
)
def test_it_stops_at_the_failing_check_and_steps_back(dap, check):
    stop = dap.run_to(HEAD + FAILING % check, **OPTIONS)
    assert (stop["reason"], stop["description"]) == ("exception", "Paused on a failing test")
    assert dap.marker(shown_frame(dap)) == "check"
    assert "later" not in dap.output()
    assert dap.walk("stepBack", "stepBack") == ["check", "before"]
    assert dap.locals()["total"] == "1"
    assert dap.move("continue")["reason"] == "exception"
    assert dap.finish() == 1
    assert [dap.output().count(text) for text in ("passed\n", "later\n#", "not ok 2 - fails")] == [1, 1, 1]


def test_a_missing_rejection_stops_at_its_await(dap):
    dap.run_to(HEAD + FAILING % "await assert.rejects(async () => {});", **OPTIONS)
    assert dap.marker(shown_frame(dap)) == "check"
    assert dap.move("stepBack")["reason"] == "step"


def test_an_error_that_was_expected_earlier_stops_where_it_is_not(dap):
    dap.run_to(HEAD + FAILING % "raise();", **OPTIONS)
    assert [*map(dap.marker, dap.stack())] == ["raise", "check"]


def test_a_rethrow_does_not_hide_the_assertion(dap):
    text = 'it("a", () => { try {\n assert.ok(false); // @first\n } catch (error) {\n throw error; } });'
    dap.run_to(HEAD + text, **OPTIONS)
    assert dap.marker() == "first"


def test_each_failure_stops_once_and_a_todo_not_at_all(dap):
    text = 'it.todo("t", raise);\nit("a", () => assert.fail()); // @a\nit("b", () => assert.fail()); // @b\n'
    dap.run_to(HEAD + text, **OPTIONS)
    assert (dap.marker(), dap.walk("continue"), dap.finish()) == ("a", ["b"], 1)


def test_without_a_recording_it_shows_the_saved_stack(dap):
    dap.run_to(HEAD + FAILING % "assert.strictEqual(total, 3);", record=False, **OPTIONS)
    assert (dap.marker(), dap.locals()["total"], dap.finish()) == ("check", "2", 1)


def test_with_the_filter_off_it_does_not_stop(dap):
    dap.launch(HEAD + FAILING % "assert.fail();")
    dap.ask("setExceptionBreakpoints", filters=[])
    dap.ask("configurationDone")
    assert dap.exit_code() == 1


def test_a_mocha_test_stops_too(dap):
    results = dap.folder / "results.jsonl"
    settings = {"results": str(results), "exclude": [["comes later"]]}
    launch = {
        "program": str(ROOT / "tests/node_modules/mocha/bin/mocha.js"),
        "args": ["--timeout", "0", "--reporter", str(ROOT / "vscode-extension/mocha-reporter.cjs"), "main.js"],
        "env": {"GLASSJS_TEST": json.dumps(settings)},
    }
    dap.run_to(HEAD + FAILING % "expect(total).equal(3);", **launch, **OPTIONS)
    assert dap.marker(shown_frame(dap)) == "check"
    assert dap.walk("stepBack", "stepBack", "continue")[:2] == ["check", "before"]
    assert dap.finish() == 1
    ends = [event for event in map(json.loads, results.read_text().splitlines()) if event["event"] == "end"]
    assert [(end["path"], end["outcome"]) for end in ends] == [(["expects throws"], "passed"), (["fails"], "failed")]
