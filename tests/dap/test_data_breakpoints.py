"""Stops when a value changes, forward and backward."""

import pytest


def hits(dap, command="continue"):
    """The marker and the description at each stop, until the program ends or another kind of stop comes."""
    seen = []
    while True:
        dap.ask(command, threadId=1)
        body = dap.event("stopped", "exited")["body"]
        if body.get("reason") != "data breakpoint":
            return seen
        seen.append((dap.marker(), body["description"]))


def test_a_variable_in_a_register(dap):
    program = """
        function f(depth) {
          let n = 1;
          if (depth) debugger;
          n = 1;
          n += 1; // @add
          if (depth) n = f(0) * 1;  // @inner
          if (depth) n = Math.max(n, 5); // @call
          return n + 1;
        }
        f(1);
    """
    dap.run_to(program)
    dap.watch(dap.handle("Local"), "n")
    changes = ("add", 1, 2), ("inner", 2, 3), ("call", 3, 5)
    assert hits(dap) == [(marker, f"n changed from {old} to {new}") for marker, old, new in changes]


def test_a_register_and_a_step_from_the_write(dap):
    dap.run_to("function f(a) {\n debugger;\n a = 2; // @write\n a; // @following\n}\nf(1);")
    set_one = dap.watch(dap.handle("Registers"), "r1:a")
    assert dap.move("continue")["hitBreakpointIds"] == [set_one["id"]]
    assert (dap.marker(), dap.locals(), dap.walk("next")) == ("write", {"a": "2"}, ["following"])


def test_a_captured_variable_with_a_condition(dap):
    dap.run_to("let n = 0;\nconst bump = () => {\n n++; // @bump\n};\ndebugger;\nfor (let i = 0; i < 5; i++) bump();")
    dap.watch(dap.handle("Local"), "n", condition="n % 2 === 0")
    assert hits(dap) == [("bump", "n changed from 1 to 2"), ("bump", "n changed from 3 to 4")]


def test_a_loop_variable_that_closures_capture(dap):
    dap.run_to("for (let i = 0; i < 2; i++) { // @head\n if (!i) debugger;\n (() => i)();\n}")
    dap.watch(dap.handle("Block"), "i")
    assert [text for _, text in hits(dap)] == ["i changed from 0 to 1", "i changed from 1 to 2"]


def test_a_property_also_where_a_built_in_writes_it(dap):
    dap.run_to("""
        const o = { x: 0, y: 0 };
        debugger;
        o.y = 1;
        o.x = 1; // @plain
        Object.assign(o, { x: 2 }); // @assign
        Object.defineProperty(o, "x", { value: 3 }); // @define
        [4].forEach((n) => Reflect.set(o, "x", n)); // @callback
        delete o.x; // @delete
        o["x"] = 5; // @again
    """)
    dap.watch(dap.result("o")["variablesReference"], "x")
    assert [marker for marker, _ in hits(dap)] == ["plain", "assign", "define", "callback", "delete", "again"]


@pytest.mark.parametrize("kind", ["Array", "Int32Array"])
def test_an_element(dap, kind):
    dap.run_to(f"""
        const a = {kind}.of(3, 1, 2);
        debugger;
        a[1] = 0;
        a.sort((x, y) => x - y); // @sort
        a.reverse(); // @reverse
        a.fill(7); // @fill
        a[0]++; // @plain
    """)
    dap.watch(dap.result("a")["variablesReference"], "0")
    assert [marker for marker, _ in hits(dap)] == ["sort", "reverse", "fill", "plain"]


def test_a_length_and_a_global_by_expression_until_they_are_removed(dap):
    dap.run_to("var g = 0, a = [];\ndebugger;\na.push(1); // @push\ng = 1; // @global\ng = 2;\na.pop();", goal="script")
    ids = [dap.ask("dataBreakpointInfo", name=name, frameId=dap.top()["id"])["dataId"] for name in ("a.length", "g")]
    dap.ask("setDataBreakpoints", breakpoints=[{"dataId": each} for each in ids])
    assert dap.walk("continue", "continue") == ["push", "global"]
    dap.ask("setDataBreakpoints", breakpoints=[])
    assert dap.finish() == 0


def test_what_is_not_stored_cannot_be_watched(dap):
    dap.run_to("const o = { get x() { return 1; } };\ndebugger;")
    info = dap.ask("dataBreakpointInfo", variablesReference=dap.result("o")["variablesReference"], name="x")
    assert info["dataId"] is None and "cannot be watched" in info["description"]
    assert not dap.ask("setDataBreakpoints", breakpoints=[{"dataId": "stale"}])["breakpoints"][0]["verified"]


WHO = """\
const spin = (n) => { while (n--); };
function main() {
  spin(SPIN);
  let local = 1, captured = 1; // @declare
  const accounts = [1, 2, 3].map((id) => ({ id, balance: 10 })); // @make
  const drain = (account) => { account.balance = -5; captured = 2; }; // @drain
  spin(SPIN);
  accounts[0].balance = 0;
  local = 2; // @local
  drain(accounts[1]);
  spin(SPIN);
  debugger;
}
main();
"""


@pytest.mark.parametrize("spin", ["0", "20000"])
@pytest.mark.parametrize(
    ("expression", "writers"),
    [("accounts[1].balance", ["drain", "make"]), ("local", ["local", "declare"]), ("captured", ["drain", "declare"])],
)
def test_going_back_finds_who_wrote_a_value(dap, expression, writers, spin):
    dap.run_to(WHO.replace("SPIN", spin))
    data_id = dap.ask("dataBreakpointInfo", name=expression, frameId=dap.top()["id"])["dataId"]
    dap.ask("setDataBreakpoints", breakpoints=[{"dataId": data_id}])
    backward = hits(dap, "reverseContinue")
    assert [marker for marker, _ in backward] == writers
    assert hits(dap) == backward[::-1]


def test_entries_members_and_sizes_from_the_variables_view(dap):
    dap.run_to("""
        const map = new Map([["a", 1], ["b", 2]]), set = new Set([7]), later = Promise.withResolvers();
        debugger;
        map.set("a", 5);
        map.set("b", 3); // @entry
        set.delete(7); // @member
        map.set("c", 4); // @size
        later.resolve(); // @state
    """)
    rows = ("map", "1"), ("set", "0"), ("map", "size"), ("later.promise", "[[PromiseState]]")
    ids = [
        dap.ask("dataBreakpointInfo", variablesReference=dap.result(owner)["variablesReference"], name=name)["dataId"]
        for owner, name in rows
    ]
    dap.ask("setDataBreakpoints", breakpoints=[{"dataId": each} for each in ids])
    dap.evaluate("setImmediate(() => 0)")
    assert hits(dap) == [
        ("entry", "map.get('b') changed from 2 to 3"),
        ("member", "set.has(7) changed from true to false"),
        ("size", "map.size changed from 2 to 3"),
        ("state", "later.promise.[[PromiseState]] changed from 'pending' to 'fulfilled'"),
    ]


def test_entries_and_members_can_be_set_and_a_replay_repeats_that(dap):
    dap.run_to("""
        const key = {}, map = new Map([[key, 1], ["b", 2]]), set = new Set([7, 8]);
        debugger;
        debugger;
        console.log(map, set, map.get("c"), set.has(7));
    """)
    table, members = (dap.result(name)["variablesReference"] for name in ("map", "set"))
    assert dap.ask("setVariable", variablesReference=table, name="0", value="10")["value"] == "{…} => 10"
    pair = dap.members(table)["1"]["variablesReference"]
    assert dap.evaluate(dap.members(pair)["value"]["evaluateName"]) == "2"
    dap.ask("setVariable", variablesReference=pair, name="value", value="20")
    assert dap.values(pair) == {"key": "'b'", "value": "20"}
    dap.ask("setVariable", variablesReference=pair, name="key", value="'c'")
    assert dap.values(pair) == {"key": "'c'", "value": "20"}
    dap.ask("setVariable", variablesReference=members, name="0", value="9")
    assert "has 8 already" in dap.refusal("setVariable", variablesReference=members, name="0", value="8")
    assert "cannot be changed" in dap.refusal("setVariable", variablesReference=table, name="size", value="0")
    dap.walk("continue", "reverseContinue", "reverseContinue", "continue", "continue")
    assert (dap.finish(), dap.output()) == (0, "Map(2) { {} => 10, 'c' => 20 } Set(2) { 9, 8 } 20 false\n")


def test_a_write_inside_a_skipped_file_stops_in_the_frame_of_the_user(dap):
    dap.write("vendor/lib.js", "exports.put = (o, x) => {\n o.x = x;\n return o;\n};")
    program = """
        const { put } = require("./vendor/lib.js"), o = { x: 0 };
        debugger;
        for (let i = 0; i < 500; i++)
          put(i === 400 ? o : {}, i); // @call
        debugger;
    """
    dap.run_to(program, skipFiles=["**/vendor/**"])
    dap.watch(dap.result("o")["variablesReference"], "x", condition="i > 0")
    assert hits(dap) == hits(dap, "reverseContinue") == [("call", "o.x changed from 0 to 400")]
    dap.move("continue")
    assert (dap.evaluate("i"), dap.move("next")["reason"], dap.top()["source"]["name"]) == ("400", "step", "main.js")
