"""Each program in `planted_bugs/` uses a real package, and has a bug far from its symptom; so has the guide's."""

import shutil
from pathlib import Path

import pytest

from glassjs.debug import BreakpointSpec, Commands, Document
from tests.dap.client import line_of
from tests.debug.driving import Driver

FOLDER = Path(__file__).with_name("planted_bugs")
ROOT = Path(__file__).parents[2]


def answer(path, symptom, question):
    """The rows, each with its location. A bare `.why` is asked where an uncaught error stops the program."""
    rows = []
    with Driver(path, skip_files=["**/node_modules/**"]) as driver:
        driver.debugger.set_exception_filters({"uncaught": ""})
        if question != ".why":
            driver.debugger.set_breakpoints(Document(path.name, str(path)), [BreakpointSpec((symptom, None))])
        driver.start()
        assert driver.debugger.at_stop(lambda paused: paused.stack(0, 1)[0][0].location.line) == symptom
        driver.debugger.at_stop(lambda paused: Commands().run(paused, question, None, lambda *row: rows.append(row)))
    print(*(text for text, _ in rows), sep="\n")
    return rows


@pytest.mark.parametrize(
    ("name", "question", "finding"),
    [
        ("shared_defaults.js", ".why payments.network.retries", "{ retries: 0 }"),
        ("retry_delay.js", ".why longest", "options has no firstdelay"),
        ("greeting.js", ".why", "no argument is given for profile"),
        ("contents.js", ".why last", "deleted by delete options[key]"),
    ],
)
def test_the_last_row_is_the_bug(name, question, finding):
    path = FOLDER / name
    rows = answer(path, line_of(path, "symptom"), question)
    assert (rows[-1][1].document.name, rows[-1][1].line) == (name, line_of(path, "bug"))
    assert any(finding in text for text, location in rows if location.line == rows[-1][1].line)


def test_the_guide_shows_the_answer_for_its_example(tmp_path):
    folder = shutil.copytree(ROOT / "examples/invoice", tmp_path / "invoice", ignore=lambda *_: ["node_modules"])
    for package in "js-yaml", "lodash":
        shutil.copytree(ROOT / "tests/node_modules" / package, folder / "node_modules" / package)
    path = folder / "invoice.js"
    rows = answer(path, len(path.read_text("utf-8").splitlines()), ".why total")
    assert "settings.rates has no eur" in rows[-3][0] and rows[-1][0].endswith("order.currency = 'eur'")
    assert "\n".join(text for text, _ in rows) in (ROOT / "docs/questions.md").read_text("utf-8")
