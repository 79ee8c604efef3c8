"""Ctrl+C and limits end a run only where the engine's structures are whole."""

import os
import random
import signal
import time

import pytest

import glassjs
from glassjs.runtime.agent import Supervisor
from tests.embedding.capped import capped

SPIN = "for (;;);"

# Each step keeps what `check` asks for, wherever JavaScript is stopped.
CHURN = """
var m = new Map, s = new Set, o = {}, queue = [], n = 0, w = new WeakMap, big = Array(3000).fill('x');
var nest = [big, [big]], counter;
function* count() { for (let i = 0; ; i++) yield i }
var steps = [
  () => { for (let i = 0; i < 40; i++) { m.set(++n, n); s.add(n); m.delete(n - 9); s.delete(n - 9) } },
  () => { for (let i = 0; i < 20; i++) { o['k' + ++n % 50] = o[n % 70] = n; delete o['k' + (n + 9) % 50] } },
  () => { for (let i = 0; i < 20; i++) { queue.push(n); if (queue.length > 200) queue.shift() } w.set(o, n) },
  () => { counter = count().map(String); counter.next(); counter.next() },
];
var heavy = [
  () => nest.join(),
  () => JSON.stringify(nest),
  () => { big.sort(Object.is); big.reverse(); big.fill('x'); big.copyWithin(1, 0); big.splice(0, 1, 'x') },
  () => { new Set(big.keys()).union(s); Object.assign({}, big); structuredClone(nest) },
  () => 'ab'.repeat(2000).replace(/(a)(?=b)|\\1c/g, Object),
];
function churn(all) { for (const step of all ? [...steps, ...heavy] : steps) step() }
function check() {
  counter?.next();
  m.set('last', 1), s.add('last');
  return [
    m.size === [...m].length && [...m].every(([key, value]) => m.get(key) === value) && m.delete('last'),
    s.size === [...s].length && [...s].every((key) => s.has(key)) && s.delete('last'),
    Object.keys(o).every((key) => key in o && typeof o[key] === 'number'),
    queue.length === queue.filter(Number.isInteger).length,
    nest.join().length === 11999 && JSON.stringify(nest).length === 24007,
  ].every(Boolean);
}
"""


def control_c_after(seconds):
    """Of CPU time. The timer's handler sends a real SIGINT, which finds the frame that the timer has found."""
    signal.signal(signal.SIGVTALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def checks_after_interrupts(translate, limits):
    ctx, chance = glassjs.Context(translate=translate, **limits), random.Random(1)
    ctx.eval(CHURN)
    forever, once, check = ctx.eval("[() => { for (;;) churn() }, () => churn(), check]")
    found = []
    for turn in range(24):
        with pytest.raises(KeyboardInterrupt):
            control_c_after(chance.uniform(0.001, 0.02))
            while True:
                (forever if turn % 2 else once)()
        found.append(check())
    return found


@pytest.mark.parametrize(("translate", "limits"), [(True, {}), (False, {}), (True, {"timeout": 100})])
def test_ctrl_c_leaves_collections_whole(translate, limits):
    assert capped(checks_after_interrupts, translate, limits)[0] == [True] * 24


def interrupted(source):
    ctx = glassjs.Context()
    ctx.globals.update(spin=lambda: all(True for _ in iter(int, 1)), call=lambda function: function())
    ctx.globals["other"] = glassjs.Context().eval("(f) => f()")
    with pytest.raises(KeyboardInterrupt):
        control_c_after(0.25)
        ctx.eval(source)
    return [ctx.eval("1 + 1"), signal.getsignal(signal.SIGINT) is signal.default_int_handler]


@pytest.mark.parametrize(
    "source",
    [
        SPIN,
        "const f = (n) => n ? f(n - 1) + f(n - 1) : 1; f(90)",
        "(async () => { for (;;) await 0 })()",
        "Math.max(...(function* () { for (;;); })())",
        "/(a+)+$/.test('a'.repeat(60) + 'b')",
        "const slow = /(a+)+$/; slow.test('a'); slow.test('a'.repeat(60) + 'b')",
        "('ab' + 'a'.repeat(60)).replace(/(a+)+b/g, '')",
        r"/^(a*)*\1b/.test('a'.repeat(99))",
        "7n ** 5000000n * 3n ** 100000n; for (;;);",
        "spin()",
        f"call(() => {{ {SPIN} }})",
        f"call(() => call(() => {{ {SPIN} }}))",
    ],
)
def test_ctrl_c_reaches(source):
    assert capped(interrupted, source)[0] == [2, True]


def test_ctrl_c_reaches_a_context_that_is_entered_again_through_another():
    def run():
        one, two = glassjs.Context(), glassjs.Context()
        spin, call = one.eval(f"() => {{ {SPIN} }}"), two.eval("(f) => f()")
        with pytest.raises(KeyboardInterrupt):
            control_c_after(0.1)
            one.eval("(f) => f()")(lambda: call(lambda: spin()))
        return signal.getsignal(signal.SIGINT) is signal.default_int_handler

    assert capped(run)[0]


def test_ctrl_c_ends_a_wait():
    def run():
        promise = glassjs.Context().eval("new Promise((resolve) => setTimeout(resolve, 1e9))")
        signal.signal(signal.SIGALRM, lambda *_: os.kill(os.getpid(), signal.SIGINT))
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_REAL, 0.1)
            promise.wait()

    capped(run)


def test_the_hosts_own_handler_is_called_and_put_back():
    def run():
        ctx, calls = glassjs.Context(), []

        def handler(number, frame):
            calls.append(number)
            ctx.globals["stop"] = True

        signal.signal(signal.SIGINT, handler)
        control_c_after(0.1)
        ending = ctx.eval("var stop; while (!stop); 'ended'")
        return [ending, calls, signal.getsignal(signal.SIGINT) is handler]

    assert capped(run)[0] == ["ended", [signal.SIGINT], True]


def test_a_handler_that_a_callback_installs_stays():
    def run():
        glassjs.Context().eval("(f) => f()")(lambda: signal.signal(signal.SIGINT, signal.SIG_IGN) and None)
        return signal.getsignal(signal.SIGINT) == signal.SIG_IGN

    assert capped(run)[0]


class StopAt(Supervisor):
    def __init__(self, ctx):
        self.left = 0
        ctx._sandbox.agent.supervisors.append(self)

    def poll(self, size=0):
        self.left -= 1
        if self.left == 0:
            raise glassjs.LimitError("stopped")

    reserve = poll


@pytest.mark.parametrize("seed", range(3))
def test_a_limit_at_any_poll_leaves_structures_whole(seed):
    ctx, chance = glassjs.Context(), random.Random(seed)
    ctx.eval(CHURN)
    churn, check, stopper = ctx.globals["churn"], ctx.globals["check"], StopAt(ctx)
    for _ in range(15):
        stopper.left = chance.randint(1, 80)
        with pytest.raises(glassjs.LimitError):
            while True:
                churn(True)
        assert check()


def test_a_function_whose_first_call_was_stopped_at_any_poll_still_works():
    ctx = glassjs.Context()
    long = ctx.eval(f"(n) => {{ {'n++;' * 5000} return n }}")
    stopper, result = StopAt(ctx), None
    for polls in range(1, 100):
        stopper.left = polls
        try:
            result = long(0)
            break
        except glassjs.LimitError:
            pass
    assert polls > 1 and result == 5000


def stop_by(way, ctx, source):
    def interrupt():
        raise KeyboardInterrupt

    ctx.globals["stop"] = interrupt if way == "Ctrl+C" else ctx.eval(f"() => {{ {SPIN} }}")
    with pytest.raises(KeyboardInterrupt if way == "Ctrl+C" else glassjs.LimitError):
        ctx.eval(source)


WAYS = pytest.mark.parametrize("way", ["Ctrl+C", "limit"])


@WAYS
@pytest.mark.parametrize("passes", [1, 1000])
@pytest.mark.parametrize("wrap", ["inner", "(function* () { yield* inner })()", "inner.map(String)"])
@pytest.mark.parametrize("use", ["for (;;) outer.next()", "for (const x of outer);", "[...outer]"])
def test_a_stopped_generator_has_ended(way, passes, wrap, use):
    ctx = glassjs.Context(instruction_limit=200_000)
    ctx.eval(f"var inner = (function* () {{ for (let i = 0; ; i++) yield i < {passes} || stop() }})(), outer = {wrap}")
    stop_by(way, ctx, use)
    assert ctx.eval("[outer.next().done, inner.next().done, outer.return(1).done]") == [True] * 3


@WAYS
@pytest.mark.parametrize(
    "body", ["stop()", "await 0; stop()", "queueMicrotask(stop); await 0", "yield { get then() { stop() } }"]
)
def test_a_stopped_async_generator_has_ended(way, body):
    ctx = glassjs.Context(instruction_limit=50_000)
    stop_by(way, ctx, f"var g = (async function* () {{ {body} }})(); g.next(); g.next()")
    assert ctx.eval("g.next()").wait() == {"value": None, "done": True}


def test_a_generator_goes_on_if_a_callback_has_caught_the_interrupt():
    def swallow(function):
        with pytest.raises(KeyboardInterrupt):
            function()

    ctx = glassjs.Context()
    ctx.globals.update(swallow=swallow, stop=lambda: signal.raise_signal(signal.SIGINT) or time.sleep(9))
    source = """
      const inner = (function* () { stop() })();
      [...(function* () { swallow(() => inner.next()); yield inner.next().done; yield 2 })()]"""
    assert ctx.eval(source) == [True, 2]


@WAYS
@pytest.mark.parametrize("start", ["", "await 0;"])
def test_a_stopped_module_runs_again(way, start):
    modules = {"a": "export { x } from 'b'", "b": f"{start} stop(); export const x = 1"}
    ctx = glassjs.Context(instruction_limit=50_000, modules=modules)
    stop_by(way, ctx, "import('a')")
    ctx.eval("stop = Object")
    assert ctx.import_module("a")["x"] == 1
