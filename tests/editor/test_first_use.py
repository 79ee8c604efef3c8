import json

import pytest
from playwright.sync_api import expect

from tests.editor.conftest import new_profile
from tests.editor.workbench import Editor

pytestmark = pytest.mark.editor

PROGRAM = "const rate = 2;\nfunction scale(n) {\n  return n * rate;\n}\nrate = 3;\n"


@pytest.fixture
def browser(browser):
    profile = new_profile(browser.browser)
    yield profile
    profile.close()


def test_the_walkthrough_in_order_on_a_new_profile(vscode, code_server):
    def step(name, button=None):
        row = window.page.locator(f".getting-started-step[data-step-id$='#{name}']")
        row.locator(".step-title").click()
        picture = window.page.locator(".getting-started-media img")
        window.until(lambda: picture.evaluate("image => image.naturalWidth"), lambda width: width > 0)
        if button:
            row.get_by_role("button", name=button, exact=True).click()
            window.rest_pointer()
        return row.locator(".codicon.complete")

    storage = code_server.scratch / "user/User/globalStorage/glassjs.glassjs"
    window = vscode({"notes.txt": ""}, environment=False)
    window.page.set_viewport_size({"width": 2400, "height": 1000})
    window.open("notes.txt")
    window.hide_side_bar()
    window.command("Welcome: Open Walkthrough...")
    window.pick("Get started with glassjs")

    # Out of turn, a button finds no file and ticks nothing. It does start the extension, before any source is open.
    tick = step("explorer", "Show Bytecode")
    expect(window.notification("file first").get_by_role("button", name="Open the Sample")).to_be_visible()
    expect(tick).to_be_hidden()

    expect(step("sample", "Open the Sample")).to_be_visible()
    source, offer = Editor(window, "sample.js"), window.notification("glassjs was not found")
    offer.get_by_role("button", name="Install").click()
    window.until(lambda: [*storage.glob("glassjs-*/pyvenv.cfg")], any)
    window.notification("Installing glassjs").get_by_role("button", name="Cancel").click()
    window.until(lambda: [*storage.glob("glassjs-*")], [])
    expect(window.page.locator(".notification-toast .codicon-error")).to_have_count(0)

    window.page.get_by_role("button", name="glassjs is not installed").click()
    offer.get_by_role("button", name="Install").click()
    expect(source.lens("instructions")).to_be_visible(timeout=400_000)
    expect(window.page.get_by_role("button", name="glassjs is not")).to_be_hidden()

    tick = step("hover")
    source.click("24 * 60", "24")  # with the focus in the walkthrough, Escape would leave it
    source.hover("return a + b", "+", "add r")
    expect(tick).to_be_visible()
    expect(step("explorer", "Show Bytecode")).to_be_visible()
    expect(window.pane("bytecode").line("86400")).to_be_visible()
    expect(step("v8", "Show V8's Bytecode")).to_be_visible()
    expect(window.pane("v8").line("86400")).to_be_visible()
    tick = step("passes", "Show a Pass as a Diff")
    window.pick("constant-folding")
    expect(tick).to_be_visible()
    expect(step("graph", "Show the Graph")).to_be_visible()
    expect(window.graph.locator("h1")).to_contain_text("secondsIn")
    expect(step("jit", "Show the JIT's Decisions")).to_be_visible()
    window.until(lambda: "".join(source.drawn("return a + b", "::after")), lambda seen: "got a string" in seen)
    source.set_breakpoint("const seconds")
    tick = step("debug", "Debug with glassjs")
    window.expect_stop(source, "const seconds")
    expect(tick).to_be_visible()
    assert [path.name for path in window.folder.iterdir()] == ["notes.txt"]


def test_a_command_finds_the_file_behind_the_walkthrough(vscode):
    window = vscode({"a.js": PROGRAM})
    source = window.open("a.js")
    window.command("Welcome: Open Walkthrough...")
    window.pick("Get started with glassjs")
    expect(source.element).to_be_hidden()
    window.page.get_by_text("Open the bytecode").click()
    window.page.locator(".getting-started-step").get_by_role("button", name="Show Bytecode", exact=True).click()
    expect(window.listing.line("mul")).to_be_visible()
    expect(source.element).to_be_visible()


def test_settings_take_effect_at_once(vscode):
    def configure(**settings):
        text = json.dumps({f"glassjs.{name}": value for name, value in settings.items()})
        (window.folder / ".vscode/settings.json").write_text(text)

    window = vscode({"a.js": PROGRAM, ".vscode/settings.json": '{"glassjs.path": "nowhere/glassjs"}'})
    source = window.open("a.js")
    expect(window.notification("There is no glassjs at nowhere/glassjs")).to_contain_text("setting glassjs.path")

    warning = source.element.locator(".squiggly-warning")
    button = window.page.get_by_role("button", name="Show Bytecode")
    configure(path="${workspaceFolder}/.venv/bin/glassjs", inlayHints=True)
    expect(source.lens("instructions")).to_be_visible()
    expect(source.line("function scale")).to_contain_text("r1")
    expect(warning).to_have_count(1)
    expect(button).to_be_visible()

    configure(path="${workspaceFolder}/.venv/bin/glassjs", codeLens=False, diagnostics=False, buttons=False)
    expect(source.lens("instructions")).to_be_hidden()
    expect(source.line("function scale")).not_to_contain_text("r1")
    expect(warning).to_have_count(0)
    expect(button).to_be_hidden()
