"""Breakpoints in sources and on functions."""

import unicodedata

import pytest

from tests.dap.client import line_of

LOOP = """\
let sum = 0;
for (let i = 1; i <= 6; i++) {
  // a comment @comment

  sum += i; // @add
}
console.log(sum); // @log
"""


def stops(dap, expression):
    """The value of an expression at each stop, from the start to the end."""
    seen = []
    dap.ask("configurationDone")
    while dap.event("stopped", "exited")["event"] == "stopped":
        seen.append(dap.evaluate(expression))
        dap.ask("continue", threadId=1)
    return seen


def test_a_breakpoint_stops_before_its_statement(dap):
    dap.launch(LOOP)
    [set_one] = dap.break_at("log")
    assert set_one["verified"] and "message" not in set_one
    stop = dap.start()
    assert (stop["reason"], stop["hitBreakpointIds"], dap.output()) == ("breakpoint", [set_one["id"]], "")
    top = dap.top()
    assert (top["line"], top["column"], top["endColumn"]) == (line_of(dap.program, "log"), 1, 18)
    assert (dap.finish(), dap.output()) == (0, "21\n")


def test_one_on_a_comment_moves_and_says_so(dap):
    dap.launch(LOOP)
    [moved] = dap.break_at("comment")
    assert moved["line"] == line_of(dap.program, "add") and "Moved" in moved["message"]
    [past] = dap.ask("setBreakpoints", source={"path": str(dap.program)}, breakpoints=[{"line": 99}])["breakpoints"]
    assert not past["verified"] and "no statement" in past["message"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"condition": "i % 2 === 0"}, "246"),
        ({"hitCondition": "3"}, "3"),
        ({"hitCondition": ">= 5"}, "56"),
        ({"hitCondition": "% 3"}, "36"),
        ({"condition": "[2, 4, 6].includes(i)", "hitCondition": "> 1"}, "46"),
    ],
)
def test_conditions_and_hit_counts(dap, options, expected):
    dap.launch(LOOP)
    dap.break_at("add", **options)
    assert "".join(stops(dap, "i")) == expected


def test_a_failing_condition_stops_and_says_why_and_a_bad_hit_count_is_refused(dap):
    dap.launch(LOOP)
    assert not dap.break_at("add", hitCondition="often")[0]["verified"]
    dap.break_at("add", condition="missing > 1")
    dap.start()
    assert "missing is not defined" in dap.output("console")
    dap.break_at("add", condition="sum = 100")
    dap.move("continue")
    assert "would change" in dap.output("console") and dap.evaluate("sum") == "1"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"condition": "i >"}, "The condition does not parse: "),
        ({"hitCondition": "> x"}, "A hit count is a number"),
        ({"logMessage": "{i} {sum +}"}, "{sum +} in the log message does not parse: "),
        ({"logMessage": "sum is {sum"}, "{ with no }"),
    ],
)
def test_what_does_not_parse_is_not_verified_and_says_why(dap, options, words):
    dap.launch(LOOP)
    [refused] = dap.break_at("add", **options)
    [function] = dap.ask("setFunctionBreakpoints", breakpoints=[{"name": "f", **options}])["breakpoints"]
    assert not refused["verified"] and words in refused["message"] and words in function["message"]
    assert stops(dap, "i") == []


def test_an_exception_filter_whose_condition_does_not_parse_says_why(dap):
    dap.launch("try { throw 1; } catch {}")
    options = [{"filterId": "caught", "condition": "error ="}, {"filterId": "uncaught", "condition": "error"}]
    bad, good = dap.ask("setExceptionBreakpoints", filters=[], filterOptions=options)["breakpoints"]
    assert (bad["verified"], good["verified"]) == (False, True) and "does not parse" in bad["message"]
    dap.ask("configurationDone")
    assert dap.exit_code() == 0


def test_a_condition_may_use_what_only_its_frame_has(dap):
    dap.launch(
        "new (class extends Object { #n = 1; constructor() { super(); () => super.x + new.target;\n0; // @in\n} })"
    )
    condition = "this.#n === 1 && new.target && super.toString && arguments.length === 0"
    assert dap.break_at("in", condition=condition)[0]["verified"]
    assert dap.start()["reason"] == "breakpoint"


def test_a_log_point_prints_and_goes_on(dap):
    dap.launch(LOOP)
    dap.break_at("add", condition="i > 4", logMessage="i is {i}: {[sum, 'x']} { {a: i}.a } {'text'}")
    assert stops(dap, "i") == []
    assert dap.output("console") == "i is 5: (2) [10, 'x'] 5 text\ni is 6: (2) [15, 'x'] 6 text\n"


def test_columns_count_utf16_units_after_a_bom_and_crlf(dap):
    line = 'const s = "é😀"; const t = [1, 2].map((n) => n * 2); console.log(t);'
    dap.launch(f"\ufeff// first\r\n{line}\r\n")
    source = {"path": str(dap.program)}
    columns = [each["column"] for each in dap.ask("breakpointLocations", source=source, line=2)["breakpoints"]]
    assert columns == [1, *(line.index(start) + 2 for start in ("const t", "map", "n * 2", "console", "log"))]
    dap.ask("setBreakpoints", source=source, breakpoints=[{"line": 2, "column": columns[3]}])
    dap.start()
    assert (dap.top()["column"], dap.locals()) == (columns[3], {"n": "1"})


def test_a_breakpoint_on_a_later_line_of_a_statement_stops_at_its_call(dap):
    dap.run_to("const a = [1]\n  .concat(2)\n  .reverse(); // @reverse\n", "reverse")
    assert dap.marker() == "reverse"


def test_function_breakpoints_stop_once_for_each_call(dap):
    dap.launch("""
        function drain(n) { while (n > 0) n--; }
        class Cart { total() { return 1; } }
        const other = { total() { return 2; } };
        drain(3); other.total(); new Cart().total(); require("./late.js")();
    """)
    dap.write("late.js", "module.exports = function late() { return 3; };")
    asked = [{"name": name} for name in ("drain", "Cart.total", "late")]
    answer = dap.ask("setFunctionBreakpoints", breakpoints=asked)["breakpoints"]
    assert [each["verified"] for each in answer] == [True, True, False]
    assert dap.start()["reason"] == "function breakpoint"
    names = [dap.top()["name"], *(dap.move("continue") and dap.top()["name"] for _ in range(2))]
    assert names == ["drain", "Cart.total", "late"]
    changed = dap.event("breakpoint")["body"]["breakpoint"]
    assert (changed["id"], changed["verified"]) == (answer[2]["id"], True)
    assert dap.finish() == 0


def test_a_breakpoint_binds_in_a_module_that_is_loaded_later(dap):
    dap.launch("setTimeout(async () => (await import('./late.mjs')).f(7), 1);")
    late = dap.write("late.mjs", "export function f(n) {\n  return n; // @inside\n}\n")
    assert "not loaded" in dap.break_at("inside", path=late)[0]["message"]
    dap.start()
    assert (dap.top()["source"]["path"], dap.locals()) == (str(late), {"n": "7"})


def test_a_breakpoint_binds_in_a_file_that_does_not_exist_yet(dap):
    dap.launch("require('fs').writeFileSync('made.js', 'const a = 1;'); require('./made.js');")
    source = {"path": str(dap.folder / "made.js")}
    assert not dap.ask("setBreakpoints", source=source, breakpoints=[{"line": 1}])["breakpoints"][0]["verified"]
    dap.start()
    assert dap.top()["source"]["name"] == "made.js" and dap.event("breakpoint")["body"]["breakpoint"]["verified"]


def test_breakpoints_change_while_the_program_runs(dap):
    dap.launch("let go = true;\nconsole.log('running');\nwhile (go) {\n  Math.abs(1); // @spin\n}\n")
    dap.ask("configurationDone")
    dap.event("output")
    dap.break_at("spin")
    dap.stopped()
    dap.break_at()
    dap.evaluate("go = false")
    assert dap.finish() == 0


def test_a_path_may_be_spelt_in_any_way(dap):
    real = dap.write("код é/主.js", LOOP)
    (dap.folder / "link").symlink_to(real.parent)
    dap.launch("require('./код é/主.js');")
    spelling = dap.folder / "link" / ".." / "link" / "主.js"
    dap.break_at("log", path=spelling)
    dap.start()
    assert dap.top()["source"]["path"] == str(dap.folder / "link" / "主.js")
    decomposed = {"path": unicodedata.normalize("NFD", str(real))}
    assert dap.ask("setBreakpoints", source=decomposed, breakpoints=[{"line": 1}])["breakpoints"][0]["verified"]


def test_a_debugger_statement_stops_also_in_eval_code_whose_source_is_served(dap):
    code = "const inner = 2;\\ndebugger;\\ninner;"
    assert dap.run_to(f"function f(outer) {{ eval('{code}' + '+outer'); }}\nf(1);")["reason"] == "breakpoint"
    top = dap.top()
    assert top["line"] == 2 and "path" not in top["source"]
    reference = top["source"]["sourceReference"]
    assert dap.ask("source", sourceReference=reference)["content"] == "const inner = 2;\ndebugger;\ninner;+outer"
    assert dap.evaluate("inner + outer") == "3"
    assert [each["name"] for each in dap.ask("loadedSources")["sources"]] == ["main.js", top["source"]["name"]]
    dap.ask("setBreakpoints", source=top["source"], breakpoints=[{"line": 3}])
    assert dap.move("continue") and dap.top()["line"] == 3
