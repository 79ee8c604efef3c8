"""However many LimitErrors a host catches, and whatever system it runs on."""

import itertools
import sys

import pytest

import glassjs
from glassjs.host.limits import process_size, ticker
from tests.embedding.capped import capped, resident_bytes
from tests.embedding.runaways import GROWING, ending_of

LIMIT = 1_000_000

# What one call does, and the bytes that each item of `kept` takes at least.
GROWTH = {
    "typed array": ("kept.push(new Uint8Array(1e5).fill(1))", 100_000),
    "small typed arrays": ("for (;;) kept.push(new Uint8Array(5000))", 5000),
    "string": ("kept.push(`${kept.length}`.padEnd(60000)); for (let i = 0; i < 9000; i++);", 60_000),
    "strings": ("for (;;) kept.push(`${kept.length}`.padEnd(2000))", 2000),
    "small objects": ("for (;;) kept.push({})", 100),
    "entries of a Map": ("const map = (kept[0] ??= new Map()); for (;;) kept.push(map.set(map.size, {}))", 200),
}


def failures_of(call, times):
    failures = 0
    while failures < times:
        try:
            call()
        except glassjs.LimitError as error:
            assert error.limit == "memory_limit"
            failures += 1


def counts_after_failures(body, is_global):
    ctx = glassjs.Context(memory_limit=LIMIT)
    functions = f"[() => {{ {body} }}, () => kept.length, () => {{ kept = [] }}]"
    grow, count, free = ctx.eval(f"var kept = []; {functions}" if is_global else f"((kept) => {functions})([])")
    counts = []
    for times in 4, 6:
        for _ in range(times):
            failures_of(grow, 1)
            assert ctx.eval("1 + 1") == 2
        counts.append(count())
    free()
    return [*counts, count(), ctx.eval("new Uint8Array(5e5).length")]


@pytest.mark.parametrize("is_global", [True, False])
@pytest.mark.parametrize("name", GROWTH)
def test_caught_errors_do_not_add_up_and_freeing_still_works(name, is_global):
    body, item_bytes = GROWTH[name]
    early, late, freed, fresh = capped(counts_after_failures, body, is_global)[0]
    assert (late - early) * item_bytes <= LIMIT / 8
    assert (freed, fresh) == (0, 500_000)


def test_short_calls_cannot_creep_past_the_ceiling():
    ctx = glassjs.Context(memory_limit=LIMIT)
    grow = ctx.eval("var kept = []; () => { for (;;) kept.push(new Uint8Array(1e5)) }")
    failures_of(grow, 3)
    creep, numbers = ctx.eval("(n) => kept.push(`${n}`.padEnd(20000))"), itertools.count()
    failures_of(lambda: creep(next(numbers)), 3)
    length = ctx.eval("kept.length")
    failures_of(lambda: creep(next(numbers)), 10)
    assert ctx.eval("kept.length") == length


def test_calls_too_short_for_a_safepoint_are_noticed():
    ctx = glassjs.Context(memory_limit=LIMIT)
    grow = ctx.eval("var kept = []; () => kept.push({})")
    with pytest.raises(glassjs.LimitError):
        for _ in range(20 * LIMIT // 100):
            grow()


def test_a_call_that_was_undone_is_not_tried_again_until_something_has_changed():
    ctx, tries = glassjs.Context(memory_limit=LIMIT), []
    ctx.globals["note"] = tries.append
    grow = ctx.eval("var kept = []; (free) => { note(1); free ? kept = [] : kept.push(new Uint8Array(1e5)) }")
    failures_of(lambda: grow(False), 3)
    tries.clear()
    failures_of(lambda: grow(False), 200)
    assert len(tries) < 100
    grow(True)
    grow(False)
    assert ctx.eval("kept.length") == 1


def test_the_memory_of_the_host_and_of_other_contexts_does_not_count():
    ctx, other, hoard = glassjs.Context(memory_limit=LIMIT), glassjs.Context(), []
    grow = other.eval("var kept = []; () => kept.push(new Uint8Array(2e6).fill(1))")
    ctx.globals["elsewhere"] = lambda: hoard.append(b"x" * 2_000_000) or grow()
    assert ctx.eval("let n; for (let i = 0; i < 10; i++) { n = elsewhere(); new Uint8Array(2e5) } n") == 10


def ending_under_pyodide(source, limits):
    sys.platform, ticker.HAS_THREADS = "emscripten", False
    process_size.size_reader.cache_clear()
    assert process_size.size_reader() is None
    return ending_of(source, limits)


@pytest.mark.parametrize("name", ["strings", "typed arrays", "keys", "copies", "objects", "BigInts", "host's results"])
def test_the_memory_limit_holds_without_threads_or_the_size_of_the_process(name):
    ending, _, growth = capped(ending_under_pyodide, GROWING[name], {"memory_limit": 8_000_000})
    assert ending == ["memory_limit", [], True]
    assert growth < 160_000_000


@pytest.mark.parametrize("source", ["for (;;);", "/(a+)+$/.test('a'.repeat(60) + 'b')"])
def test_the_timeout_holds_without_threads(source):
    assert capped(ending_under_pyodide, source, {"timeout": 0.1})[0] == ["timeout", [], True]


def test_the_size_of_the_process_is_the_systems_own_figure():
    assert process_size.size_reader()() == pytest.approx(resident_bytes(), rel=0.05)
