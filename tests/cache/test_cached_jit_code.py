"""A later run loads the JIT's code from the cache, and that code is right whatever the later run does."""

import pytest

import glassjs
from glassjs.cache.store import open_cache, save_all
from glassjs.vm.jit import cached_code, tiering
from tests.generated.object_programs import array_program, property_program
from tests.generated.running import run_in_glassjs
from tests.jit.surprises import surprise_program


@pytest.fixture
def events(monkeypatch):
    """("compiled" or "loaded", the function's name, the source if it was compiled), in order."""
    seen, generate, load = [], tiering.generate_code, cached_code.load

    def generating(vector, *rest):
        code = generate(vector, *rest)
        seen.append(("compiled", vector.loaded.info.name, code.source))
        return code

    def loading(entry, names):
        found = load(entry, names)
        seen.extend([("loaded", entry.loaded.info.name, "")] if found else [])
        return found

    monkeypatch.setattr(tiering, "generate_code", generating)
    monkeypatch.setattr(cached_code, "load", loading)
    return seen


def run(folder, *scripts, **options):
    context = glassjs.Context(cache=folder, **options)
    results = [context.eval(script) for script in scripts]
    save_all()
    return results[-1]


def names(events, kind):
    return {name for each, name, _ in events if each == kind}


REPEAT = "function repeat(f, count = 400) { for (var i = 0, last; i < count; i++) last = f(i); return String(last) }"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return Math.floor(i / 2) + 'abc'.charCodeAt(1)", "297"),
        ("return JSON.stringify({ a: i, b: [i] })", '{"a":399,"b":[399]}'),
        ("return /a(.)/y.exec('ab')[1] + `${i}`", "b399"),
        ("return [1, 2].map((x) => x + i)", "400,401"),
        ("var [a, b] = [i, 1]; for (const x of [a, b]) a += x; return a", "799"),
        ("return new Uint8ClampedArray(1).fill(i)[0] + (new Map().set(1, i) instanceof Map)", "256"),
        ("return arguments.length + Number(5n * 2n) + NaN", "NaN"),
        ("try { null.x } catch (error) { return error.name }", "TypeError"),
    ],
)
def test_a_second_run_loads_the_code_and_does_not_generate_it(body, expected, tmp_path, events):
    for kind in "compiled", "loaded":
        events.clear()
        assert run(tmp_path, REPEAT, f"function f(i) {{ {body} }} repeat(f)") == expected
        assert {each for each, name, _ in events if name == "f"} == {kind}


LIBRARY = "function f(i) { return Math.abs(helper(i) + offset) }"
USUAL = "var offset = 1; function helper(i) { return -i }"


@pytest.mark.parametrize(
    ("unusual", "expected"),
    [
        ("var offset = 1; function helper(i) { return i * 2 }", "799"),
        (f"{USUAL} Math.abs = (x) => x", "-398"),
        (f"{USUAL} Math = {'{ abs: Math.sign }'}", "-1"),
        (f"{USUAL} Object.defineProperty(Math, 'abs', {{ get: () => Math.sign }})", "-1"),
        ("globalThis.offset = 1; let offset = 9; function helper(i) { return -i }", "390"),
        ("var offset = '1'; var helper = String", "3991"),
    ],
)
def test_the_code_does_not_outlive_what_it_assumed_of_the_realm(unusual, expected, tmp_path):
    for setup, result in (USUAL, "398"), (unusual, expected), (USUAL, "398"):
        assert run(tmp_path, REPEAT, setup, LIBRARY, "repeat(f)") == result


def test_a_function_that_is_inlined_from_another_source_may_be_replaced_later(tmp_path, events):
    assert run(tmp_path, REPEAT, USUAL, LIBRARY, "repeat(f)") == "398"
    events.clear()
    assert run(tmp_path, REPEAT, USUAL, LIBRARY, "repeat(f, 9) + (helper = (i) => i, repeat(f, 9))") == "79"
    assert "f" in names(events, "loaded")


def test_code_that_does_not_suit_a_run_is_replaced(tmp_path, events):
    library = "function f(x) { return x + x }"
    assert run(tmp_path, REPEAT, library, "repeat(f)") == "798"
    for kinds in {"loaded", "compiled"}, {"loaded"}:
        events.clear()
        assert run(tmp_path, REPEAT, library, "repeat((i) => f({ valueOf: () => i }))") == "798"
        assert {kind for kind, name, _ in events if name == "f"} == kinds


def test_a_function_with_cached_code_can_still_be_inlined(tmp_path, events):
    library = "function f(x) { return x * 12345 }"
    run(tmp_path, REPEAT, library, "repeat(f)")
    assert run(tmp_path, REPEAT, library, "repeat(function caller(i) { return f(i) + 1 })") == "4925656"
    assert "f" in names(events, "loaded")
    assert any(name == "caller" and "12345" in source for _, name, source in events)


def test_contexts_that_share_an_artifact_share_its_jit_code_and_no_state(events):
    artifact = glassjs.compile(f"{REPEAT} var total = 0; function f(i) {{ return total += i }} repeat(f)")
    for kind in "compiled", "loaded":
        events.clear()
        assert glassjs.Context().run(artifact) == str(sum(range(400)))
        assert {each for each, name, _ in events if name == "f"} == {kind}


def test_no_code_is_loaded_under_limits(tmp_path, events):
    library = "function f(n) { while (n > 0) n--; return n }"
    run(tmp_path, REPEAT, library, "repeat(f)")
    events.clear()
    with pytest.raises(glassjs.LimitError):
        run(tmp_path, REPEAT, library, "repeat(f); f(Infinity)", instruction_limit=1_000_000)
    assert not names(events, "loaded")


def test_loaded_code_gives_way_to_later_limits_and_to_undoing(tmp_path, events):
    library = "var state = { n: 0 }; function f(n) { while (n-- > 0) state.n++; return state.n }"
    run(tmp_path, REPEAT, library, "repeat(f, 200)")
    context = glassjs.Context(cache=tmp_path)
    assert [context.eval(script) for script in (REPEAT, library, "repeat(f, 20)")][-1] == "190"
    assert "f" in names(events, "loaded")
    with context.isolated():
        assert context.eval("repeat(f, 20)") == "380"
    assert context.eval("state.n") == 190
    context.set_limits(instruction_limit=100_000)
    with pytest.raises(glassjs.LimitError):
        context.eval("f(Infinity)")


@pytest.mark.parametrize("generator", [surprise_program, property_program, array_program])
def test_loaded_code_agrees_with_the_interpreter(generator, tmp_path, events):
    """In a function, since code that uses a script's `let` or `const` is not cached."""
    for seed in range(3):
        script = f"(function () {{ {generator(seed)} }})()"
        expected = run_in_glassjs(script)
        for _ in range(2):
            assert run_in_glassjs(script, jit_threshold=5, cache=open_cache(tmp_path)) == expected
            save_all()
    assert names(events, "loaded")
