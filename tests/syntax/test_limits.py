import pytest

from glassjs.limits import MAX_CHAIN, MAX_NESTING, MAX_SOURCE_LENGTH
from glassjs.syntax import lexer
from tests.syntax.reading import read

NESTINGS = [
    ("(", "a", ")"),
    ("[", "a", "]"),
    ("{", "a", "}"),
    ("f(", "a", ")"),
    ("`${", "a", "}`"),
    ("!", "a", ""),
    ("new ", "a", ""),
    ("a = ", "a", ""),
    ("a ** ", "a", ""),
    ("a => ", "a", ""),
    ("a ? ", "a", " : a"),
    ("if (a) ", "a", ""),
    ("while (a) { ", "a", " }"),
    ("function f() { ", "a", " }"),
]


def codes(text, name="test.js"):
    return [error.code for error in read(text, name=name).diagnostics]


@pytest.mark.parametrize("name", ["test.js", "test.ts"])
@pytest.mark.parametrize(("before", "middle", "after"), NESTINGS)
def test_nesting_is_parsed_up_to_the_limit_and_refused_past_it(before, middle, after, name):
    assert codes(before * (MAX_NESTING - 1) + middle + after * (MAX_NESTING - 1), name) == []
    assert codes(before * 50_000 + middle + after * 50_000, name) == ["too-deep"]


@pytest.mark.parametrize("piece", ["A<", "(", "[", "{a:", "() =>", "`${", "keyof (", "<T extends "])
def test_types_have_the_same_limit(piece):
    assert codes("let a: " + piece * 50_000, "test.ts") == ["too-deep"]


@pytest.mark.parametrize(
    ("head", "link", "tail"), [("a", ".b", ""), ("", "if (a) b; else ", "c"), ("", "a ? b : ", "c")]
)
def test_a_chain_has_a_limit(head, link, tail):
    assert codes(head + link * MAX_CHAIN + tail) == []
    assert codes(head + link * (MAX_CHAIN + 1) + tail) == ["chain-too-long"]


def test_chains_inside_one_another_count_together():
    chain = ".b" * (MAX_CHAIN - 10)
    assert codes(f"a{chain}; a{chain}") == []
    assert codes(f"(a{chain}){chain}") == ["chain-too-long"]


def test_long_flat_input_has_no_limit():
    assert codes("a" + "+a" * 100_000) == []
    assert codes("[" + "1," * 100_000 + "]") == []


def test_an_overlong_source_is_refused():
    assert codes(" " * (MAX_SOURCE_LENGTH + 1)) == ["too-large"]


@pytest.mark.parametrize("name", ["test.js", "test.ts"])
@pytest.mark.parametrize(
    ("before", "middle", "after"),
    [("(a = ", "a", ") => a"), ("async (", "a", ")"), ("a < ", "a", ""), ("a < (", "a", ")"), ("f(a b, ", "a", ")")],
)
def test_tokens_are_read_a_bounded_number_of_times(before, middle, after, name, monkeypatch):
    reads = []
    match_token = lexer._match_token
    monkeypatch.setattr(lexer, "_match_token", lambda text, offset: reads.append(offset) or match_token(text, offset))
    read(before * 300 + middle + after * 300, name=name)
    assert len(reads) < 6 * len(set(reads))
