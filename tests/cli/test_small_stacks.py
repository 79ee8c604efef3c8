"""The commands keep the documented limits, and never crash, however small the main thread's stack is."""

import subprocess
import sys

import pytest

from tests.embedding.deep_inputs import ENDLESS, WITHIN_LIMITS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="only `ulimit` can change the main thread's stack")

NESTED = "chain", "brackets", "functions", "pattern", "else if"


def glassjs(kilobytes, *arguments, stdin=""):
    command = ["sh", "-c", f'ulimit -s {kilobytes}; exec "$@"', "sh", sys.executable, "-m", "glassjs", *arguments]
    result = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=300)
    assert (result.returncode, result.stderr[-2000:]) == (0, "")
    return result.stdout


@pytest.fixture
def nested_file(tmp_path):
    path = tmp_path / "nested.js"
    path.write_text("".join(f"{{ {WITHIN_LIMITS[name]} }}\n" for name in NESTED) + "console.log('ran')")
    return str(path)


@pytest.mark.parametrize("kilobytes", [256, 2048])
def test_running(kilobytes):
    equal = "const nest = (n) => n ? [nest(n - 1)] : 0; require('assert').deepEqual(nest(2000), nest(2000)); 1"
    shown = "let a = []; for (let i = 0; i < 500; i++) a = [new Map([[a]])]; util.inspect(a, { depth: null }) && 1"
    sources = [*ENDLESS.values(), *WITHIN_LIMITS.values(), equal, shown]
    report = "try { print(eval(source)) } catch (e) { print(e.name) }"
    text = f"const util = require('util'), print = console.log; for (const source of {sources!r}) {report}"
    expected = ["RangeError"] * len(ENDLESS) + ["1"] * (len(WITHIN_LIMITS) + 2)
    assert glassjs(kilobytes, "run", "-", stdin=text).split() == expected


@pytest.mark.parametrize("stage", ["ast", "scopes", "ir", "bytecode", "python"])
def test_listing(nested_file, stage):
    assert "f" in glassjs(256, "dis", "--stage", stage, *["--function", "f"] * (stage == "python"), nested_file).split()


def test_checking_storing_and_loading(nested_file, tmp_path):
    glassjs(256, "check", nested_file)
    glassjs(256, "compile", nested_file, "-o", str(tmp_path / "nested.gjb"))
    assert glassjs(256, "run", str(tmp_path / "nested.gjb")) == "ran\n"


def test_the_repl():
    lines = f"try {{ {ENDLESS['sort']} }} catch (e) {{ e.name }}\n{WITHIN_LIMITS['brackets']} + 41\n"
    assert glassjs(256, "repl", stdin=lines).split() == ["'RangeError'", "42"]
