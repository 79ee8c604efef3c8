"""`Context(record=PATH)`: the file replays with no Python program."""

import asyncio
import dataclasses
import datetime
import enum
import gc
import inspect
import random
import stat
import subprocess
import sys
import threading

import pytest

import glassjs
from glassjs.recording.contents import Recording
from tests.host.running import GLASSJS, run_process, write_tree
from tests.recording.replaying import Outcome, replay


@pytest.fixture
def check(tmp_path):
    """Run a session on a recorded context; then the replay must print the same, and agree at every crossing."""

    def check(session, notes=0, **options):
        output = []
        with glassjs.Context(
            record=tmp_path / "c.gjr", console=lambda *text: output.append(text), **options
        ) as context:
            session(context)
        replayed = replay(tmp_path / "c.gjr")
        assert output
        assert (replayed.code, replayed.output, replayed.notes[notes:]) == Outcome(0, output)
        assert len(replayed.notes) == notes
        return replayed

    return check


@dataclasses.dataclass
class Order:
    items: list
    when: datetime.datetime


class Colour(enum.StrEnum):
    RED = "red"


def test_values_of_every_kind_come_back(check):
    def session(context):
        show = context.eval("(...values) => console.log(values, values[0] === values[1], Math.random(), Date.now())")
        shared, cycle = {"a": [1, 2.5, None, True, "é😀\ud800"]}, []
        cycle.append(cycle)
        show(shared, shared, cycle, {1: 2, "$": "bytes"}, {3, 4}, b"\0\xff" * 50, 2**70, -0.0, float("nan"))
        show(Order([Colour.RED], datetime.datetime(2020, 1, 2)), Colour.RED, glassjs.undefined, iter("ab"), len)
        show(context.eval("Symbol('s')"), context.eval("({ view: 1 })"), this={"a": 1})
        context.eval("console.log(a, b)", variables={"a": shared, "b": 10**30})
        with pytest.raises(TypeError):
            show(1, object())

    check(session)


def test_python_functions_answer_from_the_file_and_may_call_back(check):
    calls = []

    def session(context):
        def visit(callback, node):
            calls.append(node["id"])
            node["seen"] = random.random()
            return {"sum": callback(node["id"], 2), "node": node}

        def fail(how):
            if how == "python":
                raise KeyError("no such thing")
            context.eval("throw globalThis.thrown = new RangeError('inner')")

        context.globals.update(visit=visit, fail=fail)
        context.eval("""
            for (const id of [1, 2]) { const node = { id }, answer = visit((a, b) => a * b, node);
              console.log(answer, answer.node === node); }
            for (const how of ["python", "javascript"])
              try { fail(how); } catch (error) { console.log(error.name, error.message, error === globalThis.thrown); }
        """)

    check(session)
    assert calls == [1, 2]


def test_all_that_views_do_is_repeated(check):
    def session(context):
        context.eval("""
            var data = { get loud() { console.log("read"); return { n: 1 }; }, list: [1, 2, 3], gone: 1 };
            let map = new Map([["k", {}]]), set = new Set([1]), count = 0;
            class Point { constructor(x) { this.x = x; } move(by) { this.x += by; } }
            function* numbers() { for (const n of [1, 2]) { console.log("made", n); yield { n }; } }
            const bag = { *[Symbol.iterator]() { yield* numbers(); }, size: 2 };
            function plain() { return { toJSON() { console.log("toJSON"); return 1; } }; }""")
        scope = context.globals
        data, items = scope["data"], scope["data"]["list"]
        data["loud"]["n"] = 2
        del data["gone"], items[0]
        items.insert(0, {"x": 1})
        items[-1] = items[::2][0]
        scope["count"] += len(items) + len(dict(data.items())) + ("list" in data) + len(data.to_python())
        scope["map"][("a", "tuple")] = scope["map"]["k"]
        scope["set"].add(data["list"])
        scope["set"].discard(1)
        point = scope["Point"].new(1)
        point["move"](2)
        scope["rest"] = [point, *scope["numbers"](), *scope["bag"], 5 in scope["bag"], *scope["set"], repr(point)]
        context.call("plain")
        with pytest.raises(IndexError):
            items[99]
        context.eval("console.log(data, map, set, count, rest)")
        items.clear()
        context.eval("console.log(data.list)")

    check(session)


def test_promises_timers_and_coroutines(check):
    async def fetch(name):
        await asyncio.sleep(0.001)
        if name == "bad":
            raise ValueError("bad name")
        return {"name": name}

    def session(context):
        context.globals["fetch"] = fetch
        context.eval("""async function main() {
            console.log(await fetch("a"), await fetch("bad").catch((error) => error.message));
            await new Promise((resolve) => setTimeout(resolve, 5));
            Promise.reject(new Error("unhandled"));
            return [1]; }""")
        assert context.call("main") == [1]

        async def from_asyncio():
            await context.eval("main()")

        asyncio.run(from_asyncio())
        with pytest.raises(glassjs.JSError):
            context.eval("queueMicrotask(() => { throw 2; }); queueMicrotask(() => console.log(3)); throw 1")
        with pytest.raises(glassjs.JSError):
            context.eval("let = =")

    check(session)


@pytest.mark.parametrize("kind", ["folder", "mapping"])
def test_modules_come_from_the_file(check, tmp_path, kind):
    sources = {
        "a.js": "import b from './b.js'; console.log(b); export const f = () => b + 1",
        "b.js": "export default 7",
    }
    write_tree(tmp_path / "lib", {**sources, "package.json": '{"type": "module"}'})

    def session(context):
        context.globals["f"] = context.import_module("./a.js")["f"]
        context.eval_module("await import('./none.js').catch((error) => console.log(error.code, f()))")
        context.run(glassjs.compile("console.log(1234.5.toLocaleString())"))
        for name in sources:
            (tmp_path / "lib" / name).unlink()

    check(session, modules=tmp_path / "lib" if kind == "folder" else sources, locale="de")


def test_a_cell_that_declares_again(check):
    def session(context):
        for cell in "function rate() {}", "const rate = 1", "let rate = 2; console.log(rate)":
            context.eval(cell, redeclare=True)

    check(session)


def test_threads_take_turns_in_the_file_too(check):
    def session(context):
        add = context.eval("let n = 0; (by) => console.log(n = n * 3 % 1000 + by)")
        threads = [threading.Thread(target=lambda by=by: [add(by) for _ in range(20)]) for by in range(3)]
        for each in threads:
            each.start()
        for each in threads:
            each.join()

    check(session)


def test_the_replay_goes_on_after_a_limit_and_says_that_it_is_inexact(check):
    def session(context):
        for loop in "for (;;);", "for (;;) Date.now();":
            with pytest.raises(glassjs.LimitError):
                context.eval(f"console.log('before'); var mark = 5; setTimeout(console.log, 0, 'dropped'); {loop}")
        context.eval("console.log(mark)")
        context.run_loop()

    assert "not recorded" in check(session, notes=1, instruction_limit=3000).notes[0]


def test_a_killed_process_leaves_all_calls_up_to_its_last(tmp_path):
    host = """if 1:
        import glassjs, os
        context = glassjs.Context(record="c.gjr")
        context.globals.update(rate=lambda: 0.25, die=lambda: os._exit(9))
        context.eval("console.log(rate())")
        context.eval("console.log('last words'); die()")"""
    assert subprocess.run([sys.executable, "-c", host], cwd=tmp_path, capture_output=True).returncode == 9
    result = run_process([*GLASSJS, "replay", tmp_path / "c.gjr"])
    assert (result.stdout, "never closed" in result.stderr) == ("0.25\nlast words\n", True)


def test_a_context_that_becomes_garbage_closes_its_private_file(tmp_path):
    glassjs.Context(record=tmp_path / "c.gjr").eval("1")
    gc.collect()
    assert Recording.read(str(tmp_path / "c.gjr")).ending.how == "exit"
    assert sys.platform == "win32" or stat.S_IMODE((tmp_path / "c.gjr").stat().st_mode) == 0o600


def test_a_bad_path_is_refused(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    for path, error in (
        (tmp_path / "notes.txt", ValueError),
        (tmp_path / "no" / "c.gjr", FileNotFoundError),
        (1, TypeError),
    ):
        with pytest.raises(error):
            glassjs.Context(record=path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_every_option_of_a_context_is_known_to_recordings():
    """A new option that changes what JavaScript sees must go in the start frame; see embedding/replay/files.py."""
    recorded = {"modules", "conditions", "locale"}
    unseen = {"timeout", "memory_limit", "instruction_limit", "console", "convert", "translate", "cache", "record"}
    assert set(inspect.signature(glassjs.Context).parameters) == recorded | unseen
