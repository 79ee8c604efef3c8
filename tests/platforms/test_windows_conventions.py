"""Where Windows differs. Most of these hold everywhere, and `make test-windows` runs them under Wine."""

import json
import os
import subprocess
import time
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glassjs.cli.main import main
from glassjs.file_urls import file_url, path_of_url
from tests.dap.client import Client as DebugClient
from tests.host.running import GLASSJS, TIMEOUT, run_code, run_command, run_here, write_tree
from tests.lsp.client import Client as LanguageClient
from tests.platforms.marks import ON_WINDOWS, windows_only


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def as_vs_code_spells(path):
    """A lower-case drive, with its colon escaped."""
    return "file://" + quote(f"/{path.drive.lower()}" * bool(path.drive) + path.as_posix()[len(path.drive) :])


@settings(derandomize=True, max_examples=50, deadline=None, database=None)
@given(st.lists(st.text("a é😀%#?.+&'", min_size=1).filter(lambda name: name.strip(".")), min_size=1, max_size=4))
def test_a_path_survives_being_a_url(names):
    path = str(Path(Path.cwd().anchor, *names))
    assert path_of_url(file_url(path)) == path


def test_the_path_of_a_module_url_is_its_filename(folder):
    code = "import { fileURLToPath } from 'url'; console.log(fileURLToPath(import.meta.url))"
    write_tree(folder, {"a é/main.mjs": code})
    assert run_here("a é/main.mjs") == (0, f"{folder / 'a é' / 'main.mjs'}\n", "")


def test_all_spellings_of_a_url_are_one_module(folder):
    library = folder / "a b" / "library.mjs"
    imports = [f"import {json.dumps(url)};" for url in (library.as_uri(), as_vs_code_spells(library), "./library.mjs")]
    write_tree(folder, {"a b/library.mjs": "console.log('loaded')", "a b/main.mjs": "".join(imports)})
    assert run_here("a b/main.mjs") == (0, "loaded\n", "")


def test_a_source_map_may_name_its_source_as_vs_code_does(folder):
    source_map = {"version": 3, "sources": [as_vs_code_spells(folder / "a.ts")], "mappings": "AAAA"}
    write_tree(
        folder, {"a.js": "null.x\n//# sourceMappingURL=a.map", "a.map": json.dumps(source_map), "a.ts": "null.x"}
    )
    assert f"({folder / 'a.ts'}:1:1)".lower() in run_here("a.js").stderr.lower()


def test_the_language_server_finds_an_unsaved_import_under_any_spelling(folder):
    write_tree(folder, {"library.mjs": "export const saved = 1"})
    with LanguageClient() as client:
        client.initialize()
        client.open("export const unsaved = 1", (folder / "library.mjs").as_uri())
        uri = as_vs_code_spells(folder / "main.mjs")
        client.open("import { saved, unsaved } from './library.mjs'; saved, unsaved", uri)
        [problem] = client.diagnostics(uri)
        assert "'saved'" in problem["message"]
        assert client.hover(as_vs_code_spells(folder / "library.mjs"), 0, 23)


def test_the_debug_adapter_stops_in_a_file_named_as_vs_code_does(folder):
    write_tree(folder, {"a b.js": "let a = 1;\na++;"})
    uri = as_vs_code_spells(folder / "a b.js")
    dap = DebugClient(folder)
    dap.ask("initialize", adapterID="glassjs", pathFormat="uri")
    dap.ask("launch", program=uri)
    dap.ask("setBreakpoints", source={"path": (folder / "a b.js").as_uri()}, breakpoints=[{"line": 2}])
    dap.start()
    top = dap.top()
    dap.close()
    assert (Path(path_of_url(top["source"]["path"])), top["line"]) == (folder / "a b.js", 2)


def test_the_environment_ignores_case_on_windows_only():
    code = """const { env } = process; env.GlassJs = 1; env.GLASSJS = 2;
    console.log(env.GlassJs, env.glassjs, 'glassjs' in env, Object.keys(env).filter((key) => /^glassjs$/i.test(key)));
    delete env.glassJS; console.log(env.GlassJs)"""
    expected = (
        "2 2 true [ 'GlassJs' ]\nundefined\n" if ON_WINDOWS else "1 undefined false [ 'GlassJs', 'GLASSJS' ]\n1\n"
    )
    assert run_code(code).stdout == expected


def test_an_inherited_variable_keeps_its_spelling():
    code = "console.log({ ...process.env }.MixedCase)"
    assert run_command("-e", code, env={**os.environ, "MixedCase": "é"}).stdout == "é\n"


def test_the_null_device_is_no_terminal():
    code = "console.log(1); console.error(process.stdout.isTTY, process.stdin.isTTY)"
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    done = subprocess.run([*GLASSJS, "run", "-e", code], **streams, timeout=TIMEOUT)
    assert (done.returncode, done.stderr) == (0, b"undefined undefined\n")
    assert subprocess.run(GLASSJS, **streams, timeout=TIMEOUT).returncode == 2  # it starts no REPL


def test_read_only_files_are_removed(folder):
    code = """const fs = require('fs'); fs.mkdirSync('a/b', { recursive: true });
    for (const path of ['a/b/c', 'd', 'e']) fs.writeFileSync(path, '', { mode: 0o444 });
    console.log((fs.statSync('d').mode & 0o222) === 0);
    fs.rmSync('a', { recursive: true, force: true }); fs.rmSync('d', { force: true }); fs.unlinkSync('e')"""
    assert run_code(code) == (0, "true\n", "") and not os.listdir()


def test_files_keep_their_bytes_and_errors_have_nodes_codes(folder):
    code = r"""const fs = require('fs'); fs.writeFileSync('a', '\n\r\n\x1a.'); fs.copyFileSync('a', 'b');
    fs.copyFileSync('b', 'b'); console.log(fs.readFileSync('b', 'hex'));
    for (const path of ['.', 'none']) try { fs.readFileSync(path) } catch (error) { console.log(error.code) }"""
    assert run_code(code) == (0, "0a0d0a1a2e\nEISDIR\nENOENT\n", "")


@windows_only
def test_a_file_that_is_held_open_is_busy(folder):
    with open("held", "w"):
        assert run_code("try { require('fs').rmSync('held') } catch (e) { console.log(e.code) }").stdout == "EBUSY\n"


def test_check_expands_wildcards(folder, capsys):
    write_tree(folder, dict.fromkeys(["a.js", "b.js", "c.ts", "[id]/d.js"], "("))
    assert main(["check", "*.js", "[id]/?.js", "*.none", "--json"]) == 1
    found = [(each["file"].replace(os.sep, "/"), each["code"]) for each in json.loads(capsys.readouterr().out)]
    assert found == [*((name, "unexpected-end") for name in ("a.js", "b.js", "[id]/d.js")), ("*.none", "unreadable")]


@pytest.mark.parametrize(
    ("clock", "step"), [("performance.now()", 0.5), ("process.hrtime()[1] / 1e6", 0.5), ("Date.now()", 1)]
)
def test_clocks_move_in_fine_steps(clock, step):
    """Load can lengthen some steps, so the least of many counts."""
    code = f"""let least = Infinity;
    for (let steps = 0, last = {clock}; steps < 500 && least > {step}; ) {{
      const now = {clock};
      if (now > last) least = Math.min(least, now - last), steps++;
      last = now;
    }}
    console.log(least)"""
    assert float(run_code(code).stdout) <= step


def test_the_date_is_the_systems():
    before, now, after = time.time(), float(run_code("console.log(Date.now())").stdout) / 1000, time.time()
    assert before - 0.1 < now < after + 0.1
