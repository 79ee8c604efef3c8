"""Loading postpones the collector's old passes, and the host never meets other settings than its own."""

import gc
import sys
import threading
from traceback import walk_stack, walk_tb

import pytest

import glassjs
from glassjs.collector import thresholds

OWN = (600, 7, 9)
LIBRARY = "".join(f"function f{n}(a) {{ return [a, {{b: a + {n}}}] }} f{n}(1);" for n in range(1500))


@pytest.fixture(autouse=True)
def own_thresholds():
    before = gc.get_threshold()
    gc.set_threshold(*OWN)
    own = gc.get_threshold()  # some versions of Python ignore the last
    yield own
    after = gc.get_threshold()
    gc.set_threshold(*before)
    assert after == own and gc.isenabled()


def test_loading_makes_no_pass_over_old_objects():
    context, generations = glassjs.Context(), []
    gc.collect()
    gc.callbacks.append(lambda phase, info: generations.append((info["generation"], gc.get_threshold()[1])))
    try:
        context.eval(LIBRARY)
    finally:
        gc.callbacks.pop()
    assert sum(middle > OWN[1] for _, middle in generations) > 0.9 * len(generations)
    assert all(generation < 2 for generation, _ in generations)


def test_a_callback_meets_the_hosts_settings(own_thresholds):
    seen = []
    context = glassjs.Context(console=lambda stream, text: seen.append(gc.get_threshold()))
    context.globals["look"] = lambda: seen.append(gc.get_threshold())
    context.eval("look(); (() => console.log(1))(); (() => look())()")
    assert seen == [own_thresholds] * 3


@pytest.mark.parametrize("source", ["(", "throw 1", "eval('(')", "for (;;);"])
def test_a_failure_puts_the_settings_back(source):
    with pytest.raises((glassjs.JSError, glassjs.LimitError)):
        glassjs.Context(instruction_limit=1000).eval(source)


def test_the_last_thread_to_finish_puts_the_settings_back(own_thresholds):
    thresholds.claim()
    thread = threading.Thread(target=lambda: glassjs.Context().eval("1"))
    thread.start()
    thread.join()
    assert gc.get_threshold() != own_thresholds
    thresholds.give_back()


def test_a_setting_that_the_host_makes_meanwhile_stays():
    thresholds.claim()
    gc.set_threshold(500, 5)
    thresholds.give_back()
    assert gc.get_threshold()[:2] == (500, 5)
    gc.set_threshold(*OWN)


def test_large_allocations_end_the_postponement(monkeypatch):
    events = []
    give_back = thresholds.give_back
    monkeypatch.setattr(thresholds, "give_back", lambda: events.append(len(thresholds.claims)) or give_back())
    context = glassjs.Context()
    run = context.eval("(size) => { for (let i = 0; i < 9; i++) new ArrayBuffer(size) }")
    run(1)
    events.clear()
    run(1)
    assert events == []
    run(10 << 20)
    assert events


def test_an_error_that_the_host_keeps_holds_no_large_frame():
    with pytest.raises(glassjs.JSError) as caught:
        glassjs.Context().eval("throw 1")
    frames = [each for frame, _ in walk_tb(caught.tb) for each, _ in walk_stack(frame)]
    assert max(map(sys.getsizeof, frames)) < 50_000
