"""The verifier accepts all that the compiler emits."""

from pathlib import Path

import pytest

from glassjs.bytecode.verifier import verify
from glassjs.compiler.goals import compile_file
from glassjs.syntax.source import Source
from tests.bytecode.forging import compiled
from tests.generated.programs import generate
from tests.packages.workloads import LIBRARIES, NODE_MODULES

both_ways = pytest.mark.parametrize("optimised", [True, False], ids=["optimised", "plain"])


@pytest.mark.parametrize("name", LIBRARIES)
def test_each_function_of_a_package_passes_and_has_its_spans_inside_its_source(name):
    artifact = compile_file(Source.read(str(NODE_MODULES / LIBRARIES[name]))).checked()
    verify(artifact)
    assert len(artifact.functions) > 30
    for code in artifact.all_code():
        for instruction in code.instructions():
            position = code.debug.position(instruction.pc)
            assert code.info.start <= position.start <= position.end <= code.info.end


@both_ways
def test_generated_programs_pass(optimised):
    for seed in range(30):
        verify(compiled(generate(seed), optimised=optimised))


@both_ways
def test_the_scripts_of_the_language_tests_pass(optimised):
    paths = sorted((Path(__file__).parents[1] / "language").rglob("*js"))
    assert paths
    for path in paths:
        verify(compile_file(Source.read(str(path)), optimised=optimised).checked())


def test_typescript_passes():
    paths = sorted((NODE_MODULES / "zod/src/v3").glob("*.ts"))
    assert paths
    for source in (
        *(Source.read(str(path)) for path in paths),
        Source(
            "enum E { A, B = A + 2 } namespace N.M { export let x = E.B } class C { constructor(public p) {} }", "a.ts"
        ),
    ):
        verify(compile_file(source).checked())


@both_ways
@pytest.mark.parametrize(
    "source",
    [
        "try {} finally { for (const x of y) x }",
        "function* f() { for (a of b) try { try { return } finally { try { break } finally {} } } finally { yield } }",
        "async function f() { for await (a of b) { await using c = a; try { continue } finally { if (a) return } } }",
        "function f() {" + "try { if (a) return 1 } finally {" * 40 + "}" * 41,
        "class A extends B { #p; constructor() { eval('super()'); (() => eval('this.#p'))() } }",
        "function f(a = eval('var b')) { with (a) return () => eval('c') }",
        "switch (a) { case 0: let x; case 1: (() => x)() }",
        "".join(f"let v{n} = a ? () => v{n} : 0;" for n in range(3000)).join("{}"),
    ],
    ids=lambda source: source[:40],
)
def test_intricate_code_passes(source, optimised):
    verify(compiled(source, optimised=optimised))
