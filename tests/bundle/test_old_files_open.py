"""The files that users keep go on working, while the instruction set changes."""

import json
import runpy
import sys

import pytest

import glassjs
from glassjs.bytecode.file import contents, migrations
from glassjs.bytecode.file.contents import Contents, seal, unseal
from glassjs.bytecode.file.migrations import StoredInstruction
from glassjs.bytecode.file.reader import read
from glassjs.bytecode.file.writer import write
from glassjs.bytecode.opcodes import DESUGARING_HELPERS
from glassjs.bytecode.verifier import verify
from tests.bundle.freeze import CURRENT, FIXTURES, contract, expected_output
from tests.bytecode.forging import compiled
from tests.host.running import run_here, run_node, run_process

KEPT = sorted(FIXTURES.glob("format-*/*.gjb"))
NEVER_STORED = {"declare_variable"}  # only the code of an eval has it


def named(path):
    return f"{path.parent.name}/{path.name}"


def test_there_are_fixtures_of_every_revision():
    assert len(migrations.MIGRATIONS) == contents.REVISION - 1
    assert {unseal(path.read_bytes())[1] for path in KEPT} == {*range(1, contents.REVISION + 1)}


@pytest.mark.parametrize("path", KEPT, ids=named)
def test_a_kept_file_runs(path):
    assert run_here(path) == (0, expected_output(path.name.partition(".")[0]), "")


@pytest.mark.parametrize("path", KEPT, ids=named)
def test_a_kept_file_runs_translated(path):
    lines = []
    context = glassjs.Context(console=lambda stream, text: lines.append(text))
    context._sandbox.agent.jit_threshold = 0
    context.run_file(path)
    assert "".join(lines) == expected_output(path.name.partition(".")[0])


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("format-*/wrapped.py")), ids=named)
def test_a_kept_python_module_runs(path, capsys):
    assert runpy.run_path(str(path))["run"]() == 380
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(str(path), run_name="__main__")
    assert capsys.readouterr().out == 2 * expected_output("script")


def test_the_expected_output_is_that_of_node():
    assert run_node(FIXTURES / "sources/modules.mjs").stdout == expected_output("modules")
    script = json.dumps((FIXTURES / "sources/script.js").read_text())
    assert run_node("-e", f"require('vm').runInThisContext({script})").stdout == expected_output("script")


def test_nothing_that_stored_code_relies_on_has_changed():
    frozen, now = json.loads((CURRENT / "contract.json").read_text()), contract()
    advice = "this needs a new revision with a migration: see 'Changing the instruction set' in docs/bytecode-file.md"
    assert {key: now.get(key) for key in frozen} == frozen, advice


def test_the_fixtures_use_every_opcode_of_their_revision():
    units = [unit for path in CURRENT.glob("*.gjb") for unit in read(path.read_bytes()).units if hasattr(unit, "goal")]
    used = {each.opcode.name for unit in units for code in unit.all_code() for each in code.instructions()}
    frozen = {key.split()[1] for key in json.loads((CURRENT / "contract.json").read_text()) if key.startswith("opcode")}
    assert frozen - used == NEVER_STORED, "use the others in fixtures/sources"


def test_the_fixtures_call_every_helper_of_desugared_code():
    units = [unit for unit in read((CURRENT / "desugared.gjb").read_bytes()).units if hasattr(unit, "goal")]
    constants = [constant for unit in units for code in unit.all_code() for constant in code.constants]
    assert [name for name in DESUGARING_HELPERS if name not in constants] == []


@pytest.mark.parametrize("name", ["modules.gjb", "modules.stripped.gjb"])
def test_opcodes_may_be_numbered_anew(name, monkeypatch):
    monkeypatch.setenv("GLASSJS_CACHE", "")  # the cache tells engines apart by their files, which stay the same here
    program = f"""
from glassjs.bytecode import opcodes
opcodes.OPCODES.reverse()
for number, opcode in enumerate(opcodes.OPCODES):
    opcode.number = number
from glassjs.cli.main import main
main(["run", {str(CURRENT / name)!r}])"""
    assert run_process([sys.executable, "-c", program]) == (0, expected_output("modules"), "")


def pad(code, instruction):
    """Every pc moves."""
    return (
        [instruction]
        if instruction.name == "require_new" or code.info.kind == "module"
        else [StoredInstruction(instruction.pc, "nop", []), instruction]
    )


@pytest.mark.parametrize("path", sorted(CURRENT.glob("*.gjb")), ids=named)
def test_a_migration_may_add_instructions(path, monkeypatch):
    size = sum(len(code.bytecode) for code in read(path.read_bytes()).units[0].all_code())
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, pad])
    artifact = read(path.read_bytes()).units[0]
    verify(artifact)
    assert sum(len(code.bytecode) for code in artifact.all_code()) > size
    assert run_here(path) == (0, expected_output(path.name.partition(".")[0]), "")


def replace_square(code, instruction):
    if instruction.name != "square":
        return [instruction]
    code.constants.append(2)
    return [StoredInstruction(instruction.pc, "pow", [*instruction.operands, -len(code.constants)])]


def test_a_migration_may_replace_an_opcode_that_is_gone(monkeypatch):
    artifact = compiled("var n = 0;\nwhile (n < 3) n++;\nn = -n;\nnull[n]")
    data = seal(unseal(write(Contents([artifact], {})))[0].replace(b"negate", b"square"))
    with pytest.raises(ValueError, match="does not know, square"):
        glassjs.load(data)
    monkeypatch.setattr(migrations, "MIGRATIONS", [*migrations.MIGRATIONS, replace_square])
    with pytest.raises(glassjs.JSError, match="reading '9'") as caught:
        glassjs.Context().run(glassjs.load(data))
    assert caught.value.line == 4
