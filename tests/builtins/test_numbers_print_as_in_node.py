"""Generated numbers give the same text as in Node, in every format, and long BigInts agree with Python's integers."""

import math
import random
import struct

import pytest

from glassjs.runtime import bigints
from glassjs.runtime.agent import Agent, Supervisor
from glassjs.runtime.host import Host
from glassjs.runtime.numerals import integer_to_string, string_to_integer
from tests.builtins.differential import differences

LOCALE_OPTIONS = [
    {"minimumFractionDigits": 2},
    {"maximumFractionDigits": 0},
    {"minimumFractionDigits": 1, "maximumFractionDigits": 5},
    {"maximumSignificantDigits": 3},
    {"minimumSignificantDigits": 4},
    {"minimumIntegerDigits": 5},
    {"useGrouping": False},
    {"useGrouping": "min2"},
    {"style": "percent"},
    {"notation": "compact"},
    {"notation": "compact", "compactDisplay": "long"},
    *({"style": "currency", "currency": code} for code in ("USD", "eur", "JPY", "CHF", "KWD", "CAD")),
    *({"signDisplay": display} for display in ("always", "exceptZero", "negative", "never")),
]


def numerals(chance, count):
    """Any bit pattern, short decimals that tend to be ties, and the neighbours of powers of ten."""
    yield from ("0", "-0", "NaN", "Infinity", "-Infinity", "5e-324", "999.9995", "999999", "0.5", "2.5")
    for _ in range(count):
        any_float = struct.unpack("d", chance.randbytes(8))[0]
        yield repr(any_float) if math.isfinite(any_float) else "1"
        yield f"{chance.randint(-9999, 9999)}5e{chance.randint(-9, 9)}"
        yield repr(math.nextafter(10.0 ** chance.randint(-9, 23), chance.choice((0, math.inf))))
        yield repr(chance.randint(-(2**20), 2**20) / 2 ** chance.randint(0, 8))


@pytest.mark.parametrize(
    ("method", "least", "most"),
    [("toFixed", 0, 25), ("toExponential", 0, 25), ("toPrecision", 1, 25), ("toString", 2, 36)],
)
def test_digits(method, least, most):
    chance = random.Random(method)
    cases = [[numeral, chance.randint(least, most)] for numeral in numerals(chance, 200)]
    assert differences(f"([text, count]) => [(+text).{method}(count), (+text).{method}()]", cases) == []


def test_locale_options():
    chance = random.Random(1)
    cases = [
        [numeral, {**chance.choice(LOCALE_OPTIONS), **chance.choice([{}, *LOCALE_OPTIONS])}]
        for numeral in numerals(chance, 300)
    ]
    function = """([text, options]) => {
      try { return (+text).toLocaleString("en-US", options); } catch (error) { return `${error}`; }
    }"""
    assert differences(function, cases) == []


def test_exact_functions_of_math():
    names = '["abs", "ceil", "floor", "round", "trunc", "sign", "sqrt", "fround", "clz32", "min", "max", "imul"]'
    chance = random.Random(2)
    values = [*numerals(chance, 60), "0.49999999999999994", "-0.5", "4503599627370495.5", "9007199254740992"]
    cases = [[value, chance.choice(values[:12])] for value in values]
    function = f"([x, y]) => {names}.map((name) => Math[name](+x, +y)).map((z) => z === 0 ? `${{1 / z}}` : `${{z}}`)"
    assert differences(function, cases) == []


def test_long_division():
    chance = random.Random(3)
    with Agent(Host()):
        for _ in range(60):
            divisor = chance.choice((chance.getrandbits, lambda bits: (1 << bits) - 1))(chance.randint(4000, 30_000))
            dividend = divisor * chance.getrandbits(chance.randint(1, 40_000)) + chance.choice((0, divisor - 1, 12345))
            assert bigints.divide_magnitudes(dividend, divisor) == divmod(dividend, divisor)


@pytest.mark.parametrize("radix", [2, 3, 7, 10, 16, 32, 36])
def test_long_numerals(radix):
    chance = random.Random(radix)
    with Agent(Host()):
        for whole in 0, radix**900, radix**900 - 1, -chance.getrandbits(6000), chance.getrandbits(200):
            text = integer_to_string(whole, radix)
            assert int(text, radix) == whole
            assert text == "0" or not text.lstrip("-").startswith("0")
            assert string_to_integer(str(whole)) == whole


class Impatient(Supervisor):
    def poll(self):
        raise TimeoutError


@pytest.mark.parametrize(
    "convert", [lambda: integer_to_string(1 << 16_000_000), lambda: string_to_integer("7" * 10**6)]
)
def test_huge_conversions_can_be_interrupted(convert):
    with Agent(Host()) as agent, pytest.raises(TimeoutError):
        agent.supervisors.append(Impatient())
        convert()
