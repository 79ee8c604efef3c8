import json

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.editor

PROGRAM = "const rate = 2;\nfunction scale(n) {\n  return n * rate;\n}\nrate = 3;\n"


def test_with_no_glassjs_the_extension_installs_its_own(vscode):
    window = vscode({"a.js": PROGRAM}, environment=False)
    source = window.open("a.js")
    window.notification("glassjs was not found").get_by_role("button", name="Install").click()
    expect(source.lens("instructions")).to_be_visible(timeout=400_000)
    window.command("glassjs: Restart Language Server")
    window.command("glassjs: Show Bytecode")
    expect(window.listing.line("mul")).to_be_visible()
    assert [path.name for path in window.folder.iterdir()] == ["a.js"]

    window.command("Welcome: Open Walkthrough...")
    window.pick("Get started with glassjs")
    picture = window.page.locator(".getting-started-media img")
    window.until(lambda: picture.evaluate("image => image.naturalWidth"), lambda width: width > 0)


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
