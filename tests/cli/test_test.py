"""`glassjs test`."""

import re

import pytest

from tests.host.running import GLASSJS, run_process, write_tree

PASSING = 'require("node:test")("passes", () => {});'
FAILING = """import { describe, it } from "node:test";
import assert from "node:assert";
describe("cart", () => {
  it("adds", () => assert.equal(1 as number, 2));
  it("is empty", () => {});
});
"""


@pytest.fixture
def glassjs_test(tmp_path):
    def run(files, *words):
        write_tree(tmp_path, files)
        return run_process([*GLASSJS, "test", *words], cwd=tmp_path)

    return run


def totals(result):
    counts = re.findall(r"^\S (tests|suites|pass|fail) (\d+)$", result.stdout, re.MULTILINE)
    return result.code, *(int(count) for _, count in counts)


def test_files_are_found_by_nodes_rules(glassjs_test):
    found = ["a.test.jsx", "b-test.cts", "my é/c_test.mjs", "src/test/deep/any.js", "test-d.js", "test.cjs"]
    others = ["contest.js", "tests/e.js", "node_modules/f.test.js", "test/g.d.ts", "test/h.json", "i.spec.js"]
    result = glassjs_test({**dict.fromkeys(found, ""), **dict.fromkeys(others, "throw 1")}, "--reporter", "tap")
    assert re.findall(r"^ok \d - (.+)", result.stdout.replace("\\\\", "/"), re.MULTILINE) == found
    assert totals(result) == (0, 6, 0, 6, 0)


def test_one_summary_names_each_failure_and_files_share_nothing(glassjs_test):
    isolated = 'require("node:assert")(!globalThis.seen); globalThis.seen = true;' + PASSING
    files = {"a.test.js": isolated, "b.test.js": isolated, "cart.test.ts": FAILING, "crash.test.js": "oops("}
    result = glassjs_test(files, "--jobs", "2")
    assert totals(result) == (1, 5, 1, 3, 2)
    assert "1 == 2" in result.stdout and "SyntaxError" in result.stdout
    assert result.stdout.endswith("  cart.test.ts:4: cart > adds\n  crash.test.js: it has ended with exit code 1\n")


def test_a_name_filters_tests(glassjs_test):
    result = glassjs_test({"cart.ts": FAILING, "other.js": PASSING}, "--name", "/CART is/i", "cart.ts", "oth*.js")
    assert totals(result) == (0, 1, 1, 1, 0)


@pytest.mark.parametrize(("words", "complaint"), [([], "no test file was found"), (["gone"], "no file or folder gone")])
def test_nothing_to_run_is_a_failure(glassjs_test, words, complaint):
    result = glassjs_test({}, *words)
    assert (result.code, complaint in result.stderr) == (1, True)


@pytest.mark.parametrize("pattern", ["(", "/a/q"])
def test_a_bad_pattern_is_wrong_usage(glassjs_test, pattern):
    result = glassjs_test({"test.js": PASSING}, "--name", pattern)
    assert (result.code, "Invalid regular expression" in result.stderr) == (2, True)
