"""The listing in a hover, in `glassjs dis` and in the debugger is the same code, pc for pc."""

import re
from contextlib import closing

import pytest

from glassjs.cli.main import main
from tests.dap.client import Client as Debugger

PROGRAM = """\
const rate = 3;
function total(items) {
  let sum = 0;
  for (const item of items) {
    if (item > 1) sum += item * rate + "é".length; // @add
  }
  return () => sum;
}
total([1, 2]);
"""
ROW = re.compile(r"(?m)^▶? +(?:L\d+: +)?(\d+)  ([a-z].*?)(?:  +; .*)?$")


def rows_in(text):
    return [(int(pc), instruction) for pc, instruction in ROW.findall(text)]


def unlabelled(row):
    """The debugger puts a function's name or a label before the instruction."""
    return re.sub(r"^(\S+: )+", "", row["instruction"])


@pytest.mark.parametrize("name", ["main.js", "main.mjs"])
def test_hover_dis_and_disassemble_agree(client, name, tmp_path, capsys):
    with closing(Debugger(tmp_path)) as debugger:
        debugger.run_to(PROGRAM, "add", name=name)
        address = debugger.top()["instructionPointerReference"]
        window = debugger.ask("disassemble", memoryReference=address, instructionOffset=-100, instructionCount=200)
        paused = int(debugger.scope("Frame")["pc"]), unlabelled(window["instructions"][100])
    debugged = [unlabelled(row) for row in window["instructions"] if row["address"] != "-1"]

    assert main(["dis", str(tmp_path / name)]) == 0
    listing = capsys.readouterr().out
    assert [instruction for _, instruction in rows_in(listing)] == debugged

    uri = client.open(PROGRAM, (tmp_path / name).as_uri())
    hovers = [client.hover(uri, 4, PROGRAM.split("\n")[4].index(mark)) for mark in (">", "*", "+=", "length")]
    hovered = {row for hover in hovers for row in rows_in(hover["contents"]["value"])}
    assert len(hovered) > 6 and paused in hovered
    assert hovered <= set(rows_in(listing.split("\nfunction #")[1]))
