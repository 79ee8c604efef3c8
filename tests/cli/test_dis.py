import json
import os
import re
import subprocess
import sys

import pytest

from glassjs.bytecode.opcodes import OPCODES
from glassjs.cli.main import main
from tests.analysis.fixtures import PACKAGES

SOURCE = """\
function never(a) {
  try { return a + "é😀" } catch { return [NaN, -0, 1n, null, /a/g] }
}
Cart.prototype.total = function () { return () => this };
"""
COMMAND = [sys.executable, "-m", "glassjs", "dis"]


@pytest.fixture
def dis(tmp_path, capsys):
    def run(*options, content=SOURCE, status=0):
        path = tmp_path / "my program.js"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(["dis", str(path), *options]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def headers(listing):
    return re.findall(r"(?m)^function (#\d+ \S+)", listing)


def test_functions_that_never_ran_are_listed_under_their_source(dis):
    listing = dis()
    assert headers(listing) == ["#0 <commonjs>", "#1 never", "#2 Cart.total", "#3 <anonymous>"]
    assert re.search(r'2 \|   try .*\n +0  add +r\d, r1:a, "é😀"\n', listing)
    assert "handlers" in listing and "\x1b" not in listing


@pytest.mark.parametrize("name", ["total", "Cart.total", "2", "#2"])
def test_one_function_can_be_chosen(dis, name):
    assert headers(dis("--function", name)) == ["#2 Cart.total"]


@pytest.mark.parametrize("stage", ["tokens", "ast", "scopes", "ir", "optimised-ir", "raw", "python", "cfg"])
def test_a_function_can_be_chosen_at_every_stage(dis, stage):
    assert 0 < len(dis("--stage", stage, "--function", "never")) < len(dis("--stage", stage))


def test_an_unknown_function_gets_a_suggestion(dis):
    assert "has no function 'nevr'; did you mean never?" in dis("--function", "nevr", status=1)


def test_options_change_the_code(dis):
    assert headers(dis("--module"))[0] == "#0 <module>"
    assert "declare_globals" in dis("--script")
    assert " add " in dis("--no-optimise", content="x = 1 + 2") and " add " not in dis(content="x = 1 + 2")
    assert '= a + "é😀"' in dis("--explain")
    assert dis("--raw") == dis("--stage", "raw")


def test_json_is_the_whole_artifact(dis):
    data = json.loads(dis("--json"), parse_constant=pytest.fail)
    functions, never = data["functions"], data["functions"][1]
    assert [each["entry"] for each in functions] + [len(data["bytecode"])] == [0] + [each["end"] for each in functions]
    opcode, _, register, constant = data["bytecode"][never["entry"] : never["entry"] + 4]
    assert (OPCODES[opcode].name, register, data["constantPool"][never["firstConstant"] + ~constant]) == (
        "add",
        1,
        "é😀",
    )
    assert (never["name"], never["parameterCount"], never["handlers"][0]["kind"]) == ("never", 1, "catch")
    assert {"type": "number", "value": "NaN"} in data["constantPool"]
    assert {"type": "bigint", "value": "0x1"} in data["constantPool"]
    first = data["debugInfo"][1]["positions"][0]
    assert (first["pc"], first["line"], first["column"], first["statement"]) == (0, 2, 16, True)


def test_a_file_as_people_save_it_gives_the_same_listing(dis):
    assert dis(content="\ufeff" + SOURCE.rstrip().replace("\n", "\r\n")) == dis()


def test_bad_input_gets_a_clear_error(dis, capsys):
    assert "program.js:1:5" in dis(content="f(a b)", status=1)
    assert "SyntaxError" in dis("--stage", "tokens", content="f(a b)", status=1)
    assert "not UTF-8" in dis(content=b"'\xe9'", status=1)
    assert main(["dis", "absent.js"]) == 1 and "cannot read absent.js" in capsys.readouterr().err


@pytest.mark.parametrize("options", [[], ["a.js", "-e", "1"], ["a.js", "--json", "--raw"], ["a.js", "--stage", "x"]])
def test_wrong_usage_exits_with_2(options):
    with pytest.raises(SystemExit, match="2"):
        main(["dis", *options])


def test_standard_input_is_listed_in_utf_8_whatever_the_locale():
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert '"é😀"'.encode() in subprocess.check_output([*COMMAND, "-"], input=SOURCE.encode(), env=environment)


def test_a_closed_pipe_is_no_error():
    command = [*COMMAND, PACKAGES / "lodash" / "lodash.min.js"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_colour_unless_told_otherwise(no_color):
    ours, theirs = pytest.importorskip("pty", reason="Windows has no pseudo-terminals").openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*COMMAND, "-e", "f('a')"], stdout=theirs, env=environment, check=True)
    printed = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in printed) == (not no_color)
