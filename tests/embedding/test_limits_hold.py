"""Each runaway is tried in a child process with caps of its own. The bounds on time are loose, and in CPU time."""

import asyncio
import subprocess
import sys

import pytest

import glassjs
from tests.embedding.capped import capped, on_thread
from tests.embedding.runaways import ENDLESS, GROWING, ending_of

MEMORY = 8_000_000
SPIN = "for (;;);"


@pytest.fixture(scope="module", autouse=True)
def engine_is_imported():
    """Once, and not in each child."""
    ending_of("for (let i = 0; i < 1e4; i++) /a/.test([`${i}`].sort())", {})


@pytest.mark.parametrize("name", ENDLESS)
def test_the_timeout_ends_it_off_the_main_thread(name):
    ending, seconds, _ = capped(on_thread, ending_of, ENDLESS[name], {"timeout": 0.15})
    assert ending == ["timeout", [], True]
    assert seconds < 10


@pytest.mark.parametrize("name", ENDLESS)
def test_the_instruction_limit_ends_it(name):
    assert capped(ending_of, ENDLESS[name], {"instruction_limit": 30_000})[0] == ["instruction_limit", [], True]


@pytest.mark.parametrize("name", GROWING)
def test_the_memory_limit_ends_it(name):
    ending, _, growth = capped(ending_of, GROWING[name], {"memory_limit": MEMORY})
    assert ending == ["memory_limit", [], True]
    assert growth < 10 * MEMORY


def test_the_size_of_the_host_does_not_delay_the_memory_limit(monkeypatch):
    def count_as_in_a_large_host(count=sys.getallocatedblocks):
        sum(range(1_000_000))
        return count()

    monkeypatch.setattr(sys, "getallocatedblocks", count_as_in_a_large_host)
    ending, _, growth = capped(ending_of, GROWING["strings"], {"memory_limit": MEMORY})
    assert ending == ["memory_limit", [], True]
    assert growth < 10 * MEMORY


def swallow(function):
    try:
        function()
    except glassjs.LimitError:
        return "swallowed"


async def awaited(promise):
    return await promise


GETTER = f"({{ get x() {{ {SPIN} }} }})"
WAYS_IN = {
    "call": lambda ctx: ctx.eval(f"() => {{ {SPIN} }}")(),
    "new": lambda ctx: ctx.eval(f"(class {{ constructor() {{ {SPIN} }} }})").new(),
    "getter": lambda ctx: ctx.eval(GETTER)["x"],
    "copy": lambda ctx: ctx.eval(f"[{GETTER}]").to_python(),
    "comparison": lambda ctx: ctx.eval(GETTER) == {"x": 1},
    "endless copy": lambda ctx: ctx.eval(
        "f = (n) => n && { get a() { return f(n - 1) }, get b() { return f(n - 1) } }"
    )(90).to_python(),
    "setter": lambda ctx: ctx.eval(f"({{ set x(_) {{ {SPIN} }} }})").update(x=1),
    "keys": lambda ctx: list(ctx.eval(f"new Proxy({{}}, {{ ownKeys() {{ {SPIN} }} }})")),
    "length": lambda ctx: len(ctx.eval(f"new Proxy([], {{ get() {{ {SPIN} }} }})")),
    "holes": lambda ctx: list(ctx.eval("Object.assign([], { 33e6: 1 })")),
    "global": lambda ctx: ctx.eval(f"this.__defineGetter__('g', () => {{ {SPIN} }})") or ctx.globals["g"],
    "argument's getter": lambda ctx: ctx.eval(f"(f) => {{ try {{ f({GETTER}) }} catch {{}} }}")(dict),
    "swallowed": lambda ctx: ctx.eval(f"(f) => f(() => {{ {SPIN} }})")(swallow),
    "callback loop": lambda ctx: ctx.eval("(f) => { for (;;) f() }")(lambda: ctx.eval("1")),
    "another context": lambda ctx: glassjs.Context().eval("(f) => { try { f() } catch {} }")(lambda: ctx.eval(SPIN)),
    "module": lambda ctx: ctx.eval_module(f"await 0; {SPIN}"),
    "timer": lambda ctx: ctx.eval(f"setTimeout(() => {{ {SPIN} }}), 0") or ctx.run_loop(60),
    "interval": lambda ctx: ctx.eval("setInterval(Object), 0") or ctx.run_loop(),
    "wait": lambda ctx: ctx.eval("new Promise(() => setInterval(Object))").wait(),
    "await": lambda ctx: asyncio.run(awaited(ctx.eval(f"new Promise(() => setTimeout(() => {{ {SPIN} }}))"))),
    "coroutine": lambda ctx: ctx.eval(f"(f) => f(0).then(() => {{ {SPIN} }})")(asyncio.sleep).wait(),
}


def ending_by(way, limits):
    ctx = glassjs.Context(**limits)
    with pytest.raises(glassjs.LimitError) as caught:
        WAYS_IN[way](ctx)
    ctx.set_limits()
    return [caught.value.limit, ctx.eval("1 + 1"), ctx.run_loop(0)]


@pytest.mark.parametrize("way", WAYS_IN)
@pytest.mark.parametrize(("limit", "amount"), [("timeout", 0.15), ("instruction_limit", 2000)])
def test_limits_hold_for_every_way_in(way, limit, amount):
    assert capped(ending_by, way, {limit: amount})[0] == [limit, 2, True]


def copy_of(source):
    ctx = glassjs.Context(memory_limit=MEMORY)
    try:
        return len(ctx.eval(source).to_python())
    except (glassjs.LimitError, glassjs.JSError) as error:
        return type(error).__name__


@pytest.mark.parametrize(
    ("source", "ending"),
    [
        ("Array(1e4).fill('é'.repeat(5e5))", 10_000),
        ("Array(1e4).fill(new Uint8Array(5e5))", 10_000),
        ("const b = new ArrayBuffer(5e4); Array.from({ length: 5e3 }, () => new Uint8Array(b))", "LimitError"),
        ("const a = []; a[3e7] = 1; a", "LimitError"),
        ("const a = []; a[4e9] = 1; a", "JSError"),
    ],
)
def test_copying_cannot_multiply_memory(source, ending):
    found, _, growth = capped(copy_of, source)
    assert found == ending
    assert growth < 10 * MEMORY


@pytest.mark.parametrize(
    "source",
    [
        "for (let i = 0; i < 300; i++) new Uint8Array(2e6)",
        "for (let i = 0; i < 300; i++) { const o = { data: new Uint8Array(2e6) }; o.self = o }",
        "for (let i = 0; i < 1e5; i++) [{ i }, `${i}`]",
        "const kept = Array.from({ length: 1e4 }, (_, i) => ({ i })); for (let i = 0; i < 100; i++) kept.slice()",
    ],
)
def test_garbage_neither_counts_nor_piles_up(source):
    ending, _, growth = capped(ending_of, source, {"memory_limit": MEMORY})
    assert ending == ["returned", [], True]
    assert growth < 20 * MEMORY


def calls_until_full():
    ctx = glassjs.Context(memory_limit=MEMORY)
    grow = ctx.eval("var kept = []; () => kept.push(new Uint8Array(10_000))")
    with pytest.raises(glassjs.LimitError):
        for _ in range(100_000):
            grow()
    held = ctx.eval("kept.length")
    ctx.eval("kept = []")
    return [held, ctx.eval("new Uint8Array(6e6).length")]


def test_memory_adds_up_over_calls_and_can_be_freed():
    held, length = capped(calls_until_full)[0]
    assert MEMORY / 2 < held * 10_000 < 10 * MEMORY
    assert length == 6_000_000


def test_the_interpreter_counts_instructions_exactly():
    def turns(limit):
        ctx = glassjs.Context(instruction_limit=limit, translate=False)
        spin = ctx.eval("var n; () => { for (n = 0; ; n++); }")
        counts = set()
        for _ in range(3):
            with pytest.raises(glassjs.LimitError):
                spin()
            counts.add(ctx.globals["n"])
        return counts

    (few,), (many,) = turns(1200), turns(120_000)
    assert many == pytest.approx(100 * few, rel=0.02)


def test_each_call_has_a_budget_of_its_own():
    count = glassjs.Context(instruction_limit=5000).eval("() => { let n = 0; while (n < 500) n++; return n }")
    assert [count() for _ in range(200)] == [500] * 200


def test_a_limit_drops_what_was_waiting_and_says_where_it_struck():
    ctx = glassjs.Context(instruction_limit=10_000)
    ctx.globals["sleep"] = asyncio.sleep
    source = "var ran = []; setTimeout(() => ran.push(1)); queueMicrotask(() => ran.push(2)); sleep(99);\n"
    with pytest.raises(glassjs.LimitError, match=r"limit of 10,000\n +at spin \(a\.js:2:"):
        ctx.eval(source + "(function spin() { for (;;); })()", "a.js")
    assert ctx.run_loop() is True
    assert ctx.globals["ran"] == []


def test_limits_reach_code_that_was_hot_before_them():
    def run():
        ctx = glassjs.Context()
        count = ctx.eval("(limit) => { let n = 0; while (n < limit) n++; return n }")
        count(100_000)
        ctx.set_limits(timeout=0.1)
        with pytest.raises(glassjs.LimitError):
            count(float("inf"))

    capped(run)


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        (["--timeout", "0.5"], "setInterval(Object); process.on('exit', console.log)", "timeout of 0.5 seconds"),
        (["--memory-limit", "8M"], "for (const a = []; ; ) a.push({})", "memory limit of 8,000,000 bytes"),
    ],
)
def test_the_command_line_has_limits(options, code, message):
    def run():
        done = subprocess.run([sys.executable, "-m", "glassjs", "run", *options, "-e", code], capture_output=True)
        return [done.returncode, done.stdout.decode(), done.stderr.decode().splitlines()[0]]

    status, output, complaint = capped(run)[0]
    assert (status, output) == (1, "")
    assert complaint.startswith("LimitError: ") and complaint.endswith(message)
