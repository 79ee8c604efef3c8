import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]

IN_NODE = """
import { readFileSync } from "node:fs";
import { render } from "./render.mjs";
const highlight = (code) => code.replace(/\\b(def|return|if|else)\\b/g, "<b>$1</b>");
process.stdout.write(render(readFileSync("notes.md", "utf8"), highlight));
"""


def test_the_example_renders_what_node_does(tmp_path):
    folder = tmp_path / "my notes"
    shutil.copytree(ROOT / "examples" / "embedding", folder, ignore=shutil.ignore_patterns("node_modules"))
    shutil.copytree(ROOT / "tests" / "node_modules" / "marked", folder / "node_modules" / "marked")
    ours = subprocess.check_output([sys.executable, folder / "render.py"])
    assert ours == subprocess.check_output(["node", "--input-type=module", "-e", IN_NODE], cwd=folder)
    assert b"<pre><b>def</b> total(prices):" in ours
