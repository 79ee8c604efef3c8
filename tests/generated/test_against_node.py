"""Generated programs print the same in Node and in each way that glassjs can run them."""

import pytest

from tests.generated.object_programs import array_program, layout_program, property_program
from tests.generated.programs import generate
from tests.generated.running import run_in_glassjs, run_in_node

BATCH = 15
WAYS = {
    "interpreted": {},
    "unoptimised": {"optimised": False},
    "JIT at once": {"jit_threshold": 0},
    "JIT while running": {"jit_threshold": 3},
}


@pytest.mark.parametrize("first", range(0, 2 * BATCH, BATCH))
@pytest.mark.parametrize("generator", [generate, property_program, layout_program, array_program])
def test_generated_programs_agree_with_node(generator, first):
    scripts = {seed: generator(seed) for seed in range(first, first + BATCH)}
    for (seed, script), expected in zip(scripts.items(), run_in_node([*scripts.values()]), strict=True):
        assert expected, f"seed {seed} printed nothing"
        for way, options in WAYS.items():
            assert run_in_glassjs(script, **options) == expected, f"seed {seed}, {way}"
