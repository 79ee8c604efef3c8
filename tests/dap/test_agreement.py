"""The debugger agrees with Node's inspector about variables, and with the hover and `dis` about instructions."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import pytest

from tests.lsp.client import Client as LanguageClient
from tests.packages.workloads import LIBRARIES, NODE_MODULES

HITS = 2
USES = {
    "acorn": "lib.parse('class A { m(a, b = 2) { for (x of a) return `${x}` + /a/g; } }', {ecmaVersion: 2022})",
    "js-yaml": "lib.dump(lib.load('a: [1, two, {b: null}]\\nc: |\\n  text\\nd: 0x1f'))",
    "mustache": "lib.render('{{#list}}<{{name}}> {{/list}}{{^no}}{{{raw}}}{{/no}}', {list: [{name: 'a&'}], raw: 1.5})",
}


def _describe(shown):
    """In the terms of locals_in_node.js."""
    kind, text = shown.get("type"), shown["value"]
    if kind == "string":
        return {"string": text}
    if kind == "number":
        return {"number": text}
    if shown["variablesReference"]:
        return "function" if text.startswith(("ƒ ", "class ")) else "object"
    return kind if kind == "symbol" else text


def _locals(dap):
    found = {}
    for scope in reversed([each for each in dap.scopes() if each.get("presentationHint") == "locals"]):
        found |= {name: _describe(shown) for name, shown in dap.members(scope["variablesReference"]).items()}
    return found


def _outer(dap):
    """The values of each name. V8 leaves out what nothing captures, so it may show a variable that another shadows."""
    found = defaultdict(list)
    for scope in dap.scopes():
        if scope["name"].startswith(("Closure", "Module")):
            for name, shown in dap.members(scope["variablesReference"]).items():
                found[name].append(_describe(shown))
    return found


@cache
def _is_same_string(dap, literal, text):
    return dap.evaluate(f"{literal} === {json.dumps(text)}", "watch") == "true"


def _same(dap, ours, theirs):
    if ours == "<uninitialized>":
        return True  # for a variable in its dead zone, Node 20 shows whatever its register last held
    if isinstance(ours, dict) and "string" in ours and isinstance(theirs, dict):
        return _is_same_string(dap, ours["string"], theirs.get("string"))
    return ours == theirs


@pytest.mark.parametrize("package", USES)
def test_variables_are_those_that_node_reports(dap, package):
    dap.validates = False  # checking thousands of variables against the schema would take most of the time
    text = (NODE_MODULES / LIBRARIES[package]).read_text(encoding="utf-8").partition("//# sourceMappingURL")[0]
    library = dap.write("library.cjs", text).resolve()
    lines = [number for number, line in enumerate(text.split("\n"), 1) if re.match(r"\s+return [\w.]+;?$", line)]
    dap.launch(f"const lib = require({json.dumps(str(library))});\n{USES[package]};")
    command = [
        "node",
        Path(__file__).with_name("locals_in_node.js"),
        library,
        json.dumps(lines),
        str(HITS),
        dap.program,
    ]
    stops = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert sum(len(stop["locals"]) for stop in stops) > 40 and all(stop["outer"] for stop in stops)

    breakpoints = [{"line": line, "hitCondition": f"<= {HITS}"} for line in lines]
    dap.ask("setBreakpoints", source={"path": str(library)}, breakpoints=breakpoints)
    dap.ask("configurationDone")
    for stop in stops:
        dap.stopped()
        ours, theirs = _locals(dap), stop["locals"]
        assert dap.top()["line"] == stop["line"]
        assert ours.keys() - {"this", "arguments"} == theirs.keys() - {"arguments"}, stop
        assert [name for name in theirs if name in ours and not _same(dap, ours[name], theirs[name])] == [], stop
        outer = _outer(dap)
        assert [pair for pair in stop["outer"] if not any(_same(dap, each, pair[1]) for each in outer[pair[0]])] == []
        dap.ask("continue", threadId=1)
    assert dap.exit_code() == 0


def test_hover_dis_and_disassemble_show_the_same_instructions(dap):
    text = "function total(items, rate) {\n  return items.length * rate + 'é'; // @stop\n}\ntotal([1], () => 2);\n"
    dap.run_to(text, "stop")
    window = {"memoryReference": dap.top()["instructionPointerReference"], "instructionOffset": -99}
    rows = [row for row in dap.ask("disassemble", **window, instructionCount=200)["instructions"] if row["instruction"]]
    debugged = [(int(row["address"], 16) % 2**22, row["instruction"].split(": ")[-1]) for row in rows]

    def instructions(listing):
        return [
            (int(pc), words) for pc, words in re.findall(r"(?m)^[▶ ]+(?:L\d+:)? *(\d+)  (\w.*?) *(?:;.*)?$", listing)
        ]

    listed = subprocess.run([sys.executable, "-m", "glassjs", "dis", dap.program], capture_output=True, check=True)
    assert [row for row in instructions(listed.stdout.decode()) if row in debugged] == debugged
    with LanguageClient() as editor:
        hover = editor.hover(editor.initialize().open(text, dap.program.as_uri()), 1, 3)
    in_total = [pair for pair, row in zip(debugged, rows, strict=True) if row["symbol"] == "total"]
    assert instructions(hover["contents"]["value"]) == in_total and len(in_total) == 4
