"""The debugger launches a .gjb file, with its source beside it, with other text there, or with none."""

import pytest

from glassjs.cli.main import main
from tests.dap.client import Client

PROGRAM = """\
const { twice } = require("./lib.js");
const result = twice(4); // @call
console.log(result);
"""
LIBRARY = """\
exports.twice = function twice(n) {
  const doubled = n * 2;
  return doubled;
};
"""


@pytest.fixture
def dap(tmp_path):
    client = Client(tmp_path)
    client.write("app.js", PROGRAM)
    client.write("lib.js", LIBRARY)
    client.ask("initialize", adapterID="glassjs")
    yield client
    client.close()


def compile_app(dap, *options):
    assert main(["compile", str(dap.folder / "app.js"), *options]) == 0
    return str(dap.folder / "app.gjb")


def test_a_breakpoint_in_the_source_beside_it_hits(dap):
    dap.ask("launch", program=compile_app(dap))
    dap.break_at("call", path=dap.folder / "app.js")
    assert dap.start()["reason"] == "breakpoint"
    assert dap.marker() == "call"
    assert (dap.finish(), dap.output()) == (0, "8\n")


def test_the_stored_source_is_shown_where_the_file_is_gone_or_has_changed(dap):
    program = compile_app(dap)
    (dap.folder / "app.js").unlink()
    dap.write("lib.js", "// edited\n" + LIBRARY)
    dap.ask("launch", program=program, stopOnEntry=True)
    dap.ask("setFunctionBreakpoints", breakpoints=[{"name": "twice"}])
    assert dap.start()["reason"] == "entry"
    dap.move("continue")
    texts = [dap.ask("source", sourceReference=each["source"]["sourceReference"])["content"] for each in dap.stack()]
    assert texts == [LIBRARY, PROGRAM]
    dap.move("next")
    assert (dap.top()["line"], dap.evaluate("doubled + n")) == (3, "12")
    dap.move("stepBack")
    assert dap.top()["line"] == 2
    assert (dap.finish(), dap.output()) == (0, "8\n")


def test_a_stripped_file_is_stepped_by_instruction(dap):
    dap.ask("launch", program=compile_app(dap, "--strip"))
    dap.ask("setFunctionBreakpoints", breakpoints=[{"name": "twice"}])
    dap.start()
    address = dap.top()["instructionPointerReference"]
    rows = dap.ask("disassemble", memoryReference=address, instructionCount=2)["instructions"]
    assert rows[0]["instruction"].split() == ["twice:", "mul", "r2,", "r1,", "2"]
    dap.move("next")
    assert (dap.top()["instructionPointerReference"], dap.scope("Registers")["r2"]) == (rows[1]["address"], "8")
    assert dap.evaluate("1 + 1") == "2"
    assert (dap.finish(), dap.output()) == (0, "8\n")


def test_a_damaged_file_is_refused(dap):
    program = compile_app(dap)
    dap.write("app.gjb", "1")
    assert "is not a compiled glassjs program" in dap.refusal("launch", program=program)
