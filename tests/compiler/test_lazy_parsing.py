"""A preparsed source compiles to the same code as its whole tree does."""

from pathlib import Path

import pytest

import glassjs
from glassjs.cache import programs
from glassjs.cache.store import save_all
from glassjs.compiler import pipeline, preparse, reparse
from glassjs.compiler.goals import compile_file
from glassjs.compiler.project import options_without_project
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from tests.generated.programs import generate
from tests.packages.workloads import NODE_MODULES

SKIPPED = [
    "function f() { return () => { return [this, new.target, g, late] }; let late } let g",
    "var f = function self(a = b) { var b; return function () { return self = a + b } }",
    "function f(a, b) { function g() { a = 1 } return arguments[0] }",
    "function f(a) { return () => { arguments[0] = 1 } }",
    "switch (1) { case 1: let x; function f() { return x } }",
    "class A extends B { #p; static q = () => { this }; constructor() { (() => { super() })() } m() { this.#p } }",
    "({ m() { return () => { super.x } }, get n() { return o }, async *[k]() { yield await 1 } }); var o",
    "function* yield_() { function await() { (yield) => { yield } } } async function f() { async x => { await x } }",
    "function f() { 'use strict'; let a; eval('a'); function g() { a } } function h() { { function i() {} } }",
    "`${function () { return /}/ }}${() => { 1 }}`; function f() {} /a/; (function () {}) / 2",
    "function f() { return d } class A { @f #m() { f } @f accessor a = function () { A } }",
    "function f() { g } function g() { return <a b={() => { f }}>{function () { <b /> }}</a> }",
    "import a from 'a'; export let b; export default function () { b = [a, import.meta] }",
]
NEEDS_ITS_TREE = ["with (o) { (function () { x }) }", "function f() { eval(''); function g() { x } }"]
SCRIPTS = sorted((Path(__file__).parents[1] / "language" / "scripts").rglob("*.js"))


@pytest.fixture(autouse=True)
def skip_every_body(monkeypatch):
    monkeypatch.setattr(programs, "PREPARSED_LENGTH", 0)
    monkeypatch.setattr(preparse, "_SHORTEST_BODY", 0)


def check(text, goal=None):
    """Returns whether any body was skipped."""
    source, options = Source(text, "a.js"), options_without_project("a.js")
    whole, lazy = (compile_file(source, goal, options=options, preparse=flag) for flag in (False, True))
    assert repr(lazy.diagnostics) == repr(whole.diagnostics)
    if not whole.diagnostics:
        assert repr(lazy.artifact.module) == repr(whole.artifact.module)
        expected = [*map(repr, whole.artifact.all_code())]
        assert [*map(repr, lazy.artifact.all_code())] == expected
        later = reparse.Reparser(source, lazy.artifact.goal, options, lazy.artifact.functions, lazy.outlines)
        assert [repr(later.build(index)) for index in reversed(range(len(expected)))] == expected[::-1]
    return bool(lazy.outlines)


@pytest.mark.parametrize("text", SKIPPED)
def test_constructs_that_tie_a_function_to_the_code_around_it(text):
    assert check(text) and check(text, Goal.SCRIPT) | ("import" in text)


@pytest.mark.parametrize("text", NEEDS_ITS_TREE)
def test_a_source_with_dynamic_scopes_keeps_its_tree(text):
    assert not check(text)


@pytest.mark.parametrize("text", ["function f() { let a, a }", "function f() { g( }", "function f() { this.#x }"])
def test_an_error_in_a_body_is_reported_at_once(text):
    check(text)
    with pytest.raises(glassjs.JSError):
        glassjs.compile(text)


@pytest.mark.parametrize("seed", range(4))
def test_generated_programs(seed):
    assert check(generate(seed), Goal.SCRIPT)


def test_scripts_and_a_real_package():
    assert sum(check(path.read_text("utf-8")) for path in [*SCRIPTS[::6], NODE_MODULES / "mustache/mustache.js"]) > 2


def test_a_function_that_the_cache_lacks_is_parsed_alone(tmp_path, monkeypatch):
    text = "{ const n = 2; var spare = function () { return n * 21 } }"
    glassjs.Context(cache=tmp_path).eval(text)
    save_all()
    monkeypatch.delattr(pipeline, "parse")
    monkeypatch.delattr(reparse, "parse")
    context = glassjs.Context(cache=tmp_path)
    context.eval(text)
    assert context.globals["spare"]() == 42


def test_a_smaller_source_is_parsed_whole_for_its_first_miss_only(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "PREPARSED_LENGTH", 10**6)
    text = "function first() { return 1 } function second() { return 2 }" + " " * 60_000
    for name, expected in ("isNaN", True), ("first", 1), ("second", 2):
        if name == "second":
            monkeypatch.delattr(pipeline, "parse")
        context = glassjs.Context(cache=tmp_path)
        context.eval(text)
        assert context.globals[name]() == expected
        save_all()
