"""Clocks, random numbers, files and calls into Python all pass through the host's effect handler."""

import ast
import gc
import sys
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_stack

import pytest

import glassjs
from glassjs.program import Program
from glassjs.runtime.effects import perform
from glassjs.syntax.source import Source
from tests.host.running import write_tree

ENGINE = Path(glassjs.__file__).parent
RUN_TIME_PACKAGES = "runtime", "vm", "builtins", "regexp", "host/web", "host/inspect"
AMBIENT = {"open", "os", "time", "random", "secrets", "socket", "subprocess", "pathlib", "tzlocal", "glassjs.clocks"}
# Uses that cannot bring anything of the world's to a program.
PERMITTED = {"os.path.join", "os.path.dirname", "os.register_at_fork"}
SYSTEM_MODULES = "posix", "nt", "time", "_socket"
PURE_FUNCTIONS = "fspath", "strerror", "_path_"
EVERYWHERE = """
    [Math.random(), Date.now(), new Date(0).getHours(), new Date().toString(), performance.now()];
    await new Promise((resolve) => queueMicrotask(resolve));
    console.time(); console.timeEnd(); console.log((await import("dep")).default);
"""
PACKAGE = {"node_modules/dep/package.json": '{"main": "lib"}', "node_modules/dep/lib.js": "module.exports = 1"}


def ambient_uses(text):
    """The uses of ambient modules that lie outside every declaration of an effect."""
    tree, names = ast.parse(text), {"open": "open"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names |= {each.asname or each.name: each.name for each in node.names if each.name in AMBIENT}
        elif isinstance(node, ast.ImportFrom) and node.module in AMBIENT:
            names |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}

    def uses(node):
        declarations = [node.func] if isinstance(node, ast.Call) else getattr(node, "decorator_list", [])
        if any(ast.unparse(each).startswith("effect(") for each in declarations):
            return
        first, dot, rest = ast.unparse(node).partition(".") if isinstance(node, ast.Name | ast.Attribute) else [""] * 3
        if first in names:
            yield names[first] + dot + rest
        else:
            for child in ast.iter_child_nodes(node):
                yield from uses(child)

    return [use for use in uses(tree) if use not in PERMITTED]


def test_the_search_tells_effects_from_other_code():
    text = """if 1:
        import os
        from time import time as now
        clock = effect("clock")(now)
        @effect("size")
        def size(path): return os.stat(path)
        def leak(): return now(), os.environ, open("file")"""
    assert ambient_uses(text) == ["time.time", "os.environ", "open"]


def test_run_time_packages_touch_the_system_only_inside_effects():
    paths = [path for package in RUN_TIME_PACKAGES for path in (ENGINE / package).rglob("*.py")]
    found = {(path.name, use) for path in paths for use in ambient_uses(path.read_text(encoding="utf-8"))}
    assert found == {("host.py", "os")}  # it asks whether the system can fork


@contextmanager
def system_calls():
    """Gives the names of the system's functions that are called inside effects, and of those called outside."""
    inside, outside = set(), set()

    def note(frame, event, function):
        if event != "c_call" or function.__name__.startswith(PURE_FUNCTIONS):
            return
        if function is open or function.__module__ in SYSTEM_MODULES:
            caller = frame.f_code.co_qualname
            if any(each.f_code.co_filename.startswith("<frozen importlib") for each, _ in walk_stack(frame)):
                return  # the engine loads its own code
            while frame is not None and frame.f_code is not perform.__code__:
                frame = frame.f_back
            (outside if frame is None else inside).add((function.__name__, caller))

    usual = sys.getprofile()
    gc.disable()  # Hypothesis reads the clock in a callback of the collector
    sys.setprofile(note)
    try:
        yield inside, outside
    finally:
        sys.setprofile(usual)
        gc.enable()


def node_program(folder):
    return Program(str(folder / "node.mjs"), write=lambda *_: None).run


def context_program(folder):
    context = glassjs.Context(modules=folder, console=lambda *_: None)
    return lambda: context.import_module("./main.mjs")


@pytest.mark.parametrize("prepare", [node_program, context_program])
def test_a_run_calls_the_system_only_inside_effects(prepare, tmp_path):
    node = """
        import "./main.mjs"; import fs from "node:fs"; import path from "node:path";
        const file = path.resolve(import.meta.dirname, "out.txt");
        fs.writeFileSync(file, `${process.cwd()} ${process.pid} ${process.hrtime()} ${path.resolve("a")}`);
        setTimeout(() => fs.readFileSync(file) + fs.statSync(file).size + fs.readdirSync(import.meta.dirname), 1);"""
    write_tree(tmp_path, {"main.mjs": EVERYWHERE, "node.mjs": node, **PACKAGE})
    prepare(tmp_path)()  # the engine loads its own modules
    run = prepare(tmp_path)
    with system_calls() as (inside, outside):
        assert run() != 1
    assert {"urandom", "open"} <= {name for name, _ in inside}
    assert outside == set()


def printed_with(answers, code):
    output = []
    program = Program(Source(code), write=lambda stream, text: output.append(text))
    program.host.effect_handler = lambda effect, arguments: answers.get(effect.name) or perform(effect, arguments)
    assert program.run() == 0
    return "".join(output)


def test_random_numbers_follow_from_the_seed_that_the_host_gives():
    code = "console.log(Math.random(), Math.random())"
    first, again, other = (printed_with({"random.seed": seed}, code) for seed in (1, 1, 2))
    assert first == again != other
    assert printed_with({}, code) != printed_with({}, code)


def test_the_time_zone_is_the_one_that_the_host_gives():
    code = "console.log(new Date(0).getHours())"
    assert [printed_with({"clock.zone": zone}, code) for zone in ("Asia/Tokyo", "UTC")] == ["9\n", "0\n"]


@pytest.mark.parametrize("code", ["callback()", "console.log(1)", "await import('module.js')"])
def test_an_effect_handler_can_withhold_each_call_into_python(code):
    calls = []

    def withhold(effect, arguments):
        if effect.name == "python.call":
            raise PermissionError("withheld")
        return perform(effect, arguments)

    context = glassjs.Context(console=lambda *text: calls.append(text), modules=calls.append)
    context.globals["callback"] = lambda: calls.append("callback")
    context._sandbox.host.effect_handler = withhold
    with pytest.raises(glassjs.JSError, match="withheld"):
        context.eval_module(code)
    assert calls == []


def test_contexts_have_their_own_random_generators():
    def numbers(disturb):
        context = glassjs.Context()
        context._sandbox.host.effect_handler = lambda effect, arguments: 7
        return [(context.eval("Math.random()"), disturb())[0] for _ in range(3)]

    assert numbers(lambda: None) == numbers(lambda: glassjs.Context().eval("Math.random()"))
