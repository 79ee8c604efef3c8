"""The cache on disk saves work, and changes nothing else."""

import os
import random
import shutil
import sys
from pathlib import Path

import pytest

import glassjs
from glassjs.cache.programs import load_file, load_source
from glassjs.cache.store import open_cache, save_all
from glassjs.compiler import pipeline
from glassjs.compiler.goals import compile_file
from glassjs.compiler.project import options_without_project
from glassjs.regexp import pattern
from glassjs.syntax.goal import Goal
from glassjs.syntax.source import Source
from glassjs.vm.jit import tiering
from tests.generated.object_programs import array_program, property_program
from tests.generated.programs import generate
from tests.generated.running import run_in_glassjs
from tests.host.running import GLASSJS, run_process, write_tree

CONSTANTS = r"""
  var a = [NaN, -0, 1e400, 2n ** 70n, 123456789012345678901234567890n, "\ud800", "😀", /x/gu, null, , {1: 0, b: 2}];
  let b = String.raw`\u${1}`; function f(x) { try { return eval("x") } finally { class C { #p; } } }"""
MODULE = """import a, * as b from "a" with {type: "json"}; export * from "c"; export {d as e} from "d";
  export default function () { return [a, b, import.meta] }"""
SCRIPT = "function used() { return 1 } function spare() { return 2 } used()"


def entries(folder):
    return sorted(path for path in folder.iterdir() if path.name != "written")


def described(artifact):
    return repr((artifact.goal, artifact.module, artifact.is_builtin, artifact.functions, artifact.all_code()))


@pytest.fixture
def lowered(monkeypatch):
    """The names of the functions that have been lowered."""
    names, lower = [], pipeline.lower_function
    monkeypatch.setattr(pipeline, "lower_function", lambda *given: names.append(given[1].name) or lower(*given))
    return names


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.js", CONSTANTS), ("a.js", MODULE), ("a.ts", "enum E {A}"), *(("a.js", generate(seed)) for seed in range(4))],
    ids=range(7),
)
def test_an_artifact_comes_back_whole(name, text, tmp_path, lowered):
    source, options = Source(text, name), options_without_project(name)
    expected = described(compile_file(source, options=options).checked())
    assert described(load_file(open_cache(tmp_path), source, None, options)) == expected
    save_all()
    lowered.clear()
    assert described(load_file(open_cache(tmp_path), source, None, options)) == expected
    assert lowered == []


@pytest.mark.parametrize("generator", [generate, property_program, array_program])
def test_the_tiers_agree_with_an_empty_and_a_filled_cache(generator, tmp_path):
    for script in map(generator, range(4)):
        expected = run_in_glassjs(script)
        for threshold in 30, 30, 0, None:
            assert run_in_glassjs(script, jit_threshold=threshold, cache=open_cache(tmp_path)) == expected
            save_all()


def test_only_a_function_that_is_missing_is_lowered_and_then_it_is_kept(tmp_path, lowered):
    glassjs.Context(cache=tmp_path).eval(SCRIPT)
    for expected in ["spare"], []:
        lowered.clear()
        context = glassjs.Context(cache=tmp_path)
        assert (context.eval(SCRIPT), context.globals["spare"]()) == (1, 2)
        assert lowered == expected
        save_all()


def test_text_goal_and_options_each_have_their_own_entry(tmp_path):
    context = glassjs.Context(cache=tmp_path)
    text = "globalThis.seen = [this === undefined, (() => 1)<2>(0)].join()"
    assert (context.eval(text), context.eval(text, "a.ts"), context.eval(text.replace("0", "-1"))) == (
        "false,false", "false,1", "false,true",
    )  # fmt: skip
    context.eval_module(text)
    assert context.eval("seen") == "true,false"


def test_a_stack_trace_names_the_file_that_ran(tmp_path):
    text = "function f() {\n  return new Error().stack }\nf()"
    for name in "first.js", "second.js":
        assert glassjs.Context(cache=tmp_path).eval(text, name) == glassjs.Context().eval(text, name)
    assert len(entries(tmp_path)) == 1


def test_jit_code_that_cannot_be_relocated_is_generated_again_but_not_compiled(tmp_path, monkeypatch):
    text = "function f(n) { return n * 2 } let sum = 0; for (let i = 0; i < 2000; i++) sum += f(i); sum"
    compiled, compile_python = [], tiering._compile_python
    monkeypatch.setattr(tiering, "_compile_python", lambda *given: compiled.append(given) or compile_python(*given))
    for is_first in True, False:
        compiled.clear()
        assert glassjs.Context(cache=tmp_path).eval(text) == 1999 * 2000
        assert bool(compiled) == is_first
        save_all()
    assert glassjs.Context(cache=tmp_path).eval(text.replace("* 2", "* 4")) == 1999 * 4000


def test_a_cached_pattern_is_not_parsed_and_matches_the_same(tmp_path, monkeypatch):
    text = r"""JSON.stringify([/(?<year>\d{4})-(?:(a)|b|cdefgh)+\s*/d, /^\p{Lu}(?<=[A-ZÉ])(.)/u].flatMap((pattern) =>
      ["x 2024-ab ", "Éé 2024-ba", "A😀", ""].map((each) => [pattern.exec(each), pattern.exec(each)?.groups])))"""
    expected = glassjs.Context().eval(text)
    for _ in range(2):
        pattern._cached_pattern.cache_clear()
        assert glassjs.Context(cache=tmp_path, timeout=60).eval(text) == expected
        save_all()
        monkeypatch.setattr(pattern, "parse_pattern", None)
    pattern._cached_pattern.cache_clear()


def test_a_function_from_text_is_cached_and_still_checked(tmp_path, lowered):
    for is_first in True, False:
        context = glassjs.Context(cache=tmp_path)
        lowered.clear()
        assert context.eval("Function('a', 'return a + 1')(1)") == 2
        assert bool(lowered) == is_first
        with pytest.raises(glassjs.JSError, match="complete"):
            context.eval("Function('/*', '*/){')")


def test_a_syntax_error_is_reported_each_time(tmp_path):
    for _ in range(2):
        with pytest.raises(glassjs.JSError, match="Unexpected"):
            glassjs.Context(cache=tmp_path).eval("1 +* 2")


def test_a_damaged_entry_is_compiled_again(tmp_path):
    glassjs.Context(cache=tmp_path).eval(SCRIPT.replace("1", "9"))
    (other,) = entries(tmp_path)
    glassjs.Context(cache=tmp_path).eval(SCRIPT)
    (path,) = {*entries(tmp_path)} - {other}
    whole, rng = path.read_bytes(), random.Random(1)
    damages = [b"", other.read_bytes(), whole + b"\0"]
    for _ in range(60):
        at = rng.randrange(len(whole))
        damages += whole[:at], whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
    for damaged in damages:
        path.write_bytes(damaged)
        assert glassjs.Context(cache=tmp_path).eval(SCRIPT) == 1
        assert path.read_bytes() != damaged


def test_the_debugger_s_marks_do_not_reach_the_cache(tmp_path):
    def mark(source, code):
        code.debug.position(0).statement = 7, 7

    artifact = load_source(open_cache(tmp_path), Source(SCRIPT), Goal.SCRIPT)
    artifact.revise(mark)
    assert artifact.code(0).debug.position(0).statement == (7, 7)
    save_all()
    assert load_source(open_cache(tmp_path), Source(SCRIPT), Goal.SCRIPT).code(0).debug.position(0).statement is None


def test_a_context_writes_nothing_unless_it_is_asked(tmp_path, monkeypatch):
    monkeypatch.setenv("GLASSJS_CACHE", str(tmp_path))
    glassjs.Context().eval(SCRIPT)
    save_all()
    assert entries(tmp_path) == []
    glassjs.Context(cache=True).eval(SCRIPT)
    assert entries(tmp_path)
    with pytest.raises(TypeError, match="cache must be"):
        glassjs.Context(cache=1)


def test_a_stream_of_snippets_does_not_fill_the_cache(tmp_path):
    context = glassjs.Context(cache=tmp_path)
    assert [context.eval(f"{number} + 1") for number in range(100)] == [*range(1, 101)]
    assert len(entries(tmp_path)) < 20


def test_a_second_run_imports_no_compiler(tmp_path):
    write_tree(tmp_path, {"app.js": "console.log([require('./b'), require('events').name].map(String))", "b.js": ""})
    command = [GLASSJS[0], "-X", "importtime", *GLASSJS[1:], "run", tmp_path / "app.js"]
    first, second = (run_process(command, env={**os.environ, "GLASSJS_CACHE": str(tmp_path / "c")}) for _ in range(2))
    assert first.stdout == second.stdout == "[ '[object Object]', 'EventEmitter' ]\n"
    assert ["glassjs.syntax.parser" in run.stderr for run in (first, second)] == [True, False]


@pytest.mark.skipif(sys.platform != "linux", reason="the user's folder is that of Linux")
def test_commands_use_the_user_s_folder_unless_the_variable_is_empty(tmp_path):
    command = [*GLASSJS, "run", "-e", "1"]
    run_process(command, env={"HOME": str(tmp_path), "GLASSJS_CACHE": ""}, cwd=tmp_path)
    assert [*tmp_path.iterdir()] == []
    run_process(command, env={"HOME": str(tmp_path)})
    assert entries(tmp_path / ".cache" / "glassjs")


def test_an_edit_of_the_compiler_starts_afresh(tmp_path):
    engine = shutil.copytree(Path(glassjs.__file__).parent, tmp_path / "glassjs")
    command = [sys.executable, "-c", "import glassjs; print(glassjs.Context(cache='c').eval('6 * 7'))"]
    assert run_process(command, cwd=tmp_path).stdout == "42\n"
    folding = engine / "compiler" / "optimiser" / "constant_folding.py"
    folding.write_text(folding.read_text("utf-8").replace("operator.mul", "operator.add"), "utf-8")
    assert run_process(command, cwd=tmp_path).stdout == "13\n"
