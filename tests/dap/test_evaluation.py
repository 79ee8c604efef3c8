"""Expressions at a stop: hovers that only look, the console that may change, and completions."""

PROGRAM = """\
class Box { #size = 3; list = [3, 1, 2]; get size() { return this.#size; } grow() { this.#size++; }
  show(count) {
    const map = new Map([[1, 2]]), pattern = /a/g, bytes = new Uint8Array(2), date = new Date(0);
    const steps = (function* () { yield 1; })(), cursor = this.list.values(), bump = () => total++;
    function fresh() {}
    /(b)/.test("b");
    debugger;
    console.log(count, total, this.list, this.size, map, pattern.lastIndex, bytes, +date, RegExp.$1);
    console.log(steps.next().value, cursor.next().value, globalThis.leak, Math.leak, [].leak);
  }
}
let total = 0;
new Box().show(1);
"""
UNTOUCHED = "1 0 [ 3, 1, 2 ] 3 Map(1) { 1 => 2 } 0 Uint8Array(2) [ 0, 0 ] 0 b\n1 3 undefined undefined undefined\n"

READS = {
    "this.size + this.#size": "6",
    "this.list.map((n) => n * 2).sort().join()": "'2,4,6'",
    "[...map].flat().length": "2",
    "{ a: count }": "{a: 1}",
    "JSON.stringify({ ...this })": "'{\"list\":[3,1,2]}'",
    "pattern.test('aa') && /(z)/.test('z')": "true",
    "(() => { let n = 0; for (const x of this.list) n += x; return n; })()": "6",
    "new this.constructor().list.push(0)": "4",
    "typeof Math.random() + typeof Date.now()": "'numbernumber'",
    "date.getUTCFullYear() + typeof date.toString()": "'1970string'",
    "new Set(this.list).add(9).size": "4",
    "typeof process.env.PATH": "'string'",
}
WRITES = """
    count++
    total = 1
    bump()
    this.grow()
    this.list.pop()
    this.list.sort()
    this.list.length = 0
    delete this.list
    map.clear()
    bytes[0] = 1
    bytes.fill(1)
    bytes.subarray(0)[0] = 1
    bytes.subarray(0).fill(1)
    date.setTime(5)
    steps.next()
    [...steps]
    Array.from(cursor)
    cursor.take(1).toArray()
    globalThis.leak = 1
    Math.leak = 1
    Array.prototype.leak = 1
    fresh.prototype.leak = 1
    process.env.LEAK = 1
    Object.assign(this.list, [9])
    Reflect.apply([].push, this.list, [1])
    Reflect.set({}, 0, 5, this.list)
    [].pop.bind(this.list)()
    [1].forEach([].push, this.list)
    new Proxy(this.list, {})[0] = 5
    new (class extends (function (o) { return o; }) { 0 = 9; })(this.list)
    console.log(1)
    Promise.resolve().then(bump)
    setTimeout(bump)
    process.exit(3)
""".strip().splitlines()


def test_a_hover_may_read_anything_and_write_only_to_what_it_makes(dap):
    dap.run_to(PROGRAM)
    assert {text: dap.evaluate(text, "hover") for text in READS} == READS
    for text in WRITES:
        response = dap.response(dap.send("evaluate", expression=text, frameId=dap.top()["id"], context="hover"))
        assert "would change" in response.get("message", ""), text
    assert dap.failure_of("this.list.sort()", "watch").startswith("(3) [1, 2, 3] (undone). This would change")
    assert (dap.finish(), dap.output()) == (0, UNTOUCHED)


def test_the_console_may_change_the_program_in_any_frame(dap):
    dap.run_to(PROGRAM)
    executed = dap.scope("Frame")["instructions executed"]
    assert dap.evaluate("count += 10, this.list.pop()") == "2"
    assert dap.evaluate("total = 7", depth=1) == "7"
    assert dap.ask("evaluate", expression="globalThis.leak = typeof count")["result"] == "'undefined'"
    assert dap.evaluate("console.log('hi')") == "undefined"
    assert dap.scope("Frame")["instructions executed"] == executed
    assert dap.finish() == 0 and dap.output().startswith("hi\n11 7 [ 3, 1 ] 3")


def test_what_the_console_declares_in_sloppy_code_lasts(dap):
    dap.run_to("function f(n) { debugger; }\nf(2);")
    dap.evaluate("var base = n; function twice() { return base * 2; }")
    assert dap.evaluate("twice() + n", "watch") == "6"


def test_errors_are_answers(dap):
    dap.run_to(PROGRAM)
    assert dap.failure_of("missing") == "ReferenceError: missing is not defined"
    assert dap.failure_of("1 +").startswith("SyntaxError")
    assert dap.failure_of("", "hover") == "There is nothing to evaluate"
    assert "Maximum call stack" in dap.failure_of("(function f() { f(); })()")
    assert "cannot end" in dap.failure_of("process.exit(1)")
    assert (dap.finish(), dap.output()) == (0, UNTOUCHED)


def test_a_runaway_evaluation_reports_progress_can_be_cancelled_and_is_undone(dap):
    dap.run_to(PROGRAM)
    for text in ("for (;;) total++, this.list.length = 1", "/(a*)*b\\1/.test('a'.repeat(99))"):
        request = dap.send("evaluate", expression=text, frameId=dap.top()["id"], context="repl")
        assert dap.event("progressStart")["body"]["cancellable"]
        dap.ask("cancel", requestId=request)
        assert dap.response(request)["message"] == "cancelled"
        dap.event("progressEnd")
    assert (dap.finish(), dap.output()) == (0, UNTOUCHED)


def test_a_runaway_evaluation_times_out(dap):
    dap.run_to(PROGRAM)
    assert "timed out" in dap.failure_of("for (;;) {}", "watch")
    assert dap.evaluate("count") == "1"


def test_completions(dap):
    dap.run_to(PROGRAM)

    def complete(text):
        targets = dap.ask("completions", text=text + ")", column=len(text) + 1, frameId=dap.top()["id"])["targets"]
        return [target["label"] for target in targets]

    assert complete("1 + cou") == ["count"]
    assert complete("f(this.list.spl") == ["splice"]
    assert {"list", "size", "grow", "#size", "toString"} <= set(complete("this."))
    assert complete("Math.hyp") == ["hypot"] and complete("parseI") == ["parseInt"]
    assert complete("bump().") == complete("missing.") == []
    assert (dap.finish(), dap.output()) == (0, UNTOUCHED)
