import json
import os
import stat
from pathlib import Path

import pytest

from tests.coverage.reading import branches, functions, lines, read_lcov
from tests.host.running import GLASSJS, run_command, run_node, run_process, write_tree
from tests.platforms.marks import posix_only

SAMPLE = Path(__file__).with_name("sample.js").resolve()


def cover(folder, code, name="app.js"):
    write_tree(folder, {name: code})
    result = run_command("--coverage", "out.lcov", name, cwd=folder)
    return result, read_lcov(folder / "out.lcov")[str(folder / name)]


def test_lines_and_functions_agree_with_node(tmp_path):
    expected = run_node(SAMPLE, env={**os.environ, "NODE_V8_COVERAGE": str(tmp_path / "v8")})
    scripts = json.loads(next((tmp_path / "v8").iterdir()).read_text())["result"]
    theirs = next(script["functions"] for script in scripts if script["url"] == SAMPLE.as_uri())
    ranges = [each for function in theirs for each in function["ranges"]]

    assert run_command("--coverage", tmp_path / "out.lcov", SAMPLE) == expected
    ours = read_lcov(tmp_path / "out.lcov")[str(SAMPLE)]

    offset, counts = 0, {}
    for number, text in enumerate(SAMPLE.read_bytes().decode().splitlines(keepends=True), 1):
        first, offset = offset + len(text) - len(text.lstrip()), offset + len(text)
        if text.rstrip().endswith(";") and not text.startswith("})"):
            around = [each for each in ranges if each["startOffset"] <= first < each["endOffset"]]
            counts[number] = min(around, key=lambda each: each["endOffset"] - each["startOffset"])["count"]
    assert len(counts) > 25 and 0 in counts.values()
    assert {line: lines(ours)[line] > 0 for line in counts} == {line: count > 0 for line, count in counts.items()}
    named = {each["functionName"]: each["ranges"][0]["count"] for each in theirs}
    assert functions(ours) == {name: calls for name, calls in named.items() if name.isidentifier()}


def test_counts_stay_exact_in_hot_code(tmp_path):
    _, file = cover(tmp_path, "let n = 0;\nconst f = (i) =>\n i % 4 ? 1 : 0;\nwhile (n < 4000)\n  f(n++);\n")
    assert lines(file) == {1: 1, 2: 1, 3: 4000, 4: 4001, 5: 4000}
    assert functions(file) == {"f": 4000}
    assert branches(file) == [(3, 3000), (3, 1000), (4, 4000), (4, 1)]


def test_a_loop_at_the_start_of_a_function_is_not_a_call(tmp_path):
    code = "function a(n) { while (n--); }\nfunction b(n) { do n--; while (n); }\na(5); b(5); b(2);"
    assert functions(cover(tmp_path, code)[1]) == {"a": 1, "b": 2}


def test_only_decisions_in_the_source_are_branches(tmp_path):
    code = """function* g() { try { yield* [1]; } finally { } }
{ using r = null; [...g()]; }
with ({}) Math;
(async () => { await using r = null; })();
const f = (a = 1) => a?.b ?? 2;
f();
try { if ({ valueOf() { throw 1; } } < 1); } catch {}
"""
    expected = [(5, 1), (5, 0), (5, 0), (5, 1), (5, 1), (5, 0), (7, 0), (7, 0), (7, 1)]
    assert branches(cover(tmp_path, code)[1]) == expected


def test_a_line_with_only_a_function_or_a_decision_is_counted(tmp_path):
    code = "function f(a) {\n return [\n  a ? 1 : 2];\n}\nfunction g(a = 1) {\n}\nf(0); f(1); f(1);"
    assert lines(cover(tmp_path, code)[1]) == {1: 3, 2: 3, 3: 3, 5: 0, 7: 1}


def test_a_line_that_reaches_none_of_its_decisions_keeps_its_count_and_its_missed_branches(tmp_path):
    _, file = cover(tmp_path, "const f = (a) => (a ? 1 : 2);")
    assert (lines(file), branches(file)) == ({1: 1}, [(1, 0), (1, 0), (1, 1)])


def test_an_example_and_a_real_package_are_consistent(tmp_path):
    root = Path(__file__).resolve().parents[2]
    example, package = root / "examples/collatz.js", root / "tests/node_modules/mustache/mustache.js"
    code = f"require({json.dumps(str(example))}); require({json.dumps(str(package))}).render('{{{{a}}}}', {{a: 1}})"
    assert run_command("--coverage", "out.lcov", "-e", code, cwd=tmp_path).code == 0
    files = read_lcov(tmp_path / "out.lcov")
    assert len(files) == 2 and all(functions(file) and branches(file) for file in files.values())


def test_functions_get_names_that_the_format_can_hold(tmp_path):
    code = '({ "a,b\\nLF"() {}, "😀"() {} });\n[() => 1, () => 2][1]();\nenum E { A }\nclass C { x = 1 }'
    expected = {"a;b LF": 0, "😀": 0, "(anonymous)": 0, "(anonymous)#2": 1}
    assert functions(cover(tmp_path, code, "an app é.ts")[1]) == expected


def test_a_bom_and_crlf_change_nothing(tmp_path):
    assert lines(cover(tmp_path, b"\xef\xbb\xbflet a;\r\nif (a)\r\n  a();")[1]) == {1: 1, 2: 1, 3: 0}


def test_every_file_is_covered_and_no_string(tmp_path):
    files = {"a.mjs": 'import "./b.cjs"; await import("./c.mjs");', "b.cjs": "eval('1'); Function('2')()", "c.mjs": ""}
    write_tree(tmp_path, {**files, "c.mjs": "export const c = 1;"})
    assert run_command("--coverage", "out.lcov", "a.mjs", cwd=tmp_path).code == 0
    assert [*read_lcov(tmp_path / "out.lcov")] == [str(tmp_path / name) for name in files]


@pytest.mark.parametrize(("ending", "code"), [("throw 1", 1), ("process.exit(7)", 7), ("Promise.reject(); return", 1)])
def test_it_is_written_however_the_program_ends(tmp_path, ending, code):
    result, file = cover(tmp_path, f"{ending};\nconsole.log(2);")
    assert (result.code, lines(file)) == (code, {1: 1, 2: 0})


def test_it_is_written_after_a_timeout(tmp_path):
    write_tree(tmp_path, {"app.js": "for (;;);"})
    assert run_command("--timeout", "1", "--coverage", "out.lcov", "app.js", cwd=tmp_path).code != 0
    assert str(tmp_path / "app.js") in read_lcov(tmp_path / "out.lcov")


@pytest.mark.parametrize(("out", "code"), [("app.js", 2), ("other.js", 2), ("link", 2), ("data.json", 2), ("text", 2)])
def test_an_input_is_never_overwritten(tmp_path, out, code):
    files = {"app.js": "require('./data.json'); require('fs').readFileSync('text')", "other.js": "1", "data.json": "2"}
    write_tree(tmp_path, {**files, "text": "3"})
    (tmp_path / "link").symlink_to("app.js")
    before = (tmp_path / out).read_text()
    result = run_command("--coverage", out, "app.js", cwd=tmp_path)
    assert (result.code, (tmp_path / out).read_text()) == (code, before)
    assert "will not write a report over" in result.stderr


@pytest.mark.parametrize(("out", "reason"), [("no/out.lcov", "No such file or directory"), (".", "Is a directory")])
def test_a_place_that_cannot_be_written_is_refused_before_the_run(tmp_path, out, reason):
    assert run_command("--coverage", out, "-e", "console.log(1)", cwd=tmp_path) == (
        1,
        "",
        f"glassjs: {out}: {reason}\n",
    )


def test_an_old_report_is_replaced_in_place_but_not_if_nothing_ran(tmp_path):
    write_tree(tmp_path, {"old": "SF:old", "app.js": "1", "broken.js": "("})
    (tmp_path / "old").chmod(0o600)
    (tmp_path / "out").symlink_to("old")
    run_command("--coverage", "out", "broken.js", cwd=tmp_path)
    assert (tmp_path / "old").read_text() == "SF:old"
    run_command("--coverage", "out", "app.js", cwd=tmp_path)
    assert (tmp_path / "old").read_text().startswith("TN:")
    assert stat.S_IMODE((tmp_path / "old").stat().st_mode) == 0o600
    assert sorted(os.listdir(tmp_path)) == ["app.js", "broken.js", "old", "out"]


def test_a_compiled_file_is_covered_unless_it_is_stripped(tmp_path):
    for name, options in ("whole.gjb", []), ("stripped.gjb", ["--strip"]):
        run_process([*GLASSJS, "compile", SAMPLE, "-o", tmp_path / name, *options])
    assert run_command("--coverage", "out", "whole.gjb", cwd=tmp_path).stderr == ""
    assert functions(*read_lcov(tmp_path / "out").values())["classify"] == 5
    report = run_command("--coverage", "out", "--profile", "stripped.gjb", cwd=tmp_path).stderr
    assert "the coverage report is empty" in report and "classify  sample.js #1" in report
    assert (tmp_path / "out").read_text() == ""


@posix_only
def test_a_report_can_go_down_a_pipe():
    assert run_command("--coverage", "/dev/stdout", SAMPLE).stdout.endswith("end_of_record\n")
