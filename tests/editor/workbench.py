"""What a user does in a VS Code window, and what they see there."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

PATIENCE_MS = 120_000
GLANCES_MS = [3_000, 3_000, 5_000, 5_000, 10_000, 10_000, 20_000, 30_000, 40_000]

# The middle of the first character of some text in an element.
_PLACE_OF_TEXT = """(element, text) => {
    let offset = element.textContent.replaceAll("\\u00a0", " ").indexOf(text);
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && offset >= walker.currentNode.length) offset -= walker.currentNode.length;
    const range = new Range();
    range.setStart(walker.currentNode, offset);
    range.setEnd(walker.currentNode, offset + 1);
    const box = range.getBoundingClientRect();
    return [box.x + box.width / 3, box.y + box.height / 2];
}"""

# The lines of an editor, from the top, that have a decoration whose style has a property with some theme colour.
_DECORATED_LINES = """(editor, [property, colour]) => {
    const probe = editor.appendChild(document.createElement("div"));
    probe.style[property] = `var(--vscode-${colour.replace(".", "-")})`;
    const wanted = getComputedStyle(probe)[property];
    probe.remove();
    const tops = [...editor.querySelectorAll(".view-overlays .cdr")]
        .filter((each) => getComputedStyle(each)[property] === wanted)
        .map((each) => each.parentElement.offsetTop);
    return [...editor.querySelectorAll(".view-line")]
        .filter((line) => tops.includes(line.offsetTop))
        .sort((one, other) => one.offsetTop - other.offsetTop)
        .map((line) => line.textContent.replace(/\\p{Co}/gu, "").replace(/\\s+/g, " ").trim());
}"""

# Text that the extension draws into an editor's lines, which the page holds as generated content.
_DRAWN_TEXT = """(element, side) => [...element.querySelectorAll("span")]
    .map((span) => getComputedStyle(span, side).content)
    .filter((content) => content.startsWith('"'))
    .map((content) => content.slice(1, -1).replace(/\\s+/g, " ").trim())"""


def spaced(text):
    """Matches text however it is spaced: an editor draws spaces as no-break spaces."""
    return re.compile(r"\s+".join(map(re.escape, text.split())))


class Editor:
    def __init__(self, workbench, name):
        self.workbench, self.page = workbench, workbench.page
        self.element = self.page.locator(f".editor-instance .monaco-editor[data-uri*='{name}']").first

    def line(self, text):
        return self.element.locator(".view-line", has_text=spaced(text)).first

    def place(self, line, text):
        """A line that is being drawn again is nowhere for a moment."""
        return self.workbench.until(lambda: self.line(line).evaluate(_PLACE_OF_TEXT, text), all)

    def click(self, line, text):
        self.page.mouse.click(*self.place(line, text))
        self.workbench.rest_pointer()

    def point(self, line, text, look, expected):
        """Rests the pointer on some text until `look` gives what is expected."""

        def look_again():
            self.workbench.rest_pointer()
            self.page.mouse.move(*self.place(line, text), steps=2)
            self.page.wait_for_timeout(500)  # longer than VS Code waits before it asks for a hover
            return look()

        self.workbench.until(look_again, expected)
        self.workbench.rest_pointer()

    def hover(self, line, text, expected):
        """A hover asks once, so the pointer comes back until the server is up."""
        popup = self.page.locator(".monaco-hover:visible", has_text=spaced(expected))

        for glance in GLANCES_MS:
            self.workbench.rest_pointer()
            self.page.keyboard.press("Escape")
            self.page.mouse.move(*self.place(line, text), steps=2)
            with suppress(AssertionError):
                expect(popup).to_be_visible(timeout=glance)
                return popup
        raise AssertionError(f"no hover said {expected!r}")

    def colour(self, line, text):
        look = "([x, y]) => getComputedStyle(document.elementFromPoint(x, y)).color"
        return self.page.evaluate(look, self.place(line, text))

    def lines_with(self, colour):
        return self.element.evaluate(_DECORATED_LINES, ["backgroundColor", colour])

    def drawn(self, line, side):
        return self.line(line).evaluate(_DRAWN_TEXT, side)

    def lens(self, title):
        return self.element.locator(".codelens-decoration a:visible", has_text=spaced(title)).first

    def follow_hover_link(self, line, mark, text, link):
        """A window that is still starting may close a hover before the click."""
        for _ in range(5):
            with suppress(PlaywrightTimeout):
                return self.hover(line, mark, text).get_by_text(link).click(timeout=5000)
        raise AssertionError(f"the hover's link {link!r} could not be clicked")

    def set_breakpoint(self, line):
        self.click(line, line)
        self.page.keyboard.press("F9")
        expect(self.element.locator(".codicon-debug-breakpoint").first).to_be_visible()


class Workbench:
    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.listing = Editor(self, "glassjs-listing:")
        self.graph = page.frame_locator("iframe.webview").frame_locator("#active-frame")

    def until(self, look, expected):
        """Waits for what no locator can express. `expected` is a value or a predicate."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while time.monotonic() < deadline:
            seen = look()
            if expected(seen) if callable(expected) else seen == expected:
                return seen
            self.page.wait_for_timeout(100)
        raise AssertionError(f"expected {expected!r}, but saw {seen!r}")

    def open(self, name):
        self.page.locator(".explorer-folders-view .monaco-list-row").get_by_text(name, exact=True).dblclick()
        self.rest_pointer()
        editor = Editor(self, f"project/{name}")
        expect(editor.element).to_be_visible()
        return editor

    def pane(self, stage):
        """The first pane in sight of a stage, as the protocol names it."""
        return Editor(self, quote(f'"stage":"{stage}"'))

    def tab(self, title):
        return self.page.locator(".tab", has_text=title).first

    def tab_titles(self):
        return self.page.locator(".tab .label-name").all_inner_texts()

    def changed_lines(self, side):
        """Of one side of a diff editor."""
        return side.evaluate(_DECORATED_LINES, ["backgroundColor", "diffEditor.insertedLineBackground"])

    def hide_side_bar(self):
        self.command("View: Toggle Primary Side Bar Visibility")
        expect(self.page.locator(".part.sidebar")).to_be_hidden()

    def reload(self):
        with self.page.expect_navigation():
            self.command("Developer: Reload Window")

    def save_as(self, name):
        self.command("File: Save As...")
        box = self.page.locator(".quick-input-box input")
        expect(box).to_have_value(re.compile("^/"))

        def fill():
            """The dialog writes and selects in the box too, while it reads the folder."""
            box.fill(str(self.folder / name))
            self.page.wait_for_timeout(500)
            return box.input_value()

        self.until(fill, str(self.folder / name))
        self.page.keyboard.press("Enter")

    def rename(self, old, new):
        self.page.locator(".explorer-folders-view .monaco-list-row").get_by_text(old, exact=True).click()
        self.page.keyboard.press("F2")
        self.page.locator(".explorer-folders-view input").fill(new)
        self.page.keyboard.press("Enter")

    def rest_pointer(self):
        """Elsewhere it brings up tooltips, which cover what is to be clicked next."""
        self.page.mouse.move(0, 0)

    def choice(self, label):
        rows = self.page.locator(".quick-input-list .monaco-list-row")
        return rows.filter(has=self.page.get_by_text(label, exact=True)).first

    def pick(self, label):
        self.choice(label).click()
        self.rest_pointer()

    def quick_open(self, text):
        self.rest_pointer()
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(text)

    def command(self, title):
        """The palette lists the commands that there were when it opened, which may be before the extension's came."""
        for glance in GLANCES_MS:
            self.quick_open(f">{title}")
            with suppress(AssertionError):
                expect(self.choice(title)).to_be_visible(timeout=glance)
                return self.pick(title)
            self.page.keyboard.press("Escape")
        raise AssertionError(f"there is no command {title!r}")

    def go_to_line(self, number):
        self.quick_open(f":{number}")
        expect(self.page.locator(".quick-input-list")).to_contain_text(f"line {number}")
        self.page.keyboard.press("Enter")

    def answer(self, prompt, text):
        expect(self.page.locator(".quick-input-message")).to_contain_text(prompt)
        self.page.locator(".quick-input-box input").fill(text)
        self.page.keyboard.press("Enter")

    def press_button(self, label):
        self.page.locator(f"a.action-label[aria-label^='{label}']:visible:not(.disabled)").first.click()
        self.rest_pointer()

    def choose_from_menu(self, target, label):
        target.click(button="right")
        item = self.page.get_by_role("menuitem", name=label).first
        item.hover()
        self.page.keyboard.press("Enter")

    def row(self, pane, text):
        """Of the pane "variables", "call-stack" or "breakpoints"."""
        return self.page.locator(f".debug-{pane} .monaco-list-row", has_text=text).first

    def open_graph(self):
        self.command("glassjs: Show Control-Flow Graph")
        return self.graph

    def notification(self, text):
        return self.page.locator(".notification-toast", has_text=text)

    def expect_stop(self, editor, line):
        self.until(
            lambda: editor.lines_with("editor.stackFrameHighlightBackground"),
            lambda seen: any(line in each for each in seen),
        )

    def expect_output(self, text):
        self.command("View: Toggle Debug Console")
        expect(self.page.locator(".repl")).to_contain_text(text)

    def picture(self, name, *, light=False, clip=None):
        """Only when GLASSJS_PICTURES names a folder for them."""
        if folder := os.environ.get("GLASSJS_PICTURES"):
            if light:
                self.page.emulate_media(color_scheme="light")
                expect(self.page.locator(".monaco-workbench.vs")).to_be_visible()
            self.page.wait_for_timeout(2000)  # colouring and fading have no end to wait for
            self.page.screenshot(path=Path(folder, f"{name}.png"), clip=clip)
            self.page.emulate_media(color_scheme="dark")
