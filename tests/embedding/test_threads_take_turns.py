import asyncio
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import glassjs
from glassjs.embedding import turns
from glassjs.host.limits import supervisor

LIMITS = pytest.mark.parametrize("limits", [{}, {"timeout": 60, "memory_limit": 10**8, "instruction_limit": 10**9}])


def until_a_thread_waits_for(ctx):
    while not ctx._sandbox.turns.waiters:
        time.sleep(0.001)


@LIMITS
def test_each_call_runs_to_its_end_before_the_next(limits):
    ctx = glassjs.Context(**limits)
    ctx.globals["pause"] = lambda: time.sleep(0.0001)
    count = ctx.eval("let n = 0; () => { const before = n; pause(); return n = before + 1 }")
    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(lambda _: count(), range(300))) == list(range(1, 301))


def test_waiting_does_not_count_against_a_timeout(monkeypatch):
    late, inside = [0], threading.Event()
    for module in supervisor, glassjs.embedding.sandbox:
        monkeypatch.setattr(module, "monotonic", lambda: time.monotonic() + late[0])
    busy, outer = glassjs.Context(timeout=100), glassjs.Context(timeout=100)

    def take_long():
        inside.set()
        until_a_thread_waits_for(busy)
        late[0] = 1000

    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(busy.eval("(f) => { f(); for (;;); }"), take_long)
        inside.wait()
        loop = "for (let i = 0; i < 5e4; i++);"
        assert outer.eval(f"(f) => {{ const n = f(); {loop} return n }}")(lambda: busy.eval(f"{loop} 7")) == 7
        assert isinstance(first.exception(), glassjs.LimitError)


@LIMITS
@pytest.mark.parametrize("size", [2, 3])
def test_contexts_whose_callbacks_call_each_other_do_not_deadlock(limits, size):
    contexts, all_inside = [glassjs.Context(**limits) for _ in range(size)], threading.Barrier(size)
    inner = [ctx.eval("(n) => new Array(1e5).fill(new Error().stack).length + n") for ctx in contexts]
    outer = [ctx.eval("(f) => f() + 1") for ctx in contexts]
    for function in outer * 100:
        function(int)  # so that JIT code lies below the borrowed call

    def work(index):
        return outer[index](lambda: [all_inside.wait(), inner[index - 1](index)][1])

    with ThreadPoolExecutor(size) as pool:
        assert list(pool.map(work, range(size))) == [100_001 + index for index in range(size)]


@LIMITS
def test_a_callback_may_wait_for_threads_that_use_its_context(limits):
    def on_pool(function):
        with ThreadPoolExecutor(2) as pool:
            return list(pool.map(function, range(4)))

    def on_thread(function):
        thread = threading.Thread(target=function)
        thread.start()
        thread.join(60)

    ctx = glassjs.Context(**limits)
    ctx.globals.update(on_pool=on_pool, on_thread=on_thread)
    assert ctx.eval("let k; on_thread(() => k = 10); on_pool((n) => k * n)") == [0, 10, 20, 30]


@LIMITS
def test_threads_that_hop_among_contexts_all_finish(limits):
    def hop(seed, left):
        chance = random.Random(seed * 10 + left)
        function, way = chance.choice(functions), chance.random()
        if not left:
            return 0
        if way < 0.1:
            with ThreadPoolExecutor(1) as helper:
                return helper.submit(function, seed, left - 1).result()
        time.sleep(0.0002)
        return function(seed, left - 1)

    source = "(seed, left) => [left].map((n) => hop(seed, n))[0] + 1"
    functions = [glassjs.Context(**limits).eval(source, variables={"hop": hop}) for _ in range(3)]
    with ThreadPoolExecutor(5) as pool:
        assert set(pool.map(lambda seed: functions[seed % 3](seed, 3), range(60))) == {4}


def test_a_deadlock_through_an_event_ends_in_an_error(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE", 0.05)
    ctx, done = glassjs.Context(), threading.Event()
    with ThreadPoolExecutor(1) as pool:

        def callback():
            future = pool.submit(ctx.eval, "1")
            future.add_done_callback(lambda _: done.set())
            done.wait()
            return str(future.exception())

        assert "perhaps this one" in ctx.eval("(f) => f()")(callback)


@LIMITS
def test_a_thread_that_waits_for_a_promise_lets_others_in(limits):
    ctx, started = glassjs.Context(**limits), threading.Event()
    ctx.globals["started"] = started.set
    promise = ctx.eval("var finish; setInterval(started, 1); new Promise((resolve) => finish = resolve)")
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(promise.wait)
        started.wait()
        ctx.eval("finish(5)")
        assert waiting.result() == 5


@pytest.mark.parametrize("timeout", [None, 60])
def test_threads_wait_for_coroutines_together(timeout):
    ctx = glassjs.Context()
    ctx.globals["slow"] = lambda n: asyncio.sleep(0.005, n)
    twice = ctx.eval("async (n) => 2 * await slow(n)")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: twice(n).wait(timeout), range(20))) == list(range(0, 40, 2))
