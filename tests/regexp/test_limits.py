"""Catastrophic patterns can be stopped, ordinary ones stay with `re`, and huge ones work or are refused."""

import pytest

from glassjs.limits import MAX_NESTING
from glassjs.regexp.machine import BacktrackLimitError
from glassjs.regexp.native import NOTHING, ONE_ATTEMPT, WHOLE_SCAN
from glassjs.regexp.parser import MAX_PATTERN_LENGTH, check_pattern
from glassjs.regexp.pattern import compile_pattern
from glassjs.regexp.scanner import PatternError


class StoppedError(Exception):
    pass


def stop_after(polls):
    remaining = iter(range(polls))

    def poll():
        if next(remaining, None) is None:
            raise StoppedError

    return poll


@pytest.mark.parametrize(
    ("source", "flags", "subject"),
    [
        ("(a+)+b", "", "a" * 60),
        ("(?:aa|aa)*b", "", "a" * 120),
        ("^(?:a|aa)+$", "", "a" * 90 + "b"),
        ("a?" * 40 + "a" * 40, "", "a" * 40),
        ("(?:|)" * 50 + "ab", "", "ac"),
        ("a*a*a*a*a*b", "", "a" * 2_000),
        (r"\s+$", "", " " * 1_000_000 + "x"),
        ("(?=(?:a*)*b)", "", "a" * 60),
        ("a(?!(?:a+)+b)", "", "a" * 60),
        ("(?<=b(?:a+)+)c", "", "a" * 60 + "c"),
        (r"(.*)(.*)\1\2b", "", "a" * 20_000),
        (".*?(?:(?:a+)+b|c)", "", "a" * 60),
        ("(?:.+)+b", "u", "\ud83d\ude00" * 60),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_poll_stops_a_catastrophic_match(source, flags, subject):
    with pytest.raises(StoppedError):
        compile_pattern(source, flags).search(subject, 0, stop_after(20))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (r"\s+", WHOLE_SCAN),
        (r"[&<>\"']", WHOLE_SCAN),
        (r"\r\n?|\n", WHOLE_SCAN),
        (r"\d+(?:\.\d+)?|[a-z_]\w*", WHOLE_SCAN),
        (r"^(?:break|case|catch|continue)$", WHOLE_SCAN),
        (r'"(?:[^"\\]|\\.)*"', ONE_ATTEMPT),
        (r"(?:\s|\/\/.*|\/\*[^]*?\*\/)*", ONE_ATTEMPT),
        (r"(\w+)@(\w+)\.com", ONE_ATTEMPT),
        (r"(\w+\s?)*$", NOTHING),
    ],
)
def test_how_much_of_a_long_subject_is_left_to_re(source, expected):
    assert compile_pattern(source, "").matcher_for("").native.reach(200_000) == expected


@pytest.mark.parametrize(
    ("source", "subject", "expected"),
    [
        ("a{1000000}", "a" * 1_000_001, (0, 1_000_000)),
        ("a{9007199254740991}", "aaa", None),
        ("a{0," + "9" * 5_000 + "}", "aaa", (0, 3)),
        ("(?:a*){1000000000}b", "aab", (0, 3)),
        ("(?:){1000000000}", "a", (0, 0)),
        ("(?:(?:a{30000}){30000}){30000}", "aaa", None),
        ("(?:(a)|b)*c", "ab" * 50_000 + "c", (0, 100_001)),
        ("(?:(a)|b|)*c", "ab" * 50_000 + "c", (0, 100_001)),
        ("(" * MAX_NESTING + "a" + ")" * MAX_NESTING, "ba", (1, 2)),
        ("(?:b|" * MAX_NESTING + "ac" + ")+" * MAX_NESTING, "ac", (0, 2)),
        ("(?=" * MAX_NESTING + "a+" + ")" * MAX_NESTING, "ba", (1, 1)),
        ("|".join(f"w{number}x" for number in range(5_000)), "w4999x", (0, 6)),
    ],
    ids=lambda value: str(value)[:20],
)
@pytest.mark.parametrize("poll", [None, lambda: None], ids=["free", "polled"])
def test_huge_counts_and_deep_nesting(source, subject, expected, poll):
    found = compile_pattern(source, "").search(subject, 0, poll)
    assert (found and found.span()) == expected


def test_patterns_past_the_limits_are_refused():
    assert check_pattern("(" * 100_000, "").endswith("Groups are nested more than 1000 deep")
    assert check_pattern("[" * 100_000, "v").endswith("Character classes are nested more than 1000 deep")
    assert check_pattern("()" * 40_000, "").endswith("Too many captures")
    assert check_pattern("a" * (MAX_PATTERN_LENGTH + 1), "").endswith("Regular expression too large")
    with pytest.raises(PatternError, match="too large"):
        compile_pattern(r"\p{L}" * 10_000, "u").search("é")


def test_open_choices_are_limited(monkeypatch):
    monkeypatch.setattr("glassjs.regexp.machine.MAX_BACKTRACK_DEPTH", 10_000)
    with pytest.raises(BacktrackLimitError):
        compile_pattern("(?:(a)|b|)*", "").search("a" * 100_000)
