import re

import pytest
from playwright.sync_api import expect

from tests.editor.code_server import ROOT

pytestmark = pytest.mark.editor

COLLATZ = (ROOT / "examples/collatz.js").read_text()
LINKED = "glassjs.linkBackground"


def open_explorer(window, name, first_line):
    source = window.open(name)
    source.lens("instructions").click()
    expect(window.listing.line(first_line)).to_be_visible()
    window.command("View: Toggle Primary Side Bar Visibility")
    expect(window.page.locator(".part.sidebar")).to_be_hidden()
    expect(window.listing.lens("Tokens")).to_be_visible()
    return source, window.listing


def mnemonics(lines):
    return [re.search(r"\b[a-z]\w+", line)[0] for line in lines]


def test_the_listing_is_linked_to_its_source_and_follows_edits(vscode):
    window = vscode({"collatz.js": COLLATZ})
    source, listing = open_explorer(window, "collatz.js", "function #1 collatz")

    window.until(lambda: listing.colour("div", "div") != listing.colour("div", "r1"), True)
    source.click("3 * n + 1", "+")
    window.until(lambda: mnemonics(listing.lines_with(LINKED)), ["mul", "add"])
    window.picture("explorer", light=True)
    bands = [f"glassjs.band{number}" for number in range(1, 7)]
    (band,) = (band for band in bands if "n = n / 2;" in source.lines_with(band))
    assert "div" in mnemonics(line for line in listing.lines_with(band) if "|" not in line)

    listing.click("div", "div")
    window.until(lambda: source.lines_with(LINKED), ["n = n / 2;"])
    listing.hover("div", "div", "n = n / 2")

    listing.click("make_closure", "#1")
    window.page.keyboard.press("F12")
    window.until(lambda: listing.lines_with(LINKED), lambda seen: "function #1 collatz" in "".join(seen))
    listing.click("jump L1", "L1")
    window.page.keyboard.press("F12")
    window.until(lambda: listing.lines_with(LINKED), lambda seen: "".join(seen).startswith("L1:"))

    source.click("let steps = 0", "0")
    window.page.keyboard.type("6 * 7 + ")
    expect(listing.line("load_const r2:steps, 42")).to_be_visible()
    listing.lens("Optimiser: on").click()
    expect(listing.line(", 6, 7")).to_be_visible()
    expect(listing.lens("Optimiser: off")).to_be_visible()

    window.page.locator(".tab", has_text="collatz.js.bytecode").get_by_role("button").click()
    window.until(lambda: source.lines_with(band), [])


def test_one_switch_walks_the_pipeline_and_counts_show_as_heat(vscode):
    window = vscode({"collatz.js": COLLATZ})
    _, listing = open_explorer(window, "collatz.js", "function #1 collatz")
    listing.click("function #0", "function")
    for stage, text in [
        ("Tokens", "punctuator {"),
        ("AST", "Identifier collatz"),
        ("Scopes", "let steps r2"),
        ("IR", "mod t"),
        ("Optimised IR", "jump_if_strict_eq"),
        ("Raw", "debugInfo: positions"),
        ("Python", "def "),
    ]:
        window.press_button("Switch Stage")
        window.pick(stage)
        expect(listing.line(text)).to_be_visible()

    window.press_button("Toggle Instruction Counts")
    expect(listing.lens("● Bytecode")).to_be_visible()
    # 5, 16, 8, 4, 2, 1
    counts = {"load_const": ["1"], "jump_if_strict_eq": ["6"], "div": ["4"], "mul": ["1"]}
    window.until(lambda: {name: listing.drawn(name, "::before") for name in counts}, counts)
    window.press_button("Toggle Instruction Counts")
    window.until(lambda: listing.drawn("div", "::before"), [])


def test_the_graph_leads_to_the_source(vscode):
    window = vscode({"collatz.js": COLLATZ})
    source, listing = open_explorer(window, "collatz.js", "function #1 collatz")
    source.click("let steps", "steps")
    view = window.open_graph()
    expect(view.locator("h1")).to_have_text("function #1 collatz")
    expect(view.locator(".edge.back")).to_have_count(1)
    view.locator(".row", has_text="div").click()
    expect(window.page.locator("#status\\.editor\\.selection")).to_contain_text("Ln 7")
    window.picture("graph", light=True)

    source.click("console.log", "log")
    expect(view.locator("h1")).to_contain_text("function #0")
    source.click("let steps", "0")
    window.page.keyboard.type("6 * 7 + ")
    expect(view.locator(".row").first).to_contain_text("42")
    window.page.locator(".tab", has_text="collatz.js.bytecode").click()
    expect(listing.line("load_const r2:steps, 42")).to_be_visible()


def test_source_text_stays_text(vscode):
    markup = "``` [go](command:glassjs.showLog) <img src=x> <b>bold</b>"
    window = vscode({"markup.js": f'const o = {{ "<i>name</i>"(n) {{\n  return n + "{markup}";\n}} }};\n'})
    source, listing = open_explorer(window, "markup.js", "function #1")
    hover = source.hover("return n", "+", "[go](command:")
    expect(hover.locator("a, img, b")).to_have_text(["Show Bytecode"])
    expect(listing.hover("add r", "add", "[go](command:").locator("a, img, b")).to_have_count(0)

    source.click("return n", "return")
    view = window.open_graph()
    expect(view.locator("h1")).to_contain_text("<i>name</i>")
    expect(view.locator(".row").first).to_contain_text("[go](command:")
    expect(view.locator("a, img, b, i")).to_have_count(0)
    policy = view.locator("meta[http-equiv='Content-Security-Policy']")
    expect(policy).to_have_attribute("content", re.compile("^default-src 'none'"))
