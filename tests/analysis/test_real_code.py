"""The npm packages: intact, they get no false report; damaged, they break nothing."""

import random
from itertools import islice

import pytest

from glassjs import analysis as api
from glassjs.analysis import Analysis, Neighbours, Source, diagnose, hover
from glassjs.compiler.ir import Instruction
from glassjs.compiler.optimiser.dead_code import reachable
from glassjs.syntax.options import options_for_name
from glassjs.syntax.parser import tokenize
from tests.analysis.fixtures import PACKAGES, analyse

EXTENSIONS = ".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"
DAMAGED = "mustache/mustache.js", "benchmark-octane/lib/octane/richards.js", "zod/src/v3/helpers/parseUtil.ts"


def compiled_statements(analysis, offset):
    """The starts of the statements that the compiler can reach, in the function at an offset."""
    body = analysis.compilation.ir(analysis.tree.function_at(offset).index, optimised=True).body
    return [item.statement[0] for item in reachable(body) if isinstance(item, Instruction) and item.statement]


@pytest.mark.parametrize(
    "package", ["acorn", "benchmark-octane", "js-yaml", "lodash", "marked", "moment", "mustache", "zod"]
)
def test_no_file_gets_a_false_report(package):
    paths = [path for path in (PACKAGES / package).rglob("*") if path.suffix in EXTENSIONS and path.is_file()]
    neighbours = Neighbours()
    assert paths
    for path in (path for path in paths if path.stat().st_size < 1_000_000):
        analysis = Analysis(Source.read(str(path)))
        for found in diagnose(analysis, neighbours):
            assert found.code == "unreachable", (path, found)
            assert not [at for at in compiled_statements(analysis, found.start) if found.start <= at < found.end]


def damage(source, generator):
    """The text cut off, or less a token, and where the damage is."""
    if generator.random() < 0.5:
        cut = generator.randrange(len(source.text))
        return source.text[:cut], cut
    token = generator.choice(tokenize(source, api.Goal.MODULE, options_for_name(source.name)))
    return source.text[: token.start] + source.text[token.end :], token.start


def shows_return(analysis, offset):
    return any(line.startswith("▶") and "return" in line.split() for line in hover(analysis, offset).code)


@pytest.mark.parametrize("path", DAMAGED)
def test_damage_breaks_nothing_and_the_functions_before_it_keep_their_hover(path):
    source, generator = Source.read(str(PACKAGES / path)), random.Random(path)
    intact = analyse(source.text, source.name)
    returns = [
        (info.end, row.position.start)
        for info in api.written_functions(intact)
        for row in intact.rows(info.index)
        if source.text.startswith("return", row.position.start) and shows_return(intact, row.position.start)
    ]
    compared = 0
    for _ in range(25):
        text, damaged_at = damage(source, generator)
        analysis = analyse(text, source.name)
        assert all(each.severity == "error" for each in diagnose(analysis) if each.code != "unreachable")
        for end, offset in returns:
            if end < damaged_at:
                assert shows_return(analysis, offset), (damaged_at, offset)
                compared += 1
        ask_everything(analysis, generator)
    assert compared > 25


def ask_everything(analysis, generator):
    length = len(analysis.source.text)
    assert [
        *islice(analysis.listing(generator.choice([stage for stage in api.STAGES if stage != "v8"])), 2000)
    ] or not analysis.tree.program.body
    assert all(symbol.name for symbol in api.outline(analysis))
    assert all(0 <= offset <= length for offset, _ in api.location_hints(analysis, (0, length)))
    for offset in generator.choices(range(length + 1), k=20):
        found = hover(analysis, offset)
        assert found is None or 0 <= found.span[0] <= found.span[1] <= length
        assert api.control_flow(analysis.artifact, analysis.tree.function_at(offset).index).blocks
