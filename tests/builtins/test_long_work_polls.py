"""Work that the program sizes is done in pieces with polls between them, and gives what it would in one piece."""

import random
import time
import unicodedata

import pytest

import glassjs
from glassjs import text
from glassjs.builtins.string import normalization
from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.host import Host

LONE = r"var s = '\ud800'.repeat(1e6)"
PAIRS = "var s = '😀'.repeat(5e5)"
MARKS = r"var s = 'a' + '\u0301\u0316'.repeat(1e5)"
TWINS = "var s = 'a'.repeat(1e6), a = Array(200).fill(s), other = s.slice(1) + 'b'"
NUMBERS = "var a = Array(2e5).fill(1.5)"


class StopAtTenthPoll(Supervisor):
    polls = 0

    def poll(self):
        self.polls += 1
        if self.polls == 10:
            raise glassjs.LimitError("stopped")


@pytest.mark.parametrize(
    ("setup", "code"),
    [
        (LONE, "new TextEncoder().encode(s)"),
        (LONE, "s.isWellFormed()"),
        (LONE, "JSON.stringify(s)"),
        (LONE, "console.log(s)"),
        (LONE, "s"),
        (PAIRS, "new TextEncoder().encodeInto(s, new Uint8Array(2e6))"),
        (f"{PAIRS}; var bytes = new TextEncoder().encode(s + s)", "void new TextDecoder().decode(bytes)"),
        (MARKS, "void s.normalize()"),
        (MARKS, "s.localeCompare('b')"),
        (MARKS, "console.table([{ [s]: 1 }])"),
        (r"var s = '\n'.repeat(1e6)", "console.log({ [s]: 1 })"),
        (TWINS, "void a.sort()"),
        (TWINS, "void [1, ...a].sort()"),
        (TWINS, "a.indexOf(other)"),
        (TWINS, "a.lastIndexOf(other)"),
        (TWINS, "[].includes.call({ ...a, length: 200 }, other)"),
        (TWINS, "void new Set(a)"),
        (TWINS, "void new Map(a.entries().map(([, key]) => [key]))"),
        (TWINS, "Math.max(...a)"),
        (NUMBERS, "a[4e9] = 1"),
        (NUMBERS, "void Object.getOwnPropertyNames(a)"),
        ("var s = 'é'.repeat(5e4)", "eval(s)"),
        ("var s = '1'.repeat(2e4) + 'n'", "void eval(s)"),
    ],
)
def test_it_can_be_stopped_soon(setup, code):
    ctx = glassjs.Context(console=lambda stream, text: None)
    run = ctx.eval(f"{setup}; () => {code}")
    ctx._sandbox.agent.supervisors.append(StopAtTenthPoll())
    started = time.process_time()
    with pytest.raises(glassjs.LimitError):
        run()
    assert time.process_time() - started < 5  # ordering the marks by insertion takes 20 seconds


# Starters and marks that compose, decompose, block one another and change places, with Hangul and Tibetan.
ALPHABET = (
    "aesu\u0301\u0316\u0323\u0307\u0308\u0304\u0344\u0345ᾷṩǖ\u1100\u1161\u11a8가\u0f71\u0f72\u0f73ﬁﷺ\uff9eｶ\u0b47\u0b3e"
)


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
def test_normalising_in_pieces_changes_nothing(form, monkeypatch):
    chance = random.Random(form)
    with Agent(Host()):
        for _ in range(1500):
            monkeypatch.setattr(normalization, "PIECE_LENGTH", chance.randint(1, 5))
            sample = "".join(chance.choices(chance.sample(ALPHABET, 6), k=chance.randint(0, 20)))
            assert normalization.normalized(form, sample) == unicodedata.normalize(form, sample)


def test_converting_in_pieces_splits_no_pair(monkeypatch):
    chance = random.Random(1)
    monkeypatch.setattr(text, "_PIECE_LENGTH", 3)
    for _ in range(1000):
        units = "".join(chance.choices(["a", "\ud83d", "\ude00"], k=chance.randint(0, 15)))
        data = units.encode("utf-16-le", "surrogatepass")
        assert text.from_units(units) == data.decode("utf-16-le", "surrogatepass")
        assert text.to_well_formed(units) == data.decode("utf-16-le", "replace")
        assert text.to_units(text.from_units(units)) == units


def test_long_texts_sort_in_order_and_stably():
    source = """
      const s = 'a'.repeat(4e6), boxed = (end, id) => ({ id, toString: () => s + end });
      [boxed('c', 0), boxed('b', 1), boxed('c', 2), boxed('', 3), boxed('b', 4)].sort().map(({ id }) => id)"""
    assert glassjs.Context().eval(source) == [3, 1, 4, 0, 2]


def test_a_long_bigint_literal_has_its_value():
    assert glassjs.Context().eval(f"{'9' * 400_001}n === 10n ** 400001n - 1n") is True
