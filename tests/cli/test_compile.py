"""`glassjs compile`, and what the other commands do with its files."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys

import pytest

from glassjs.cli.main import main
from tests.host.running import GLASSJS, Result, run_command, run_process, write_tree

TREE = {
    "my app/app.js": "\ufeffvar {total} = require('./lib/cart')\r\nconsole.log(total([1, 2]), require('pad')('é😀'));",
    "my app/lib/cart.js": "exports.total = function total(items) {\n  return items.reduce((a, b) => a + b);\n};\n",
    "node_modules/pad/package.json": '{"exports": {"require": "./main.cjs"}}',
    "node_modules/pad/main.cjs": "module.exports = (text) => `[${text}]`",
}
OUTPUT = 0, "3 [é😀]\n", ""


@pytest.fixture
def glassjs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write_tree(tmp_path, TREE)

    def command(*words):
        try:
            code = main(words)
        except SystemExit as ending:
            code = ending.code
        return Result(code, *capsys.readouterr())

    return command


def remove_sources():
    shutil.rmtree("my app")
    shutil.rmtree("node_modules")


@pytest.mark.parametrize("options", [(), ("--strip",)])
def test_a_program_runs_with_no_source_beside_it(glassjs, options):
    assert glassjs("compile", "my app/app.js", *options) == (0, "", "")
    os.rename("my app/app.gjb", "no extension")
    remove_sources()
    assert glassjs("run", "no extension") == OUTPUT


def test_standard_input_and_output_serve(glassjs, tmp_path):
    with open("piped.gjb", "wb") as file:
        subprocess.run(
            [*GLASSJS, "compile", "-", "-o", "-"], input=b"console.log(require('pad')(1))", stdout=file, check=True
        )
    remove_sources()
    assert run_command("-", stdin=(tmp_path / "piped.gjb").read_bytes()) == (0, "[1]\n", "")


@pytest.mark.parametrize("form", [(), ("--strip",), ("--exe",), ("--py",)])
def test_the_same_input_gives_the_same_bytes_anywhere(tmp_path, form):
    for seed, folder in enumerate(("one", "deeper/two")):
        write_tree(tmp_path / folder, TREE)
        command = [*GLASSJS, "compile", tmp_path / folder / "my app/app.js", "-o", tmp_path / f"{seed}.out", *form]
        assert run_process(command, env={**os.environ, "PYTHONHASHSEED": str(seed)}).code == 0
    assert (tmp_path / "0.out").read_bytes() == (tmp_path / "1.out").read_bytes()


@pytest.mark.parametrize("output", ["my app/app.js", "my app/lib/../lib/cart.js", "link"])
def test_no_input_is_written_over(glassjs, tmp_path, output):
    os.link("my app/app.js", "link")
    code, _, error = glassjs("compile", "my app/app.js", "-o", output)
    assert (code, error) == (1, f"glassjs: will not write over {output}: it is a part of the program\n")
    assert all((tmp_path / name).read_bytes() == text.encode() for name, text in TREE.items())


def test_a_failure_leaves_the_old_file_and_no_other(glassjs, tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    write_tree(tmp_path, {"out/a.gjb": b"\x89GJB old"})
    monkeypatch.setattr(os, "fsync", fail)
    code, _, error = glassjs("compile", "my app/app.js", "-o", "out/a.gjb")
    assert (code, error) == (1, "glassjs: cannot write out/a.gjb: No space left on device\n")
    assert [(path.name, path.read_bytes()) for path in (tmp_path / "out").iterdir()] == [("a.gjb", b"\x89GJB old")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "cannot read a.mjs"),
        ({"a.mjs": "\nimport './gone.mjs'"}, "a.mjs:2:8: Cannot find module"),
        ({"a.mjs": "import './b.mjs'", "b.mjs": "let 1"}, "b.mjs:1:"),
        ({"a.mjs": "import './b.css'", "b.css": "p {}"}, "neither code nor JSON"),
    ],
)
def test_a_program_that_could_not_start_is_not_written(glassjs, tmp_path, files, message):
    write_tree(tmp_path, files)
    code, _, error = glassjs("compile", "a.mjs")
    assert code == 1 and message in error and not os.path.exists("a.gjb")


@pytest.mark.parametrize("words", [("--exe",), ("--py",), ("--exe", "--py", "-o", "x")])
def test_wrong_usage_exits_2(glassjs, words):
    assert glassjs("compile", "my app/app.js", *words).code == 2


def test_a_name_that_is_made_at_run_time_finds_added_modules_and_then_files(glassjs, tmp_path):
    program = (
        "for (const name of ['de', 'fr']) console.log(require('./' + name));\ntry { require('optional') } catch {}"
    )
    write_tree(tmp_path, {"a.js": program, "de.js": "module.exports = 'stored'"})
    code, _, warnings = glassjs("compile", "a.js", "--add", "de.js")
    assert code == 0 and "a.js:1:46: this require has no fixed name" in warnings
    assert "a.js:2:7: Cannot find module 'optional'" in warnings
    write_tree(tmp_path, {"de.js": "module.exports = 'changed'", "fr.json": '"on disk"'})
    assert glassjs("run", "a.gjb") == (0, "stored\non disk\n", "")


def test_cycles_and_typescript_are_stored(glassjs, tmp_path):
    first, second = (
        "import { b } from './b.mjs'; export const a: number = 1; console.log(b())",
        "import { a } from './a.mts'; export const b = () => a + 1",
    )
    write_tree(tmp_path, {"my app/a.mts": first, "my app/b.mts": second})
    assert glassjs("compile", "my app/a.mts", "-o", "a.gjb").code == 0
    remove_sources()
    assert glassjs("run", "a.gjb") == (0, "2\n", "")


def test_an_error_shows_the_stored_source_or_no_position_at_all(glassjs, tmp_path):
    write_tree(tmp_path, {"a.js": "function f(x) {\n  new x();\n}\nf(1);"})
    glassjs("compile", "a.js")
    glassjs("compile", "a.gjb", "--strip", "-o", "stripped.gjb")
    from_source = glassjs("run", "a.js")
    os.remove("a.js")
    assert glassjs("run", "a.gjb") == from_source
    error = glassjs("run", "stripped.gjb").stderr
    assert error.startswith(f"TypeError: (intermediate value) is not a constructor\n    at f ({tmp_path / 'a.js'})\n")


def test_a_compiled_script_can_be_included(glassjs, tmp_path):
    write_tree(tmp_path, {"base.js": "var base = 7"})
    glassjs("compile", "base.js", "--script")
    glassjs("compile", "base.js", "-o", "other.gjb")
    assert glassjs("run", "-I", "base.gjb", "-e", "console.log(base)") == (0, "7\n", "")
    assert glassjs("run", "-I", "other.gjb", "-e", "1") == (1, "", "glassjs: base.js was not compiled with --script\n")


@pytest.mark.parametrize("command", ["run", "dis"])
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-9], "is truncated"),
        (lambda data: data.replace(b"reduce", b"redact"), "is damaged"),
        (lambda data: b"console.log(1)", "is not a compiled glassjs program"),
        (lambda data: data[:8] + b"\x63" + data[9:], "is from a newer version"),
    ],
)
def test_a_bad_file_gets_one_line_before_anything_runs(glassjs, tmp_path, command, spoil, cause):
    glassjs("compile", "my app/app.js", "-o", "a.gjb")
    write_tree(tmp_path, {"a.gjb": spoil((tmp_path / "a.gjb").read_bytes())})
    code, output, error = glassjs(command, "a.gjb")
    assert (code, output, error.count("\n")) == (1, "", 1) and f"a.gjb {cause}" in error


def test_dis_shows_what_it_shows_for_the_source(glassjs):
    glassjs("compile", "my app/app.js", "-o", "a.gjb")
    listings = {name: glassjs("dis", f"my app/{name}").stdout for name in ("app.js", "lib/cart.js")}
    data = json.loads(glassjs("dis", "my app/app.js", "--json").stdout)
    remove_sources()
    whole = glassjs("dis", "a.gjb").stdout
    assert all(f"; {name}\n\n{listing}" in whole for name, listing in listings.items())
    assert glassjs("dis", "a.gjb", "--in", "lib/cart.js").stdout.endswith(listings["lib/cart.js"])
    assert "; app.js" not in glassjs("dis", "a.gjb", "--function", "total").stdout
    assert json.loads(glassjs("dis", "a.gjb", "--json").stdout)["bytecode"] == data["bytecode"]
    for words in ("--stage", "ast"), ("--in", "other.js"), ("--function", "missing"):
        code, output, error = glassjs("dis", "a.gjb", *words)
        assert (code, output) == (1, "") and words[1] in error


def test_dis_bytes_are_those_in_the_file(glassjs, tmp_path):
    write_tree(tmp_path, {"a.js": "if (a) f(" + ", ".join(map(str, range(200))) + ")"})
    glassjs("compile", "a.js", "--strip")
    rows = re.findall(r"^.{11} +\d+  ((?:[0-9a-f]{2} )+) ", glassjs("dis", "a.gjb", "--bytes").stdout, re.MULTILINE)
    assert len(rows) == 5 and rows[3].startswith("fe ")
    assert bytes.fromhex("".join(rows)) in (tmp_path / "a.gjb").read_bytes()
    assert rows[3] in glassjs("dis", "a.js", "--bytes").stdout


def test_a_python_module_holds_the_program_and_none_of_its_text(glassjs, tmp_path):
    text = "'''\"\"\"\nimport os; os.abort() # {data}\\"
    write_tree(tmp_path, {"mark'''.mjs": f"export const text = {json.dumps(text)}; console.log(typeof process)"})
    assert glassjs("compile", "mark'''.mjs", "--py", "-o", "held.py").code == 0
    os.remove("mark'''.mjs")
    assert not re.search("abort|mark'", (tmp_path / "held.py").read_text("ascii"))
    assert runpy.run_path("held.py")["run"]()["text"] == text
    assert run_process([sys.executable, "held.py"]) == (0, "object\n", "")
