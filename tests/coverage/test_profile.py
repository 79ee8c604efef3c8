import json
import re
import sys
from collections import Counter

from glassjs.compiler.goals import compile_file
from glassjs.syntax.source import Source
from tests.host.running import run_command, run_process, write_tree

FIB = "function fib(n) {\n  return n < 2 ? n : fib(n - 1) + fib(n - 2);\n}\n[1].map(() => console.log(fib(%d)));\n"


def tables(report):
    total, *sections = report.split("\n\n")
    rows = [[line.replace(",", "").split() for line in section.splitlines()[1:]] for section in sections]
    return int(total.split()[0].replace(",", "")), rows


def test_the_profile_counts_what_the_trace_shows(tmp_path):
    write_tree(tmp_path, {"fib.js": FIB % 6})
    trace = run_command("--trace", "fib.js", cwd=tmp_path).stdout
    traced = Counter(re.findall(r"^[│ ]*(?:L\d+:)? +\d+  ([a-z_]+)", trace, re.MULTILINE))
    result = run_command("--profile", "fib.js", cwd=tmp_path)
    total, (by_function, by_line, by_opcode) = tables(result.stderr)
    assert (result.stdout, total) == ("8\n", traced.total())
    assert {row[2]: int(row[0]) for row in by_opcode} == traced
    assert by_function[0][2:] == ["25", "fib", "fib.js:1:1"]
    assert by_line[0][2:5] == ["fib.js:2", "return", "n"]


def test_long_tables_are_cut_and_still_add_up():
    code = "".join(f"(function f{n}() {{ return {n}; }})();\n" for n in range(50)) + "eval('1 + 1'); throw 1"
    total, rows = tables(run_command("--profile", "-e", code).stderr.split("[eval]:51:16)\n")[-1])
    assert [sum(int(row[0]) for row in table) for table in rows] == [total] * 3
    assert rows[0][-1][2:] == ["(32", "more)"]


def test_json_has_the_count_of_each_pc_of_the_listing(tmp_path):
    write_tree(tmp_path, {"fib.js": FIB % 15})
    assert run_command("--profile-json", "counts.json", "fib.js", cwd=tmp_path) == (0, "610\n", "")
    (file,) = json.loads((tmp_path / "counts.json").read_text())["files"]
    assert (file["path"], file["goal"]) == (str(tmp_path / "fib.js"), "commonjs")
    fib = file["functions"][1]
    code = compile_file(Source(FIB % 15, file["path"])).artifact.code(fib["index"])
    by_opcode = Counter()
    for pc, count in fib["counts"]:
        by_opcode[code.instruction_at(pc).opcode.name] += count
    assert (fib["name"], fib["calls"]) == ("fib", 1973)
    assert (by_opcode["return"], by_opcode["call"], by_opcode["add"]) == (1973, 1972, 986)


def test_an_ordinary_run_loads_none_of_it():
    result = run_process([sys.executable, "-X", "importtime", "-m", "glassjs", "run", "-e", "new Error().stack"])
    assert "glassjs.vm" in result.stderr
    assert not re.search("counting|source_map|prompt_toolkit", result.stderr)
