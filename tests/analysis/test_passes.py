import random
import re
from pathlib import Path

import pytest

from glassjs.analysis import PASSES, Analysis, ListingError, ListingOptions, Source, source_listing
from tests.analysis.fixtures import analyse

MUSTACHE = Path(__file__).parents[1] / "node_modules" / "mustache" / "mustache.js"


def lines_of(analysis, index, name=None, side=None, stage="passes"):
    return [*source_listing(analysis.compilation, stage, [index], ListingOptions(False, name, side))]


def words(line):
    return " ".join("".join(" " if piece.role == "comment" else piece.text for piece in line.pieces).split())


def changes(text, name):
    return [
        (words(line), text[slice(*line.span)]) for line in lines_of(analyse(text), 1, name) if line.change and line.span
    ]


def test_a_diff_has_only_what_its_pass_changed_and_links_to_the_source():
    text = "function f(n) { let s = 6 * 7; if (n < s) return; return 1; n = 2 }"
    assert changes(text, "constant-folding") == [("- mul r2:s, 6, 7", "6 * 7"), ("+ load_const r2:s, 42", "6 * 7")]
    assert [change.split()[:2] for change, _ in changes(text, "fusion")] == [
        ["-", "lt"],
        ["+", "jump_unless_lt"],
        ["-", "jump_if_false"],
    ]
    assert "- load_const r1:n, 2" in dict(changes(text, "dead-code"))


def test_temporaries_that_are_live_together_get_different_registers():
    lines = lines_of(analyse("function f(a) { return a * a + a * 2 }"), 1, "register-allocation")
    assert [words(line) for line in lines if " gets " in line.text] == [
        "t0 gets r2, live from 1 to 3",
        "t1 gets r3, live from 2 to 3",
        "t2 gets r2, live from 3 to 4",
    ]


def test_the_passes_lead_from_the_ir_to_the_bytecode():
    analysis = Analysis(Source.read(str(MUSTACHE)))
    for index in random.Random(1).sample(range(len(analysis.artifact.functions)), 12):

        def instructions(*arguments, index=index, **named):
            return [line for line in lines_of(analysis, index, *arguments, **named) if line.kind == "instruction"]

        def texts(lines):
            return [re.sub(r"^L\d+: ", "", words(line)) for line in lines]

        state = texts(instructions(stage="ir"))
        for name in PASSES:
            assert texts(instructions(name, "before")) == state
            removed, added = (sum(line.change == each for line in instructions(name)) for each in ("removed", "added"))
            length, state = len(state), texts(instructions(name, "after"))
            assert len(state) == length - removed + added
        rows = analysis.rows(index)
        assert [text.split()[0] for text in state] == [row.instruction.opcode.name for row in rows]
        for text, row in zip(state, rows, strict=True):
            assert row.instruction.target is None or text.endswith(f" {row.instruction.target}")


def test_with_the_optimiser_off_its_passes_are_refused():
    analysis = Analysis(Source("1 + 2", "a.js"), on_disk=False, optimised=False)
    assert [line.pass_name for line in lines_of(analysis, 0) if line.kind == "section"] == [*PASSES[-2:]]
    with pytest.raises(ListingError, match="optimiser off"):
        lines_of(analysis, 0, "fusion")
