"""A command replaces only an earlier output of its own kind, and a refusal loses nothing."""

import os
import subprocess
import zipapp
from pathlib import Path

import pytest

from glassjs.cli.main import main
from tests.host.running import GLASSJS, run_command, write_tree

TREE = {
    "app.js": "console.log('ran'); if (!process) require('./plug' + '.js')",
    "plug.js": "exports.a = 1",
    "empty.js": "",
    "package.json": '{"name": "mine"}',
    "data.json": '{"version": 1, "files": [{"path": "a"}]}',
    "script": "#!/usr/bin/env python3\nprint(1)\n",
    "named.gjb": "notes",
    "tool/__main__.py": "print(1)",
}
OTHERS = ["plug.js", "empty.js", "package.json", "data.json", "script", "named.gjb", "tool.pyz", "soft", "hard"]
FORMS = {"bytecode": [], "module": ["--py"], "executable": ["--exe"]}
REPORTS = ["--coverage", "--profile-json"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_tree(tmp_path, TREE)
    zipapp.create_archive("tool", interpreter="/usr/bin/env python3")
    os.symlink("plug.js", "soft")
    os.link("package.json", "hard")
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.mark.parametrize("form", FORMS)
def test_compile_leaves_other_files_alone(folder, capsys, form):
    before = contents(folder)
    for name in filter(os.path.exists, OTHERS):  # Wine makes no symbolic links
        assert main(["compile", "app.js", *FORMS[form], "-o", name]) == 1
        assert f"will not write over {name}: it is not a" in capsys.readouterr().err
    assert contents(folder) == before


@pytest.mark.parametrize("earlier", FORMS)
def test_compile_replaces_an_output_of_the_same_form_only(folder, earlier):
    (folder / "out").touch()
    assert main(["compile", "app.js", *FORMS[earlier], "-o", "out"]) == 0
    for form, options in FORMS.items():
        before = (folder / "out").read_bytes()
        code = main(["compile", "plug.js", *options, "-o", "out"])
        assert (code, (folder / "out").read_bytes() == before) == ((0, False) if form == earlier else (1, True))


@pytest.mark.parametrize("option", REPORTS)
def test_a_report_over_another_file_is_refused_before_the_run(folder, capsys, option):
    before = contents(folder)
    for name in filter(os.path.exists, OTHERS):  # Wine makes no symbolic links
        with pytest.raises(SystemExit, match="2"):
            main(["run", option, name, "app.js"])
        output, error = capsys.readouterr()
        assert output == "" and "will not write a report over" in error
    assert contents(folder) == before


@pytest.mark.parametrize(("option", "other"), [REPORTS, REPORTS[::-1]])
def test_a_report_replaces_one_of_its_own_kind_only(folder, option, other):
    assert run_command(option, "out", "app.js").code == 0
    assert run_command(other, "out", "app.js").code == 2
    assert run_command(option, "out", "plug.js").code == 0
    assert "plug.js" in (folder / "out").read_text()


@pytest.mark.parametrize(
    ("earlier", "action", "left"),
    [
        (None, "writeFileSync('sub/out', 'mine')", "mine"),
        (None, "writeFileSync('sub/out', '')", ""),
        ("SF:old", "appendFileSync('sub/out', ' and mine')", "SF:old and mine"),
        ("SF:old", "readFileSync('sub/out')", "SF:old"),
        (None, "mkdirSync('sub/out')", None),
        (None, "rmSync('sub', {recursive: true})", None),
    ],
)
def test_a_report_whose_path_the_program_has_used_is_kept_elsewhere(folder, monkeypatch, earlier, action, left):
    monkeypatch.setenv("TMPDIR", str(folder))
    write_tree(folder, {"app.js": f"require('fs').{action}", "sub/out" if earlier else "sub/other": earlier or ""})
    result = run_command("--coverage", "sub/out", "app.js")
    out, kept = folder / "sub/out", Path(result.stderr.partition("; the report is in ")[2].strip())
    assert (result.code, out.read_text() if out.is_file() else None) == (1, left)
    assert "DA:1,1\n" in kept.read_text()


def test_a_report_follows_the_output_that_is_redirected_to_its_file(folder):
    with open("log", "wb") as log:
        subprocess.run([*GLASSJS, "run", "--coverage", "log", "app.js"], stdout=log, check=True)
    assert (folder / "log").read_text().startswith("ran\nTN:\n")
