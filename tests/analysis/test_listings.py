"""After a change to the compiler, `UPDATE_GOLDEN=1 pytest tests/analysis` writes the golden listings anew."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from glassjs.analysis import STAGES, Analysis, Source, as_dot, control_flow, link_targets
from glassjs.analysis.listing.bytecode import bytecode_listing
from glassjs.bytecode.artifact import ProgramArtifact
from tests.analysis.fixtures import PACKAGES, analyse

GOLDEN = Path(__file__).parent / "golden"
ROOT = Path(__file__).parents[2]


def text_of(lines):
    return "".join(f"{line.text}\n" for line in lines)


@pytest.mark.parametrize("stage", [stage for stage in STAGES if stage not in ("python", "v8")])
def test_a_listing_reads_as_it_did(stage):
    listing = text_of(analyse((GOLDEN / "cart.js").read_text()).listing(stage))
    golden = GOLDEN / f"cart.{stage}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text(listing, "utf-8")
    assert listing == golden.read_text("utf-8")


def test_the_opcode_reference_is_current():
    printed = subprocess.check_output([sys.executable, ROOT / "scripts" / "opcode_reference.py"], text=True)
    assert printed == (ROOT / "docs" / "opcodes.md").read_text()


@pytest.mark.parametrize("stage", STAGES)
def test_source_text_cannot_command_a_terminal_or_break_a_line(stage):
    text = "x = {'\\x1b[2J\\n'() { return '\x1b\u2028\u202e' + `\n\x07` + /\x1b/ + '\\ud800' }} // \x1b[31m\x0c"
    for line in analyse(text).listing(stage):
        assert line.text.isprintable()


def test_a_minified_line_is_shown_a_statement_at_a_time():
    lines = analyse("".join(f"f({number});" for number in range(100))).listing()
    shown = [line.text.strip() for line in lines if line.kind == "source"]
    assert shown[:2] == ["1:1 | f(0);", "1:6 | f(1);"] and len(shown) == 101


def test_a_bare_artifact_without_source_can_be_listed_with_an_extra_column():
    artifact = analyse("function f(a) { return a }").artifact
    bare = ProgramArtifact(Source("", "a.gjb"), artifact.goal, artifact.functions, artifact.code)
    lines = bytecode_listing(bare, [1], beside=lambda code, row: "ab cd")
    assert [line.text.split() for line in lines][1:] == [["0", "ab", "cd", "return", "r1:a"]]


def test_raw_numbers_are_the_bytecode_and_patches_name_their_word():
    analysis = analyse("while (a) if (b) c()")
    bytecode, lines = analysis.artifact.code(0).bytecode, [*analysis.listing("raw")]
    numbers = [line.pieces[1].text.split()[1:] for line in lines if line.kind == "instruction"]
    assert [int(number) for row in numbers for number in row] == bytecode
    patches = [line.text.split() for line in lines if "was patched" in line.text]
    assert patches and all(bytecode[int(words[3])] == int(words[-1]) for words in patches)


@pytest.fixture(scope="module")
def mustache():
    return Analysis(Source.read(str(PACKAGES / "mustache" / "mustache.js")))


def test_labels_and_functions_lead_to_their_lines(mustache):
    lines = [*mustache.listing()]
    targets = link_targets(lines)
    for line in lines:
        for piece in line.pieces:
            if piece.role == "label":
                assert lines[targets[line.function, piece.index]].text.split()[:2] == [
                    f"{piece.text}:",
                    f"{piece.index}",
                ]
            if piece.role == "function":
                assert piece.text.replace(":", " ", 1) in lines[targets[piece.index, -1]].text


def test_registers_are_named_as_the_debug_info_names_them():
    analysis = Analysis(Source.read(str(PACKAGES / "marked" / "lib" / "marked.esm.js")))
    for code in analysis.artifact.all_code():
        for row in analysis.rows(code.info.index):
            names = code.debug.register_names(row.pc)
            for piece in (piece for operand in row.pieces for piece in operand if piece.role == "register"):
                assert piece.text.partition(":")[2] == names.get(piece.index, "")


def edges(text):
    graph = control_flow(analyse(text).artifact, 1)
    return [(edge.source, edge.kind, edge.target) for edge in graph.edges]


def test_a_loop_has_a_back_edge():
    assert edges("function f(n) { let i = 0; while (i < n) i++; return i }") == [
        (0, "next", 1),
        (1, "taken", 3),
        (1, "not-taken", 2),
        (2, "jump", 1),
    ]


def test_a_protected_block_has_an_edge_to_its_handler():
    assert (1, "throw", 3) in edges("function f() { a(); try { b() } catch { c() } }")


def test_blocks_divide_a_function_and_all_can_be_reached(mustache):
    for info in mustache.artifact.functions:
        graph = control_flow(mustache.artifact, info.index)
        assert [row.pc for block in graph.blocks for row in block.rows] == [row.pc for row in mustache.rows(info.index)]
        assert {0, *(edge.target for edge in graph.edges)} == set(range(len(graph.blocks)))


def test_dot_keeps_source_text_inside_its_strings():
    dot = as_dot([control_flow(analyse(r"""x = '"]\\N &lt;'""").artifact, 0)])
    assert r"\"\\\"]\\\\N &amp;lt;\"" in dot
