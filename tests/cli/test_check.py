import json
import subprocess
import sys
from pathlib import Path

import pytest

from glassjs.cli.main import main
from tests.platforms.marks import posix_only


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return main(["check", *arguments]), capsys.readouterr().out

    return run


def test_a_diagnostic_has_an_excerpt_and_its_related_place(check):
    assert check({"a.js": "let total;\nlet total;\n"}, "a.js") == (
        1,
        "a.js:2:5: error: Identifier 'total' has already been declared [redeclaration]\n"
        "    2 | let total;\n"
        "      |     ^^^^^\n"
        "a.js:1:5: note: first declared here\n"
        "    1 | let total;\n"
        "      |     ^^^^^\n"
        "\n"
        "1 error in 1 file\n",
    )


@pytest.mark.parametrize(
    ("text", "status", "summary"),
    [
        ("process.exit(3)", 0, "No problems in 1 file"),
        ("return; f()", 0, "1 hint in 1 file"),
        ("const a = 1; a++", 1, "1 warning in 1 file"),
    ],
)
def test_errors_and_warnings_fail_and_hints_do_not(check, text, status, summary):
    found, printed = check({"a.js": text}, "a.js")
    assert (found, printed.splitlines()[-1]) == (status, summary)


def test_a_folder_is_searched_without_its_packages_and_hidden_folders(check):
    files = dict.fromkeys(["src/b.ts", "src/in side/a.mjs", "src/node_modules/c.js", "src/.git/d.js", "src/e.md"], "(")
    _, printed = check(files, "src", "src/b.ts", "--json")
    assert [Path(each["file"]) for each in json.loads(printed)] == [Path("src/b.ts"), Path("src/in side/a.mjs")]


def test_json_counts_as_a_stack_trace_does(check):
    [found] = json.loads(check({"a.js": "\ufeff\r\nconst a = '😀'; a = 1"}, "a.js", "--json")[1])
    assert [found[key] for key in ("line", "column", "endLine", "endColumn")] == [2, 17, 2, 18]
    assert (found["severity"], found["code"], found["related"][0]["column"]) == ("warning", "const-assignment", 7)


def test_what_cannot_be_read_is_an_error_and_the_rest_is_still_checked(check):
    files = {"a.js": b"'\xe9'", "empty/notes.txt": "", "b.js": "(", "bad/package.json": "{", "bad/c.js": ""}
    status, printed = check(files, "a.js", "absent.js", "empty", "bad", "b.js", "--json")
    found = json.loads(printed)
    assert (status, [each["code"] for each in found]) == (1, ["unreadable"] * 4 + ["unexpected-end"])
    assert "package.json is not valid JSON" in found[3]["message"]


def test_the_goal_can_be_given(check):
    assert check({"a.js": "return"}, "a.js", "--module")[0] == 1


@posix_only
def test_source_text_cannot_command_the_terminal(check):
    assert "\x1b" not in check({"a\x1b.js": "'\x1b[2J' \x1b"}, ".")[1]


def test_standard_input():
    done = subprocess.run([sys.executable, "-m", "glassjs", "check", "-"], input=b"a b", capture_output=True)
    assert done.returncode == 1 and done.stdout.startswith(b"[stdin]:1:3: error")
