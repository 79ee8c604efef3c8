"""Render Markdown with npm's marked, and colour its Python code with Python's own `keyword` module.

    npm install
    python render.py notes.md

To step through both languages, debug this file with a launch configuration of type "glassjs".
"""

import html
import keyword
import re
import sys
from pathlib import Path

import glassjs

HERE = Path(__file__).parent


def highlight(code, language):
    words = re.split(r"(\w+)", code)
    is_python = language == "python"
    return "".join(f"<b>{word}</b>" if is_python and keyword.iskeyword(word) else html.escape(word) for word in words)


def main(path=HERE / "notes.md"):
    context = glassjs.Context(modules=HERE, timeout=60, memory_limit=200_000_000)
    render = context.import_module("./render.mjs")["render"]
    page = render(Path(path).read_text(encoding="utf-8-sig"), highlight)
    sys.stdout.buffer.write(page.encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
