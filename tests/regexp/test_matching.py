"""What Node 20 cannot vouch for: syntax newer than it, Unicode 17, and the rules that it gets wrong."""

import pytest
import regex

from glassjs.regexp import charset
from glassjs.regexp.parser import check_pattern
from glassjs.regexp.pattern import compile_pattern
from glassjs.regexp.unicode import is_id_continue, is_id_start, property_members
from glassjs.text import from_units, to_units


@pytest.mark.parametrize(
    ("source", "flags", "subject", "expected"),
    [
        ("a(?i:b)c", "", "aBC aBc", ["aBc"]),
        ("(?-i:a)b", "i", "AB aB", ["aB"]),
        ("(?s:.).", "", "\n\nx", ["\nx"]),
        ("(?m:^)b(?-m:$)", "", "a\nb", ["b"]),
        (r"(a)(?i:\1)", "", "aA", ["aA", "a"]),
        (r"(?i:\b)ſ", "u", " ſ", ["ſ"]),
        (r"(?:(?<x>a)|(?<x>b))\k<x>", "", "abb", ["bb", None, "b"]),
        (r"(?:(?:(?<x>a)|(?<x>b))\k<x>){2}", "", "aabb", ["aabb", None, "b"]),
        (r"\P{Ll}", "iu", "a", ["a"]),
        (r"\P{Ll}", "iv", "a", None),
        (r"[^\p{Ll}]", "iu", "A", None),
        (r"[\w--k]", "iv", "KK\u212as", ["s"]),
        (r"[\q{ab|abc}--\q{ABC}]", "iv", "ABC", ["AB"]),
        (r"(?<=([\q{bc|abc|c}]))d", "v", "abcd", ["d", "abc"]),
        (r"[^a]+", "v", "a😀b", ["😀b"]),
        (r"\p{RGI_Emoji}", "v", "👨‍👩‍👧‍👦", ["👨‍👩‍👧‍👦"]),
        (r"\p{Script=Sidetic}", "u", "a\U00010940", ["\U00010940"]),
        ("\ua7ce", "i", "\ua7cf", ["\ua7cf"]),
        (r"\B", "u", "a😀a", None),
        ("ß", "i", "ẞ", None),
        ("ß", "iu", "ẞ", ["ẞ"]),
    ],
)
def test_match(source, flags, subject, expected):
    found = compile_pattern(to_units(source), flags).search(to_units(subject))
    assert (found and [text and from_units(text) for text in (found[0], *found.groups())]) == expected


@pytest.mark.parametrize(
    ("source", "flags", "reason"),
    [
        ("(", "g", "Unterminated group"),
        ("a)", "", "Unmatched ')'"),
        ("a**", "", "Nothing to repeat"),
        ("a{2,1}", "", "numbers out of order in {} quantifier"),
        ("[b-a]", "", "Range out of order in character class"),
        (r"\p{letter}", "u", "Invalid property name"),
        (r"\P{RGI_Emoji}", "v", "Invalid property name"),
        (r"[^\q{ab}]", "v", "Negated character class may contain strings"),
        ("(?<a>x)(?<a>y)", "", "Duplicate capture group name"),
        ("(?:(?<a>x)|y)(?:z|(?<a>y))", "", "Duplicate capture group name"),
        (r"(?<a>x)\k<b>", "", "Invalid named capture referenced"),
        ("(?i-i:a)", "", "Repeated flag in flag group"),
        ("(?-:a)", "", "Invalid flag group"),
        ("(?i)a", "", "Invalid group"),
    ],
)
def test_error_message(source, flags, reason):
    assert check_pattern(source, flags) == f"Invalid regular expression: /{source}/{flags}: {reason}"


@pytest.mark.parametrize("flags", ["gg", "uv", "x", "G"])
def test_bad_flags(flags):
    assert check_pattern("a", flags) == "Invalid regular expression flags"


@pytest.mark.parametrize("key", ["gc=L", "gc=Cn", "scx=Grek", "Emoji", "White_Space"])
def test_tables_decode_to_what_they_were_made_from(key):
    runs = regex.finditer(rf"\p{{{key}}}+", "%c" * 0x110000 % tuple(range(0x110000)))
    assert list(charset.ranges(property_members(key))) == [run.span() for run in runs]


def test_identifier_characters():
    assert [char for char in "aé𐐀1_\u200d-😀" if is_id_start(ord(char))] == list("aé𐐀")
    assert [char for char in "aé𐐀1_\u200d-😀" if is_id_continue(ord(char))] == list("aé𐐀1_\u200d")
