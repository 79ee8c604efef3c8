"""Each file in `programs` gives the same output and exit code here as in Node."""

import json
import random
from pathlib import Path

import pytest

from tests.host.running import run_here, run_node

FOLDER = Path(__file__).parent / "programs"
PROGRAMS = sorted(FOLDER.rglob("*.*js"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: path.relative_to(FOLDER).as_posix())
def test_a_program_behaves_as_in_node(program, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    expected = run_node(program, "an argument")
    assert expected.stdout, expected.stderr
    result = run_here(program, "an argument")
    assert result.stdout.split("\n") == expected.stdout.split("\n"), result.stderr
    assert (result.code, result.stderr) == (expected.code, expected.stderr)


def random_value(chance, depth):
    def many(make):
        return ", ".join(make() for _ in range(chance.choice([0, 1, 2, 3, 5, 7, 9, 17, 30, 110][: 10 - 2 * depth])))

    def text():
        return json.dumps("".join(chance.choices("abcde  '\n漢", k=chance.choice([0, 1, 2, 5, 9, 30, 80]))))

    def number():
        return repr(round(chance.uniform(-1, 9) * 10 ** chance.randrange(7), chance.choice([None, None, 2])))

    def inner():
        return random_value(chance, depth + 1)

    simple = [text, number, number, lambda: chance.choice(["null", "true", "7n", "() => {}", "new Date(0)"])]
    compound = [
        lambda: f"[{many(chance.choice([inner, number, text]))}]",
        lambda: f"[{many(inner)}]",
        lambda: f"{{ {many(lambda: f'k{chance.randrange(1000)}: {inner()}')} }}",
        lambda: f"new Map([{many(lambda: f'[{number()}, {inner()}]')}])",
        lambda: f"new Set([{many(inner)}])",
        lambda: f"Object.assign(new (class Thing {{}})(), {{ field: {inner()} }})",
    ]
    return chance.choice(compound if depth == 0 else simple if depth == 4 else simple + compound[depth:])()


@pytest.mark.parametrize("seed", range(2))
def test_random_values_are_laid_out_as_in_node(seed, tmp_path):
    chance, script = random.Random(seed), tmp_path / "values.js"
    calls = ["console.log({})", "console.dir({}, {{ depth: 5, breakLength: 100 }})"]
    script.write_text("\n".join(chance.choice(calls).format(random_value(chance, 0)) for _ in range(60)))
    assert run_here(script).stdout.split("\n") == run_node(script).stdout.split("\n")
