"""Nothing that one `isolated()` block does can be seen from the next, or from outside."""

import asyncio
import gc
import json
import random
import runpy
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest

import glassjs
from glassjs.runtime.layouts import attribute_name
from tests.recording.replaying import replay

SERVICE = Path(__file__).parents[2] / "examples" / "embedding" / "rules_service.py"
MODULES = {"counter": "export let count = 0; export const bump = () => ++count", "late": "globalThis.late = 1"}
STATE = """
var plain = { a: 1, nested: { list: [1, 2, 3] } }, big = Array.from({ length: 2000 }, (_, i) => i);
let lexical = 1; const map = new Map([[1, 2]]), set = new Set([1]), key = {}, weak = new WeakMap([[key, 1]]);
const bytes = new Uint8Array(new ArrayBuffer(9000, { maxByteLength: 20000 })), date = new Date(5), pattern = /a/g;
const counter = ((n) => ({ next: () => ++n, peek: () => n }))(0);
class Account { #balance = 0; static made = 0; add() { this.#balance++ } get balance() { return this.#balance } }
const account = new Account(), steps = (function* () { for (let i = 0; ; i++) yield i })();
let settle; const pending = new Promise((resolve) => (settle = resolve));
function hot(o) { return o.a + Math.abs(o.nested.list.length) }
for (let i = 0; i < 300; i++) hot(plain);
"""
PROBE = """import("counter").then(({ count }) => JSON.stringify([
  Object.getOwnPropertyNames(globalThis).sort(), plain, big, lexical, typeof fresh, [...map], [...set], weak.get(key),
  bytes.length, bytes.reduce((a, b) => a + b), date, pattern.lastIndex, RegExp.$1, counter.peek(), account.balance,
  Account.made, steps.next(), hot(plain), {}.leak, [].leak, "".leak, [1].map((x) => x), Object.isFrozen(plain), count,
  host.leak, process.env.LEAK, Buffer.leak, URL.leak, Intl.leak, Error.stackTraceLimit, process.listenerCount("x"),
  process.getBuiltinModule("path").leak, process.getBuiltinModule("fs").leak, ((s) => s.leak)`t`, passed().leak,
  Function("a", "return a").leak,
]))"""
DEEDS = [
    "globalThis.leak = 1", "var declared = 1", "let fresh = 1", "function made() {}", "lexical++",
    "delete globalThis.atob", "Function('a', 'return a').leak = 1",
    "plain.a++; plain.b = 2", "plain.nested.list.push(4)", "Object.freeze(plain)", "Object.setPrototypeOf(plain, null)",
    "big[1500] = -1", "big.length = 3", "big.reverse()", "map.set(3, 4).delete(1)", "set.clear()", "weak.set(key, 2)",
    "bytes[8000] = 7", "bytes.buffer.resize(20000)", "bytes.buffer.transfer()", "date.setFullYear(2000)",
    "pattern.test('aa'); /(x)/.test('x')", "counter.next()", "account.add(); Account.made++", "steps.next()",
    "steps.return()", "settle(1)", "pending.then(() => { lexical = 9 })", "Object.prototype.leak = 1",
    "Array.prototype.map = () => 0", "String.prototype.leak = 1", "Math.abs = () => 7; hot(plain)", "host.leak = 1",
    "for (let i = 0; i < 300; i++) { plain.a = hot(plain); account.add() }", "setTimeout(() => lexical++, 0)",
    "setInterval(() => lexical++, 1000)", "queueMicrotask(() => lexical++)", "import('counter').then((m) => m.bump())",
    "import('late')", "process.env.LEAK = 1", "Buffer.leak = URL.leak = Intl.leak = 1", "Error.stackTraceLimit = 1",
    "process.on('x', () => {})", "process.getBuiltinModule('path').leak = process.getBuiltinModule('fs').leak = 1",
    "passed().leak = 1", "lexical++; throw new Error()", "for (;;) lexical++", "(function f() { plain.a++; f() })()",
    "Promise.reject(1)", "for (let i = 0; ; i++) big.push({ i })",
]  # fmt: skip


def passed_in():
    pass


def prepared(**options):
    context = glassjs.Context(modules=MODULES, console=lambda stream, text: None, **options)
    context.globals.update(host=lambda: None, passed=lambda: passed_in)
    context.eval(STATE)
    context.import_module("counter")
    return context


def misbehave(context, rng):
    for deed in rng.choices(DEEDS, k=6):
        with suppress(glassjs.JSError, glassjs.LimitError):
            context.eval(deed)
            context.run_loop(0)


@pytest.mark.parametrize("seed", range(4))
def test_no_block_sees_anything_of_an_earlier_one(seed):
    rng, context, expected = random.Random(seed), prepared(), prepared().eval(PROBE).wait()
    context.set_limits(instruction_limit=60_000, memory_limit=50_000_000)
    for _ in range(12):
        with context.isolated():
            misbehave(context, rng)
            with context.isolated():
                misbehave(context, rng)
        with context.isolated():
            assert context.eval(PROBE).wait() == expected
    assert context.run_loop(0)
    assert context.eval(PROBE).wait() == expected


def test_a_block_is_undone_after_an_exception_and_after_the_memory_limit():
    context = glassjs.Context(memory_limit=4_000_000)
    context.eval("const kept = []")
    for _ in range(4):
        with pytest.raises(glassjs.LimitError, match="memory"), context.isolated():
            context.eval("for (;;) kept.push('x'.repeat(70000) + kept.length, new Uint8Array(70000))")
        assert context.eval("kept.length + new Uint8Array(2e6).length") == 2e6


def test_what_is_kept_from_a_block_fails_clearly():
    context = glassjs.Context()
    before = context.eval("({ n: 1 })")
    with context.isolated():
        before["n"] = 2
        array, function, promise = context.eval("[[1], () => 1, Promise.resolve()]")
        plain = array.to_python()
        with pytest.raises(glassjs.JSError) as thrown:
            context.eval("throw Object.assign(new Error('inside'), { secret: 1 })")
    assert (before, plain, thrown.value.message) == ({"n": 1}, [1], "inside")
    for use in (
        lambda: len(array),
        function,
        promise.wait,
        lambda: promise.state,
        lambda: context.call("String", array),
    ):
        with pytest.raises(RuntimeError, match=r"isolated\(\) block that has ended"):
            use()
    assert "has ended" in repr(array)

    def rethrow():
        raise thrown.value

    assert context.eval("(f) => { try { f() } catch (error) { return 'secret' in error } }")(rethrow) is False


def test_earlier_timers_rest_during_a_block_and_run_after_it():
    context, fired = glassjs.Context(), []
    context.globals["fire"] = fired.append
    context.eval("setTimeout(fire, 0, 'outer')")
    with context.isolated():
        context.eval("setTimeout(fire, 0, 'inner')")
        context.run_loop()
        context.eval("setTimeout(fire, 0, 'dropped')")
    context.run_loop()
    assert fired == ["inner", "outer"]


def test_hot_code_stays():
    context = prepared()

    with context.isolated():
        context.eval("for (let i = 0; i < 300; i++) hot(plain)")
        call = context.globals["hot"]._target.call
    assert context.globals["hot"]._target.call is call
    assert call.__code__.co_filename == "<JavaScript from the JIT>"


def test_threads_wait_for_a_whole_block():
    context = glassjs.Context(timeout=5)
    context.eval("var owner = null")

    def request(number):
        with context.isolated():
            found = context.eval("owner")
            context.globals["owner"] = number
            context.eval("new Promise((resolve) => setTimeout(resolve, 1))").wait()
            return found, context.eval("owner"), context.eval("1")

    with ThreadPoolExecutor(5) as pool:
        outside = [pool.submit(context.eval, "owner") for _ in range(3)]
        assert [*pool.map(request, range(20))] == [(None, number, 1) for number in range(20)]
        assert [each.result() for each in outside] == [None] * 3
        with context.isolated():
            context.eval("owner = 'block'")
            assert pool.submit(context.eval, "owner").result() == "block"


def test_tasks_take_turns_or_are_refused():
    context = glassjs.Context()
    context.eval("var owner = null")
    context.globals["pause"] = lambda: asyncio.sleep(0.001)

    async def request(number):
        async with context.isolated():
            return await context.eval(
                f"(async (found) => (owner = {number}, await pause(), [found, owner] + ''))(owner)"
            )

    async def intruder():
        with pytest.raises(RuntimeError, match="async with"):
            context.eval("owner")

    async def earlier():
        return await context.eval("pause().then(() => owner)")

    async def main():
        return await asyncio.gather(earlier(), request(1), intruder(), request(2), request(3))

    assert asyncio.run(main()) == [None, ",1", None, ",2", ",3"]


def test_a_block_cannot_start_in_a_callback_nor_close_its_context():
    context = glassjs.Context()
    with pytest.raises(glassjs.JSError, match="cannot start while JavaScript runs"):
        context.eval("(f) => f()")(lambda: context.isolated().__enter__())
    with context.isolated(), pytest.raises(RuntimeError, match="cannot be closed"):
        context.close()
    assert context.eval("1") == 1


def test_a_recording_replays_its_blocks(tmp_path):
    with glassjs.Context(record=tmp_path / "run.gjr", console=lambda stream, text: None) as context:
        context.eval("let n = 0")
        for _ in range(2):
            with context.isolated():
                context.eval("(f) => console.log(f(++n))")(lambda n: 10 * n)
        context.eval("console.log(n)")
    outcome = replay(tmp_path / "run.gjr")
    assert (outcome.text, outcome.notes) == ("10\n10\n0\n", [])


def test_the_example_service_answers_over_http():
    def post(rule):
        connection = HTTPConnection("127.0.0.1", server.server_port)
        connection.request("POST", "/", json.dumps({"rule": rule, "cart": [{"price": 250, "count": 2}]}))
        response = connection.getresponse()
        return response.status, *json.load(response).values()

    with ThreadingHTTPServer(("127.0.0.1", 0), runpy.run_path(str(SERVICE))["Handler"]) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            rules = ["cart => total = 0", "cart => { for (;;); }", "cart => ("]
            assert [post(rule)[0] for rule in rules] == [200, 422, 422]
            assert post("cart => total(cart) / 2") == (200, 250)
        finally:
            server.shutdown()


def test_the_example_s_memory_is_flat():
    service = runpy.run_path(str(SERVICE))
    service["context"].set_limits(timeout=60, memory_limit=16_000_000)

    def blocks_after(numbers):
        for n in numbers:
            rule = f"cart => (globalThis.k{n} = Symbol.for('s{n}'), cart.p{n}, total(cart) + {n})"
            assert service["apply_rule"](rule, [{"price": 1, "count": 2}]) == n + 2
        attribute_name.cache_clear()  # which is bounded, but slow to fill
        gc.collect()
        return sys.getallocatedblocks()

    warm = blocks_after(range(300))
    assert blocks_after(range(300, 1300)) - warm < 2000
