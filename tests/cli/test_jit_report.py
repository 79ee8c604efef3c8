import json
import subprocess
import sys

import pytest

from glassjs.cli.main import main

HOT = "for (let i = 0; i < 1500; i++)"


@pytest.fixture
def report(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)

    def run(text, *options):
        (tmp_path / "a.js").write_text(text)
        main(["run", "--jit-report", *options, "a.js"])
        return capfd.readouterr()

    return run


@pytest.mark.parametrize(
    ("body", "usual", "unusual", "reason"),
    [
        ("x + 1", "i", "'a'", "expected a number, got a string"),
        ("x | 1", "i", "null", "expected a number, got null"),
        ("x.length", "[i]", "'abc'", "expected an array, got a string"),
        ("x[1]", "[1, 2]", "[]", "expected an element that exists, got a hole or an index out of range"),
        ("x ? Math.abs(x) + 1 : 0", "0", "1", "reached code that had not run before"),
    ],
)
def test_a_deoptimisation_has_its_line_and_its_reason(report, body, usual, unusual, reason):
    output = report(f"function f(x) {{\n  return {body};\n}}\n{HOT} Reflect.apply(f, null, [{usual}]);\nf({unusual});")
    assert f"a.js:2: deoptimised once: {reason}" in output.err
    assert "a.js:1: calls got hot: compiled once" in output.err and not output.out


def test_a_guard_hoisted_out_of_a_loop_is_blamed_on_the_instruction_that_needed_it(report):
    output = report(f"function f(k) {{\n let s = 0;\n {HOT}\n  s += i * k;\n}}\nf(2); f('2');")
    assert "a.js:3: the loop got hot" in output.err
    assert [line.split(": ")[::2] for line in output.err.splitlines() if "deoptimised" in line] == [
        ["    a.js:4", "expected a number, got a string"]
    ]
    assert "; an integer, an integer or a string -> an integer" in output.err


def test_the_report_comes_after_a_throw_too(report):
    assert "1 function with hot code, 0 deoptimisations" in report(f"{HOT}; throw 1").err


def test_the_python_of_a_run_is_shown_until_the_source_changes(report, tmp_path, capfd):
    report(f"function f(x) {{ return x + '!' }}\n{HOT} f('a');\nfunction cold() {{}}", "--jit-json", "jit.json")
    assert json.loads((tmp_path / "jit.json").read_text())["jit"][0]["path"].endswith("a.js")
    command = ["dis", "a.js", "--stage", "python", "--jit-json", "jit.json"]
    assert main(command) == 0
    shown = capfd.readouterr().out
    assert "# For calls, compilation 1 of 1\ndef call(" in shown and "did not compile this function" in shown
    (tmp_path / "a.js").write_text("1")
    assert main(command) == 1 and "has changed since the run" in capfd.readouterr().err
    (tmp_path / "jit.json").write_text("[1]")
    assert main(command) == 1 and "is not a report" in capfd.readouterr().err


def test_it_is_refused_where_the_jit_is_off():
    with pytest.raises(SystemExit):
        main(["run", "--jit-report", "--profile", "-e", "1"])


@pytest.mark.parametrize("forever", ["for (;;);", "setInterval(() => {}, 1e6);"])
def test_stopping_an_endless_program_keeps_the_counts_so_far(tmp_path, forever):
    (tmp_path / "a.js").write_text(f"require('fs').writeFileSync('stop', ''); {forever}")
    command = [sys.executable, "-m", "glassjs", "run", "--profile-json", "counts.json", "--stop-when", "stop", "a.js"]
    assert subprocess.run(command, cwd=tmp_path, timeout=120, capture_output=True).returncode != 0
    assert json.loads((tmp_path / "counts.json").read_text())["files"][0]["functions"][0]["counts"]
