"""Generated patterns give the same matches in `re`, in the backtracker and in Node, and the same errors as in Node."""

import json
import subprocess

import pytest

from glassjs.regexp.nodes import splits_pair
from glassjs.regexp.parser import check_pattern
from glassjs.regexp.pattern import compile_pattern
from tests.regexp.generator import Generator, LoopGenerator, WordGenerator

MATCH = """([source, flags, subjects]) => subjects.map(([subject, start]) => {
  const regexp = new RegExp(source, flags + "d");
  regexp.lastIndex = start;
  return regexp.exec(subject)?.indices.map((span) => span ?? [-1, -1]) ?? null;
})"""
CHECK = "([source, flags]) => { try { new RegExp(source, flags); return null; } catch (e) { return e.message; } }"


def ask_node(function, cases):
    script = f"console.log(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8')).map({function})))"
    return json.loads(subprocess.check_output(["node", "-e", script], input=json.dumps(cases).encode()))


def spans(found):
    return found and [list(span) for span in found.regs]


def by_backtracker(pattern, subject, start):
    start -= pattern.unicode and splits_pair(subject, start)
    backtracker = pattern.matcher_for(subject).backtracker
    starts = [start] if "y" in pattern.flags else range(start, len(subject) + 1)
    inside_pair = {index for index in starts if pattern.unicode and splits_pair(subject, index)}
    attempts = (backtracker.match(subject, index, None) for index in starts if index not in inside_pair)
    return next(filter(None, attempts), None)


def differences(seed, count, kind=Generator):
    generator = kind(seed)
    cases = [generator.case() for _ in range(count)]
    for (source, flags, subjects), answers in zip(cases, ask_node(MATCH, cases), strict=True):
        pattern = compile_pattern(source, flags)
        find = pattern.match if "y" in flags else pattern.search
        for (subject, start), expected in zip(subjects, answers, strict=True):
            ours = [spans(find(subject, start, poll)) for poll in (None, lambda: None)]
            ours.append(spans(by_backtracker(pattern, subject, start)))
            # Against the specification, V8 lets a match begin inside a surrogate pair.
            if pattern.unicode and expected and any(splits_pair(subject, edge) for edge in expected[0]):
                expected = ours[0]
            if ours != [expected] * 3:
                yield source, flags, subject, start, expected, ours


@pytest.mark.parametrize("seed", range(3))
def test_matches_agree(seed):
    assert list(differences(seed, 700)) == []


def test_loops_forget_the_captures_of_earlier_iterations():
    assert list(differences(0, 700, LoopGenerator)) == []


def test_words_are_found_without_compiling():
    assert list(differences(0, 2000, WordGenerator)) == []


def error_differences(seed, count):
    generator = Generator(seed)
    cases = [generator.soup() for _ in range(count)]
    for case, expected in zip(cases, ask_node(CHECK, cases), strict=True):
        if (check_pattern(*case) is None) != (expected is None):
            yield case, expected, check_pattern(*case)


def test_the_same_patterns_are_refused():
    assert list(error_differences(0, 20_000)) == []
