"""The manual's transcripts show what the commands print, and its links lead somewhere.

`UPDATE_GOLDEN=1` rewrites the transcripts.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def transcript(block):
    parts = []
    for command in re.findall(r"^\$ (.*)", block[1], re.MULTILINE):
        words = [sys.executable, "-m", *shlex.split(command)]
        parts.append(f"$ {command}\n" + subprocess.check_output(words, cwd=ROOT, encoding="utf-8"))
    return "```console\n" + "\n".join(parts) + "```"


@pytest.mark.parametrize("name", ["README.md", "docs/tour.md"])
def test_transcripts_are_current(name):
    page = ROOT / name
    current, count = re.subn(r"```console\n(.*?)```", transcript, page.read_text("utf-8"), flags=re.DOTALL)
    if os.environ.get("UPDATE_GOLDEN"):
        page.write_text(current, "utf-8")
    assert count
    assert page.read_text("utf-8") == current


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
