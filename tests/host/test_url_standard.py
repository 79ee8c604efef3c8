"""`URL` passes the URL Standard's tests, which are not in this repository."""

import json
import os
from pathlib import Path

import pytest

from tests.host.running import run_code

FOLDER = Path(os.environ.get("URL_TESTS") or Path(__file__).parents[3] / "url-tests")
PARTS = (
    "href", "origin", "protocol", "username", "password", "host", "hostname", "port", "pathname", "search",
    "searchParams", "hash",
)  # fmt: skip

pytestmark = pytest.mark.skipif(
    not FOLDER.is_dir(),
    reason="copy url/resources of https://github.com/web-platform-tests/wpt to ../url-tests, or set URL_TESTS=PATH",
)


def read(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


def assert_each(function, cases, expected):
    """The function makes a URL of a case. A case expects some of its parts, or None for a TypeError."""
    result = run_code(f"""
      for (const test of JSON.parse({json.dumps(json.dumps(cases))})) {{
        let url;
        try {{ url = ({function})(test); }} catch (error) {{ if (!(error instanceof TypeError)) throw error; }}
        const parts = url && Object.fromEntries({json.dumps(PARTS)}.map((key) => [key, `${{url[key]}}`]));
        console.log(JSON.stringify(parts ?? null));
      }}""")
    assert (result.code, result.stderr) == (0, "")
    actual = [json.loads(line) for line in result.stdout.split("\n")[:-1]]
    assert len(cases) > 50
    failures = [
        (case, got)
        for case, got, wanted in zip(cases, actual, expected, strict=True)
        if (got and wanted and {key: got[key] for key in wanted}) != wanted or (got is None) != (wanted is None)
    ]
    assert failures == []


def test_parsing():
    cases = [case for case in read("urltestdata.json") if isinstance(case, dict)]
    expected = [None if case.get("failure") else {key: case[key] for key in PARTS if key in case} for case in cases]
    assert_each("({ input, base }) => new URL(input, base ?? undefined)", cases, expected)


def test_setters():
    groups = {part: group for part, group in read("setters_tests.json").items() if part != "comment"}
    cases = [{**case, "part": part} for part, group in groups.items() for case in group]
    function = "(test) => Object.assign(new URL(test.href), { [test.part]: test.new_value })"
    assert_each(function, cases, [case["expected"] for case in cases])


def test_international_domain_names():
    cases = [case for case in read("toascii.json") if isinstance(case, dict)]
    expected = [None if case["output"] is None else {"host": case["output"]} for case in cases]
    assert_each("({ input }) => new URL(`https://${input}/x`)", cases, expected)
    for part in "host", "hostname":
        function = f"({{ input }}) => Object.assign(new URL('https://x/x'), {{ {part}: input }})"
        assert_each(function, cases, [wanted or {"host": "x"} for wanted in expected])
