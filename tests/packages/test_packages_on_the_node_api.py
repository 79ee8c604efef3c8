"""Packages that stand on Node's modules print what they print in Node. Each run has a folder of its own."""

from pathlib import Path

import pytest

from tests.host.running import run_here, run_node

PROGRAMS = sorted((Path(__file__).parent / "uses").iterdir())


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.stem)
def test_a_package_gives_the_same_output_as_in_node(program, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("node"))
    expected = run_node(program)
    assert expected.code == 0 and expected.stdout, expected.stderr
    monkeypatch.chdir(tmp_path_factory.mktemp("here"))
    assert run_here(program) == expected
