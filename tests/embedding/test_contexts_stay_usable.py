"""Threads, deep stacks, re-entry and Ctrl+C."""

import contextlib
import gc
import random
import signal
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest

import glassjs
from tests.embedding.capped import capped, on_thread

# Python 3.13 itself recurses deeply in C when it frees a long chain of objects.
SMALL_STACK = 2048 * 1024 if sys.version_info[:2] == (3, 13) else 256 * 1024

RECURSIONS = {
    "plain": "function f() { return f() + 1 } f()",
    "getter": "({ get x() { return this.x } }).x",
    "toString": "`${{ toString() { return `${this}` } }}`",
    "proxy": "const p = new Proxy({}, { get: () => p.x }); p.x",
    "sort": "function f() { [1, 2].sort(f) } f()",
    "replace": "function f() { return 'a'.replace(/a/, f) } f()",
    "JSON": "function f() { return JSON.stringify({ toJSON: f }) } f()",
    "spread": "function f(...a) { return Reflect.construct(f, [1, 2, 3, 4, 5, 6]) } f()",
    "generator": "function* g() { [...g()] } [...g()]",
    "Python": "function f() { call(f) } f()",
    "new contexts": "again()",
}


def overflow(name):
    def again():
        other = glassjs.Context()
        other.globals["again"] = again
        other.eval("again()")

    ctx = glassjs.Context()
    ctx.globals.update(call=lambda function: function(), again=again)
    with pytest.raises(glassjs.JSError) as caught:
        ctx.eval(RECURSIONS[name])
    return [caught.value.name, ctx.eval("[1].map((n) => n + 1)[0]")]


@pytest.mark.parametrize("name", RECURSIONS)
@pytest.mark.parametrize("stack_size", [0, SMALL_STACK])
def test_endless_recursion_is_a_range_error_on_any_thread(name, stack_size):
    assert capped(lambda: on_thread(overflow, name, stack_size=stack_size))[0] == ["RangeError", 2]


@pytest.mark.parametrize(
    "source",
    [
        "JSON.parse('['.repeat(1e5) + ']'.repeat(1e5))",
        "eval('('.repeat(999) + 1 + ')'.repeat(999))",
        "eval('x => '.repeat(900) + 1)",
        "RegExp('('.repeat(900) + ')'.repeat(900)).test('')",
        "let a = []; for (let i = 0; i < 2e4; i++) a = [a]; try { `${a}` } finally { structuredClone(a) }",
        "let a; for (let i = 0; i < 1e5; i++) a = { a }; a = 0",
    ],
)
def test_deep_data_does_not_overflow_a_small_stack(source):
    def run():
        ctx = glassjs.Context()
        return ctx.eval(
            "(source) => { try { (0, eval)(source) } catch (e) { return e instanceof Error } return true }"
        )(source)

    assert capped(lambda: on_thread(run, stack_size=SMALL_STACK))[0] is True


def endings_near_the_recursion_limit():
    ctx = glassjs.Context(timeout=60)
    work = ctx.eval("(n) => [n].map((x) => JSON.parse(`[${x}]`)[0])[0]")
    endings = set()

    def descend():
        try:
            left = descend()
        except RecursionError:
            return 0
        if left < 300:
            try:
                endings.add(work(1) + ctx.eval("1"))
            except RecursionError:
                endings.add("overflow")
            except glassjs.JSError as error:
                endings.add("overflow" if error.name == "RangeError" else error.name)
        return left + 1

    descend()
    return [sorted(map(str, endings)), on_thread(work, 3)]


def test_a_deep_python_stack_ends_in_an_error_at_worst():
    assert capped(endings_near_the_recursion_limit)[0] == [["2", "overflow"], 3]


FIRST_TOUCHES = [
    "JSON.parse('[1]')[0]",
    "Math.max(0, 1)",
    "Temporal.Duration.from('P1D').days",
    "+new URL('http://a/?b=1').searchParams.get('b')",
]


def results_after_an_overflow(source):
    def call_with_room(room, work):
        try:
            left = call_with_room(room, work)
        except RecursionError:
            return 0
        if left == room:
            with contextlib.suppress(RecursionError, glassjs.JSError):
                work()
        return left + 1

    results = {glassjs.Context().eval(source)}
    for room in range(70):
        work = glassjs.Context().eval(f"() => {source}")
        call_with_room(room, work)
        results.add(work())
    return sorted(results)


@pytest.mark.parametrize("source", FIRST_TOUCHES)
def test_an_overflow_leaves_no_built_in_half_built(source):
    assert capped(lambda: results_after_an_overflow(source))[0] == [1]


def test_a_limit_leaves_no_built_in_module_half_loaded():
    stopped = 0
    for allowed in range(100, 4000, 100):
        ctx = glassjs.Context(instruction_limit=allowed)
        try:
            ctx.eval("URL")
        except glassjs.LimitError:
            stopped += 1
        ctx.set_limits()
        assert ctx.eval("new URL('http://a/b').pathname") == "/b"
    assert stopped


def test_callbacks_may_enter_the_same_or_another_context():
    one, two = glassjs.Context(timeout=60), glassjs.Context()
    one.globals["next"] = lambda n: two.globals["down"](n)
    two.globals["next"] = lambda n: one.eval(f"down({n})")
    for ctx in one, two:
        ctx.eval("function down(n) { return n ? 1 + next(n - 1) : [] instanceof Array ? 0 : NaN }")
    assert one.eval("down(40)") == 40


def interrupted_often():
    ctx, chance = glassjs.Context(timeout=60, memory_limit=10**8), random.Random(1)
    ctx.globals["call"] = lambda function: function()
    step = ctx.eval("async (n) => { for (;;) try { await call(() => [n].map(String)); if (n) return } catch {} }")
    step(1)
    signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    for turn in range(60):
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, chance.uniform(0.0001, 0.002))
            while True:
                step(turn % 2)
        except KeyboardInterrupt:
            assert on_thread(ctx.eval, "new Error().stack.split('\\n').length") == 2
    return step(1).state


def test_ctrl_c_at_any_moment_leaves_the_context_usable():
    assert capped(interrupted_often)[0] == "fulfilled"


def test_contexts_on_different_threads_do_not_disturb_each_other():
    def work(seed):
        ctx = glassjs.Context(instruction_limit=10**9 if seed else 200_000)
        ctx.globals["seed"] = seed
        try:
            return ctx.eval("let n = 0; for (let i = 0; !seed || i < 3000; i++) try { null.x } catch { n += seed } n")
        except glassjs.LimitError:
            return "stopped"

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(4))) == ["stopped", 3000, 6000, 9000]


@pytest.mark.parametrize("limits", [{}, {"timeout": 60, "memory_limit": 10**8}])
def test_a_dropped_context_is_freed(limits):
    def callback():
        return 1

    ctx = glassjs.Context(**limits)
    ctx.eval("(f) => { globalThis.f = f; for (let i = 0; i < 3000; i++) f(); setTimeout(f) }")(callback)
    alive = weakref.ref(callback)
    del ctx, callback
    gc.collect()
    assert alive() is None


def test_importing_the_package_loads_no_engine():
    code = "import glassjs, sys; print([name for name in sys.modules if name.startswith('glassjs.')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
