import shutil
import sys
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.editor.code_server import CodeServer
from tests.editor.workbench import PATIENCE_MS, Workbench

CHROMIUM_OPTIONS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def new_profile(chromium):
    """VS Code keeps its state, such as the ticks of a walkthrough, in the browser's storage."""
    context = chromium.new_context(viewport={"width": 1500, "height": 740}, color_scheme="dark")
    context.set_default_timeout(PATIENCE_MS)
    return context


@pytest.fixture(scope="session")
def code_server(tmp_path_factory):
    server = CodeServer(tmp_path_factory.mktemp("code-server"))
    server.install_extensions()
    with server:
        yield server


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_OPTIONS)
        yield new_profile(chromium)
        chromium.close()


@pytest.fixture
def vscode(code_server, browser, tmp_path):
    """Opens a window on a new folder with some files, by default with this Python environment as its .venv."""
    page, folder = browser.new_page(), tmp_path / "my project"

    def open_window(files, *, environment=True):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        if environment:
            (folder / ".venv").symlink_to(sys.prefix)
        page.goto(f"{code_server.address}/?folder={quote(str(folder))}")
        return Workbench(page, folder)

    yield open_window
    page.screenshot(path=tmp_path / "last.png")  # to see why a journey failed
    page.goto("about:blank")  # unlike closing the page, this ends the window's extension host
    page.close()
