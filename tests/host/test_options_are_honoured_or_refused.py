"""What cannot be compared with Node's whole output. The rest is in `programs/*_options.js`."""

import errno
import os

import pytest

from tests.host.running import run_code, run_node

WARNINGS = """
process.on("warning", (warning) => console.log(warning.name, warning.message, warning.code, warning.detail));
process.emitWarning("plain");
process.emitWarning("coded", "Kind", "CODE");
process.emitWarning("detailed", { type: "Kind", code: "CODE", detail: "more" });
process.emitWarning(new RangeError("an error"));
for (const wrong of [[1], ["text", 1], ["text", "Kind", 1]]) {
  try { process.emitWarning(...wrong); } catch (error) { console.log(error.code); }
}
"""
OLD_FAILURES = """
for (const given of [[1, 2], [1, 2, "text"], [1, 2, undefined, ">"]]) {
  try { require("assert").fail(...given); } catch (error) { console.log(error.message, error.actual, error.operator); }
}
"""


@pytest.mark.parametrize("code", [WARNINGS, OLD_FAILURES], ids=["emitWarning", "assert.fail"])
def test_standard_output_is_as_in_node(code):
    expected = run_node("-e", code).stdout
    assert expected and run_code(code).stdout == expected


def test_a_warning_shows_its_code_and_detail():
    assert "[CODE] Kind: detailed\nmore\n" in run_code(WARNINGS).stderr


@pytest.mark.parametrize(
    "code",
    [
        "require('fs').writeSync(1, 'text', 0)",
        "require('fs').writeSync(1, new Uint8Array(1), { position: 3 })",
        "require('fs').writeFileSync(1, 'text', { flush: true })",
        "require('fs').copyFileSync('a', 'b', require('fs').constants.COPYFILE_FICLONE_FORCE)",
    ],
)
def test_what_is_not_supported_is_refused(code):
    result = run_code(code)
    assert (result.code, result.stdout) == (1, "") and "glassjs does not support" in result.stderr


@pytest.mark.parametrize(("retries", "printed"), [(1, "EBUSY\n"), (2, "removed\n")])
def test_a_busy_folder_is_tried_again(tmp_path, monkeypatch, retries, printed):
    run_code("require('fs')")  # so that only the removal of a tree meets the replaced function
    failures = [OSError(errno.EBUSY, "busy")] * 2

    def remove(path, really=os.rmdir):
        if failures:
            raise failures.pop()
        really(path)

    monkeypatch.setattr(os, "rmdir", remove)
    monkeypatch.chdir(tmp_path)
    os.mkdir("folder")
    removal = f"require('fs').rmSync('folder', {{ recursive: true, maxRetries: {retries}, retryDelay: 1 }})"
    assert (
        run_code(f"try {{ {removal}; console.log('removed') }} catch (e) {{ console.log(e.code) }}").stdout == printed
    )
