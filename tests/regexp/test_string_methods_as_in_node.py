"""The methods of String and RegExp give what Node gives, by their fast paths and by the specification's steps."""

import json
import random

from glassjs.text import from_units
from tests.builtins.differential import in_glassjs, in_node
from tests.regexp.generator import Generator

TEMPLATES = ["", "-", "\\1", "[$&]", "$1|$2", "$`$'", "$$1", "$01$10$0", "$<n>", "$<x>$<", "$"]
ARGUMENTS = [None, 0, 1, 2, 3, -1, -2, 1.5, -0.5, 99, -99, 1e30, "1", "a", "", "ab", "b", " ", True, "\ud83d"]
METHODS = """at charAt charCodeAt codePointAt concat endsWith includes indexOf isWellFormed lastIndexOf replace
    replaceAll slice split startsWith substr substring toLowerCase toUpperCase toWellFormed trim trimEnd trimStart"""

# A property of its own takes a RegExp off the fast paths.
WITH_PATTERN = """([source, flags, subject, start, template]) => [false, true].map((slow) => [
  (regexp) => subject.match(regexp),
  (regexp) => subject.search(regexp),
  (regexp) => subject.replace(regexp, template),
  (regexp) => subject.replace(regexp, (...parts) => JSON.stringify(parts)),
  (regexp) => subject.split(regexp),
  (regexp) => subject.split(regexp, 2),
  (regexp) => [...regexp[Symbol.matchAll](subject)].map((found) => [found, found.index, found.groups, found.indices]),
].map((use) => {
  const regexp = Object.assign(new RegExp(source, flags), { lastIndex: start });
  if (slow) regexp.constructor = class extends RegExp {};
  return [use(regexp), regexp.lastIndex];
}))"""
BY_NAME = "([text, method, values]) => text[method](...values)"


def mismatches(function, cases, expected):
    """Compared as JSON, in which an astral character equals its surrogate pair."""
    results = zip(cases, map(json.dumps, in_glassjs(function, cases)), map(json.dumps, expected), strict=True)
    return [(case, ours, theirs) for case, ours, theirs in results if ours != theirs]


def pattern_cases(seed, count):
    generator = Generator(seed)
    pick = generator.random.choice
    while count:
        source, flags, subjects = generator.case()
        subject, start = subjects[0]
        if ("u" in flags or "v" in flags) and from_units(subject) != subject:
            continue  # V8 can match inside a surrogate pair
        count -= 1
        flags = flags[:-1] + pick(["", "g", "g", "g", "y", "gy", "dg"])
        yield pick([source, f"{source}(?<n>a)?"]), flags, subject, start, pick(TEMPLATES)


def test_methods_that_take_a_pattern():
    cases = list(pattern_cases(0, 400))
    expected = [[by_the_book] * 2 for _, by_the_book in in_node(WITH_PATTERN, cases)]
    assert mismatches(WITH_PATTERN, cases, expected) == []


def test_methods_that_take_positions_and_strings():
    chance = random.Random(0)
    cases = [
        (
            "".join(chance.choices(["a", "b", "ab", " ", "É", "Σ", "😀", "\ud83d", "\ufeff"], k=chance.randint(0, 6))),
            chance.choice(METHODS.split()),
            chance.choices(ARGUMENTS, k=chance.randint(0, 2)),
        )
        for _ in range(6_000)
    ]
    assert mismatches(BY_NAME, cases, in_node(BY_NAME, cases)) == []
