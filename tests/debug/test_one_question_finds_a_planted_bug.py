"""Each program in `planted_bugs/` uses a real package, and has a bug far from its symptom."""

from pathlib import Path

import pytest

from glassjs.debug import BreakpointSpec, Commands, Document
from tests.dap.client import line_of
from tests.debug.driving import Driver

FOLDER = Path(__file__).with_name("planted_bugs")


@pytest.mark.parametrize(
    ("name", "question", "finding"),
    [
        ("invoice.js", ".why total", "settings.rates has no eur"),
        ("shared_defaults.js", ".why payments.network.retries", "{ retries: 0 }"),
        ("retry_delay.js", ".why longest", "options has no firstdelay"),
        ("greeting.js", ".why", "no argument is given for profile"),
        ("contents.js", ".why last", "deleted by delete options[key]"),
    ],
)
def test_the_last_row_is_the_bug(name, question, finding):
    path, rows = FOLDER / name, []
    with Driver(path, skip_files=["**/node_modules/**"]) as driver:
        driver.debugger.set_exception_filters({"uncaught": ""})
        if question != ".why":
            driver.debugger.set_breakpoints(
                Document(name, str(path)), [BreakpointSpec((line_of(path, "symptom"), None))]
            )
        driver.start()
        assert driver.debugger.at_stop(lambda paused: paused.stack(0, 1)[0][0].location.line) == line_of(
            path, "symptom"
        )
        driver.debugger.at_stop(lambda paused: Commands().run(paused, question, None, lambda *row: rows.append(row)))
    print(*(text for text, _ in rows), sep="\n")
    assert (rows[-1][1].document.name, rows[-1][1].line) == (name, line_of(path, "bug"))
    assert any(finding in text for text, location in rows if location.line == rows[-1][1].line)
