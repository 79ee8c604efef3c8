import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.editor.code_server import ROOT
from tests.editor.workbench import Editor, spaced

pytestmark = pytest.mark.editor

GREETING = """\
const users = JSON.parse(require("fs").readFileSync("users.json", "utf8"));
function greet(user) {
  const place = user.address;
  return `${user.name} of ${place.city}`;
}
for (const user of users) console.log(greet(user));
"""
USERS = '[{"name": "$(bug) <b>Zoë</b>", "address": {"city": "Bern"}}, {"name": "Bo"}]'
DICE = """\
function play() {
  let sum = 0;
  for (let roll = 1; roll <= 130; roll++) {
    sum += Math.random();
    console.log(`roll ${roll}: ${sum}`);
  }
}
play();
"""


def glassjs(*arguments, folder):
    command = [sys.executable, "-m", "glassjs", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, encoding="utf-8", check=False)


def view(window, name):
    return window.page.locator(f".part.panel .monaco-list[aria-label='{name}']")


def row(window, name, text):
    return view(window, name).locator(".monaco-list-row", has_text=spaced(text)).first


def choose(window, name, text):
    row(window, name, text).click()
    window.rest_pointer()


def unfold(window, name, text):
    row(window, name, text).locator(".monaco-tl-twistie").click()
    window.rest_pointer()


def press_until(window, element, key, wanted):
    """A list holds only the rows that are in sight, and may still be growing."""
    window.until(lambda: element.press(key) or wanted.is_visible(), True)


def enlarge_panel(window):
    mouse, box = window.page.mouse, window.page.locator(".part.panel").bounding_box()
    mouse.move(box["x"] + 100, box["y"])
    mouse.down()
    mouse.move(box["x"] + 100, box["y"] - 70, steps=2)
    mouse.up()
    window.rest_pointer()


def expect_value(window, name, value):
    expect(window.row("variables", re.compile(rf"^{name}\s*=")).locator(".value")).to_contain_text(value)


def expect_pause(window):
    expect(window.page.locator(".call-stack-state-message")).to_contain_text("Paused")


def test_from_wrong_output_to_its_moment_to_the_origin_of_the_value(vscode, tmp_path):
    packages = tmp_path / "my project/node_modules"
    packages.mkdir(parents=True)
    for name in "lodash", "js-yaml":
        (packages / name).symlink_to(ROOT / "tests/node_modules" / name)
    window = vscode(
        {name: (ROOT / "examples/invoice" / name).read_text() for name in ("invoice.js", ".vscode/launch.json")}
    )
    source, keyboard = window.open("invoice.js"), window.page.keyboard
    expect(source.lens("instructions")).to_be_visible()
    keyboard.press("F5")
    expect_pause(window)
    window.command("glassjs: Show the Timeline")
    expect(row(window, "Timeline", "Now")).to_be_visible()
    enlarge_panel(window)
    unfold(window, "Timeline", "Calls")
    unfold(window, "Timeline", "<commonjs> invoice.js")
    choose(window, "Timeline", "{item: 'cheese'")
    window.expect_stop(source, "return { ...order")
    expect_value(window, "order", "cheese")
    expect(source.line("return { ...order")).to_contain_text("3×")
    window.picture("timeline", light=True, clip={"x": 348, "y": 35, "width": 1152, "height": 683})

    choose(window, "Timeline", "Total: $NaN")
    window.expect_stop(source, "console.")
    total = window.row("variables", re.compile("^total"))
    press_until(window, window.page.locator(".debug-variables .monaco-list"), "End", total)
    window.choose_from_menu(total, "Where Did This Value Come From?")
    answer = view(window, "Answer")
    press_until(window, answer, "End", row(window, "Answer", "order.currency = 'eur'"))
    expect(row(window, "Answer", "Searching")).to_be_hidden()
    for key in "End", "ArrowLeft", "Enter":  # from the last operand to its row
        answer.press(key)
    window.expect_stop(source, "return { ...order")
    expect(row(window, "Answer", "settings.rates has no eur")).to_have_attribute("aria-selected", "true")
    expect_value(window, "order", "cheese")
    window.picture("why", clip={"x": 348, "y": 35, "width": 1152, "height": 683})
    unfold(window, "Answer", "order.currency = 'eur'")
    press_until(window, answer, "End", row(window, "Answer", "yaml.load"))

    window.go_to_line(9)
    for key in "End", *["ArrowLeft"] * 2, *["Backspace"] * 3, *"EUR", "Control+S":
        keyboard.press(key)
    window.until((window.folder / "invoice.js").read_text, lambda text: "9, currency: EUR" in text)
    window.press_button("Restart")
    expect(row(window, "Timeline", "Total: $27.76")).to_be_visible()
    expect(window.page.locator(".part.panel .monaco-list-row", has_text="eur")).to_have_count(0)


def test_a_recording_opens_from_its_file_and_offers_the_cause_of_its_crash(vscode, tmp_path):
    folder, elsewhere = tmp_path / "my project", tmp_path / "elsewhere"
    for each in folder, elsewhere:
        each.mkdir()
    for name, text in ("greeting.js", GREETING), ("users.json", USERS):
        (elsewhere / name).write_text(text, "utf-8")
    assert glassjs("run", "--record", folder / "crash.gjr", "greeting.js", folder=elsewhere).returncode == 1
    for each in elsewhere.iterdir():
        each.unlink()
    window = vscode({"dice.js": DICE})
    expect(window.open("dice.js").lens("instructions")).to_be_visible()  # the window has found its extensions
    window.page.locator(".explorer-folders-view .monaco-list-row").get_by_text("crash.gjr").dblclick()
    source = Editor(window, "greeting.js")
    window.expect_stop(source, "place.")
    choose(window, "Timeline", "Where did the value of place come from?")
    expect(row(window, "Answer", "user has no address")).to_be_visible()
    expect(row(window, "Timeline", "$(bug) <b>Zoë</b> of Bern")).to_be_visible()
    assert window.tab_titles() == ["dice.js", "greeting.js"]

    window.go_to_line(3)
    window.command("glassjs: Log Point After the Fact...")
    window.answer("The message", "greeting {user.name}")
    choose(window, "Answer", "2. greeting Bo")
    window.expect_stop(source, "const place")
    expect_value(window, "user", "Bo")
    window.page.keyboard.press("Shift+Alt+F9")
    expect_value(window, "user", "Zoë")
    window.page.keyboard.press("Alt+F9")
    expect_value(window, "user", "Bo")


def test_the_last_run_is_opened_asked_and_saved(vscode):
    window = vscode({"dice.js": DICE})
    source = window.open("dice.js")
    expect(source.lens("instructions")).to_be_visible()
    window.command("glassjs: Run with glassjs")
    window.expect_output("roll 130:")
    window.command("glassjs: Show the Timeline")
    window.page.get_by_role("button", name="Open the Last Run").click()
    last = re.search(r"roll 130: ([\d.]*\d)", row(window, "Timeline", "roll 130:").inner_text())[1]

    window.command("glassjs: Go to the Moment of Some Output...")
    window.page.locator(".quick-input-box input").fill("roll 7:")
    expect(window.page.locator(".quick-input-list .monaco-list-row")).to_have_count(1)
    window.page.keyboard.press("Enter")
    expect_value(window, "roll", "7")
    expect(source.line("sum += Math")).to_contain_text("130×")

    window.go_to_line(4)
    window.command("glassjs: All Passes of This Line")
    press_until(window, view(window, "Answer"), "End", row(window, "Answer", "More…"))
    choose(window, "Answer", "More…")
    press_until(window, view(window, "Answer"), "End", row(window, "Answer", "130. sum ="))
    window.command("glassjs: All Writes")
    window.answer("A variable", "sum")
    press_until(window, view(window, "Answer"), "End", row(window, "Answer", f"{last} sum +="))

    window.command("glassjs: Save the Run...")
    expect(window.page.locator(".quick-input-box input")).to_have_value(re.compile(r"/dice\.gjr$"))
    expect(window.page.locator(".quick-input-progress .active")).to_be_hidden()
    window.page.keyboard.press("Enter")
    expect(window.notification("Saved the run")).to_be_visible()
    assert glassjs("replay", "dice.gjr", folder=window.folder).stdout.endswith(f"roll 130: {last}\n")
