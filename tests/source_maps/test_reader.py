import json
import operator
import random
from os.path import abspath, basename
from urllib.parse import quote

import pytest

from glassjs.syntax.source import Source
from glassjs.syntax.source_map import link_map
from glassjs.syntax.source_map_link import local_path, map_url, read_regular_file
from tests.host.running import run_node
from tests.source_maps.builds import MODULES

DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def mapped(code, fields, warn=pytest.fail):
    text = fields if isinstance(fields, str) else json.dumps({"version": 3, **fields})
    source = Source(f"{code}\n//# sourceMappingURL=data:application/json,{quote(text)}", "/app/out/a.js")
    link_map(source, read_regular_file, warn)
    return source


def vlq(*numbers):
    digits = []
    for number in numbers:
        value = abs(number) * 2 + (number < 0)
        while value >= 32:
            digits.append(32 + value % 32)
            value //= 32
        digits.append(value)
    return "".join(DIGITS[digit] for digit in digits)


def test_a_real_map_is_read_as_node_reads_it():
    source = Source.read(str(MODULES / "marked/lib/marked.esm.js"))
    link_map(source, read_regular_file, pytest.fail)
    offsets = [offset for offset in range(0, len(source.text), 23) if source.map.origin(offset)]
    program = """const read = require("fs").readFileSync;
const map = new (require("module").SourceMap)(JSON.parse(read(process.argv[1])));
const found = JSON.parse(read(0)).map(([line, column]) => map.findEntry(line - 1, column - 1));
const place = (entry) => [entry.originalSource.split("/").pop(), entry.originalLine + 1, entry.originalColumn + 1];
console.log(JSON.stringify(found.map(place)));"""
    theirs = run_node("-e", program, source.map.path, stdin=json.dumps([*map(source.position, offsets)]))
    ours = [[basename(name), line, column] for name, line, column in map(source.place, offsets)]
    assert len(ours) > 1000 and ours == json.loads(theirs.stdout)


@pytest.mark.parametrize("seed", range(10))
def test_what_is_encoded_comes_back(seed):
    chance = random.Random(seed)
    lines = ["".join(chance.choices("a é😀", k=30)) for _ in range(5)]
    expected, groups, last = {}, [], (0, 0, 0)
    for number, line in enumerate(lines):
        segments, column = [], 0
        for index in chance.sample(range(30), chance.randrange(8)):  # in any order
            units, origin = len(line[:index].encode("utf-16-le")) // 2, [chance.randrange(n) for n in (2, 10**6, 99)]
            segments.append(vlq(units - column, *map(operator.sub, origin, last)))
            expected[number * 31 + index] = abspath(f"/app/out/{'xy'[origin[0]]}"), origin[1] + 1, origin[2] + 1
            column, last = units, origin
        groups.append(",".join(segments))
    source = mapped(chance.choice("\n\r\u2028").join(lines), {"sources": ["x", "y"], "mappings": ";".join(groups)})
    assert {offset: source.place(offset) for offset in expected} == expected


def test_an_index_map_shifts_its_sections():
    def section(line, column, name, mappings):
        inner = {"version": 3, "sources": [name], "sourceRoot": "../src", "mappings": mappings}
        return {"offset": {"line": line, "column": column}, "map": inner}

    sections = [section(0, 0, "a.ts", "AAAA"), section(0, 4, "b.ts", "EAEA;AACA"), section(2, 1, "a.ts", "AAIA,C")]
    source = mapped("01234567\n9\n1234", {"sections": sections})
    a, b, own = abspath("/app/src/a.ts"), abspath("/app/src/b.ts"), source.name
    expected = {
        3: (a, 1, 1),
        4: (own, 1, 5),
        6: (b, 3, 1),
        9: (b, 4, 1),
        11: (own, 3, 1),
        12: (a, 5, 1),
        13: (own, 3, 3),
    }
    assert {offset: source.place(offset) for offset in expected} == expected
    assert [original.name for original in source.map.originals] == [a, b]


def test_columns_of_the_original_are_in_code_units():
    content = "\ufeff'\u2028😀😀'; here"
    source = mapped("x", {"sources": ["webpack://app/a.ts"], "sourcesContent": [content], "mappings": vlq(0, 0, 1, 7)})
    original, start, _ = source.original(0, 0)
    assert (original.name, original.text[start:]) == ("webpack://app/a.ts", "here")


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_map_never_raises(seed):
    chance = random.Random(seed)
    inner = {
        "version": 3,
        "sources": ["a", None],
        "sourcesContent": ["x\ny"],
        "names": ["n"],
        "mappings": "AAAAA,CACC;CCAA",
    }
    text, warnings = json.dumps({"version": 3, "sections": [{"offset": {"line": 0, "column": 0}, "map": inner}]}), []
    for _ in range(500):
        at = chance.randrange(len(text))
        piece = chance.choice(["", "-9", "99", "null", "[]", "/", "D", "gggggggggB", ";;;", "1e9", "\\u0000"])
        source = mapped("ab\ncd", text[:at] + piece + text[at + chance.randrange(3) :], warnings.append)
        for offset in range(5):
            original, start, end = source.original(offset, offset + 1)
            assert 0 <= start <= end <= len(original.text) and min(source.place(offset)[1:]) >= 1
            assert source.map.original_name("ab", offset)
    assert 0 < len(warnings) < 500


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("1;\r\n//# sourceMappingURL=a.map \r\n\r\n//# debugId=1", "a.map"),
        ("//@ sourceMappingURL=old\n1; /*# sourceMappingURL=new */", "new"),
        ("//# sourceMappingURL=a.map\n1", None),
        ("x = '//# sourceMappingURL=a.map'", None),
        ("x = `\n//# sourceMappingURL=a.map\n`", None),
        ("sourceMappingURL=1", None),
        ("//# sourceMappingURL=", None),
    ],
)
def test_only_a_comment_at_the_end_names_a_map(text, url):
    assert map_url(text) == url


def test_only_local_urls_become_paths():
    local = {"../a%20b.map": "/a b.map", "/x": "/x", "file:///x/y": "/x/y", "file://localhost/x": "/x"}
    local = {url: abspath(path) for url, path in local.items()}
    remote = dict.fromkeys(["http://a.invalid/x", "//a.invalid/x", "file://a.invalid/x", "file:////a/x", "%5C%5Ca%5Cx"])
    assert {url: local_path(url, "/app") for url in local | remote} == local | remote
