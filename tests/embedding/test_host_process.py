"""The host's process stays the host's: its recursion limit, its C stack, its children. Crashes happen in a child."""

import copy
import os
import pickle
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import glassjs
from glassjs.recursion import python_depth
from tests.embedding.deep_inputs import ENDLESS, WITHIN_LIMITS

ROOT = Path(__file__).parents[2]
DEEP_CALLS = "const down = (n, f) => n ? down(n - 1, f) + 0 : f();"


def python(*arguments):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, timeout=300, cwd=ROOT)
    assert (result.returncode, result.stderr[-2000:]) == (0, ""), result.stdout[-200:]
    return result.stdout.splitlines()


def test_deep_programs_on_threads_with_any_size_of_stack():
    sizes = "256", "640", "2048"  # deep work stays in place from 640 on, and Python's `compile` at 2048
    *lines, last = python("-m", "tests.embedding.deep_inputs", *sizes)
    assert [line for line in lines if not line.endswith(": ok")] == []
    assert len(lines) == 2 * len(sizes) * (len(ENDLESS) + len(WITHIN_LIMITS))
    assert last == "limit 1000"


def test_a_host_with_a_high_recursion_limit_and_a_small_stack():
    code = "import sys, runpy; sys.setrecursionlimit(10**6); runpy.run_module(sys.argv.pop(1), run_name='__main__')"
    *lines, last = python("-c", code, "tests.embedding.deep_inputs", "1024")
    assert [line for line in lines if not line.endswith(": ok")] == []
    assert last == "limit 1000000"


def test_endless_recursion_in_the_host_is_its_own_recursion_error():
    code = f"""if True:
        import glassjs

        class Loop:
            __getattr__ = lambda self, key: self.other

        def sort(_):
            return sorted([1], key=sort)

        def bugs():
            for bug in lambda: Loop().x, lambda: sort(0):
                try:
                    bug()
                except RecursionError:
                    print("caught")
            return 0

        ctx = glassjs.Context()
        ctx.eval("{DEEP_CALLS} (bugs) => down(11000, bugs) + bugs()")(bugs)
        bugs()
    """
    assert python("-c", code) == ["caught"] * 6


def test_the_engine_works_without_resource_ctypes_and_threads():
    code = """if True:
        import sys, _thread
        sys.modules["resource"] = sys.modules["ctypes"] = None
        def refuse(*_):
            raise RuntimeError("can't start new thread")
        _thread.start_new_thread = refuse
        from glassjs import native_stack
        from glassjs.compiler.pipeline import Compilation, Source
        print(native_stack.usable_bytes() > 0, len(Compilation(Source("[" * 100 + "]" * 100)).checked().all_code()))
    """
    assert python("-c", code) == ["True 1"]


@pytest.mark.parametrize("name", ["calls", "chain", "JSON", "regexp"])
def test_the_limit_is_the_hosts_after_deep_work_and_in_a_later_callback(name):
    usual, ctx = sys.getrecursionlimit(), glassjs.Context()
    ctx.globals.update(limit=sys.getrecursionlimit, source=WITHIN_LIMITS[name])
    assert ctx.eval("[eval(source), limit(), eval(source)]") == [1, usual, 1]
    assert sys.getrecursionlimit() == usual


@pytest.mark.parametrize("link", ["export *", "export { x }"])
def test_a_chain_of_modules_may_be_longer_than_the_recursion_limit(link):
    modules = {f"m{i}": f"{link} from 'm{i + 1}'" for i in range(600)} | {"m600": "export let x = 1"}
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(python_depth() + 500)
    try:
        assert glassjs.Context(modules=modules).import_module("m0")["x"] == 1
    finally:
        sys.setrecursionlimit(usual)


def test_shallow_javascript_never_changes_the_limit(monkeypatch):
    changes, change = [], sys.setrecursionlimit
    monkeypatch.setattr(sys, "setrecursionlimit", lambda limit: (change(limit), changes.append(limit)))
    source = f"{DEEP_CALLS} for (let i = 0; i < 500; i++) down(10, () => structuredClone([/a/.test([2, 1].sort())]))"
    glassjs.Context().eval(source)
    assert changes == []


def test_a_limit_that_the_host_sets_in_a_callback_stays():
    usual = sys.getrecursionlimit()
    try:
        glassjs.Context().eval(f"{DEEP_CALLS} (f) => down(5000, f)")(lambda: sys.setrecursionlimit(20_123))
        assert sys.getrecursionlimit() == 20_123
    finally:
        sys.setrecursionlimit(usual)


def test_one_thread_leaving_takes_no_room_from_another():
    usual, is_deep, may_return, results = sys.getrecursionlimit(), threading.Event(), threading.Event(), []

    def wait():
        is_deep.set()
        may_return.wait()
        return 1

    source = f"{DEEP_CALLS} (f) => down(5000, () => f() + down(5000, () => 1))"
    thread = threading.Thread(target=lambda: results.append(glassjs.Context().eval(source)(wait)))
    thread.start()
    is_deep.wait()
    results.append(glassjs.Context().eval(WITHIN_LIMITS["calls"]))
    may_return.set()
    thread.join()
    assert (results, sys.getrecursionlimit()) == ([1, 2], usual)


def test_the_depth_is_what_the_recursion_limit_counts():
    def levels_left():
        try:
            return 1 + levels_left()
        except RecursionError:
            return 0

    assert abs(python_depth() + levels_left() - sys.getrecursionlimit()) <= 3


def test_a_limit_stops_compiling_that_has_moved_to_a_large_stack():
    source = "[" * 900 + "]" * 900 + ";" + "a + b;" * 100_000
    with pytest.raises(glassjs.LimitError):
        glassjs.Context(timeout=0.05).eval(source)
    while any("glassjs.syntax" in frame.f_globals.get("__name__", "") for frame in sys._current_frames().values()):
        pass  # the abandoned parser stops at its next poll


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_context_and_its_views_cannot_be_copied(duplicate):
    ctx = glassjs.Context()
    views = ctx.eval("[{}, [], () => 1, new Map(), new Set(), Symbol(), Promise.resolve()]")
    for each in ctx, ctx.globals, *views:
        with pytest.raises(TypeError, match="cannot be pickled or copied"):
            duplicate(each)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forked_children_have_their_own_random_numbers():
    code = """if True:
        import glassjs, os
        draw = glassjs.Context().eval("() => Math.random()")
        for _ in range(500):
            draw()
        for _ in range(2):
            if not os.fork():
                print(draw(), flush=True)
                os._exit(0)
            os.wait()
        print(draw())
    """
    assert len(set(python("-c", code))) == 3
