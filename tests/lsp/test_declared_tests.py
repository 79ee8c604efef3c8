"""`glassjs/tests` reads tests from the syntax tree."""

import pytest


def outline(tests):
    return " ".join(test["name"] + (f"({outline(test['children'])})" if test["children"] else "") for test in tests)


@pytest.mark.parametrize(
    ("source", "framework", "expected"),
    [
        ('import test from "node:test"; test("a", (t) => { t.test("b"); /x/.test("c"); t.skip("d") })', "node", "a(b)"),
        ('import { suite as s, it } from "node:test"; s.only(`a`, () => { it.skip("b"); it("c") })', "node", "a(b c)"),
        ('import * as all from "node:test"; all.describe("a", () => all.it("b")); all.after("c")', "node", "a(b)"),
        ('const { test: t } = require("node:test"); t(function a() {}); it("b"); t("c", {}, () => {})', "node", "a c"),
        ('const d = require("node:test").describe; d(name, () => d("hidden")); d("é😀")', "node", "é😀"),
        (
            'describe("a", function () { context("b", () => { it("c", (done) => done.test("d")) }) })',
            "mocha",
            "a(b(c))",
        ),
        ('import { it } from "mocha"; it("a"); it("broken", () => { let = ; ', "mocha", "a broken"),
        ('import { it } from "vitest"; it("a")', None, ""),
        ('const test = require("tape"); test("a"); function it() {} it("b")', None, ""),
    ],
)
def test_tests_are_found_however_the_framework_is_named(client, source, framework, expected):
    answer = client.ask("glassjs/tests", client.open(source))
    assert (answer["framework"], outline(answer["tests"])) == (framework, expected)


def test_a_file_that_is_not_open_is_read_from_disk_and_not_run(client, tmp_path):
    path, marker = tmp_path / "my é.test.tsx", tmp_path / "ran"
    text = f'\ufeffrequire("fs").writeFileSync({str(marker)!r}, "");\r\n/* 😀 */ it("a", (): any => <b />);'
    path.write_bytes(text.encode())
    [test] = client.ask("glassjs/tests", path.as_uri())["tests"]
    assert (test["kind"], test["range"]["start"], marker.exists()) == ("test", {"line": 1, "character": 9}, False)
    assert client.ask("glassjs/tests", client.open("edited();", path.as_uri()))["tests"] == []
