"""A file that was changed, and its checksum mended, is refused or behaves as some JavaScript program would."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from glassjs.bytecode.file.writer import write
from glassjs.bytecode.verifier.flow import Flows
from tests.bundle.freeze import gathered
from tests.bundle.mutation import mutate_bytes, mutate_code, outcome


@cache
def compiled(program, strip):
    return write(gathered(program), strip)


def mutated(mutate, seed):
    random = Random(seed)
    return mutate(compiled(random.choice(("modules", "modules", "resources", "script")), random.random() < 0.7), random)


@pytest.mark.parametrize(
    ("mutate", "seeds", "options"),
    [
        (mutate_bytes, range(400), {}),
        (mutate_bytes, range(400, 460), {"list_it": True}),
        (mutate_code, range(300), {}),
        (mutate_code, range(300, 420), {"jit_threshold": 0}),
    ],
    ids=["bytes", "bytes, listed", "code", "code, JIT"],
)
def test_a_mutated_file_never_leads_to_a_python_exception(mutate, seeds, options):
    outcomes = Counter(outcome(mutated(mutate, seed), **options) for seed in seeds)
    assert outcomes["refused"] > len(seeds) / 10 < outcomes["ran"] + outcomes["threw"]


def test_the_same_mutations_do_without_the_analysis_of_flow(monkeypatch):
    monkeypatch.setattr(Flows, "check", lambda *_: None)
    with pytest.raises((AttributeError, TypeError, KeyError, ValueError)):
        for seed in range(300):
            outcome(mutated(mutate_code, seed))
