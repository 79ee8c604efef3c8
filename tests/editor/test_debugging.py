import re

import pytest
from playwright.sync_api import expect

from tests.editor.code_server import ROOT
from tests.editor.workbench import spaced

pytestmark = pytest.mark.editor

CURRENT = "editor.stackFrameHighlightBackground"
RICHARDS = ROOT / "tests/node_modules/benchmark-octane/lib/octane/richards.js"
DRIVER = """\
globalThis.Benchmark = function (name, warm, deterministic, iterations, run) { globalThis.run = run; };
globalThis.BenchmarkSuite = function () {};
require("./richards.js");
run();
console.log("Richards passed its own checks");
"""


def example(name):
    return {name: (ROOT / "examples" / name).read_text()}


def open_disassembly(window, function):
    window.choose_from_menu(window.row("call-stack", function), "Open Disassembly View")
    return window.page.locator(".disassembly-view .monaco-list-row")


def current_instruction(window):
    return window.page.locator(".disassembly-view .monaco-list-row:has(.codicon-debug-stackframe) .instruction")


def test_richards_from_a_hover_to_a_register_that_changes(vscode):
    window = vscode({"richards.js": RICHARDS.read_text(), "driver.js": DRIVER})
    source, statement = window.open("richards.js"), "this.currentId = this.currentTcb.id"
    window.go_to_line(194)
    expect(source.lens("instructions")).to_be_visible()
    source.hover(statement, "=", "set_property")
    window.picture("hover", clip={"x": 348, "y": 170, "width": 800, "height": 320})
    source.follow_hover_link(statement, "=", "set_property", "Show Bytecode")
    expect(window.listing.line('set_property r0:this, "currentId"')).to_be_visible()

    source.set_breakpoint(statement)
    window.open("driver.js")
    window.page.keyboard.press("F5")
    window.pick("glassjs")
    window.expect_stop(source, statement)
    window.expect_stop(window.listing, '"currentTcb"')
    register = re.search(r"get_property (r\d+)", window.listing.lines_with(CURRENT)[0])[1]
    window.row("variables", "Registers").click()
    value = window.row("variables", re.compile(f"^{register}")).locator(".value")
    expect(value).not_to_contain_text("TaskControlBlock")
    window.picture("debugger")

    open_disassembly(window, "schedule")
    expect(current_instruction(window)).to_contain_text(spaced(f'get_property {register}, r0:this, "currentTcb"'))
    window.page.keyboard.press("F10")
    expect(current_instruction(window)).to_contain_text(spaced(f'{register}, "id"'))
    expect(value).to_contain_text("TaskControlBlock")
    window.picture("disassembly", light=True)

    window.command("Remove All Breakpoints")
    window.press_button("Continue")
    window.expect_output("Richards passed its own checks")


def test_stepping_by_instruction_with_the_explorer_open(vscode):
    window = vscode(example("collatz.js"))
    source, listing = window.open("collatz.js"), window.listing
    source.lens("instructions").click()
    expect(listing.line("function #1")).to_be_visible()
    source.set_breakpoint("n = 3 * n")
    window.press_button("Debug with glassjs")
    window.expect_stop(listing, "mul")
    window.until(lambda: listing.drawn("mul", "::after"), ["= 5"])
    expect(source.element).to_contain_text(spaced("steps = 0"))

    window.page.keyboard.press("Alt+F11")
    window.expect_stop(listing, "add")
    window.until(lambda: listing.drawn("add", "::after"), ["= 15"])
    expect(window.page.locator(".call-stack-state-message")).to_have_text("Paused on step")
    window.press_button("Step Instruction")
    window.expect_stop(source, "steps++")
    window.page.keyboard.press("Shift+Alt+F11")
    window.expect_stop(listing, "add")
    window.press_button("Step Back Instruction")
    window.expect_stop(listing, "mul")

    division = open_disassembly(window, "collatz").filter(has_text=spaced("div r1:n"))
    division.locator(".codicon").first.click()
    expect(window.row("breakpoints", "0x")).to_be_visible()
    window.press_button("Continue")
    expect(current_instruction(window)).to_contain_text("div")
    expect(window.row("variables", re.compile("^n\\b"))).to_contain_text("16")


def test_from_an_uncaught_exception_back_to_its_cause(vscode):
    window = vscode(example("who-wrote-this.js"))
    source = window.open("who-wrote-this.js")
    window.press_button("Debug with glassjs")
    expect(window.page.locator(".exception-widget")).to_contain_text("Cannot read properties of undefined")
    window.expect_stop(source, "toFixed")

    window.row("variables", "item").click()
    window.choose_from_menu(window.row("variables", re.compile("^price")), "Break on Value Change")
    expect(window.row("breakpoints", "price")).to_be_visible()
    window.press_button("Reverse")
    window.expect_stop(source, "item.price = offers")
    window.expect_stop(source, "price: undefined")
    window.press_button("Step Back")
    window.expect_stop(source, "price: 4")
    window.press_button("Step Back")
    window.expect_stop(source, "discount(tea")


def test_break_on_value_change_on_the_entry_of_a_map(vscode):
    program = """\
const stock = new Map([["tea", 3], ["rice", 8]]);
function sell(item, count) {
  stock.set(item, stock.get(item) - count);
}
debugger;
sell("tea", 1);
sell("rice", 5);
console.log("rice left:", stock.get("rice"));
"""
    window = vscode({"main.js": program})
    source, message = window.open("main.js"), window.page.locator(".call-stack-state-message")
    window.press_button("Debug with glassjs")
    window.expect_stop(source, "debugger")
    window.row("variables", re.compile("^stock")).click()
    entry = window.row("variables", re.compile("^1.*'rice'"))
    window.choose_from_menu(entry, "Set Value")
    window.page.keyboard.type("20\n")
    expect(entry).to_contain_text("20")
    window.choose_from_menu(entry, "Break on Value Change")
    expect(window.row("breakpoints", "stock.get('rice')")).to_be_visible()

    window.press_button("Continue")
    expect(message).to_contain_text("stock.get('rice') changed from 20 to 15")
    window.expect_stop(source, "stock.set(item")
    expect(window.row("variables", re.compile("^item"))).to_contain_text("'rice'")
    window.picture("map-entry")
    window.press_button("Reverse")
    window.expect_stop(source, "debugger")
    window.press_button("Reverse")
    expect(message).to_contain_text("was set to 8")
    window.expect_stop(source, "new Map")


def test_a_breakpoint_in_typescript(vscode):
    window = vscode(example("shapes.ts"))
    source = window.open("shapes.ts")
    expect(source.lens("instructions")).to_be_visible()
    source.hover("width * height", "*", "mul")
    source.set_breakpoint("return width")
    window.press_button("Debug with glassjs")
    window.expect_stop(source, "return width * height")
    expect(window.row("variables", re.compile("^height"))).to_contain_text("7")
    expect(window.open_graph().locator(".row.current")).to_contain_text("mul")
    window.press_button("Stop")
    expect(window.row("call-stack", "area")).to_be_hidden()

    window.command("glassjs: Run with glassjs")  # which passes over the breakpoint
    window.expect_output("42")


def test_a_react_file_has_hover_and_breakpoints_inside_its_jsx(vscode):
    view = """\
const h = (tag: string, props: null, ...children: unknown[]) => `${tag}(${children})`;
const rows = [1, 2].map((price) => (
  <li>{price * 2}</li>
));
console.log(rows.join());
"""
    window = vscode({"view.tsx": view, "tsconfig.json": '{"compilerOptions": {"jsx": "react", "jsxFactory": "h"}}'})
    source, row = window.open("view.tsx"), "<li>{price * 2}</li>"
    expect(source.lens("instructions").first).to_be_visible()
    expect(source.hover(row, "*", "mul")).to_be_visible()
    source.set_breakpoint(row)
    window.page.keyboard.press("F5")
    window.pick("glassjs")
    window.expect_stop(source, row)


def test_an_answer_is_typed_to_a_debugged_program(vscode):
    program = """\
const lines = require("readline").createInterface({ input: process.stdin, output: process.stdout });
lines.question("Your name? ", (name) => {
  console.log(`Hello, ${name}!`);
  lines.close();
});
"""
    launch = """{ "configurations": [{ "type": "glassjs", "request": "launch", "name": "Ask",
      "program": "${workspaceFolder}/ask.js", "console": "integratedTerminal" }] }"""
    settings = '{ "terminal.integrated.gpuAcceleration": "off" }'  # so that its text is in the page
    window = vscode({"ask.js": program, ".vscode/launch.json": launch, ".vscode/settings.json": settings})
    source = window.open("ask.js")
    source.set_breakpoint("lines.close()")
    window.page.keyboard.press("F5")
    terminal = window.page.locator(".terminal-wrapper.active .xterm-rows")
    expect(terminal).to_contain_text("Your name?")
    window.page.locator(".terminal-wrapper.active").click()
    window.page.keyboard.type("Ada\n")
    window.expect_stop(source, "close()")
    expect(terminal).to_contain_text("Hello, Ada!")
    expect(window.row("variables", re.compile("^name"))).to_contain_text("'Ada'")
    window.press_button("Step Back")
    window.expect_stop(source, "Hello")


def test_editing_and_saving_while_paused_and_then_restart(vscode):
    window = vscode({"main.js": "const box = { n: 0 };\nbox.n = 11;\nbox.n = 22;\nbox.n = 33;\nconsole.log(box);\n"})
    source, keyboard = window.open("main.js"), window.page.keyboard
    source.hover("box.n = 11", "=", "set_property")  # a window that is still starting ignores F9
    source.set_breakpoint("box.n = 11")
    source.set_breakpoint("box.n = 33")
    window.press_button("Debug with glassjs")
    window.expect_stop(source, "box.n = 11")
    window.row("variables", re.compile("^box")).click()
    window.choose_from_menu(window.row("variables", re.compile("^n\\b")), "Break on Value Change")
    expect(window.row("breakpoints", "box.n")).to_be_visible()
    window.row("variables", re.compile("^box")).click()  # closed, it leaves room for the rows below it
    open_disassembly(window, "main.js")
    expect(current_instruction(window)).to_contain_text("11")

    window.command("View: Open Previous Editor")
    lines = window.page.locator(".debug-breakpoints .line-number:visible")
    for added, expected in ("let first = 1;", "35"), ("let second = 2;", "46"):
        source.click("const box", "const")
        keyboard.press("End")
        keyboard.type(f"\n{added}")
        keyboard.press("Control+s")
        window.until(lambda: (window.folder / "main.js").read_text(), lambda text, added=added: added in text)
        expect(lines).to_have_text([re.compile(rf"^{line}\b") for line in expected])
    keyboard.press("F10")
    expect(window.page.locator(".call-stack-state-message")).to_contain_text("from 0 to 11")
    window.expect_stop(source, "box.n = 11")
    keyboard.press("F10")
    window.expect_stop(source, "box.n = 22")

    window.press_button("Restart")
    window.expect_stop(source, "box.n = 11")
    expect(window.row("variables", re.compile("^second"))).to_contain_text("2")
    expect(window.row("breakpoints", "box.n")).to_have_count(0)
    listing = open_disassembly(window, "main.js")
    expect(current_instruction(window)).to_contain_text("11")
    expect(listing.filter(has_text=re.compile(r"load_const\s+r\d+:second"))).to_be_visible()


def test_a_logged_object_opens_and_pause_gets_through_a_flood(vscode):
    text = "console.log('cart', { price: 3 });\ndebugger;\nfor (let n = 0; ; n++) console.log('line', n);\n"
    window = vscode({"main.js": text})
    source = window.open("main.js")
    window.press_button("Debug with glassjs")
    window.expect_stop(source, "debugger")
    window.expect_output("cart { price: 3 }")
    logged = window.page.locator(".repl .monaco-list-row", has_text="cart")
    expect(logged).to_contain_text("main.js:1")
    logged.locator(".monaco-tl-twistie").click()
    expect(window.page.locator(".repl")).to_contain_text("[[Prototype]]")

    window.press_button("Continue")
    expect(window.page.locator(".repl")).to_contain_text(re.compile(r"line \d{4}"))
    window.page.wait_for_timeout(5000)
    window.press_button("Pause")
    window.expect_stop(source, "for (let n")
