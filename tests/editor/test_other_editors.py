"""Neovim and Emacs, each set up by the very text that docs/editors.md gives."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.editor.code_server import ROOT, TOOLS

pytestmark = pytest.mark.editor

HERE = Path(__file__).parent


def documented_setup(language, file):
    file.write_text(re.search(f"```{language}\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[1])
    return file


def run_editor(home, *command):
    environment = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "LANG": "C.UTF-8"}
    environment["HOME"] = str(home)
    done = subprocess.run(command, env=environment, cwd=home, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_neovim_gets_diagnostics_and_hover_after_non_ascii_text(tmp_path):
    file = tmp_path / "größe.js"
    file.write_text('let größe = 3; const 𝑛 = ["日本語 😀", größe * 2]; 𝑛 = 1;\n', encoding="utf-8")
    setup = documented_setup("lua", tmp_path / "init.lua")
    neovim = TOOLS / "nvim/bin/nvim", "--clean", "--headless", "-l"
    seen = json.loads(run_editor(tmp_path, *neovim, HERE / "neovim.lua", setup, file))
    assert seen["underlined"] == "𝑛"
    assert "const" in seen["message"]
    assert seen["hovered"] == "größe * 2"
    assert re.search(r"▶.* mul +r\d+, r\d+:größe, 2", seen["hover"])
    assert seen["listing"].startswith("function #0")


def test_emacs_hits_a_breakpoint_and_steps(tmp_path):
    file = shutil.copy(ROOT / "examples/collatz.js", tmp_path)
    setup = documented_setup("elisp", tmp_path / "init.el")
    printed = run_editor(tmp_path, "emacs", "--batch", "-l", HERE / "emacs.el", setup, file).splitlines()
    assert printed[:3] == ["collatz: let steps = 0;", "collatz: while (n !== 1) {", "collatz: if (n % 2 === 0) {"]
    assert "5" in printed[3:]
