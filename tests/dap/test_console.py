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
