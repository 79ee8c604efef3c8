"""Seeded JSON texts, whole and damaged, are read and written as Node does it."""

import json
import random
import re
import subprocess

import pytest

from glassjs.builtins import STANDARD_LIBRARY
from glassjs.runtime.agent import Agent
from glassjs.runtime.errors import Throw
from glassjs.runtime.functions import NativeFunction
from glassjs.runtime.host import Host
from glassjs.runtime.operations import invoke
from glassjs.runtime.realm import Realm
from glassjs.text import to_units

NUMBERS = ["0", "-0", "7", "-12", "1.0", "0.5", "1e3", "1E-7", "-1.5e+300", "1e999", "9007199254740993", "1" * 30]
PIECES = ["a", "é", "😀", "0", "12", " ", "[", "}", r"\"", r"\\", r"\n", r"\/", r"\u0031", r"\ud83d", r"\uDE00"]
DAMAGE = [*'{}[],:"\\-+.eE0 1tux\n\x01\xa0', "NaN", "Infinity", "null", ""]

ORACLE = """
const outcome = (text) => {
  try { return JSON.stringify(JSON.parse(text), null, text.length % 3); } catch (error) { return error.message; }
};
console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(outcome)));
"""


def string(chance):
    return '"' + "".join(chance.choices(PIECES, k=chance.randrange(4))) + '"'


def value(chance, depth):
    kind = chance.randrange(6 if depth else 3)
    if kind < 3:
        return (chance.choice(NUMBERS), string(chance), chance.choice(["true", "false", "null"]))[kind]
    items = [value(chance, depth - 1) for _ in range(chance.randrange(4))]
    if kind == 3:
        return "[" + ", ".join(items) + "]"
    return "{" + ",".join(f"{string(chance)}{chance.choice([':', ' : '])}{item}" for item in items) + "}"


def sample(chance):
    text = value(chance, 3)
    if chance.random() < 0.4:
        return to_units(text)
    at = chance.randrange(len(text) + 1)
    return to_units(text[:at] + chance.choice(DAMAGE) + text[at + chance.choice([0, 1, 1, 99]) :])


def outcome(realm, text, reviver):
    namespace = realm.intrinsic("JSON")
    try:
        return invoke(namespace, "stringify", invoke(namespace, "parse", text, reviver), None, len(text) % 3)
    except Throw as throw:
        return throw.value.get("message")


@pytest.mark.parametrize("revived", [False, True])
def test_values_and_messages_match(revived):
    chance = random.Random(404)
    texts = [sample(chance) for _ in range(4000)]
    answers = subprocess.run(["node", "-e", ORACLE], input=json.dumps(texts).encode(), capture_output=True, check=True)
    with Agent(Host()) as agent:
        realm = Realm(agent, STANDARD_LIBRARY)
        reviver = NativeFunction(realm, lambda fn, this, key, item, *_: item) if revived else None
        for text, answer in zip(texts, json.loads(answers.stdout), strict=True):
            expected = re.sub(r" \(line \d+ column \d+\)$", "", to_units(answer))  # added after Node 20
            assert outcome(realm, text, reviver) == expected, text
