"""Packages from npm give the same output from a compiled file as Node gives from their source."""

import os
import sys
import venv

import pytest

from glassjs.cli.main import main
from tests.host.running import run_here, run_node, run_process
from tests.packages.workloads import LIBRARIES, command_line


@pytest.mark.parametrize("name", LIBRARIES)
def test_a_package_runs_with_no_source_beside_it(name, tmp_path):
    program, *arguments = command_line(name)
    strip = ["--strip"] * (name in ("acorn", "js-yaml", "mustache"))
    assert main(["compile", program, "-o", str(tmp_path / "out.gjb"), *strip]) == 0
    assert run_here(tmp_path / "out.gjb", *arguments) == (0, run_node(program, *arguments).stdout, "")


@pytest.fixture(scope="module")
def bare_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("empty")
    venv.create(folder, symlinks=sys.platform != "win32")
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    assert "No module named" in run_process([python, "-I", "-c", "import glassjs"]).stderr
    return python


def test_an_executable_runs_in_an_empty_virtual_environment(bare_python, tmp_path):
    program, *arguments = command_line("mustache")
    assert main(["compile", program, "--exe", "-o", str(tmp_path / "app")]) == 0
    start = [bare_python] if sys.platform == "win32" else []
    result = run_process(
        [*start, tmp_path / "app", *arguments], env={"PATH": str(bare_python.parent), "GLASSJS_CACHE": ""}, cwd=tmp_path
    )
    assert result == (0, run_node(program, *arguments).stdout, "")


@pytest.mark.parametrize("zone", [{"TZ": "America/New_York"}, {}], ids=["named", "the system's"])
def test_an_executable_brings_its_time_zones_and_unicode_tables(bare_python, tmp_path, zone):
    source = tmp_path / "a.js"
    source.write_text(
        r"console.log(new Date(1e12).getHours(), /\p{Script=Greek}/u.test('λ'), process.argv[2]); process.exit(3)",
        "utf-8",
    )
    assert main(["compile", str(source), "--exe", "-o", str(tmp_path / "app")]) == 0
    environment = {name: value for name, value in os.environ.items() if name != "TZ"} | zone | {"PYTHONTZPATH": ""}
    found = run_process([bare_python, tmp_path / "app", "--help", "-e"], env=environment)
    assert found == run_node(source, "--help", "-e", env=environment)
