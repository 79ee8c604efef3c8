import asyncio
import io

import pytest

import glassjs

LATER = "(value, ms = 1) => new Promise((resolve) => setTimeout(resolve, ms, value))"
HOUR = 3_600_000


async def double(number):
    await asyncio.sleep(0)
    return 2 * number


async def fail():
    raise LookupError("gone")


@pytest.fixture
def ctx():
    context = glassjs.Context()
    context.globals.update(double=double, fail=fail, later=context.eval(LATER))
    return context


def test_jobs_run_at_the_end_of_the_outermost_call(ctx):
    ctx.globals["nested"] = lambda: ctx.eval("log.push('nested')")
    log = ctx.eval("var log = []; queueMicrotask(() => log.push('job')); nested(); log.push('end'); log")
    assert log == ["nested", "end", "job"]


def test_jobs_run_after_a_throw_too(ctx, capsys):
    with pytest.raises(glassjs.JSError, match="first"):
        ctx.eval("var ran; queueMicrotask(() => { throw 'second' }); queueMicrotask(() => ran = 1); throw 'first'")
    assert ctx.globals["ran"] == 1
    assert "second" in capsys.readouterr().err


def test_timers_wait_for_the_host(ctx):
    log = ctx.eval("var log = []; setTimeout(() => log.push(2), 5); setTimeout(() => log.push(1)); log")
    assert log == []
    assert ctx.run_loop() is True
    assert log == [1, 2]


def test_pumping_for_a_while_leaves_later_timers(ctx):
    timer = ctx.eval(f"var soon; setImmediate(() => soon = true); setTimeout(Object, {HOUR})")
    assert ctx.run_loop(0.05) is False
    assert ctx.globals["soon"] is True
    ctx.globals["clearTimeout"](timer)
    assert ctx.run_loop(0) is True


def test_a_timer_s_throw_reaches_the_pump_and_the_others_stay(ctx):
    ctx.eval("var ran; setTimeout(() => { throw new Error('late') }); setTimeout(() => ran = 1, 2)")
    with pytest.raises(glassjs.JSError, match="late"):
        ctx.run_loop()
    ctx.run_loop()
    assert ctx.globals["ran"] == 1


def test_waiting_ends_with_the_promise_and_not_with_the_loop(ctx):
    promise = ctx.eval(f"later(0, {HOUR}); later([1])")
    assert promise.state == "pending"
    assert promise.wait() == [1]
    with pytest.raises(TimeoutError):
        ctx.eval(f"later(0, {HOUR})").wait(0.01)


def test_a_promise_that_nothing_can_settle_is_an_error(ctx):
    with pytest.raises(RuntimeError, match="never settle"):
        ctx.eval("new Promise(() => {})").wait()


def test_a_rejection_is_raised_where_it_is_waited_for(ctx, capsys):
    promise = ctx.eval("(async () => {\n  await later(); null.x })()", filename="a.js")
    with pytest.raises(glassjs.JSError) as caught:
        promise.wait()
    assert (caught.value.name, caught.value.filename, caught.value.line) == ("TypeError", "a.js", 2)
    assert capsys.readouterr().err == ""


def test_a_rejection_that_nobody_holds_goes_to_the_console(ctx, capsys):
    assert ctx.eval("Promise.reject(new Error('lost')); 1") == 1
    assert "Error: lost" in capsys.readouterr().err


def test_coroutines_run_with_no_loop_of_the_host_s(ctx):
    assert ctx.eval("Promise.all([double(1), later(2).then(double)])").wait() == [2, 4]
    assert ctx.eval("fail().catch((error) => error.name)").wait() == "LookupError"


def test_waiting_inside_a_callback_is_refused(ctx):
    with pytest.raises(glassjs.JSError, match="make that function async"):
        ctx.eval("(f) => f(later())")(lambda promise: promise.wait())


def test_awaiting_leaves_asyncio_running(ctx):
    async def main():
        gate = asyncio.Event()
        ctx.globals.update(enter=gate.wait, open=gate.set)
        sources = "enter().then(() => double(1))", "later(3).then((n) => (open(), n))"
        return await asyncio.gather(*map(ctx.eval, sources))

    assert asyncio.run(main()) == [2, 3]


def test_a_coroutine_can_await_javascript(ctx):
    async def relay(function):
        return await function(20) + 1

    source = "(relay) => relay((n) => later(n).then(double))"

    async def main():
        return await ctx.eval(source)(relay)

    assert asyncio.run(main()) == ctx.eval(source)(relay).wait() == 41


def test_another_task_can_settle_a_promise(ctx):
    async def main():
        pair = ctx.eval("Promise.withResolvers()")
        asyncio.get_running_loop().call_later(0.01, pair["resolve"], "done")
        return await pair["promise"]

    assert asyncio.run(main()) == "done"


def test_an_awaited_failure_has_its_cause(ctx):
    async def main():
        await ctx.eval("(async () => await fail())()")

    with pytest.raises(glassjs.JSError, match="gone") as caught:
        asyncio.run(main())
    assert isinstance(caught.value.__cause__, LookupError)


def test_a_cancelled_wait_leaves_the_context_for_another_loop(ctx):
    async def impatient():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(ctx.eval("new Promise(() => {})"), 0.01)

    async def pump():
        ctx.eval("var n = 0, id = setInterval(() => ++n === 3 && clearInterval(id), 1)")
        await ctx.run_loop_async()

    asyncio.run(impatient())
    asyncio.run(pump())
    assert ctx.globals["n"] == 3


def test_blocking_on_a_coroutine_inside_asyncio_is_refused(ctx):
    async def main():
        promise = ctx.eval("double(1)")
        with pytest.raises(RuntimeError, match="use await"):
            promise.wait()
        return await promise

    assert asyncio.run(main()) == 2


def test_the_console_goes_where_the_host_says(capsys):
    source = "console.log('%s', '😀', { a: 1 }); console.error('bad')"
    glassjs.Context().eval(source)
    assert capsys.readouterr() == ("😀 { a: 1 }\n", "bad\n")
    stream, calls = io.StringIO(), []
    glassjs.Context(console=stream).eval(source)
    glassjs.Context(console=lambda *call: calls.append(call)).eval(source)
    assert stream.getvalue() == "😀 { a: 1 }\nbad\n"
    assert calls == [("stdout", "😀 { a: 1 }\n"), ("stderr", "bad\n")]
    assert capsys.readouterr() == ("", "")
