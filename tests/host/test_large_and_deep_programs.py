"""Depth and size, through the real command: the process never crashes."""

import pytest

from glassjs.limits import MAX_NESTING
from tests.host.running import GLASSJS, run_command, run_process

ENDLESS = {
    "call": "(function f() { f(); })()",
    "getter": "({ get a() { return this.a; } }).a",
    "proxy": "const p = new Proxy({}, { get: (_, key) => p[key] }); p.a",
    "toString": "`${{ toString() { return `${this}`; } }}`",
    "toJSON": "JSON.stringify({ toJSON() { return [this]; } })",
    "reviver": "(function f() { JSON.parse('1', f); })()",
    "map": "(function f() { [1].map(f); })()",
    "sort": "(function f() { [1, 2].sort(f); })()",
    "replace": "(function f() { 'a'.replace(/a/, f); })()",
    "inspect": "const o = { [Symbol.for('nodejs.util.inspect.custom')]: () => console.log(o) }; console.log(o)",
    "built-ins": "const o = {}; o.valueOf = console.log.bind(null, '%d', o); +o",
    "structuredClone": "structuredClone((function f() { return { get a() { return f(); } }; })())",
    "assert": "const f = () => ({ get a() { return f(); } }); require('assert').deepEqual(f(), f())",
}


def run_source(text):
    return run_command("-", stdin=text)


def test_recursion_ten_thousand_deep_works():
    assert run_source("const f = (n) => n && 1 + f(n - 1); console.log(f(10000));") == (0, "10000\n", "")


def test_endless_recursion_is_a_catchable_range_error():
    report = "catch (error) { console.log(`${name} ${error}`); }"
    text = "\n".join(f"{{ const name = '{name}'; try {{ {code}; }} {report} }}" for name, code in ENDLESS.items())
    expected = "".join(f"{name} RangeError: Maximum call stack size exceeded\n" for name in ENDLESS)
    assert run_source(text) == (0, expected, "")


def test_uncaught_endless_recursion_gets_a_short_report():
    result = run_source(ENDLESS["call"])
    assert result.code == 1
    assert "RangeError: Maximum call stack size exceeded" in result.stderr
    assert len(result.stderr.splitlines()) < 20


def test_a_megabyte_on_one_line_runs_and_its_errors_stay_short():
    piece = "function f{0}(a){{return a+{0}+'{1}'.length}}t=f{0}(t);"
    text = "var t=0;" + "".join(piece.format(n, "x" * 150) for n in range(5500)) + "console.log(t);t.a.b"
    result = run_source(text)
    assert len(text) > 1_000_000
    assert result.stdout == f"{sum(range(5500)) + 150 * 5500}\n"
    assert len(result.stderr) < 500


def test_long_chains_and_literals_run():
    text = f"let a = 1; console.log({'+'.join(['a'] * 10_001)}, [{','.join(map(str, range(100_000)))}].length);"
    assert run_source(text) == (0, "10001 100000\n", "")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[" * 100_000, f"{MAX_NESTING:,}"),
        ("'x'.repeat(2 ** 30)", "RangeError: Invalid string length"),
        ("for (let s = 'x'; ; ) s += s;", "RangeError: Invalid string length"),
        ("new Array(2 ** 32)", "RangeError: Invalid array length"),
    ],
    ids=["nesting", "repeat", "doubling", "array"],
)
def test_what_is_past_a_limit_gets_a_clear_error(text, message):
    result = run_source(text)
    assert result.code == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_a_far_index_takes_no_memory():
    limited = ["sh", "-c", 'ulimit -v 500000; exec "$@"', "sh", *GLASSJS]
    result = run_process([*limited, "run", "-e", "const a = []; a[4e9] = 1; console.log(a.length, a)"])
    assert result == (0, "4000000001 [ <4000000000 empty items>, 1 ]\n", "")
