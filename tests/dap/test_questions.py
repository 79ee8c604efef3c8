"""Questions about the past, as console commands and as custom requests."""

import pytest

from tests.dap.client import line_of

INVOICE = """\
const rates = { EUR: 2 };
function rateOf(code) {
  return rates[code]; // @lookup
}
const orders = [];
function add(cost, code) {
  orders.push({ cost, rate: rateOf(code) }); // @add
}
add(1, "EUR"); add(2, "GBP"); add(3, "EUR");
try { JSON.parse("{"); } catch {} // @throw
let total = 0; // @zero
for (const order of orders) {
  total += order.cost * order.rate; // @sum
}
console.log("total", total); // @print
const box = { orders, when: Date.now() };
debugger; // @end
console.log("done", box.orders.length);
"""


@pytest.fixture
def invoice(dap):
    dap.run_to(INVOICE)
    return dap


def rows(dap, question, **arguments):
    return dap.ask(f"glassjs/{question}", **arguments)["rows"]


def at_line(dap, marker):
    return {"source": {"path": str(dap.program)}, "line": line_of(dap.program, marker)}


def go_to(dap, row):
    dap.ask("glassjs/goTo", time=row["time"])
    assert dap.stopped()["reason"] == "goto"
    return dap.marker()


def test_why_follows_a_nan_to_the_missing_property_and_leads_there(invoice):
    found = rows(invoice, "why", expression="total", token="t")
    assert (found[-1]["kind"], invoice.marker(found[-1]), found[-1]["value"]) == ("missing", "lookup", "undefined")
    assert [each["body"]["row"] for each in invoice.log if each.get("event") == "glassjs/row"] == found
    assert go_to(invoice, found[-1]) == "lookup"
    assert invoice.locals() == {"code": "'GBP'"}
    [code] = [each for each in found[-1]["operands"] if each["name"] == "code"]
    assert rows(invoice, "why", operand=code["operand"])[-1]["kind"] == "literal"


def test_asking_keeps_frames_and_references_and_repeats_no_effect(invoice):
    frame, box = invoice.top()["id"], invoice.result("box")["variablesReference"]
    orders = invoice.members(box)["orders"]["variablesReference"]
    before = invoice.values(box), invoice.values(orders), invoice.scope("Frame")
    second = invoice.members(orders)["1"]["variablesReference"]
    assert invoice.marker(rows(invoice, "why", variablesReference=second, name="rate")[-1]) == "lookup"
    for command in ".writes total", ".hits 3", ".calls", ".counts", ".log 13 {Date.now()} {orders.pop()}":
        invoice.evaluate(command)
    assert (invoice.values(box), invoice.values(orders), invoice.scope("Frame")) == before
    invoice.ask("setVariable", variablesReference=orders, name="length", value="1")
    assert invoice.top()["id"] == frame
    assert (invoice.finish(), invoice.output()) == (0, "total NaN\ndone 1\n")


def test_writes_and_passes_come_in_pages(invoice):
    first = invoice.ask("glassjs/writes", expression="total", count=2)
    rest = invoice.ask("glassjs/writes", expression="total", after=first["rows"][-1]["time"])
    assert (first["hasMore"], rest["hasMore"]) == (True, False)
    written = [(invoice.marker(row), row["value"]) for row in first["rows"] + rest["rows"]]
    assert written == [("zero", "0"), ("sum", "2"), ("sum", "NaN"), ("sum", "NaN")]
    passes = rows(invoice, "hits", **at_line(invoice, "add"), logMessage="{cost}:{orders.length}")
    assert [row["text"] for row in passes] == ["1:0", "2:1", "3:2"]
    go_to(invoice, passes[1])
    now = invoice.ask("glassjs/timeline")["now"]
    for side, wanted in ("before", passes[0]), ("after", passes[2]):
        assert rows(invoice, "hits", **at_line(invoice, "add"), count=1, **{side: now})[0]["time"] == wanted["time"]


def test_the_timeline_has_calls_events_and_counts(invoice):
    [main] = rows(invoice, "calls")
    calls = rows(invoice, "calls", parent=main["time"])
    assert [(row["text"], row["hasChildren"]) for row in calls][1] == ("add(2, 'GBP')", True)
    [inner] = rows(invoice, "calls", parent=calls[0]["time"])
    assert (inner["text"], inner["value"], "hasChildren" in inner) == ("rateOf('EUR')", "2", False)
    events = rows(invoice, "events")
    assert [(row["kind"], invoice.marker(row)) for row in events] == [
        ("exception", "throw"), ("output", "print"), ("breakpoint", "end"),
    ]  # fmt: skip
    assert [go_to(invoice, row) for row in (inner, *events)] == ["lookup", "throw", "print", "end"]
    assert rows(invoice, "events") == events
    counts = {
        each["line"]: each["count"] for each in invoice.ask("glassjs/lineCounts", **at_line(invoice, "sum"))["lines"]
    }
    assert [counts.get(line_of(invoice.program, marker)) for marker in ("lookup", "sum", "print")] == [3, 3, 1]


def test_console_rows_are_numbered_for_goto(invoice):
    invoice.evaluate(".output total")
    assert invoice.output("console").split() == ["1", "main.js:15", "total", "NaN"]
    assert "from 1 to 1" in invoice.failure_of(".goto 2")
    invoice.evaluate(".goto 1")
    assert (invoice.stopped()["reason"], invoice.marker()) == ("goto", "print")


def test_more_goes_on_with_a_long_answer(dap):
    dap.run_to("for (let i = 0; i < 60; i++)\n  Math.abs(i);\ndebugger;\n")
    assert ".more" in dap.evaluate(".log main.js:2 n={i}")
    assert ".more" not in dap.evaluate(".more")
    assert [line.split()[-1] for line in dap.output("console").splitlines()] == [f"n={i}" for i in range(60)]


def test_reading_a_property_of_undefined_offers_why(dap):
    text = "const users = new Map([[1, { name: 'a' }]]);\nconst user = users.get(1);\nuser.address.city;\n"
    dap.run_to(text, filters=["uncaught"])
    assert "Enter .why to see where the value of user.address came from" in dap.output("console")
    assert dap.ask("glassjs/timeline")["culprit"] == "user.address"
    [origin] = rows(dap, "why")
    assert origin["text"] == "user.address: user has no address"
    assert dap.finish() == 1


@pytest.mark.parametrize("ending", ["", "process.exit(0);", "setTimeout(() => {}, 1);"])
def test_a_run_that_has_ended_can_be_asked(dap, ending):
    dap.run_to(f"const list = [];\nlist.push(6 * 7); // @push\nconsole.log(list[0]);\n{ending}", stopOnExit=True)
    [origin] = rows(dap, "why", expression="list[0]")
    assert go_to(dap, origin) == "push"
    assert dap.move("continue")["description"] == "Paused at the end of the run"
    assert (dap.finish(), dap.output()) == (0, "42\n")


@pytest.mark.parametrize("name", ["plain", "box.field"])
def test_a_value_that_the_user_has_set_says_so(dap, name):
    dap.run_to("let plain = 1;\nconst box = { field: 1 };\ndebugger;\nMath.abs(plain);\ndebugger;\n")
    dap.evaluate(f"{name} = 5")
    assert rows(dap, "why", expression=name)[-1]["kind"] == "debugger"
    dap.move("continue")
    assert rows(dap, "why", expression=name)[-1]["kind"] == "debugger"
    assert [row["value"] for row in rows(dap, "writes", expression=name)] == ["1", "5"]


@pytest.mark.parametrize(
    "queue", ["setTimeout(use, 1, 0, n)", "setImmediate(use, 0, n)", "process.nextTick(use, 0, n)"]
)
def test_why_follows_an_argument_through_the_event_loop(dap, queue):
    dap.run_to(f"const n = Math.PI * 2; // @made\nfunction use(zero, given) {{ debugger; }}\n{queue}; // @queue\n")
    assert [dap.marker(row) for row in rows(dap, "why", expression="given")] == ["queue", "made"]


def test_a_getter_or_a_call_is_seen_through_to_what_it_reads(dap):
    text = """\
class Box { #held; hold(x) { this.#held = x; } get held() { return this.#held; } get half() { return this.held / 2; } }
const full = new Box(), empty = new Box(), list = [1, 1], seen = new Set();
full.hold(list[0] + 1); // @full
empty.hold(undefined); // @empty
list[1] = 1; // @last
seen.add(1).add(1).add(2);
debugger;
"""
    dap.run_to(text)
    for expression, origin in ("full.held", "full"), ("empty.half", "empty"), ("list.at(-1)", "last"):
        assert dap.marker(rows(dap, "why", expression=expression)[-1]) == origin
    assert [row["value"] for row in rows(dap, "writes", expression="seen.size")] == ["0", "1", "2"]
    assert "not stored anywhere" in dap.failure_of(".why full.half")


def test_a_search_can_be_cancelled(dap):
    dap.run_to("let n = 0;\nfor (let i = 0; i < 200000; i++)\n  n += i; // @add\ndebugger;\n")
    seq = dap.send("glassjs/hits", **at_line(dap, "add"), count=200000, token="t")
    dap.event("glassjs/row")
    dap.send("cancel", requestId=seq)
    assert dap.response(seq)["message"] == "cancelled"
    assert (dap.evaluate("n"), dap.finish()) == ("19999900000", 0)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (".why", "Name a variable"),
        (".why total + 1", "no variable or property"),
        (".why nothing", "nothing is not defined"),
        (".hits 999", "no statement on or after line 999"),
        (".hits other.js:1", "No loaded file is named other.js"),
        (".log 3 {", "has a { with no }"),
        (".more", "no more rows"),
    ],
)
def test_a_bad_question_says_what_is_wrong(invoice, command, reason):
    assert reason in invoice.failure_of(command)


def test_a_run_with_no_recording_has_no_past(dap):
    dap.run_to(INVOICE, record=False)
    assert "not being recorded" in dap.failure_of(".why total")


def test_an_outer_variable_that_no_closure_captures_has_a_past(dap):
    text = """\
function outer(given) {
  let kept = given; // @first
  const middle = () => () => { debugger; };
  kept = 40 + given; // @second
  return middle;
}
outer(2)()();
"""
    dap.run_to(text)
    assert [dap.marker(row) for row in rows(dap, "why", expression="kept")] == ["second"]
    assert [dap.marker(row) for row in rows(dap, "writes", expression="kept")] == ["first", "second"]


def test_writes_of_the_same_value_are_found_in_jit_code(dap):
    text = """\
const box = { flag: 1, other: 0 }, table = new Map([["key", 1]]);
for (let i = 0; i < 6000; i++) {
  box.other++;
  table.set(i % 1000 ? "other" : "key", 1);
  Object.assign(i % 2000 ? {} : box, { flag: 1 });
  (i % 3000 ? {} : box).flag = 1;
}
debugger;
"""
    dap.run_to(text)
    assert [row["line"] for row in rows(dap, "writes", expression="box.flag")] == [1, 5, 6, 5, 6, 5]
    assert [row["line"] for row in rows(dap, "writes", expression='table.get("key")')] == [1, *[4] * 6]


def test_a_run_to_the_end_notes_the_breakpoints_on_its_way(dap):
    assert dap.run_to(INVOICE, "sum", runToEnd=True)["description"] == "Paused at the end of the run"
    stops = rows(dap, "events", kinds=["breakpoint"])
    assert [dap.marker(row) for row in stops] == ["sum", "sum", "sum", "end"]
    go_to(dap, stops[0])
    assert dap.ask("glassjs/timeline")["pastEvents"] == 2  # the exception, and this stop
    assert dap.move("continue")["reason"] == "breakpoint"
    dap.evaluate("total = 5")
    assert dap.ask("glassjs/timeline")["changes"] == [stops[1]["time"]]


def test_a_call_that_a_throw_unwinds_ends_there(dap):
    dap.run_to("""\
const inner = () => null.x;
const outer = () => inner();
async function waits() { await new Promise(() => {}); }
waits();
try { outer(); } catch {}
try { outer(); } catch {}
debugger;
""")
    [main] = rows(dap, "calls")
    throws = [row["time"] for row in rows(dap, "events", kinds=["exception"])]
    ends = [(row.get("value"), row.get("endTime")) for row in rows(dap, "calls", parent=main["time"])]
    assert ends == [(None, None), *(("throws", time) for time in throws)] and "endTime" not in main


def test_a_search_in_the_background_gives_way_to_any_other_request(dap):
    dap.run_to("let n = 0;\nfor (let i = 0; i < 200000; i++)\n  n += i; // @add\ndebugger;\n")
    search = {**at_line(dap, "add"), "count": 200000, "token": "t", "background": True, "quiet": True}
    running, waiting = (dap.send("glassjs/hits", **search) for _ in range(2))
    dap.event("glassjs/row")
    assert dap.evaluate("n") == "19999900000"
    assert [dap.response(each)["message"] for each in (running, waiting)] == ["cancelled"] * 2
    assert not any(each.get("event") == "progressStart" for each in dap.log)
