"""Scopes, previews and members."""

SCOPES = """\
const top = "module";
globalThis.shared = 5;
let shadowed = "outer";
function make(captured) {
  const shadowed = "unreached";
  return { tag: "me", run(parameter) {
    let local = 1;
    {
      let local = 2;
      const later = captured + top; // @stop
    }
  } };
}
make("closure").run(9);
export const use = () => shadowed;
"""


def test_each_kind_of_scope(dap):
    dap.run_to(SCOPES, "stop", name="main.mjs")
    names = [scope["name"] for scope in dap.scopes()]
    assert names == ["Block", "Local", "Closure (make)", "Module", "Registers", "Frame", "Global"]
    assert dap.scope("Block") == {"local": "2", "later": "<uninitialized>"}
    assert dap.scope("Local") == {"parameter": "9", "local": "1", "this": "{tag: 'me', run: ƒ run()}"}
    assert dap.scope("Closure (make)") == {"captured": "'closure'", "shadowed": "'unreached'"}
    assert (dap.scope("Module")["top"], dap.scope("Module")["shadowed"]) == ("'module'", "'outer'")
    assert dap.scope("Global")["shared"] == "5" and dap.scope("Module", 1)["use"] == "<uninitialized>"


def test_an_uncaptured_variable_is_never_taken_for_another(dap):
    dap.run_to(SCOPES, "stop", name="main.mjs")
    assert dap.evaluate("shadowed") == "'unreached'"
    assert "before initialization" in dap.failure_of("later")
    assert (dap.evaluate("shadowed", depth=1), dap.evaluate("[local, this.tag, arguments[0]]")) == (
        "'outer'",
        "(3) [2, 'me', 9]",
    )


def test_a_classic_script_and_its_includes(dap):
    dap.write("first.js", "var included = 1; let lexical = 2;")
    dap.run_to("const own = included + lexical;\ndebugger;", goal="script", includes=["first.js"])
    assert dap.scope("Script") == {"lexical": "2", "own": "3"} and dap.scope("Global")["included"] == "1"


PREVIEWS = {
    "[-0, 1.5, 10n, null, undefined, Symbol('s'), , 1]": "(8) [-0, 1.5, 10n, null, undefined, Symbol(s), <empty>, 1]",
    "'a\\n\\'😀'": "'a\\n\\'😀'",
    "new Map([['a', {b: 1}]])": "Map(1) {'a' => {…}}",
    "new Set([1, [2]])": "Set(2) {1, Array(1)}",
    "Promise.resolve(3)": "Promise {3}",
    "new Promise(() => {})": "Promise {<pending>}",
    "new Proxy({a: 1}, {ownKeys() { throw 1; }})": "Proxy {a: 1}",
    "new Uint8Array([1, 2])": "Uint8Array(2) [1, 2]",
    "new (class Safe { #secret = 4; open = 5; })()": "Safe {#secret: 4, open: 5}",
    "(() => { const o = {}; o.self = o; return o; })()": "{self: [Circular]}",
    "new Date(0)": "1970-01-01T00:00:00.000Z",
    "[/a/g, new RangeError('r'), class K {}, Object(1)]": "(4) [/a/g, RangeError: r, class K, Number {1}]",
    "Array.from({length: 20}, (_, i) => i)": "(20) [0, 1, 2, 3, 4, 5, 6, 7, …]",
}


def test_previews(dap):
    dap.run_to(f"const all = [{', '.join(PREVIEWS)}];\ndebugger;")
    shown = dap.values(dap.result("all")["variablesReference"], filter="indexed")
    assert list(shown.values()) == list(PREVIEWS.values())


def test_members_of_special_objects(dap):
    dap.run_to("""
        const map = new Map([["k", 1]]), proxy = new Proxy({ a: 1 }, {}), promise = Promise.resolve(2);
        const key = new (class { #p = 3; #m() {} })(), weak = new WeakMap([[key, 1]]);
        debugger;
    """)
    inside = {name: dap.members(dap.result(name)["variablesReference"]) for name in ("map", "proxy", "promise", "key")}
    assert dap.values(inside["map"]["0"]["variablesReference"]) == {"key": "'k'", "value": "1"}
    assert inside["proxy"]["[[Target]]"]["value"] == "{a: 1}"
    assert inside["promise"]["[[PromiseState]]"]["value"] == "'fulfilled'"
    assert list(inside["key"]) == ["#p", "[[Prototype]]"]


def test_every_evaluate_name_evaluates_to_its_value(dap):
    dap.run_to("""const o = { plain: [1, { "odd key": 2, 'q"é': 3 }], "#x": 4, 7: 5 };\ndebugger;""")
    pending, count = [dap.members(dap.handle("Local"))["o"]], 0
    while pending:
        shown, count = pending.pop(), count + 1
        assert dap.evaluate(shown["evaluateName"], "watch") == shown["value"]
        if shown["variablesReference"]:
            pending += (each for each in dap.members(shown["variablesReference"]).values() if "evaluateName" in each)
    assert count == 9


def test_a_long_array_comes_in_pages_or_in_parts(dap):
    dap.run_to("const a = new Array(1e6).fill(255); a[999999] = 7; const far = []; far[4e9] = 1;\ndebugger;")
    shown = dap.result("a")
    handle = shown["variablesReference"]
    assert shown["indexedVariables"] == 10**6
    assert dap.values(handle, filter="indexed", start=999998, count=100) == {"999998": "255", "999999": "7"}
    assert dap.values(handle, filter="indexed", count=1, format={"hex": True}) == {"0": "0xff"}
    assert list(dap.values(handle, filter="named")) == ["length", "[[Prototype]]"]
    part = dap.members(handle)["[990000..999999]"]["variablesReference"]
    assert dap.values(dap.members(part)["[999900..999999]"]["variablesReference"])["999999"] == "7"
    assert dap.values(dap.result("far")["variablesReference"])["length"] == "4000000001"


def test_a_getter_runs_only_when_asked_for(dap):
    dap.run_to("""
        let runs = 0;
        class Counter { get next() { return ++runs; } }
        const o = new Counter(), traps = new Proxy({}, { get: () => ++runs, ownKeys: () => [String(++runs)] });
        const error = new Error("early");
        debugger;
        error.message = "late";
        console.log(runs, error.stack.split("\\n")[0]);
    """)
    shown = dap.members(dap.handle("Local"))
    for name in ("traps", "error"):
        dap.members(shown[name]["variablesReference"])
    assert "early" in dap.evaluate("error.stack", "hover")
    getter = dap.members(shown["o"]["variablesReference"])["next"]
    assert getter["presentationHint"]["lazy"] and dap.evaluate("runs") == "0"
    assert dap.values(getter["variablesReference"]) == {"next": "1"}
    assert (dap.finish(), dap.output()) == (0, "1 Error: late\n")


def test_variables_properties_and_expressions_can_be_set(dap):
    dap.run_to("""
        let captured = 1;
        function f(n, o) {
          debugger;
          console.log(n, captured, o.list, o.name, frozen.a);
        }
        const frozen = Object.freeze({ a: 1 });
        f(1, { list: [0, 0], name: "old" });
    """)

    def assign(handle, name, value):
        return dap.response(dap.send("setVariable", variablesReference=handle, name=name, value=value))

    local = dap.handle("Local")
    assert assign(local, "n", "n + 41")["body"]["value"] == dap.values(local)["n"] == "42"
    assign(dap.handle("Module"), "captured", "'cell'")
    assign(dap.result("o.list")["variablesReference"], "1", "{ n }")
    assert dap.ask("setExpression", expression="o.name", value="'new'", frameId=dap.top()["id"])["value"] == "'new'"
    assert "not defined" in assign(local, "n", "missing")["message"]
    assert "read only" in assign(dap.result("frozen")["variablesReference"], "a", "2")["message"]
    assert "nothing named" in assign(local, "absent", "2")["message"]
    assert (dap.finish(), dap.output()) == (0, "42 cell [ 0, { n: 42 } ] new 1\n")
