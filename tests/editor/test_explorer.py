import re

import pytest
from playwright.sync_api import expect

from tests.editor.code_server import ROOT
from tests.editor.workbench import Editor

pytestmark = pytest.mark.editor

COLLATZ = (ROOT / "examples/collatz.js").read_text()
SAMPLE = (ROOT / "vscode-extension/walkthrough/sample.js").read_text()
LINKED = "glassjs.linkBackground"
BANDS = [f"glassjs.band{number}" for number in range(1, 7)]
COUNTS = "glassjs: Toggle Instruction Counts (Runs the File)"


def open_explorer(window, name, first_line):
    source = window.open(name)
    source.lens("instructions").click()
    expect(window.listing.line(first_line)).to_be_visible()
    window.hide_side_bar()
    expect(window.listing.lens("Stage: Bytecode")).to_be_visible()
    return source, window.listing


def mnemonics(lines):
    return [re.search(r"\b[A-Za-z][a-z]\w+", line)[0] for line in lines]


def test_the_listing_is_linked_to_its_source_and_follows_edits(vscode):
    window = vscode({"collatz.js": COLLATZ})
    source, listing = open_explorer(window, "collatz.js", "function #1 collatz")

    window.until(lambda: listing.colour("div", "div") != listing.colour("div", "r1"), True)
    source.click("3 * n + 1", "+")
    window.until(lambda: mnemonics(listing.lines_with(LINKED)), ["mul", "add"])
    window.picture("explorer", light=True)
    (band,) = (band for band in BANDS if "n = n / 2;" in source.lines_with(band))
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
    window.until(window.tab_titles, ["collatz.js", "collatz.js · Bytecode, optimiser off"])
    expect(source.lens("(optimiser off)")).to_be_visible()
    expect(source.hover("let steps", "*", "The optimiser is off")).to_contain_text("mul")

    window.tab("Bytecode").get_by_role("button").click()
    expect(source.lens("(optimiser off)")).to_be_hidden()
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
        ("Passes", "constant-folding ; no change"),
        ("Optimised IR", "jump_if_strict_eq"),
        ("Raw", "debugInfo: positions"),
        ("Python", "def "),
    ]:
        window.press_button("Switch Stage")
        window.pick(stage)
        expect(listing.line(text)).to_be_visible()
        window.until(window.tab_titles, lambda seen, stage=stage: len(seen) == 2 and f"· {stage}" in seen[1])
        if stage == "AST":
            expect(listing.line("Identifier steps")).to_be_visible()
            listing.element.locator(".codicon-folding-expanded").nth(1).click()
            expect(listing.line("Identifier steps")).to_be_hidden()
            expect(listing.line("Identifier console")).to_be_visible()

    window.command(COUNTS)
    expect(window.tab("Bytecode, optimiser on")).to_be_visible()
    # 5, 16, 8, 4, 2, 1
    counts = {"load_const": ["1"], "jump_if_strict_eq": ["6"], "div": ["4"], "mul": ["1"]}
    window.until(lambda: {name: listing.drawn(name, "::before") for name in counts}, counts)
    window.command(COUNTS)
    window.until(lambda: listing.drawn("div", "::before"), [])


def test_the_graph_leads_to_the_source(vscode):
    window = vscode({"collatz.js": COLLATZ})
    source, listing = open_explorer(window, "collatz.js", "function #1 collatz")
    view = window.open_graph()  # of the function whose lens was clicked
    expect(view.locator("h1")).to_have_text("function #1 collatz · collatz.js, optimiser on")
    expect(view.locator(".edge.back")).to_have_count(1)
    view.locator(".row", has_text="div").click()
    expect(window.page.locator("#status\\.editor\\.selection")).to_contain_text("Ln 7")
    window.picture("graph", light=True)

    source.click("console.log", "log")
    expect(view.locator("h1")).to_contain_text("function #0")
    source.click("let steps", "0")
    window.page.keyboard.type("6 * 7 + ")
    expect(view.locator(".row").first).to_contain_text("42")
    window.tab("Bytecode").click()
    expect(listing.line("load_const r2:steps, 42")).to_be_visible()


def test_a_large_graph_is_readable_and_follows_the_cursor_and_the_file(vscode):
    cases = "".join(f"    case {number}: return first(n, {number}) + second(n);\n" for number in range(100, 125))
    window = vscode({"wide.js": f"function wide(n) {{\n  switch (n) {{\n{cases}  }}\n}}\n", "collatz.js": COLLATZ})
    source = window.open("wide.js")
    source.click("case 124", "first")
    view = window.open_graph()
    call = view.locator(".row", has_text="(r1:n, 124)")
    expect(call).to_be_in_viewport()
    assert call.locator("text").bounding_box()["height"] >= 10
    source.click("case 100", "first")
    expect(view.locator(".row", has_text="(r1:n, 100)")).to_be_in_viewport()
    expect(call).not_to_be_in_viewport()
    window.open("collatz.js")
    expect(view.locator("h1")).to_contain_text("collatz.js")


def test_three_panes_are_linked_and_survive_a_reload(vscode):
    window = vscode({"collatz.js": COLLATZ})
    source, _ = open_explorer(window, "collatz.js", "function #1 collatz")
    window.command("glassjs: Add a Pane...")
    window.pick("V8")
    ours, v8 = window.pane("bytecode"), window.pane("v8")
    expect(v8.line("function #1 collatz")).to_be_visible()

    source.point("3 * n + 1", "+", lambda: mnemonics(ours.lines_with(LINKED)), ["mul", "add"])
    window.until(lambda: mnemonics(v8.lines_with(LINKED)), lambda seen: {"MulSmi", "AddSmi"} <= set(seen))
    window.picture("v8", light=True)
    (band,) = (band for band in BANDS if "n = n / 2;" in source.lines_with(band))
    window.until(lambda: "".join(v8.lines_with(band)), lambda seen: "DivSmi" in seen)
    v8.point("DivSmi", "Div", lambda: mnemonics(ours.lines_with(LINKED)), ["div"])
    window.until(lambda: source.lines_with(LINKED), ["n = n / 2;"])
    v8.hover("DivSmi", "Div", "accumulator")

    titles = ["collatz.js", "collatz.js · Bytecode, optimiser on", "collatz.js · V8"]
    assert window.tab_titles() == titles
    window.reload()
    expect(v8.line("function #1 collatz")).to_be_visible()
    assert window.tab_titles() == titles
    source.click("n / 2", "2")
    window.page.keyboard.type("4")
    expect(ours.line("div r1:n, r1:n, 42")).to_be_visible()
    expect(v8.line("DivSmi [42]")).to_be_visible()


def test_a_pass_and_any_two_panes_show_as_a_diff(vscode):
    def changed(side):
        editor = window.page.locator(f".monaco-diff-editor:visible .editor.{side} .monaco-editor")
        return window.changed_lines(editor)

    window = vscode({"sample.js": SAMPLE})
    source = window.open("sample.js")
    window.hide_side_bar()
    source.click("24 * 60", "24")
    window.command("glassjs: Show a Pass as a Diff...")
    expect(window.page.locator(".quick-input-list")).to_contain_text("changes secondsIn")
    window.pick("constant-folding")
    expect(window.tab("sample.js · Pass constant-folding")).to_be_visible()
    window.until(lambda: "".join(changed("modified")), lambda seen: "86400" in seen)
    window.picture("pass", light=True)
    source.click("24 * 60", "24")
    window.page.keyboard.type("1")
    window.until(lambda: "".join(changed("modified")), lambda seen: "446400" in seen)

    window.command("glassjs: Compare Pane With...")
    window.pick("Bytecode, optimiser off")
    expect(window.tab("Bytecode, optimiser on ↔ Bytecode, optimiser off")).to_be_visible()
    window.until(lambda: "".join(changed("modified")), lambda seen: "124, 60" in seen)


def test_a_deoptimisation_is_shown_on_its_line(vscode):
    window = vscode({"sample.js": SAMPLE})
    source, listing = open_explorer(window, "sample.js", "function #1 add")
    window.command("glassjs: Toggle the JIT's Decisions (Runs the File)")
    reason = "deoptimised: expected a number, got a string"
    window.until(lambda: source.drawn("return a + b", "::after"), [reason])
    window.until(lambda: source.drawn("for (let", "::after"), ["the loop got hot: compiled once"])
    window.until(lambda: listing.drawn("add r3, r1:a", "::after"), lambda seen: reason in seen and len(seen) == 2)
    window.picture("jit", light=True)

    window.page.get_by_role("button", name="1 deoptimised").click()
    window.pick("expected a number, got a string")
    expect(window.page.locator("#status\\.editor\\.selection")).to_contain_text("Ln 3")
    window.command("glassjs: Switch Stage...")
    window.pick("Python")
    expect(window.pane("python").line("compilation 1 of")).to_be_visible()

    source.click("return a + b", "return")
    window.page.keyboard.type(" ")
    window.until(lambda: source.drawn("return a + b", "::after"), [])
    expect(window.pane("python").line("compilation 1 of")).to_be_hidden()


def test_cancelling_an_endless_loop_shows_its_counts_so_far(vscode):
    program = 'for (let n = 0; ; n++) {\n  if (n === 1000) require("fs").writeFileSync("looping", "");\n}\n'
    window = vscode({"endless.js": program})
    window.open("endless.js")
    window.command(COUNTS)
    window.until((window.folder / "looping").exists, True)
    window.notification("Counting instructions").get_by_role("button", name="Cancel").click()
    expect(window.listing.line("increment")).to_be_visible()
    window.until(
        lambda: window.listing.drawn("increment", "::before"),
        lambda seen: seen and int(seen[0].replace(",", "")) >= 1000,
    )


def test_a_pane_follows_the_cursor_and_the_active_file(vscode):
    window = vscode({"collatz.js": COLLATZ, "sample.js": SAMPLE})
    source, listing = window.open("collatz.js"), window.listing
    source.lens("instructions").click()
    listing.lens("All functions").click()
    expect(listing.lens("One function")).to_be_visible()
    expect(listing.line("function #1 collatz")).to_be_visible()
    expect(listing.line("function #0")).to_be_hidden()
    source.click("console.log", "log")
    expect(listing.line("function #0")).to_be_visible()
    expect(listing.line("function #1 collatz")).to_be_hidden()

    listing.lens("Stays on collatz.js").click()
    window.until(window.tab_titles, ["collatz.js", "Active file, one function · Bytecode, optimiser on"])
    source.click("console.log", "log")
    window.open("sample.js").click("let total", "total")
    expect(listing.line("function #2 secondsIn")).to_be_visible()
    expect(listing.lens("Follows, now sample.js")).to_be_visible()


def test_panes_stay_with_a_file_that_is_saved_as_another_or_renamed(vscode):
    def expect_pane_of(name, number):
        window.until(window.tab_titles, [name, f"{name} · Bytecode, optimiser on"])
        Editor(window, f"project/{name}").click("globalThis", "globalThis")
        window.page.keyboard.press("Home")
        window.page.keyboard.type(f"n = {number}; ")
        expect(window.listing.line(f", {number}")).to_be_visible()

    window = vscode({"other.txt": ""})
    window.open("other.txt")
    window.command("View: Close Editor")
    window.command("File: New Untitled Text File")
    window.command("Change Language Mode")
    window.page.locator(".quick-input-box input").fill("JavaScript")
    window.pick("JavaScript")
    window.page.keyboard.type("globalThis;")
    window.command("glassjs: Show Bytecode")
    expect(window.listing.line("get_global")).to_be_visible()

    window.save_as("first.js")
    expect_pane_of("first.js", 111)
    window.save_as("second.js")
    expect_pane_of("second.js", 222)
    window.page.keyboard.insert_text("\n" + "f();\n" * 30 + "last(); ")
    expect(window.listing.line('"last"')).to_be_visible()
    window.rename("second.js", "third.js")
    window.until(window.tab_titles, ["third.js", "third.js · Bytecode, optimiser on"])
    expect(window.listing.line('"last"')).to_be_visible()
    expect_pane_of("third.js", 333)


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
