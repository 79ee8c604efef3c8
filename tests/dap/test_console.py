"""The debug console's declarations and `await`, log messages, and the texts of values."""

import pytest

STOP = "const local = 1;\nlocal; // @one\nlocal; // @two\n"


@pytest.mark.parametrize("name", ["main.js", "main.mjs", "main.ts"])
def test_declarations_are_kept(dap, name):
    dap.run_to(STOP + "console.log(typeof a);", "one", "two", name=name)
    assert dap.evaluate("const a = local + 1, { b = (3) } = {}; let c\nclass D {} var e = 5; function f() {}; a") == "2"
    dap.evaluate("const a: number = 7; enum G { H = 8 }" if name.endswith("ts") else "const a = 7, G = { H: 8 }")
    dap.move("continue")
    assert dap.evaluate("[a, b, c, D.name, e, f.name, G.H]", "watch") == "(7) [7, 3, undefined, 'D', 5, 'f', 8]"
    assert dap.finish() == 0 and dap.output() == "undefined\n"


def test_await_runs_only_its_own_microtasks(dap):
    text = "async function twice(n) { await null; return 2 * n; }\nqueueMicrotask(() => console.log('job'));\n"
    dap.run_to(text + STOP, "one")
    assert dap.evaluate("await twice(local)") == "2"
    assert dap.evaluate("const got = await twice(4); got + 1") == "9" and dap.evaluate("got") == "8"
    assert "RangeError: no" in dap.failure_of("await Promise.reject(new RangeError('no'))")
    assert dap.evaluate("await new Promise(() => {})") == "Promise {<pending>}"
    assert dap.output() == "" and dap.finish() == 0 and dap.output() == "job\n"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("{JSON.stringify({a: {b: local}})}", '{"a":{"b":1}}'),
        ("{'}' + `${local}{`} and {/}/.source} {} }", "}1{ and } {} }"),
        ("{{ a: local }}{local}", "{a: 1}1"),
    ],
)
def test_braces_inside_a_log_message(dap, message, expected):
    dap.launch(STOP)
    dap.break_at("one", logMessage=message)
    dap.ask("configurationDone")
    assert dap.exit_code() == 0 and dap.output("console") == expected + "\n"


def test_copy_value_leaves_nothing_out(dap):
    dap.run_to(STOP, "one")
    literal = "{a: {b: [1, {c: 'd'}]}, 'e f': new Map([[1, new Set([{}])], [2, null]]), g: new Uint8Array([1, 2])}"
    assert dap.evaluate(literal, "clipboard") == literal
    assert dap.evaluate("(o => (o.self = o, o))({})", "clipboard") == "{self: [Circular]}"
    assert dap.evaluate("Array(3000).fill().reduce((next) => [next], 0)", "clipboard") == "[" * 3000 + "0" + "]" * 3000
    assert "too large" in dap.failure_of("Array(2 ** 31)", "clipboard")


def test_a_preview_is_short_whatever_is_long(dap):
    dap.run_to("const long = 'x'.repeat(280000);\n" + STOP, "one")
    named = "({ [long]: class {} })[long]"
    for text in ("{ [long]: 1 }", "[Symbol(long)]", "{ [Symbol(long)]: 1 }", named, f"new ({named})", "[Error(long)]"):
        shown = dap.result(text)
        assert len(shown["result"]) < 300 and len(shown["type"]) < 300, text
    assert len(dap.evaluate("Symbol(long)")) < 11_000


def running(dap, text):
    dap.launch(f"let ticks = 0, done = false;\nconsole.log('up');\n{text}")
    dap.ask("configurationDone")
    dap.event("output")
    return lambda expression: dap.ask("evaluate", expression=expression, context="repl")


def test_input_while_the_program_computes(dap):
    enter = running(dap, "while (!done) ticks++;\nconsole.log(done);")
    assert dap.values(enter("({ kind: typeof ticks })")["variablesReference"])["kind"] == "'number'"
    dap.send("evaluate", expression="done = 'told'", context="repl")
    assert dap.exit_code() == 0 and dap.output() == "up\ntold\n"


@pytest.mark.parametrize(
    ("wait", "end"),
    [
        ("const idle = setTimeout(() => console.log('late'), 1e7);", "clearTimeout(idle)"),
        ("const idle = require('net').createServer().listen(0, '127.0.0.1');", "idle.close()"),
    ],
)
def test_input_and_a_pause_while_the_program_waits(dap, wait, end):
    enter = running(dap, wait)
    while (stop := dap.move("pause")) and dap.top()["name"] != "(idle)":
        dap.ask("continue", threadId=1)
    assert stop["reason"] == "pause" and dap.locals()["done"] == "false"
    assert dap.evaluate("ticks = 5") == "5"
    dap.ask("continue", threadId=1)
    assert enter("const got = await new Promise((r) => setTimeout(r, 1, ticks)); got + 1")["result"] == "6"
    assert enter("got")["result"] == "5"
    dap.send("evaluate", expression=end, context="repl")
    assert dap.exit_code() == 0 and dap.output() == "up\n"


def test_output_leads_to_its_line_and_its_objects(dap):
    text = "console.log('cart', { items: [{ price: 3 }] });\nconsole.error([1], new Map());\n"
    dap.launch(text + "process.stdout.write('raw');\nsetInterval(() => {}, 1e6);")
    dap.ask("configurationDone")
    one, two, raw = (dap.event("output")["body"] for _ in range(3))
    assert [(each["source"]["path"], each["line"]) for each in (one, two, raw)] == [
        (str(dap.program), n) for n in (1, 2, 3)
    ]
    assert one["output"] == "cart { items: [ { price: 3 } ] }\n" and "variablesReference" not in raw
    cart, both = (dap.members(dap.members(each["variablesReference"])[""]["variablesReference"]) for each in (one, two))
    assert dap.values(cart["items"]["variablesReference"])["0"] == "{price: 3}"
    assert [each["value"] for each in both.values()] == ["(1) [1]", "Map(0) {}"]


def test_a_flood_of_output_comes_whole_and_in_order_in_few_events(dap):
    dap.run_to("for (let n = 0; n < 5000; n++) console.log(n);\nglobalThis; // @stop", "stop")
    assert dap.output() == "".join(f"{n}\n" for n in range(5000))
    assert len(dap.log) < 2500


def test_a_flood_of_output_asks_a_client_that_can_to_acknowledge_it(dap):
    dap.ask("initialize", adapterID="glassjs", supportsOutputShown=True)
    dap.ask("launch", program=str(dap.write("main.js", "for (let n = 0; n < 3000; n++) console.log(n);")))
    dap.ask("configurationDone")
    batches = 0
    while (message := dap.event("output", "exited"))["event"] == "output":
        if "data" in message["body"]:
            batches += 1
            assert message["body"]["output"].count("\n") <= 200
            dap.ask("glassjs/outputShown")
    assert batches and dap.output() == "".join(f"{n}\n" for n in range(3000))
