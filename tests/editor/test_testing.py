import pytest
from playwright.sync_api import expect

from tests.editor.code_server import ROOT
from tests.editor.workbench import spaced

pytestmark = pytest.mark.editor

CART = """\
const { describe, it } = require("node:test");
const assert = require("node:assert");

describe("cart", () => {
  it("refuses nonsense", () => {
    assert.throws(() => JSON.parse("{"));
  });
  it("adds up", () => {
    const cart = { items: 2, total: 5 };
    cart.total *= 2;
    assert.deepStrictEqual(cart, { items: 2, total: 7 });
  });
});
"""
CHECKS = "exports.same = (a, b) => { if (a !== b) throw new Error(`expected ${a} to be ${b}`); };\n"
PRICES = """\
const { same } = require("checks");

describe("prices", () => {
  it("is left out", () => same(1, 1));
  it("doubles", () => {
    let price = 2;
    price += 1;
    same(price, 4);
  });
});
"""


def explorer_row(window, text):
    return window.page.locator(".test-explorer .monaco-list-row", has_text=text).first


def debug_at(window, source, line):
    expect(source.element.locator(".testing-run-glyph")).to_have_count(3)
    source.click(line, line)
    window.command("Test: Debug Test at Cursor")


def test_debug_on_a_failing_test_and_then_step_back(vscode):
    window = vscode({"cart.test.js": CART})
    source = window.open("cart.test.js")
    debug_at(window, source, "cart.total *= 2")
    window.expect_stop(source, "assert.deepStrictEqual")
    expect(window.page.locator(".exception-widget")).to_contain_text("AssertionError")
    window.picture("testing")
    window.press_button("Step Back")
    expect(window.page.locator(".exception-widget")).to_be_hidden()
    window.press_button("Step Back")
    window.expect_stop(source, "cart.total *= 2")
    expect(window.row("variables", "cart")).to_contain_text("total: 5")


def test_a_run_shows_the_failure_with_its_diff_and_the_tree_follows_edits(vscode):
    window = vscode({"cart.test.js": CART, "test/unopened.js": 'import test from "node:test"; test("elsewhere");'})
    source = window.open("cart.test.js")
    expect(source.element.locator(".testing-run-glyph")).to_have_count(3)
    window.command("Testing: Focus on Test Explorer View")
    expect(explorer_row(window, "unopened.js")).to_be_visible()
    window.command("Test: Run All Tests")
    expect(source.element.locator(".testing-run-glyph.codicon-testing-passed-icon")).to_have_count(1)
    expect(source.element.locator(".testing-run-glyph.codicon-testing-failed-icon")).to_have_count(2)
    expect(source.element).to_contain_text(spaced("total: 10 } != { items: 2, total: 7"))
    window.page.locator(".test-output-peek-tree .monaco-list-row", has_text="adds up").first.click()
    expect(window.page.locator(".monaco-diff-editor").first).to_contain_text(spaced("total: 10"))
    window.picture("test-failure")

    window.page.keyboard.press("Escape")
    source.click("const assert", "const")
    window.page.keyboard.press("Home")
    window.page.keyboard.insert_text('it("is new");')
    expect(source.element.locator(".testing-run-glyph")).to_have_count(4)


def test_a_mocha_test_stops_in_the_users_frame(vscode):
    window = vscode({"prices.spec.js": PRICES, "node_modules/checks/index.js": CHECKS})
    (window.folder / "node_modules/mocha").symlink_to(ROOT / "tests/node_modules/mocha")
    source = window.open("prices.spec.js")
    debug_at(window, source, "price += 1")
    expect(window.page.locator(".call-stack-state-message")).to_have_text("Paused on a failing test")
    expect(window.row("variables", "price")).to_contain_text("3")
    window.picture("mocha")
    window.press_button("Step Back")
    window.expect_stop(source, "same(price, 4)")
